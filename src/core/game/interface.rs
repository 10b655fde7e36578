//! The `Game` trait, which is all that the store and the front ends see of a campaign. Its one implementation
//! is for `Campaign`, in `campaign_game.rs`.

use std::{collections::HashSet, sync::Arc};

use serde_json::Value;

use super::{CharacterExport, HomebrewMistake, JsonError, Lists, View};
use crate::{
    adventure::{AdventureFiles, PlaceName},
    core::{
        commands::general::{differences::Differences, home_actions::ClassAndLevel},
        content::ListError,
        engine::Action,
        forecast::{Forecast, Query},
        language::{Outcome, Request},
        model::{CharacterMap, Fingerprint, FoeEntry, Id, Viewer},
        report::{
            journal::{Record, RecordContext},
            print::Handout,
            public::PlayersView,
            recap::Recap,
        },
    },
    values::refusal::Refusal,
};

/// One state of a campaign, under any rule set. Playing an action returns a new state and leaves this one.
pub trait Game: Send + Sync {
    /// The id of the campaign's rule set.
    fn rules(&self) -> &'static str;
    fn name(&self) -> &str;
    fn rename(&mut self, name: &str);
    fn reseed(&mut self, seed: u64);
    fn copy(&self) -> Box<dyn Game>;
    /// The campaign in the form that is saved.
    fn state(&self) -> Value;
    /// The same as `state`, but as compact JSON text, which is much quicker to make.
    fn state_json(&self) -> String;
    fn characters(&self) -> &CharacterMap;
    /// The same as `state_json`, but with an empty object in place of the characters.
    fn state_json_without_characters(&self) -> String;
    /// Reads an earlier `state` of this campaign, and gives it this one's lists and adventure files.
    fn rewound(&self, state: &Value) -> Option<Box<dyn Game>>;
    /// The same as `rewound`, but the result hands out no die or id that this state has already used.
    fn for_replay(&self, state: &Value) -> Option<Box<dyn Game>>;

    /// Merges in the homebrew files, and then upgrades a campaign that was read from an older `format`. Each
    /// file is its text, or the reason why that could not be read. Returns the mistake in each file, if any.
    fn finish_loading(
        &mut self,
        format: u64,
        homebrew: &[Result<&str, &str>],
    ) -> Vec<Option<HomebrewMistake>>;
    fn lists(&self) -> Lists;
    /// Uses the lists of another state, which saves reading homebrew again. If they are for another rule set,
    /// this does nothing and returns false.
    fn use_lists(&mut self, lists: &Lists) -> bool;
    /// Prepares adventure files, each a name and a text, to be read with this campaign's lists.
    fn read_adventures(&self, files: &[(String, Arc<str>)]) -> AdventureFiles;
    fn adventures(&self) -> &AdventureFiles;
    fn set_adventures(&mut self, adventures: AdventureFiles);
    /// The folded name of every listed spell and condition.
    fn spells_and_conditions(&self) -> HashSet<String>;

    fn export_character(&self, id: Id, with_secrets: bool) -> Result<CharacterExport, Refusal>;
    /// The action that adds an exported character to this campaign as a newcomer, perhaps under a new name.
    fn import_action(&self, character_file: &Value, name: Option<&str>) -> Result<Action, JsonError>;
    /// The character whose `HomeRecord` has this fingerprint.
    fn character_with_fingerprint(&self, fingerprint: Fingerprint) -> Option<Id>;
    /// A character's class and level, or `None` if `id` is not a character.
    fn class_and_level(&self, id: Id) -> Option<ClassAndLevel>;

    /// Plays a request, and returns the state after it with what happened.
    fn apply(&self, request: &Request) -> Result<(Box<dyn Game>, Outcome), Refusal>;
    /// Plays a request that makes a character `count` times, in a campaign that has no characters yet.
    fn roll_up(&self, request: &Request, count: usize) -> Result<(Box<dyn Game>, Vec<Id>), Refusal>;
    /// Forecasts a fight with these foes. With no foes, it forecasts the rest of the fight under way.
    fn forecast(&self, foes: &[FoeEntry], query: &Query) -> Result<Forecast, Refusal>;
    /// Forecasts a fight with whoever is in a place now. Returns `None` if nobody is.
    fn forecast_place(&self, place: &PlaceName, query: &Query) -> Result<Option<Forecast>, Refusal>;

    /// A copy of the campaign with no secret in it.
    fn as_seen(&self) -> Box<dyn Game>;
    /// The only way to a sheet, a list, a lookup or a completion, so that each of those has a viewer.
    fn view(&self, viewer: Viewer) -> Box<dyn View + '_>;
    /// What the players' screen shows, given the latest records of the journal.
    fn players_view(&self, latest: &[Record]) -> PlayersView;
    /// Gives each record the name that the players now have for its place.
    fn name_places(&self, records: &mut [Record]);
    /// These characters' sheets, for printing. With no ids, it is a summary and the whole party's sheets.
    fn handout(&self, ids: &[Id]) -> Result<Handout, Refusal>;
    /// The HTML page for the players, with this story and the whole party.
    fn players_page(&self, story: &[Recap]) -> String;
    /// How the table's rules differ from the text.
    fn house_rules(&self) -> Differences;
    /// The action that applies the `[settings]` of a homebrew file, if it has any. A bad one is refused.
    fn settings_action(&self, homebrew: &str) -> Result<Option<Action>, ListError>;
    /// The figures that a journal record compares before and after its action.
    fn record_context(&self) -> RecordContext;
}
