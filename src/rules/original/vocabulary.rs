//! The commands, the settings and the fields of a paper sheet.

use std::sync::LazyLock;

use super::{
    Original,
    build::Career,
    chops::{self, SignatureChop},
    downtime,
    fate::{self, Fate},
    fighting, levels,
    magic::{self, Slot},
    movement, saves, sorcery, turning,
};
use crate::{
    commands::{magic::casting::spell_names, party::creation::find_class, table_with},
    content::{SpellList, tidy_name},
    language::{field, prelude::*, setting, split_list},
};

/// Sets the class, and gives or takes the second class that goes with the race.
fn set_class(play: &mut Play<Original>, id: Id, typed: &str) -> Played {
    let library = play.library.clone();
    let name = find_class(play, typed)?;
    let build = play.build_mut(id)?;
    match &mut build.other_career {
        Some(other) if other.class == name => std::mem::swap(&mut build.career, other),
        _ => build.career.take_up(words::find("class", &name, &library.classes)?),
    }
    let second = build.race.pairs_with(&name).and_then(|second| words::find_exact(second, &library.classes));
    let kept = build.other_career.take();
    build.other_career = second
        .map(|class| kept.filter(|career| career.class == class.name).unwrap_or_else(|| Career::new(class)));
    Ok(())
}

fn other_career(play: &mut Play<Original>, id: Id) -> Played<&mut Career> {
    match &mut play.build_mut(id)?.other_career {
        Some(career) => Ok(career),
        None => refuse!("Only an elf has a second class."),
    }
}

