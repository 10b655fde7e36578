//! A character on the way from one campaign to another.

use serde::{Deserialize, Serialize};

use super::{CHARACTER, Play, Played, Rules};
use crate::{
    model::{Campaign, Character, Ends, Id, Standing, Time},
    refusal::Refusal,
};

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct CharacterFile<R: Rules> {
    /// The old campaign's clock, which the character's times count on.
    left_at: Time,
    pub character: Character<R>,
}

impl<R: Rules> CharacterFile<R> {
    /// The file goes to a player, so what the referee keeps secret stays behind.
    pub fn leave(campaign: &Campaign<R>, id: Id) -> Result<Self, Refusal> {
        let mut character = campaign.character(id)?.clone();
        character.notes.secret.clear();
        character.employment = None;
        character.effects.take(|effect| matches!(effect.ends, Ends::Concentration(_) | Ends::SecretlyAt(_)));
        Ok(Self { left_at: campaign.now(), character })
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
            if let Ends::At(time) = &mut effect.ends {
                time.shift(shift);
            }
        }
        let id = campaign.new_id(CHARACTER)?;
        campaign.characters.insert(id, character);
        campaign.check()?;
        Ok(id)
    }
}
