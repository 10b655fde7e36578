//! The names of creatures that the reader knows: the listed monsters, and the stat lines of all of a
//! campaign's files.

use std::{ops::Range, sync::Arc};

use fnv::{FnvHashMap, FnvHashSet};

use crate::adventure::reader::{prelude::*, stat_lines::StatLine};

const MOST_WORDS_IN_NAME: usize = 4;

/// Stat lines by a name. Each has the index of its file, and they are in the order of the files.
type LinesByName = FnvHashMap<String, Vec<(usize, Arc<StatLine>)>>;

#[derive(Default)]
pub struct CreatureNames {
    /// The keys are folded names, in the singular and the plural.
    by_name: LinesByName,
    /// The keys are the last words of names, by which prose may call a creature for short.
    by_noun: LinesByName,
    /// Every word that a name can end in, which rules out most prose with one look-up.
    last_words: FnvHashSet<String>,
}

/// The names as they are known in one file.
pub struct FileNames<'a> {
    pub known: &'a dyn Known,
    all: &'a CreatureNames,
    file: usize,
    /// The words that the file capitalises more than once, and never writes in lower case.
    pub proper_names: FnvHashSet<&'a str>,
}

/// The figures that a name has. At least one of the two is there.
pub struct Figures {
    pub stat_line: Option<Arc<StatLine>>,
    pub listed: Option<String>,
}

/// A known name among some words.
pub struct KnownName {
    pub words: Range<usize>,
    pub figures: Figures,
    /// Whether the words are the whole of the known name, and the name the whole of the words.
    pub is_exact: bool,
}

/// A printed name as prose would have it: "Rat, Giant" as "giant rat", and "The Orc 2" as "orc".
pub fn natural(name: &str) -> String {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c)).to_lowercase();
    let name = name.strip_prefix("the ").unwrap_or(&name);
    match name.split_once(", ") {
        Some((noun, kind)) if !kind.contains(' ') => format!("{kind} {noun}"),
        _ => name.to_owned(),
    }
}

/// The part of a natural name before any description: "grub" of "grub the ogre", "eater" of "eater of hearts".
fn short(name: &str) -> &str {
    [",", " the ", " of ", " ("].iter().fold(name, |name, joint| name.split(joint).next().unwrap_or(name))
}

fn last_word(name: &str) -> &str {
    name.rsplit([' ', '-']).next().unwrap_or(name)
}

pub fn has_plural_name(name: &str) -> bool {
    is_plural(short(&natural(name)))
}

/// The noun of a printed name, in the plural so that "wolf" and "wolves" compare equal.
pub fn noun_key(name: &str) -> String {
    let noun = last_word(short(&natural(name))).to_owned();
    if is_plural(&noun) { noun } else { text::plural(&noun) }
}

impl CreatureNames {
    /// Takes the stat lines of each file in turn.
    pub fn new<'a>(known: &dyn Known, files: impl Iterator<Item = &'a [Arc<StatLine>]>) -> Self {
        let mut names = Self::default();
        for name in known.monster_names() {
            names.add_forms(&name.to_lowercase());
        }
        for (file, lines) in files.enumerate() {
            for line in lines.iter().filter(|line| line.name != StatLine::NAMELESS) {
                for form in names.add_forms(&natural(&line.name)) {
                    names.by_name.entry(text::fold(&form)).or_default().push((file, line.clone()));
                    names.by_noun.entry(last_word(&form).to_owned()).or_default().push((file, line.clone()));
                }
            }
        }
        // "Lizardmen" may be written in two words.
        names.last_words.extend(["man".to_owned(), "men".to_owned()]);
        names
    }

    /// Notes the words that a name may end in, and returns its singular and plural forms.
    fn add_forms(&mut self, name: &str) -> Vec<String> {
        let name = short(name);
        let without_s = name.strip_suffix('s').unwrap_or(name).to_owned();
        let forms =
            text::distinct(vec![name.to_owned(), text::plural(name), text::singular(name), without_s]);
        self.last_words.extend(forms.iter().flat_map(|form| [last_word(form).to_owned(), text::fold(form)]));
        forms
    }

    pub fn in_file<'a>(&'a self, known: &'a dyn Known, file: usize, page: &'a Page) -> FileNames<'a> {
        // A word maps to how often it is capitalised, or to `None` once it has been seen in lower case.
        let mut uses = FnvHashMap::<&str, Option<usize>>::default();
        let mut start = 0;
        for piece in page.lower(page.whole()).split_inclusive(|c: char| !c.is_alphabetic()) {
            let capitals =
                uses.entry(piece.trim_end_matches(|c: char| !c.is_alphabetic())).or_insert(Some(0));
            *capitals = capitals.filter(|_| page.is_capital_at(start)).map(|times| times + 1);
            start += piece.len();
        }
        let proper_names = uses.into_iter().filter(|(word, capitals)| word.len() > 2 && *capitals > Some(1));
        FileNames { known, all: self, file, proper_names: proper_names.map(|(word, _)| word).collect() }
    }
}

impl FileNames<'_> {
    /// The stat line that a mention means: the last one before it in its file, or else the first.
    fn nearest(&self, index: &LinesByName, name: &str, position: usize) -> Option<Arc<StatLine>> {
        let lines = index.get(name)?;
        let next = lines.partition_point(|(file, line)| (*file, line.span.start) < (self.file, position));
        let in_file = lines[next.saturating_sub(1)..].iter().take(2).find(|(file, _)| *file == self.file);
        Some(in_file.unwrap_or(&lines[0]).1.clone())
    }

    /// Whether a word is the last of any stat line's name.
    pub fn is_noun_of_stat_line(&self, word: &Word) -> bool {
        self.all.by_noun.contains_key(word.last_part())
    }

    /// The figures for a whole name that is mentioned at a position.
    pub fn look_up(&self, name: &str, position: usize) -> Option<Figures> {
        let (stat_line, listed) =
            (self.nearest(&self.all.by_name, &text::fold(name), position), self.known.monster(name));
        (stat_line.is_some() || listed.is_some()).then_some(Figures { stat_line, listed })
    }

    /// Whether one word names a creature, with known figures or without.
    pub fn is_creature(&self, word: &Word) -> bool {
        word.is_living() || self.find_in(std::slice::from_ref(word)).is_some()
    }

    /// The last and longest known name among the words of a phrase, so that goblin skeletons are skeletons.
    pub fn find_in(&self, words: &[Word]) -> Option<KnownName> {
        let may_end_name = |end: &usize| self.all.last_words.contains(words[end - 1].last_part());
        (1..=words.len()).rev().filter(may_end_name).find_map(|end| {
            let last = &words[end - 1];
            for start in end.saturating_sub(MOST_WORDS_IN_NAME)..end {
                let name = words[start..end].iter().map(|word| word.text).collect_vec();
                if let Some(figures) =
                    self.look_up(name.join(" ").trim_end_matches("'s").trim_end_matches("’s"), last.start)
                {
                    return Some(KnownName { words: start..end, figures, is_exact: !last.is_possessive() });
                }
            }
            let by_noun = || self.nearest(&self.all.by_noun, last.last_part(), last.start);
            let figures = self.look_up(last.last_part(), last.start);
            let figures = figures.or_else(|| Some(Figures { stat_line: Some(by_noun()?), listed: None }))?;
            Some(KnownName { words: end - 1..end, figures, is_exact: false })
        })
    }
}
