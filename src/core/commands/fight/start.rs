//! Declares `fight`, which starts a fight or adds foes to one. It also holds the steps that create foes,
//! which `ally`, `npc` and the forecast share.
//!
//! A foe has a real name, and a name that the players know. The two can differ, since a number that skips a
//! hidden foe would give that foe away.

use std::collections::HashSet;

use super::{bestiary, occupants};
use crate::{
    core::{
        commands::party::{creation, fields},
        content::{FoeGroup, FoeKind, GroupMember},
        engine::{NewCharacter, next_name},
        language::{Foes, NumberChange, prelude::*},
        model::{Alignment, Combatant, Fight, FoeEntry, MOST_COMBATANTS, Viewer, is_numbered},
    },
    text::Named,
};

pub const FIGHT: &str = "fight";
pub const FOES: Param<Foes> = Param::text("foes", "Against whom? As in: 6 goblins, ogre");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(Group::Fight, FIGHT, &[&FOES], "Start a fight, or bring more foes into it.", fight)
            .suggest(FOES, foe_choices)
            .key('f', &[(HintContext::NoFight, 1), (HintContext::Character, 9)]),
    ]
}

pub fn action(foes: Vec<FoeEntry>) -> Action {
    Action::new(FIGHT).with(FOES, &foes)
}

/// Offers the foes of the party's place, prepared encounters, NPCs, monsters and titles of classed foes.
pub fn foe_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<Vec<FoeEntry>>> {
    let prepared = campaign.encounters.iter().map(|(name, foes)| {
        Choice::labelled(FoeEntry::Encounter { name: name.clone(), hidden: false }, name, foes)
    });
    let monsters = campaign.monster_list().map(|monster| {
        let note = format!("HD {}, AC {}", campaign.rules.hit_dice(monster), monster.ac);
        Choice::labelled(campaign.foe_group_of(monster).into(), &monster.name, note)
    });
    let titles = campaign.library.titles.iter().map(|title| {
        let group = FoeGroup::one(FoeKind::Classed(title.clone()), None);
        Choice::labelled(group.into(), &title.name, format!("{} {}", title.class, title.level))
    });
    let mut npcs = campaign.npcs_on_file();
    npcs.retain(|id| campaign.status(*id).is_alive() && campaign.combatant(*id).is_none());
    let npcs = npcs.into_iter().map(|id| Choice::labelled(FoeEntry::Npc(id), campaign.name_of(id), "NPC"));
    let here = campaign
        .here()
        .and_then(|place| campaign.foes_in(place))
        .map(|(names, foes)| Choice::labelled(foes, "here", names));
    here.into_iter()
        .chain(prepared)
        .chain(npcs)
        .chain(monsters)
        .chain(titles)
        .map(|choice| choice.map(|entry| vec![entry]))
        .collect_vec()
}

fn fight(play: &mut Play, args: &Args) -> Played {
    let foes = args.get(FOES)?;
    let npcs: HashSet<_> = foes.iter().filter_map(FoeEntry::npc).collect();
    let is_new_fight = play.fight.is_none();
    let is_new_to_players = is_new_fight || play.is_fight_unnoticed();
    let opening = if is_new_to_players { "A fight begins" } else { "Joining the fight" };
    let mut newcomers = if is_new_fight { play.fighting_party() } else { Vec::new() };
    let size = newcomers.len() + npcs.len() + play.fight.as_ref().map_or(0, |fight| fight.order.len());
    if is_new_fight {
        play.fight =
            Some(Fight::first_round(newcomers.iter().map(|id| play.new_combatant_for(*id)).collect_vec()));
    }
    let wanderers =
        play.wanderers.take().and_then(|met| play.encounter_groups(&met).ok()).unwrap_or_default();
    let groups = occupants::groups_with_places(play, &foes, &wanderers)?;
    let counts = groups.iter().map(|group| roll_group_size(play, group)).collect::<Played<Vec<_>>>()?;
    if counts.iter().sum::<i64>() + size as i64 > MOST_COMBATANTS as i64 {
        return Err(too_many_combatants().into());
    }
    // Surprise was rolled when wandering monsters were met, and it stands if the fight is with them.
    let surprised_on_meeting = play.exploration.surprised.take();
    let is_with_wanderers =
        wanderers.iter().any(|met| groups.iter().any(|group| group.kind.name() == met.kind.name()));
    tell_of_arrivals(play, opening, &npcs, &groups, &counts);
    for id in npcs {
        if play.combatant(id).is_some() {
            refuse!("{} is in the fight already.", play.name_of(id));
        }
        add_combatant(play, id)?;
        newcomers.push(id);
    }
    for (group, count) in groups.iter().zip(counts) {
        if group.adds_to_bestiary {
            bestiary::add_to_bestiary(play, group)?;
        }
        let ids = add_foes(play, group, count)?;
        if let Some(place) = &group.from_place {
            play.fight_mut()?.foes_by_place.push((place.clone(), ids.clone()));
        }
        newcomers.extend(ids);
    }
    // Foes who come from a place of the adventure are only now met, so surprise is rolled here.
    if is_new_fight && foes.iter().any(|entry| matches!(entry, FoeEntry::Place { .. })) {
        let surprise = play.roll_surprise()?;
        tell!(play, "{}.", surprise.text()).detail(&surprise.arithmetic).secret();
        play.fight_mut()?.surprised = surprise.loser();
    } else if is_new_fight && is_with_wanderers {
        play.fight_mut()?.surprised = surprised_on_meeting;
    }
    name_for_players(play, &newcomers)?;
    play.roll_initiative_for(&newcomers)
}

