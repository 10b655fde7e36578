//! Declares `end`, which closes a fight. It tells the outcome, settles what becomes of each combatant,
//! gathers the spoils into a cache, records who is left in each place of the adventure, and awards XP.

use super::occupants::{has_given_xp, record_survivors};
use crate::{
    core::{
        commands::{party::experience, treasure::hoard},
        content::HouseRule,
        engine::{Event, Kinds, heal},
        language::prelude::*,
        model::{Combatant, Exit, Fight, Pack, Purse, Role},
    },
    values::{
        HitDice,
        dice::{Formula, Variable},
    },
};

pub const END: &str = "end";
const XP: Param<Amount> = Param::field("xp");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(Group::Fight, END, &[&XP], "Close the fight and award XP.", end)
            .key('E', &[(HintContext::Fight, 5), (HintContext::Crowd, 4)])
            .filler_words(&["the", "fight", "combat"])
            .when(When::InFight),
    ]
}

/// What the defeated foes of a fight are worth to each earner.
struct FightXp {
    /// The XP for the foes that the players have seen. XP for hidden foes would give those foes away, and foes
    /// who were routed before have given theirs.
    seen: Sum,
    /// The XP for all the defeated foes, even the hidden and those routed before.
    with_all: i64,
    /// Whether the party is out of the fight while a foe in sight still stands. A lost fight earns nothing.
    is_lost: bool,
}

impl FightXp {
    fn earned(&self) -> i64 {
        if self.is_lost { 0 } else { self.seen.total() }
    }

    /// Offers the earned award, and any larger one that a loss or hidden foes withheld.
    fn question(&self) -> Ask<Amount> {
        let earned = self.earned();
        let why = if self.is_lost {
            "because the party fled or was beaten".into()
        } else if earned > 0 {
            self.seen.to_string()
        } else if self.with_all > 0 {
            "as no new foe in sight was beaten".into()
        } else {
            "and some foes are still standing".into()
        };
        let mut choices = vec![Choice::pass(&earned.to_string(), &format!("XP each, {why}"))];
        let (larger, note) = if self.is_lost {
            (self.seen.total(), "XP each, as for a success")
        } else {
            (self.with_all, "XP each, counting the hidden and any routed before")
        };
        if larger > earned {
            choices.push(Choice::new(Amount::clamped(larger), note));
        }
        Ask::new("End the fight with this award, or type another", choices).or_typed()
    }
}

/// The XP that each of so many `earners` gets for these foes.
fn xp_for_defeating(campaign: &Campaign, foes: &[Id], earners: usize) -> Result<Sum, Refusal> {
    let hit_dice = foes.iter().map(|id| campaign.hit_dice(*id)).collect::<Result<Vec<_>, _>>()?;
    let worth = |formula: &Formula, hit_dice: &HitDice| {
        let dice = hit_dice.dice().max(1);
        // A formula of `hd` gives a foe's whole worth, and a plain number is for each hit die.
        formula.value(&[(Variable::Hd, dice)]).max(0) * if formula.uses(Variable::Hd) { 1 } else { dice }
    };
    let formula = campaign.rule(HouseRule::XpForMonsters).formula();
    let whole: i64 =
        formula.map_or(0, |formula| hit_dice.iter().map(|hit_dice| worth(formula, hit_dice)).sum());
    let share = Amount::clamped(whole / earners.max(1) as i64).get();
    Ok(campaign.rules.encounter_xp(&hit_dice).plus(share, format!("each, of {whole} for the foes")))
}

