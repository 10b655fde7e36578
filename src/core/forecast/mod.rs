//! Estimates how a fight will go, by simulating it many times through the engine's combat functions.
//!
//! `lineup` reads the combatants from a copy of the campaign once, as plain figures. `rounds` then plays each
//! fight on a `Battle`, with dice of its own, so the campaign and its dice are untouched. There is no map and
//! no talk, and everyone follows the fixed tactics in `docs/odds.md`. Work is limited by counting steps and
//! not time, so that one seed always gives one result.

use self::{lineup::Lineup, rounds::Ending};
use crate::{
    core::{language::prelude::*, model::FoeEntry},
    values::dice::{Rng, Stream},
};

mod arena;
mod battle;
mod effects;
mod known_spells;
mod lineup;
mod profile;
mod rounds;
mod simulated;
mod spell_choice;
mod spell_value;
mod template;

pub use battle::{Battle, Fighter};
pub use effects::SimulatedEffect;
pub use profile::{KnownSpell, Profile};
pub use simulated::{MOST_SPELLS, Simulated};

pub const USUAL_FIGHTS: u64 = 10_000;
/// The fights for each place when a whole adventure is forecast. The margin is about 3 percentage points.
pub const FIGHTS_A_PLACE: u64 = 1_000;
pub const MOST_FIGHTS: u64 = 1_000_000;
/// A fight that is still going after this many rounds is undecided.
pub const MOST_ROUNDS: i64 = 100;
/// The most work in one forecast. A step is one die rolled or one combatant looked at.
pub const MOST_STEPS: u64 = 500_000_000;
/// Unless told how many fights to run, a forecast runs as many as fit in this, but at least `FEWEST_FIGHTS`.
const USUAL_STEPS: u64 = 100_000_000;
const FEWEST_FIGHTS: u64 = 50;
/// After this many steps, a forecast works out how many fights it can afford.
const TRIAL_STEPS: u64 = 2_000_000;

/// How to run a forecast. Without `fights`, it chooses the number itself.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub fights: Option<u64>,
    pub seed: u64,
}

/// The averages over all the fights. Chances are from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The foes, as in "6 Goblins", or `None` for the fight under way.
    pub foes: Option<String>,
    pub fights: u64,
    pub seed: u64,
    pub win: f64,
    pub loss: f64,
    pub undecided: f64,
    pub any_death: f64,
    /// The chance that someone is at 0 HP at some point.
    pub any_fall: f64,
    pub mean_rounds: f64,
    pub characters: Vec<Risk>,
    /// The abilities that played no part, a sentence each.
    pub left_out: Vec<String>,
    /// Foes that no weapon in hand can hurt, a sentence each.
    pub warnings: Vec<String>,
    /// For the fight in a place, the sentence that names the doubtful creatures which are left out.
    pub doubts: Option<String>,
}

/// How one character of the party fares. `hp` is what they start with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risk {
    pub name: String,
    pub hp: i64,
    pub max_hp: i64,
    /// The chance of being at 0 HP at some point.
    pub falls: f64,
    pub dies: f64,
    pub mean_hp_lost: f64,
}

impl Forecast {
    /// Each chance is within this of the truth 19 times in 20. It is the margin of an even chance,
    /// which is the widest.
    pub fn margin(&self) -> f64 {
        1.96 * 0.5 / (self.fights as f64).sqrt()
    }

    pub fn mean_hp_lost(&self) -> f64 {
        self.characters.iter().map(|risk| risk.mean_hp_lost).sum()
    }

    /// Adds one fight to the sums that `average` will divide.
    fn add_fight<R: Simulated>(&mut self, battle: &Battle<R>, ending: Ending, rounds: i64) {
        self.fights += 1;
        self.mean_rounds += rounds as f64;
        match ending {
            Ending::Won => self.win += 1.0,
            Ending::Lost => self.loss += 1.0,
            Ending::Undecided => self.undecided += 1.0,
        }
        let (mut any_death, mut any_fall) = (false, false);
        for (risk, fighter) in self.characters.iter_mut().zip(&battle.fighters) {
            // Those who neither won nor ran are at the mercy of the foes.
            let dead =
                fighter.status == Status::Dead || (ending == Ending::Lost && fighter.status != Status::Fled);
            any_death |= dead;
            // One who was already down when the fight began says nothing of its danger.
            any_fall |= dead || (fighter.fell && risk.hp > 0);
            risk.dies += f64::from(dead);
            risk.falls += f64::from(dead || fighter.fell);
            risk.mean_hp_lost += if dead { risk.hp } else { (risk.hp - fighter.hp).max(0) } as f64;
        }
        self.any_death += f64::from(any_death);
        self.any_fall += f64::from(any_fall);
    }

    fn average(mut self) -> Self {
        let overall = [
            &mut self.win,
            &mut self.loss,
            &mut self.undecided,
            &mut self.any_death,
            &mut self.any_fall,
            &mut self.mean_rounds,
        ];
        let risks = self.characters.iter_mut();
        let by_character = risks.flat_map(|risk| [&mut risk.falls, &mut risk.dies, &mut risk.mean_hp_lost]);
        for sum in overall.into_iter().chain(by_character) {
            *sum /= self.fights as f64;
        }
        self
    }
}

/// Forecasts a fight between the party and `foes`, or with no foes, the rest of the fight under way.
pub fn forecast<R: Simulated>(
    campaign: &Campaign,
    foes: &[FoeEntry],
    query: &Query,
) -> Result<Forecast, Refusal> {
    let mut wanted = query.fights.unwrap_or(USUAL_FIGHTS);
    if !(1..=MOST_FIGHTS).contains(&wanted) {
        refuse!("A forecast takes from 1 to {MOST_FIGHTS} fights. Leave out --fights for {USUAL_FIGHTS}.");
    }
    let mut seeds = Rng::new(Stream::new(query.seed));
    let lineup = Lineup::<R>::new(campaign, foes, Stream::new(seeds.seed()))?;
    let mut forecast = Forecast { seed: query.seed, ..lineup.blank_forecast() };
    let mut battle = Battle::new(Stream::new(seeds.seed()), campaign.settings.round_seconds.get());
    let mut has_set_fight_count = false;
    while forecast.fights < wanted {
        let deadline = rounds::steps(&battle) + MOST_STEPS / FEWEST_FIGHTS;
        let start = lineup.deploy(&mut battle)?;
        let Some((ending, rounds)) = rounds::fight(&mut battle, start, deadline) else {
            refuse!(
                "One such fight takes over {} steps, which is the limit. Bring fewer combatants or dice.",
                MOST_STEPS / FEWEST_FIGHTS
            );
        };
        forecast.add_fight(&battle, ending, rounds);
        if !has_set_fight_count && rounds::steps(&battle) >= TRIAL_STEPS {
            has_set_fight_count = true;
            wanted = affordable(query.fights, rounds::steps(&battle).div_ceil(forecast.fights))?;
        }
    }
    Ok(forecast.average())
}

/// Decides how many fights to run, if each takes this many steps. Refuses a number that would pass the limit.
fn affordable(asked: Option<u64>, steps: u64) -> Result<u64, Refusal> {
    match (asked, MOST_STEPS / steps) {
        (None, _) => Ok((USUAL_STEPS / steps).clamp(FEWEST_FIGHTS, USUAL_FIGHTS)),
        (Some(asked), most) if asked <= most => Ok(asked),
        (Some(asked), most) => {
            refuse!(
                "{asked} such fights would pass the limit of {MOST_STEPS} steps. Ask for {most} or fewer."
            )
        }
    }
}
