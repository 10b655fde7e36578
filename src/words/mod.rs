//! Names and English: how typed words find things, and how results are worded.

mod index;
mod lookup;
mod numbers;

pub use index::Index;
pub use lookup::{Miss, Named, find, find_by_start, find_exact, fold, is_near, is_plural_of};
pub use numbers::number;

pub const DASHES: [char; 6] = ['-', '−', '–', '—', '‐', '‑'];

/// Implements serde for a type through its `FromStr` and `Display`, so files hold what users type.
macro_rules! saved_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::words::from_text_or_number(deserializer)
            }
        }
    };
}
pub(crate) use saved_as_text;

/// Reads a value that people write as text or as a bare number, such as `"4+1"` or `4`.
pub fn from_text_or_number<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    let value: serde_json::Value = serde::Deserialize::deserialize(deserializer)?;
    value.as_str().map_or_else(|| value.to_string().parse(), str::parse).map_err(serde::de::Error::custom)
}

/// Declares an enum whose variants users type and saves hold by the given names.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident $what:literal { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::words::Miss;

            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                let named = Self::WORDS.iter().copied().zip(Self::ALL.iter().copied());
                Ok($crate::words::find($what, typed, named)?.1)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}
pub(crate) use keywords;

pub fn plural(noun: &str) -> String {
    if let Some(at) =
        [" of ", " worth ", " to ", " +", " -", " ("].iter().filter_map(|tail| noun.find(tail)).min()
    {
        return plural(&noun[..at]) + &noun[at..];
    }
    const ENDINGS: &[(&str, &str)] = &[
        ("ndead", "ndead"),
        // Stuff, which is counted by the flask or the bunch.
        ("water", "water"),
        ("garlic", "garlic"),
        ("bane", "bane"),
        ("donna", "donna"),
        ("mail", "mail"),
        ("armour", "armour"),
        ("haman", "hamans"),
        ("uman", "umans"),
        ("man", "men"),
        ("Man", "Men"),
        ("lf", "lves"),
        ("warf", "warves"),
        ("hief", "hieves"),
        ("taff", "taves"),
        ("nife", "nives"),
        ("ero", "eroes"),
        ("arch", "archs"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("ss", "sses"),
        ("us", "uses"),
        ("s", "s"),
        ("x", "xes"),
        ("ay", "ays"),
        ("ey", "eys"),
        ("oy", "oys"),
        ("y", "ies"),
    ];
    let ending = ENDINGS.iter().find_map(|(one, many)| Some(noun.strip_suffix(one)?.to_owned() + many));
    ending.unwrap_or_else(|| format!("{noun}s"))
}

/// The noun whose plural this is, or the text as it stands.
pub fn singular(text: &str) -> String {
    let (head, tail) = text.split_at(text.find(" of ").unwrap_or(text.len()));
    let endings = [
        ("men", "man"),
        ("nives", "nife"),
        ("taves", "taff"),
        ("axes", "axe"),
        ("ves", "f"),
        ("ies", "y"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("s", ""),
    ];
    let stems = endings.iter().filter_map(|(many, one)| Some(head.strip_suffix(many)?.to_owned() + one));
    stems.into_iter().find(|stem| plural(stem) == head).map_or(text.to_owned(), |stem| stem + tail)
}

/// "41.7%". Only the certain shows as 100.0%, and only the impossible as 0.0%.
pub fn percent(chance: f64) -> String {
    match format!("{:.1}%", 100.0 * chance) {
        shown if shown == "0.0%" && chance > 0.0 => "<0.1%".into(),
        shown if shown == "100.0%" && chance < 1.0 => ">99.9%".into(),
        shown => shown,
    }
}

/// "1 day", "3 days".
pub fn counted(count: i64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// "every 2 days", and "every day" for 1.
pub fn every(span: &str) -> String {
    let unit = match span.strip_prefix("1 ").filter(|unit| !unit.contains(' ')) {
        Some("h") => "hour",
        Some("min") => "minute",
        unit => unit.unwrap_or(span),
    };
    format!("every {unit}")
}

/// "a, b and c", with any joining word.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((end, [])) => end.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
        None => String::new(),
    }
}

/// The text before and after the last place where this word stands between others.
pub fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let at = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..at].trim_end(), text[at + word.len() + 2..].trim_start()))
}

/// Whether any of these is a whole word of the text, in any case.
pub fn has_word(text: &str, wanted: &[&str]) -> bool {
    text.split([' ', ',', '(', ')']).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

/// The text after any of these words that it begins with, unless that is all of it.
pub fn without<'a>(mut text: &'a str, small: &[&str]) -> &'a str {
    while let Some((_, rest)) = text.trim_start().split_once(' ').filter(|(first, _)| has_word(first, small))
    {
        text = rest;
    }
    text.trim()
}

/// Each name once, in the order that they first come.
pub fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The start of what was typed, so that a pasted page does not become the error message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    harmless(&start).replace('\n', " ") + if start.len() < text.len() { "…" } else { "" }
}

/// Text that cannot steer a terminal or reorder its line. Line breaks stay.
pub fn harmless(text: &str) -> String {
    let safe = |letter: char| match letter {
        '\n' => Some('\n'),
        '\t' => Some(' '),
        '\r' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if letter.is_control() => Some('\u{fffd}'),
        _ => Some(letter),
    };
    text.chars().filter_map(safe).collect()
}

/// Whichever way its lines ended.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// What stands between a weapon's plus and the kind that it is for.
/// The noun that a phrase is about: "cup" in "a jade cup set with garnets".
pub fn head_noun(phrase: &str) -> &str {
    const PREPOSITIONS: &[&str] =
        &["of", "to", "with", "from", "in", "on", "for", "that", "which", "vs", "vs.", "against"];
    let phrase = phrase.split(['(', ',', ';', ':']).next().unwrap_or(phrase);
    let mut head =
        phrase.split_whitespace().take_while(|word| !has_word(word, PREPOSITIONS)).collect::<Vec<_>>();
    let is_participle =
        |word: &&str| word.len() > 4 && word.ends_with("ed") || ["set", "inlaid", "made"].contains(word);
    if head.len() > 1
        && head.len() < phrase.split_whitespace().count()
        && head.last().is_some_and(is_participle)
    {
        head.pop();
    }
    head.pop().unwrap_or(phrase)
}

pub const VERSUS: &[&str] = &["vs", "vs.", "versus", "against"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals() {
        for (one, many) in [
            ("Wolf", "Wolves"),
            ("Caveman", "Cavemen"),
            ("torch", "torches"),
            ("Harpy", "Harpies"),
            ("day", "days"),
            ("potion of healing", "potions of healing"),
            ("sword +1", "swords +1"),
        ] {
            assert_eq!(plural(one), many);
            assert!(one.contains('+') || singular(many) == one, "{many}");
        }
    }

    #[test]
    fn escape_sequences_are_disarmed() {
        assert_eq!(harmless("a\x1b[2J\u{9b}b\r\nc\u{202e}"), "a\u{fffd}[2J\u{fffd}b\nc");
    }
}
