//! Works out the figures of a character or monster that depend on the rule set, such as AC and morale.

use super::{Traits, prelude::*};
use crate::{
    adventure::reader::Morale,
    core::{
        content::{
            Ability, Delivery, Monster, MonsterKind, MonsterPower, Power, RaceKey, ResolvedSpell, SpellList,
            SpellVersion, Wielders,
        },
        model::{Creature, Rank, Role},
    },
    values::HitDice,
};

pub const MORALE_DICE: Pool = Pool::d6(2);

impl Creature<'_> {
    pub fn armour_class(&self, campaign: &Campaign) -> Sum {
        let base = match self {
            Self::Character(character) => Sum::of(10, "")
                .plus(campaign.stat_bonus(character.build.scores().get(Ability::Dex)), "DEX")
                .and(character.pack.gear.protection())
                .and(campaign.innate_armour(character))
                .plus(character.ac_correction.get(), "by the referee"),
            Self::Monster(foe) => {
                // A listed AC includes the monster's usual armour, so worn armour counts only if better.
                // AC 10 is that of a creature with no armour.
                let (gear, listed) = (&foe.pack.gear, foe.monster.ac.get());
                let armour = gear.armour().map_or(0, |(_, weight)| weight.protection());
                Sum::of(if armour > 0 { (listed - armour).max(10) } else { listed }, "")
                    .and(gear.protection())
            }
        };
        base.and(self.modifiers().sum(|modifiers| modifiers.ac))
    }
}

impl Campaign {
    pub fn armour_class(&self, id: Id) -> Result<Sum, Refusal> {
        Ok(self.creature(id)?.armour_class(self))
    }

    /// Whether a creature is invisible, which is the one condition that its own attack ends.
    pub fn is_invisible(&self, id: Id) -> bool {
        self.creature(id)
            .is_ok_and(|creature| creature.modifiers().with(|modifiers| modifiers.until_attack).is_some())
    }

    /// A creature's hit dice. A character's level counts as that many.
    pub fn hit_dice(&self, id: Id) -> Result<HitDice, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => HitDice::whole(self.rules.summary(self, character).level),
            Creature::Monster(foe) => self.rules.hit_dice(&foe.monster),
        })
    }

    /// The spells that a creature could name in `cast`, reversed if it casts them so, with their costs.
    pub fn castable_spells(&self, id: Id) -> Vec<(SpellVersion<'_>, String)> {
        let spells = match self.creature(id) {
            Ok(Creature::Character(character)) => self.rules.castable(self, character),
            Ok(Creature::Monster(foe)) => self
                .rules
                .monster_spells(self, &foe.monster)
                .into_iter()
                .map(|spell| (spell, format!("level {}", spell.level)))
                .collect_vec(),
            Err(_) => Vec::new(),
        };
        let reversed = self.rules.casts_reversed(self, id);
        spells.into_iter().map(|(spell, cost)| (spell.version(reversed), cost)).collect_vec()
    }

    pub fn has_spell_to_cast(&self, id: Id) -> bool {
        self.rules.caster(self, id).is_ok() && !self.castable_spells(id).is_empty()
    }

    /// Gathers what an attacker or a spell needs to know of a creature, with its effects and worn items.
    pub fn traits_of(&self, id: Id) -> Result<Traits, Refusal> {
        let (creature, monster) = (self.creature(id)?, self.monster(id).map(|foe| &foe.monster));
        let mut traits = Traits {
            ac: creature.armour_class(self).total(),
            hit_dice: self.hit_dice(id)?,
            weapon_needed: monster.and_then(|monster| monster.hurt_by),
            helpless: matches!(self.status(id), Status::Unconscious | Status::Dying),
            sleeps: monster.is_none_or(Monster::sleeps),
            race: self
                .characters
                .get(&id)
                .map(|character| self.rules.race_and_class(self, character).0.ids().map(RaceKey::of)),
            difficulty: monster.map_or(0, |monster| self.rules.difficulty(self, monster)),
            person: monster.is_none_or(|monster| monster.kind == MonsterKind::Humanoid),
            animal: monster.is_some_and(|monster| monster.kind == MonsterKind::Animal),
            arcane: self.can_wield(id, Wielders::MagicUsers),
            stopped_by_wards: self.rules.wards_stop_conjured()
                && (monster.is_some_and(Monster::is_conjured) || self.role(id) == Some(Role::Summoned)),
            ..Traits::default()
        };
        if let Some(monster) = monster {
            traits.immune.extend(monster.immune.iter().copied());
        }
        for (_, modifiers) in creature.modifiers().each() {
            traits.add_modifiers(modifiers);
        }
        Ok(traits)
    }

    /// Whether a creature is among the `users` to whom an item's magic is limited.
    pub fn can_wield(&self, id: Id, users: Wielders) -> bool {
        let casts_other_than = |excluded| {
            self.rules.caster(self, id).is_ok_and(|caster| caster.list.is_none() || caster.list != excluded)
        };
        match users {
            Wielders::Anyone => true,
            Wielders::Casters => casts_other_than(None),
            Wielders::MagicUsers => casts_other_than(Some(SpellList::Divine)),
            Wielders::Clerics => casts_other_than(Some(SpellList::Arcane)),
        }
    }

    /// Resolves the power of a monster's touch, gaze or breath at its hit dice, if it has such a power.
    pub fn resolved_power(
        &self,
        monster: &Monster,
        means: Delivery,
    ) -> Result<Option<ResolvedSpell>, Refusal> {
        let hit_dice = self.rules.hit_dice(monster).dice();
        let resolve =
            |power: &Power| self.library.resolve_power(power, means.word(), hit_dice.max(1)).map(Some);
        match monster.power_by(means) {
            Some(MonsterPower::Affliction(affliction)) => {
                resolve(&affliction.power(|| self.rules.poison(hit_dice)))
            }
            Some(MonsterPower::Power(power)) => resolve(power),
            None => Ok(None),
        }
    }

    /// Whether a creature stands in the front rank or the second.
    pub fn rank(&self, id: Id) -> Rank {
        let of_character = || Some(self.characters.get(&id)?.build.rank());
        self.monster(id).map(|foe| foe.rank).or_else(of_character).unwrap_or_default()
    }

    /// What a creature adds to a morale roll, or `None` if it never checks morale.
    pub fn morale_of(&self, id: Id) -> Option<Sum> {
        let employment = self.characters.get(&id).and_then(|character| character.employment.as_ref());
        let loyalty = match employment.map(|employment| employment.loyalty.get()) {
            // The least loyal desert whatever the dice say.
            Some(..=3) => -12,
            Some(4..=6) => -2,
            Some(7..=8) => -1,
            Some(9..=12) | None => 0,
            Some(13..=14) => 1,
            Some(15..=18) => 2,
            // The most loyal never check morale.
            Some(19..) => return None,
        };
        let fearless = self.monster(id).is_some_and(|foe| foe.monster.is_fearless());
        let effects = self.creature(id).ok()?.modifiers().sum(|modifiers| modifiers.morale);
        (!fearless).then(|| effects.plus(loyalty, "loyalty"))
    }
}

/// Whether a morale roll passes. It must not exceed a printed morale, or without one, must reach `needs`.
pub fn stands_firm(roll: i64, bonus: i64, printed: Option<Morale>, needs: i64) -> bool {
    printed.map_or(roll + bonus >= needs, |morale| roll <= morale.get() + bonus)
}
