//! Finds one thing by a typed name.
//!
//! Names are compared after `fold`. Each item gets its best `Likeness` to what was typed, and the best item wins.
//! A tie between different names is an error that lists them. A misspelling never matches, and is only suggested.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::{
    CollectVec,
    english::{listed, plural},
    sanitising::excerpt,
    sorting::SharedSort,
};

/// An error lists at most this many names.
const MOST_CANDIDATES: usize = 8;

pub trait Named {
    fn name(&self) -> &str;

    fn aliases(&self) -> &[String] {
        &[]
    }
}

impl Named for str {
    fn name(&self) -> &str {
        self
    }
}

impl Named for String {
    fn name(&self) -> &str {
        self
    }
}

impl<T: Named + ?Sized> Named for &T {
    fn name(&self) -> &str {
        T::name(self)
    }

    fn aliases(&self) -> &[String] {
        T::aliases(self)
    }
}

impl<N: Named, T> Named for (N, T) {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn aliases(&self) -> &[String] {
        self.0.aliases()
    }
}

/// Why a typed name did not find exactly one item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("There is no {what} called '{typed}'.{}", suggest(nearest))]
    Unknown { what: &'static str, typed: String, nearest: Vec<String> },
    #[error("'{typed}' could be {}.", listed(candidates, "or"))]
    Ambiguous { typed: String, candidates: Vec<String> },
}

fn suggest(nearest: &[String]) -> String {
    if nearest.is_empty() { String::new() } else { format!(" Try {}.", listed(nearest, "or")) }
}

/// A name without its case, accents, spaces and punctuation. A plus stays, for "sword +1".
pub fn fold(name: &str) -> String {
    // Unicode counts the apostrophe U+02BC as a letter, so it is dropped by name.
    let is_kept = |letter: &char| (letter.is_alphanumeric() && *letter != 'ʼ') || *letter == '+';
    if name.is_ascii() {
        let mut folded = String::with_capacity(name.len());
        let kept = name.bytes().filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'+');
        folded.extend(kept.map(|byte| char::from(byte.to_ascii_lowercase())));
        return folded;
    }
    name.nfkd().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// Whether a folded word is the plural of a name, or the name with part of a plural ending.
pub fn is_plural_of(folded: &str, name: &str) -> bool {
    let singular = fold(name);
    // "Torche" is on its way to "torches", but "Jane" is no form of Jan.
    let regular = folded
        .strip_prefix(&singular)
        .is_some_and(|end| matches!(end, "s" | "es") || (end == "e" && plural(name).len() == name.len() + 2));
    // A plural is slow to work out, and always keeps the first letter.
    regular || (folded.chars().next() == singular.chars().next() && folded == fold(&plural(name)))
}

/// How well a name fits what was typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Exact,
    Plural,
    Prefix,
    /// What was typed begins a later word of the name, as "rat" does in "Giant Rat".
    LaterWord,
}

