//! The five saving throws.

use super::{Original, combat, monsters};
use crate::{
    commands::hazards::misfortune,
    content::Peril,
    engine::{Danger, Gist},
    language::{prelude::*, reader},
    model::Creature,
    words::keywords,
};

keywords! {
    Save "save" { Death = "death", Wands = "wands", Stone = "stone", Breath = "breath", Spells = "spells" }
}

impl Save {
    pub fn against(danger: Danger) -> Self {
        match danger {
            Danger::Spell => Self::Spells,
            Danger::Death | Danger::Power(Peril::Poison) => Self::Death,
            Danger::Wand | Danger::Power(Peril::Paralysis) => Self::Wands,
            Danger::Power(Peril::Petrification) => Self::Stone,
            Danger::Breath => Self::Breath,
        }
    }
}

const AGAINST: Param<Column> =
    Param::listed("against", "Save against what?").labelled("death|wands|stone|breath|spells");

reader! {
    /// A column of the table, by any of the things that it covers.
    Column => Save,
    |reading| {
        let typed =
            words::without(&reading.text, &["vs", "vs.", "versus", "against", "the"]).trim_end_matches(" at");
        Ok(match words::fold(typed).as_str() {
            "poison" | "deathray" => Save::Death,
            "paralysis" | "paralyzation" | "paralysation" | "polymorph" => Save::Wands,
            "petrification" | "petrifaction" | "turntostone" => Save::Stone,
            "dragon" | "dragonbreath" | "breathweapon" => Save::Breath,
            "magic" | "staves" | "staff" => Save::Spells,
            _ => typed.parse()?,
        })
    },
    |save, _| save.to_string()
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Hazards,
            "save",
            &[&Param::CREATURES, &AGAINST, &Param::ADJUST, &misfortune::OR],
            "Roll a saving throw. OUTCOME is dies, damage with an optional half, or a condition with an optional time.",
            |play, args| {
                for &id in args.ids(Param::CREATURES) {
                    play.must_be_alive(id, "save")?;
                    let saved =
                        roll(play, id, args.get(AGAINST)?, Sum::default().plus(args.adjust()?, "referee"))?;
                    misfortune::follow(play, args, id, saved)?;
                }
                Ok(())
            },
        )
        .suggest(AGAINST, |_, _| Save::ALL.iter().map(|save| Choice::new(*save, "")).collect()),
    ]
}

impl Campaign<Original> {
    pub fn table_save(&self, character: &Character<Original>, save: Save) -> i64 {
        self.class_of(character).save(character.build.level() + character.build.race.hardiness(), save)
    }

    /// What the d20 must equal, before any effects.
    pub fn save_number(&self, id: Id, save: Save) -> Result<i64, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => self.table_save(character, save),
            Creature::Monster(foe) => monsters::save(&foe.monster, save),
        })
    }
}

pub(super) fn roll(play: &mut Play<Original>, id: Id, save: Save, extra: Sum) -> Played<bool> {
    let (name, number) = (play.name_of(id), play.save_number(id, save)?);
    let bonus = play.creature(id)?.modifiers().sum(|modifiers| modifiers.saves).and(extra);
    let verdict = play.test(
        Hand::Of(id),
        Why("save", &format!("{name}'s save against {save}")),
        combat::saving_throw(number, bonus.total()),
        bonus.unseen(),
    )?;
    tell!(play, "{} {} the save against {save}.", id, if verdict.passed { "makes" } else { "fails" })
        .detail(format!("{}, and {number} is needed", bonus.judged(verdict)))
        .gist(Gist::Save { by: name, passed: verdict.passed });
    Ok(verdict.passed)
}
