//! Checks and saves: a d20 that must exceed a DC.

use super::{M74, Stat, monsters};
use crate::{
    commands::hazards::misfortune,
    engine::Gist,
    language::{prelude::*, reader},
    model::Creature,
};

const STAT: Param<Resisting> = Param::listed("stat", "Which save?").labelled("str|dex|mind");
const IN_CLASS: Param<Flag> = Param::flag("class");
const FEAR: Param<Flag> = Param::flag("fear");
pub(super) const DC: Param<Small> = Param::field("dc").asking("What is the DC?");

reader! {
    /// A stat, by its name or by what it saves against.
    Resisting => Stat,
    |reading| {
        let danger = |word: &str| words::find_exact(word, DANGERS.iter().copied()).map(|(_, stat)| stat);
        let is_small = |word: &&str| words::has_word(word, words::VERSUS) || words::has_word(word, SMALL);
        match reading.text.split_whitespace().filter(|word| !is_small(word)).collect::<Vec<_>>()[..] {
            [] => refuse!("Which save? Choose str, dex or mind."),
            [word] => Ok(danger(word).map_or_else(|| word.parse(), Ok)?),
            [stat, against] if danger(against).is_some() => Ok(stat.parse()?),
            _ => Ok(reading.text.parse()?),
        }
    },
    |stat, _| stat.to_string()
}

const SMALL: &[&str] = &["a", "an", "the", "his", "her", "their", "at", "for", "to", "in"];

/// Those that the rules give a stat. Any other is the referee's call.
const DANGERS: &[(&str, Stat)] = &[
    ("poison", Stat::Str),
    ("paralysis", Stat::Str),
    ("petrification", Stat::Str),
    ("stone", Stat::Str),
    ("heat", Stat::Str),
    ("cold", Stat::Str),
    ("fall", Stat::Dex),
    ("falling", Stat::Dex),
    ("breath", Stat::Dex),
    ("magic", Stat::Mind),
    ("spell", Stat::Mind),
    ("wand", Stat::Mind),
];

pub(super) fn commands() -> Vec<Command<M74>> {
    let usual = |_: &Campaign<M74>, _: &Args| {
        [(10, "easy"), (12, "average"), (15, "hard"), (20, "very hard")]
            .map(|(dc, note)| Choice::new(Small::clamped(dc), note))
            .into()
    };
    vec![
        Command::new(
            Group::Hazards,
            "check",
            &[&Param::CREATURES, &IN_CLASS, &Param::ADJUST, &DC],
            "Roll a check: the whole level within the class's field, else half.",
            check,
        )
        .suggest(DC, usual),
        Command::new(
            Group::Hazards,
            "save",
            &[&Param::CREATURES, &STAT, &FEAR, &Param::ADJUST, &misfortune::OR, &DC],
            "Roll a save. OUTCOME is dies, damage with an optional half, or a condition with an optional time.",
            roll_saves,
        )
        .small(&["vs", "against", "at"])
        .suggest(STAT, |_, _| Stat::ALL.iter().map(|stat| Choice::new(*stat, "")).collect())
        .suggest(DC, usual),
    ]
}

impl Character<M74> {
    pub fn save_bonus(&self, stat: Stat) -> Sum {
        self.level_and(stat).and(self.modifiers().sum(|modifiers| modifiers.saves))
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
                let bonus = if stat == Stat::Mind {
                    self.mind_bonus(id)?
                } else {
                    monsters::bonus(&foe.monster, stat)
                };
                Sum::of(monsters::hit_dice(&foe.monster), "HD")
                    .plus(bonus, stat.label())
                    .and(foe.modifiers().sum(|modifiers| modifiers.saves))
            }
        })
    }
}

fn roll(play: &mut Play<M74>, id: Id, what: &str, bonus: &Sum, dc: i64) -> Played<bool> {
    let name = play.name_of(id);
    let (passed, working) =
        play.contest(Hand::Of(id), Why("save", &format!("{name}'s {what}")), bonus, dc)?;
    tell!(play, "{} {} the {what}.", id, if passed { "makes" } else { "fails" })
        .detail(format!("{working} against DC {dc}"))
        .gist(Gist::Save { by: name, passed });
    Ok(passed)
}

pub(super) fn save(play: &mut Play<M74>, id: Id, stat: Stat, dc: i64, extra: Sum) -> Played<bool> {
    let bonus = play.save_bonus(id, stat)?.and(extra);
    roll(play, id, &format!("{} save", stat.label()), &bonus, dc)
}

fn roll_saves(play: &mut Play<M74>, args: &Args) -> Played {
    let dc = args.get(DC)?.get();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "save")?;
        let courage = if args.has(FEAR) {
            play.creature(id)?.modifiers().sum(|modifiers| modifiers.morale)
        } else {
            Sum::default()
        };
        let saved = save(play, id, args.get(STAT)?, dc, courage.plus(args.adjust()?, "referee"))?;
        misfortune::follow(play, args, id, saved)?;
    }
    Ok(())
}

fn check(play: &mut Play<M74>, args: &Args) -> Played {
    let dc = args.get(DC)?.get();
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
