//! Implements `Game` for `Campaign`. The trait documents each method, and most of them only pass the call on.

use crate::core::{commands::general::differences::Differences, content::ListError};
use std::{collections::HashSet, sync::Arc};

use serde_json::Value;

use super::{
    CharacterExport, Game, HomebrewMistake, JsonError, Lists, RuleSet, View, campaign_view::CampaignView,
    character_export, generation, homebrew, rule_sets::refuse_foreign_command,
};
use crate::{
    adventure::{AdventureFiles, PlaceName},
    core::{
        commands::{self, general::home_actions::ClassAndLevel},
        engine::MarkKind,
        forecast::{self, Forecast, Query},
        language::{self, Outcome, Request, prelude::*},
        model::{CharacterMap, Fingerprint, FoeEntry, Viewer},
        report::{
            self,
            journal::{Record, RecordContext},
            print::Handout,
            public::PlayersView,
            recap::Recap,
        },
    },
    values::dice::Stream,
};

/// Reads `state`, and gives the result the parts of `campaign` that are not saved.
fn rewind(campaign: &Campaign, state: &Value) -> Option<Campaign> {
    let empty = Campaign::new(campaign.rules, "", 0);
    let mut earlier = campaign.rules.read_campaign(&state.to_string(), empty).ok()?;
    earlier.library = campaign.library.clone();
    earlier.adventures = campaign.adventures.corrected(&earlier.exploration.corrections);
    Some(earlier)
}

impl Game for Campaign {
    fn rules(&self) -> &'static str {
        self.rules.id()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.name);
    }

    fn reseed(&mut self, seed: u64) {
        self.dice = Stream::new(seed);
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn state(&self) -> Value {
        text::json::to_json(self)
    }

    fn state_json(&self) -> String {
        text::json::to_json_text(self)
    }

    fn characters(&self) -> &CharacterMap {
        &self.characters
    }

    fn state_json_without_characters(&self) -> String {
        let mut rest = self.clone();
        rest.characters = CharacterMap::default();
        rest.state_json()
    }

    fn rewound(&self, state: &Value) -> Option<Box<dyn Game>> {
        Some(Box::new(rewind(self, state)?))
    }

    fn for_replay(&self, state: &Value) -> Option<Box<dyn Game>> {
        let mut earlier = rewind(self, state)?;
        earlier.carry_on_from(self);
        Some(Box::new(earlier))
    }

    fn finish_loading(
        &mut self,
        format: u64,
        homebrew: &[Result<&str, &str>],
    ) -> Vec<Option<HomebrewMistake>> {
        homebrew::merge_and_upgrade(self, format, homebrew)
    }

    fn lists(&self) -> Lists {
        Lists { rules: self.rules.id(), library: self.library.clone() }
    }

    fn use_lists(&mut self, lists: &Lists) -> bool {
        let is_of_these_rules = lists.rules == self.rules.id();
        if is_of_these_rules {
            self.library = lists.library.clone();
        }
        is_of_these_rules
    }

    fn read_adventures(&self, files: &[(String, Arc<str>)]) -> AdventureFiles {
        AdventureFiles::new(files, &(self.library.clone() as _))
    }

    fn adventures(&self) -> &AdventureFiles {
        &self.adventures
    }

    fn set_adventures(&mut self, adventures: AdventureFiles) {
        self.adventures = adventures.corrected(&self.exploration.corrections);
    }

    fn spells_and_conditions(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        names.extend(self.library.spells.iter().map(|spell| text::fold(&spell.name)));
        names.extend(self.library.conditions.iter().map(|condition| text::fold(&condition.name)));
        names
    }

    fn roll_up(&self, request: &Request, count: usize) -> Result<(Box<dyn Game>, Vec<Id>), Refusal> {
        let (campaign, ids) = generation::roll_up(self.clone(), request, count)?;
        Ok((Box::new(campaign), ids))
    }

    fn apply(&self, request: &Request) -> Result<(Box<dyn Game>, Outcome), Refusal> {
        refuse_foreign_command(self.rules, request)?;
        let (campaign, outcome) = language::apply(self, request)?;
        Ok((Box::new(campaign), outcome))
    }

    fn export_character(&self, id: Id, with_secrets: bool) -> Result<CharacterExport, Refusal> {
        character_export::export(self, id, with_secrets)
    }

    fn import_action(&self, character_file: &Value, name: Option<&str>) -> Result<Action, JsonError> {
        let file = self.rules.read_character_file(&character_file.to_string())?;
        Ok(commands::general::campaign::import_action(&file, name))
    }

    fn character_with_fingerprint(&self, fingerprint: Fingerprint) -> Option<Id> {
        // The default stands for a character who has been given no fingerprint.
        if fingerprint == Fingerprint::default() {
            return None;
        }
        let (id, _) =
            self.characters.iter().find(|(_, character)| character.home_record.character == fingerprint)?;
        Some(*id)
    }

    fn class_and_level(&self, id: Id) -> Option<ClassAndLevel> {
        ClassAndLevel::of(self, id)
    }

    fn name_places(&self, records: &mut [Record]) {
        report::recap::name_places(self, records);
    }

    fn as_seen(&self) -> Box<dyn Game> {
        Box::new(self.seen_by(Viewer::Players).into_owned())
    }

    fn forecast(&self, foes: &[FoeEntry], query: &Query) -> Result<Forecast, Refusal> {
        match RuleSet::find(self.rules.id()) {
            Some(rule_set) => (rule_set.forecast)(self, foes, query),
            None => refuse!("{} has no forecast.", self.rules.name()),
        }
    }

    fn forecast_place(&self, place: &PlaceName, query: &Query) -> Result<Option<Forecast>, Refusal> {
        let foes = self.adventures.place(place).and_then(|place| self.foes_in(place));
        let query = Query { fights: query.fights.or(Some(forecast::FIGHTS_A_PLACE)), ..*query };
        let forecast = foes.map(|(_, foes)| self.forecast(&[foes], &query)).transpose()?;
        let doubts = self.doubts_sentence(place, &[MarkKind::Foes]);
        Ok(forecast.map(|forecast| Forecast { doubts, ..forecast }))
    }

    fn handout(&self, ids: &[Id]) -> Result<Handout, Refusal> {
        Handout::new(self, ids)
    }

    fn players_view(&self, latest: &[Record]) -> PlayersView {
        PlayersView::new(self, latest)
    }

    fn view(&self, viewer: Viewer) -> Box<dyn View + '_> {
        Box::new(CampaignView { campaign: self.seen_by(viewer), viewer })
    }

    fn players_page(&self, story: &[Recap]) -> String {
        report::print::players_page(self, story)
    }

    fn house_rules(&self) -> Differences {
        Differences::of(self)
    }

    fn settings_action(&self, text: &str) -> Result<Option<Action>, ListError> {
        homebrew::settings_action(self, text)
    }

    fn record_context(&self) -> RecordContext {
        report::journal::record_context(self)
    }
}
