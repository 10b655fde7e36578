//! Spells and conditions.

use crate::{
    content::{Condition, Library, Spell, SpellList, SpellName, Unit, Version, tidy_name},
    engine::{Caster, prelude::*},
    language::{Param, Reading, quote, reader},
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
        let found = find_version(reading.campaign, R::caster(reading.campaign, id)?, &reading.text);
        Ok(found
            .map_err(|refusal| kind_within(&reading.campaign.library, &reading.text).unwrap_or(refusal))?
            .into())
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
        let (name, listed) = (
            tidy_name(words::without(&reading.text, &["is", "are", "now"]))?,
            &reading.campaign.library.conditions,
        );
        // Only a proper name may be cut short: "turned" is not "turned to stone".
        let begun = || {
            words::find_by_start(&name, listed.iter().map(|one| (&one.name, one)))
                .map(|found| found.map(|(_, one)| one))
        };
        let found = match words::find_exact(&name, listed) {
            None if !reading.quoted => begun()?,
            exact => exact,
        };
        if !reading.quoted && words::has_word(&name, &["not", "longer"]) {
            refuse!("To end a condition, use clear. For a label, put it in double quotes.");
        }
        found.cloned().map_or_else(|| new_condition(reading, name), Ok)
    },
    |condition, _| quote(&condition.name)
}

/// A label of the referee's own, unless it looks like a time or a listed condition gone wrong.
fn new_condition<R: Rules>(reading: &mut Reading<R>, name: String) -> Result<Condition, Refusal> {
    let (listed, has_figures) = (
        &reading.campaign.library.conditions,
        reading.args.keys().any(|key| ["ac", "attack", "saves", "helpless"].contains(&key)),
    );
    for word in name.split([' ', ',']).filter(|_| !reading.quoted) {
        let is_unit = words::find_exact(word, Unit::WORDS).is_some() && name.contains(' ');
        if word.contains(|c: char| c.is_ascii_digit())
            || words::number(word).is_some()
            || is_unit
            || words::has_word(word, &["until", "till", "for", "overnight", "tonight"])
        {
            refuse!(
                "A duration is a number and a unit, after the name, as in: poisoned 3 rounds. Modifiers are fields, as in: attack=1"
            );
        }
    }
    for word in name.split([' ', ',']).filter(|_| !reading.quoted) {
        let near = listed.iter().find(|one| {
            [&one.name].into_iter().chain(&one.aliases).any(|own| {
                words::fold(own) == words::fold(word) || (word.len() > 4 && words::is_near(word, &one.name))
            })
        });
        if let Some(near) = near.filter(|_| !has_figures) {
            let reason = format!(
                "'{name}' is not a listed condition. For a label that does nothing, put it in double quotes."
            );
            if name.split(' ').count() > 2 {
                return Err(Refusal::Rule(reason));
            }
            return Err(Refusal::Reword { reason, from: name.clone(), to: near.name.clone() });
        }
    }
    let other_command = match words::fold(&name).as_str() {
        "dead" | "dies" | "killed" | "slain" => Some("kill"),
        "fled" | "flees" | "fleeing" => Some("flee"),
        "surrendered" | "surrenders" => Some("surrender"),
        _ => None,
    };
    if let Some(command) = other_command.filter(|_| !reading.quoted) {
        refuse!("'{name}' would only be a label. Use {command}, or put it in double quotes.");
    }
    reading.args.is_new = true;
    reading
        .args
        .remarks
        .extend((!has_figures).then(|| format!("{name} is a new condition, which has no effect in play")));
    Ok(Condition { name, ..Condition::default() })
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

/// `conjure fire elemental` is `conjure elemental kind=fire`.
fn kind_within<C>(library: &Library<C>, typed: &str) -> Option<Refusal> {
    let (verb, kind) = typed.split_once(' ')?;
    let summoning = |spell: &&Spell| {
        let brings = spell
            .upright()
            .working
            .is_some_and(|working| words::find_exact(kind, &working.brings.kinds).is_some());
        brings && words::has_word(&spell.name, &[&verb.to_lowercase()])
    };
    let spell = library.spells.iter().find(summoning)?;
    let reason = format!("{} takes what it brings in kind=.", spell.name);
    Some(Refusal::Reword { reason, from: typed.into(), to: format!("{} kind={kind}", spell.name) })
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
    let ailment = words::find_exact(typed, &campaign.library.conditions)
        .filter(|_| !words::fold(version.name).starts_with(&words::fold(typed)));
    if let Some((ailment, cures)) = ailment.zip(version.working.and_then(|working| working.cures))
        && ailment.modifiers.is(cures)
    {
        let names = version.spell.versions().map(|version| version.name);
        refuse!(
            "'{typed}' could mean causing it or ending it. Name the spell in full: {}.",
            words::listed(names, "or")
        );
    }
    Ok(version.spell.reversed().filter(|_| R::casts_reversed(campaign, caster.id)).unwrap_or(version))
}
