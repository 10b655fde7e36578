//! What may be a name, and whom a typed one means.

use std::collections::BTreeSet;

use super::{Among, Argument, Param, Reader, Reading, Shape, Whom, Word, joined, quote, quote_list};
use crate::{
    content::tidy_name,
    engine::{Rules, prelude::*},
    model::{Campaign, Fight, Id, Side, Standing},
    refusal::{Refusal, refuse},
    words::{self, Miss, fold, is_plural_of},
};

const KEYWORDS: &[&str] =
    &["party", "foes", "on", "with", "by", "to", "half", "reversed", "rolled", "anyway", "none"];

const ARTICLES: &[&str] = &["the", "all", "both", "of", "and", "whole"];
const SMALL: &[&str] = &[
    "a", "an", "the", "all", "both", "and", "of", "for", "to", "on", "at", "in", "by", "with", "from", "his",
    "her", "up", "vs", "each",
];

impl<R: Rules> Campaign<R> {
    /// Everyone whom `among` covers, with whether they are still in play.
    fn named(&self, among: Among) -> Vec<(&str, (Id, bool))> {
        let in_play = |standing| !matches!(standing, Standing::Retired | Standing::Buried);
        let mut named: Vec<_> = self
            .characters
            .iter()
            .map(|(id, one)| (one.name.as_str(), (*id, in_play(one.standing))))
            .collect();
        if among.admits_monsters() {
            let is_at_hand = |id: Id| match (&self.fight, self.combatant(id)) {
                (None, _) => true,
                (_, Some(one)) => among.has_monsters() || one.side == Side::Party,
                (_, None) => self.is_friend(id),
            };
            named.extend(self.monsters.iter().map(|(id, foe)| (foe.name.as_str(), (*id, is_at_hand(*id)))));
        }
        if among.has_caches() {
            named.extend(self.caches.iter().map(|(id, cache)| (cache.name.as_str(), (*id, true))));
        }
        named
    }

    /// The names of the characters, the caches and those who are kept, folded.
    pub fn holder_names(&self) -> BTreeSet<String> {
        let lasts = |id: &Id| self.monster(*id).is_none() || self.npcs.contains_key(id);
        self.named(Among::Holders)
            .into_iter()
            .filter(|(_, (id, _))| lasts(id))
            .map(|(name, _)| fold(name))
            .collect()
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

    /// Reads a name, `party`, `foes`, a kind of monster, or a list of those.
    pub fn read_whom(&self, typed: &str, among: Among, quoted: bool) -> Result<Vec<Whom>, Refusal> {
        let mut whom = Vec::new();
        for part in typed.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let joined = part.replace(" & ", " and ").replace(" AND ", " and ").replace(" And ", " and ");
            match self.one_or_group(part, among, quoted) {
                Err(_) if joined.contains(" and ") => {
                    whom.extend(
                        joined
                            .split(" and ")
                            .map(|one| self.one_or_group(one, among, quoted))
                            .collect::<Result<Vec<_>, _>>()?,
                    );
                }
                found => whom.push(found?),
            }
        }
        Ok(whom)
    }

    pub fn who(&self, typed: &str, among: Among) -> Result<Vec<Id>, Refusal> {
        self.ids_of(&self.read_whom(typed, among, true)?, among, true)
    }

    /// Whether the last of these words is a whole word of the last name, and not only its start.
    pub(super) fn ends_on_whole_word(&self, run: &[Word], among: Among) -> bool {
        let [.., before, last] = run else { return true };
        let typed = fold(last.text.rsplit(',').find(|part| !part.is_empty()).unwrap_or_default());
        let is_whole = |name: &str| {
            name.split([' ', '-']).chain([name]).any(|word| fold(word) == typed || is_plural_of(&typed, word))
        };
        let stands_alone = last.quoted
            || last.text.contains(',')
            || before.text.ends_with(',')
            || before.is_any(SMALL)
            || before.is("&");
        stands_alone
            || typed.ends_with(|c: char| c.is_ascii_digit())
            || match self
                .read_whom(&joined(run), among, Word::any_quoted(run))
                .ok()
                .and_then(|mut whom| whom.pop())
            {
                Some(Whom::One(id)) => is_whole(&self.name_of(id)),
                Some(Whom::Kinds(kinds)) => kinds.iter().any(|kind| is_whole(kind)),
                _ => typed.len() > 1,
            }
    }