fn end(play: &mut Play, args: &Args) -> Played {
    let fight = play.fight()?.clone();
    let foes = fight.order.iter().filter(|foe| foe.is_opposition()).map(|foe| foe.id).collect_vec();
    let mut defeated = foes.clone();
    // A foe who has fled, surrendered or been won over to the party counts as defeated, and so earns XP.
    defeated.retain(|id| play.is_defeated(*id) || play.side(*id) == Side::Party);
    let (seen, hidden): (Vec<Id>, Vec<Id>) = defeated.iter().partition(|id| play.is_seen(**id));
    let (routed_before, seen): (Vec<Id>, Vec<Id>) = seen.iter().partition(|id| has_given_xp(play, **id));
    let mut standing = foes.clone();
    standing.retain(|id| !defeated.contains(id) && play.is_seen(*id));
    let mut earners = fight.order.iter().map(|combatant| combatant.id).collect_vec();
    earners.retain(|id| play.is_of_party(*id) && !play.is_hireling(*id) && play.status(*id).is_alive());
    let worth = FightXp {
        seen: xp_for_defeating(play, &seen, earners.len())?,
        with_all: xp_for_defeating(play, &defeated, earners.len())?.total(),
        is_lost: is_party_out(play, &fight) && !standing.is_empty(),
    };

    let mut chosen_xp = args.opt(XP)?;
    // There is nothing to ask only if every foe is defeated and they are worth no XP.
    if chosen_xp.is_none() && (worth.with_all > 0 || defeated.len() < foes.len()) {
        chosen_xp = play.offer("award", worth.question())?;
    }
    let xp = chosen_xp.map_or(worth.earned(), Amount::get);
    let unnoticed = !fight.is_noticed() && !foes.is_empty();
    tell_outcome(play, &fight, &standing, &defeated).topic(Topic::Fight).secret_if(unnoticed);
    if chosen_xp.is_none() {
        tell_of_withheld_xp(play, &worth, hidden, routed_before);
    }
    for foe in play.fight_mut()?.order.iter_mut().filter(|foe| xp > 0 && seen.contains(&foe.id)) {
        foe.has_given_xp = foe.exit == Some(Exit::Fled);
    }
    release_charmed_characters(play, defeated.len() == foes.len())?;
    dismiss_combatants(play)?;
    bind_wounds(play, &fight)?;
    if xp > 0 && !earners.is_empty() {
        let arithmetic =
            if xp == worth.seen.total() { worth.seen.to_string() } else { "the referee's award".into() };
        experience::award(play, &earners, xp, &arithmetic)?;
        tell_of_bystanders(play, &fight, xp);
    }
    Ok(())
}

/// Tells the referee who is present but earned nothing because they never joined, as a latecomer may not have.
fn tell_of_bystanders(play: &mut Play, fight: &Fight, xp: i64) {
    let mut bystanders = play.party();
    bystanders.retain(|id| {
        play.is_player_character(*id) && fight.order.iter().all(|combatant| combatant.id != *id)
    });
    if !bystanders.is_empty() {
        let names = bystanders.iter().map(|id| play.typed_name(*id)).collect_vec().join(",");
        tell!(
            play,
            "No XP for {}, who did not join the fight. To award it, use: xp {names} {xp}",
            bystanders
        )
        .secret();
    }
}

/// Heals each wounded character who was in the fight and is still on their feet, if the table has such a rule.
fn bind_wounds(play: &mut Play, fight: &Fight) -> Played {
    if !play.is_rule_changed(HouseRule::FightHealing) {
        return Ok(());
    }
    let dice = play.rule_dice(HouseRule::FightHealing)?;
    for id in fight.order.iter().map(|combatant| combatant.id) {
        let is_wounded = play.vitals(id).is_ok_and(|vitals| (1..vitals.max_hp).contains(&vitals.hp));
        if is_wounded && play.is_of_party(id) {
            let prompt = format!("Binding {}'s wounds", play.name_of(id));
            let rolled = play.amount(RolledBy::Of(id), RollPurpose("binding", &prompt), &dice)?;
            heal(play, id, &rolled)?;
        }
    }
    Ok(())
}

/// Tells the referee how to award the XP that a lost fight, a hidden foe or one routed before did not earn.
fn tell_of_withheld_xp(play: &mut Play, worth: &FightXp, hidden: Vec<Id>, routed_before: Vec<Id>) {
    let FightXp { seen, with_all, is_lost } = worth;
    if seen.total() > worth.earned() {
        let xp = seen.total();
        tell!(play, "No XP, because the encounter was not a success. To award it, undo and use: end xp={xp}")
            .secret();
    } else if !is_lost && *with_all > worth.earned() {
        for (foes, why) in [(hidden, "still hidden"), (routed_before, "routed before")] {
            if !foes.is_empty() {
                tell!(play, "No XP for {}, {why}. To count them, undo and use: end xp={with_all}", foes)
                    .topic(Topic::Warning);
            }
        }
    }
}

/// Whether every character who could earn XP in the fight has fled, fallen or changed sides.
fn is_party_out(campaign: &Campaign, fight: &Fight) -> bool {
    let party = fight
        .order
        .iter()
        .filter(|combatant| campaign.is_of_party(combatant.id) && !campaign.is_hireling(combatant.id))
        .collect_vec();
    !party.is_empty()
        && party.iter().all(|combatant| campaign.is_defeated(combatant.id) || combatant.side == Side::Foes)
}

