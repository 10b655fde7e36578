//! Microlite74, Public Draft 3, by Randall Stukey. Our rulings are in `docs/microlite74.md`.

mod build;
mod checks;
pub mod combat;
mod creation;
mod fields;
mod fighting;
mod hazards;
mod health;
mod levels;
mod magic;
mod monsters;
mod rehearsal;
mod sheet;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use build::{Build, Class, Race, Stat};

use crate::{
    campaign::{
        Caster, Rest, Summary,
        actions::{creation::Wish, weapons::Swing},
        language::setting,
        lists::{Deed, HitDice, Library, Monster, Spell},
        prelude::*,
        state::{Item, Time, Vitals},
    },
    words::Named,
};

#[derive(Clone, Copy, Debug)]
pub struct M74;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub human_max_level: Level,
    pub two_weapon_attacks: Bounded<1, 2>,
    pub carry_over_xp: Switch,
    pub wandering_in_6: Bounded<0, 6>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            human_max_level: Level::clamped(14),
            two_weapon_attacks: Bounded::clamped(2),
            carry_over_xp: Switch(false),
            wandering_in_6: Bounded::clamped(1),
        }
    }
}

/// These rules have their three classes built in, so no list can hold one.
#[derive(Clone, Debug, Serialize)]
pub enum NoClass {}

impl<'de> Deserialize<'de> for NoClass {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom("Microlite74 takes no new classes"))
    }
}

impl Named for NoClass {
    fn name(&self) -> &str {
        match *self {}
    }
}

impl Rules for M74 {
    const ID: &str = "m74";
    const NAME: &str = "Microlite74";
    const RACES: &[&str] = Race::WORDS;
    const SCORES: &[&str] = Stat::WORDS;
    const MORALE: i64 = 6;

    type Build = Build;
    type Settings = Settings;
    type State = ();
    type Class = NoClass;

    fn library() -> Arc<Library<Self>> {
        const OWN: [&str; 2] = [
            include_str!("../../../assets/m74/spells.toml"),
            include_str!("../../../assets/m74/reference.toml"),
        ];
        static LIBRARY: LazyLock<Arc<Library<M74>>> = LazyLock::new(|| Arc::new(Library::built_in(&OWN)));
        LIBRARY.clone()
    }

    fn commands() -> Vec<Command<Self>> {
        let lists =
            [levels::commands, magic::commands, fighting::commands, checks::commands, hazards::commands];
        lists.into_iter().flat_map(|list: fn() -> Vec<Command<Self>>| list()).collect()
    }

    fn fields() -> Vec<Field<Self>> {
        fields::all()
    }

    fn settings() -> Vec<Setting<Self>> {
        vec![
            setting!(
                "human-max-level",
                rule_settings.human_max_level,
                &["14", "12", "20"],
                "The level cap for humans"
            ),
            setting!(
                "two-weapon-attacks",
                rule_settings.two_weapon_attacks,
                &["2", "1"],
                "Attacks made with two weapons, each at -2"
            ),
            setting!(
                "carry-over-xp",
                rule_settings.carry_over_xp,
                Switch::WORDS,
                "XP beyond a level counts towards the next"
            ),
            setting!(
                "wandering-in-6",
                rule_settings.wandering_in_6,
                &["1", "2", "3"],
                "The chance of wandering monsters"
            ),
        ]
    }

    fn classes(_: &Campaign<Self>) -> Vec<Vec<String>> {
        let names: [&[&str]; 3] = [&["fighter", "fighting-man"], &["magic-user", "mu"], &["cleric"]];
        names.map(|names| names.iter().map(|name| (*name).to_owned()).collect()).into()
    }

    fn create(play: &mut Play<Self>, wish: &Wish) -> Done<Id> {
        creation::create(play, wish)
    }

    fn summary(campaign: &Campaign<Self>, character: &Character<Self>) -> Summary {
        sheet::summary(campaign, character)
    }

    fn vitals(character: &Character<Self>) -> Vitals {
        character.build.vitals()
    }

    fn armour_class(character: &Character<Self>) -> Sum {
        Sum::of(10, "").plus(character.bonus(Stat::Dex), "DEX").and(character.pack.gear.protection())
    }

    fn marks(_: &Campaign<Self>, character: &Character<Self>) -> Vec<String> {
        sheet::marks(&character.build)
    }