fn split_number(folded: &str) -> (&str, &str) {
    folded.split_at(folded.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

/// Compares a name with what was typed, which must already be folded.
fn likeness(typed: &str, name: &str) -> Option<Likeness> {
    let folded = fold(name);
    // Quick tests rule out most names: they lack the first letter that was typed, or even their plural is shorter.
    let first_letter = &typed[..typed.chars().next().map_or(0, char::len_utf8)];
    if !folded.contains(first_letter) || typed.len() > folded.len() + "ves".len() {
        return None;
    }
    if folded == typed {
        return Some(Likeness::Exact);
    }
    if is_plural_of(typed, name) {
        return Some(Likeness::Plural);
    }
    // A typed number is exact: `gob1` is Goblin 1, and never Goblin 12.
    let (stem, number) = split_number(typed);
    let begins = |folded: &str| {
        let (name_stem, name_number) = split_number(folded);
        !stem.is_empty() && name_stem.starts_with(stem) && (number.is_empty() || number == name_number)
    };
    if begins(&folded)
        || (number.is_empty() && folded.starts_with(first_letter) && begins(&fold(&plural(name))))
    {
        return Some(Likeness::Prefix);
    }
    let mut tails = name.match_indices([' ', '-']).map(|(start, _)| &name[start..]);
    tails.any(|tail| begins(&fold(tail)) || is_plural_of(typed, tail)).then_some(Likeness::LaterWord)
}

fn best_likeness(typed: &str, item: &dyn Named) -> Option<Likeness> {
    let aliases = item.aliases().iter().map(String::as_str);
    aliases.chain([item.name()]).filter_map(|name| likeness(typed, name)).min()
}

/// The item with this whole name, alias or plural.
pub fn find_exact<T: Named>(typed: &str, items: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = fold(typed);
    let matches = items.into_iter().filter_map(|item| Some((best_likeness(&typed, &item)?, item)));
    let (likeness, best) = matches.min_by_key(|(likeness, _)| *likeness)?;
    (likeness <= Likeness::Plural).then_some(best)
}

/// Like `find`, but an unknown name gives `None`, and the start of a later word is not a match.
pub fn find_by_start<T: Named>(
    typed: &str,
    items: impl IntoIterator<Item = T>,
) -> Result<Option<T>, LookupError> {
    let folded = fold(typed);
    let begun = items
        .into_iter()
        .filter(|item| best_likeness(&folded, item).is_some_and(|fit| fit <= Likeness::Prefix));
    match find("", typed, begun) {
        Err(LookupError::Unknown { .. }) => Ok(None),
        found => found.map(Some),
    }
}

/// The one item that `typed` names, wholly or by a unique prefix. `what` is the noun that an error uses for the
/// items.
pub fn find<T: Named>(
    what: &'static str,
    typed: &str,
    items: impl IntoIterator<Item = T>,
) -> Result<T, LookupError> {
    let mut items = items.into_iter().collect_vec();
    let index = index_of(what, typed, &items.iter().map(|item| item as _).collect_vec())?;
    Ok(items.swap_remove(index))
}

/// Does what `find` does for a list of words, and gives the index of the one that was meant.
pub fn find_index(what: &'static str, typed: &str, words: &[&str]) -> Result<usize, LookupError> {
    index_of(what, typed, &words.iter().map(|word| word as _).collect_vec())
}

/// The work of `find`. It is not generic, so that it is compiled once and not for every kind of list.
fn index_of(what: &'static str, typed: &str, items: &[&dyn Named]) -> Result<usize, LookupError> {
    let folded = fold(typed);
    let typed = excerpt(typed.trim());
    let likenesses = items.iter().map(|item| best_likeness(&folded, *item)).collect_vec();
    let Some(&best) = likenesses.iter().flatten().min() else {
        let nearest = nearest(&fold(&typed), items.iter().map(|item| item.name()).collect_vec());
        return Err(LookupError::Unknown { what, typed, nearest });
    };
    let mut tied = (0..items.len()).filter(|index| likenesses[*index] == Some(best)).collect_vec();
    // An item's own name wins over another's alias.
    let is_own_name = |index: &usize| fold(items[*index].name()) == folded;
    if tied.len() > 1 && tied.iter().any(is_own_name) {
        tied.retain(is_own_name);
    }
    let mut seen = HashSet::new();
    tied.retain(|index| seen.insert(items[*index].name()));
    if let [only] = tied[..] {
        return Ok(only);
    }
    let mut candidates =
        tied.iter().take(MOST_CANDIDATES).map(|index| items[*index].name().into()).collect_vec();
    if tied.len() > MOST_CANDIDATES {
        candidates.push(format!("{} more", tied.len() - MOST_CANDIDATES));
    }
    Err(LookupError::Ambiguous { typed, candidates })
}

/// Whether what was typed could be a misspelling of the name. A longer text may have more wrong letters.
pub fn is_near(typed: &str, name: &str) -> bool {
    let typed = fold(typed);
    let name = fold(name);
    let most_edits = match typed.len() {
        0..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    typed.len().abs_diff(name.len()) <= most_edits && strsim::damerau_levenshtein(&typed, &name) <= most_edits
}

impl LookupError {
    /// The error for a name that fits all of `candidates`, of which it lists the first few.
    pub fn ambiguous(typed: &str, candidates: impl Iterator<Item = String>) -> Self {
        Self::Ambiguous { typed: excerpt(typed), candidates: candidates.take(MOST_CANDIDATES).collect_vec() }
    }

    /// What was typed and the name that was meant, if the error looks like a misspelling.
    pub fn misspelling(&self) -> Option<(&str, &str)> {
        let Self::Unknown { typed, nearest, .. } = self else { return None };
        let is_meant = |name: &&String| {
            // A name is called by its first word or its last, so "cube" is no slip for the "cure" in a scroll's name.
            let ends = [name.split(' ').next(), name.rsplit(' ').next()];
            [name.as_str(), &plural(name)]
                .into_iter()
                .chain(ends.into_iter().flatten())
                .any(|name| is_near(typed, name))
        };
        Some((typed, nearest.iter().find(is_meant)?))
    }
}

/// The names to suggest: all of a short list, or the closest few of a long one.
fn nearest(typed: &str, mut names: Vec<&str>) -> Vec<String> {
    if names.len() > MOST_CANDIDATES {
        // The similarity, from 0 to 1, is scaled to an integer key and negated so that the closest is first.
        names.shared_sort_by_key(|name| (-1e6 * strsim::jaro_winkler(typed, &fold(name))) as i64);
        names.dedup();
        names.truncate(3);
    }
    names.into_iter().map(str::to_owned).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 8] = ["D’Arcy", "Zoë", "Al", "Alice", "Goblin 1", "Goblin 12", "Wolf", "Giant Rat"];

    #[test]
    fn finds_names_as_people_type_them() {
        for (typed, name) in [
            ("d'arcy", "D’Arcy"),
            ("ZOE", "Zoë"),
            ("al", "Al"),
            ("ali", "Alice"),
            ("gob1", "Goblin 1"),
            ("goblin 12", "Goblin 12"),
            ("wolves", "Wolf"),
            ("rats", "Giant Rat"),
        ] {
            assert_eq!(find("one", typed, NAMES), Ok(name));
        }
    }

    #[test]
    fn only_the_ends_of_a_long_name_are_taken_to_be_misspelt() {
        let is_misspelling =
            |typed| find("one", typed, ["scroll of cure wounds"]).unwrap_err().misspelling().is_some();
        assert!(is_misspelling("scrol1") && is_misspelling("wouds") && !is_misspelling("cube"));
    }

    #[test]
    fn a_miss_names_the_candidates() {
        let said = |typed| find("one", typed, NAMES).unwrap_err().to_string();
        assert_eq!(said("gob"), "'gob' could be Goblin 1 or Goblin 12.");
        assert!(said("gob2").starts_with("There is no one called 'gob2'. Try D’Arcy, "));
        assert!(said("?").starts_with("There is no"));
        let repeated = find("one", "lig", ["Light", "Lightning", "Light"]).unwrap_err().to_string();
        assert_eq!(repeated, "'lig' could be Light or Lightning.");
    }
}