/// Tells how the fight ended. The players hear this, so `standing` must hold only foes that they can see.
fn tell_outcome<'a>(play: &'a mut Play, fight: &Fight, standing: &[Id], defeated: &[Id]) -> &'a mut Event {
    let any_beaten = defeated.iter().any(|id| play.is_seen(*id));
    if standing.is_empty() {
        let won = if any_beaten { " The party wins." } else { "" };
        return tell!(play, "The fight ends in round {}: {} defeated.{won}", fight.round, Kinds(defeated));
    }
    let has_fled =
        |combatant: &Combatant| play.is_of_party(combatant.id) && combatant.exit == Some(Exit::Fled);
    let outcome = if !is_party_out(play, fight) {
        "stops fighting"
    } else if fight.order.iter().any(has_fled) {
        "has fled from"
    } else {
        "is overcome by"
    };
    if any_beaten {
        tell!(
            play,
            "The fight ends in round {}: the party {outcome} {}, after beating {}.",
            fight.round,
            Kinds(standing),
            Kinds(defeated)
        )
    } else {
        tell!(play, "The fight ends in round {}: the party {outcome} {}.", fight.round, Kinds(standing))
    }
}

/// Ends the charms that turned characters against the party if every foe is beaten, or else warns of them.
fn release_charmed_characters(play: &mut Play, is_won: bool) -> Played {
    let mut turned = play.characters.keys().copied().collect_vec();
    turned.retain(|id| play.is_of_party(*id) && play.status(*id).is_alive() && play.side(*id) == Side::Foes);
    if is_won {
        play.end_effects(|_, id, effect| turned.contains(&id) && effect.side == Some(Side::Foes))?;
    } else if !turned.is_empty() {
        tell!(play, "Still charmed, and against the party: {}.", turned).topic(Topic::Warning);
    }
    Ok(())
}

/// Closes the fight. Charmed and captured foes stay with the party as NPCs. Foes who are not on file are
/// deleted, and those of them who were beaten and did not flee leave their goods in a cache.
fn dismiss_combatants(play: &mut Play) -> Played {
    let mut kept = Vec::new();
    let mut deleted = Vec::new();
    let mut looted = Vec::new();
    for Combatant { id, exit, hidden, .. } in play.fight()?.order.clone() {
        let is_here = play.status(id).is_alive() && exit != Some(Exit::Fled) && !hidden;
        let is_captive = exit == Some(Exit::Surrendered)
            || play.creature(id)?.modifiers().with(|modifiers| modifiers.captive).is_some();
        if play.is_of_party(id) {
            identify_gear_shown_by_fight(play, id)?;
            continue;
        }
        // A combatant with no role is not on file, and exists only for this fight.
        let new_role = match (play.role(id), play.side(id)) {
            (None, Side::Party) if is_here => Role::Charmed,
            (None | Some(Role::Other | Role::Charmed), Side::Foes) if is_here && is_captive => Role::Captive,
            (None, _) | (Some(Role::Summoned), Side::Foes) => {
                if play.is_defeated(id) && exit != Some(Exit::Fled) {
                    looted.push(id);
                }
                deleted.push(id);
                continue;
            }
            (Some(_), _) => continue,
        };
        play.keep_as(id, new_role);
        kept.push((new_role, id));
    }
    for (role, label) in [(Role::Charmed, "Staying with the party"), (Role::Captive, "Taken captive")] {
        let ids = kept.iter().filter(|(new_role, _)| *new_role == role).map(|(_, id)| *id).collect_vec();
        if !ids.is_empty() {
            tell!(play, "{label}: {}.", ids).topic(Topic::Fight);
        }
    }
    let survivors = deleted
        .iter()
        .copied()
        .filter(|id| !looted.contains(id) && play.status(*id).is_alive())
        .collect_vec();
    record_survivors(play, &survivors)?;
    let spoils = looted.into_iter().map(|id| spoils_of(play, id)).collect::<Result<Vec<_>, _>>()?;
    play.fight = None;
    for id in deleted {
        play.remove(id);
    }
    hoard::create_unclaimed_cache(play, "Spoils", spoils)?;
    Ok(())
}

/// What a beaten foe leaves. A classed foe leaves only treasure, since their kit and purse were rolled just
/// for the fight.
fn spoils_of(campaign: &Campaign, id: Id) -> Result<Pack, Refusal> {
    let mut pack = campaign.pack(id)?.clone();
    if campaign.monster(id).is_none() {
        pack.purse = Purse::default();
        pack.gear.0.retain(|_, item| item.is_treasure());
    }
    Ok(pack)
}

fn identify_gear_shown_by_fight(play: &mut Play, id: Id) -> Played {
    let gear = &play.pack(id)?.gear;
    let shown = gear.0.iter().filter(|(_, item)| item.magic.shown_by_fight && item.is_equipped());
    let stacks = shown.map(|(stack, _)| *stack).collect_vec();
    for stack in stacks {
        play.identify(id, stack)?;
    }
    Ok(())
}
