//! Torches and lanterns.

use crate::{
    content::duration,
    language::prelude::*,
    model::{Doused, Job, Lamp, Light},
};

const LAMP: Param<Lamp> = Param::one_of("lamp", Lamp::WORDS, "Light what?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Time,
            "light",
            &[&Param::CHARACTER, &LAMP],
            "Light a torch, or a lantern with a flask of oil.",
            light,
        )
        .key('L', &[(Spot::NoFight, 5)])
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

/// What would end the dark: a light that was put out, or else a new one, by the last bearer or a torchbearer.
pub fn relighting<R: Rules>(campaign: &Campaign<R>) -> Option<Action> {
    let mut able: Vec<Id> = campaign.party().into_iter().filter(|id| campaign.can_act(*id)).collect();
    let is_hired = |id: &Id| {
        campaign
            .characters
            .get(id)
            .and_then(|one| one.employment.as_ref())
            .is_some_and(|own| own.job == Job::Torchbearer)
    };
    able.sort_by_key(|id| (Some(*id) != campaign.exploration.unlit, !is_hired(id)));
    let has = |id: Id, base| campaign.pack(id).is_ok_and(|pack| pack.gear.find_listed(base).is_some());
    let ways = able
        .iter()
        .flat_map(|id| [(*id, Lamp::Lantern), (*id, Lamp::Torch)])
        .filter(|(id, lamp)| *lamp == Lamp::Torch || has(*id, "lantern"));
    let doused = ways.clone().find(|way| campaign.doused.iter().any(|old| (old.bearer, old.lamp) == *way));
    let (id, lamp) = doused.or_else(|| ways.clone().find(|(id, lamp)| has(*id, lamp.fuel())))?;
    Some(Action::new("light").naming(Param::CHARACTER, id).with(LAMP, &lamp))
}

fn light<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_be_able(id, "light anything")?;
    let (name, lamp) = (play.name_of(id), args.get(LAMP)?);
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
    let gear = &mut play.pack_mut(id)?.gear;
    let used = gear.find_listed(fuel).and_then(|stack| gear.take(stack, 1));
    let left = gear.find_listed(fuel).map_or(0, |stack| gear.count(stack));
    if used.is_none() {
        play.refuse_unless_overruled(format!("{name} has no {fuel}. Use buy, give or move first."))?;
    }
    let out_at = play.clock.after(lamp.burns());
    play.lights.push(Light { lamp, bearer: id, out_at });
    tell!(play, "{} lights a {lamp}, good for {}: {} left.", id, duration(lamp.burns()), counted(left, fuel));
    Ok(())
}

fn douse<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let ids = args.ids(Param::CHARACTERS);
    let doused: Vec<_> = play.lights.extract_if(.., |light| ids.contains(&light.bearer)).collect();
    if doused.is_empty() {
        refuse!("No light is carried by {}.", play.names_of(ids));
    }
    for light in doused {
        play.exploration.unlit = Some(light.bearer).filter(|_| play.lights.is_empty());
        let left = play.clock.until(light.out_at);
        play.doused.push(Doused {
            lamp: light.lamp,
            bearer: light.bearer,
            seconds_left: Amount::clamped(left),
        });
        tell!(play, "{} puts out a {}, with {} left in it.", light.bearer, light.lamp, duration(left));
    }
    Ok(())
}
