//! Works out which place each group of a fight belongs to, and who is left there when the fight ends.
//!
//! Whatever is fought in a place belongs to it, unless it wandered in. Foes who are typed in stand for the
//! place's own of that kind, so `fight 3 orcs` in a room of three orcs fights those.

use crate::{
    adventure::PlaceName,
    core::{
        content::{FoeGroup, FoeKind, GroupMember},
        engine::MarkKind,
        language::prelude::*,
        model::{Exit, FoeEntry},
    },
    text::Named,
};

/// The occupants of a place who are not in the fight. The fight records them from its first foe there on.
fn bystanders<'a>(
    play: &'a mut Play,
    name: &PlaceName,
    printed: &[FoeGroup],
) -> Played<&'a mut Vec<FoeGroup>> {
    let current = play.adventures.current_name(name);
    let recorded =
        play.fight()?.bystanders.iter().position(|(place, _)| play.adventures.current_name(place) == current);
    // A fight from an older save has no such record, and has drawn everyone from its places.
    let occupants = if play.is_fighting_foes_of(name) { Vec::new() } else { play.occupants(name, printed) };
    let all = &mut play.fight_mut()?.bystanders;
    let index = recorded.unwrap_or_else(|| {
        all.push((current, occupants));
        all.len() - 1
    });
    Ok(&mut all[index].1)
}

/// Takes as many as were typed out of the bystanders of that kind, and returns the group to fight.
fn draw_typed(bystanders: &mut Vec<FoeGroup>, typed: FoeGroup) -> FoeGroup {
    let Some(index) = bystanders
        .iter()
        .position(|group| group.kind.name() == typed.kind.name() && group.name == typed.name)
    else {
        return typed;
    };
    let mut own = bystanders.remove(index);
    if let (Some(wanted), Some(there)) = (typed.count.constant(), own.count.constant())
        && (1..there).contains(&wanted)
    {
        let members = own.members.split_off(own.members.len().min(wanted as usize));
        bystanders.insert(index, FoeGroup { members, ..own.clone() }.numbering(Expr::number(there - wanted)));
    }
    let has_typed_figures =
        typed.hp.is_some() || !typed.members.is_empty() || (typed.source.is_none() && typed.kind != own.kind);
    if has_typed_figures {
        FoeGroup { has_given_xp: own.has_given_xp, ..typed }
    } else {
        FoeGroup { hidden: typed.hidden, adds_to_bestiary: typed.adds_to_bestiary, ..own }
            .numbering(typed.count)
    }
}

/// The groups that `entries` bring into the open fight, each with the place that it belongs to. `wanderers` have none.
pub(super) fn groups_with_places(
    play: &mut Play,
    entries: &[FoeEntry],
    wanderers: &[FoeGroup],
) -> Played<Vec<FoeGroup>> {
    let here = play.here().map(|place| (place.name(), play.printed_foes_in(place)));
    let mut groups = Vec::new();
    for entry in entries {
        if let FoeEntry::Place { name, printed_groups, hidden } = entry {
            if let Some(doubts) = play.ask_about_doubts(name, MarkKind::Foes)? {
                tell!(play, "{doubts}").secret().topic(Topic::Warning);
            }
            // This refuses a place that has nobody in it, and says why.
            if !play.is_fighting_foes_of(name) {
                play.foe_groups(std::slice::from_ref(entry))?;
            }
            let drawn = std::mem::take(bystanders(play, name, printed_groups)?);
            if drawn.is_empty() {
                refuse!("The creatures of {name} are in the fight already.");
            }
            groups.extend(drawn.into_iter().map(|group| FoeGroup {
                hidden: group.hidden || *hidden,
                from_place: Some(name.clone()),
                ..group
            }));
            continue;
        }
        for group in play.foe_groups(std::slice::from_ref(entry))? {
            groups.push(match &here {
                Some((name, printed)) if wanderers.iter().all(|met| met.kind.name() != group.kind.name()) => {
                    FoeGroup {
                        from_place: Some(name.clone()),
                        ..draw_typed(bystanders(play, name, printed)?, group)
                    }
                }
                _ => group,
            });
        }
    }
    Ok(groups)
}

