//! Takes a character out of a campaign for a file, and puts one from a file into a campaign.
//!
//! A file is used in two ways. `at_home` makes a small campaign around the character, in which their player
//! can shop and level between sessions ("at home"). `arrive` adds the character to another campaign.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{CHARACTER, prelude::*};
use crate::core::model::{
    AnyBuild, AnyValue, Clock, Ends, Fingerprint, ItemId, RuleData, Settings, SharedBuild, Time,
};

/// A character as they left their campaign.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterFile<Build = AnyBuild> {
    /// The old campaign's time when the character left. The times in `character` are on that clock.
    left_at: Time,
    pub character: Character<Build>,
}

/// All of a campaign that a character needs in order to shop and level away from it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HomeContext<RuleSettings = RuleData, RuleState = RuleData> {
    campaign: String,
    id: Id,
    clock: Clock,
    /// The dice at home are seeded from the file, and this makes them differ from one export to the next.
    salt: Fingerprint,
    last_item: ItemId,
    settings: Settings,
    rule_settings: RuleSettings,
    rule_state: RuleState,
    /// Format 4 listed the unidentified stacks here. The list is read and dropped.
    #[serde(default, skip_serializing, rename = "not_for_sale")]
    _not_for_sale: IgnoredAny,
}

impl<RuleSettings: AnyValue, RuleState: AnyValue> HomeContext<RuleSettings, RuleState> {
    pub(super) fn with_rule_data(self) -> HomeContext {
        HomeContext {
            campaign: self.campaign,
            id: self.id,
            clock: self.clock,
            salt: self.salt,
            last_item: self.last_item,
            settings: self.settings,
            rule_settings: RuleData::new(self.rule_settings),
            rule_state: RuleData::new(self.rule_state),
            _not_for_sale: IgnoredAny,
        }
    }
}

impl<Build: SharedBuild> CharacterFile<Build> {
    pub(super) fn with_any_build(self) -> CharacterFile {
        CharacterFile { left_at: self.left_at, character: self.character.with_any_build() }
    }
}

impl HomeContext {
    pub fn of(campaign: &Campaign, id: Id) -> Self {
        Self {
            campaign: campaign.name.clone(),
            id,
            clock: campaign.clock,
            salt: campaign.fingerprint_for(id),
            last_item: campaign.last_item.far_ahead(),
            settings: campaign.settings.clone(),
            rule_settings: campaign.rule_settings.clone(),
            rule_state: campaign.rule_state.clone(),
            _not_for_sale: IgnoredAny,
        }
    }
}

impl Campaign {
    /// The small campaign that a character's file would open, if it were exported now.
    pub fn home_of(&self, id: Id) -> Result<Self, Refusal> {
        let with_secrets = false;
        let (file, _) = CharacterFile::leave(self, id, with_secrets)?;
        let mut empty = Self::new(self.rules, "", 0);
        empty.library = self.library.clone();
        Ok(file.at_home(empty, Some(HomeContext::of(self, id)))?.0)
    }
}

impl CharacterFile {
    /// Puts this character into an empty campaign, for use at home. An older file has no context.
    pub fn at_home(
        self,
        mut campaign: Campaign,
        context: Option<HomeContext>,
    ) -> Result<(Campaign, Id), Refusal> {
        campaign.clock.elapsed = self.left_at;
        let id = campaign.next_id(context.as_ref().map(|context| context.id))?;
        if let Some(context) = context {
            campaign.name = context.campaign;
            campaign.clock = context.clock;
            campaign.last_item = context.last_item;
            campaign.settings = context.settings;
            campaign.rule_settings = context.rule_settings;
            campaign.rule_state = context.rule_state;
        }
        let character = Character { standing: Standing::Present, employment: None, ..self.character };
        campaign.characters.insert(id, character);
        campaign.check()?;
        Ok((campaign, id))
    }

    /// Copies a character out of a campaign. Without `with_secrets` the file is for a player, so the
    /// referee's secrets are left out, and the list that is returned names them.
    pub fn leave(campaign: &Campaign, id: Id, with_secrets: bool) -> Result<(Self, Vec<String>), Refusal> {
        let mut character = Character { employment: None, ..campaign.character(id)?.clone() };
        if let Some(build) = campaign.rules.refreshed_build(campaign, &character) {
            character.build = build;
        }
        // Concentration and `go` hold ids of creatures, which mean nothing outside this campaign.
        character.effects.take(|effect| matches!(effect.ends, Ends::Concentration(_)));
        for effect in &mut character.effects.0 {
            effect.go = None;
        }
        let mut withheld = Vec::new();
        if !with_secrets {
            if !character.notes.secret.is_empty() {
                withheld.push("your secret note".into());
            }
            let timed = character.effects.take(|effect| matches!(effect.ends, Ends::SecretlyAt(_)));
            withheld.extend(timed.into_iter().map(|effect| effect.name));
            let items =
                character.pack.gear.items().filter(|item| item.is_unidentified() || !item.secret.is_empty());
            withheld.extend(items.map(|item| format!("the truth about the {}", item.name)));
            character.notes.secret.clear();
            character.pack = character.pack.as_seen();
        }
        Ok((Self { left_at: campaign.now(), character }, withheld))
    }

    pub fn name(&self) -> &str {
        &self.character.name
    }

    /// Adds this character to another campaign under `name`, with their times moved on to its clock.
    pub fn arrive(self, play: &mut Play, name: String) -> Played<Id> {
        play.must_have_room_for_character()?;
        let mut character =
            Character { name, standing: Standing::Present, march: None, employment: None, ..self.character };
        let shift = play.now().get() - self.left_at.get();
        play.rules.follow_clock_change(&mut character, shift);
        if let Some(death) = &mut character.death {
            death.at.shift(shift);
        }
        for effect in &mut character.effects.0 {
            if let Some(repeat) = &mut effect.new_save {
                repeat.next.shift(shift);
            }
            if let Ends::At(time) | Ends::SecretlyAt(time) = &mut effect.ends {
                time.shift(shift);
            }
        }
        let id = play.new_id(CHARACTER)?;
        play.characters.insert(id, character);
        play.grant_home_record(id);
        play.check()?;
        Ok(id)
    }
}
