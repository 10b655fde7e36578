//! A monster's figures under these rules.

use super::{Original, Save, build::printed_fighter};
use crate::{
    content::{Damage, Deed, HitDice, Monster, Working},
    language::prelude::*,
    model::Vitals,
};

pub fn attack_bonus(monster: &Monster) -> Sum {
    const MOST: i64 = 12;
    let hd = monster.hit_dice();
    let sum = Sum::of(hd.dice(), if hd.dice() == 0 { "under one HD" } else { "HD" })
        .plus(i64::from(hd.plus() > 0), "for its plus");
    if sum.total() > MOST { Sum::of(MOST, "at the cap") } else { sum }
}

/// Each must be against a different opponent.
#[inline]
pub fn attacks(monster: &Monster, vitals: Vitals) -> i64 {
    if monster.heads { monster.heads_left(vitals.hp, vitals.max_hp) } else { monster.attacks.get() }
}

pub fn damage(monster: &Monster, nth: usize, as_printed: bool) -> Damage {
    let blows = monster.blows(as_printed);
    blows.get(nth).or(blows.last()).copied().unwrap_or(Damage { pool: Pool::D6, bonus: 0 })
}

pub fn save(monster: &Monster, save: Save) -> i64 {
    printed_fighter().save(monster.hit_dice().dice().max(1), save)
}

impl Monsters for Original {
    fn hit_dice(monster: &Monster) -> HitDice {
        monster.hit_dice()
    }

    /// An animal that was saved without a load has that of its kind in the list.
    fn load(campaign: &Campaign<Self>, monster: &Monster) -> Option<i64> {
        let listed = || words::find_exact(&monster.name, &campaign.library.monsters)?.load;
        monster.load.or_else(listed).map(Amount::get)
    }

    fn poison(_: i64) -> Working {
        Working::doing(Deed::Drop, None)
    }

    /// As for a character, the first day gives nothing.
    fn monster_recovery(_: &Monster, day: i64) -> i64 {
        i64::from(day > 1)
    }

    fn monster_hp(monster: &Monster) -> (Pool, i64) {
        match (monster.hit_dice(), monster.heads) {
            (hd, true) => (Pool::d6(0), Monster::HP_A_HEAD * hd.dice()),
            (hd, false) if hd.dice() == 0 => (Pool::new(1, 3), hd.plus()),
            (hd, false) => (Pool::d6(hd.dice()), hd.plus()),
        }
    }

    fn monster_rows(monster: &Monster, as_printed: bool) -> Vec<Row> {
        let blows: Vec<_> = (0..monster.blows(as_printed).len().max(1))
            .map(|nth| damage(monster, nth, as_printed).to_string())
            .collect();
        let (pool, plus) = Self::monster_hp(monster);
        let hp = if monster.heads {
            format!("{plus} HP, 6 a head")
        } else {
            format!("{} HP", Damage { pool, bonus: plus })
        };
        let saves = Save::ALL
            .iter()
            .map(|kind| format!("{kind}\u{a0}{}", save(monster, *kind)))
            .collect::<Vec<_>>()
            .join(", ");
        let attacks = attacks(monster, Vitals { hp: 1, max_hp: 1, spell_cost: 0, status: Status::Ok });
        let several = (attacks > 1).then(|| Row::new("Attacks", attacks, "one for each opponent"));
        [Row::new("HD", monster.hit_dice(), hp), Row::bonus("Attack", &attack_bonus(monster))]
            .into_iter()
            .chain(several)
            .chain([Row::new("Damage", blows.join("/"), ""), Row::new("Saves", "", saves)])
            .collect()
    }

    /// Only treasure that is spent gives experience.
    fn encounter_xp(_: &[HitDice]) -> Sum {
        Sum::default()
    }
}
