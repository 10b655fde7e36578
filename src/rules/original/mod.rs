//! The 1974 game with Paul Gorman's house rules. Our rulings are in `docs/1974.md`.

mod abilities;
mod build;
mod chops;
mod class;
pub mod combat;
mod creation;
mod downtime;
mod fate;
mod fields;
mod fighting;
mod levels;
mod magic;
mod monsters;
mod movement;
mod pages;
mod race;
mod rehearsal;
mod saves;
mod sheet;
mod sorcery;
mod turning;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use abilities::Ability;
pub use build::Build;
pub use class::Class;
pub use race::Race;
pub use saves::Save;

use crate::campaign::{
    Caster, Rest, Summary,
    actions::{creation::Wish, weapons::Swing},
    language::setting,
    lists::{Deed, HitDice, Library, Monster, Spell},
    prelude::*,
    sheet::Page,
    state::{Item, Time, Vitals},
};

#[derive(Clone, Copy, Debug)]
pub struct Original;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub strength_to_hit: Switch,
    pub chop_offer: Switch,
    pub shield_offer: Switch,
    pub hourly_timer: Switch,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strength_to_hit: Switch(false),
            chop_offer: Switch(true),
            shield_offer: Switch(true),
            hourly_timer: Switch(true),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    prices: Option<downtime::Prices>,
    #[serde(skip_serializing_if = "is_default")]
    openings: Vec<chops::Opening>,
    /// In a round of tied initiative, the foes who have yet to strike.
    #[serde(skip_serializing_if = "is_default")]
    simultaneous: Vec<Id>,
}

impl Rules for Original {
    const ID: &str = "1974";
    const NAME: &str = "1974 house rules";
    const RACES: &[&str] = Race::WORDS;
    const SCORES: &[&str] = Ability::WORDS;
    const MORALE: i64 = 9;

    type Build = Build;
    type Settings = Settings;
    type State = State;
    type Class = Class;

    fn library() -> Arc<Library<Self>> {
        const OWN: [&str; 3] = [
            include_str!("../../../assets/1974/classes.toml"),
            include_str!("../../../assets/1974/spells.toml"),
            include_str!("../../../assets/1974/reference.toml"),
        ];
        static LIBRARY: LazyLock<Arc<Library<Original>>> =
            LazyLock::new(|| Arc::new(Library::built_in(&OWN)));
        LIBRARY.clone()
    }

    fn commands() -> Vec<Command<Self>> {
        let lists = [
            levels::commands,
            magic::commands,
            sorcery::commands,
            fighting::commands,
            chops::commands,
            fate::commands,
            turning::commands,
            saves::commands,
            movement::commands,
            downtime::commands,
        ];
        lists.into_iter().flat_map(|list: fn() -> Vec<Command<Self>>| list()).collect()
    }

    fn fields() -> Vec<Field<Self>> {
        fields::all()
    }

    fn settings() -> Vec<Setting<Self>> {
        vec![
            setting!(
                "strength-to-hit",
                rule_settings.strength_to_hit,
                Switch::WORDS,
                "Lower early to-hit bonuses, and +1 in melee for a fighting-man with STR 15"
            ),
            setting!(
                "chop-offer",
                rule_settings.chop_offer,
                Switch::WORDS,
                "Offer a Gruesome Chop when one is earned"
            ),
            setting!(
                "shield-offer",
                rule_settings.shield_offer,
                Switch::WORDS,
                "Offer to splinter a shield when a fighting-man is hit"
            ),
            setting!(
                "hourly-timer",
                rule_settings.hourly_timer,
                Switch::WORDS,
                "Check for wandering monsters each real hour of a play session"
            ),
        ]
    }

    fn pages(campaign: &Campaign<Self>) -> Vec<Page> {
        pages::all(campaign)
    }

    fn check(campaign: &Campaign<Self>) -> Result<(), Refusal> {
        campaign
            .characters
            .values()
            .flat_map(|character| character.build.careers())
            .try_for_each(build::Career::check)
    }

    fn classes(campaign: &Campaign<Self>) -> Vec<Vec<String>> {
        campaign.library.classes.iter().map(Class::names).collect()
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
        Sum::of(10, "").and(character.pack.gear.protection())
    }

    fn marks(_: &Campaign<Self>, character: &Character<Self>) -> Vec<String> {
        sheet::marks(character)
    }

