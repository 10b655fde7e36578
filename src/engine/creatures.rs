//! The questions about a creature that only its rule set can answer.

use super::{Traits, prelude::*};
use crate::{
    content::{HitDice, Monster, MonsterKind, SpellList, Version},
    model::Creature,
};

impl<R: Rules> Creature<'_, R> {
    pub fn armour_class(&self) -> Sum {
        let base = match self {
            Self::Character(character) => R::armour_class(character),
            Self::Monster(foe) => Sum::of(foe.monster.ac.get(), ""),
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
            Ok(Creature::Monster(foe)) => {
                let known = foe
                    .monster
                    .spells
                    .iter()
                    .filter_map(|name| words::find_exact(name, &self.library.spells));
                known.map(|spell| (spell, format!("level {}", spell.level))).collect()
            }
            Err(_) => Vec::new(),
        };
        let reversed = R::casts_reversed(self, id);
        spells.into_iter().map(|(spell, cost)| (spell.version(reversed), cost)).collect()
    }

    pub fn traits_of(&self, id: Id) -> Result<Traits, Refusal> {
        let (creature, monster) = (self.creature(id)?, self.monster(id).map(|foe| &foe.monster));
        Ok(Traits {
            ac: creature.armour_class().total(),
            hit_dice: self.hit_dice(id)?,
            ward: monster.and_then(|monster| monster.hurt_by),
            missile_proof: creature.modifiers().with(|modifiers| modifiers.missile_proof).is_some(),
            poison_proof: creature.modifiers().with(|modifiers| modifiers.poison_proof).is_some(),
            helpless: creature.modifiers().with(|modifiers| modifiers.helpless).is_some()
                || matches!(self.status(id), Status::Unconscious | Status::Dying),
            stone: creature.modifiers().with(|modifiers| modifiers.stone).is_some(),
            sleeps: monster.is_none_or(Monster::sleeps),
            race: self.characters.get(&id).map_or("", |character| R::summary(self, character).race),
            person: monster.is_none_or(|monster| monster.kind == MonsterKind::Humanoid),
            arcane: R::caster(self, id).is_ok_and(|caster| caster.list != Some(SpellList::Divine)),
        })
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

pub fn stands_firm<R: Rules>(roll: i64, bonus: i64) -> bool {
    roll + bonus >= R::MORALE
}
