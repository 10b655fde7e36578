//! Works out which creatures or caches a typed name means, and which names are allowed.
//!
//! Words are first read as `Selection`s, which an action keeps. A selection becomes ids only when the action is
//! played, so that `party` means whoever is in the party then. A whole name wins over a group's word, and that
//! over the start of a name. Anyone in play wins over the retired, the buried and monsters outside the fight.

use std::collections::HashSet;

use super::{
    Among, ArgInput, ArgReader, Argument, Param, Selection, Shape, Word, joined, quote, quote_list_entry,
};
use crate::{
    core::{
        engine::prelude::*,
        model::{Campaign, Fight, Id, Side, Standing},
    },
    text::{self, LookupError, fold, is_plural_of},
    values::{
        refusal::{Refusal, refuse},
        tidy_name,
    },
};

/// Words that mean something in commands, and so cannot be names.
const RESERVED_WORDS: &[&str] =
    &["party", "foes", "on", "with", "by", "to", "half", "reversed", "rolled", "anyway", "none"];

/// Words that are dropped from the front of a name, as in `all the goblins`.
const ARTICLES: &[&str] = &["the", "all", "both", "of", "and", "whole"];
/// Words that are never taken for the start of a name: `a` is not Anselm.
const FILLER_WORDS: &[&str] = &[
    "a", "an", "the", "all", "both", "and", "of", "for", "to", "on", "at", "in", "by", "with", "from", "his",
    "her", "up", "vs", "each",
];

/// A creature or a cache that a name could mean.
#[derive(Clone, Copy)]
struct Nameable<'a> {
    name: &'a str,
    id: Id,
    /// False for the retired, the buried, and monsters who are out of reach during a fight.
    in_play: bool,
}

impl text::Named for Nameable<'_> {
    fn name(&self) -> &str {
        self.name
    }
}

