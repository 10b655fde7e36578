//! The boundary between the shared engine and one rule set: a trait for each subject.
//!
//! A method that takes a `Play` may roll, ask, tell and refuse, and need not tidy up after a refusal,
//! because the action's copy of the campaign is thrown away. A method that takes a `Campaign` is
//! called to draw every frame, so it must be quick.

use std::collections::BTreeMap;

use super::{Page, Swing, Threat, prelude::*};
use crate::{
    content::{HitDice, Item, Monster, Spell, SpellList, Working},
    model::{Alignment, Time},
};

/// All that the engine asks of a rule set.
pub trait Rules: Creation + Characters + Magic + Monsters + Combat + Calendar + Sheets {}
impl<R: Creation + Characters + Magic + Monsters + Combat + Calendar + Sheets> Rules for R {}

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
    /// The id of their highest score.
    pub best_score: &'static str,
}

/// Something that the rules invite the table to do now. It never blocks anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub text: String,
    pub action: Action,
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

/// What was asked of a new character. The rest is left to the dice.
#[derive(Clone, Debug, Default)]
pub struct NewCharacter {
    pub name: Option<String>,
    pub race: Option<String>,
    /// The class's id.
    pub class: Option<String>,
    pub level: Level,
    pub alignment: Option<Alignment>,
    pub standing: Standing,
    /// By the ids in `System::SCORES`. These are final, with any race's bonus in them.
    pub scores: BTreeMap<&'static str, Bounded<1, 99>>,
    /// Whether maximum HP was given, so that there is none to roll.
    pub has_hp: bool,
    pub book: Option<Vec<String>>,
    pub signatures: Option<Vec<String>>,
    /// What there is for a kit, if it is not rolled. They keep none of it.
    pub allowance: Option<Money>,
}

/// What a wizard tells a newcomer about some of its questions.
#[derive(Clone, Copy, Debug)]
pub struct Guidance {
    /// Its step of making a character, if it is one.
    pub step: Option<&'static str>,
    pub keys: &'static [&'static str],
    pub text: &'static str,
}

pub trait Creation: System {
    /// For the questions of `create`, in order, and those of a new level.
    const GUIDANCE: &'static [Guidance];

    /// Each class's names, the id first.
    fn classes(campaign: &Campaign<Self>) -> Vec<Vec<String>>;
    /// Rolls up what `wanted` leaves open, and enlists the result.
    fn create(play: &mut Play<Self>, wanted: &NewCharacter) -> Played<Id>;
}

/// What follows from a character's race, class and level.
pub trait Characters: System {
    fn summary(campaign: &Campaign<Self>, character: &Character<Self>) -> Summary;
    /// What stands between them and their next level, as a sentence.
    fn next_level(campaign: &Campaign<Self>, character: &Character<Self>) -> String;

    fn armour_class(character: &Character<Self>) -> Sum;
    /// The rule that keeps this item from the character, if there is one.
    fn bars(campaign: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String>;
    /// How fast they move, where what they carry can slow them.
    fn pace(_character: &Character<Self>) -> Option<i64> {
        None
    }

    fn may_pair(_character: &Character<Self>, _first: &Item, _second: &Item) -> bool {
        false
    }
    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Played;
    /// Called when an employer has paid wages, for rules that reward it.
    fn wages_paid(_play: &mut Play<Self>, _employer: Id, _wages: Money) -> Played {
        Ok(())
    }
    /// Takes over a payment whose purpose has a rule of its own, and says whether it did.
    fn pays_by_own_rule(
        _play: &mut Play<Self>,
        _payers: &[Id],
        _each: Money,
        _purpose: &str,
    ) -> Played<bool> {
        Ok(false)
    }
    /// How many henchmen a character can lead, if there is a limit, and what that adds to loyalty.
    fn leadership(_character: &Character<Self>) -> (Option<i64>, i64) {
        (None, 0)
    }
}

/// Who casts what, and at what price. What a spell does is in the lists.
pub trait Magic: System {
    /// The spells that a character could name in `cast` now, each with its cost.
    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)>;
    /// Whether a character could come to cast or choose this spell without more play at the table.
    fn is_within_reach(campaign: &Campaign<Self>, character: &Character<Self>, spell: &Spell) -> bool;

    /// Takes the price of a spell from its caster, and says what it was.
    fn pay_for(play: &mut Play<Self>, caster: Id, spell: &Spell, reversed: bool) -> Played<String>;
    fn pay_for_scroll(_play: &mut Play<Self>, _caster: Id, _spell: &Spell) -> Played<String> {
        Ok("from a scroll".into())
    }
    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal>;
    fn casts_reversed(_campaign: &Campaign<Self>, _id: Id) -> bool {
        false
    }
    /// The spell book of a character who keeps one.
    fn book(play: &mut Play<Self>, id: Id) -> Played<&mut Vec<String>>;
    fn dispels(
        play: &mut Play<Self>,
        caster: Caster,
        bearer: Id,
        effect: &str,
        strength: i64,
    ) -> Played<bool>;
    /// Whether a caster wins a magic attack. Rules that have none let it through.
    fn overcomes(_play: &mut Play<Self>, _caster: Id, _target: Id) -> Played<bool> {
        Ok(true)
    }
    /// A new body has none of the old one's frailty.
    fn raise(play: &mut Play<Self>, id: Id, new_body: bool) -> Played;
    /// What a save against an item must beat.
    const ITEM_STRENGTH: i64;
}

