//! A character on the way from one campaign to another.

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{CHARACTER, Play, Played, Rules};
use crate::{
    model::{Campaign, Character, Clock, Ends, Id, ItemId, Settings, Stamp, Standing, Time},
    refusal::Refusal,
};

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct CharacterFile<R: Rules> {
    /// The old campaign's clock, which the character's times count on.
    left_at: Time,
    pub character: Character<R>,
}

/// All of a campaign that a character needs in order to shop and level away from it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Surroundings<R: Rules> {
    campaign: String,
    id: Id,
    clock: Clock,
    /// The dice at home follow from the file, and with this they differ from one export to the next.
    salt: Stamp,
    last_item: ItemId,
    settings: Settings,
    rule_settings: R::Settings,
    rule_state: R::State,
    /// Format 4 listed the unidentified stacks here. The list is read and dropped.
    #[serde(default, skip_serializing, rename = "not_for_sale")]
    _not_for_sale: IgnoredAny,
}

impl<R: Rules> Surroundings<R> {
    pub fn of(campaign: &Campaign<R>, id: Id) -> Self {
        Self {
            campaign: campaign.name.clone(),
            id,
            clock: campaign.clock,
            salt: campaign.stamp_for(id),
            last_item: campaign.last_item.far_ahead(),
            settings: campaign.settings.clone(),
            rule_settings: campaign.rule_settings.clone(),
            rule_state: campaign.rule_state.clone(),
            _not_for_sale: IgnoredAny,
        }
    }
}

impl<R: Rules> CharacterFile<R> {
    /// A campaign with only this character in it. An older file has no surroundings.
    pub fn at_home(self, surroundings: Option<Surroundings<R>>) -> Result<(Campaign<R>, Id), Refusal> {
        let (mut campaign, mut character) = (Campaign::<R>::new("At home", 0), self.character);
        campaign.clock.elapsed = self.left_at;
        let id = campaign.next_id(surroundings.as_ref().map(|around| around.id))?;
        if let Some(around) = surroundings {
            (campaign.name, campaign.clock, campaign.last_item) =
                (around.campaign, around.clock, around.last_item);
            (campaign.settings, campaign.rule_settings, campaign.rule_state) =
                (around.settings, around.rule_settings, around.rule_state);
        }
        (character.standing, character.employment) = (Standing::Present, None);
        campaign.characters.insert(id, character);
        campaign.check().map(|()| (campaign, id))
    }

    /// Unless it is `with_secrets`, the file goes to a player, and what the referee keeps from them
    /// stays behind. That is returned in words.
    pub fn leave(campaign: &Campaign<R>, id: Id, with_secrets: bool) -> Result<(Self, Vec<String>), Refusal> {
        let mut character = Character { employment: None, ..campaign.character(id)?.clone() };
        character.effects.take(|effect| matches!(effect.ends, Ends::Concentration(_)));
        character.effects.0.iter_mut().for_each(|effect| effect.go = None);
        let mut behind = Vec::new();
        if !with_secrets {
            behind.extend((!character.notes.secret.is_empty()).then(|| "your secret note".into()));
            let timed = character.effects.take(|effect| matches!(effect.ends, Ends::SecretlyAt(_)));
            behind.extend(timed.into_iter().map(|effect| effect.name));
            let items =
                character.pack.gear.items().filter(|item| item.seems.is_some() || !item.secret.is_empty());
            behind.extend(items.map(|item| format!("the truth about the {}", item.name)));
            character.notes.secret.clear();
            character.pack = character.pack.as_seen();
        }
        Ok((Self { left_at: campaign.now(), character }, behind))
    }

    pub fn name(&self) -> &str {
        &self.character.name
    }

    pub fn arrive(self, campaign: &mut Play<R>, name: String) -> Played<Id> {
        campaign.must_have_room()?;
        let mut character =
            Character { name, standing: Standing::Present, march: None, employment: None, ..self.character };
        let shift = campaign.now().get() - self.left_at.get();
        R::reset_clock(&mut character.build, shift);
        character.death.iter_mut().for_each(|death| death.at.shift(shift));
        for effect in &mut character.effects.0 {
            effect.new_save.iter_mut().for_each(|repeat| repeat.next.shift(shift));
            if let Ends::At(time) | Ends::SecretlyAt(time) = &mut effect.ends {
                time.shift(shift);
            }
        }
        let id = campaign.new_id(CHARACTER)?;
        campaign.characters.insert(id, character);
        campaign.grant_passport(id);
        campaign.check()?;
        Ok(id)
    }
}