impl Campaign {
    fn nameable(&self, among: Among) -> Vec<Nameable<'_>> {
        let mut found = Vec::new();
        for (&id, character) in self.characters.iter() {
            let in_play = !matches!(character.standing, Standing::Retired | Standing::Buried);
            found.push(Nameable { name: &character.name, id, in_play });
        }
        if among.allows_monsters() {
            for (&id, foe) in &self.monsters {
                let in_play = match (&self.fight, self.combatant(id)) {
                    (None, _) => true,
                    (_, Some(combatant)) => among.expects_monsters() || combatant.side == Side::Party,
                    (_, None) => self.is_friend(id),
                };
                found.push(Nameable { name: &foe.name, id, in_play });
            }
        }
        if among.allows_caches() {
            for (&id, cache) in self.caches.iter() {
                found.push(Nameable { name: &cache.name, id, in_play: true });
            }
        }
        found
    }

    /// The folded names of the characters, the caches, and the monsters who are kept as NPCs.
    pub fn holder_names(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        for Nameable { name, id, .. } in self.nameable(Among::Holders) {
            if self.monster(id).is_none() || self.npcs.contains_key(&id) {
                names.insert(fold(name));
            }
        }
        names
    }

    fn is_name_taken(&self, name: &str, except: Option<Id>) -> bool {
        let name = fold(name);
        self.nameable(Among::Anything)
            .iter()
            .any(|other| Some(other.id) != except && fold(other.name) == name)
    }

    /// Tidies a new name for a character or a cache, and refuses one that commands could mistake for anything
    /// else. `owner` may keep the name that it already has.
    pub fn validate_new_name(&self, name: &str, owner: Option<Id>) -> Result<String, Refusal> {
        let name = tidy_name(name)?;
        let folded = fold(&name);
        if !folded.chars().any(char::is_alphabetic) || name.parse::<crate::values::dice::Expr>().is_ok() {
            refuse!("'{name}' reads as a number, so it cannot be a name.");
        }
        if RESERVED_WORDS.contains(&folded.as_str()) {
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

    /// Reads a name, `party`, `foes`, a kind of monster, or a list of those. If `quoted`, a whole name is
    /// never refused as ambiguous. A part is split at "and" only if it is not itself a name.
    pub fn read_selections(
        &self,
        typed: &str,
        among: Among,
        quoted: bool,
    ) -> Result<Vec<Selection>, Refusal> {
        let mut selections = Vec::new();
        for part in typed.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let joined = part.replace(" & ", " and ").replace(" AND ", " and ").replace(" And ", " and ");
            match self.read_selection(part, among, quoted) {
                Err(_) if joined.contains(" and ") => {
                    for name in joined.split(" and ") {
                        selections.push(self.read_selection(name, among, quoted)?);
                    }
                }
                found => selections.push(found?),
            }
        }
        Ok(selections)
    }

    /// The ids that `typed` names now. A whole name always means its owner, as if it were in quotes.
    pub fn who(&self, typed: &str, among: Among) -> Result<Vec<Id>, Refusal> {
        let (quoted, many) = (true, true);
        self.ids_of(&self.read_selections(typed, among, quoted)?, among, many)
    }

    /// Whether the last word of `run` is a whole word of the last name in it, and not only the start of one.
    pub(super) fn ends_on_whole_word(&self, run: &[Word], among: Among) -> bool {
        let [.., before, last] = run else { return true };
        let typed = fold(last.text.rsplit(',').find(|part| !part.is_empty()).unwrap_or_default());
        let stands_alone = last.quoted
            || last.text.contains(',')
            || before.text.ends_with(',')
            || before.is_any(FILLER_WORDS)
            || before.is("&");
        if stands_alone || typed.ends_with(|c: char| c.is_ascii_digit()) {
            return true;
        }
        let is_word_of = |name: &str| {
            name.split([' ', '-']).chain([name]).any(|word| fold(word) == typed || is_plural_of(&typed, word))
        };
        match self.read_selections(&joined(run), among, Word::any_quoted(run)).unwrap_or_default().last() {
            Some(Selection::One(id)) => is_word_of(&self.name_of(*id)),
            Some(Selection::Kinds(kinds)) => kinds.iter().any(|kind| is_word_of(kind)),
            // For a group such as `party`, or no match, anything longer than an initial counts as whole.
            _ => typed.len() > 1,
        }
    }

    /// The name of `id`, quoted if it would otherwise be misread.
    pub fn typed_name(&self, id: Id) -> String {
        let name = self.name_of(id);
        let is_doubtful = |among| matches!(self.read_selection(&name, among, false), Err(Refusal::Rule(_)));
        if is_doubtful(Among::Creatures)
            || name.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase))
        {
            quote(&name)
        } else {
            quote_list_entry(&name)
        }
    }

    /// Selects the owner of a whole name that was typed without quotes. It refuses if the name is also a
    /// foe's kind, or if the owner is out of play and the name begins that of someone in play.
    fn select_exact_name(&self, owner: Nameable, among: Among) -> Result<Selection, Refusal> {
        let Nameable { id, in_play, .. } = owner;
        let name = self.name_of(id);
        let is_of_kind = |other: &Id| {
            *other != id && self.combatant(*other).is_some_and(|foe| fold(&foe.kind) == fold(&name))
        };
        let mut other_id = None;
        if among.expects_monsters() && self.side(id) == Side::Party {
            other_id = self.on_side(Side::Foes).into_iter().find(is_of_kind);
        }
        if other_id.is_none() && !in_play && !matches!(among, Among::Away | Among::Dead | Among::Anything) {
            let has_longer_name =
                |other: &Nameable| other.in_play && fold(other.name).starts_with(&fold(&name));
            other_id = self.nameable(among).into_iter().find(has_longer_name).map(|other| other.id);
        }
        match other_id {
            Some(other) => refuse!(
                "'{name}' could be {name} or {0}. Write \"{name}\" in double quotes, or {0}.",
                self.name_of(other)
            ),
            None => Ok(Selection::One(id)),
        }
    }

    fn read_selection(&self, typed: &str, among: Among, quoted: bool) -> Result<Selection, Refusal> {
        let folded = fold(typed);
        let named = self.nameable(among);
        match folded.as_str() {
            "party" => return Ok(Selection::Party),
            "foes" => return Ok(Selection::Foes),
            _ => {}
        }
        if let Some(&owner) = named.iter().find(|owner| fold(owner.name) == folded) {
            return if quoted { Ok(Selection::One(owner.id)) } else { self.select_exact_name(owner, among) };
        }
        match (folded.as_str(), typed.split_once(' ')) {
            ("all" | "everyone" | "everybody", _) if among.expects_monsters() && self.fight.is_some() => {
                refuse!("In a fight, '{typed}' could be party, foes, or party,foes.")
            }
            ("all" | "everyone" | "everybody", _) => return Ok(Selection::Party),
            ("monsters" | "enemies", _) => return Ok(Selection::Foes),
            ("allies", _) if among.allows_monsters() => return Ok(Selection::Allies),
            (word, _) if FILLER_WORDS.contains(&word) => {
                refuse!("'{typed}' names nobody. Type more of the name.")
            }
            (_, Some((first, rest))) if text::has_word(first, &["each", "every"]) => {
                if let Some(kinds) = self.kinds_by_plural(&fold(&text::plural(rest))) {
                    return Ok(Selection::Kinds(kinds));
                }
            }
            (_, Some((first, _)))
                if text::has_word(first, ARTICLES) && text::find("", typed, &named).is_err() =>
            {
                return self.read_selection(text::without_leading(typed, ARTICLES), among, quoted);
            }
            _ => {}
        }
        if let Some(kinds) = self.kinds_by_plural(&folded) {
            return Ok(Selection::Kinds(kinds));
        }
        let what = if matches!(among, Among::Characters | Among::Dead | Among::Away) {
            "character"
        } else {
            "one here"
        };
        let found = match text::find(what, typed, named.iter().filter(|other| other.in_play)) {
            Err(miss @ LookupError::Unknown { .. }) => text::find(what, typed, &named).map_err(|_| miss),
            found => found,
        };
        Ok(Selection::One(found?.id))
    }

    /// The kinds of foe or NPC whose plural is `folded`: "goblins", or "rats" for giant rats.
    fn kinds_by_plural(&self, folded: &str) -> Option<Vec<String>> {
        let mut kinds = HashSet::new();
        kinds.extend(self.fight.iter().flat_map(|fight| fight.numbered.keys()));
        kinds.extend(self.npcs.values().map(|npc| &npc.kind));
        let by_last_word =
            |kind: &&String| kind.rsplit(' ').next().is_some_and(|word| is_plural_of(folded, word));
        let mut meant =
            kinds.iter().copied().filter(|kind| is_plural_of(folded, kind)).cloned().collect_vec();
        if meant.is_empty() {
            meant = kinds.iter().copied().filter(by_last_word).cloned().collect_vec();
        }
        (!meant.is_empty()).then_some(meant)
    }

    /// The ids that the selections stand for now, each once. It refuses no ids, and several unless `many`.
    pub fn ids_of(&self, selections: &[Selection], among: Among, many: bool) -> Result<Vec<Id>, Refusal> {
        let exists = |id: Id| {
            self.characters.contains_key(&id)
                || (among.allows_monsters() && self.monster(id).is_some())
                || (among.allows_caches() && self.caches.contains_key(&id))
        };
        let is_here =
            |id: &Id| self.status(*id).is_alive() && (self.fight.is_none() || self.combatant(*id).is_some());
        let mut ids = Vec::new();
        for selection in selections {
            let found = match selection {
                Selection::One(id) if exists(*id) => vec![*id],
                Selection::One(_) => refuse!("Someone that it names is not there."),
                Selection::Party if among.expects_monsters() && self.fight.is_some() => self.party_in_fight(),
                Selection::Party => self.party(),
                Selection::Allies => {
                    self.allies().into_iter().filter(|id| self.is_friend(*id) && is_here(id)).collect_vec()
                }
                Selection::Foes => self.on_side(Side::Foes),
                Selection::Kinds(kinds) => {
                    // While foes of a kind are about, its name does not cover those who have been won over.
                    let has_foes = |fight: &Fight| {
                        fight.order.iter().any(|foe| foe.side == Side::Foes && kinds.contains(&foe.kind))
                    };
                    let mut side = if self.fight.as_ref().is_some_and(has_foes) {
                        self.on_side(Side::Foes)
                    } else {
                        self.allies()
                    };
                    side.retain(|id| kinds.iter().any(|kind| kind == self.kind_of(*id)) && is_here(id));
                    side
                }
            };
            if found.is_empty() {
                refuse!(
                    "'{}' is nobody now: none of them are alive and here.",
                    self.write_selection(selection)
                );
            }
            ids.extend(found);
        }
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        match (ids.len(), selections) {
            (0, _) => refuse!("Name someone."),
            (count @ 2.., _) if !many => refuse!("That is {count} of them. Name just one."),
            _ => Ok(ids),
        }
    }

    fn write_selection(&self, selection: &Selection) -> String {
        match selection {
            Selection::One(id) => self.name_of(*id),
            Selection::Party => "party".into(),
            Selection::Foes => "foes".into(),
            Selection::Allies => "allies".into(),
            Selection::Kinds(kinds) => kinds.iter().map(|kind| text::plural(kind)).collect_vec().join(","),
        }
    }
}

