//! Daily spell slots, prepared or left open.

use serde::{Deserialize, Serialize};

use super::{Original, fate::Fate, sorcery};
use crate::{
    commands::magic::casting::castable,
    content::{Enchantment, Spell, SpellList},
    engine::Caster,
    language::prelude::*,
    model::Creature,
};

/// Only the slots that hold something, or have been used. The rest are open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slots(pub Vec<Slot>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub level: Bounded<1, 9>,
    pub prepared: Option<String>,
    pub used: bool,
}

impl Slots {
    /// Prepared spells come back as they were.
    pub fn restore(&mut self) {
        self.0.retain(|slot| slot.prepared.is_some());
        self.0.iter_mut().for_each(|slot| slot.used = false);
    }

    pub fn count(&self, level: i64, wanted: impl Fn(&Slot) -> bool) -> i64 {
        self.0.iter().filter(|slot| slot.level.get() == level && wanted(slot)).count() as i64
    }

    pub fn ready(&self, spell: &Spell) -> i64 {
        self.count(spell.level.get(), |slot| !slot.used && slot.prepared.as_ref() == Some(&spell.name))
    }
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Magic,
            "prepare",
            &[&Param::CHARACTER, &Param::SPELL],
            "Put a spell in an open slot. It stays there from day to day.",
            prepare,
        )
        .suggest(Param::SPELL, castable)
        .key('Y', &[(Spot::Own, 4)])
        .users(Users::Owner),
        Command::new(
            Group::Magic,
            "unprepare",
            &[&Param::CHARACTER, &Param::SPELL],
            "Leave a prepared slot open again.",
            unprepare,
        )
        .suggest(Param::SPELL, castable)
        .users(Users::Owner),
    ]
}

impl Campaign<Original> {
    /// For each spell level from the first.
    pub fn daily_slots(&self, character: &Character<Original>) -> Vec<i64> {
        self.class_of(character).slots(character.build.level())
    }

    pub fn slots_left(&self, character: &Character<Original>) -> Vec<i64> {
        let left = |(daily, level): (i64, i64)| {
            (daily - character.build.slots.count(level, |slot| slot.used)).max(0)
        };
        self.daily_slots(character).into_iter().zip(1..).map(left).collect()
    }

    /// Slots of a level that are unused and hold nothing.
    pub fn open_slots(&self, character: &Character<Original>, level: i64) -> i64 {
        let daily = self.daily_slots(character).get(level as usize - 1).copied().unwrap_or(0);
        (daily - character.build.slots.count(level, |_| true)).max(0)
    }

    /// How many times they could cast it now from slots.
    pub fn castings(&self, character: &Character<Original>, spell: &Spell) -> i64 {
        let left = self.slots_left(character).get(spell.level.get() as usize - 1).copied().unwrap_or(0);
        left.min(character.build.slots.ready(spell) + self.open_slots(character, spell.level.get()))
    }

    /// A magic-user's whole book, or every spell of a cleric's levels, lowest first.
    pub fn known_spells(&self, character: &Character<Original>) -> Vec<&Spell> {
        let highest = self.daily_slots(character).len() as i64;
        let known = |spell: &&Spell| match spell.list {
            SpellList::Arcane => character.build.book.contains(&spell.name),
            SpellList::Divine => spell.level.get() <= highest,
        };
        let mut spells: Vec<_> = self
            .class_of(character)
            .spells
            .into_iter()
            .flat_map(|list| self.library.spells_of(list))
            .filter(known)
            .collect();
        spells.sort_by_key(|spell| spell.level);
        spells
    }

    pub fn slot_note(&self, character: &Character<Original>, spell: &Spell) -> String {
        match (character.build.slots.ready(spell), self.castings(character, spell)) {
            (_, 0) => format!("L{} no slot", spell.level),
            (0, _) => format!("L{}", spell.level),
            (ready, _) => format!("L{} ready ×{ready}", spell.level),
        }
    }
}

