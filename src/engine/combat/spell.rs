//! One spell or power, once it is paid for and aimed: who is caught, who saves, and what befalls the rest.

use crate::{
    content::{Counts, Deed, Duration, Means, SaveResult, WorkedSpell},
    dice::Rolled,
    engine::{
        About, Beat, Casting, Cause, Danger, Origin, Threat, Traits, Wound, heal, prelude::*,
        wound_unless_immune,
    },
};

impl<Who: Copy + Ord> Casting<'_, Who> {
    /// Leaves in `targets` those on whom it worked. The table goes on from there with the deeds that
    /// only it can do.
    pub fn work<A: Arena<Who = Who>>(&self, arena: &mut A, targets: &mut Vec<Who>) -> Result<(), A::Stop> {
        let (aimed, alone) = (!targets.is_empty(), targets.len() == 1);
        self.catch(arena, targets)?;
        match self.spell.working.does {
            Deed::Roll if aimed => {
                self.deal_amount(arena, targets, alone)?;
                let seconds = self.seconds(arena, alone)?;
                arena.bewitch(targets, self, seconds)
            }
            Deed::Heal | Deed::Harm | Deed::Drop | Deed::Roll => self.deal_amount(arena, targets, alone),
            Deed::Summon => {
                let count = arena.dice(self.caster, self.about()).amount(&self.spell.amount, "number")?.total;
                let seconds = self.seconds(arena, false)?;
                arena.summon(self, count, seconds)
            }
            Deed::Slay | Deed::Rout => self.fell(arena, targets, alone),
            Deed::Affect if aimed => {
                self.drop_those_who_save(arena, targets, alone)?;
                if targets.is_empty() {
                    return Ok(());
                }
                let seconds = self.seconds(arena, alone)?;
                arena.bewitch(targets, self, seconds)
            }
            Deed::Affect | Deed::Cure | Deed::Dispel | Deed::Raise | Deed::Reincarnate | Deed::Create => {
                Ok(())
            }
        }
    }

    fn about(&self) -> About<'_, Who> {
        if let Origin::Trap { .. } = self.origin {
            About::Referees(&self.spell.name)
        } else {
            About::Spell(&self.spell.name)
        }
    }

    /// What a gravestone would say.
    pub fn cause(&self) -> &str {
        self.spell.working.peril().map_or(&self.spell.name, |peril| peril.word())
    }

    /// How long it lasts, if it is timed.
    pub fn seconds<A: Arena<Who = Who>>(&self, arena: &mut A, alone: bool) -> Result<Option<i64>, A::Stop> {
        let WorkedSpell { name, lasts: Duration::For(span), secret, working, .. } = self.spell else {
            return Ok(None);
        };
        let about = if *secret { About::Referees(name) } else { self.about() };
        let seconds = working.lasting(arena.roll_span(self.caster, about, span)?, alone);
        if span.count.constant().is_none() && self.origin == Origin::Spell {
            arena.tell(Beat::Lasts(self.spell, seconds));
        }
        Ok(Some(seconds))
    }

    /// Keeps those whom the spell can touch, and of those the weakest if it has a quota.
    fn catch<A: Arena<Who = Who>>(&self, arena: &mut A, targets: &mut Vec<Who>) -> Result<(), A::Stop> {
        let WorkedSpell { name, working, .. } = self.spell;
        let is_open = |who: Who| {
            let traits = arena.traits(who);
            // A quota is not spent on those whom the spell could make no more helpless than they are.
            let is_wasted = traits.helpless && working.modifiers.helpless && !working.quota.is_empty();
            !is_wasted
                && Traits { sleeps: traits.sleeps || arena.is_overruled(), ..traits }.is_open_to(working)
                && (arena.health(who).status.is_alive()
                    || matches!(working.does, Deed::Raise | Deed::Reincarnate))
        };
        let immune: Vec<Who> = targets.extract_if(.., |who| !is_open(*who)).collect();
        if !immune.is_empty() {
            arena.tell(Beat::Immune(self, &immune));
        }
        if working.quota.is_empty() || targets.is_empty() {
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
        if let Origin::Trap { saved } = self.origin {
            return Ok(saved.then(|| working.save.unwrap_or_default().result));
        }
        if working.magic_attack && !arena.overcomes(self.caster, who)? {
            return Ok(Some(SaveResult::Negates));
        }
        let Some(save) = working.save.filter(|save| save.is_open_to(arena.traits(who).hit_dice)) else {
            return Ok(None);
        };
        let danger = match (save.against, self.origin, working.does) {
            (Some(peril), ..) => Danger::Power(peril),
            (_, Origin::Item, _) => Danger::Wand,
            (_, Origin::Monster(Means::Breath), _) => Danger::Breath,
            (.., Deed::Slay) => Danger::Death,
            _ => Danger::Spell,
        };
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

    /// One roll serves all of its targets.
    fn deal_amount<A: Arena<Who = Who>>(
        &self,
        arena: &mut A,
        targets: &mut Vec<Who>,
        alone: bool,
    ) -> Result<(), A::Stop> {
        let WorkedSpell { working, amount, .. } = self.spell;
        let what = match working.does {
            Deed::Heal => "healing",
            Deed::Harm => "damage",
            _ => "roll",
        };
        let roll = |arena: &mut A| arena.dice(self.caster, self.about()).amount(amount, what);
        let mut rolled =
            (self.origin.is_magic() && working.does != Deed::Drop).then(|| roll(arena)).transpose()?;
        if targets.is_empty() || working.does == Deed::Roll {
            if let Some(rolled) = rolled {
                arena.tell(Beat::Figure(self.spell, &rolled));
                // The roll is how many of those named it takes.
                targets.truncate(rolled.total.try_into().unwrap_or(0));
            }
            return Ok(());
        }
        let mut kept = 0;
        for at in 0..targets.len() {
            let who = targets[at];
            let saved = if working.does == Deed::Heal { None } else { self.save(arena, who, alone)? };
            let halved = match saved {
                Some(SaveResult::Negates) => continue,
                saved => u8::from(saved == Some(SaveResult::Half)),
            };
            let rolled = match (&mut rolled, working.does) {
                (rolled, Deed::Drop) => rolled.insert(Rolled {
                    total: arena.health(who).hp.max(1),
                    working: "all that was left".into(),
                }),
                (Some(rolled), _) => rolled,
                (unrolled, _) => unrolled.insert(roll(arena)?),
            };
            let (amount, element) = (rolled.total >> halved, working.element());
            match working.does {
                Deed::Heal => heal(arena, who, rolled)?,
                _ => wound_unless_immune(
                    arena,
                    who,
                    Wound { amount, halved, element, cause: Cause::Spell(self, rolled) },
                )?,
            }
            (targets[kept], kept) = (who, kept + 1);
        }
        targets.truncate(kept);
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
                _ => arena.kill(who, self.caster, self.cause())?,
            }
        }
        if !targets.is_empty() {
            arena.tell(Beat::Felled(self, targets));
        }
        if self.spell.working.leaves_no_body {
            for &who in targets.iter() {
                arena.destroy_body(who);
            }
        }
        Ok(())
    }
}

pub fn weakest_first<A: Arena>(arena: &A, targets: &mut [A::Who]) {
    targets.sort_unstable_by_key(|who| (arena.traits(*who).hit_dice, arena.health(*who).hp, *who));
}