/// Reads names and groups, such as `Brom, goblins`.
pub struct Who;

impl Argument for Who {
    type Value = Vec<Selection>;
}

impl ArgReader for Who {
    fn read(input: &mut ArgInput) -> Result<Vec<Selection>, Refusal> {
        let among = if let Shape::Who { among, .. } = input.spec.shape { among } else { Among::Anything };
        input.args.names_owner |= input.text.ends_with("'s") || input.text.ends_with("’s");
        input.campaign.read_selections(&input.text, among, input.quoted)
    }

    fn write(selections: &Vec<Selection>, campaign: &Campaign) -> String {
        let names = selections.iter().map(|selection| match selection {
            Selection::One(id) => campaign.typed_name(*id),
            group => campaign.write_selection(group),
        });
        names.collect_vec().join(",")
    }
}

impl Param<Who> {
    pub const CHARACTER: Self = Self::one("who", Among::Characters, "Who?");
    pub const CHARACTERS: Self = Self::many("who", Among::Characters, "Who?");
    pub const CREATURE: Self = Self::one("who", Among::Creatures, "Who?");
    pub const CREATURES: Self = Self::many("who", Among::Creatures, "Who?");
    pub const BEARER: Self = Self::one("who", Among::Bearers, "Who?");
    pub const BEARERS: Self = Self::many("who", Among::Bearers, "Who?");
    pub const HOLDER: Self = Self::one("who", Among::Holders, "Who?");
    pub const HOLDERS: Self = Self::many("who", Among::Holders, "Who?");
    pub const TARGETS: Self = Self::many("target", Among::Opponents, "Against whom?");

    pub const fn one(key: &'static str, among: Among, question: &'static str) -> Self {
        Self::new(key, Shape::Who { among, many: false }, question)
    }

    pub const fn many(key: &'static str, among: Among, question: &'static str) -> Self {
        Self::new(key, Shape::Who { among, many: true }, question)
    }
}

impl Action {
    #[must_use]
    pub fn naming(self, param: Param<Who>, id: Id) -> Self {
        self.with(param, &vec![Selection::One(id)])
    }
}
