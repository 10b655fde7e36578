//! Declares the types in which a rule set saves its own data, and reads saves into them.
//!
//! The engine is not generic over the rule set. A rule set names its types in `Definition`, and the engine
//! reaches them through `Loading`, which can be a trait object.

use serde::de::DeserializeOwned;

use super::{CharacterFile, HomeContext};
use crate::{
    core::model::{AnyValue, Campaign, RuleData, SavedCampaign, SharedBuild},
    text::json::{JsonError, read_json},
};

/// A rule set's names, and the types in which it saves its own data.
pub trait Definition {
    /// The name of this rule set in a save.
    const ID: &'static str;
    /// The name of this rule set on the screen.
    const NAME: &'static str;

    /// The part of a character that these rules define.
    type Build: SharedBuild + DeserializeOwned;
    type Settings: AnyValue + Default + DeserializeOwned;
    /// Whatever else these rules track for the whole campaign.
    type State: AnyValue + Default + DeserializeOwned;
}

/// The part of `Definition` that shared code can call without knowing the types. Every definition has it.
pub trait Loading {
    fn id(&self) -> &'static str;
    fn name(&self) -> &'static str;
    fn default_settings(&self) -> RuleData;
    fn default_state(&self) -> RuleData;
    /// Reads a campaign's JSON into `empty`, a new campaign of this rule set.
    fn read_campaign(&self, json: &str, empty: Campaign) -> Result<Campaign, JsonError>;
    fn read_character_file(&self, json: &str) -> Result<CharacterFile, JsonError>;
    /// Reads the `HomeContext` in a character's file. Files from before format 4 have `null` there.
    fn read_home_context(&self, json: &str) -> Result<Option<HomeContext>, JsonError>;
}

impl<R: Definition> Loading for R {
    fn id(&self) -> &'static str {
        R::ID
    }

    fn name(&self) -> &'static str {
        R::NAME
    }

    fn default_settings(&self) -> RuleData {
        RuleData::new(R::Settings::default())
    }

    fn default_state(&self) -> RuleData {
        RuleData::new(R::State::default())
    }

    fn read_campaign(&self, json: &str, empty: Campaign) -> Result<Campaign, JsonError> {
        let saved: SavedCampaign<R::Build, R::Settings, R::State> = read_json(json)?;
        saved.fill(empty).checked().map_err(JsonError::because)
    }

    fn read_character_file(&self, json: &str) -> Result<CharacterFile, JsonError> {
        read_json(json).map(CharacterFile::<R::Build>::with_any_build)
    }

    fn read_home_context(&self, json: &str) -> Result<Option<HomeContext>, JsonError> {
        let saved: Option<HomeContext<R::Settings, R::State>> = read_json(json)?;
        Ok(saved.map(HomeContext::with_rule_data))
    }
}
