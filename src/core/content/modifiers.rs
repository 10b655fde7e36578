//! What a condition, a spell or a worn item changes about its bearer.

use serde::{Deserialize, Serialize};

use super::Element;
use crate::{
    text::{CollectVec, keywords},
    values::bounded::{Bonus, Bounded, Score, Small, is_default},
};

keywords! {
    /// A change to how often a creature acts.
    Pace "pace" { Haste = "haste", Slow = "slow" }
}

keywords! {
    /// A lasting harm that a cure can end.
    Ailment "ailment" { Petrification = "petrification", Curse = "curse", Disease = "disease", Poison = "poison" }
}

impl Pace {
    /// How many times an able combatant acts in this round. A slowed one acts only in odd rounds.
    pub const fn goes(pace: Option<Self>, round: i64) -> i64 {
        match pace {
            None => 1,
            Some(Self::Haste) => 2,
            Some(Self::Slow) => round % 2,
        }
    }
}

/// The changes that one effect or one equipped item makes to its bearer. The default changes nothing.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifiers {
    pub ac: Bonus,
    pub attack: Bonus,
    pub saves: Bonus,
    /// A bonus to melee damage.
    pub damage: Bonus,
    /// Extra d6s of melee damage.
    pub damage_dice: Bounded<0, 99>,
    /// HP regained each turn.
    pub regenerates: Small,
    pub morale: Bonus,
    /// A modifier to the attacks of evil foes on the bearer.
    pub evil_foes: Bonus,
    /// A modifier to the attacks of all other foes on the bearer.
    pub good_foes: Bonus,
    /// A score that replaces the bearer's MIND, in Microlite74.
    pub mind: Option<Score>,
    pub pace: Option<Pace>,
    /// The bearer cannot act, and counts as defeated.
    pub helpless: bool,
    /// The bearer cannot act, but does not count as defeated.
    pub dazed: bool,
    /// The effect ends when a blow lands, and does not work on creatures that never sleep.
    pub sleeping: bool,
    /// The bearer is turned to stone, which a forecast counts as dead.
    pub stone: bool,
    /// The bearer must save in order to use a breath weapon.
    pub choked: bool,
    pub silenced: bool,
    pub missile_proof: bool,
    pub poison_proof: bool,
    /// The bearer counts as showing a light.
    pub shines: bool,
    /// The effect ends when the bearer attacks.
    pub until_attack: bool,
    /// When an attack ends the effect for one bearer, it ends for all who share it.
    pub shared: bool,
    /// The bearer fights for the side that caused the effect.
    pub charmed: bool,
    /// The bearer stays with the party when the fight is over.
    pub captive: bool,
    /// The bearer cannot be charmed. Wards with the same figures do not stack.
    pub warded: bool,
    /// The bearer deals half damage in melee.
    pub feeble: bool,
    /// The bearer takes no damage from this element, or half if its source is magical.
    pub resists: Option<Element>,
    /// The ailment that the effect counts as, which decides what cures it.
    pub ailment: Option<Ailment>,
}

impl Modifiers {
    pub fn stops_action(&self) -> bool {
        self.helpless || self.dazed
    }

    pub fn counts_as(&self, ailment: Ailment) -> bool {
        self.ailment == Some(ailment) || (self.stone && ailment == Ailment::Petrification)
    }

    /// Whether one of the two is haste and the other slow.
    pub fn cancels(&self, other: &Self) -> bool {
        self.pace.zip(other.pace).is_some_and(|(pace, other)| pace != other)
    }

    /// Whether the two are versions of one ward, which do not stack.
    pub fn is_same_ward(&self, other: &Self) -> bool {
        self.warded && self == other
    }

    /// Whether a creature would try to resist these modifiers.
    pub fn is_harmful(&self) -> bool {
        self.stops_action()
            || (self.charmed || self.silenced || self.feeble || self.ailment.is_some())
            || self.pace == Some(Pace::Slow)
            || [self.ac, self.attack, self.saves, self.damage].iter().any(|bonus| bonus.get() < 0)
    }

    /// The modifiers as a list for a sheet, such as "+1 AC, cannot cast".
    pub fn described(self) -> String {
        let numbers = [
            (self.ac, "AC"),
            (self.attack, "attack"),
            (self.saves, "saves"),
            (self.damage, "melee damage"),
            (self.morale, "morale"),
            (self.evil_foes, "to evil foes' attacks"),
            (self.good_foes, "to good foes' attacks"),
        ];
        let flags = [
            (self.pace == Some(Pace::Haste), "two goes a round"),
            (self.pace == Some(Pace::Slow), "acts every other round"),
            (self.stops_action(), "cannot act"),
            (self.silenced, "cannot cast"),
            (self.warded, "cannot be charmed"),
            (self.feeble, "half melee damage"),
            (self.shines, "sheds light"),
            (self.missile_proof, "normal missiles miss"),
            (self.poison_proof, "immune to poison"),
            (self.until_attack, "ends on attacking"),
        ];
        let numbers = numbers
            .into_iter()
            .filter(|(bonus, _)| bonus.get() != 0)
            .map(|(bonus, what)| format!("{:+} {what}", bonus.get()));
        let flags = flags.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| what.to_owned());
        numbers
            .chain(self.mind.map(|mind| format!("MIND {mind}")))
            .chain((self.damage_dice.get() > 0).then(|| format!("+{}d6 melee damage", self.damage_dice)))
            .chain((self.regenerates.get() > 0).then(|| format!("regains {} HP a turn", self.regenerates)))
            .chain(self.resists.map(|element| format!("resists {element}")))
            .chain(flags)
            .collect_vec()
            .join(", ")
    }
}
