//! One spell, once it is paid for and aimed: who is caught, who saves, and what befalls the rest.

use crate::{
    content::{Counts, Deed, Duration, SaveResult, WorkedSpell},
    engine::{About, Beat, Casting, Cause, Danger, Threat, Wound, heal, prelude::*, wound_unless_immune},
};

impl<Who: Copy + Ord> Casting<'_, Who> {
    /// Leaves in `targets` those whom it caught. Dispelling and raising happen only at the table,
    /// which goes on from there.
    pub fn work<A: Arena<Who = Who>>(&self, arena: &mut A, targets: &mut Vec<Who>) -> Result<(), A::Stop> {
        let (aimed, alone) = (!targets.is_empty(), targets.len() == 1);
        self.catch(arena, targets)?;
        match self.spell.working.does {
            Deed::Heal | Deed::Harm | Deed::Roll => self.deal_amount(arena, targets, alone),
            Deed::Slay | Deed::Rout => self.fell(arena, targets, alone),
            Deed::Affect if aimed => {
                self.drop_those_who_save(arena, targets, alone)?;
                let seconds = self.seconds(arena, alone)?;
                arena.bewitch(targets, self, seconds)
            }
            Deed::Affect | Deed::Dispel | Deed::Raise => Ok(()),
        }
    }

    /// How long it lasts, if it is timed.
    pub fn seconds<A: Arena<Who = Who>>(&self, arena: &mut A, alone: bool) -> Result<Option<i64>, A::Stop> {
        let WorkedSpell { name, lasts: Duration::For(span), secret, working, .. } = self.spell else {
            return Ok(None);
        };
        let about = if *secret { About::SecretOf(name) } else { About::Spell(name) };
        let seconds = working.lasting(arena.roll_span(self.caster, about, span)?, alone);
        if span.count.constant().is_none() {
            arena.tell(Beat::Lasts(self.spell, seconds));
        }
        Ok(Some(seconds))
    }

    /// Keeps those whom the spell can touch, and of those the weakest if it has a quota.
    fn catch<A: Arena<Who = Who>>(&self, arena: &mut A, targets: &mut Vec<Who>) -> Result<(), A::Stop> {
        let WorkedSpell { name, working, .. } = self.spell;
        let is_open = |who: Who| {
            let traits = arena.traits(who);
            working.touches(traits.person, traits.arcane, traits.sleeps || arena.is_overruled())
                && (arena.health(who).status.is_alive() || working.does == Deed::Raise)
        };
        let immune: Vec<Who> = targets.extract_if(.., |who| !is_open(*who)).collect();
        if !immune.is_empty() {
            arena.tell(Beat::Immune(name, &immune));
        }
        if working.quota.is_empty() {
            return Ok(());
        }
        let quota =
            &working.quota[working.quota_index(targets.iter().map(|who| arena.traits(*who).hit_dice))];
        let what = if quota.counts == Counts::Hd { "HD caught" } else { "creatures caught" };
        let rolled = arena.dice(self.caster, About::Spell(name)).amount(&quota.dice, what)?;
        if quota.dice.constant().is_none() {
            arena.tell(Beat::Catches(name, quota.counts, &rolled));
        }
        weakest_first(arena, targets);
        let count = quota.catches(rolled.total, targets.iter().map(|who| arena.traits(*who).hit_dice));
        if count == 0 && !targets.is_empty() {
            arena.tell(Beat::TooStrong(targets));
        }
        targets.truncate(count);
        targets.sort_unstable();
        Ok(())
    }

    /// What their save does for them, if they get one and make it.
    fn save<A: Arena<Who = Who>>(
        &self,
        arena: &mut A,
        who: Who,
        alone: bool,
    ) -> Result<Option<SaveResult>, A::Stop> {
        let working = &self.spell.working;
        let Some(save) = working.save.filter(|save| save.is_open_to(arena.traits(who).hit_dice)) else {
            return Ok(None);
        };
        let danger = if working.does == Deed::Slay { Danger::Death } else { Danger::Spell };
        let threat = Threat { danger, strength: self.strength, penalty: save.penalty_when(alone) };
        Ok(arena.saves(who, threat)?.then_some(save.result))
    }

    fn drop_those_who_save<A: Arena<Who = Who>>(
        &self,
        arena: &mut A,
        targets: &mut Vec<Who>,
        alone: bool,
    ) -> Result<(), A::Stop> {
        let mut kept = 0;
        for at in 0..targets.len() {
            if self.save(arena, targets[at], alone)?.is_none() {
                targets[kept] = targets[at];
                kept += 1;
            }
        }
        targets.truncate(kept);
        Ok(())
    }

    fn deal_amount<A: Arena<Who = Who>>(
        &self,
        arena: &mut A,
        targets: &[Who],
        alone: bool,
    ) -> Result<(), A::Stop> {
        let WorkedSpell { name, working, amount, .. } = self.spell;
        let what = match working.does {
            Deed::Heal => "healing",
            Deed::Harm => "damage",
            _ => "roll",
        };
        let rolled = arena.dice(self.caster, About::Spell(name)).amount(amount, what)?;
        if targets.is_empty() || working.does == Deed::Roll {
            arena.tell(Beat::Figure(self.spell, &rolled));
            return Ok(());
        }
        for &who in targets {
            if working.does == Deed::Heal {
                heal(arena, who, &rolled)?;
                continue;
            }
            let halved = match self.save(arena, who, alone)? {
                Some(SaveResult::Negates) => continue,
                saved => saved == Some(SaveResult::Half),
            };
            let amount = rolled.total / if halved { 2 } else { 1 };
            wound_unless_immune(
                arena,
                who,
                Wound { amount, halved, element: working.element(), cause: Cause::Spell(self, &rolled) },
            )?;
        }
        Ok(())
    }

    fn fell<A: Arena<Who = Who>>(
        &self,
        arena: &mut A,
        targets: &mut Vec<Who>,
        alone: bool,
    ) -> Result<(), A::Stop> {
        self.drop_those_who_save(arena, targets, alone)?;
        for &who in targets.iter() {
            match self.spell.working.does {
                Deed::Rout => arena.rout(who)?,
                _ => arena.kill(who, self.caster, &self.spell.name)?,
            }
        }
        if !targets.is_empty() {
            arena.tell(Beat::Felled(self.spell, targets));
        }
        Ok(())
    }
}

pub fn weakest_first<A: Arena>(arena: &A, targets: &mut [A::Who]) {
    targets.sort_unstable_by_key(|who| (arena.traits(*who).hit_dice, arena.health(*who).hp, *who));
}
