//! Reads a list of foes, such as `6 goblins, ogre hp=20`. An entry is a group, an encounter, a place or an NPC.

use super::{
    foe_entries::write_entry,
    foe_group::{group_from_words, read_group},
    foe_phrase::GroupSyntax,
    places::place_of_foes,
    stat_lines::{HIDDEN, split_foes, stat_line_group},
};
use crate::{
    core::{
        content::FoeGroup,
        engine::prelude::*,
        language::{ArgInput, joined, reader, split_words},
        model::{Encounter, FoeEntry},
    },
    text::LookupError,
};

reader! {
    /// Reads a list whose entries may be of any sort.
    Foes => Vec<FoeEntry>,
    |input| read_foes(input.campaign, &input.text, &mut input.args.remarks),
    |foes, campaign| foes.iter().map(|entry| write_entry(campaign, entry)).collect_vec().join(", ")
}

reader! {
    /// Reads a list whose entries must all be groups, or `nothing`.
    FoeGroups => Vec<FoeGroup>,
    |input| match text::fold(&input.text).as_str() {
        "nothing" | "nobody" | "none" | "noone" => Ok(Vec::new()),
        _ => read_foe_groups(input.campaign, &input.text, &mut input.args.remarks),
    },
    |groups, _| if groups.is_empty() { "nothing".into() } else { Encounter::Groups(groups.clone()).to_string() }
}

pub fn read_foe_groups(
    campaign: &Campaign,
    text: &str,
    remarks: &mut Vec<String>,
) -> Result<Vec<FoeGroup>, Refusal> {
    each_entry(text, |entry| read_group(campaign, entry, GroupSyntax::Typed, remarks))
}

reader! {
    /// Reads one monster for the bestiary. All of the words are its name and figures.
    NewMonster => FoeGroup, read_new_monster, |group, _| group.written.clone()
}

fn read_new_monster(input: &mut ArgInput) -> Result<FoeGroup, Refusal> {
    let (campaign, text, remarks) = (input.campaign, &input.text, &mut input.args.remarks);
    if let Some(group) = stat_line_group(campaign, text, remarks)? {
        return Ok(group);
    }
    let group = group_from_words(campaign, text, &split_words(text), GroupSyntax::Typed, remarks)?;
    if group.count.constant() != Some(1) || group.name.is_some() {
        refuse!("The bestiary keeps one of a kind. To prepare several, use encounter.");
    }
    Ok(group)
}

/// Reads each entry of a list of foes. Commas separate entries, and so does "and" in one that is refused.
pub(super) fn each_entry<T>(
    text: &str,
    mut read: impl FnMut(&str) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let mut found = Vec::new();
    for entry in split_foes(text) {
        let entry = text::without_leading(entry, &["and", "with", "against", "vs", "vs."]);
        let joined = entry.replace(" & ", " and ").replace(" AND ", " and ").replace(" plus ", " and ");
        match read(entry) {
            Err(_) if joined.contains(" and ") => {
                found.extend(joined.split(" and ").map(&mut read).collect::<Result<Vec<_>, _>>()?)
            }
            result => found.push(result?),
        }
    }
    if found.is_empty() {
        refuse!("Name the foes, as in: 6 goblins, ogre");
    }
    Ok(found)
}

pub fn read_foes(
    campaign: &Campaign,
    text: &str,
    remarks: &mut Vec<String>,
) -> Result<Vec<FoeEntry>, Refusal> {
    each_entry(text, |entry| read_foe(campaign, entry, remarks))
}

/// Reads one entry. The whole name of an encounter, a place or an NPC wins over a monster, and a monster wins
/// over the start of an encounter's or an NPC's name.
fn read_foe(campaign: &Campaign, entry: &str, remarks: &mut Vec<String>) -> Result<FoeEntry, Refusal> {
    let mut words = split_words(entry);
    let is_hidden = words.pop_if(|word| word.is(HIDDEN)).is_some();
    let encounter_called =
        |typed: &str| campaign.encounters.keys().find(|name| text::fold(name) == text::fold(typed));
    if let Some(name) = encounter_called(entry) {
        return Ok(FoeEntry::Encounter { name: name.clone(), hidden: false });
    }
    if is_hidden && let Some(name) = encounter_called(&joined(&words)) {
        return Ok(FoeEntry::Encounter { name: name.clone(), hidden: true });
    }
    if let Some(place) = place_of_foes(campaign, &joined(&words))? {
        return Ok(FoeEntry::Place {
            name: place.name(),
            printed_groups: campaign.printed_foes_in(place),
            hidden: is_hidden,
        });
    }
    let npcs = campaign.npcs_on_file().into_iter().map(|id| (campaign.name_of(id), id));
    let npcs =
        npcs.filter(|(name, _)| text::find_exact(name, campaign.monster_list()).is_none()).collect_vec();
    if let Some((_, id)) = npcs.iter().find(|(name, _)| text::fold(name) == text::fold(entry)) {
        return Ok(FoeEntry::Npc(*id));
    }
    match read_group(campaign, entry, GroupSyntax::Typed, remarks) {
        Ok(group) => Ok(group.into()),
        // `2 G` is two of some monster, and not the encounter "2 Guardroom".
        Err(refusal @ Refusal::Name(LookupError::Ambiguous { .. })) => Err(refusal),
        Err(refusal) => match text::find("encounter", entry, campaign.encounters.keys()) {
            Ok(name) => Ok(FoeEntry::Encounter { name: name.clone(), hidden: false }),
            Err(_) => Ok(FoeEntry::Npc(text::find("NPC", entry, npcs).map_err(|_| refusal)?.1)),
        },
    }
}