/// Tells everyone of the foes who arrive in sight, and then tells the referee of the hidden ones.
fn tell_of_arrivals(play: &mut Play, opening: &str, npcs: &HashSet<Id>, groups: &[FoeGroup], counts: &[i64]) {
    let mut in_sight = npcs.iter().map(|id| play.name_for(Viewer::Players, *id)).collect_vec();
    let mut hidden = Vec::new();
    for (group, &count) in groups.iter().zip(counts) {
        let names = if group.hidden { &mut hidden } else { &mut in_sight };
        names.push(group.name.clone().unwrap_or_else(|| counted(count, group.kind.name())));
    }
    for (opening, names, is_secret) in [(opening, in_sight, false), ("Hidden", hidden, true)] {
        let arrivals = listed(names, "and");
        if !arrivals.is_empty() {
            tell!(play, "{opening}: {arrivals}.").secret_if(is_secret);
        }
    }
}

/// Puts someone who is on file into the order of acting, in plain sight.
pub fn add_combatant(play: &mut Play, id: Id) -> Played {
    play.must_be_alive(id, "fight")?;
    if play.fight()?.order.len() >= MOST_COMBATANTS {
        return Err(too_many_combatants().into());
    }
    match play.npcs.get_mut(&id) {
        Some(npc) => npc.hidden = false,
        None => play.set_standing(id, Standing::Present)?,
    }
    let combatant = play.new_combatant_for(id);
    play.fight_mut()?.order.push(combatant);
    Ok(())
}

/// Rolls how many of a group there are this time. It refuses none, and more than a fight can hold.
pub fn roll_group_size(play: &mut Play, group: &FoeGroup) -> Played<i64> {
    let kind = group.kind.name();
    let key = format!("count-{kind}");
    let label = format!("Number of {}", text::plural(kind));
    let count = play.roll(RolledBy::Referee, RollPurpose(&key, &label), &group.count)?.total;
    if count > MOST_COMBATANTS as i64 {
        return Err(too_many_combatants().into());
    }
    Ok(require_at_least_one(count, kind)?)
}

pub fn require_at_least_one(count: i64, kind: &str) -> Result<i64, Refusal> {
    if count < 1 {
        refuse!("That comes to {count} {}. A fight needs at least one.", text::plural(kind));
    }
    Ok(count)
}

pub fn too_many_combatants() -> Refusal {
    Refusal::Rule(format!("A fight holds at most {MOST_COMBATANTS} combatants. Bring fewer."))
}

