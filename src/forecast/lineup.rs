//! Who takes part: the party as it is, and either new foes or those of the fight under way.

use super::{
    Battle, Forecast, Risk, Simulated,
    recruit::{Recruit, left_out},
    rounds::Start,
};
use crate::{
    commands::fight::muster,
    content::{Band, FoeKind},
    dice::Stream,
    engine::{Asking, Stop},
    language::prelude::*,
    model::{Fight, MOST_COMBATANTS},
    words::Named,
};

/// Rolling up a character is slow, so each fight draws its classed foes from about this many.
const SPECIMENS: usize = 200;

/// Foes of one kind, whose number and HP are rolled afresh for each fight.
struct Newcomers<R: Simulated> {
    count: Expr,
    specimens: Vec<Recruit<R>>,
    hp: Option<(Pool, i64)>,
}

pub struct Lineup<R: Simulated> {
    /// The party, and then any foes who are already fighting.
    present: Vec<Recruit<R>>,
    newcomers: Vec<Newcomers<R>>,
    /// Empty unless the fight is under way.
    order: Vec<usize>,
    round: i64,
    start: Start,
    heading: Forecast,
    /// Each kind of combatant, with what the forecast does not use of theirs.
    left_out: Vec<(String, Vec<String>)>,
}

impl<R: Simulated> Lineup<R> {
    pub fn new(campaign: &Campaign<R>, foes: &[Band], dice: Stream) -> Result<Self, Refusal> {
        let (present, newcomers, order, start, heading, left_out) = Default::default();
        let mut lineup = Self { present, newcomers, order, round: 1, start, heading, left_out };
        let mut scratch = Play::new(campaign.clone(), dice, Asking::Never, Vec::new());
        match (foes, &campaign.fight) {
            ([], Some(fight)) => lineup.resume(&mut scratch, fight)?,
            ([], None) => refuse!("There is no fight to forecast. Name the foes, as in: forecast 6 goblins"),
            _ => lineup.meet(&mut scratch, foes)?,
        }
        if !lineup.recruits().any(|one| one.profile.side == Side::Party && one.vitals.status == Status::Ok) {
            refuse!("Nobody in the party is fit to fight. Add or heal a character first.");
        }
        Ok(lineup)
    }

    fn recruits(&self) -> impl Iterator<Item = &Recruit<R>> {
        self.present.iter().chain(self.newcomers.iter().flat_map(|band| &band.specimens))
    }

    fn recruit(&mut self, scratch: &mut Campaign<R>, id: Id) -> Result<Recruit<R>, Refusal> {
        let kind =
            scratch.combatant(id).map(|combatant| combatant.kind.clone()).filter(|kind| !kind.is_empty());
        let name = kind.unwrap_or_else(|| scratch.name_of(id));
        let listed = self.left_out.iter().position(|(other, _)| *other == name).unwrap_or_else(|| {
            self.left_out.push((name.clone(), Vec::new()));
            self.left_out.len() - 1
        });
        for ability in left_out(scratch, id) {
            if !self.left_out[listed].1.contains(&ability) {
                self.left_out[listed].1.push(ability);
            }
        }
        let recruit = Recruit::new(scratch, id)?;
        if recruit.profile.side == Side::Party {
            let (hp, max_hp) = (recruit.vitals.hp, recruit.vitals.max_hp);
            self.heading.characters.push(Risk { name, hp, max_hp, ..Risk::default() });
        }
        Ok(recruit)
    }

    fn resume(&mut self, scratch: &mut Campaign<R>, fight: &Fight) -> Result<(), Refusal> {
        if !scratch.on_side(Side::Foes).iter().any(|id| scratch.can_act(*id)) {
            refuse!("No foe is left standing. Close the fight with end, or name others: forecast 6 goblins");
        }
        let (mut here, gone): (Vec<_>, Vec<_>) =
            fight.order.iter().enumerate().partition(|(_, combatant)| {
                combatant.exit.is_none()
                    && (scratch.status(combatant.id).is_alive()
                        || R::strikes_in_falling(scratch, combatant.id))
            });
        gone.iter().for_each(|(_, combatant)| self.start.gone[combatant.side as usize] += 1);
        // The party goes for the first foe, who should be the one that it has been fighting.
        here.sort_by_cached_key(|(_, combatant)| {
            let wounds = scratch.vitals(combatant.id).map_or(0, |vitals| vitals.wounds());
            (combatant.side, if combatant.side == Side::Foes { -wounds } else { 0 }, combatant.id)
        });
        for (_, combatant) in &here {
            let recruit = self.recruit(scratch, combatant.id)?;
            self.present.push(recruit);
        }
        self.order = (0..here.len()).collect();
        self.order.sort_by_key(|at| here[*at].0);
        let up = fight
            .order
            .iter()
            .position(|combatant| Some(combatant.id) == fight.up)
            .unwrap_or(fight.order.len());
        self.start.up = here.iter().filter(|(turn, _)| *turn < up).count();
        self.start.goes = if here.iter().any(|(turn, _)| *turn == up) { fight.goes.get() } else { 0 };
        self.round = fight.round.get();
        Ok(())
    }

