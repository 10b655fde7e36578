//! Checks and saves: a d20 that must exceed a DC.

use super::{M74, Stat, monsters};
use crate::{language::prelude::*, model::Creature};

const STAT: Param = Param::one_of(Stat::WORDS, "Which save?");
const IN_CLASS: Param = Param::flag("class");
const FEAR: Param = Param::flag("fear");

pub(super) fn commands() -> Vec<Command<M74>> {
    vec![
        Command::new(
            Group::Hazards,
            "check",
            &[Param::CREATURES, IN_CLASS, Param::ADJUST],
            "Roll a check: the whole level within the class's field, else half.",
            check,
        )
        .fields(["dc"]),
        Command::new(
            Group::Hazards,
            "save",
            &[Param::CREATURES, STAT, FEAR, Param::ADJUST],
            "Roll a save.",
            roll_saves,
        )
        .fields(["dc"]),
    ]
}

impl Character<M74> {
    pub fn save_bonus(&self, stat: Stat) -> Sum {
        self.level_and(stat).and(self.effects.sum(|modifiers| modifiers.saves))
    }

    pub fn check_bonus(&self, in_class: bool) -> Sum {
        let level = if in_class {
            Sum::of(self.build.level.get(), "level")
        } else {
            Sum::of(self.build.half_level(), "half level")
        };
        level.plus(-self.build.drained(), "drained")
    }
}

impl Campaign<M74> {
    pub fn save_bonus(&self, id: Id, stat: Stat) -> Result<Sum, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => character.save_bonus(stat),
            Creature::Monster(foe) => {
                let enfeebled = foe
                    .effects
                    .mind()
                    .filter(|_| stat == Stat::Mind)
                    .map(|mind| super::build::stat_bonus(mind.get()));
                let bonus = enfeebled.unwrap_or_else(|| monsters::bonus(&foe.monster, stat));
                Sum::of(monsters::hit_dice(&foe.monster), "HD")
                    .plus(bonus, stat.label())
                    .and(foe.effects.sum(|modifiers| modifiers.saves))
            }
        })
    }
}

fn roll(play: &mut Play<M74>, id: Id, what: &str, bonus: &Sum, dc: i64) -> Played<bool> {
    let name = play.name_of(id);
    let (passed, working) =
        play.contest(Hand::Of(id), &format!("{name}'s {what}"), Pool::D20, bonus, dc + 1)?;
    tell!(play, "{} {} the {what}.", id, if passed { "makes" } else { "fails" })
        .detail(format!("{working} against DC {dc}"));
    Ok(passed)
}

pub(super) fn save(play: &mut Play<M74>, id: Id, stat: Stat, dc: i64, extra: Sum) -> Played<bool> {
    let bonus = play.save_bonus(id, stat)?.and(extra);
    roll(play, id, &format!("{} save", stat.label()), &bonus, dc)
}

fn difficulty(play: &mut Play<M74>, args: &Args) -> Played<i64> {
    let usual = [(10, "easy"), (12, "average"), (15, "hard"), (20, "very hard")]
        .map(|(dc, note)| Choice::new(dc, note));
    let dc: Small = match args.field("dc")? {
        Some(dc) => dc,
        None => play.need("What is the DC?", "dc=N", usual.into(), true)?.parse()?,
    };
    Ok(dc.get())
}

fn roll_saves(play: &mut Play<M74>, args: &Args) -> Played {
    let dc = difficulty(play, args)?;
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "save")?;
        let courage = if args.has(FEAR) {
            play.creature(id)?.effects().sum(|modifiers| modifiers.morale)
        } else {
            Sum::default()
        };
        save(play, id, args.parse(STAT)?, dc, courage.plus(args.adjust()?, "referee"))?;
    }
    Ok(())
}

fn check(play: &mut Play<M74>, args: &Args) -> Played {
    let dc = difficulty(play, args)?;
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "make a check")?;
        let bonus = match play.creature(id)? {
            Creature::Character(character) => character.check_bonus(args.has(IN_CLASS)),
            Creature::Monster(foe) if args.has(IN_CLASS) => Sum::of(monsters::hit_dice(&foe.monster), "HD"),
            Creature::Monster(foe) => Sum::of((monsters::hit_dice(&foe.monster) + 1) / 2, "half HD"),
        };
        roll(play, id, "check", &bonus.plus(args.adjust()?, "referee"), dc)?;
    }
    Ok(())
}
