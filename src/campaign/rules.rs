//! The boundary between the shared campaign and one rule set.

use std::{fmt::Debug, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    actions::{creation::Wish, weapons::Swing},
    lists::{Deed, HitDice, Library, Monster, Spell, SpellList},
    prelude::*,
    sheet::Page,
    state::{Item, Time, Vitals},
};
use crate::words::Named;

pub trait Saved: Clone + Debug + Serialize + DeserializeOwned + Send + Sync {}
impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync> Saved for T {}

/// Who a character is, in terms that every rule set has.
#[derive(Clone, Debug)]
pub struct Summary {
    pub race: &'static str,
    /// The class's lower-case id.
    pub class: String,
    /// "elf magic-user 3".
    pub title: String,
    pub level: i64,
    pub xp: i64,
    pub levels_earned: i64,
    /// Whether `level` would go through now.
    pub ready: bool,
}

/// Something that the rules invite the table to do now. It never blocks anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub text: String,
    /// The table command that accepts it.
    pub line: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Night,
    Day,
}

#[derive(Clone, Copy, Debug)]
pub struct Caster {
    pub id: Id,
    pub level: i64,
    /// Monsters may cast from either.
    pub list: Option<SpellList>,
    /// What a save or a dispelling must beat, on the rule set's own scale.
    pub strength: i64,
}