    fn meet(&mut self, scratch: &mut Play<R>, bands: &[Band]) -> Result<(), Refusal> {
        let fresh = Fight { round: Amount::clamped(self.round), ..Fight::default() };
        let party = scratch.party();
        if party.len() + bands.len() > MOST_COMBATANTS {
            return Err(muster::too_many());
        }
        scratch.fight = Some(fresh.clone());
        for id in party {
            let recruit = self.recruit(scratch, id)?;
            self.present.push(recruit);
        }
        let mut names = Vec::new();
        for band in bands {
            let name = band.kind.name();
            names.push(match band.count.constant() {
                Some(count) => counted(muster::at_least_one(count, name)?, name),
                None => format!("{} {}", band.count, words::plural(name)),
            });
            let (wanted, hp) = match &band.kind {
                FoeKind::Monster(monster) => (1, band.fixed_hp().is_none().then(|| R::monster_hp(monster))),
                FoeKind::Classed(_) => (SPECIMENS.div_ceil(bands.len()), None),
            };
            let mut specimens = Vec::new();
            for _ in 0..wanted {
                scratch.characters.clear();
                scratch.fight = Some(fresh.clone());
                let ids = muster::muster(scratch, band, 1).map_err(|stop| match stop {
                    Stop::Refused(refusal) => refusal,
                    Stop::Ask(question) => Refusal::Rule(question.prompt),
                })?;
                for id in ids {
                    specimens.push(self.recruit(scratch, id)?);
                }
            }
            self.newcomers.push(Newcomers { count: band.count.clone(), specimens, hp });
        }
        self.heading.foes = Some(listed(names, "and"));
        Ok(())
    }

    /// All of a forecast that is known before any fight.
    pub fn heading(&self) -> Forecast {
        let named = self.left_out.iter().filter(|(_, abilities)| !abilities.is_empty());
        let left_out = named.map(|(name, abilities)| format!("{name}: {}.", abilities.join("; "))).collect();
        let party = &self.present[..self.heading.characters.len()];
        let monsters = self.recruits().filter_map(|one| one.profile.monster.as_ref());
        let proof = monsters.filter(|monster| !party.iter().any(|one| monster.yields_to(one.profile.edge)));
        let warnings: std::collections::BTreeSet<_> = proof
            .filter_map(|monster| {
                Some(format!("{}: {} Nobody has that in hand.", monster.name, monster.defence()?))
            })
            .collect();
        Forecast { left_out, warnings: warnings.into_iter().collect(), ..self.heading.clone() }
    }

    /// Puts everyone on the field for one more fight.
    pub fn deploy<'a>(&'a self, battle: &mut Battle<'a, R>) -> Result<Start, Refusal> {
        battle.fighters.clear();
        battle.fighters.extend(self.present.iter().map(Recruit::fighter));
        for band in &self.newcomers {
            let count = band.count.total(|pool| Ok::<_, Refusal>(battle.roll(pool)))?.max(1);
            if count > MOST_COMBATANTS.saturating_sub(battle.fighters.len()) as i64 {
                return Err(muster::too_many());
            }
            for _ in 0..count {
                let mut fighter = match &band.specimens[..] {
                    [only] => only.fighter(),
                    several => several[battle.rng.face(several.len() as u32) as usize - 1].fighter(),
                };
                if let Some((pool, plus)) = band.hp {
                    fighter.max_hp = (battle.roll(pool) + plus).max(1);
                    fighter.hp = fighter.max_hp;
                }
                battle.fighters.push(fighter);
            }
        }
        battle.order.clone_from(&self.order);
        battle.line_up(self.round);
        for at in (0..self.present.len()).filter(|at| self.present[*at].vitals.status == Status::Dying) {
            R::wound(battle, at, 0);
        }
        Ok(self.start)
    }
}
