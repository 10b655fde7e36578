//! A monster's figures under these rules.

use super::{Class, M74, Stat, build::stat_bonus};
use crate::{
    content::{Damage, Deed, HitDice, Monster, MonsterKind, Spell, SpellList, Working},
    language::prelude::*,
};

/// Pluses and minuses are dropped, and fractions are raised to one.
pub fn hit_dice(monster: &Monster) -> i64 {
    monster.hd.dice().max(1) + monster.levels.get()
}

fn hit_die(monster: &Monster) -> u32 {
    if matches!(monster.kind, MonsterKind::Dragon | MonsterKind::Demon | MonsterKind::Undead) { 8 } else { 6 }
}

/// Nothing, unless the referee gave it that stat.
pub fn bonus(monster: &Monster, stat: Stat) -> i64 {
    monster.scores.get(stat.word()).map_or(0, |score| stat_bonus(score.get()))
}

pub fn class(monster: &Monster) -> Option<Class> {
    Class::ALL.iter().copied().find(|class| class.word() == monster.class && monster.levels.get() > 0)
}

fn fighter_bonus(monster: &Monster) -> i64 {
    class(monster).map_or(0, |class| class.fighter_bonus(monster.levels.get()))
}

pub fn hit_dice_and(monster: &Monster, stat: Stat) -> Sum {
    Sum::of(hit_dice(monster), "HD").plus(bonus(monster, stat), stat.label())
}

pub fn attack(monster: &Monster, stat: Stat) -> Sum {
    hit_dice_and(monster, stat)
        .plus(if monster.intelligent { 3 } else { 0 }, "intelligent")
        .plus(if stat == Stat::Mind { 0 } else { fighter_bonus(monster) }, "fighter")
}

pub fn damage(monster: &Monster, missile: bool, as_printed: bool) -> (Pool, Sum) {
    match monster.blows(as_printed).first().copied() {
        Some(Damage { pool, bonus }) => {
            (pool, Sum::default().plus(bonus, "").plus(fighter_bonus(monster), "fighter"))
        }
        None => {
            let strength = if missile { 0 } else { bonus(monster, Stat::Str) };
            (
                Pool::new(1, hit_die(monster)),
                Sum::default()
                    .plus(hit_dice(monster) / 2, "half HD")
                    .plus(strength, "STR")
                    .plus(fighter_bonus(monster), "fighter"),
            )
        }
    }
}

impl Monsters for M74 {
    fn hit_dice(monster: &Monster) -> HitDice {
        HitDice::whole(hit_dice(monster))
    }

    /// The DC of its spells and its breath.
    fn difficulty(monster: &Monster) -> i64 {
        10 + monster.caster_level() + bonus(monster, Stat::Mind)
    }

    fn poison(hit_dice: i64) -> Working {
        Working::doing(Deed::Harm, Some(&Pool::d6(hit_dice.max(1)).into()))
    }

    /// With a class, it has every spell of its levels, unless a magic-user was given a book.
    fn monster_spells<'a>(campaign: &'a Campaign<Self>, monster: &Monster) -> Vec<&'a Spell> {
        let (library, highest) = (&campaign.library, (monster.levels.get() + 1) / 2);
        let list = class(monster)
            .and_then(Class::spell_list)
            .filter(|list| *list == SpellList::Divine || monster.spells.is_empty());
        let of_class = list
            .into_iter()
            .flat_map(|list| library.spells_of(list))
            .filter(|spell| spell.level.get() <= highest && !monster.spells.contains(&spell.name));
        library.spells_named(&monster.spells).into_iter().chain(of_class).collect()
    }

    fn monster_recovery(monster: &Monster, _: i64) -> i64 {
        (hit_dice(monster) + 1) / 2
    }

    fn monster_hp(monster: &Monster) -> (Pool, i64) {
        (Pool::new(hit_dice(monster) as u32, hit_die(monster)), 0)
    }

    fn monster_rows(monster: &Monster, as_printed: bool) -> Vec<Row> {
        let (pool, extra) = damage(monster, false, as_printed);
        let mut rows = vec![
            Row::new("HD", hit_dice(monster), format!("{} HP", Self::monster_hp(monster).0)),
            Row::bonus("Attack", &attack(monster, Stat::Str)),
            Row::new("Damage", Damage { pool, bonus: extra.total() }, extra),
            Row::new("Saves", format!("{:+}", hit_dice(monster)), "its HD"),
        ];
        if !monster.spells.is_empty()
            || class(monster).and_then(Class::spell_list).is_some()
            || monster.breath.is_some()
        {
            rows.push(Row::new("DC", Self::difficulty(monster), "of its spells and breath"));
        }
        rows
    }

    fn encounter_xp(defeated: &[HitDice]) -> Sum {
        let Some(highest) = defeated.iter().max() else { return Sum::default() };
        Sum::of(highest.dice(), "for the highest HD")
            .plus(defeated.len().ilog2().into(), format!("for {} foes", defeated.len()))
    }
}