impl Vocabulary for Original {
    fn commands() -> &'static [Command<Self>] {
        static TABLE: LazyLock<Vec<Command<Original>>> = LazyLock::new(|| {
            table_with(&[
                levels::commands,
                magic::commands,
                sorcery::commands,
                fighting::commands,
                chops::commands,
                fate::commands,
                turning::commands,
                saves::commands,
                movement::commands,
                downtime::commands,
            ])
        });
        &TABLE
    }

    fn settings() -> Vec<Setting<Self>> {
        vec![
            setting!(
                "strength-to-hit",
                rule_settings.strength_to_hit,
                Switch::WORDS,
                "Lower early to-hit bonuses, and +1 in melee for a fighting-man with STR 15"
            ),
            setting!(
                "chop-offer",
                rule_settings.chop_offer,
                Switch::WORDS,
                "Offer a Gruesome Chop when one is earned"
            ),
            setting!(
                "shield-offer",
                rule_settings.shield_offer,
                Switch::WORDS,
                "Offer to splinter a shield when a fighting-man is hit"
            ),
            setting!(
                "hourly-timer",
                rule_settings.hourly_timer,
                Switch::WORDS,
                "Check for wandering monsters each real hour of a play session"
            ),
        ]
    }

    fn fields() -> Vec<CharacterField<Self>> {
        vec![
            CharacterField {
                key: "race",
                help: "human, elf, dwarf or halfling",
                get: |_, character| character.build.race.to_string(),
                set: |play, id, text| {
                    let build = play.build_mut(id)?;
                    build.race = text.parse()?;
                    let class = build.career.class.clone();
                    set_class(play, id, &class)
                },
            },
            CharacterField {
                key: "class",
                help: "fighting-man, magic-user or cleric",
                get: |_, character| character.build.career.class.clone(),
                set: set_class,
            },
            field!("level", career.level, "The level taken so far"),
            field!("xp", career.xp, "All the XP earned in this class"),
            field!("str", scores.str, "Strength"),
            field!("int", scores.int, "Intelligence"),
            field!("wis", scores.wis, "Wisdom"),
            field!("con", scores.con, "Constitution"),
            field!("dex", scores.dex, "Dexterity"),
            field!("cha", scores.cha, "Charisma"),
            CharacterField {
                key: "hp",
                help: "Maximum HP",
                get: |_, character| character.build.max_hp().to_string(),
                set: |play, id, text| {
                    let build = play.build_mut(id)?;
                    build.career.hp = text.parse()?;
                    build.other_career.iter_mut().for_each(|other| other.hp = other.hp.min(build.career.hp));
                    Ok(())
                },
            },
            CharacterField {
                key: "wounds",
                help: "HP lost",
                get: |_, character| character.build.wounds.to_string(),
                set: |play, id, text| {
                    let build = play.build_mut(id)?;
                    (build.wounds, build.last_hit) = (text.parse()?, None);
                    if build.wounds.get() < build.max_hp() && build.fate != Fate::Lost {
                        build.fate = Fate::Living;
                    }
                    Ok(())
                },
            },
            CharacterField {
                key: "spells",
                help: "A magic-user's book, as in: read magic, sleep",
                get: |_, character| character.build.book.join(", "),
                set: |play, id, text| {
                    let book = spell_names(&play.library, SpellList::Arcane, text);
                    if book != Ok(Vec::new()) {
                        play.must_keep_book(id)?;
                    }
                    play.build_mut(id)?.book = book?;
                    Ok(())
                },
            },
            CharacterField {
                key: "slots-used",
                help: "Today's, for each spell level from the first, as in: 2, 1",
                get: |campaign, character| {
                    let levels = 1..=campaign.daily_slots(character).len() as i64;
                    levels
                        .map(|level| character.build.slots.count(level, |slot| slot.used).to_string())
                        .collect::<Vec<_>>()
                        .join(", ")
                },
                set: |play, id, text| {
                    let slots = &mut play.build_mut(id)?.slots;
                    slots.restore();
                    for (used, level) in text.split([',', ' ']).filter(|used| !used.is_empty()).zip(1..) {
                        let slot = Slot { level: Bounded::try_from(level)?, prepared: None, used: true };
                        slots.0.extend(std::iter::repeat_n(slot, used.parse::<Score>()?.get() as usize));
                    }
                    Ok(())
                },
            },
            CharacterField {
                key: "other-level",
                help: "An elf's level in the class not in use",
                get: |_, character| {
                    character
                        .build
                        .other_career
                        .as_ref()
                        .map(|career| career.level.to_string())
                        .unwrap_or_default()
                },
                set: |play, id, text| {
                    other_career(play, id)?.level = text.parse()?;
                    Ok(())
                },
            },
            CharacterField {
                key: "other-xp",
                help: "An elf's XP in the class not in use",
                get: |_, character| {
                    character
                        .build
                        .other_career
                        .as_ref()
                        .map(|career| career.xp.to_string())
                        .unwrap_or_default()
                },
                set: |play, id, text| {
                    other_career(play, id)?.xp = text.parse()?;
                    Ok(())
                },
            },
            CharacterField {
                key: "injuries",
                help: "Losses, as in: eye, arm at elbow",
                get: |_, character| {
                    character.build.injuries.iter().map(|loss| loss.word()).collect::<Vec<_>>().join(", ")
                },
                set: |play, id, text| {
                    play.build_mut(id)?.injuries =
                        split_list(text).into_iter().map(str::parse).collect::<Result<_, _>>()?;
                    Ok(())
                },
            },
            CharacterField {
                key: "chops",
                help: "Signature chops, as in: Widowmaker like neck",
                get: |_, character| {
                    character
                        .build
                        .chops
                        .iter()
                        .map(|chop| format!("{} like {}", chop.name, chop.like))
                        .collect::<Vec<_>>()
                        .join(", ")
                },
                set: |play, id, text| {
                    let chop = |entry: &str| match entry.rsplit_once(" like ") {
                        Some((name, like)) => {
                            Ok::<_, Refusal>(SignatureChop { name: tidy_name(name)?, like: like.parse()? })
                        }
                        None => refuse!(
                            "Write each as a name and the chop that it works like, as in: Widowmaker like neck"
                        ),
                    };
                    play.build_mut(id)?.chops =
                        split_list(text).into_iter().map(chop).collect::<Result<_, _>>()?;
                    Ok(())
                },
            },
            field!("languages", languages, "Those chosen for INT over 10"),
            field!("rank", rank, "front or second"),
            field!("levelled", levelled_this_week, "Whether this week's level has been taken: on or off"),
            field!("fate", fate, "living, unconscious, dead or lost"),
        ]
    }
}
