//! Reads the names in a sentence. Besides what a command takes, these may be a player's name, "the rest",
//! "the sleeping goblins", or several names with only spaces between them.

use std::{cell::RefCell, collections::HashMap, ops::Range};

use super::{phrasings::is_on_list, sentence::Sentence};
use crate::{
    adventure::reader::is_invented,
    core::{
        engine::prelude::*,
        language::{Among, Selection},
        model::Viewer,
    },
    text::fold,
};

/// In a sentence, a shorter start of a name is more likely to be some other word.
const SHORTEST_PREFIX: usize = 3;

pub struct NameReader<'a> {
    pub campaign: &'a Campaign,
    pub viewer: Viewer,
    pub sentence: &'a Sentence<'a>,
}

/// The value that `known` holds for `key`, which `work_out` gives the first time.
fn remembered<T: Clone>(known: &RefCell<HashMap<String, T>>, key: &str, work_out: impl FnOnce() -> T) -> T {
    let earlier = known.borrow().get(key).cloned();
    earlier.unwrap_or_else(|| {
        let value = work_out();
        known.borrow_mut().insert(key.to_owned(), value.clone());
        value
    })
}

impl NameReader<'_> {
    pub fn ids(&self, selections: &[Selection]) -> Vec<Id> {
        self.campaign.ids_of(selections, Among::Anything, true).unwrap_or_default()
    }

    /// Reads names as a command does, but takes a part of a name only if it is plainly the start of a word.
    fn as_command_reads(&self, typed: &str) -> Option<Vec<Selection>> {
        let quoted = typed.contains('"');
        let typed = typed.replace('"', "");
        let selections = self.campaign.read_selections(&typed, Among::Anything, quoted).ok()?;
        let last = fold(typed.rsplit([' ', ',']).next().unwrap_or_default());
        let is_plain = match selections.last()? {
            Selection::One(id) => {
                let name = self.campaign.name_of(*id);
                let is_whole = name.split([' ', '-']).any(|word| fold(word) == last);
                let is_start = last.len() >= SHORTEST_PREFIX
                    && name.split([' ', '-']).any(|word| fold(word).starts_with(&last));
                is_whole || is_start || last.ends_with(|c: char| c.is_ascii_digit())
            }
            _ => true,
        };
        (is_plain && !self.ids(&selections).is_empty()).then_some(selections)
    }

    /// The kind of numbered foe that a folded word names. The word may be the whole name, its plural, or the start
    /// of a word in just one kind's name, as "gobs" is.
    fn numbered_kind(&self, word: &str) -> Option<&String> {
        let kinds = || self.campaign.fight.iter().flat_map(|fight| fight.numbered.keys());
        if let Some(whole) = text::find_exact(word, kinds()) {
            return Some(whole);
        }
        let stem = word.trim_end_matches('s');
        if stem.len() < SHORTEST_PREFIX {
            return None;
        }
        // "Mercs" may be Petty Mercenaries, but "doors" are no Goblin Doorkeepers.
        let begins_later_word =
            |kind: &str| is_invented(word) && kind.split(' ').any(|part| fold(part).starts_with(stem));
        let begun = kinds()
            .filter(|kind| {
                fold(kind).starts_with(stem) || text::has_word(kind, &[stem]) || begins_later_word(kind)
            })
            .collect_vec();
        if let [only] = begun[..] { Some(only) } else { None }
    }

    /// Reads "goblins 3 and 4", "the second goblin", or a kind's name that is cut short, as in "gobs".
    fn numbered_foes(&self, typed: &str) -> Option<Vec<Selection>> {
        const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
        let words =
            typed.split([' ', ',']).filter(|word| !word.is_empty() && *word != "and").map(fold).collect_vec();
        let is_list = |kind: &str| text::singular(kind) != kind && typed.contains(" and ");
        let (kind, numbers) = match &words[..] {
            [first, kind] if ORDINALS.contains(&first.as_str()) => {
                (kind, vec![(1 + ORDINALS.iter().position(|word| word == first)?).to_string()])
            }
            [kind, number]
                if number.chars().all(char::is_alphabetic) && !matches!(number.as_str(), "a" | "an") =>
            {
                (kind, vec![text::parse_number_words(number)?.to_string()])
            }
            [kind] if kind.ends_with('s') => (kind, Vec::new()),
            [kind, numbers @ ..] if numbers.len() > 1 && is_list(kind) => (kind, numbers.to_vec()),
            _ => return None,
        };
        let kind = self.numbered_kind(kind)?;
        let names: Vec<_> = numbers
            .iter()
            .map(|number| number.parse::<u16>().ok().map(|number| format!("{kind} {number}")))
            .collect::<Option<_>>()?;
        self.as_command_reads(&if names.is_empty() { text::plural(kind) } else { names.join(",") })
    }

    /// Reads "ogre 1" or "the first ogre" as the Ogre who was alone, and so has no number, once others have joined.
    fn unnumbered_first(&self, typed: &str) -> Option<Vec<Selection>> {
        let folded = fold(typed);
        let kind = self.numbered_kind(folded.strip_suffix('1').or(folded.strip_prefix("first"))?)?;
        self.as_command_reads(&format!("{kind} 2"))?;
        let mut foes = self.campaign.on_side(Side::Foes).into_iter();
        Some(vec![Selection::One(foes.find(|id| self.campaign.name_of(*id) == *kind)?)])
    }

    /// The only one of the party who is "the torchbearer" or "the hireling". In a fight with no classed foes, a race
    /// or a class will do too. At any other time, "the cleric" may be someone in town.
    fn only_one_described(&self, typed: &str) -> Option<Id> {
        let campaign = self.campaign;
        let folded = fold(typed);
        let has_only_monsters = campaign.fight.is_some()
            && campaign.on_side(Side::Foes).iter().all(|id| campaign.monster(*id).is_some());
        let fits = |id: &Id| {
            let Some(character) = campaign.characters.get(id) else { return false };
            let (race, class) = campaign.rules.race_and_class(campaign, character);
            match character.job() {
                Some(job) if is_on_list(&folded, "hired") || folded == job.word() => true,
                _ => {
                    has_only_monsters
                        && (fold(&race.name) == folded
                            || class.names().iter().any(|name| fold(name) == folded))
                }
            }
        };
        let described = campaign.party().into_iter().filter(fits).collect_vec();
        if let [only] = described[..] { Some(only) } else { None }
    }

    /// Reads one name, or a list with commas or "and".
    pub fn read_text(&self, typed: &str) -> Option<Vec<Selection>> {
        remembered(&self.sentence.names, typed, || self.look_up(typed))
    }

    fn look_up(&self, typed: &str) -> Option<Vec<Selection>> {
        let campaign = self.campaign;
        let each =
            |ids: Vec<Id>| (!ids.is_empty()).then(|| ids.into_iter().map(Selection::One).collect_vec());
        let only = |ids: Vec<Id>| each(ids).filter(|found: &Vec<_>| found.len() == 1);
        let standing = |ids: Vec<Id>| ids.into_iter().filter(|id| !campaign.is_defeated(*id)).collect_vec();
        let bare = text::without_leading(typed, &["all", "both", "the"]);
        match (fold(typed).as_str(), self.viewer) {
            ("i" | "me" | "myself", Viewer::Player(id)) => return each(vec![id]),
            ("we" | "us", Viewer::Referee) => return Some(vec![Selection::Party]),
            ("they", Viewer::Referee) if campaign.fight.is_none() => return Some(vec![Selection::Party]),
            ("therest" | "theothers", _) if campaign.fight.is_some() => {
                return each(standing(campaign.on_side(Side::Foes)));
            }
            ("it" | "thelastone", _) if campaign.fight.is_some() => {
                return only(standing(campaign.on_side(Side::Foes)));
            }
            _ => {}
        }
        let played = || {
            let roster = campaign.roster(&[Standing::Present, Standing::Absent]).into_iter();
            let is_theirs = |character: &Character| {
                !character.player.is_empty() && fold(&character.player) == fold(typed)
            };
            each(roster.filter(|(_, character)| is_theirs(character)).map(|(id, _)| id).collect_vec())
        };
        let in_condition = || {
            let (first, kind) = bare.split_once(' ')?;
            let condition = text::find_exact(first, &campaign.library.conditions)?;
            let mut ids = self.ids(&self.as_command_reads(kind)?);
            let has_it = |id: &Id| {
                campaign.creature(*id).is_ok_and(|creature| {
                    creature.effects().0.iter().any(|effect| effect.name == condition.name)
                })
            };
            ids.retain(has_it);
            // "The sleeping goblin" must be the only one.
            each(ids).filter(|found: &Vec<_>| found.len() == 1 || kind.ends_with('s'))
        };
        // "The last goblin" and "the other goblins" are those who still stand.
        let last_standing = || {
            let (which, kind) =
                bare.split_once(' ').filter(|(which, _)| matches!(*which, "last" | "other"))?;
            let all = self.ids(&self.as_command_reads(&text::plural(self.numbered_kind(&fold(kind))?))?);
            let left = standing(all.clone());
            if which == "last" {
                only(left)
            } else {
                (left.len() < all.len() && kind.ends_with('s')).then(|| each(left))?
            }
        };
        // "The ghoul" is the only one of several who is neither dead nor gone.
        let only_one_left = || {
            let kind = self.numbered_kind(&fold(bare)).filter(|kind| fold(kind) == fold(bare))?;
            let all = self.ids(&self.as_command_reads(&text::plural(kind))?);
            only(all.into_iter().filter(|id| campaign.status(*id) == Status::Ok).collect_vec())
        };
        // "Everyone except Hilda" is the rest of her side.
        let all_but = || {
            let (group, excepted) = typed.split_once(" except ").or_else(|| typed.split_once(" but "))?;
            let excepted = self.ids(&self.as_command_reads(excepted)?);
            let is_everyone =
                text::has_word(group, &["everyone", "everybody"]) && campaign.is_of_party(*excepted.first()?);
            let mut ids = self.ids(&self.as_command_reads(if is_everyone { "party" } else { group })?);
            let all = ids.len();
            ids.retain(|id| !excepted.contains(id));
            (ids.len() + excepted.len() == all).then(|| each(ids))?
        };
        if let Some(rest) = bare.strip_prefix("remaining ") {
            return self.look_up(rest);
        }
        self.as_command_reads(typed)
            .or_else(only_one_left)
            .or_else(all_but)
            .or_else(|| self.unnumbered_first(bare))
            .or_else(last_standing)
            .or_else(played)
            .or_else(in_condition)
            .or_else(|| self.numbered_foes(bare))
            .or_else(|| each(vec![self.only_one_described(bare)?]))
    }

    pub fn read(&self, words: Range<usize>) -> Option<Vec<Selection>> {
        self.read_text(self.sentence.text(words))
    }

    /// Reads names that may have only spaces between them. All must be on one side, because `kill Brom gob1`
    /// may mean that Brom does the killing.
    pub fn read_spaced(&self, words: Range<usize>) -> Option<Vec<Selection>> {
        if let Some(whole) = self.read(words.clone()) {
            return Some(whole);
        }
        let (mut selections, mut start) = (Vec::new(), words.start);
        while start < words.end {
            start += usize::from(self.sentence.word(start) == "and" && !selections.is_empty());
            let (end, found) = (start + 1..=words.end.min(start + 4))
                .rev()
                .find_map(|end| Some((end, self.read(start..end)?)))?;
            selections.extend(found);
            start = end;
        }
        let ids = self.ids(&selections);
        let names_nobody_twice = ids.len() >= selections.len();
        let is_one_side =
            ids.windows(2).all(|pair| self.campaign.side(pair[0]) == self.campaign.side(pair[1]));
        (names_nobody_twice && is_one_side).then_some(selections)
    }

    /// Whether a word names someone in play, or is a slip for such a name.
    pub fn is_name(&self, word: &str) -> bool {
        let word = word.trim_end_matches("'s");
        let is_like_name = || match self.campaign.who(word, Among::Anything) {
            Err(Refusal::Name(miss)) => {
                word.len() > SHORTEST_PREFIX
                    && (miss.misspelling().is_some() || matches!(miss, text::LookupError::Ambiguous { .. }))
            }
            _ => false,
        };
        !text::has_word(word, &["the", "a", "an"])
            && remembered(&self.sentence.name_words, word, || {
                self.read_text(word).is_some() || is_like_name()
            })
    }
}
