//! The commands, the settings and the fields of a paper sheet.

use std::sync::LazyLock;

use super::{
    Build, Original,
    build::Career,
    chops::{self, SignatureChop},
    downtime,
    fate::{self, Fate, Loss},
    levels,
    magic::{self, Slot},
    movement, saves, sorcery, turning,
};
use crate::{
    commands::{
        party::fields::{CLASS, HP, RACE, SPELLS, WOUNDS},
        table_with,
    },
    language::{Blank, ListOf, Signed, prelude::*, reader, setting},
};

reader! {
    Counts => Vec<Score>,
    |reading| {
        Ok(reading
            .text
            .split([',', ' '])
            .filter(|count| !count.is_empty())
            .map(str::parse)
            .collect::<Result<_, _>>()?)
    },
    |counts, _| counts.iter().map(Score::to_string).collect::<Vec<_>>().join(", ")
}

/// Sets the class, and gives or takes the second class that goes with the race.
fn set_class(play: &mut Play<Original>, id: Id, name: String) -> Played {
    let library = play.library.clone();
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
            CharacterField::new(
                RACE,
                "human, elf, dwarf or halfling",
                |_, character: &Character<Self>| character.build.race.to_string(),
                |play: &mut Play<Self>, id, race| {
                    let build = play.build_mut(id)?;
                    build.race = race.parse()?;
                    let class = build.career.class.clone();
                    set_class(play, id, class)
                },
            ),
            CharacterField::new(
                CLASS,
                "fighting-man, magic-user or cleric",
                |_, character: &Character<Self>| character.build.career.class.clone(),
                set_class,
            ),
            CharacterField::number("level", "The level taken so far", |build: &mut Build| {
                &mut build.career.level
            }),
            CharacterField::number("xp", "All the XP earned in this class", |build: &mut Build| {
                &mut build.career.xp
            }),
            CharacterField::number("str", "Strength", |build: &mut Build| &mut build.scores.str),
            CharacterField::number("int", "Intelligence", |build: &mut Build| &mut build.scores.int),
            CharacterField::number("wis", "Wisdom", |build: &mut Build| &mut build.scores.wis),
            CharacterField::number("con", "Constitution", |build: &mut Build| &mut build.scores.con),
            CharacterField::number("dex", "Dexterity", |build: &mut Build| &mut build.scores.dex),
            CharacterField::number("cha", "Charisma", |build: &mut Build| &mut build.scores.cha),
            CharacterField::figure(
                HP,
                "Maximum HP",
                |character: &Character<Self>| Bounded::clamped(character.build.max_hp()),
                |play: &mut Play<Self>, id, hp| {
                    let build = play.build_mut(id)?;
                    build.career.hp = hp;
                    build.other_career.iter_mut().for_each(|other| other.hp = other.hp.min(hp));
                    Ok(())
                },
            ),
            CharacterField::figure(
                WOUNDS,
                "HP lost",
                |character: &Character<Self>| character.build.wounds,
                |play: &mut Play<Self>, id, wounds| {
                    let build = play.build_mut(id)?;
                    (build.wounds, build.last_hit) = (wounds, None);
                    if wounds.get() < build.max_hp() && build.fate != Fate::Lost {
                        build.fate = Fate::Living;
                    }
                    Ok(())
                },
            ),
            CharacterField::new(
                SPELLS,
                "A magic-user's book, as in: read magic, sleep",
                |_, character: &Character<Self>| character.build.book.clone(),
                |play: &mut Play<Self>, id, book| {
                    if !book.is_empty() {
                        play.must_keep_book(id)?;
                    }
                    play.build_mut(id)?.book = words::distinct(book);
                    Ok(())
                },
            ),
            CharacterField::new(
                Param::<Counts>::field("slots-used"),
                "Today's, for each spell level from the first, as in: 2, 1",
                |campaign: &Campaign<Self>, character| {
                    let levels = 1..=campaign.daily_slots(character).len() as i64;
                    levels
                        .map(|level| Score::clamped(character.build.slots.count(level, |slot| slot.used)))
                        .collect()
                },
                |play, id, counts| {
                    let slots = &mut play.build_mut(id)?.slots;
                    slots.restore();
                    for (used, level) in counts.into_iter().zip(1..) {
                        let slot = Slot { level: Bounded::try_from(level)?, prepared: None, used: true };
                        slots.0.extend(std::iter::repeat_n(slot, used.get() as usize));
                    }
                    Ok(())
                },
            ),
            CharacterField::figure(
                Param::<Signed<Blank<Level>>>::field("other-level"),
                "An elf's level in the class not in use",
                |character: &Character<Self>| {
                    character.build.other_career.as_ref().map(|career| career.level)
                },
                |play: &mut Play<Self>, id, level| {
                    other_career(play, id)?.level = level.unwrap_or_default();
                    Ok(())
                },
            ),
            CharacterField::figure(
                Param::<Signed<Blank<Amount>>>::field("other-xp"),
                "An elf's XP in the class not in use",
                |character: &Character<Self>| character.build.other_career.as_ref().map(|career| career.xp),
                |play: &mut Play<Self>, id, xp| {
                    other_career(play, id)?.xp = xp.unwrap_or_default();
                    Ok(())
                },
            ),
            CharacterField::new(
                Param::<ListOf<Loss>>::field("injuries"),
                "Losses, as in: eye, arm at elbow",
                |_, character: &Character<Self>| character.build.injuries.clone(),
                |play: &mut Play<Self>, id, injuries| {
                    play.build_mut(id)?.injuries = injuries;
                    super::fate::put_away_unheld(play, id)
                },
            ),
            CharacterField::new(
                Param::<ListOf<SignatureChop>>::field("chops"),
                "Signature chops, as in: Widowmaker like neck",
                |_, character: &Character<Self>| character.build.chops.clone(),
                |play: &mut Play<Self>, id, chops| {
                    play.build_mut(id)?.chops = chops;
                    Ok(())
                },
            ),
            CharacterField::part("languages", "Those chosen for INT over 10", |build: &mut Build| {
                &mut build.languages
            }),
            CharacterField::part("rank", "front or second", |build: &mut Build| &mut build.rank),
            CharacterField::part(
                "levelled",
                "Whether a level has been taken since the last play session ended: on or off",
                |build: &mut Build| &mut build.levelled_this_week,
            ),
            CharacterField::part("fate", "living, unconscious, dead or lost", |build: &mut Build| {
                &mut build.fate
            }),
        ]
    }
}
