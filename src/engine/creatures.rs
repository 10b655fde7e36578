//! The questions about a creature that only its rule set can answer.

use super::prelude::*;
use crate::{
    content::{HitDice, SpellList},
    model::Creature,
};

impl<R: Rules> Creature<'_, R> {
    pub fn armour_class(&self) -> Sum {
        let base = match self {
            Self::Character(character) => R::armour_class(character),
            Self::Monster(foe) => Sum::of(foe.monster.ac.get(), ""),
        };
        base.and(self.effects().sum(|modifiers| modifiers.ac))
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

    /// Whether spells for magic-users work on them.
    pub fn is_arcane(&self, id: Id) -> bool {
        R::caster(self, id).is_ok_and(|caster| caster.list != Some(SpellList::Divine))
    }
}
