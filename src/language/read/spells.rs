//! Spells and conditions.

use crate::{
    content::{Condition, Spell, SpellList, SpellName, Version, tidy_name},
    engine::{Caster, prelude::*},
    language::{Param, quote_list, reader},
    words::Miss,
};

fn write_spell<R: Rules>(name: &SpellName, campaign: &Campaign<R>) -> String {
    campaign.library.version(name).map_or(&*name.name, |version| version.name).to_owned()
}

reader! {
    /// A spell of the actor's list, the way round that it was named.
    Castable => SpellName,
    |reading| {
        let id = reading.args.actor().ok_or(Refusal::Lacks("who"))?;
        Ok(find_version(reading.campaign, R::caster(reading.campaign, id)?, &reading.text)?.into())
    },
    write_spell
}

reader! {
    /// The proper name of an arcane spell.
    Arcane => String, |reading| Ok(find_spell(reading.campaign, SpellList::Arcane, &reading.text)?.name.clone()), |name, _| name.clone()
}

reader! {
    Divine => String, |reading| Ok(find_spell(reading.campaign, SpellList::Divine, &reading.text)?.name.clone()), |name, _| name.clone()
}

reader! {
    /// A listed condition, or else a new one that does nothing.
    AnyCondition => Condition,
    |reading| {
        if reading.words.iter().any(|word| !word.quoted && word.text.parse::<Expr>().is_ok()) {
            refuse!("A duration is a number and a unit, after the name, as in: poisoned 3 rounds");
        }
        let (name, listed) = (tidy_name(&reading.text)?, &reading.campaign.library.conditions);
        let found = if reading.words.iter().any(|word| word.quoted) { words::find_exact(&name, listed) } else { words::find_by_start(&name, listed)? };
        Ok(found.cloned().unwrap_or(Condition { name, ..Condition::default() }))
    },
    |condition, _| quote_list(&condition.name)
}

impl Param<Castable> {
    pub const SPELL: Self = Self::listed("spell", "Which spell?");
}

/// A spell on one list. One on the other list is refused as such.
pub fn find_spell<'a, R: System>(
    campaign: &'a Campaign<R>,
    list: SpellList,
    typed: &str,
) -> Result<&'a Spell, Refusal> {
    let library = &campaign.library;
    match (words::find("spell", typed, library.spells_of(list)), words::find_exact(typed, &library.spells)) {
        (Err(Miss::Unknown { .. }), Some(other)) => {
            refuse!("{} is on the {} list, not the {list} one.", other.name, other.list)
        }
        (found, _) => Ok(found?),
    }
}

/// A whole name means that spell. A prefix looks first among those that the caster could cast.
fn find_version<'a, R: Rules>(
    campaign: &'a Campaign<R>,
    caster: Caster,
    typed: &str,
) -> Result<Version<'a>, Refusal> {
    let all = || {
        campaign
            .library
            .spells
            .iter()
            .filter(|spell| caster.list.is_none_or(|list| spell.list == list))
            .flat_map(Spell::versions)
    };
    let known = campaign.repertoire(caster.id);
    let likely = all().filter(|version| known.iter().any(|(own, _)| own.name == version.name));
    let version =
        match words::find_exact(typed, all()).map_or_else(|| words::find("spell", typed, likely), Ok) {
            Err(Miss::Unknown { .. }) => match (words::find("spell", typed, all()), caster.list) {
                (Err(Miss::Unknown { .. }), Some(list)) => find_spell(campaign, list, typed)?.upright(),
                (found, _) => found?,
            },
            found => found?,
        };
    Ok(version.spell.reversed().filter(|_| R::casts_reversed(campaign, caster.id)).unwrap_or(version))
}
