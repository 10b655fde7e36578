//! Steps that are the same in both rule sets: listing spells, and rolling initiative by sides.

use std::{cmp::Ordering, collections::HashSet};

use crate::core::{
    commands::magic::casting::spell_choices,
    content::{Library, Spell, SpellList},
    language::prelude::*,
};

/// The character that a command is about, if the arguments read so far name one.
pub fn acting_character<'a>(campaign: &'a Campaign, args: &Args) -> Option<&'a Character> {
    campaign.characters.get(&args.actor()?)
}

/// Every arcane spell in `book`, or every divine spell up to level `highest_divine`, lowest level first.
pub fn known_spells<'a>(
    library: &'a Library,
    list: Option<SpellList>,
    book: &[String],
    highest_divine: i64,
) -> Vec<&'a Spell> {
    let Some(list) = list else { return Vec::new() };
    let is_known = |spell: &&Spell| match list {
        SpellList::Arcane => book.contains(&spell.name),
        SpellList::Divine => spell.level.get() <= highest_divine,
    };
    let mut spells = library.spells_of(list).filter(is_known).collect_vec();
    spells.shared_sort_by_key(|spell| spell.level);
    spells
}

/// The arcane spells of `spell_level` that `book` lacks, as choices described for a caster of class `level`.
pub fn spells_to_learn(
    library: &Library,
    book: &[String],
    spell_level: i64,
    level: i64,
) -> Vec<Choice<String>> {
    let is_new = |spell: &&Spell| spell.level.get() == spell_level && !book.contains(&spell.name);
    spell_choices(library.spells_of(SpellList::Arcane).filter(is_new), level)
}

/// Gives `newcomers` their side's initiative, and rolls it for a side that has none yet. If both sides have just
/// rolled, it returns the party's roll and the foes'.
pub fn roll_initiative_by_sides(play: &mut Play, newcomers: &[Id], dice: Pool) -> Played<Option<(i64, i64)>> {
    let unplaced: HashSet<Id> = newcomers.iter().copied().collect();
    let mut rolls = Vec::new();
    for (side, rolled_by, purpose) in [
        (Side::Party, RolledBy::Players, RollPurpose("initiative", "The party's initiative")),
        (Side::Foes, RolledBy::Referee, RollPurpose("foes-initiative", "The foes' initiative")),
    ] {
        let members =
            || play.fight.iter().flat_map(|fight| &fight.order).filter(|combatant| combatant.side == side);
        let placed = members().find(|combatant| !unplaced.contains(&combatant.id));
        let total = match placed.map(|combatant| combatant.initiative) {
            Some(total) => total,
            None if members().next().is_none() => continue,
            None => {
                let total = play.throw(rolled_by, purpose, dice)?.total;
                rolls.push(total);
                Bounded::clamped(total)
            }
        };
        for combatant in &mut play.fight_mut()?.order {
            if combatant.side == side && unplaced.contains(&combatant.id) {
                combatant.initiative = total;
                combatant.tiebreak = Bonus::default();
            }
        }
    }
    Ok(if let [party, foes] = rolls[..] { Some((party, foes)) } else { None })
}

/// Tells which side won the initiative, unless surprise gives this round to one side whatever was rolled.
pub fn tell_first_side(play: &mut Play, party: i64, foes: i64, on_tie: &str) {
    if play.fight.as_ref().is_some_and(|fight| fight.surprised.is_some() && fight.round.get() == 1) {
        return;
    }
    let text = match party.cmp(&foes) {
        Ordering::Greater => "The party acts first.",
        Ordering::Less => "The foes act first.",
        Ordering::Equal => on_tie,
    };
    tell!(play, "{}", text).detail(format!("initiative {party} against {foes}")).secret();
}
