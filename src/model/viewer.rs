//! Who is looking, and the campaign as they may know it.

use std::{borrow::Cow, collections::BTreeMap};

use super::{
    Campaign, Character, Combatant, Effect, Ends, Fight, Foe, Id, Notes, Side, Standing, Status, System,
};
use crate::{
    bounded::{Bonus, Bounded, Score},
    content::{Modifiers, Monster},
    dice::Stream,
    words::{counted, listed},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Referee,
    /// All the players together.
    Table,
    /// The player of this character, who knows what the table knows.
    Player(Id),
}

impl<R: System> Campaign<R> {
    /// Whether the players may know of this creature or cache.
    pub fn is_seen(&self, id: Id) -> bool {
        match (self.caches.get(&id), self.combatant(id)) {
            (Some(cache), _) => !cache.hidden,
            (_, Some(combatant)) => !combatant.hidden,
            _ => self.side(id) == Side::Party,
        }
    }

    pub fn name_for(&self, viewer: Viewer, id: Id) -> String {
        let known_as =
            self.combatant(id).filter(|_| viewer != Viewer::Referee).and_then(|one| one.known_as.clone());
        known_as.unwrap_or_else(|| self.name_of(id))
    }

    /// Many of one kind are counted, as "17 Orcs".
    pub fn names_for(&self, viewer: Viewer, ids: &[Id]) -> String {
        const MOST_NAMED: usize = 6;
        let kind = |id: &Id| self.combatant(*id).map(|one| one.kind.as_str()).filter(|kind| !kind.is_empty());
        let names = ids.chunk_by(|a, b| kind(a).is_some() && kind(a) == kind(b)).flat_map(|run| {
            match kind(&run[0]) {
                Some(kind) if run.len() > MOST_NAMED => vec![counted(run.len() as i64, kind)],
                _ => run.iter().map(|id| self.name_for(viewer, *id)).collect(),
            }
        });
        listed(names, "and")
    }

    /// For players this is a copy with no secret in it, so whatever is worked out from it has none:
    /// a sheet, a lookup, a completion or a refusal. Every field is named here, so that a new one
    /// cannot reach them by being forgotten.
    pub fn seen_by(&self, viewer: Viewer) -> Cow<'_, Self> {
        if viewer == Viewer::Referee {
            return Cow::Borrowed(self);
        }
        let party = self.characters.iter().filter(|(_, one)| one.standing != Standing::Foe);
        let caches = self.caches.iter().filter(|(_, cache)| !cache.hidden);
        Cow::Owned(Self {
            name: self.name.clone(),
            dice: Stream::new(0),
            clock: self.clock,
            settings: self.settings.clone(),
            rule_settings: self.rule_settings.clone(),
            rule_state: self.rule_state.clone(),
            sessions: self.sessions,
            last_id: self.last_id,
            last_item: self.last_item,
            characters: party.map(|(id, one)| (*id, one.clone().without_secrets())).collect(),
            fight: self.fight.as_ref().filter(|fight| fight.is_noticed()).map(|fight| self.seen_of(fight)),
            caches: caches.map(|(id, cache)| (*id, cache.clone())).collect(),
            lights: self.lights.iter().filter(|light| self.is_seen(light.bearer)).cloned().collect(),
            doused: self.doused.iter().filter(|light| self.is_seen(light.bearer)).cloned().collect(),
            reminders: Vec::new(),
            bestiary: BTreeMap::new(),
            encounters: BTreeMap::new(),
            wanderers: None,
            notes: Notes { secret: String::new(), ..self.notes.clone() },
            library: self.library.clone(),
        })
    }

    fn seen_of(&self, fight: &Fight) -> Fight {
        let order: Vec<_> = fight.order.iter().filter(|one| !one.hidden).cloned().collect();
        let foes = order.iter().filter(|one| one.side == Side::Foes);
        Fight {
            up: fight.up.filter(|id| self.is_seen(*id)),
            monsters: foes.filter_map(|one| Some((one.id, self.outline(one)?))).collect(),
            numbered: fight.numbered_in_sight.clone(),
            order: order
                .into_iter()
                .map(|one| Combatant { initiative: Bounded::default(), tiebreak: Bonus::default(), ..one })
                .collect(),
            ..fight.clone()
        }
    }

    /// A foe with no figures. Its HP are quarters, which say only how it looks.
    fn outline(&self, combatant: &Combatant) -> Option<Foe> {
        let vitals = self.vitals(combatant.id).ok()?;
        let quarters_lost = match vitals.status {
            Status::Dead | Status::Lost => 4,
            _ if vitals.hp == vitals.max_hp => 0,
            _ if 4 * vitals.hp > vitals.max_hp => 2,
            _ => 3,
        };
        let monster = Monster { name: combatant.kind.clone(), ..Monster::default() };
        let mut foe = Foe::new(self.name_for(Viewer::Table, combatant.id), Bounded::clamped(4), monster);
        foe.wounds.shift(quarters_lost);
        if let down @ (Status::Unconscious | Status::Dying) = vitals.status {
            let modifiers = Modifiers { helpless: true, ..Modifiers::default() };
            foe.effects.put(Effect { name: down.to_string(), modifiers, ..Effect::default() });
        }
        Some(foe)
    }
}

impl<R: System> Character<R> {
    fn without_secrets(mut self) -> Self {
        self.notes.secret.clear();
        self.employment.iter_mut().for_each(|job| job.loyalty = Score::default());
        for effect in &mut self.effects.0 {
            effect.new_save = None;
            if let Ends::SecretlyAt(_) = effect.ends {
                effect.ends = Ends::WhenCleared;
            }
        }
        self
    }
}