/// How these rules read the shared list of monsters.
pub trait Monsters: System {
    /// The least 2d6 total that stands and fights, in an ordinary check.
    const MORALE: i64 = 6;
    /// A monster's hit dice as these rules count them.
    fn hit_dice(monster: &Monster) -> HitDice;
    /// What a save against its breath must beat, where saves have a difficulty.
    fn difficulty(_monster: &Monster) -> i64 {
        0
    }
    /// What the poison of a monster of these hit dice does on a failed save.
    fn poison(hit_dice: i64) -> Working;
    /// The most coins that it can carry, if these rules set a limit.
    fn load(_campaign: &Campaign<Self>, _monster: &Monster) -> Option<i64> {
        None
    }
    /// The spells that it can cast.
    fn monster_spells<'a>(campaign: &'a Campaign<Self>, monster: &Monster) -> Vec<&'a Spell> {
        campaign.library.spells_named(&monster.spells)
    }
    /// The HP that it regains on this day of a rest, or for 0, in one night.
    fn monster_recovery(monster: &Monster, day: i64) -> i64;
    fn monster_hp(monster: &Monster) -> (Pool, i64);
    fn monster_rows(monster: &Monster, as_printed: bool) -> Vec<Row>;
    /// The XP for defeating foes of these hit dice.
    fn encounter_xp(defeated: &[HitDice]) -> Sum;
}

pub trait Combat: System {
    /// Whether a natural 20 that hits deals the dice's maximum.
    const CRITICAL_HITS: bool = false;
    /// Whether a missile's natural 1 into melee hits a friend.
    const WILD_SHOTS: bool = false;
    /// Whether a ward, such as Protection from Evil, keeps conjured creatures from striking in melee.
    const WARDS_STOP_CONJURED: bool = false;

    /// Gives newcomers to the fight their place in the order.
    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Played;
    fn new_round(_play: &mut Play<Self>) -> Played {
        Ok(())
    }
    /// One creature's go: a `blow` at the first of `targets`, or several if the rules allow.
    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Played;
    /// Called as any creature is about to take harm.
    fn struck(_play: &mut Play<Self>, _id: Id, _harm: &Harm) -> Played {
        Ok(())
    }
    /// Called as a monster's power is about to put this condition on its victim.
    fn hit_inflicts(_play: &mut Play<Self>, _id: Id, _condition: &str) -> Played {
        Ok(())
    }
    /// Whether one who has just fallen was acting at the same moment, and may still strike.
    fn strikes_in_falling(_campaign: &Campaign<Self>, _id: Id) -> bool {
        false
    }
    /// Whether a monster manages to use its breath.
    fn draws_breath(_play: &mut Play<Self>, _id: Id) -> Played<bool> {
        Ok(true)
    }
    fn saves(play: &mut Play<Self>, id: Id, threat: Threat) -> Played<bool>;

    fn drain(play: &mut Play<Self>, id: Id, levels: i64, hit_dice: Option<i64>) -> Played;
    fn offers(_campaign: &Campaign<Self>) -> Vec<Offer> {
        Vec::new()
    }
}

/// What hangs on the clock and the week.
pub trait Calendar: System {
    /// When something of the rule set's own next falls due.
    fn next_due(campaign: &Campaign<Self>) -> Option<Time>;
    /// Settles all that is due by now, so that `next_due` moves on.
    fn fall_due(play: &mut Play<Self>) -> Played;
    /// Moves the times in a build on to another campaign's clock.
    fn reset_clock(build: &mut Self::Build, by_seconds: i64);
    /// `ended` is the play session whose end turns it, if one does.
    fn week_turns(_play: &mut Play<Self>, _ended: Option<Amount>) {}
    fn price_factor(_campaign: &Campaign<Self>, _buyer: Option<Id>) -> i64 {
        1
    }
    fn wandering_in_6(campaign: &Campaign<Self>) -> i64;
    /// How often a check falls due in a place, or 0 for never.
    fn turns_between_checks(_campaign: &Campaign<Self>) -> i64 {
        0
    }

    /// Whether the real hours of a play session bring wandering monsters.
    fn checks_hourly(_campaign: &Campaign<Self>) -> bool {
        false
    }
}

/// What is shown. None of it is the referee's secret, apart from `notices` and `campaign_facts`.
pub trait Sheets: System {
    /// Short words for the party list, such as "STR -4".
    fn marks(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<String>;
    fn sections(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Section>;
    /// The boxes for pencil on a printed sheet.
    fn tallies(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row>;
    /// The rule set's own fields of a character in `show --format json`.
    fn facts(campaign: &Campaign<Self>, character: &Character<Self>) -> serde_json::Value;
    /// A character's figures for the Downtime tab, which rule sets with downtime commands have.
    fn downtime(_campaign: &Campaign<Self>, _character: &Character<Self>) -> Vec<Row> {
        Vec::new()
    }
    /// Its own tables for the Book.
    fn pages(_campaign: &Campaign<Self>) -> Vec<Page> {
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

impl NewCharacter {
    /// Whether the dice make them, and they are not copied from paper.
    pub fn is_rolled<R: System>(&self) -> bool {
        self.standing != Standing::Foe && self.scores.len() < R::SCORES.len()
    }
}
