//! Who is with the party, and in whose pay.

use super::{CHARACTER, NewCharacter, Worth, prelude::*};
use crate::model::{Job, Passport, Stamp};

const UNNAMED: &str = "New character";

impl<R: Rules> Campaign<R> {
    /// The living who are in someone's pay.
    pub fn followers(&self, employer: Id) -> Vec<Id> {
        let job =
            |id: &Id| self.characters.get(id).and_then(|one| one.employment.as_ref()).map(|job| job.employer);
        self.living(&[Standing::Present, Standing::Absent])
            .into_iter()
            .filter(|id| job(id) == Some(employer))
            .collect()
    }

    /// The followers who are not mere hirelings.
    pub fn henchmen(&self, employer: Id) -> Vec<Id> {
        let mut followers = self.followers(employer);
        followers
            .retain(|id| self.characters[id].employment.as_ref().is_some_and(|job| job.job == Job::Henchman));
        followers
    }
}

impl<R: Rules> Play<R> {
    /// A newcomer's, which stays the same when the action is played again.
    pub fn grant_passport(&mut self, id: Id) {
        let fresh = self.stamp_for(id).and(&self.rng.stream().fingerprint().to_string());
        let holder = self.keep_choice("passport", fresh, |_| true);
        self.issue_passport(id, holder);
    }

    pub fn dismiss(&mut self, id: Id) -> Played {
        self.character_mut(id)?.employment = None;
        tell!(self, "{} leaves the party's service.", id);
        self.set_standing(id, Standing::Retired)
    }

    /// Anyone who is no longer present also leaves the fight. Torchbearers and porters stay behind with
    /// an employer who is absent or retired, and come back with them.
    pub fn set_standing(&mut self, id: Id, standing: Standing) -> Played {
        let was = std::mem::replace(&mut self.character_mut(id)?.standing, standing);
        if standing != Standing::Present {
            self.withdraw(id)?;
        }
        let (follows_as, verb) = match standing {
            Standing::Absent | Standing::Retired => (Standing::Absent, "Staying behind"),
            Standing::Present if was != Standing::Present => (Standing::Present, "Coming back"),
            _ => return Ok(()),
        };
        let mut carriers = self.followers(id);
        carriers.retain(|one| self.is_carrier(*one) && self.characters[one].standing != follows_as);
        for &carrier in &carriers {
            self.character_mut(carrier)?.standing = follows_as;
            self.withdraw(carrier)?;
        }
        if !carriers.is_empty() {
            tell!(self, "{verb} with {}: {}.", id, carriers);
        }
        Ok(())
    }

    /// Puts a new build in the campaign, so that a wizard can show it while the rest is chosen.
    pub fn enlist(&mut self, wanted: &NewCharacter, build: R::Build) -> Played<Id> {
        self.must_have_room()?;
        let id = self.new_id(CHARACTER)?;
        let mut character = Character::new(UNNAMED.into(), build, wanted.standing);
        character.alignment = wanted.alignment;
        self.characters.insert(id, character);
        self.subject = Some(id);
        Ok(id)
    }
}

impl<R: Rules> Campaign<R> {
    /// One for a character that no other has, here or in another campaign.
    pub fn stamp_for(&self, id: Id) -> Stamp {
        Stamp(self.dice.fingerprint())
            .and(&self.name)
            .and(&serde_json::json!(id).to_string())
            .and(&crate::words::fold(&self.name_of(id)))
    }

    pub fn issue_passport(&mut self, id: Id, holder: Stamp) {
        self.characters.entry(id).and_modify(|one| one.passport = Passport { holder, ..Passport::default() });
    }
}

impl<R: Rules> Campaign<R> {
    /// The money and XP of a cache, or of a character who is no foe.
    pub fn worth(&self, id: Id) -> Option<Worth> {
        let character = self.characters.get(&id).filter(|one| one.standing != Standing::Foe);
        let xp =
            character.map(|one| R::summary(self, one).xp).or(self.caches.contains_key(&id).then_some(0))?;
        Some(Worth { gold: self.pack(id).ok()?.purse.total(), xp: Amount::clamped(xp) })
    }
}
