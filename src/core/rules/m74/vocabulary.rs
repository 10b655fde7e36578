//! What can be typed in a Microlite74 campaign: its commands, the settings of `set`, and the character fields
//! of `add` and `edit`. Each field has a function that reads it and one that writes it.

use std::sync::LazyLock;

use super::{
    Build, Initiative, M74, Settings, checks,
    hazards::{self, Drain},
    levels, magic, turn_undead,
};
use crate::core::{
    commands::{
        command_table,
        party::fields::{CLASS, HP, RACE, SPELLS},
    },
    content::{Ability, SpellList},
    language::{Divine, ListOf, OrChange, prelude::*, setting},
    rules::new_character::{listed_class, score_field},
};

impl Vocabulary for M74 {
    fn commands(&self) -> &'static [Command] {
        static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| {
            command_table(
                &M74,
                [
                    levels::commands(),
                    magic::commands(),
                    turn_undead::commands(),
                    checks::commands(),
                    hazards::commands(),
                ],
            )
        });
        &COMMANDS
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            setting!(
                "human-max-level",
                rule_settings: Settings => human_max_level,
                &["14", "12", "20"],
                "The level cap for humans"
            ),
            setting!(
                "two-weapon-attacks",
                rule_settings: Settings => two_weapon_attacks,
                &["2", "1"],
                "Attacks made with two weapons, each at -2"
            ),
            setting!("initiative", rule_settings: Settings => initiative, Initiative::WORDS, "Who rolls initiative: each combatant, or each side with no bonus"),
            setting!(
                "carry-over-xp",
                rule_settings: Settings => carry_over_xp,
                Switch::WORDS,
                "XP beyond a level counts towards the next"
            ),
            setting!(
                "wandering-in-6",
                rule_settings: Settings => wandering_in_6,
                &["1", "2", "3"],
                "The chance of wandering monsters"
            ),
            setting!(
                "wandering-turns",
                rule_settings: Settings => wandering_turns,
                &["2", "1", "3", "0"],
                "The turns between checks in a place, or 0 for none"
            ),
        ]
    }

    fn fields(&self) -> Vec<CharacterField> {
        let score = |ability, help| score_field::<Build, 1>(ability, help, |build| &mut build.scores);
        vec![
            CharacterField::new(
                RACE,
                "human, elf, dwarf, halfling, or a race of your own",
                |campaign, character: &Character| character.m74().race(campaign).name.clone(),
                |play: &mut Play, id, race| {
                    let race = text::find("race", &race, &play.library.races)?.clone();
                    play.m74_build_mut(id)?.set_race(&race);
                    Ok(())
                },
            ),
            CharacterField::new(
                CLASS,
                "fighter, magic-user, cleric, or a class of your own",
                |campaign, character: &Character| character.m74().class(campaign).name.clone(),
                |play: &mut Play, id, class| {
                    let class = listed_class(play, &class)?;
                    play.m74_build_mut(id)?.set_class(&class);
                    Ok(())
                },
            ),
            CharacterField::number("level", "The level taken so far", |build: &mut Build| &mut build.level),
            CharacterField::number("xp", "XP towards the next level", |build: &mut Build| &mut build.xp),
            score(Ability::Str, "Undamaged, with the race's bonus in it"),
            score(Ability::Dex, "With the race's bonus in it"),
            score(Ability::Mind, "With the race's bonus in it"),
            CharacterField::adjustable(
                HP,
                "Maximum HP, or as 9/14 with those left",
                |character: &Character| Bounded::clamped(character.m74().max_hp()),
                |play: &mut Play, id, hp| {
                    let build = play.m74_build_mut(id)?;
                    build.hit_dice = Bounded::clamped(hp.get() - build.base_hp().0);
                    Ok(())
                },
            ),
            CharacterField::number("wounds", "HP lost to wounds", |build: &mut Build| &mut build.wounds),
            CharacterField::new(
                Param::<ListOf<String>>::field("signature"),
                "One spell for each spell level, or none",
                |_, character: &Character| character.m74().signatures.clone(),
                |play: &mut Play, id, typed| {
                    let mut names = Vec::new();
                    for name in &typed {
                        names.push(magic::write_in_book(play, id, name)?);
                    }
                    play.m74_build_mut(id)?.signatures = text::distinct(names);
                    Ok(())
                },
            ),
            CharacterField::new(
                SPELLS,
                "A magic-user's book, as in: sleep, light",
                |_, character: &Character| character.m74().book.clone(),
                |play: &mut Play, id, book| {
                    if play.character(id)?.m74().class(play).spells != Some(SpellList::Arcane)
                        && !book.is_empty()
                    {
                        refuse!(
                            "Only a magic-user keeps a book. A cleric knows every divine spell of their levels."
                        );
                    }
                    play.m74_build_mut(id)?.book = text::distinct(book);
                    Ok(())
                },
            ),
            CharacterField::number("spell-cost", "HP spent on spells", |build: &mut Build| {
                &mut build.spell_cost
            }),
            CharacterField::number("str-damage", "STR lost past 0 HP", |build: &mut Build| {
                &mut build.str_damage
            }),
            CharacterField::adjustable(
                Param::<OrChange<Score>>::field("drained"),
                "Levels drained",
                |character: &Character| Score::clamped(character.m74().drained()),
                |play: &mut Play, id, wanted| {
                    let clock = play.clock;
                    let build = play.m74_build_mut(id)?;
                    for _ in build.drained()..wanted.get() {
                        let days_to_return = 1;
                        Drain::add_level(&mut build.drain, clock, days_to_return);
                    }
                    for _ in wanted.get()..build.drained() {
                        Drain::restore_level(&mut build.drain, clock);
                    }
                    Ok(())
                },
            ),
            CharacterField::number(
                "levels-earned",
                "Levels earned and not yet taken",
                |build: &mut Build| &mut build.levels_earned,
            ),
            CharacterField::number(
                "turnings-used",
                "A cleric's uses of Turn Undead today",
                |build: &mut Build| &mut build.turnings_used,
            ),
            CharacterField::new(
                Param::<ListOf<Divine>>::field("forbidden"),
                "Spells that a cleric's deity forbids",
                |_, character: &Character| character.m74().forbidden.clone(),
                |play: &mut Play, id, spells| {
                    play.m74_build_mut(id)?.forbidden = text::distinct(spells);
                    Ok(())
                },
            ),
        ]
    }
}
