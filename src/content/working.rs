//! What happens to a creature, as data. A spell, a potion, a wand, a monster's touch and a trap are
//! each a `Working` and a duration, from a different source.

use serde::{Deserialize, Serialize};

use super::{Ailment, Condition, Element, HitDice, Modifiers, Span, Template};
use crate::{
    bounded::{Bonus, Small, is_default},
    dice::Expr,
    refusal::Refusal,
    words::keywords,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Working {
    #[serde(skip_serializing_if = "is_default")]
    pub does: Deed,
    /// Dice to heal, harm, bring or report; for raising, the days allowed since death.
    #[serde(skip_serializing_if = "is_default")]
    pub amount: Option<Template>,
    /// What a reported roll counts.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    /// What those affected are called, if not by the spell's name.
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
    /// What it ends. Whoever has that is spared the rest of it.
    #[serde(skip_serializing_if = "is_default")]
    pub cures: Option<Ailment>,
    #[serde(skip_serializing_if = "is_default")]
    pub brings: Brings,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<SpellSave>,
    /// Whether the caster must win a magic attack, in rules that have one.
    #[serde(skip_serializing_if = "is_default")]
    pub magic_attack: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub most_targets: Option<Small>,
    #[serde(skip_serializing_if = "is_default")]
    pub quota: Vec<Quota>,
    #[serde(skip_serializing_if = "is_default")]
    pub persons_only: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub animals_only: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub casters_only: bool,
    /// Whether a dispelling leaves the spells of the caster's own side.
    #[serde(skip_serializing_if = "is_default")]
    pub spares_own: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub save_every: Option<Template>,
    #[serde(skip_serializing_if = "is_default")]
    pub aim: Aim,
    #[serde(skip_serializing_if = "is_default")]
    pub fire: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cold: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub poison: bool,
    /// Whether those whom it slays leave nothing to raise.
    #[serde(skip_serializing_if = "is_default")]
    pub leaves_no_body: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deed {
    #[default]
    Affect,
    Heal,
    Harm,
    /// To 0 HP.
    Drop,
    Slay,
    Rout,
    /// Nothing but what `cures` names.
    Cure,
    Dispel,
    Raise,
    Reincarnate,
    Summon,
    Create,
    Roll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    #[default]
    Foes,
    /// The caster, unless someone is named.
    Caster,
    Ally,
    Allies,
}

/// The monsters that are summoned, or the item that is created.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Brings {
    /// The caster chooses one.
    pub kinds: Vec<String>,
    /// Whether they come by turns instead.
    #[serde(skip_serializing_if = "is_default")]
    pub mixed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hd: Option<Template>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<Template>,
}

keywords! {
    Peril "power" { Paralysis = "paralysis", Petrification = "petrification", Poison = "poison" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellSave {
    pub result: SaveResult,
    /// What it is saved against as, if not as its source usually is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<Peril>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub penalty: Bonus,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alone_penalty: Bonus,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alone_doubles: bool,
    /// Weaker creatures get no save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_hd: Small,
}

impl Brings {
    /// How many of `count` are of the `nth` of so many kinds.
    pub fn share(count: i64, nth: i64, kinds: usize) -> i64 {
        (count + nth) / kinds as i64
    }
}

impl SpellSave {
    pub fn that(result: SaveResult) -> Self {
        Self { result, ..Self::default() }
    }

    pub fn is_open_to(self, hit_dice: HitDice) -> bool {
        hit_dice.dice() >= self.from_hd.get()
    }

    pub fn penalty_when(self, alone: bool) -> i64 {
        self.penalty.get() + if alone { self.alone_penalty.get() } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SaveResult {
    #[default]
    Negates,
    Half,
}

/// How many a spell catches, weakest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    pub dice: Expr,
    pub counts: Counts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to_hd: Option<HitDice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    Hd,
    Creatures,
}

impl Quota {
    pub fn covers(&self, hit_dice: HitDice) -> bool {
        self.up_to_hd.is_none_or(|most| hit_dice <= most)
    }

    /// How many of `weakest_first` a roll of `budget` catches.
    pub fn catches(&self, mut budget: i64, weakest_first: impl Iterator<Item = HitDice>) -> usize {
        let affordable = |hit_dice: &HitDice| {
            budget -= if self.counts == Counts::Hd { hit_dice.dice().max(1) } else { 1 };
            budget >= 0 && self.covers(*hit_dice)
        };
        weakest_first.take_while(affordable).count()
    }
}

impl Working {
    pub fn doing(does: Deed, amount: Option<&Expr>) -> Self {
        Self { does, amount: amount.map(Template::plain), ..Self::default() }
    }

    pub fn inflicting(condition: Condition) -> Self {
        Self { condition: Some(condition.name), modifiers: condition.modifiers, ..Self::default() }
    }

    pub fn peril(&self) -> Option<Peril> {
        self.save?.against
    }

    pub fn element(&self) -> Option<Element> {
        let poison = (self.poison || self.peril() == Some(Peril::Poison)).then_some(Element::Poison);
        self.fire.then_some(Element::Fire).or(self.cold.then_some(Element::Cold)).or(poison)
    }

    pub(super) fn is_hostile(&self) -> bool {
        self.aim == Aim::Foes
            && matches!(self.does, Deed::Affect | Deed::Harm | Deed::Drop | Deed::Slay | Deed::Rout)
    }

    /// How long it lasts, given its usual span and whether it has a single target.
    pub fn lasting(&self, span: i64, alone: bool) -> i64 {
        if alone && self.save.is_some_and(|save| save.alone_doubles) { 2 * span } else { span }
    }

    /// The first quota that covers the weakest target.
    pub fn quota_index(&self, targets: impl Iterator<Item = HitDice>) -> usize {
        let place = |hit_dice| self.quota.iter().position(|quota| quota.covers(hit_dice));
        targets.filter_map(place).min().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub enum Duration {
    Instant,
    Concentration,
    For(Span),
    UntilEnded,
    /// As long as the item that it comes from.
    WhileWorn,
    /// The rules give none.
    Unstated,
}

impl Duration {
    pub fn of(template: Option<&Template>, level: i64) -> Self {
        match template.map(|text| text.at(level).to_lowercase()).unwrap_or_default().as_str() {
            "instant" => Self::Instant,
            "concentration" => Self::Concentration,
            "while worn" => Self::WhileWorn,
            text if text.starts_with("until") => Self::UntilEnded,
            text => text.parse().map_or(Self::Unstated, Self::For),
        }
    }
}

/// A spell or a power, with its figures worked out for one level.
#[derive(Clone, Debug)]
pub struct WorkedSpell {
    pub name: String,
    pub working: Working,
    /// Without one, it is only timed.
    pub has_working: bool,
    pub level: i64,
    pub amount: Expr,
    pub lasts: Duration,
    pub save_every: Option<Span>,
    pub secret: bool,
}

impl WorkedSpell {
    /// Whether it does its targets ill, which gives away an invisible caster.
    pub fn is_hostile(&self) -> bool {
        self.has_working && self.working.is_hostile()
    }

    /// Whether it comes to nothing unless it falls on someone.
    pub fn needs_target(&self) -> bool {
        self.has_working && !matches!(self.working.does, Deed::Summon | Deed::Create | Deed::Roll)
    }

    pub fn new(
        name: &str,
        working: Option<&Working>,
        duration: Option<&Template>,
        level: i64,
    ) -> Result<Self, Refusal> {
        let (has_working, working) = (working.is_some(), working.cloned().unwrap_or_default());
        let lasts = match (Duration::of(duration, level), working.does) {
            (Duration::Unstated, Deed::Affect | Deed::Summon) if has_working => Duration::UntilEnded,
            (lasts, _) => lasts,
        };
        Ok(Self {
            name: name.to_owned(),
            amount: working.amount.as_ref().map_or(Ok(Expr::number(1)), |dice| dice.at(level).parse())?,
            save_every: working.save_every.as_ref().map(|every| every.at(level).parse()).transpose()?,
            secret: false,
            has_working,
            level,
            lasts,
            working,
        })
    }
}