    /// A name as it must be typed to mean that one.
    pub fn typed_name(&self, id: Id) -> String {
        let name = self.name_of(id);
        let is_doubtful = |among| matches!(self.one_or_group(&name, among, false), Err(Refusal::Rule(_)));
        if is_doubtful(Among::Creatures)
            || name.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase))
        {
            quote(&name)
        } else {
            quote_list(&name)
        }
    }

    /// A whole name means its owner, unless it is as likely to mean someone else.
    fn exactly(&self, id: Id, in_play: bool, among: Among) -> Result<Whom, Refusal> {
        let name = self.name_of(id);
        let is_of_kind = |other: &Id| {
            *other != id
                && self.side(id) == Side::Party
                && self.combatant(*other).is_some_and(|one| fold(&one.kind) == fold(&name))
        };
        let foe = self.on_side(Side::Foes).into_iter().find(is_of_kind).filter(|_| among.has_monsters());
        let present = self.named(among).into_iter().filter(|(_, (_, in_play))| *in_play);
        let longer = || {
            present
                .into_iter()
                .find(|(other, _)| fold(other).starts_with(&fold(&name)))
                .map(|(_, (id, _))| id)
        };
        match foe.or_else(|| {
            (!in_play && !matches!(among, Among::Away | Among::Dead | Among::Anything)).then(longer).flatten()
        }) {
            Some(other) => refuse!(
                "'{name}' could be {name} or {0}. Write \"{name}\" in double quotes, or {0}.",
                self.name_of(other)
            ),
            None => Ok(Whom::One(id)),
        }
    }

    fn one_or_group(&self, typed: &str, among: Among, quoted: bool) -> Result<Whom, Refusal> {
        let folded = fold(typed);
        let named = self.named(among);
        match folded.as_str() {
            "party" => return Ok(Whom::Party),
            "foes" => return Ok(Whom::Foes),
            _ => {}
        }
        if let Some(&(_, (id, in_play))) = named.iter().find(|(name, _)| fold(name) == folded) {
            return if quoted { Ok(Whom::One(id)) } else { self.exactly(id, in_play, among) };
        }
        match (folded.as_str(), typed.split_once(' ')) {
            ("all" | "everyone" | "everybody", _) if among.has_monsters() && self.fight.is_some() => {
                refuse!("In a fight, '{typed}' could be party, foes, or party,foes.")
            }
            ("all" | "everyone" | "everybody", _) => return Ok(Whom::Party),
            ("monsters" | "enemies", _) => return Ok(Whom::Foes),
            ("allies", _) if among.admits_monsters() => return Ok(Whom::Allies),
            // A small word is never the start of a name: `a` is not Anselm.
            (small, _) if SMALL.contains(&small) => refuse!("'{typed}' names nobody. Type more of the name."),
            (_, Some((first, rest))) if words::has_word(first, &["each", "every"]) => {
                if let Some(kinds) = self.kinds_in_fight(&fold(&words::plural(rest))) {
                    return Ok(Whom::Kinds(kinds));
                }
            }
            (_, Some((first, _)))
                if words::has_word(first, ARTICLES) && words::find("", typed, &named).is_err() =>
            {
                return self.one_or_group(words::without(typed, ARTICLES), among, quoted);
            }
            _ => {}
        }
        if let Some(kinds) = self.kinds_in_fight(&folded) {
            return Ok(Whom::Kinds(kinds));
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
        Ok(Whom::One(found?.1.0))
    }

    /// The kinds whose plural was typed: "goblins", or "rats" for giant rats.
    fn kinds_in_fight(&self, folded: &str) -> Option<Vec<String>> {
        let kinds = || {
            let fighting = self.fight.iter().flat_map(|fight| fight.numbered.keys());
            fighting.chain(self.npcs.values().map(|npc| &npc.kind)).collect::<BTreeSet<_>>().into_iter()
        };
        let by_last_word =
            |kind: &&String| kind.rsplit(' ').next().is_some_and(|word| is_plural_of(folded, word));
        let mut meant: Vec<_> = kinds().filter(|kind| is_plural_of(folded, kind)).cloned().collect();
        if meant.is_empty() {
            meant = kinds().filter(by_last_word).cloned().collect();
        }
        (!meant.is_empty()).then_some(meant)
    }

    /// Whom they come to now, each once.
    pub fn ids_of(&self, whom: &[Whom], among: Among, many: bool) -> Result<Vec<Id>, Refusal> {
        let exists = |id: Id| {
            self.characters.contains_key(&id)
                || (among.admits_monsters() && self.monster(id).is_some())
                || (among.has_caches() && self.caches.contains_key(&id))
        };
        let is_here =
            |id: &Id| self.status(*id).is_alive() && (self.fight.is_none() || self.combatant(*id).is_some());
        let mut ids = Vec::new();
        for part in whom {
            let found = match part {
                Whom::One(id) if exists(*id) => vec![*id],
                Whom::One(_) => refuse!("Someone that it names is not there."),
                Whom::Party if among.has_monsters() && self.fight.is_some() => self.party_in_fight(),
                Whom::Party => self.party(),
                Whom::Allies => {
                    self.allies().into_iter().filter(|id| self.is_friend(*id) && is_here(id)).collect()
                }
                Whom::Foes => self.on_side(Side::Foes),
                Whom::Kinds(kinds) => {
                    let of_kind = |ids: Vec<Id>| {
                        ids.into_iter()
                            .filter(|id| kinds.iter().any(|kind| kind == self.kind_of(*id)) && is_here(id))
                            .collect()
                    };
                    // While foes of a kind are about, its name does not cover those who have been won over.
                    let has_foes = |fight: &Fight| {
                        fight.order.iter().any(|one| one.side == Side::Foes && kinds.contains(&one.kind))
                    };
                    of_kind(if self.fight.as_ref().is_some_and(has_foes) {
                        self.on_side(Side::Foes)
                    } else {
                        self.allies()
                    })
                }
            };
            if found.is_empty() {
                refuse!("'{}' is nobody now: none of them are alive and here.", self.write_whom(part));
            }
            ids.extend(found);
        }
        let mut seen = BTreeSet::new();
        ids.retain(|id| seen.insert(*id));
        match (ids.len(), whom) {
            (0, _) => refuse!("Name someone."),
            (count @ 2.., _) if !many => refuse!("That is {count} of them. Name just one."),
            _ => Ok(ids),
        }
    }

    fn write_whom(&self, whom: &Whom) -> String {
        match whom {
            Whom::One(id) => self.name_of(*id),
            Whom::Party => "party".into(),
            Whom::Foes => "foes".into(),
            Whom::Allies => "allies".into(),
            Whom::Kinds(kinds) => kinds.iter().map(|kind| words::plural(kind)).collect::<Vec<_>>().join(","),
        }
    }
}

pub struct Who;

impl Argument for Who {
    type Thing = Vec<Whom>;
}

impl<R: Rules> Reader<R> for Who {
    fn read(reading: &mut Reading<R>) -> Result<Vec<Whom>, Refusal> {
        let among = if let Shape::Who { among, .. } = reading.spec.shape { among } else { Among::Anything };
        reading.campaign.read_whom(&reading.text, among, reading.quoted)
    }

    fn write(whom: &Vec<Whom>, campaign: &Campaign<R>) -> String {
        whom.iter()
            .map(
                |part| {
                    if let Whom::One(id) = part {
                        campaign.typed_name(*id)
                    } else {
                        campaign.write_whom(part)
                    }
                },
            )
            .collect::<Vec<_>>()
            .join(",")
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
        self.with(param, &vec![Whom::One(id)])
    }
}
