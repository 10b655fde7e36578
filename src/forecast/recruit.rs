//! Reads one creature of the campaign into plain figures, and notes what they cannot hold.

use super::{Fighter, KnownSpell, MOST_ROUNDS, MOST_SPELLS, Profile, Simulated, battle::rounds_in};
use crate::{
    content::{Aim, Deed, Duration, ItemKind, Modifiers, Monster, Version},
    engine::Swing,
    language::prelude::*,
    model::{Effect, Vitals},
};

/// A combatant as each fight finds them.
pub struct Recruit<R: Simulated> {
    pub profile: Profile<R>,
    pub vitals: Vitals,
    burns: i64,
    breaths_left: i64,
    reserves: R::Reserves,
}

impl<R: Simulated> Recruit<R> {
    /// Changes their effects in `scratch`, to see how they will stand as each one ends.
    pub fn new(scratch: &mut Campaign<R>, id: Id) -> Result<Self, Refusal> {
        let (profile, reserves) = profile(scratch, id)?;
        let foe = scratch.monster(id);
        let breather = foe.filter(|foe| foe.monster.breath.is_some());
        Ok(Self {
            profile,
            vitals: scratch.vitals(id)?,
            burns: foe.map_or(0, |foe| foe.burns.get()),
            breaths_left: breather.map_or(0, |foe| Monster::BREATHS_A_DAY - foe.breaths_used.get()),
            reserves,
        })
    }

    #[inline]
    pub fn fighter(&self) -> Fighter<'_, R> {
        let Vitals { hp, max_hp, spell_cost, status } = self.vitals;
        Fighter {
            profile: &self.profile,
            hp,
            max_hp,
            spell_cost,
            burns: self.burns,
            breaths_left: self.breaths_left,
            bound_until: 0,
            ac_lost: 0,
            status,
            able: false,
            fell: hp == 0,
            reserves: self.reserves,
        }
    }
}

fn profile<R: Simulated>(scratch: &mut Campaign<R>, id: Id) -> Result<(Profile<R>, R::Reserves), Refusal> {
    let (figures, reserves) = R::figures(scratch, id)?;
    let (creature, swing) = (scratch.creature(id)?, Swing::at_best(scratch, id));
    let effects = creature.effects();
    let spells = spells(scratch, id).into_iter().filter_map(|version| known(scratch, id, version));
    let mut profile = Profile {
        side: scratch.side(id),
        traits: scratch.traits_of(id)?,
        front: R::is_in_front(scratch, id),
        morale: scratch.morale_of(id).filter(|_| !scratch.is_players(id)).map(|bonus| bonus.total()),
        pace: creature.modifiers().pace(),
        helpless: creature.modifiers().with(Modifiers::stops_action).is_some(),
        edge: swing.edge(),
        missile: swing.missile,

        silenced: creature.modifiers().with(|modifiers| modifiers.silenced).is_some(),
        spells: spells.take(MOST_SPELLS).collect(),
        monster: scratch.monster(id).map(|foe| foe.monster.clone()),
        figures,
        later: None,
    };
    let left = |effect: &Effect| {
        Some(rounds_in(scratch.clock.until(effect.ends.time()?), scratch.settings.round_seconds.get()))
    };
    if let Some(soonest) = effects.0.iter().filter_map(left).min().filter(|rounds| *rounds < MOST_ROUNDS) {
        let lasting = effects.0.iter().filter(|effect| left(effect) != Some(soonest)).cloned().collect();
        scratch.effects_mut(id)?.0 = lasting;
        let from = scratch.fight()?.round.get() + soonest;
        profile.later = Some((from, Box::new(self::profile(scratch, id)?.0)));
    }
    Ok((profile, reserves))
}

/// What they could cast now, lowest level first, each the way round that they would cast it.
fn spells<R: Simulated>(campaign: &Campaign<R>, id: Id) -> Vec<Version<'_>> {
    let versions = campaign.repertoire(id).into_iter().map(|(version, _)| version);
    versions.filter(|version| R::price(campaign, id, version.spell).is_some()).collect()
}

/// Nothing, unless the spell heals, or takes opponents out of the fight at a stroke.
fn known<R: Simulated>(campaign: &Campaign<R>, id: Id, version: Version) -> Option<KnownSpell<R>> {
    let (working, caster) = (version.working?, R::caster(campaign, id).ok()?);
    let spell = version.worked_out(caster.level).ok()?;
    let lasts = &spell.lasts;
    let useful = match (working.does, working.aim) {
        (Deed::Heal, _) | (Deed::Slay | Deed::Rout, Aim::Foes) => true,
        // A wall hurts only those who choose to cross it.
        (Deed::Harm, Aim::Foes) => !matches!(lasts, Duration::Concentration),
        (Deed::Affect, Aim::Foes) => working.modifiers.stops_action() && !matches!(lasts, Duration::Instant),
        _ => false,
    };
    if !useful {
        return None;
    }
    let mean = |dice: &Expr| Some(dice.odds().ok()?.mean());
    Some(KnownSpell {
        strength: caster.strength,
        price: R::price(campaign, id, version.spell)?,
        mean_amount: mean(&spell.amount)?,
        mean_quotas: working
            .quota
            .iter()
            .map(|quota| Some(mean(&quota.dice)? as i64))
            .collect::<Option<_>>()?,
        spell,
    })
}

/// What a creature could do in a real fight and does not do in a forecast.
pub fn left_out<R: Simulated>(campaign: &Campaign<R>, id: Id) -> Vec<String> {
    let monster = campaign.monster(id).map(|foe| &foe.monster);
    let abilities = monster.into_iter().flat_map(|monster| [&monster.on_hit, &monster.tricks]);
    // A character's spells with no working are not for fights, but a monster's were given for one.
    let unused = |version: &Version| {
        (monster.is_some() || version.working.is_some()) && known(campaign, id, *version).is_none()
    };
    let spells = spells(campaign, id).into_iter().filter(unused).map(|version| version.name);
    let items = campaign.pack(id).into_iter().flat_map(|pack| pack.gear.items());
    let items = items.filter(|item| {
        matches!(item.kind, ItemKind::Scroll(_) | ItemKind::Potion | ItemKind::Wand)
            || item.base() == "holy water"
    });
    let items = items.map(|item| &item.name);
    let all = abilities.map(String::as_str).chain(spells).chain(items.map(String::as_str));
    all.filter(|text| !text.is_empty()).map(|text| text.trim_end_matches('.').to_owned()).collect()
}
