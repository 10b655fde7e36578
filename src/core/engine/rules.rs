//! The boundary between the shared engine and one rule set: a trait for each subject.
//!
//! A method that takes a `Play` may roll, ask, tell and refuse, and need not tidy up after a refusal,
//! because the action's copy of the campaign is thrown away. A method that takes a `Campaign` is
//! called to draw every frame, so it must be quick.

use std::{fmt::Debug, sync::Arc};

use super::{Page, Swing, Threat, prelude::*};
use crate::{
    core::{
        content::{Ability, Class, Item, Library, Monster, Race, Spell, SpellEffect, SpellList},
        model::{Alignment, AnyBuild, Rest, Time},
    },
    values::HitDice,
};

/// A rule set's scores and lists.
pub trait System: Debug + Send + Sync {
    /// The ability scores, in the order that they are rolled.
    fn scores(&self) -> &'static [Ability];
    /// The built-in lists, before any homebrew.
    fn library(&self) -> Arc<Library>;
    /// Checks what the types of a loaded character cannot. A fault begins with the field of the build that has it.
    fn check(&self, character: &Character) -> Result<(), Refusal>;
    /// The names of the saving throws. Unless a rule set has its own, each score is one.
    fn save_names(&self) -> Vec<&'static str> {
        self.scores().iter().map(|score| score.word()).collect_vec()
    }
}

/// Who a character is, in terms that every rule set has.
#[derive(Clone, Debug)]
pub struct CharacterSummary {
    /// The race, class and level, as in "elf magic-user 3".
    pub title: String,
    pub level: i64,
    pub xp: i64,
    pub levels_earned: i64,
    /// Whether the `level` command would go through now.
    pub ready: bool,
}

/// One way for a character to turn gold into XP.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct XpPrice {
    /// The command, which takes the gold and then one of any `purposes`.
    pub verb: &'static str,
    pub about: &'static str,
    pub purposes: Vec<String>,
    pub xp_for_100_gp: i64,
    /// The least gp that would earn the next level, unless that is earned or past the cap.
    pub gp_for_level: Option<i64>,
}

/// An action that the rules suggest now. It never blocks anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub text: String,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub struct Caster {
    pub id: Id,
    pub level: i64,
    /// The list that the caster uses, or `None` for a monster that may cast from either.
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
    /// The scores that were given. They are final, with any race's bonus in them.
    pub scores: SortedMap<Ability, Bounded<1, 99>>,
    /// Whether maximum HP was given, as from a paper sheet, so that there is none to roll.
    pub has_typed_hp: bool,
    pub book: Option<Vec<String>>,
    pub signatures: Option<Vec<String>>,
    /// The money for a starting kit, if that is not rolled. The character keeps none of the change.
    pub allowance: Option<Money>,
}

pub trait Creation: System {
    /// Rolls up what `wanted` leaves open, and adds the character to the campaign.
    fn create(&self, play: &mut Play, wanted: &NewCharacter) -> Played<Id>;
}

/// What follows from a character's race, class and level.
pub trait Characters: System {
    fn summary(&self, campaign: &Campaign, character: &Character) -> CharacterSummary;
    /// A sentence that says what stands between the character and their next level.
    fn next_level(&self, campaign: &Campaign, character: &Character) -> String;

    fn race_and_class<'a>(&self, campaign: &'a Campaign, character: &'a Character) -> (&'a Race, &'a Class);
    /// The character's build with what it saves of the table's rules brought up to date, unless it already is.
    fn refreshed_build(&self, campaign: &Campaign, character: &Character) -> Option<AnyBuild>;
    /// Applies the recovery from a rest that has just ended. It is never called for the dead.
    fn rest(&self, play: &mut Play, id: Id, rest: Rest) -> Played;

    /// How a new level's hit dice count, for a player.
    fn about_level_dice(&self) -> &'static str {
        "The roll is added to your HP."
    }

    /// The ways in which gold buys XP, if it does, and the XP that the next level lacks.
    fn xp_prices(&self, _campaign: &Campaign, _character: &Character) -> (Vec<XpPrice>, Option<i64>) {
        (Vec::new(), None)
    }

    /// The level at which a race stops, if its list gives it no cap.
    fn highest_level(&self, _campaign: &Campaign) -> i64 {
        Level::clamped(i64::MAX).get()
    }

    /// A rule other than their class's that keeps this item from the character, if there is one.
    fn rule_against_using(&self, _character: &Character, _item: &Item) -> Option<&'static str> {
        None
    }

    /// How fast the character moves, under rules where a load can slow them.
    fn pace(&self, _character: &Character) -> Option<i64> {
        None
    }

    /// Whether the character may fight with both of these weapons at once.
    fn may_pair(&self, _campaign: &Campaign, _character: &Character, _first: &Item, _second: &Item) -> bool {
        false
    }
    fn award(&self, play: &mut Play, id: Id, xp: i64) -> Played;
    /// Called when an employer has paid wages, for rules that reward it.
    fn wages_paid(&self, _play: &mut Play, _employer: Id, _wages: Money) -> Played {
        Ok(())
    }
    /// Takes over a payment whose purpose has a rule of its own, and says whether it did.
    fn pays_by_own_rule(
        &self,
        _play: &mut Play,
        _payers: &[Id],
        _each: Money,
        _purpose: &str,
    ) -> Played<bool> {
        Ok(false)
    }
    /// Returns the most henchmen that a character can lead, if there is a limit, and their bonus to loyalty.
    fn leadership(&self, _character: &Character) -> (Option<i64>, i64) {
        (None, 0)
    }
}

