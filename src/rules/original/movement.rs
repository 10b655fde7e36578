//! Exploring: movement and what slows it, the wandering odds that follow, and listening and searching.

use super::{Original, Race};
use crate::{
    content::{ItemKind, Weight},
    engine::ByViewer,
    language::{Argument, NewName, Reader, Reading, prelude::*},
    model::Viewer,
};

/// Below the last, a character is overloaded.
const TIERS: [i64; 5] = [18, 12, 9, 6, 3];
const COINS_A_TIER: i64 = 250;

const THING: Param<NewName> = Param::phrase("thing", "Haul what?");
const LOAD: Param<Load> = Param::listed("thing", "Put down what?");

/// Something that the actor is hauling.
struct Load;

impl Argument for Load {
    type Thing = String;
}

impl Reader<Original> for Load {
    fn read(reading: &mut Reading<Original>) -> Result<String, Refusal> {
        Ok(words::find("load", &reading.text, loads(reading.campaign, reading.args))?.clone())
    }

    fn write(load: &String, _: &Campaign<Original>) -> String {
        load.clone()
    }
}

fn loads<'a>(campaign: &'a Campaign<Original>, args: &Args) -> &'a [String] {
    args.actor().and_then(|id| campaign.characters.get(&id)).map_or(&[], |character| &character.build.loads)
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Gear,
            "haul",
            &[&Param::CHARACTERS, &THING],
            "Take up something bulky, and drop a movement tier.",
            haul,
        ),
        Command::new(Group::Gear, "unhaul", &[&Param::CHARACTERS, &LOAD], "Put a bulky load down.", unhaul)
            .suggest(LOAD, |campaign, args| {
                loads(campaign, args).iter().map(|load| Choice::new(load.clone(), "")).collect()
            }),
        Command::new(
            Group::Hazards,
            "listen",
            &[&Param::CHARACTERS],
            "Roll, in secret, to hear noise.",
            |play, args| sense(play, args, Race::hears_in_6, "hear any noise"),
        ),
        Command::new(
            Group::Hazards,
            "search",
            &[&Param::CHARACTERS],
            "Roll, in secret, to find a secret door.",
            |play, args| sense(play, args, Race::finds_doors_in_6, "find any secret door"),
        ),
    ]
}

pub struct Movement {
    pub tier: usize,
    pub reasons: String,
}

impl Movement {
    pub fn of(character: &Character<Original>) -> Self {
        let (gear, loads) = (&character.pack.gear, &character.build.loads);
        let (start, armour) = match gear.armour() {
            None => (0, "no armour"),
            Some((item, Weight::Light)) => (1, item.base()),
            Some((item, Weight::Medium)) => (2, item.base()),
            Some((item, Weight::Heavy)) => (3, item.base()),
        };
        let spare_shields = (gear
            .items()
            .filter(|item| item.kind == ItemKind::Shield)
            .map(|item| item.count.get())
            .sum::<i64>()
            - 1)
        .max(0);
        let coins = character.pack.coins_weighed();
        let burdens = [
            (loads.len() as i64, listed(loads, "and")),
            (spare_shields, counted(spare_shields, "spare shield")),
            (coins / COINS_A_TIER, format!("{coins} coins not stashed")),
        ];
        let dropped = burdens.iter().map(|(tiers, _)| tiers).sum::<i64>();
        let drops = burdens
            .into_iter()
            .filter(|(tiers, _)| *tiers > 0)
            .map(|(tiers, why)| format!("; down {} for {why}", counted(tiers, "tier")));
        Self {
            tier: (start + dropped).min(TIERS.len() as i64) as usize,
            reasons: format!("{} in {armour}", TIERS[start as usize]) + &drops.collect::<String>(),
        }
    }

    pub fn inches(&self) -> i64 {
        TIERS.get(self.tier).copied().unwrap_or(0)
    }
}

fn tell_move(play: &mut Play<Original>, id: Id, deed: &str) -> Played {
    let (movement, seen) = (Movement::of(play.character(id)?), Movement::of(&play.character(id)?.as_seen()));
    let inches =
        ByViewer(|viewer| if viewer == Viewer::Referee { &movement } else { &seen }.inches().to_string());
    tell!(play, "{} {deed}: move {}.", id, inches).detail(movement.reasons);
    Ok(())
}

fn haul(play: &mut Play<Original>, args: &Args) -> Played {
    let load = args.get(THING)?;
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "haul anything")?;
        play.build_mut(id)?.loads.push(load.clone());
        tell_move(play, id, &format!("hauls {load}"))?;
    }
    Ok(())
}

fn unhaul(play: &mut Play<Original>, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        let (name, load, loads) = (play.name_of(id), args.get(LOAD)?, &mut play.build_mut(id)?.loads);
        let Some(index) = loads.iter().position(|own| *own == load) else {
            refuse!("{name} is not hauling {load}.")
        };
        loads.remove(index);
        tell_move(play, id, &format!("puts down {load}"))?;
    }
    Ok(())
}

fn sense(play: &mut Play<Original>, args: &Args, chance: fn(Race) -> i64, what: &str) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        let (name, chance) = (play.name_of(id), chance(play.character(id)?.build.race));
        let roll =
            play.throw(Hand::Referee, Why("sense", &format!("{name}, {chance} in 6")), Pool::D6)?.total;
        tell!(play, "{} would{} {what}.", id, if roll <= chance { "" } else { " not" })
            .detail(format!("{roll}, on {chance} in 6"))
            .secret();
    }
    Ok(())
}
