//! Finds one thing by a typed name.

use unicode_normalization::UnicodeNormalization;

use super::{excerpt, listed, plural};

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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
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
    let counts = |letter: &char| (letter.is_alphanumeric() && *letter != 'ʼ') || *letter == '+';
    if name.is_ascii() {
        return name.chars().filter(counts).map(|letter| letter.to_ascii_lowercase()).collect();
    }
    name.nfkd().filter(counts).flat_map(char::to_lowercase).collect()
}

pub fn is_plural_of(folded: &str, name: &str) -> bool {
    let regular = folded.strip_prefix(&fold(name)).is_some_and(|end| matches!(end, "s" | "es" | "e"));
    regular || folded == fold(&plural(name))
}

/// How well a name fits, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Exact,
    Plural,
    Prefix,
    LaterWord,
}

fn split_number(folded: &str) -> (&str, &str) {
    folded.split_at(folded.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

fn fit(typed: &str, name: &str) -> Option<Likeness> {
    let folded = fold(name);
    // Most names are ruled out here, before the dearer tests.
    if !folded.contains(&typed[..typed.chars().next().map_or(0, char::len_utf8)]) {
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
    if begins(&folded) || (number.is_empty() && begins(&fold(&plural(name)))) {
        return Some(Likeness::Prefix);
    }
    let mut tails = name.match_indices([' ', '-']).map(|(at, _)| &name[at..]);
    tails.any(|tail| begins(&fold(tail)) || is_plural_of(typed, tail)).then_some(Likeness::LaterWord)
}

fn best_fit(typed: &str, item: &impl Named) -> Option<Likeness> {
    let aliases = item.aliases().iter().map(String::as_str);
    aliases.chain([item.name()]).filter_map(|name| fit(typed, name)).min()
}

/// The item with this whole name, alias or plural.
pub fn find_exact<T: Named>(typed: &str, items: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = fold(typed);
    let whole = |item: T| Some((best_fit(&typed, &item).filter(|fit| *fit <= Likeness::Plural)?, item));
    items.into_iter().filter_map(whole).min_by_key(|(fit, _)| *fit).map(|(_, item)| item)
}

/// As `find`, where anything may be a new name, and so a later word is too weak a likeness.
pub fn find_by_start<T: Named>(typed: &str, items: impl IntoIterator<Item = T>) -> Result<Option<T>, Miss> {
    let folded = fold(typed);
    let begun =
        items.into_iter().filter(|item| best_fit(&folded, item).is_some_and(|fit| fit <= Likeness::Prefix));
    match find("", typed, begun) {
        Err(Miss::Unknown { .. }) => Ok(None),
        found => found.map(Some),
    }
}

/// The one item that `typed` names, wholly or by a unique prefix.
pub fn find<T: Named>(
    what: &'static str,
    typed: &str,
    items: impl IntoIterator<Item = T>,
) -> Result<T, Miss> {
    let mut items: Vec<T> = items.into_iter().collect();
    let place = place_of(what, typed, &items.iter().map(|item| item as _).collect::<Vec<_>>())?;
    Ok(items.swap_remove(place))
}

/// Not generic, so that it is compiled once and not for every kind of list.
fn place_of(what: &'static str, typed: &str, items: &[&dyn Named]) -> Result<usize, Miss> {
    let folded = fold(typed);
    let typed = excerpt(typed.trim());
    let mut items: Vec<_> =
        items.iter().zip(0..).map(|(item, at)| (best_fit(&folded, item), (item, at))).collect();
    let Some(best) = items.iter().filter_map(|(fit, _)| *fit).min() else {
        let nearest = nearest(&fold(&typed), items.iter().map(|(_, item)| item.name()).collect());
        return Err(Miss::Unknown { what, typed, nearest });
    };
    items.retain(|(fit, _)| *fit == Some(best));
    items.dedup_by(|a, b| a.1.name() == b.1.name());
    if items.len() == 1 {
        return Ok(items[0].1.1);
    }
    let mut candidates: Vec<_> =
        items.iter().take(MOST_CANDIDATES).map(|(_, item)| item.name().into()).collect();
    if items.len() > MOST_CANDIDATES {
        candidates.push(format!("{} more", items.len() - MOST_CANDIDATES));
    }
    Err(Miss::Ambiguous { typed, candidates })
}

/// Whether one could be a slip of the fingers for the other.
pub fn is_near(typed: &str, name: &str) -> bool {
    let (typed, name) = (fold(typed), fold(name));
    let slips = match typed.len() {
        0..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    typed.len().abs_diff(name.len()) <= slips && strsim::damerau_levenshtein(&typed, &name) <= slips
}

impl Miss {
    /// What was typed, and the name that it is probably a slip for.
    pub fn slip(&self) -> Option<(&str, &str)> {
        let Self::Unknown { typed, nearest, .. } = self else { return None };
        let is_meant = |name: &&String| {
            [name.as_str(), &plural(name)].into_iter().chain(name.split(' ')).any(|name| is_near(typed, name))
        };
        Some((typed, nearest.iter().find(is_meant)?))
    }
}

/// All of a short list, or the closest few of a long one.
fn nearest(typed: &str, mut names: Vec<&str>) -> Vec<String> {
    if names.len() > MOST_CANDIDATES {
        names.sort_by_cached_key(|name| (-1e6 * strsim::jaro_winkler(typed, &fold(name))) as i64);
        names.dedup();
        names.truncate(3);
    }
    names.into_iter().map(str::to_owned).collect()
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
    fn a_miss_names_the_candidates() {
        let said = |typed| find("one", typed, NAMES).unwrap_err().to_string();
        assert_eq!(said("gob"), "'gob' could be Goblin 1 or Goblin 12.");
        assert!(said("gob2").starts_with("There is no one called 'gob2'. Try D’Arcy, "));
        assert!(said("?").starts_with("There is no"));
    }
}