pub trait Rules: Clone + Debug + Send + Sync + 'static {
    const ID: &'static str;
    const NAME: &'static str;
    const RACES: &'static [&'static str];
    /// The ids of the ability scores, in the order that they are rolled.
    const SCORES: &'static [&'static str];

    /// The part of a character that these rules define.
    type Build: Saved;
    type Settings: Saved + Default;
    /// Whatever else these rules track for the whole campaign.
    type State: Saved + Default;
    /// A `[[class]]` table of the lists.
    type Class: Saved + Named;

    // What the rule set adds to the program.

    fn library() -> Arc<Library<Self>>;
    fn commands() -> Vec<Command<Self>>;
    /// The usual ones first, up to `spells`.
    fn fields() -> Vec<Field<Self>>;
    fn settings() -> Vec<Setting<Self>>;
    /// Its own tables for the Book.
    fn pages(_campaign: &Campaign<Self>) -> Vec<Page> {
        Vec::new()
    }
    /// Checks what the types of a loaded save cannot.
    fn check(_campaign: &Campaign<Self>) -> Result<(), Refusal> {
        Ok(())
    }

    // Characters.

    /// Each class's names, the id first.
    fn classes(campaign: &Campaign<Self>) -> Vec<Vec<String>>;
    /// Rolls up what the wish leaves open, and enlists the result.
    fn create(play: &mut Play<Self>, wish: &Wish) -> Done<Id>;
    fn summary(campaign: &Campaign<Self>, character: &Character<Self>) -> Summary;
    fn vitals(character: &Character<Self>) -> Vitals;
    fn armour_class(character: &Character<Self>) -> Sum;
    /// Short words for the party list, such as "STR -4".
    fn marks(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<String>;
    fn sections(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Section>;
    /// The boxes for pencil on a printed sheet.
    fn tallies(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row>;
    /// The rule set's own fields of a character in `show --format json`.
    fn facts(campaign: &Campaign<Self>, character: &Character<Self>) -> serde_json::Value;
    /// The rule that keeps this item from the character, if there is one.
    fn bars(campaign: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String>;
    fn may_pair(_character: &Character<Self>, _first: &Item, _second: &Item) -> bool {
        false
    }
    fn hurt(character: &mut Character<Self>, amount: i64);
    fn heal(character: &mut Character<Self>, amount: i64);
    fn slay(character: &mut Character<Self>);
    /// Recovery from a rest that has just ended.
    fn rest(play: &mut Play<Self>, id: Id, rest: Rest) -> Done;
    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Done;

    // Magic.

    /// The spells that a character could name in `cast` now, each with its cost.
    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)>;
    /// Takes the price of a spell from its caster, and says what it was.
    fn pay_for(play: &mut Play<Self>, caster: Id, spell: &Spell, reversed: bool) -> Done<String>;
    fn pay_for_scroll(_play: &mut Play<Self>, _caster: Id, _spell: &Spell) -> Done<String> {
        Ok("from a scroll".into())
    }
    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal>;
    fn casts_reversed(_campaign: &Campaign<Self>, _id: Id) -> bool {
        false
    }
    /// The spell book of a character who keeps one.
    fn book(play: &mut Play<Self>, id: Id) -> Done<&mut Vec<String>>;
    fn resists(play: &mut Play<Self>, target: Id, caster: Caster, deed: Deed, penalty: i64) -> Done<bool>;
    fn dispels(play: &mut Play<Self>, caster: Caster, effect: &str, strength: i64) -> Done<bool>;
    fn raise(play: &mut Play<Self>, id: Id) -> Done;

    // Fights.

    /// A monster's hit dice as these rules count them.
    fn hit_dice(monster: &Monster) -> HitDice;
    fn monster_hp(monster: &Monster) -> (Pool, i64);
    fn monster_rows(monster: &Monster) -> Vec<Row>;
    /// Gives newcomers to the fight their place in the order.
    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Done;
    fn new_round(_play: &mut Play<Self>) -> Done {
        Ok(())
    }
    /// One creature's attack on the first of `targets`, or on several if the rules allow.
    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Done;
    /// Called as any creature is about to take harm.
    fn struck(_play: &mut Play<Self>, _id: Id, _harm: &Harm) -> Done {
        Ok(())
    }
    /// Whether one who has just fallen was acting at the same moment, and may still strike.
    fn strikes_in_falling(_campaign: &Campaign<Self>, _id: Id) -> bool {
        false
    }
    /// Whether a monster manages to use its breath.
    fn draws_breath(_play: &mut Play<Self>, _id: Id) -> Done<bool> {
        Ok(true)
    }
    fn dodges_breath(play: &mut Play<Self>, target: Id, monster: &Monster) -> Done<bool>;
    fn drain(play: &mut Play<Self>, id: Id, levels: i64, hit_dice: Option<i64>) -> Done;
    /// The least 2d6 total that stands and fights.
    const MORALE: i64;
    /// The XP for defeating foes of these hit dice.
    fn encounter_xp(defeated: &[HitDice]) -> Sum;

    // The campaign.

    /// When something of the rule set's own next falls due.
    fn next_due(campaign: &Campaign<Self>) -> Option<Time>;
    /// Settles all that is due by now, so that `next_due` moves on.
    fn fall_due(play: &mut Play<Self>) -> Done;
    /// Moves the times in a build on to another campaign's clock.
    fn reset_clock(build: &mut Self::Build, by_seconds: i64);
    fn week_turns(_play: &mut Play<Self>) {}
    fn price_factor(_campaign: &Campaign<Self>, _buyer: Option<Id>) -> i64 {
        1
    }
    fn wandering_in_6(campaign: &Campaign<Self>) -> i64;
    /// Whether the real hours of a play session bring wandering monsters.
    fn checks_hourly(_campaign: &Campaign<Self>) -> bool {
        false
    }
    /// How many henchmen a character can lead, if there is a limit, and what that adds to loyalty.
    fn leadership(_character: &Character<Self>) -> (Option<i64>, i64) {
        (None, 0)
    }
    /// A character's figures for the Downtime tab, which rule sets with downtime commands have.
    fn downtime(_campaign: &Campaign<Self>, _character: &Character<Self>) -> Vec<Row> {
        Vec::new()
    }
    fn offers(_campaign: &Campaign<Self>) -> Vec<Offer> {
        Vec::new()
    }
    /// Short words for the header.
    fn notices(_campaign: &Campaign<Self>) -> Vec<String> {
        Vec::new()
    }
    /// The rule set's own fields of the campaign in `show --format json`.
    fn campaign_facts(_campaign: &Campaign<Self>) -> serde_json::Value {
        serde_json::json!({})
    }
}