    fn sections(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Section> {
        sheet::sections(campaign, character)
    }

    fn tallies(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row> {
        sheet::tallies(campaign, character)
    }

    fn facts(campaign: &Campaign<Self>, character: &Character<Self>) -> serde_json::Value {
        sheet::facts(campaign, character)
    }

    fn bars(campaign: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String> {
        campaign
            .class_of(character)
            .bars(item)
            .map(|rule| format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn hurt(character: &mut Character<Self>, amount: i64) {
        character.build.hurt(amount);
    }

    fn heal(character: &mut Character<Self>, amount: i64) {
        character.build.heal(amount);
    }

    fn slay(character: &mut Character<Self>) {
        character.build.slay();
    }

    fn rest(play: &mut Play<Self>, id: Id, rest: Rest) -> Done {
        let now = play.now();
        let build = play.build_mut(id)?;
        build.slots.restore();
        build.recuperate(rest, now);
        Ok(())
    }

    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Done {
        Ok(play.build_mut(id)?.career.xp.try_shift(xp)?)
    }

    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)> {
        campaign
            .known_spells(character)
            .into_iter()
            .map(|spell| (spell, campaign.slot_note(character, spell)))
            .collect()
    }

    fn pay_for(play: &mut Play<Self>, caster: Id, spell: &Spell, reversed: bool) -> Done<String> {
        magic::pay_for(play, caster, spell, reversed)
    }

    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal> {
        magic::caster(campaign, id)
    }

    fn casts_reversed(campaign: &Campaign<Self>, id: Id) -> bool {
        campaign.characters.get(&id).is_some_and(|character| campaign.is_evil_cleric(character))
    }

    fn book(play: &mut Play<Self>, id: Id) -> Done<&mut Vec<String>> {
        play.must_keep_book(id)?;
        Ok(&mut play.build_mut(id)?.book)
    }

    fn resists(play: &mut Play<Self>, target: Id, _: Caster, deed: Deed, penalty: i64) -> Done<bool> {
        saves::roll(play, target, Save::against(deed), Sum::default().plus(-penalty, "spell"))
    }

    fn dispels(play: &mut Play<Self>, caster: Caster, effect: &str, strength: i64) -> Done<bool> {
        magic::dispels(play, caster, effect, strength)
    }

    fn raise(play: &mut Play<Self>, id: Id) -> Done {
        fate::raise(play, id)
    }

    fn hit_dice(monster: &Monster) -> HitDice {
        monster.hit_dice()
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

    fn new_round(play: &mut Play<Self>) -> Done {
        let everyone: Vec<Id> = play.fight()?.order.iter().map(|place| place.id).collect();
        fighting::initiative(play, &everyone)
    }

    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Done {
        fighting::attack(play, swing, targets)
    }

    fn struck(play: &mut Play<Self>, id: Id, harm: &Harm) -> Done {
        chops::note_harm(play, id, harm);
        fate::note_hit(play, id, harm)
    }

    fn strikes_in_falling(campaign: &Campaign<Self>, id: Id) -> bool {
        campaign.rule_state.simultaneous.contains(&id) && campaign.status(id) == Status::Dead
    }

    fn draws_breath(play: &mut Play<Self>, id: Id) -> Done<bool> {
        Ok(play.creature(id)?.effects().0.iter().all(|effect| effect.name != chops::NECK_WOUND)
            || saves::roll(play, id, Save::Death, Sum::default())?)
    }

    fn dodges_breath(play: &mut Play<Self>, target: Id, _: &Monster) -> Done<bool> {
        saves::roll(play, target, Save::Breath, Sum::default())
    }

    fn drain(play: &mut Play<Self>, id: Id, levels: i64, _hit_dice: Option<i64>) -> Done {
        levels::drain(play, id, levels)
    }

    /// Only treasure that is spent gives experience.
    fn encounter_xp(_: &[HitDice]) -> Sum {
        Sum::default()
    }

    fn next_due(campaign: &Campaign<Self>) -> Option<Time> {
        let scrolls = campaign
            .characters
            .values()
            .filter_map(|character| character.build.scribing.as_ref())
            .map(|scribing| scribing.ready);
        scrolls.chain(campaign.rule_state.prices.map(|prices| prices.until)).min()
    }

    fn fall_due(play: &mut Play<Self>) -> Done {
        if play.rule_state.prices.is_some_and(|prices| prices.until <= play.now()) {
            downtime::settle_prices(play);
        }
        sorcery::finish_scrolls(play)
    }

    fn reset_clock(build: &mut Build, by_seconds: i64) {
        (build.last_hit, build.rested_until) = (None, None);
        build.scribing.iter_mut().for_each(|scribing| scribing.ready.shift(by_seconds));
    }

    fn week_turns(play: &mut Play<Self>) {
        downtime::settle_prices(play);
        play.characters.values_mut().for_each(|character| character.build.levelled_this_week = Switch(false));
    }

    fn price_factor(campaign: &Campaign<Self>, buyer: Option<Id>) -> i64 {
        let newcomer = |prices: &downtime::Prices| {
            buyer.is_some_and(|id| id > prices.newest && campaign.characters.contains_key(&id))
        };
        campaign.rule_state.prices.filter(|prices| !newcomer(prices)).map_or(1, |prices| prices.factor.get())
    }

    fn wandering_in_6(campaign: &Campaign<Self>) -> i64 {
        movement::wandering_in_6(campaign)
    }

    fn checks_hourly(campaign: &Campaign<Self>) -> bool {
        campaign.rule_settings.hourly_timer.0
    }

    fn leadership(character: &Character<Self>) -> (Option<i64>, i64) {
        let (most, loyalty) = character.build.scores.leadership();
        (Some(if sorcery::consequences(&character.build).is_empty() { most } else { 0 }), loyalty)
    }

    fn downtime(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row> {
        downtime::figures(campaign, character)
    }

    fn offers(campaign: &Campaign<Self>) -> Vec<Offer> {
        [fate::offers(campaign), chops::offers(campaign), fighting::offers(campaign)].concat()
    }

    fn notices(campaign: &Campaign<Self>) -> Vec<String> {
        let odds =
            (!campaign.party().is_empty()).then(|| format!("wander {} in 6", Self::wandering_in_6(campaign)));
        odds.into_iter()
            .chain(campaign.rule_state.prices.map(|prices| format!("prices ×{}", prices.factor)))
            .collect()
    }

    fn campaign_facts(campaign: &Campaign<Self>) -> serde_json::Value {
        serde_json::json!({ "wandering_in_6": Self::wandering_in_6(campaign), "price_factor": Self::price_factor(campaign, None) })
    }
}
