//! The boundary between a forecast and one rule set. A simulated fight is on plain figures, with
//! nothing asked, told or saved, so that thousands can be fought in the time of one key press.

use super::{Battle, Fighter};
use crate::{
    core::{
        content::Spell,
        engine::Threat,
        language::Rules,
        model::{Campaign, Id},
    },
    values::{dice::Test, refusal::Refusal},
};

/// The most spells that one caster chooses among.
pub const MOST_SPELLS: usize = 32;

/// What a forecast needs from a rule set. Combatants are named by their index in `Battle::fighters`.
pub trait Simulated: Rules + Sized + 'static {
    /// The rule set as a value. Calls through this constant are resolved when the forecast is compiled.
    const RULES: &'static Self;

    /// The numbers that these rules read from a combatant.
    type Figures;
    /// What a combatant uses up or loses in a fight, apart from HP.
    type Reserves: Copy;
    /// What one spell takes from its caster.
    type Price: Copy;

    /// Reads a creature's numbers. `campaign` is a scratch copy, where a change may be tried and undone.
    fn figures(campaign: &mut Campaign, id: Id) -> Result<(Self::Figures, Self::Reserves), Refusal>;
    /// What a spell costs this caster, or `None` if they cannot cast it today.
    fn price(campaign: &Campaign, id: Id, spell: &Spell) -> Option<Self::Price>;

    /// What it costs to read a spell from a scroll, if anything.
    fn scroll_price(_campaign: &Campaign, _id: Id, _spell: &Spell) -> Option<Self::Price> {
        None
    }

    /// Sets `battle.order` for a round. The order is empty if initiative has yet to be rolled.
    fn order(battle: &mut Battle<Self>);
    /// Whether one who has just fallen still strikes this round.
    fn strikes_falling(_fighter: &Fighter<Self>) -> bool {
        false
    }
    /// Takes one go with whatever weapon is in hand.
    fn fight(battle: &mut Battle<Self>, actor: usize);
    /// Turns undead if that is worth a go, and says whether it took one.
    fn turn_undead(battle: &mut Battle<Self>, actor: usize) -> bool;
    /// Deals damage to a character, with whatever follows at 0 HP. Damage to a monster does not come here.
    fn wound(battle: &mut Battle<Self>, target: usize, amount: i64);
    fn lose_levels(battle: &mut Battle<Self>, target: usize, levels: i64);

    /// The HP that the caster's spell of this index would cost, or `None` if they cannot spare its price.
    fn affords(caster: &Fighter<Self>, spell: usize, price: Self::Price) -> Option<i64>;
    fn pay(caster: &mut Fighter<Self>, spell: usize, price: Self::Price);
    fn saving_throw(fighter: &Fighter<Self>, threat: Threat) -> Test;
    /// What a caster of this level rolls to end an effect of this strength.
    fn dispelling(caster: &Fighter<Self>, level: i64, strength: i64) -> Test;

    /// The roll for a magic attack, in rules that have one.
    fn magic_attack(_caster: &Fighter<Self>, _target: &Fighter<Self>) -> Option<Test> {
        None
    }

    /// How much an effect that lowers MIND has taken from the strength of the fighter's own spells.
    fn mind_bonus_lost(_fighter: &Fighter<Self>) -> i64 {
        0
    }

    /// Whether the fighter gives something up, such as a shield, to cancel a hit.
    fn cancels_hit(_fighter: &mut Fighter<Self>, _damage: i64) -> bool {
        false
    }
}
