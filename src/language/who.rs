//! Whom a typed name means, and what may be a name.

use std::collections::BTreeSet;

use super::Among;
use crate::{
    content::tidy_name,
    engine::{Choice, Rules},
    model::{Campaign, Id, Side, Standing},
    refusal::{Refusal, refuse},
    words::{self, Miss, fold, is_plural_of},
};

const KEYWORDS: &[&str] =
    &["party", "foes", "on", "with", "by", "to", "half", "reversed", "rolled", "anyway", "none"];

impl<R: Rules> Campaign<R> {
    /// Everyone whom `among` covers, with whether they are still in play.
    fn named(&self, among: Among) -> Vec<(&str, (Id, bool))> {
        let in_play = |standing| !matches!(standing, Standing::Retired | Standing::Buried);
        let mut named: Vec<_> = self
            .characters
            .iter()
            .map(|(id, one)| (one.name.as_str(), (*id, in_play(one.standing))))
            .collect();
        if matches!(among, Among::Creatures | Among::Opponents | Among::Foes | Among::Anything) {
            let monsters = self.fight.iter().flat_map(|fight| &fight.monsters);
            named.extend(monsters.map(|(id, foe)| (foe.name.as_str(), (*id, true))));
        }
        if matches!(among, Among::Holders | Among::Anything) {
            named.extend(self.caches.iter().map(|(id, cache)| (cache.name.as_str(), (*id, true))));
        }
        named
    }

    /// Every name in use, folded.
    pub fn taken_names(&self) -> std::collections::BTreeSet<String> {
        self.named(Among::Anything).into_iter().map(|(name, _)| fold(name)).collect()
    }

    /// The names of the characters and caches, folded.
    pub fn holder_names(&self) -> BTreeSet<String> {
        self.named(Among::Holders).into_iter().map(|(name, _)| fold(name)).collect()
    }

    /// These creatures or caches as a picker shows them, with `party` and each kind if `groups`.
    pub fn choices_among(&self, ids: &[Id], groups: bool) -> Vec<Choice> {
        let note = |id: Id| match (self.vitals(id), self.pack(id)) {
            (Ok(vitals), _) => {
                format!("{}/{} HP {}", vitals.hp, vitals.max_hp, self.hindrance(id).unwrap_or_default())
            }
            (_, pack) => pack.map(|pack| pack.purse.total().to_string()).unwrap_or_default(),
        };
        let mut choices: Vec<_> =
            ids.iter().map(|id| Choice::new(self.name_of(*id), note(*id).trim_end())).collect();
        let mut sizes = std::collections::BTreeMap::<String, i64>::new();
        for id in ids.iter().filter(|id| groups && self.status(**id).is_alive()) {
            let kind = self.combatant(*id).map_or("", |combatant| &combatant.kind);
            *sizes.entry(if kind.is_empty() { "party".into() } else { words::plural(kind) }).or_default() +=
                1;
        }
        choices.extend(
            sizes
                .into_iter()
                .filter(|(_, size)| *size > 1)
                .map(|(group, _)| Choice::new(group, "all of them")),
        );
        choices
    }

    pub fn is_unclaimed(&self, id: Id) -> bool {
        self.caches.get(&id).is_some_and(|cache| cache.unclaimed)
    }

    fn is_name_taken(&self, name: &str, except: Option<Id>) -> bool {
        let name = fold(name);
        self.named(Among::Anything)
            .into_iter()
            .any(|(other, (id, _))| Some(id) != except && fold(other) == name)
    }

    /// A name for a character or a cache that commands can tell from everything else.
    pub fn free_name(&self, name: &str, owner: Option<Id>) -> Result<String, Refusal> {
        let name = tidy_name(name)?;
        let folded = fold(&name);
        if !folded.chars().any(char::is_alphabetic) || name.parse::<crate::dice::Expr>().is_ok() {
            refuse!("'{name}' reads as a number, so it cannot be a name.");
        }
        if KEYWORDS.contains(&folded.as_str()) {
            refuse!("'{name}' has a meaning in commands, so it cannot be a name.");
        }
        if name.contains(',') {
            refuse!("A comma separates names in a list, so a name cannot hold one.");
        }
        if self.is_name_taken(&name, owner) {
            return Err(Refusal::NameTaken(format!("The name {name} is already in use. Choose another.")));
        }
        Ok(name)
    }

    /// Resolves a name, `party`, `foes`, a kind of monster, or a list of those.
    pub fn who(&self, typed: &str, among: Among) -> Result<Vec<Id>, Refusal> {
        let mut ids = Vec::new();
        for part in typed.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let found = self.one_or_group(part, among)?;
            if found.is_empty() {
                refuse!("'{part}' is nobody now: none of them are alive and here.");
            }
            ids.extend(found);
        }
        let mut seen = std::collections::BTreeSet::new();
        ids.retain(|id| seen.insert(*id));
        if ids.is_empty() {
            refuse!("Name someone.");
        }
        Ok(ids)
    }

    fn one_or_group(&self, typed: &str, among: Among) -> Result<Vec<Id>, Refusal> {
        let folded = fold(typed);
        let named = self.named(among);
        match folded.as_str() {
            "party" => return Ok(self.party()),
            "foes" => return Ok(self.on_side(Side::Foes)),
            _ => {}
        }
        if let Some((_, (id, _))) = named.iter().find(|(name, _)| fold(name) == folded) {
            return Ok(vec![*id]);
        }
        if let Some(group) = self.kind_in_fight(&folded) {
            return Ok(group);
        }
        let what = if matches!(among, Among::Characters | Among::Dead | Among::Away) {
            "character"
        } else {
            "one here"
        };
        let found = match words::find(what, typed, named.iter().filter(|(_, (_, in_play))| *in_play)) {
            Err(miss @ Miss::Unknown { .. }) => words::find(what, typed, &named).map_err(|_| miss),
            found => found,
        };
        Ok(vec![found?.1.0])
    }

    /// Those still on the field of the kind whose plural was typed: "goblins", or "rats" for giant rats.
    fn kind_in_fight(&self, folded: &str) -> Option<Vec<Id>> {
        let fight = self.fight.as_ref()?;
        let kinds = || fight.numbered.keys();
        let by_last_word =
            |kind: &&String| kind.rsplit(' ').next().is_some_and(|word| is_plural_of(folded, word));
        let mut meant: Vec<_> = kinds().filter(|kind| is_plural_of(folded, kind)).collect();
        if meant.is_empty() {
            meant = kinds().filter(by_last_word).collect();
        }
        let of_kind =
            |id: &Id| fight.combatant(*id).is_some_and(|combatant| meant.contains(&&combatant.kind));
        (!meant.is_empty()).then(|| self.on_side(Side::Foes).into_iter().filter(of_kind).collect())
    }
}