/// Whether the party had XP for this foe when it fled from an earlier fight.
pub(super) fn has_given_xp(campaign: &Campaign, id: Id) -> bool {
    campaign.combatant(id).is_some_and(|foe| foe.has_given_xp)
}

/// Asks whether the survivors who fled from a place will come back to it. In a script, they do.
fn without_those_gone_for_good(play: &mut Play, survivors: &[Id]) -> Played<Vec<Id>> {
    let from_places = play.fight()?.foes_by_place.iter().flat_map(|(_, ids)| ids.iter().copied());
    let has_fled = |id: &Id| play.combatant(*id).is_some_and(|foe| foe.exit == Some(Exit::Fled));
    let fled = from_places.filter(|id| survivors.contains(id) && has_fled(id)).collect_vec();
    let choices = [
        Choice::pass("They come back here", "to be met again"),
        Choice::labelled(true, "They are gone for good", ""),
    ];
    let question = Ask::new(format!("What becomes of {}, who fled?", play.names_of(&fled)), choices);
    let are_gone = !fled.is_empty() && play.offer("fled-for-good", question)?.is_some();
    Ok(survivors.iter().copied().filter(|id| !(are_gone && fled.contains(id))).collect_vec())
}

/// Records which foes are left in each place that they came from, so that they can be met there again.
pub(super) fn record_survivors(play: &mut Play, survivors: &[Id]) -> Played {
    let survivors = without_those_gone_for_good(play, survivors)?;
    let mut places = SortedMap::<PlaceName, Vec<FoeGroup>>::new();
    for (place, bystanders) in &play.fight()?.bystanders {
        places.insert(play.adventures.current_name(place), bystanders.clone());
    }
    for (place, ids) in &play.fight()?.foes_by_place {
        let left = ids.iter().copied().filter(|id| survivors.contains(id));
        let (named, numbered): (Vec<Id>, Vec<Id>) = left.partition(|id| play.has_own_name(*id));
        let groups = places.get_or_default(play.adventures.current_name(place));
        // A foe with a name of their own makes a group of one, and so is met under that name again.
        for id in named {
            groups.extend(surviving_group(play, &[id])?);
        }
        let (routed, unbeaten): (Vec<Id>, Vec<Id>) = numbered.iter().partition(|id| has_given_xp(play, **id));
        groups.extend(surviving_group(play, &unbeaten)?);
        groups.extend(surviving_group(play, &routed)?);
    }
    for (place, left) in places {
        match &left[..] {
            [] => tell!(play, "{place} is cleared."),
            _ => tell!(play, "Left in {place}: {}.", listed(left.iter().map(|group| &group.written), "and")),
        }
        .secret();
        let now = play.now();
        let visit = play.visit_mut(&place);
        visit.left = Some(left);
        visit.fought = now;
    }
    Ok(())
}

/// Describes survivors of one kind, with their names and wounds. Returns `None` if there are no survivors, or
/// if they are classed foes whose title is no longer listed.
fn surviving_group(campaign: &Campaign, ids: &[Id]) -> Result<Option<FoeGroup>, Refusal> {
    let Some(&first) = ids.first() else { return Ok(None) };
    let mut members = Vec::new();
    for &id in ids {
        let vitals = campaign.vitals(id)?;
        members.push(GroupMember {
            name: Some(campaign.name_of(id)),
            hp: Bounded::clamped(vitals.max_hp),
            wounds: Amount::clamped(vitals.max_hp - vitals.hp.max(1)),
        });
    }
    let kind = match campaign.monster(first) {
        Some(foe) => Some(FoeKind::Monster(Box::new(foe.monster.clone()))),
        None => {
            text::find_exact(campaign.kind_of(first), &campaign.library.titles).cloned().map(FoeKind::Classed)
        }
    };
    let name = campaign.has_own_name(first).then(|| campaign.name_of(first));
    let count = Expr::number(ids.len() as i64);
    let has_given_xp = has_given_xp(campaign, first);
    Ok(kind
        .map(|kind| FoeGroup { members, name, has_given_xp, ..FoeGroup::one(kind, None) }.numbering(count)))
}
