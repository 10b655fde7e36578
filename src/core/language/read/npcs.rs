//! Reads the creatures of the `ally` and `npc` commands, who may be in the campaign already or new.

use serde::{Deserialize, Serialize};

use super::{foe_group::read_group, foe_phrase::GroupSyntax, foes::each_entry};
use crate::{
    core::{
        content::FoeGroup,
        engine::prelude::*,
        language::{Among, ArgInput, ArgReader, Selection, Who, reader},
    },
    text::LookupError,
    values::leading_count,
};

/// One entry of the list: creatures who are already in the campaign, or a group of new ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NpcEntry {
    Here(Vec<Selection>),
    New(Box<FoeGroup>),
}

reader! {
    /// Reads creatures who are to become allies.
    Allies => Vec<NpcEntry>,
    |input| read(input, GroupSyntax::Typed),
    write
}

reader! {
    /// Reads creatures who are to be kept as NPCs. A name that no list has is taken for a person's.
    Npcs => Vec<NpcEntry>,
    |input| read(input, GroupSyntax::Person),
    write
}

fn read(input: &mut ArgInput, syntax: GroupSyntax) -> Result<Vec<NpcEntry>, Refusal> {
    let campaign = input.campaign;
    each_entry(&input.text, |entry| match already_here(campaign, entry, syntax)? {
        Some(selections) => Ok(NpcEntry::Here(selections)),
        None => Ok(NpcEntry::New(Box::new(read_group(campaign, entry, syntax, &mut input.args.remarks)?))),
    })
}

/// The existing creatures that an entry names, if it names any. A count or a field always means new ones.
fn already_here(
    campaign: &Campaign,
    entry: &str,
    syntax: GroupSyntax,
) -> Result<Option<Vec<Selection>>, Refusal> {
    if entry.contains('=') || leading_count(entry).is_some() {
        return Ok(None);
    }
    let listed = text::find_exact(entry, campaign.monster_list());
    // The name of a listed monster means an existing creature only if that is a foe of the kind.
    let is_eligible = |id: &Id| {
        !campaign.is_of_party(*id)
            && listed.is_none_or(|monster| monster.name == campaign.kind_of(*id) && campaign.own_side(*id) == Side::Foes)
            // Outside a fight a person needs the whole name: `npc Odo` is someone new, and not Odovacar.
            && (syntax != GroupSyntax::Person || campaign.combatant(*id).is_some() || text::fold(&campaign.name_of(*id)) == text::fold(entry))
    };
    match campaign.read_selections(entry, Among::Creatures, false) {
        Ok(selections) => Ok(campaign
            .ids_of(&selections, Among::Creatures, true)
            .is_ok_and(|ids| ids.iter().all(is_eligible))
            .then_some(selections)),
        Err(_) => {
            let eligible =
                campaign.creatures().into_iter().filter(is_eligible).map(|id| (campaign.name_of(id), id));
            match text::find("", entry, eligible) {
                Err(miss @ LookupError::Ambiguous { .. }) => {
                    refuse!("{miss} For a new one, write: 1 {entry}")
                }
                found => Ok(found.ok().map(|(_, id)| vec![Selection::One(id)])),
            }
        }
    }
}

#[expect(clippy::ptr_arg, reason = "a reader's value is passed as it is held")]
fn write(entries: &Vec<NpcEntry>, campaign: &Campaign) -> String {
    let written = entries.iter().map(|entry| match entry {
        NpcEntry::Here(selections) => Who::write(selections, campaign),
        NpcEntry::New(group) => group.written.clone(),
    });
    written.collect_vec().join(", ")
}
