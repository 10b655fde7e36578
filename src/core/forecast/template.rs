//! Reads a creature of the campaign into a template, from which each fight makes a fresh `Fighter`.

use std::rc::Rc;

use super::{
    Battle, Fighter, Profile, Simulated,
    battle::rounds_in,
    effects::{EffectEnd, EffectTotals, SimulatedEffect},
    known_spells::known_spells,
    profile::MOST_ITEMS,
};
use crate::core::{
    content::{Delivery, Modifiers, Monster},
    engine::{Swing, Traits, prelude::*},
    model::{Effect, Ends, Rank, Role, Vitals},
};

/// A combatant as they are at the start of each fight.
pub struct FighterTemplate<R: Simulated> {
    pub profile: Profile<R>,
    pub vitals: Vitals,
    /// The dice for the combatant's HP and their bonus, if the HP are rolled afresh for each fight.
    pub hp_dice: Option<(Pool, i64)>,
    had_daily_cure: bool,
    burns: i64,
    breaths_left: i64,
    reserves: R::Reserves,
    effects: Vec<SimulatedEffect>,
}

impl<R: Simulated> FighterTemplate<R> {
    /// Reads a creature, and takes its effects off it in `scratch` so that the profile is without them.
    /// `lineup` lists the combatants in the order that `Battle::fighters` will have them.
    pub fn new(scratch: &mut Play, id: Id, lineup: &[Id]) -> Played<Self> {
        let index_of = |id: Id| lineup.iter().position(|other| *other == id);
        let effects = std::mem::take(scratch.effects_mut(id)?);
        let (round, round_seconds) = (scratch.fight()?.round.get(), scratch.settings.round_seconds.get());
        let simulate = |effect: &Effect| {
            let rounds = effect.ends.time().map(|time| rounds_in(scratch.clock.until(time), round_seconds));
            let go = effect.go.filter(|go| scratch.combatant(*go).is_some()).and_then(index_of);
            SimulatedEffect {
                ends: rounds.map_or(EffectEnd::NEVER, |rounds| EffectEnd { round: round + rounds, go }),
                bearer_had_acted: effect
                    .bearer_had_acted
                    .filter(|_| effect.go.is_some() && scratch.combatant(id).is_some()),
                concentrating_caster: if let Ends::Concentration(caster) = effect.ends {
                    index_of(caster)
                } else {
                    None
                },
                // `add_fighter` fills in the bearer.
                ..SimulatedEffect::never_ending(0, effect)
            }
        };
        let simulated_effects = effects.0.iter().map(simulate).collect_vec();
        let (profile, reserves) = read_profile(scratch, id)?;
        let foe = scratch.monster(id);
        let breather = foe.filter(|foe| foe.monster.breath.is_some());
        Ok(Self {
            profile,
            vitals: scratch.vitals(id)?,
            hp_dice: None,
            had_daily_cure: effects.0.iter().any(|effect| effect.bars.is_some()),
            burns: foe.map_or(0, |foe| foe.burns.get()),
            breaths_left: breather.map_or(0, |foe| Monster::BREATHS_A_DAY - foe.breaths_used.get()),
            reserves,
            effects: simulated_effects,
        })
    }

    /// The side that the combatant begins on, which the latest charm decides.
    pub fn side(&self) -> Side {
        let charm = self.effects.iter().rfind(|effect| effect.modifiers.charmed);
        charm.and_then(|effect| effect.side).unwrap_or(self.profile.side)
    }
}

impl<'a, R: Simulated> Battle<'a, R> {
    /// Adds a fighter, and returns their index in `fighters`.
    #[inline]
    pub fn add_fighter(&mut self, template: &'a FighterTemplate<R>) -> usize {
        let Vitals { mut hp, mut max_hp, spell_cost, status } = template.vitals;
        if let Some((pool, plus)) = template.hp_dice {
            max_hp = (self.roll(pool) + plus).max(1);
            hp = max_hp;
        }
        let (index, profile) = (self.fighters.len(), &template.profile);
        self.has_second_rank |= !profile.in_front_rank;
        self.has_barriers |= profile.base_totals.traits.stops_some_attacks();
        self.fighters.push(Fighter {
            profile,
            totals: profile.base_totals,
            side: profile.side,
            hp,
            max_hp,
            spell_cost,
            burns: template.burns,
            ac_lost: 0,
            breaths_left: template.breaths_left,
            item_uses: [0; MOST_ITEMS],
            status,
            able: false,
            fell: hp == 0,
            had_daily_cure: template.had_daily_cure,
            reserves: template.reserves,
        });
        if template.effects.is_empty() {
            self.update_able_fighters(index);
        } else {
            self.effects
                .extend(template.effects.iter().map(|effect| SimulatedEffect { bearer: index, ..*effect }));
            self.next_ending_round = template
                .effects
                .iter()
                .map(|effect| effect.ends.round)
                .fold(self.next_ending_round, i64::min);
            self.update_totals(index);
            if self.fighters[index].totals.traits.stone {
                self.set_status(index, Status::Dead);
            }
        }
        index
    }
}

fn read_profile<R: Simulated>(scratch: &mut Play, id: Id) -> Played<(Profile<R>, R::Reserves)> {
    let (figures, reserves) = R::figures(scratch, id)?;
    let spells = known_spells(scratch, id)?;
    let (worn, swing) = (scratch.creature(id)?.modifiers(), Swing::at_best(scratch, id));
    let monster = scratch.monster(id).map(|foe| foe.monster.clone());
    let mut base_totals = EffectTotals::default();
    // `traits_of` counts the unconscious as helpless, which must not outlast their healing in a fight.
    base_totals.traits = Traits { helpless: false, ..scratch.traits_of(id)? };
    base_totals.pace = worn.pace();
    base_totals.cannot_act = worn.with(Modifiers::stops_action).is_some();
    base_totals.silenced = worn.with(|modifiers| modifiers.silenced).is_some();
    let mut powers = vec![None; Delivery::ALL.len()];
    if let Some(monster) = &monster {
        for &means in Delivery::ALL {
            powers[means as usize] = scratch.resolved_power(monster, means)?.map(Rc::new);
        }
    }
    let profile = Profile {
        side: scratch.own_side(id),
        base_totals,
        of_party: scratch.is_of_party(id),
        summoned: scratch.role(id) == Some(Role::Summoned),
        in_front_rank: scratch.rank(id) == Rank::Front,
        morale: scratch.morale_of(id).filter(|_| !scratch.is_player_character(id)).map(|bonus| bonus.total()),
        pierces: swing.pierces(),
        missile: swing.missile,
        spells,
        powers,
        monster,
        figures,
    };
    Ok((profile, reserves))
}