    fn sections(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Section> {
        sheet::sections(campaign, character)
    }

    fn tallies(_: &Campaign<Self>, character: &Character<Self>) -> Vec<Row> {
        sheet::tallies(&character.build)
    }

    fn facts(campaign: &Campaign<Self>, character: &Character<Self>) -> serde_json::Value {
        sheet::facts(campaign, character)
    }

    fn bars(_: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String> {
        character
            .build
            .class
            .bars(item)
            .map(|rule| format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn may_pair(character: &Character<Self>, first: &Item, second: &Item) -> bool {
        let light = |item: &Item| item.weapon().is_some_and(|weapon| weapon.light);
        character.build.class == Class::Fighter
            && light(first)
            && light(second)
            && [first.base(), second.base()] != ["rapier"; 2]
    }

    fn hurt(character: &mut Character<Self>, amount: i64) {
        character.build.hurt(amount);
    }

    fn heal(character: &mut Character<Self>, amount: i64) {
        character.build.mend(amount);
    }

    fn slay(character: &mut Character<Self>) {
        character.build.hurt(character.build.max_hp() + character.build.scores.str.get());
    }

    fn rest(play: &mut Play<Self>, id: Id, rest: Rest) -> Done {
        play.build_mut(id)?.rest(rest);
        Ok(())
    }

    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Done {
        levels::award(play, id, xp)
    }

    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)> {
        let build = &character.build;
        build.castable(&campaign.library).map(|spell| (spell, format!("{} HP", build.cost(spell)))).collect()
    }

    fn pay_for(play: &mut Play<Self>, caster: Id, spell: &Spell, _reversed: bool) -> Done<String> {
        magic::pay_for(play, caster, spell)
    }

    /// A spell of any kind costs hit points.
    fn pay_for_scroll(play: &mut Play<Self>, caster: Id, spell: &Spell) -> Done<String> {
        Ok(format!("from a scroll, {}", magic::take_cost(play, caster, spell)?))
    }

    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal> {
        magic::caster(campaign, id)
    }

    fn book(play: &mut Play<Self>, id: Id) -> Done<&mut Vec<String>> {
        let character = play.character_mut(id)?;
        if character.build.class != Class::MagicUser {
            refuse!(
                "Only a magic-user keeps a spell book, and {} is a {}.",
                character.name,
                character.build.class
            );
        }
        Ok(&mut character.build.book)
    }

    fn resists(play: &mut Play<Self>, target: Id, caster: Caster, _: Deed, penalty: i64) -> Done<bool> {
        checks::save(play, target, Stat::Mind, caster.strength, Sum::default().plus(-penalty, "spell"))
    }

    fn dispels(play: &mut Play<Self>, caster: Caster, effect: &str, strength: i64) -> Done<bool> {
        magic::dispels(play, caster, effect, strength)
    }

    fn raise(play: &mut Play<Self>, id: Id) -> Done {
        play.build_mut(id)?.raise();
        play.report(id, "returns to life", "")
    }

    fn hit_dice(monster: &Monster) -> HitDice {
        HitDice::whole(monsters::hit_dice(monster))
    }

    fn monster_hp(monster: &Monster) -> (Pool, i64) {
        monsters::hit_points(monster)
    }

    fn monster_rows(monster: &Monster) -> Vec<Row> {
        monsters::rows(monster)
    }

    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Done {
        fighting::initiative(play, newcomers)
    }

    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Done {
        fighting::attack(play, swing, targets)
    }

    fn dodges_breath(play: &mut Play<Self>, target: Id, monster: &Monster) -> Done<bool> {
        checks::save(play, target, Stat::Dex, monsters::difficulty(monster), Sum::default())
    }

    fn drain(play: &mut Play<Self>, id: Id, levels: i64, hit_dice: Option<i64>) -> Done {
        hazards::drain(play, id, levels, hit_dice)
    }

    fn encounter_xp(defeated: &[HitDice]) -> Sum {
        let Some(highest) = defeated.iter().max() else { return Sum::default() };
        Sum::of(highest.dice(), "for the highest HD")
            .plus(defeated.len().ilog2().into(), format!("for {} foes", defeated.len()))
    }

    fn next_due(campaign: &Campaign<Self>) -> Option<Time> {
        hazards::next_due(campaign)
    }

    fn fall_due(play: &mut Play<Self>) -> Done {
        hazards::fall_due(play)
    }

    fn reset_clock(build: &mut Build, by_seconds: i64) {
        build.exposure = None;
        build.drain.iter_mut().for_each(|drain| drain.oldest_returns.shift(by_seconds));
    }

    fn wandering_in_6(campaign: &Campaign<Self>) -> i64 {
        campaign.rule_settings.wandering_in_6.get()
    }
}
