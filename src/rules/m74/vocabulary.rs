//! The commands, the settings and the fields of a paper sheet.

use std::sync::LazyLock;

use super::{
    Class, M74, checks, fighting,
    hazards::{self, Drain},
    levels, magic,
};
use crate::{
    commands::{magic::casting::spell_names, table_with},
    content::SpellList,
    language::{field, prelude::*, setting},
};

impl Vocabulary for M74 {
    fn commands() -> &'static [Command<Self>] {
        static TABLE: LazyLock<Vec<Command<M74>>> = LazyLock::new(|| {
            table_with(&[
                levels::commands,
                magic::commands,
                fighting::commands,
                checks::commands,
                hazards::commands,
            ])
        });
        &TABLE
    }

    fn settings() -> Vec<Setting<Self>> {
        vec![
            setting!(
                "human-max-level",
                rule_settings.human_max_level,
                &["14", "12", "20"],
                "The level cap for humans"
            ),
            setting!(
                "two-weapon-attacks",
                rule_settings.two_weapon_attacks,
                &["2", "1"],
                "Attacks made with two weapons, each at -2"
            ),
            setting!(
                "carry-over-xp",
                rule_settings.carry_over_xp,
                Switch::WORDS,
                "XP beyond a level counts towards the next"
            ),
            setting!(
                "wandering-in-6",
                rule_settings.wandering_in_6,
                &["1", "2", "3"],
                "The chance of wandering monsters"
            ),
        ]
    }

    fn fields() -> Vec<CharacterField<Self>> {
        vec![
            field!("race", race, "human, elf, dwarf or halfling"),
            field!("class", class, "fighter, magic-user or cleric"),
            field!("level", level, "The level taken so far"),
            field!("xp", xp, "XP towards the next level"),
            field!("str", scores.str, "Undamaged, with the race's bonus in it"),
            field!("dex", scores.dex, "With the race's bonus in it"),
            field!("mind", scores.mind, "With the race's bonus in it"),
            CharacterField {
                key: "hp",
                help: "Maximum HP",
                get: |_, character| character.build.max_hp().to_string(),
                set: |play, id, text| {
                    let build = play.build_mut(id)?;
                    build.hit_dice = Bounded::clamped(
                        text.parse::<Bounded<1, 1_000_000_000>>()?.get() - build.scores.str.get(),
                    );
                    Ok(())
                },
            },
            field!("wounds", wounds, "HP lost to wounds"),
            CharacterField {
                key: "signature",
                help: "One spell for each spell level, or none",
                get: |_, character| character.build.signatures.join(", "),
                set: |play, id, text| {
                    let list = play.character(id)?.build.class.spell_list().unwrap_or(SpellList::Arcane);
                    play.build_mut(id)?.signatures = spell_names(&play.library, list, text)?;
                    Ok(())
                },
            },
            CharacterField {
                key: "spells",
                help: "A magic-user's book, as in: sleep, light",
                get: |_, character| character.build.book.join(", "),
                set: |play, id, text| {
                    let book = spell_names(&play.library, SpellList::Arcane, text);
                    let build = play.build_mut(id)?;
                    if build.class != Class::MagicUser && book != Ok(Vec::new()) {
                        refuse!(
                            "Only a magic-user keeps a book. A cleric knows every divine spell of their levels."
                        );
                    }
                    build.book = book?;
                    Ok(())
                },
            },
            field!("spell-cost", spell_cost, "HP spent on spells"),
            field!("str-damage", str_damage, "STR lost past 0 HP"),
            CharacterField {
                key: "drained",
                help: "Levels drained",
                get: |_, character| character.build.drained().to_string(),
                set: |play, id, text| {
                    let (wanted, clock) = (text.parse::<Score>()?.get(), play.clock);
                    let build = play.build_mut(id)?;
                    (build.drained()..wanted).for_each(|_| Drain::deepen(&mut build.drain, clock, 1));
                    (wanted..build.drained()).for_each(|_| Drain::ease(&mut build.drain, clock));
                    Ok(())
                },
            },
            field!("levels-earned", levels_earned, "Levels earned and not yet taken"),
            field!("turnings-used", turnings_used, "A cleric's uses of Turn Undead today"),
            CharacterField {
                key: "forbidden",
                help: "Spells that a cleric's deity forbids",
                get: |_, character| character.build.forbidden.join(", "),
                set: |play, id, text| {
                    play.build_mut(id)?.forbidden = spell_names(&play.library, SpellList::Divine, text)?;
                    Ok(())
                },
            },
        ]
    }
}
