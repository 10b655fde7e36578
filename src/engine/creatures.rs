//! The questions about a creature that only its rule set can answer.

use super::{Traits, prelude::*};
use crate::{
    content::{
        HitDice, Means, Menace, Monster, MonsterKind, Power, SpellList, Version, Wielders, WorkedSpell,
    },
    model::{Creature, Rank, Role},
    reader::Morale,
};

impl<R: Rules> Creature<'_, R> {
    pub fn armour_class(&self) -> Sum {
        let base = match self {
            Self::Character(character) => R::armour_class(character),
            Self::Monster(foe) => {
                // Its listed AC stands for its usual armour, so body armour counts only where it is better.
                let (gear, listed) = (&foe.pack.gear, foe.monster.ac.get());
                let armour = gear.armour().map_or(0, |(_, weight)| weight.protection());
                Sum::of(if armour > 0 { (listed - armour).max(10) } else { listed }, "")
                    .and(gear.protection())
            }
        };
        base.and(self.modifiers().sum(|modifiers| modifiers.ac))
    }
}

impl<R: Rules> Campaign<R> {
    /// A character's level counts as that many hit dice.
    pub fn hit_dice(&self, id: Id) -> Result<HitDice, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => HitDice::whole(R::summary(self, character).level),
            Creature::Monster(foe) => R::hit_dice(&foe.monster),
        })
    }

    /// The spells that a creature could name in `cast`, the way round that it casts them, with their costs.
    pub fn repertoire(&self, id: Id) -> Vec<(Version<'_>, String)> {
        let spells = match self.creature(id) {
            Ok(Creature::Character(character)) => R::castable(self, character),
            Ok(Creature::Monster(foe)) => R::monster_spells(self, &foe.monster)
                .into_iter()
                .map(|spell| (spell, format!("level {}", spell.level)))
                .collect(),
            Err(_) => Vec::new(),
        };
        let reversed = R::casts_reversed(self, id);
        spells.into_iter().map(|(spell, cost)| (spell.version(reversed), cost)).collect()
    }

    pub fn traits_of(&self, id: Id) -> Result<Traits, Refusal> {
        let (creature, monster) = (self.creature(id)?, self.monster(id).map(|foe| &foe.monster));
        let mut traits = Traits {
            ac: creature.armour_class().total(),
            hit_dice: self.hit_dice(id)?,
            ward: monster.and_then(|monster| monster.hurt_by),
            helpless: matches!(self.status(id), Status::Unconscious | Status::Dying),
            sleeps: monster.is_none_or(Monster::sleeps),
            race: self.characters.get(&id).map_or("", |character| R::summary(self, character).race),
            person: monster.is_none_or(|monster| monster.kind == MonsterKind::Humanoid),
            animal: monster.is_some_and(|monster| monster.kind == MonsterKind::Animal),
            arcane: self.can_wield(id, Wielders::MagicUsers),
            stopped_by_wards: R::WARDS_STOP_CONJURED
                && (monster.is_some_and(Monster::is_conjured) || self.role(id) == Some(Role::Summoned)),
            ..Traits::default()
        };
        traits.immune.extend(monster.into_iter().flat_map(|monster| monster.immune.iter().copied()));
        creature.modifiers().each().for_each(|(_, modifiers)| traits.take_on(modifiers));
        Ok(traits)
    }

    pub fn can_wield(&self, id: Id, users: Wielders) -> bool {
        let casts =
            |other| R::caster(self, id).is_ok_and(|caster| caster.list.is_none() || caster.list != other);
        match users {
            Wielders::Anyone => true,
            Wielders::Casters => casts(None),
            Wielders::MagicUsers => casts(Some(SpellList::Divine)),
            Wielders::Clerics => casts(Some(SpellList::Arcane)),
        }
    }

    /// What a monster's touch, gaze or breath brings, at its hit dice.
    pub fn menace(&self, monster: &Monster, means: Means) -> Result<Option<WorkedSpell>, Refusal> {
        let hit_dice = R::hit_dice(monster).dice();
        let work_out = |power: &Power| self.library.work_out(power, means.word(), hit_dice.max(1));
        let worked = monster.menace(means).map(|menace| match menace {
            Menace::Peril(peril) => work_out(&peril.power(|| R::poison(hit_dice))),
            Menace::Power(power) => work_out(power),
        });
        worked.transpose()
    }

    pub fn rank(&self, id: Id) -> Rank {
        let of_character = || Some(self.characters.get(&id)?.build.rank());
        self.monster(id).map(|foe| foe.rank).or_else(of_character).unwrap_or_default()
    }
}

pub const MORALE_DICE: Pool = Pool::d6(2);

impl<R: Rules> Campaign<R> {
    /// What a creature adds to a morale roll, unless it never checks.
    pub fn morale_of(&self, id: Id) -> Option<Sum> {
        let loyalty = self
            .characters
            .get(&id)
            .and_then(|character| character.employment.as_ref())
            .map(|job| job.loyalty.get());
        let loyalty = match loyalty {
            // The least loyal desert whatever the dice say.
            Some(..=3) => -12,
            Some(4..=6) => -2,
            Some(7..=8) => -1,
            Some(9..=12) | None => 0,
            Some(13..=14) => 1,
            Some(15..=18) => 2,
            Some(19..) => return None,
        };
        let fearless = self.monster(id).is_some_and(|foe| foe.monster.is_fearless());
        let effects = self.creature(id).ok()?.modifiers().sum(|modifiers| modifiers.morale);
        (!fearless).then(|| effects.plus(loyalty, "loyalty"))
    }
}

/// Whether a morale roll holds. It must not exceed a printed morale, or else must reach `needs`.
pub fn stands_firm(roll: i64, bonus: i64, printed: Option<Morale>, needs: i64) -> bool {
    printed.map_or(roll + bonus >= needs, |morale| roll <= morale.get() + bonus)
}
