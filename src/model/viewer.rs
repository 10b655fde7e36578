//! Who is looking, and the campaign as they may know it.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use super::{
    Cache, Campaign, Character, Combatant, Effect, Effects, Employment, Ends, Exploration, Fight, Foe, Id,
    Notes, Npc, Status, System, is_numbered,
};
use crate::{
    bounded::{Bonus, Bounded, Score},
    content::{Binder, Item, Library, Modifiers, Monster},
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

impl Viewer {
    pub fn sees_item(self, item: &Item) -> Cow<'_, Item> {
        if self == Self::Referee { Cow::Borrowed(item) } else { Cow::Owned(item.as_seen()) }
    }
}

impl<R: System> Campaign<R> {
    /// Whether the players may know of this creature or cache.
    pub fn is_seen(&self, id: Id) -> bool {
        match (self.caches.get(&id), self.combatant(id)) {
            (Some(cache), _) => !cache.hidden,
            (_, Some(combatant)) => !combatant.hidden,
            _ => self.npcs.get(&id).map_or_else(|| self.is_of_party(id), |npc| !npc.hidden),
        }
    }

    pub fn name_for(&self, viewer: Viewer, id: Id) -> String {
        let known_as = || {
            self.combatant(id)
                .map(|one| &one.known_as)
                .or(self.npcs.get(&id).map(|npc| &npc.known_as))?
                .clone()
        };
        (viewer != Viewer::Referee).then(known_as).flatten().unwrap_or_else(|| self.name_of(id))
    }

    /// Whether the players met this foe or ally under a name of its own, and so do not know its kind.
    pub fn has_own_name(&self, id: Id) -> bool {
        let kind = self.kind_of(id);
        !kind.is_empty() && !is_numbered(&self.name_for(Viewer::Table, id), kind)
    }

    /// A creature's kind as the players know it, which is its name if it has one of its own. It is empty for
    /// the party's characters.
    pub fn known_kind(&self, id: Id) -> String {
        if self.has_own_name(id) { self.name_for(Viewer::Table, id) } else { self.kind_of(id).to_owned() }
    }

    /// A list of names, in which many of one kind are counted, as "17 Orcs".
    pub fn names_for(&self, viewer: Viewer, ids: &[Id]) -> String {
        const MOST_NAMED: usize = 6;
        let kinds: Vec<(Id, String)> = ids.iter().map(|id| (*id, self.known_kind(*id))).collect();
        let mut names = Vec::new();
        for run in kinds.chunk_by(|(_, kind), (_, next)| !kind.is_empty() && kind == next) {
            if run.len() > MOST_NAMED {
                names.push(counted(run.len() as i64, &run[0].1));
            } else {
                names.extend(run.iter().map(|(id, _)| self.name_for(viewer, *id)));
            }
        }
        listed(names, "and")
    }

    /// The lists without the referee's own monsters, finds and notes.
    pub fn players_library(&self) -> Arc<Library<R::Class>> {
        self.library.for_players(&R::library())
    }

