//! Reads one creature of the campaign into plain figures.

use std::rc::Rc;

use super::{
    Battle, Fighter, Profile, Simulated,
    battle::rounds_in,
    profile::MOST_ITEMS,
    repertoire,
    sway::{Bewitchment, Sway},
};
use crate::{
    content::{Means, Modifiers, Monster},
    engine::prelude::*,
    engine::{Swing, Traits},
    model::{Effect, Ends, Rank, Role, Vitals},
};

/// A combatant as each fight finds them.
pub struct Recruit<R: Simulated> {
    pub profile: Profile<R>,
    pub vitals: Vitals,
    /// The dice for its HP and their bonus, if those are rolled afresh.
    pub hp: Option<(Pool, i64)>,
    tended: bool,
    burns: i64,
    breaths_left: i64,
    reserves: R::Reserves,
    effects: Vec<Bewitchment>,
}

impl<R: Simulated> Recruit<R> {
    /// Takes their effects off them in `scratch`. `lineup` has each combatant in their place.
    pub fn new(scratch: &mut Play<R>, id: Id, lineup: &[Id]) -> Played<Self> {
        let place = |id: Id| lineup.iter().position(|other| *other == id);
        let effects = std::mem::take(scratch.effects_mut(id)?);
        let (round, round_seconds) = (scratch.fight()?.round.get(), scratch.settings.round_seconds.get());
        let plain = |effect: &Effect| {
            let rounds = effect.ends.time().map(|time| rounds_in(scratch.clock.until(time), round_seconds));
            Bewitchment {
                ends: rounds.map_or(Bewitchment::NEVER, |rounds| {
                    (round + rounds, effect.go.filter(|go| scratch.combatant(*go).is_some()).and_then(place))
                }),
                bearer_had_acted: effect
                    .bearer_had_acted
                    .filter(|_| effect.go.is_some() && scratch.combatant(id).is_some()),
                held_by: if let Ends::Concentration(caster) = effect.ends { place(caster) } else { None },
                ..Bewitchment::lasting(0, effect)
            }
        };
        let plain = effects.0.iter().map(plain).collect();
        let (profile, reserves) = profile(scratch, id)?;
        let foe = scratch.monster(id);
        let breather = foe.filter(|foe| foe.monster.breath.is_some());
        Ok(Self {
            profile,
            vitals: scratch.vitals(id)?,
            hp: None,
            tended: effects.0.iter().any(|effect| effect.bars.is_some()),
            burns: foe.map_or(0, |foe| foe.burns.get()),
            breaths_left: breather.map_or(0, |foe| Monster::BREATHS_A_DAY - foe.breaths_used.get()),
            reserves,
            effects: plain,
        })
    }

    /// The side that they begin on.
    pub fn side(&self) -> Side {
        self.effects
            .iter()
            .rev()
            .find(|effect| effect.modifiers.charmed)
            .and_then(|effect| effect.side)
            .unwrap_or(self.profile.side)
    }
}

impl<'a, R: Simulated> Battle<'a, R> {
    /// Puts one more on the field, and gives their place.
    #[inline]
    pub fn enlist(&mut self, recruit: &'a Recruit<R>) -> usize {
        let Vitals { mut hp, mut max_hp, spell_cost, status } = recruit.vitals;
        if let Some((pool, plus)) = recruit.hp {
            max_hp = (self.roll(pool) + plus).max(1);
            hp = max_hp;
        }
        let (at, profile) = (self.fighters.len(), &recruit.profile);
        self.has_second_rank |= !profile.front;
        self.has_barriers |= profile.sway.traits.stops_some_attacks();
        self.fighters.push(Fighter {
            profile,
            sway: profile.sway,
            side: profile.side,
            hp,
            max_hp,
            spell_cost,
            burns: recruit.burns,
            ac_lost: 0,
            breaths_left: recruit.breaths_left,
            spent: [0; MOST_ITEMS],
            status,
            able: false,
            fell: hp == 0,
            tended: recruit.tended,
            reserves: recruit.reserves,
        });
        if recruit.effects.is_empty() {
            self.review(at);
        } else {
            self.effects.extend(recruit.effects.iter().map(|effect| Bewitchment { bearer: at, ..*effect }));
            self.next_end = recruit.effects.iter().map(|effect| effect.ends.0).fold(self.next_end, i64::min);
            self.weigh(at);
            if self.fighters[at].sway.traits.stone {
                self.set_status(at, Status::Dead);
            }
        }
        at
    }
}

fn profile<R: Simulated>(scratch: &mut Play<R>, id: Id) -> Played<(Profile<R>, R::Reserves)> {
    let (figures, reserves) = R::figures(scratch, id)?;
    let spells = repertoire::known(scratch, id)?;
    let (worn, swing) = (scratch.creature(id)?.modifiers(), Swing::at_best(scratch, id));
    let monster = scratch.monster(id).map(|foe| foe.monster.clone());
    let menace = |means: &Means| {
        Ok(monster
            .as_ref()
            .map(|monster| scratch.menace(monster, *means))
            .transpose()?
            .flatten()
            .map(Rc::new))
    };
    let mut sway = Sway::default();
    sway.traits = Traits { helpless: false, ..scratch.traits_of(id)? };
    (sway.pace, sway.stopped) = (worn.pace(), worn.with(Modifiers::stops_action).is_some());
    sway.silenced = worn.with(|modifiers| modifiers.silenced).is_some();
    let profile = Profile {
        side: scratch.own_side(id),
        sway,
        of_party: scratch.is_of_party(id),
        summoned: scratch.role(id) == Some(Role::Summoned),
        front: scratch.rank(id) == Rank::Front,
        morale: scratch.morale_of(id).filter(|_| !scratch.is_players(id)).map(|bonus| bonus.total()),
        edge: swing.edge(),
        missile: swing.missile,
        spells,
        menaces: Means::ALL.iter().map(menace).collect::<Result<_, Refusal>>()?,
        monster,
        figures,
    };
    Ok((profile, reserves))
}