/// Who casts what, and at what price. What a spell does is in the lists.
pub trait Magic: System {
    /// The spells that a character could name in `cast` now, each with its cost.
    fn castable<'a>(&self, campaign: &'a Campaign, character: &Character) -> Vec<(&'a Spell, String)>;
    /// What a caster can still cast today, in a few cells for a list. It is `None` for anyone else.
    fn castings_left(&self, campaign: &Campaign, character: &Character) -> Option<String>;
    /// Whether a character could come to cast or choose this spell without more play at the table.
    fn is_within_reach(&self, campaign: &Campaign, character: &Character, spell: &Spell) -> bool;

    /// Takes the price of a spell from its caster, and says what it was.
    fn pay_for(&self, play: &mut Play, caster: Id, spell: &Spell, reversed: bool) -> Played<String>;
    /// As `pay_for`, for a spell that is read from a scroll.
    fn pay_for_scroll(&self, _play: &mut Play, _caster: Id, _spell: &Spell) -> Played<String> {
        Ok("from a scroll".into())
    }
    /// Refuses if the creature casts no spells.
    fn caster(&self, campaign: &Campaign, id: Id) -> Result<Caster, Refusal>;
    /// Whether the creature casts the reversed form of any spell that has one.
    fn casts_reversed(&self, _campaign: &Campaign, _id: Id) -> bool {
        false
    }
    /// The spell book of a character who keeps one.
    fn book<'a>(&self, play: &'a mut Play, id: Id) -> Played<&'a mut Vec<String>>;
    /// Rolls to dispel the named effect on `bearer`, and returns whether that succeeds.
    fn dispels(
        &self,
        play: &mut Play,
        caster: Caster,
        bearer: Id,
        effect: &str,
        strength: i64,
    ) -> Played<bool>;
    /// Whether a caster wins a magic attack. Rules that have none let it through.
    fn wins_magic_attack(&self, _play: &mut Play, _caster: Id, _target: Id) -> Played<bool> {
        Ok(true)
    }
    /// Brings a character back to life. A new body has none of the old one's frailty.
    fn raise(&self, play: &mut Play, id: Id, new_body: bool) -> Played;
    /// What a save against an item must beat.
    fn item_strength(&self) -> i64;
}

/// How these rules read the shared list of monsters.
pub trait Monsters: System {
    /// The least 2d6 total that stands and fights, in an ordinary check.
    fn morale_target(&self) -> i64 {
        6
    }

    /// A monster's hit dice as these rules count them.
    fn hit_dice(&self, monster: &Monster) -> HitDice;
    /// What a save against the monster's breath must beat, where saves have a difficulty.
    fn difficulty(&self, _campaign: &Campaign, _monster: &Monster) -> i64 {
        0
    }
    /// What the poison of a monster of these hit dice does on a failed save.
    fn poison(&self, hit_dice: i64) -> SpellEffect;
    /// The most coins that the monster can carry, if these rules set a limit.
    fn load(&self, _campaign: &Campaign, _monster: &Monster) -> Option<i64> {
        None
    }
    fn monster_spells<'a>(&self, campaign: &'a Campaign, monster: &Monster) -> Vec<&'a Spell> {
        campaign.library.spells_named(&monster.spells)
    }
    /// The HP that the monster regains on this day of a rest. Day 0 is a single night.
    fn monster_recovery(&self, monster: &Monster, day: i64) -> i64;
    /// The dice for the monster's HP, and the bonus to add to them.
    fn monster_hp(&self, monster: &Monster) -> (Pool, i64);
    /// The monster's figures, for its sheet and the Book. `as_printed` is the `printed_damage` setting.
    fn monster_rows(&self, campaign: &Campaign, monster: &Monster, as_printed: bool) -> Vec<Row>;
    /// The XP that each of the party earns for defeating foes of these hit dice, apart from `xp-for-monsters`.
    fn encounter_xp(&self, _defeated: &[HitDice]) -> Sum {
        Sum::default()
    }
}

/// The parts of a fight that differ between rule sets.
pub trait Combat: Monsters {
    /// Whether a natural 20 that hits deals the dice's maximum.
    fn has_critical_hits(&self) -> bool {
        false
    }

