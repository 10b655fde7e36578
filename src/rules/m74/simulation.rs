//! A forecast's fight under these rules: the figures that it reads, passed to `combat`.

use super::{Class, M74, Stat, combat, magic};
use crate::{
    content::{MonsterKind, Spell},
    engine::{Attack, Swing, Terms, Threat},
    forecast::{Battle, Fighter, Profile, Simulated},
    language::prelude::*,
    model::order_of_acting,
};

/// A cleric who needs more than this on the d20 fights instead of turning.
const HARDEST_TURNING: i64 = 16;

pub struct Figures {
    /// The attacks of one go, for each point of STR lost in the fight.
    attacks: Vec<Vec<Attack>>,
    initiative: i64,
    magic_attack: i64,
    /// In the order of `Stat::ALL`.
    saves: [i64; 3],
    /// At the start, and 0 for a monster.
    strength: i64,
}

#[derive(Clone, Copy)]
pub struct Reserves {
    strength_lost: i64,
    drained: i64,
    turnings: i64,
    initiative: i64,
}

impl Simulated for M74 {
    type Figures = Figures;
    type Reserves = Reserves;
    /// In HP.
    type Price = i64;

    fn figures(campaign: &mut Campaign<Self>, id: Id) -> Result<(Figures, Reserves), Refusal> {
        let swing = Swing::at_best(campaign, id);
        let go = |campaign: &Campaign<Self>| -> Result<Vec<Attack>, Refusal> {
            Ok(campaign.attacks(&swing)?.iter().map(Terms::attack).collect())
        };
        let mut attacks = vec![go(campaign)?];
        let (strength, turnings) = match campaign.monster(id) {
            Some(_) => (0, 0),
            None => {
                let one = campaign.character(id)?;
                let turnings = if one.build.class == Class::Cleric { one.turnings_left() } else { 0 };
                let (figures, damage) = ((one.build.strength(), turnings), one.build.str_damage);
                for _ in 1..figures.0 {
                    campaign.build_mut(id)?.str_damage.shift(1);
                    attacks.push(go(campaign)?);
                }
                campaign.build_mut(id)?.str_damage = damage;
                figures
            }
        };
        let save = |stat| campaign.save_bonus(id, stat).map(|bonus| bonus.total());
        let figures = Figures {
            attacks,
            initiative: campaign.initiative_bonus(id)?,
            magic_attack: campaign.magic_attack(id)?.total(),
            saves: [save(Stat::Str)?, save(Stat::Dex)?, save(Stat::Mind)?],
            strength,
        };
        Ok((figures, Reserves { strength_lost: 0, drained: 0, turnings, initiative: 0 }))
    }

    fn price(campaign: &Campaign<Self>, id: Id, spell: &Spell) -> Option<i64> {
        Some(campaign.characters.get(&id).map_or(magic::full_cost(spell), |one| one.build.cost(spell)))
    }

    fn order(battle: &mut Battle<Self>) {
        if !battle.order.is_empty() {
            return;
        }
        // A band's monsters stand together and share one profile, and so one roll.
        let mut last: Option<(&Profile<Self>, i64)> = None;
        for at in 0..battle.fighters.len() {
            let profile = battle.fighters[at].profile;
            let total = match last {
                Some((kind, total)) if std::ptr::eq(kind, profile) && profile.monster.is_some() => total,
                _ => battle.roll(combat::INITIATIVE) + profile.figures.initiative,
            };
            (battle.fighters[at].reserves.initiative, last) = (total, Some((profile, total)));
        }
        battle.order.extend(0..battle.fighters.len());
        battle.order.sort_by_key(|at| {
            let Fighter { profile, reserves, .. } = &battle.fighters[*at];
            order_of_acting(reserves.initiative, profile.figures.initiative, profile.side)
        });
    }

    #[inline]
    fn fight(battle: &mut Battle<Self>, by: usize) {
        let Fighter { profile, reserves, .. } = battle.fighters[by];
        for attack in profile.figures.attacks.get(reserves.strength_lost as usize).into_iter().flatten() {
            let Some(target) = battle.mark(by, |_| true) else { return };
            let attack = Attack { bonus: attack.bonus - reserves.drained, ..*attack };
            battle.strike(by, attack, target);
        }
    }

    #[inline]
    fn turn_undead(battle: &mut Battle<Self>, by: usize) -> bool {
        let Fighter { profile, reserves, .. } = battle.fighters[by];
        if reserves.turnings == 0 || profile.side == Side::Foes {
            return false;
        }
        let bonus = profile.figures.magic_attack - reserves.drained;
        battle.gather(Side::Foes, |foe| {
            foe.profile.monster.as_ref().is_some_and(|monster| monster.kind == MonsterKind::Undead)
                && Test::over(foe.hp, bonus).judge(HARDEST_TURNING).passed
        });
        let Some(&target) = battle.targets.iter().min_by_key(|at| battle.fighters[**at].hp) else {
            return false;
        };
        battle.fighters[by].reserves.turnings -= 1;
        let Ok(_) = combat::turn_undead(battle, by, bonus, target, "");
        true
    }

    #[inline]
    fn wound(battle: &mut Battle<Self>, at: usize, amount: i64) {
        let fighter = &mut battle.fighters[at];
        let whole = fighter.profile.figures.strength;
        let (hp, strength) = combat::wound(fighter.hp, whole - fighter.reserves.strength_lost, amount);
        (fighter.hp, fighter.reserves.strength_lost) = (hp, whole - strength);
        battle.set_status(at, combat::status(hp, strength));
    }

    fn lose_levels(battle: &mut Battle<Self>, at: usize, levels: i64) {
        battle.fighters[at].reserves.drained += levels;
    }

    /// Nobody casts the spell that would drop them.
    fn affords(caster: &Fighter<Self>, spell: usize) -> Option<i64> {
        Some(caster.profile.spells[spell].price).filter(|cost| *cost < caster.hp)
    }

    fn pay(caster: &mut Fighter<Self>, spell: usize) {
        let cost = caster.profile.spells[spell].price;
        caster.hp -= cost;
        // A monster takes the cost as wounds.
        caster.spell_cost += if caster.profile.monster.is_none() { cost } else { 0 };
    }

    fn saving_throw(fighter: &Fighter<Self>, threat: Threat) -> Test {
        let bonus = fighter.profile.figures.saves[Stat::against(threat.danger) as usize];
        Test::over(threat.strength, bonus - threat.penalty - fighter.reserves.drained)
    }
}
