//! Where a fight happens: at the table, which asks, tells and saves, or in a forecast, which only counts.

use std::rc::Rc;

use crate::{
    content::{
        Counts, Element, Elements, HitDice, Means, Modifiers, Monster, Peril, Span, Ward, WorkedSpell,
        Working,
    },
    dice::{Rolled, Verdict},
    engine::{Attack, Swing, Terms, prelude::*},
    model::Vitals,
};

/// What the rules of a fight need to read, roll and change. None of these methods holds a rule of
/// its own beyond the rule set's saves and wounds, and the choices that the table leaves to people.
pub trait Arena: Sized {
    type Rules: Rules;
    type Who: Copy + Ord;
    /// What it keeps beside an attack's figures, to explain them.
    type Terms;
    type Stop;

    fn traits(&self, who: Self::Who) -> Traits;
    fn health(&self, who: Self::Who) -> Vitals;
    fn monster_of(&self, who: Self::Who) -> Option<&Monster>;
    /// What its touch, gaze or breath brings.
    fn menace_of(&self, who: Self::Who, means: Means) -> Result<Option<Rc<WorkedSpell>>, Self::Stop>;
    fn round_seconds(&self) -> i64;

    fn dice(&mut self, by: Self::Who, about: About<Self::Who>) -> impl Dice<Stop = Self::Stop>;
    /// As `dice`, where the striker may not know all that is added.
    fn dice_for(&mut self, strike: &Strike<Self>, target: Self::Who) -> impl Dice<Stop = Self::Stop> {
        self.dice(strike.by, About::Target(target))
    }
    /// How many seconds it comes to.
    fn roll_span(&mut self, by: Self::Who, about: About<Self::Who>, span: &Span) -> Result<i64, Self::Stop> {
        let count = self.dice(by, about).amount(&span.count, "duration")?.total;
        Ok((count * span.unit_seconds(self.round_seconds())).min(Span::LONGEST))
    }
    fn saves(&mut self, who: Self::Who, threat: Threat) -> Result<bool, Self::Stop>;
    /// Whether a caster wins a magic attack.
    fn overcomes(&mut self, caster: Self::Who, target: Self::Who) -> Result<bool, Self::Stop>;
    /// Whom a wild shot finds, if it went into melee.
    fn friend_in_the_way(&mut self, shooter: Self::Who) -> Result<Option<Self::Who>, Self::Stop>;
    /// Whether the referee lets a weapon hurt a monster that is proof against it.
    fn overrules_ward(&mut self, _target: Self::Who) -> Result<bool, Self::Stop> {
        Ok(false)
    }
    /// Whether the referee has said to do it anyway.
    fn is_overruled(&self) -> bool {
        false
    }
    /// Whether the target gives something up to cancel a hit. The table offers that afterwards.
    fn cancels_hit(&mut self, _target: Self::Who, _damage: i64) -> bool {
        false
    }

    fn wound(&mut self, who: Self::Who, wound: Wound<Self>) -> Result<(), Self::Stop>;
    /// `amount` is no more than their wounds.
    fn mend(&mut self, who: Self::Who, amount: i64, rolled: &Rolled) -> Result<(), Self::Stop>;
    fn drain(&mut self, who: Self::Who, levels: i64, hit_dice: i64) -> Result<(), Self::Stop>;
    fn kill(&mut self, who: Self::Who, by: Self::Who, cause: &str) -> Result<(), Self::Stop>;
    /// Records that one who has just been killed cannot be raised. A forecast raises nobody.
    fn destroy_body(&mut self, _who: Self::Who) {}
    fn rout(&mut self, who: Self::Who) -> Result<(), Self::Stop>;
    /// Puts a spell's effect on each, for so many seconds if it is timed.
    fn bewitch(
        &mut self,
        whom: &[Self::Who],
        casting: &Casting<Self::Who>,
        seconds: Option<i64>,
    ) -> Result<(), Self::Stop>;

    fn summon(
        &mut self,
        casting: &Casting<Self::Who>,
        count: i64,
        seconds: Option<i64>,
    ) -> Result<(), Self::Stop>;
    /// A forecast never strikes a sleeper.
    fn wake(&mut self, _who: Self::Who) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn tell(&mut self, _beat: Beat<Self>) {}
}

/// What an attacker or a spell needs to know of its target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub ac: i64,
    pub hit_dice: HitDice,
    pub ward: Option<Ward>,
    pub missile_proof: bool,

    /// A blow in melee hits them without a roll.
    pub helpless: bool,
    pub stone: bool,
    pub sleeps: bool,
    pub warded: bool,
    /// Whether they are a conjured creature that cannot strike the warded in melee.
    pub stopped_by_wards: bool,
    pub animal: bool,
    /// It takes nothing from the first, and half from magic of the second.
    pub immune: Elements,
    pub resists: Elements,
    /// Empty for a monster.
    pub race: &'static str,
    /// Whether spells for persons work on them, and spells for magic-users.
    pub person: bool,
    pub arcane: bool,
}