/// Gives foes who have just come into sight the names that the players know them by. They are numbered as if
/// no foe were hidden.
pub fn name_for_players(play: &mut Play, ids: &[Id]) -> Played {
    let order = &play.fight()?.order;
    let mut sighted = Vec::new();
    for combatant in order.iter().filter(|combatant| ids.contains(&combatant.id)) {
        if !combatant.kind.is_empty() && !combatant.hidden && combatant.known_as.is_none() {
            sighted.push((combatant.id, combatant.kind.clone()));
        }
    }
    sighted.shared_sort();
    // A name is taken if the players know it already. The sighted foes' own real names do not count.
    let mut taken = play.seen_by(Viewer::Players).holder_names();
    for (id, _) in &sighted {
        taken.remove(&text::fold(&play.name_of(*id)));
    }
    taken.extend(order.iter().filter_map(|combatant| combatant.known_as.as_deref()).map(text::fold));
    for (id, kind) in &sighted {
        let lone = sighted.iter().filter(|(_, other)| other == kind).count() == 1;
        let name = play.name_of(*id);
        let number = play.fight_mut()?.numbered_in_sight.get_or_default(kind.clone());
        let known_as =
            if is_numbered(&name, kind) { next_name(kind, lone, number, &taken)? } else { name.clone() };
        if known_as != name {
            tell!(play, "The players know {name} as {known_as}.").secret();
        }
        play.combatant_mut(*id)?.known_as = Some(known_as);
    }
    Ok(())
}

/// Creates `count` members of a group, and adds them to the fight as foes.
pub fn add_foes(play: &mut Play, group: &FoeGroup, count: i64) -> Played<Vec<Id>> {
    let ids = create_members(play, group, count)?;
    for &id in &ids {
        // The survivors of an earlier fight are known by the numbers that they had then.
        let name = play.name_of(id);
        let is_survivor = group.members.iter().any(|member| member.name.as_ref() == Some(&name));
        let known_as = (is_survivor && !group.hidden).then_some(name);
        let combatant = Combatant::new(id, Side::Foes, group.kind.name().to_owned(), group.hidden);
        play.fight_mut()?.order.push(Combatant { known_as, has_given_xp: group.has_given_xp, ..combatant });
    }
    Ok(ids)
}

/// Creates `count` members of a group, with their names and HP, but puts them in no fight.
pub fn create_members(play: &mut Play, group: &FoeGroup, count: i64) -> Played<Vec<Id>> {
    let names = member_names(play, group, count)?.into_iter().enumerate();
    let ids = names.map(|(index, name)| create_member(play, group, name, group.members.get(index))).collect();
    // Creating a classed foe makes them the wizard's subject. That is undone even if the action stops.
    play.subject = None;
    ids
}

/// Chooses the group's own name, or else its members' recorded names if all are free, or else new numbers.
fn member_names(play: &mut Play, group: &FoeGroup, count: i64) -> Played<Vec<String>> {
    if let Some(name) = &group.name {
        return Ok(vec![play.validate_new_name(name, None)?]);
    }
    let taken = play.taken_names();
    let recorded_name = |index: i64| {
        group.members.get(index as usize)?.name.clone().filter(|name| !taken.contains(&text::fold(name)))
    };
    let Some(names) = (0..count).map(recorded_name).collect() else {
        return play.names_for_new(group.kind.name(), count);
    };
    play.fight_mut()?.numbered.get_or_default(group.kind.name().to_owned()).shift(count);
    Ok(names)
}

/// Creates one monster or classed foe. `recorded` holds their figures, if the group lists them one by one.
fn create_member(
    play: &mut Play,
    group: &FoeGroup,
    name: String,
    recorded: Option<&GroupMember>,
) -> Played<Id> {
    let hp = recorded.map(|member| member.hp).or(group.hp);
    match &group.kind {
        FoeKind::Monster(monster) => {
            let id = play.make_monster(name, monster, hp)?;
            if let Some(member) = recorded
                && let Some(foe) = play.monster_mut(id)
            {
                foe.wounds = member.wounds;
            }
            Ok(id)
        }
        FoeKind::Classed(title) => {
            let wanted = NewCharacter {
                name: Some(name),
                race: Some(play.library.races[0].name.clone()),
                class: Some(title.class.clone()),
                level: title.level,
                alignment: title.chaotic.then_some(Alignment::Chaos),
                standing: Standing::Foe,
                has_typed_hp: hp.is_some(),
                ..NewCharacter::default()
            };
            let mut args = Args::default();
            if let Some(hp) = hp {
                args.set(fields::HP, &NumberChange::To(hp));
            }
            play.unasked(|play| play.quietly(|play| creation::create_character(play, &wanted, &args)))
        }
    }
}