    /// For players this is a copy with no secret in it, so whatever is worked out from it has none:
    /// a sheet, a lookup, a completion or a refusal. Every field is named here, so that a new one
    /// cannot reach them by being forgotten.
    pub fn seen_by(&self, viewer: Viewer) -> Cow<'_, Self> {
        if viewer == Viewer::Referee {
            return Cow::Borrowed(self);
        }
        let fight = self.fight.as_ref().filter(|fight| fight.is_noticed());
        let friends = self.characters.iter().filter(|(id, _)| self.is_friend(**id));
        let kept = self.npcs.iter().filter(|(id, _)| self.is_seen(**id));
        let about = fight.iter().flat_map(|fight| &fight.order).filter(|one| !one.hidden).map(|one| one.id);
        let about = about.chain(kept.clone().map(|(id, _)| *id));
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
            characters: friends
                .map(|(id, one)| (*id, Character { name: self.name_for(viewer, *id), ..one.as_seen() }))
                .collect(),
            fight: fight.map(|fight| self.seen_of(fight)),
            monsters: about.filter_map(|id| Some((id, self.seen_monster(id)?))).collect(),
            npcs: kept
                .map(|(id, npc)| (*id, Npc { known_as: None, kind: self.known_kind(*id), ..npc.clone() }))
                .collect(),
            caches: caches
                .map(|(id, cache)| (*id, Cache { pack: cache.pack.as_seen(), ..cache.clone() }))
                .collect(),
            lights: self.lights.iter().filter(|light| self.is_seen(light.bearer)).cloned().collect(),
            doused: self.doused.iter().filter(|light| self.is_seen(light.bearer)).cloned().collect(),
            reminders: Vec::new(),
            bestiary: BTreeMap::new(),
            encounters: BTreeMap::new(),
            wanderers: None,
            notes: self.notes.as_seen(),
            exploration: Exploration::default(),
            binder: Binder::default(),
            library: self.players_library(),
        })
    }

    fn seen_of(&self, fight: &Fight) -> Fight {
        let seen = |one: &Combatant| Combatant {
            kind: self.known_kind(one.id),
            initiative: Bounded::default(),
            tiebreak: Bonus::default(),
            ..one.clone()
        };
        let order: Vec<_> = fight.order.iter().filter(|one| !one.hidden).map(seen).collect();
        let mut numbered = fight.numbered_in_sight.clone();
        numbered.retain(|kind, _| order.iter().any(|one| one.kind == *kind));
        Fight {
            up: fight.up.filter(|id| self.is_seen(*id)),
            numbered_in_sight: numbered.clone(),
            numbered,
            homes: Vec::new(),
            order,
            ..fight.clone()
        }
    }

    fn seen_monster(&self, id: Id) -> Option<Foe> {
        if !self.is_friend(id) {
            return self.outline(id);
        }
        let ally = self.monster(id)?;
        Some(Foe {
            name: self.name_for(Viewer::Table, id),
            effects: ally.effects.as_seen(),
            pack: ally.pack.as_seen(),
            notes: ally.notes.as_seen(),
            monster: if self.has_own_name(id) {
                ally.monster.figures_only(self.known_kind(id))
            } else {
                ally.monster.without_referees_text()
            },
            ..ally.clone()
        })
    }

    /// A foe with no figures. Its HP are quarters, which say only how it looks.
    fn outline(&self, id: Id) -> Option<Foe> {
        let vitals = self.vitals(id).ok()?;
        let quarters_lost = match vitals.status {
            Status::Dead | Status::Lost => 4,
            _ if vitals.hp == vitals.max_hp => 0,
            _ if 4 * vitals.hp > vitals.max_hp => 2,
            _ => 3,
        };
        let monster = Monster { name: self.known_kind(id), ..Monster::default() };
        let mut foe = Foe::new(self.name_for(Viewer::Table, id), Bounded::clamped(4), monster);
        foe.wounds.shift(quarters_lost);
        if let down @ (Status::Unconscious | Status::Dying) = vitals.status {
            let modifiers = Modifiers { helpless: true, ..Modifiers::default() };
            foe.effects.put(Effect { name: down.to_string(), modifiers, ..Effect::default() });
        }
        Some(foe)
    }
}

impl<R: System> Character<R> {
    #[must_use]
    pub fn as_seen(&self) -> Self {
        let employment = self.employment.clone().map(|job| Employment { loyalty: Score::default(), ..job });
        Self {
            pack: self.pack.as_seen(),
            effects: self.effects.as_seen(),
            notes: self.notes.as_seen(),
            employment,
            ..self.clone()
        }
    }
}

impl Monster {
    fn without_referees_text(&self) -> Self {
        Self { text: String::new(), printed: String::new(), on_hit: String::new(), ..self.clone() }
    }

    /// What the players need in order to fight beside it, with nothing that tells its kind.
    fn figures_only(&self, name: String) -> Self {
        let Self {
            ac,
            hd,
            movement,
            pack_animal,
            intelligent,
            levels,
            scores,
            damage,
            routine,
            printed_damage,
            attacks,
            ..
        } = self.clone();
        Self {
            name,
            ac,
            hd,
            movement,
            pack_animal,
            intelligent,
            levels,
            scores,
            damage,
            routine,
            printed_damage,
            attacks,
            ..Self::default()
        }
    }
}

impl Notes {
    fn as_seen(&self) -> Self {
        Self { public: self.public.clone(), secret: String::new() }
    }
}

impl Effects {
    fn as_seen(&self) -> Self {
        let seen = |effect: &Effect| Effect {
            new_save: None,
            ends: if let Ends::SecretlyAt(_) = effect.ends { Ends::WhenCleared } else { effect.ends },
            ..effect.clone()
        };
        Self(self.0.iter().map(seen).collect())
    }
}