    /// Whether a missile's natural 1 into melee hits a friend.
    fn has_wild_shots(&self) -> bool {
        false
    }

    /// Whether a ward, such as Protection from Evil, keeps conjured creatures from striking in melee.
    fn wards_stop_conjured(&self) -> bool {
        false
    }

    /// Gives newcomers to the fight their place in the order.
    fn initiative(&self, play: &mut Play, newcomers: &[Id]) -> Played;
    fn new_round(&self, _play: &mut Play) -> Played {
        Ok(())
    }
    /// Plays one creature's attack: a `blow` at the first of `targets`, or several if the rules allow.
    fn attack(&self, play: &mut Play, swing: &Swing, targets: &[Id]) -> Played;
    /// Called as any creature is about to take harm.
    fn struck(&self, _play: &mut Play, _id: Id, _harm: &Harm) -> Played {
        Ok(())
    }
    /// Called as a monster's power is about to put this condition on its victim.
    fn hit_inflicts(&self, _play: &mut Play, _id: Id, _condition: &str) -> Played {
        Ok(())
    }
    /// Whether a creature that has just fallen still strikes, because its go was simultaneous with the blow.
    fn strikes_in_falling(&self, _campaign: &Campaign, _id: Id) -> bool {
        false
    }
    /// Whether a monster manages to use its breath.
    fn draws_breath(&self, _play: &mut Play, _id: Id) -> Played<bool> {
        Ok(true)
    }
    /// Rolls and reports a saving throw, and returns whether it passed.
    fn saves(&self, play: &mut Play, id: Id, threat: Threat) -> Played<bool>;

    /// Drains levels from a character. `hit_dice` are those of the monster that does it, if they are known.
    fn drain(&self, play: &mut Play, id: Id, levels: i64, hit_dice: Option<i64>) -> Played;
    fn offers(&self, _campaign: &Campaign) -> Vec<Offer> {
        Vec::new()
    }
}

/// The rules that depend on the clock and the week.
pub trait Calendar: System {
    /// When something of the rule set's own next falls due.
    fn next_due(&self, campaign: &Campaign) -> Option<Time>;
    /// Settles all that is due by now, so that `next_due` moves on.
    fn fall_due(&self, play: &mut Play) -> Played;
    /// Shifts the times in a character's build, to put them on another campaign's clock.
    fn follow_clock_change(&self, character: &mut Character, by_seconds: i64);
    /// Called when a new week begins. `ended_session` is the play session whose end begins it, if one does.
    fn end_week_or_session(&self, _play: &mut Play, _ended_session: Option<Amount>) {}
    /// What list prices are multiplied by for this buyer.
    fn price_factor(&self, _campaign: &Campaign, _buyer: Option<Id>) -> i64 {
        1
    }
    /// The chance in 6 that a check brings wandering monsters.
    fn wandering_in_6(&self, campaign: &Campaign) -> i64;
    /// The turns between checks for wandering monsters in a place, or 0 for no checks.
    fn turns_between_checks(&self, _campaign: &Campaign) -> i64 {
        0
    }

    /// Whether the real hours of a play session bring wandering monsters.
    fn checks_hourly(&self, _campaign: &Campaign) -> bool {
        false
    }
}

/// What a rule set shows. Players may see all of it, apart from `notices` and `campaign_facts`.
pub trait Sheets: System {
    /// Short words for the party list, such as "STR -4".
    fn marks(&self, campaign: &Campaign, character: &Character) -> Vec<String>;
    fn sections(&self, campaign: &Campaign, character: &Character) -> Vec<Section>;
    /// The counts that a player keeps in pencil on a printed sheet.
    fn tallies(&self, campaign: &Campaign, character: &Character) -> Vec<Row>;
    /// The rule set's own fields of a character in `show --format json`.
    fn facts(&self, campaign: &Campaign, character: &Character) -> serde_json::Value;
    /// A character's figures for the Downtime tab, which rule sets with downtime commands have.
    fn downtime(&self, _campaign: &Campaign, _character: &Character) -> Vec<Row> {
        Vec::new()
    }
    /// The rule set's own pages for the Book tab.
    fn pages(&self, _campaign: &Campaign) -> Vec<Page> {
        Vec::new()
    }
    /// Short words for the header.
    fn notices(&self, _campaign: &Campaign) -> Vec<String> {
        Vec::new()
    }
    /// The rule set's own fields of the campaign in `show --format json`.
    fn campaign_facts(&self, _campaign: &Campaign) -> serde_json::Value {
        serde_json::json!({})
    }
}

impl NewCharacter {
    /// Whether the character is rolled up by the dice, and not copied from paper.
    pub fn is_rolled(&self, rules: &dyn System) -> bool {
        self.standing != Standing::Foe && self.scores.len() < rules.scores().len()
    }
}
