//! Adds characters to the campaign, and tracks who is with the party and who employs whom.

use super::{CHARACTER, GoldAndXp, NewCharacter, prelude::*};
use crate::core::model::{AnyBuild, Fingerprint, HomeRecord, Job, SharedBuild};

const UNNAMED: &str = "New character";

impl Campaign {
    /// The living characters, present or absent, whom `employer` pays.
    pub fn followers(&self, employer: Id) -> Vec<Id> {
        let employer_of = |id: &Id| Some(self.characters.get(id)?.employment.as_ref()?.employer);
        let mut followers = self.living(&[Standing::Present, Standing::Absent]);
        followers.retain(|id| employer_of(id) == Some(employer));
        followers
    }

    pub fn henchmen(&self, employer: Id) -> Vec<Id> {
        let mut followers = self.followers(employer);
        followers
            .retain(|id| self.characters[id].employment.as_ref().is_some_and(|job| job.job == Job::Henchman));
        followers
    }

    /// Makes a fingerprint that no other character has, here or in another campaign.
    pub fn fingerprint_for(&self, id: Id) -> Fingerprint {
        Fingerprint(self.dice.fingerprint())
            .combined_with(&self.name)
            .combined_with(&serde_json::json!(id).to_string())
            .combined_with(&text::fold(&self.name_of(id)))
    }

    /// Gives a character a new `HomeRecord`, by which their file will be recognised.
    pub fn set_home_record(&mut self, id: Id, fingerprint: Fingerprint) {
        if let Some(character) = self.characters.get_mut(&id) {
            character.home_record = HomeRecord { character: fingerprint, ..HomeRecord::default() };
        }
    }

    /// The money and XP of a cache, or of a character who is not a foe.
    pub fn gold_and_xp(&self, id: Id) -> Option<GoldAndXp> {
        let xp = match self.characters.get(&id) {
            Some(character) if character.standing != Standing::Foe => self.rules.summary(self, character).xp,
            _ if self.caches.contains_key(&id) => 0,
            _ => return None,
        };
        Some(GoldAndXp { gold: self.pack(id).ok()?.purse.total(), xp: Amount::clamped(xp) })
    }
}

impl Play {
    /// Gives a newcomer a `HomeRecord`, whose fingerprint stays the same when the action is played again.
    pub fn grant_home_record(&mut self, id: Id) {
        let fresh = self.fingerprint_for(id).combined_with(&self.rng.stream().fingerprint().to_string());
        let fingerprint = self.keep_choice("passport", fresh, |_| true);
        self.set_home_record(id, fingerprint);
    }

    /// Ends a follower's employment, and retires them.
    pub fn dismiss(&mut self, id: Id) -> Played {
        self.character_mut(id)?.employment = None;
        tell!(self, "{} leaves the party's service.", id);
        self.set_standing(id, Standing::Retired)
    }

    /// Changes a character's standing. Anyone who is no longer present also leaves the fight. Torchbearers
    /// and porters stay behind with an employer who is absent or retired, and come back with them.
    pub fn set_standing(&mut self, id: Id, standing: Standing) -> Played {
        let old_standing = std::mem::replace(&mut self.character_mut(id)?.standing, standing);
        if standing != Standing::Present {
            self.withdraw(id)?;
        }
        let (carrier_standing, verb) = match standing {
            Standing::Absent | Standing::Retired => (Standing::Absent, "Staying behind"),
            Standing::Present if old_standing != Standing::Present => (Standing::Present, "Coming back"),
            _ => return Ok(()),
        };
        let mut carriers = self.followers(id);
        carriers.retain(|follower| {
            self.is_carrier(*follower) && self.characters[follower].standing != carrier_standing
        });
        for &carrier in &carriers {
            self.character_mut(carrier)?.standing = carrier_standing;
            self.withdraw(carrier)?;
        }
        if !carriers.is_empty() {
            tell!(self, "{verb} with {}: {}.", id, carriers);
        }
        Ok(())
    }

    /// Adds an unnamed character with this build, so that a wizard can show them while the rest is chosen.
    pub fn add_unnamed_character(&mut self, wanted: &NewCharacter, build: impl SharedBuild) -> Played<Id> {
        self.must_have_room_for_character()?;
        let id = self.new_id(CHARACTER)?;
        let mut character = Character::new(UNNAMED.into(), AnyBuild::new(build), wanted.standing);
        character.alignment = wanted.alignment;
        self.characters.insert(id, character);
        self.subject = Some(id);
        Ok(id)
    }
}