pub(super) fn must_know(
    campaign: &Campaign<Original>,
    character: &Character<Original>,
    spell: &Spell,
) -> Result<(), Refusal> {
    match spell.list {
        _ if campaign.known_spells(character).iter().any(|known| known.name == spell.name) => Ok(()),
        SpellList::Arcane => {
            refuse!("{} is not in {}'s book. Copy it in with learn.", spell.name, character.name)
        }
        SpellList::Divine => refuse!("{} has no spells of level {} yet.", character.name, spell.level),
    }
}

fn named_spell(campaign: &Campaign<Original>, args: &Args) -> Played<(Id, Spell)> {
    let id = args.id(Param::CHARACTER)?;
    let spell = campaign.library.version(&args.get(Param::SPELL)?)?.spell;
    Ok((id, spell.clone()))
}

fn prepare(play: &mut Play<Original>, args: &Args) -> Played {
    let (id, spell) = named_spell(play, args)?;
    let character = play.character(id)?;
    must_know(play, character, &spell)?;
    let (name, open) = (character.name.clone(), play.open_slots(character, spell.level.get()));
    if open == 0 {
        refuse!("{name} has no open slot of level {}. Free one with unprepare, or rest.", spell.level);
    }
    play.build_mut(id)?.slots.0.push(Slot {
        level: spell.level,
        prepared: Some(spell.name.clone()),
        used: false,
    });
    tell!(
        play,
        "{} prepares {}: {} of level {} left open.",
        id,
        spell.name,
        counted(open - 1, "slot"),
        spell.level
    );
    Ok(())
}

fn unprepare(play: &mut Play<Original>, args: &Args) -> Played {
    let (id, spell) = named_spell(play, args)?;
    let name = play.name_of(id);
    let slots = &mut play.build_mut(id)?.slots.0;
    let Some(slot) = slots
        .iter_mut()
        .filter(|slot| slot.prepared.as_ref() == Some(&spell.name))
        .min_by_key(|slot| slot.used)
    else {
        refuse!("{name} has not prepared {}.", spell.name);
    };
    slot.prepared = None;
    slots.retain(|slot| slot.used || slot.prepared.is_some());
    tell!(play, "{} leaves the slot of {} open.", id, spell.name);
    Ok(())
}

