//! Declares `light` and `douse`, for torches and lanterns. A doused light keeps the time that it had left.

use crate::{
    core::{
        language::prelude::*,
        model::{Doused, ItemId, Lamp, Light},
    },
    values::duration,
};

const LAMP: Param<Lamp> = Param::one_of("lamp", Lamp::WORDS, "Light what?");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Time,
            "light",
            &[&Param::CHARACTER, &LAMP],
            "Light a torch, or a lantern with a flask of oil.",
            light,
        )
        .key('L', &[(HintContext::NoFight, 5)])
        .opens(Opens::Light),
        Command::new(
            Group::Time,
            "douse",
            &[&Param::CHARACTERS],
            "Put out the lights that they carry.",
            douse,
        ),
    ]
}

/// Finds the holder and the stack that a character would take fuel from. Their own pack comes first, and a
/// torchbearer or a porter may also use the party's.
fn find_fuel(campaign: &Campaign, id: Id, lamp: Lamp) -> Option<(Id, ItemId)> {
    let shared = if campaign.is_carrier(id) { campaign.baggage() } else { Vec::new() };
    let fuel_of = |holder: Id| Some((holder, campaign.pack(holder).ok()?.gear.find_listed(lamp.fuel())?));
    [id].into_iter().chain(shared).find_map(fuel_of)
}

/// The action that would end the dark: relighting what was put out, or else a new light. A torchbearer
/// or a porter lights that if they can, and otherwise the last bearer.
pub fn relight_action(campaign: &Campaign) -> Option<Action> {
    let mut able = campaign.party().into_iter().filter(|id| campaign.can_act(*id)).collect_vec();
    able.shared_sort_by_key(|id| {
        (campaign.light_bearer_priority(*id), Some(*id) != campaign.exploration.unlit)
    });
    let has_lantern = |id: Id| campaign.pack(id).is_ok_and(|pack| pack.gear.find_listed("lantern").is_some());
    let mut options = able
        .iter()
        .flat_map(|id| [(*id, Lamp::Lantern), (*id, Lamp::Torch)])
        .filter(|(id, lamp)| *lamp == Lamp::Torch || has_lantern(*id));
    let doused =
        options.clone().find(|option| campaign.doused.iter().any(|old| (old.bearer, old.lamp) == *option));
    let (id, lamp) =
        doused.or_else(|| options.find(|(id, lamp)| find_fuel(campaign, *id, *lamp).is_some()))?;
    Some(Action::new("light").naming(Param::CHARACTER, id).with(LAMP, &lamp))
}

fn light(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_be_able(id, "light anything")?;
    let name = play.name_of(id);
    let lamp = args.get(LAMP)?;
    if lamp == Lamp::Lantern && play.pack(id)?.gear.find_listed("lantern").is_none() {
        play.refuse_unless_overruled(format!("{name} has no lantern. Use buy, give or move first."))?;
    }
    play.exploration.unlit = None;
    let doused = play.doused.extract_if(.., |old| (old.bearer, old.lamp) == (id, lamp)).next();
    if let Some(Doused { seconds_left, .. }) = doused {
        let out_at = play.clock.after(seconds_left.get());
        play.lights.push(Light { lamp, bearer: id, out_at });
        tell!(play, "{} relights a {lamp}, good for {}.", id, duration(seconds_left.get()));
        return Ok(());
    }
    let fuel = lamp.fuel();
    let left = match find_fuel(play, id, lamp) {
        Some((holder, stack)) => {
            if holder != id {
                if args.names_owner {
                    let (owner, typed) = (play.name_of(holder), play.typed_name(id));
                    refuse!("{name} has no {fuel}. To take one from {owner}, use: light {typed} {lamp}");
                }
                tell!(play, "{} takes {} from {}.", id, counted(1, fuel), holder);
            }
            let gear = &mut play.pack_mut(holder)?.gear;
            gear.take(stack, 1);
            gear.items()
                .filter(|item| item.base().eq_ignore_ascii_case(fuel))
                .map(|item| item.count.get())
                .sum()
        }
        None => {
            play.refuse_unless_overruled(format!("{name} has no {fuel}. Use buy, give or move first."))?;
            0
        }
    };
    let out_at = play.clock.after(lamp.burn_time());
    play.lights.push(Light { lamp, bearer: id, out_at });
    let burn_time = duration(lamp.burn_time());
    tell!(play, "{} lights a {lamp}, good for {}: {} left.", id, burn_time, counted(left, fuel));
    Ok(())
}

fn douse(play: &mut Play, args: &Args) -> Played {
    let ids = args.ids(Param::CHARACTERS);
    let doused = play.lights.extract_if(.., |light| ids.contains(&light.bearer)).collect_vec();
    if doused.is_empty() {
        refuse!("No light is carried by {}.", play.names_of(ids));
    }
    for light in doused {
        play.exploration.unlit = play.lights.is_empty().then_some(light.bearer);
        let left = play.clock.until(light.out_at);
        let seconds_left = Amount::clamped(left);
        play.doused.push(Doused { lamp: light.lamp, bearer: light.bearer, seconds_left });
        tell!(play, "{} puts out a {}, with {} left in it.", light.bearer, light.lamp, duration(left));
    }
    Ok(())
}