impl Traits {
    /// Whether a working can do anything to them.
    pub fn is_open_to(&self, working: &Working) -> bool {
        let modifiers = &working.modifiers;
        (self.sleeps || !modifiers.sleeping)
            && !(self.warded && modifiers.charmed)
            && (self.person || !working.persons_only)
            && (self.animal || !working.animals_only)
            && (self.arcane || !working.casters_only)
            && !self.immune.has(working.element())
    }

    /// Whether `barrier` or `keeps_off` could stop any attack on them.
    #[inline]
    pub fn stops_some_attacks(&self) -> bool {
        self.ward.is_some() || self.missile_proof || self.warded
    }

    /// Whether their ward keeps an attacker from striking them at all.
    #[inline]
    pub fn keeps_off(&self, attacker: &Self, missile: bool) -> bool {
        self.warded && attacker.stopped_by_wards && !missile
    }

    /// With one more effect or worn item.
    pub fn take_on(&mut self, modifiers: &Modifiers) {
        self.missile_proof |= modifiers.missile_proof;
        self.helpless |= modifiers.helpless;
        self.stone |= modifiers.stone;
        self.warded |= modifiers.warded;
        self.immune.extend(modifiers.poison_proof.then_some(Element::Poison));
        self.resists.extend(modifiers.resists);
    }
}

/// What a roll is for, to name it when the table is asked.
#[derive(Clone, Copy)]
pub enum About<'a, Who> {
    Target(Who),
    Spell(&'a str),
    /// A roll that the caster must not see, or a trap's.
    Referees(&'a str),
    Other(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub danger: Danger,
    /// On the rule set's own scale.
    pub strength: i64,
    pub penalty: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    Spell,
    /// A spell that kills outright.
    Death,
    Breath,
    /// Any item.
    Wand,
    Power(Peril),
}

/// One attack, with its figures against the target at hand.
pub struct Strike<A: Arena> {
    pub by: A::Who,
    /// What its roll is called.
    pub name: &'static str,
    pub attack: Attack,
    pub terms: A::Terms,
    /// The strongest ward that the weapon or its arrow gets through.
    pub edge: Option<Ward>,
    pub missile: bool,
}

impl<A: Arena<Who = Id, Terms = Terms>> Strike<A> {
    pub fn of(swing: &Swing, name: &'static str, terms: Terms, target: Option<&Monster>) -> Self {
        let terms = terms.against(target);
        Self { by: swing.by, name, attack: terms.attack(), terms, edge: swing.edge(), missile: swing.missile }
    }
}

/// A spell that has been paid for, or a power that has been set off.
pub struct Casting<'a, Who> {
    pub caster: Who,
    /// What a save or a dispelling must beat.
    pub strength: i64,
    pub spell: &'a WorkedSpell,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Spell,
    Item,
    Monster(Means),
    /// Its save has been rolled, and its victim stands in for its caster.
    Trap {
        saved: bool,
    },
}

impl Origin {
    /// Magic rolls its dice before anyone saves, and can be dispelled.
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Spell | Self::Item)
    }
}

pub struct Wound<'a, A: Arena> {
    pub amount: i64,
    /// How many times what was rolled has been halved to make `amount`.
    pub halved: u8,
    pub element: Option<Element>,
    pub cause: Cause<'a, A>,
}

pub enum Cause<'a, A: Arena> {
    /// With what the damage dice showed, and any extra ones.
    Blow(&'a Strike<A>, [i64; 2]),
    Breath(A::Who),
    Spell(&'a Casting<'a, A::Who>, &'a Rolled),
}

/// A step that changes nothing, and that the table puts into words.
pub enum Beat<'a, A: Arena> {
    ShruggedOff(&'a Strike<A>, A::Who),
    TurnedAside(&'a Strike<A>, A::Who),
    KeptOff(&'a Strike<A>, A::Who),
    Swung {
        strike: &'a Strike<A>,
        target: A::Who,
        verdict: Verdict,
        critical: bool,
    },
    Strayed(&'a Strike<A>, A::Who),
    /// A monster's hit has landed on someone who lives.
    Touched(A::Who),
    PastHealing(A::Who, &'a Rolled),
    Immune(&'a Casting<'a, A::Who>, &'a [A::Who]),
    Unharmed(Element, A::Who),
    Catches(&'a str, Counts, &'a Rolled),
    TooStrong(&'a [A::Who]),
    /// A spell's roll that fell on nobody.
    Figure(&'a WorkedSpell, &'a Rolled),
    Lasts(&'a WorkedSpell, i64),
    Felled(&'a Casting<'a, A::Who>, &'a [A::Who]),
}