impl Magic for Original {
    const ITEM_STRENGTH: i64 = Enchantment::CASTER_LEVEL;

    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)> {
        campaign
            .known_spells(character)
            .into_iter()
            .map(|spell| (spell, campaign.slot_note(character, spell)))
            .collect()
    }

    fn is_within_reach(campaign: &Campaign<Self>, character: &Character<Self>, spell: &Spell) -> bool {
        character.build.careers().any(|career| {
            let class = career.class(&campaign.library);
            // A week allows one level.
            let [now, next] = [0, 1].map(|gained| class.slots(career.level.get() + gained).len() as i64);
            let lowest = if spell.list == SpellList::Divine { 1 } else { now + 1 };
            class.spells == Some(spell.list) && (lowest..=next).contains(&spell.level.get())
        })
    }

    fn pay_for(play: &mut Play<Self>, id: Id, spell: &Spell, reversed: bool) -> Played<String> {
        let Some(character) = play.characters.get(&id) else { return Ok("its own power".into()) };
        must_know(play, character, spell)?;
        let (name, level) = (character.name.clone(), spell.level);
        if reversed && spell.list == SpellList::Divine && !play.is_evil_cleric(character) {
            refuse!("Only a chaotic cleric reverses spells, and {name} is not one.");
        }
        if play.castings(character, spell) == 0 {
            let lack = format!("{name} has no level {level} slot for {}.", spell.name);
            let choices = vec![
                Choice::pass("No", ""),
                Choice::labelled(true, "Bargain", "it works, but a failed save costs 1 CHA for good"),
            ];
            return match spell.list {
                SpellList::Arcane
                    if play
                        .offer("bargain", Ask::new(format!("{lack} Strike a diabolical bargain?"), choices))?
                        .is_some() =>
                {
                    sorcery::strike_bargain(play, id)
                }
                SpellList::Arcane => {
                    refuse!("{lack} A night's rest restores slots, and bargain casts without one.")
                }
                SpellList::Divine => refuse!("{lack} A night's rest restores slots."),
            };
        }
        let slots = &mut play.build_mut(id)?.slots.0;
        match slots.iter_mut().find(|slot| !slot.used && slot.prepared.as_ref() == Some(&spell.name)) {
            Some(slot) => slot.used = true,
            None => slots.push(Slot { level, prepared: None, used: true }),
        }
        let left = play.slots_left(play.character(id)?).get(level.get() as usize - 1).copied().unwrap_or(0);
        Ok(format!("a level {level} slot, leaves {left}"))
    }

    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal> {
        let (level, list) = match campaign.creature(id)? {
            Creature::Character(one) if campaign.class_of(one).spells.is_some() => {
                (one.build.level(), campaign.class_of(one).spells)
            }
            Creature::Character(one) if one.build.other_career.is_some() => {
                refuse!(
                    "{} is adventuring as a {}. Between sessions, switch changes that.",
                    one.name,
                    campaign.class_of(one).label()
                )
            }
            Creature::Monster(foe) if !foe.monster.spells.is_empty() => (foe.monster.caster_level(), None),
            _ => refuse!("{} has no spells.", campaign.name_of(id)),
        };
        Ok(Caster { id, level, list, strength: level })
    }

    fn casts_reversed(campaign: &Campaign<Self>, id: Id) -> bool {
        campaign.characters.get(&id).is_some_and(|character| campaign.is_evil_cleric(character))
    }

    fn book(play: &mut Play<Self>, id: Id) -> Played<&mut Vec<String>> {
        play.must_keep_book(id)?;
        Ok(&mut play.build_mut(id)?.book)
    }

    fn dispels(play: &mut Play<Self>, caster: Caster, bearer: Id, effect: &str, level: i64) -> Played<bool> {
        let chance = super::combat::dispelling(caster.level, level);
        let roll = if chance < 100 {
            Some(
                play.throw(
                    Hand::Of(caster.id),
                    Why("dispel", &format!("Dispelling {effect} on {}, {chance}%", play.name_of(bearer))),
                    Pool::D100,
                )?
                .total,
            )
        } else {
            None
        };
        let passed = roll.is_none_or(|roll| roll <= chance);
        let working = roll.map_or("certain".into(), |roll| format!("{roll}, on {chance}%"));
        tell!(play, "{}: {effect} on {}.", if passed { "Dispelled" } else { "Not dispelled" }, bearer)
            .detail(format!("{working} for level {} against {level}", caster.level));
        Ok(passed)
    }

    fn raise(play: &mut Play<Self>, id: Id, new_body: bool) -> Played {
        let (name, chance) =
            (play.name_of(id), if new_body { 100 } else { play.character(id)?.build.scores.survival() });
        let roll = if chance < 100 {
            Some(
                play.throw(
                    Hand::Of(id),
                    Why("survival", &format!("{name}'s survival, {chance}%")),
                    Pool::D100,
                )?
                .total,
            )
        } else {
            None
        };
        let working = roll.map(|roll| format!("{roll}, on {chance}% for CON")).unwrap_or_default();
        if roll.is_some_and(|roll| roll > chance) {
            tell!(play, "{} does not survive being raised.", id).detail(working);
            return Ok(());
        }
        let build = play.build_mut(id)?;
        build.fate = Fate::Living;
        build.set_hp(if new_body { build.max_hp() } else { 1 });
        build.injuries.retain(|_| !new_body);
        play.report(id, "returns to life", &working)?;
        play.file_last_under(Topic::Deed);
        Ok(())
    }
}
