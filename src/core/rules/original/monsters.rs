//! How the 1974 rules derive a monster's hit points, attacks and saves from the shared list of monsters.

use super::{Original, Save, build::built_in_fighter};
use crate::{
    core::{
        content::{Monster, SpellEffect, SpellEffectKind},
        language::prelude::*,
        model::Vitals,
    },
    values::{Damage, HitDice},
};

/// A monster's attack bonus is its hit dice, and 1 more if they have a plus.
pub(super) fn attack_bonus(monster: &Monster) -> Sum {
    const HIGHEST_BONUS: i64 = 12;
    let hd = monster.hit_dice();
    let sum = Sum::of(hd.dice(), if hd.dice() == 0 { "under one HD" } else { "HD" })
        .plus(i64::from(hd.plus() > 0), "for its plus");
    if sum.total() > HIGHEST_BONUS { Sum::of(HIGHEST_BONUS, "at the cap") } else { sum }
}

/// The number of a monster's attacks, each against a different opponent. A hydra has one for each head.
#[inline]
pub(super) fn attacks(monster: &Monster, vitals: Vitals) -> i64 {
    if monster.heads { monster.heads_left(vitals.hp, vitals.max_hp) } else { monster.attacks.get() }
}

/// The damage of a monster's `nth` attack, from 0. The last of its listed dice serve for further attacks.
pub(super) fn damage(monster: &Monster, nth: usize, as_printed: bool) -> Damage {
    let blows = monster.blows(as_printed);
    blows.get(nth).or(blows.last()).copied().unwrap_or(Damage { pool: Pool::D6, bonus: 0 })
}

/// What a monster's d20 must reach. It saves as a fighting-man whose level is its hit dice.
pub(super) fn save(monster: &Monster, save: Save) -> i64 {
    built_in_fighter().save(monster.hit_dice().dice().max(1), save)
}

impl Monsters for Original {
    fn hit_dice(&self, monster: &Monster) -> HitDice {
        monster.hit_dice()
    }

    /// An animal that was saved without a load limit takes the limit of its kind in the list.
    fn load(&self, campaign: &Campaign, monster: &Monster) -> Option<i64> {
        let listed = || text::find_exact(&monster.name, &campaign.library.monsters)?.load;
        monster.load.or_else(listed).map(Amount::get)
    }

    fn poison(&self, _: i64) -> SpellEffect {
        SpellEffect::doing(SpellEffectKind::Drop, None)
    }

    /// A monster heals as a character does: 1 HP for each day of rest after the first.
    fn monster_recovery(&self, _: &Monster, day: i64) -> i64 {
        i64::from(day > 1)
    }

    /// A hydra has fixed HP for each head, and a monster of under one hit die rolls 1d3.
    fn monster_hp(&self, monster: &Monster) -> (Pool, i64) {
        match (monster.hit_dice(), monster.heads) {
            (hd, true) => (Pool::d6(0), Monster::HP_A_HEAD * hd.dice()),
            (hd, false) if hd.dice() == 0 => (Pool::new(1, 3), hd.plus()),
            (hd, false) => (Pool::d6(hd.dice()), hd.plus()),
        }
    }

    fn monster_rows(&self, _: &Campaign, monster: &Monster, as_printed: bool) -> Vec<Row> {
        let blows = (0..monster.blows(as_printed).len().max(1))
            .map(|nth| damage(monster, nth, as_printed).to_string())
            .collect_vec();
        let (pool, plus) = Original.monster_hp(monster);
        let hp = if monster.heads {
            format!("{plus} HP, 6 a head")
        } else {
            format!("{} HP", Damage { pool, bonus: plus })
        };
        let saves =
            Save::ALL.iter().map(|kind| format!("{kind}\u{a0}{}", save(monster, *kind))).collect_vec();
        // Any equal HP and maximum will do, since they serve only to count a hydra's heads.
        let unhurt = Vitals { hp: 1, max_hp: 1, spell_cost: 0, status: Status::Ok };
        let attacks = attacks(monster, unhurt);
        let mut rows =
            vec![Row::new("HD", monster.hit_dice(), hp), Row::bonus("Attack", &attack_bonus(monster))];
        if attacks > 1 {
            rows.push(Row::new("Attacks", attacks, "one for each opponent"));
        }
        rows.push(Row::new("Damage", blows.join("/"), ""));
        rows.push(Row::new("Saves", "", saves.join(", ")));
        rows
    }
}
