//! The reader's data, from `assets/reader/vocabulary.toml`: lists of words, the labels of stat lines, and the table of
//! evidence. It is indexed so that everything about a word takes one look-up.

use std::sync::LazyLock;

use fnv::FnvHashMap;
use serde::{Deserialize, Serialize};

use super::english::is_invented;
use crate::text::{self, CollectVec, Lexer, SharedSort, SortedMap};

/// The name of a list of words. The file says what each list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WordList {
    SmallWords,
    NumberWords,
    Prepositions,
    HangingWords,
    Verbs,
    CreatureVerbs,
    Units,
    PlaceWords,
    EntryLabels,
    KeyHeadings,
    PartHeadings,
    AboutHeadings,
    ReferenceHeadings,
    TableNames,
    WanderingNames,
    Outdoors,
    Settlements,
    TownNouns,
    AfterTownNouns,
    Underground,
    ColumnNames,
    CreatureLabels,
    Groups,
    Roles,
    People,
    HumanQualities,
    Creatures,
    GenericPeople,
    EverydayNames,
    LivingEndings,
    Remains,
    AnimatingAdjectives,
    Awakening,
    Hiding,
    Adjectives,
    Things,
    Containers,
    Valuables,
    VisibleQualities,
    Disguises,
    MagicItems,
    Arms,
    Hedges,
    NumberLabels,
    BookHeadings,
    AttackFillers,
}

/// What a field of a stat line gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    Name,
    Armour,
    AscendingArmour,
    HitDice,
    HitPoints,
    Level,
    Attacks,
    Damage,
    Morale,
    Move,
    Appearing,
    Thac0,
    Save,
    Special,
    /// Treasure and gear, where silver and poison are not powers.
    Goods,
    Other,
}

/// One way to write a label.
pub struct Spelling {
    pub text: String,
    pub label: Label,
    /// Whether the spelling is also plain English, and so needs more evidence to be a label.
    pub is_english: bool,
}

/// The form that a mark has in the text. The file says whether each is sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    StatLine,
    CountedName,
    Coins,
    StatedWorth,
    Item,
    UncountedName,
    UnknownName,
    LongerName,
    GuessedName,
    OtherGame,
    CountsDiffer,
    CountOrReference,
    CountOrRoll,
    SumBesideThing,
    PriceList,
    EachOfUnknown,
    Remains,
    ObjectOfPreposition,
    Description,
    Elsewhere,
    Quoted,
    AmongFigures,
    Introduction,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShapeRow {
    pub sure: bool,
    pub means: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Creatures,
    Finds,
}

/// Words that make a mark doubtful when they stand near it in the same sentence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    pub of: Subject,
    pub means: String,
    pub before: String,
    pub after: String,
    /// How many words away a word of `before`, and one of `after`, may stand.
    pub reach: [usize; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VocabularyFile {
    words: SortedMap<WordList, String>,
    labels: SortedMap<Label, Vec<String>>,
    english_labels: SortedMap<Label, Vec<String>>,
    shapes: SortedMap<Shape, ShapeRow>,
    cues: Vec<Cue>,
}

/// All that is known of one word. Each field has a bit for each list, or for each cue.
#[derive(Clone, Copy, Default)]
pub struct WordFacts {
    lists: u64,
    pub cues_before: u32,
    pub cues_after: u32,
}

impl WordFacts {
    pub fn is_in(self, list: WordList) -> bool {
        self.lists & (1 << list as u64) != 0
    }
}

pub struct Vocabulary {
    words: FnvHashMap<String, WordFacts>,
    /// The length in bytes of the longest of `words`.
    longest_word: usize,
    /// The spellings of labels by their first tokens, longest first.
    spellings: FnvHashMap<String, Vec<Spelling>>,
    pub shapes: SortedMap<Shape, ShapeRow>,
    pub cues: Vec<Cue>,
    /// The list `WordList::LivingEndings`, with its plurals.
    pub living_endings: Vec<String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let file = text::json::read_built_in_toml(include_str!("../../../assets/reader/vocabulary.toml"));
    Vocabulary::index(file)
});

impl Vocabulary {
    fn index(file: VocabularyFile) -> Self {
        let mut words = FnvHashMap::<String, WordFacts>::default();
        let mut add = |listed: &str, has_plurals: bool, change: &dyn Fn(&mut WordFacts)| {
            for word in listed.split_whitespace() {
                change(words.entry(word.to_owned()).or_default());
                if has_plurals && word.len() > 2 {
                    change(words.entry(text::plural(word)).or_default());
                }
            }
        };
        for (list, listed) in &file.words {
            let has_plurals =
                !matches!(list, WordList::SmallWords | WordList::HangingWords | WordList::Adjectives);
            add(listed, has_plurals, &|facts| facts.lists |= 1 << *list as u64);
        }
        for (index, cue) in file.cues.iter().enumerate() {
            add(&cue.before, true, &|facts| facts.cues_before |= 1 << index);
            add(&cue.after, true, &|facts| facts.cues_after |= 1 << index);
        }
        let mut spellings = FnvHashMap::<String, Vec<Spelling>>::default();
        for (labels, is_english) in [(file.labels, false), (file.english_labels, true)] {
            for (label, texts) in labels {
                for text in texts {
                    let first = Lexer::new(&text).next_token().unwrap_or_default().to_owned();
                    let alike = spellings.entry(first).or_default();
                    alike.push(Spelling { text, label, is_english });
                    alike.shared_sort_by(|one, other| other.text.len().cmp(&one.text.len()));
                }
            }
        }
        let longest_word = words.keys().map(String::len).max().unwrap_or(0);
        let living = words.iter().filter(|(_, facts)| facts.is_in(WordList::LivingEndings));
        let living_endings = living.map(|(ending, _)| ending.clone()).collect_vec();
        Self { words, longest_word, spellings, shapes: file.shapes, cues: file.cues, living_endings }
    }

    /// Takes a word in lower case. A word that is too long to be listed is not hashed, so a caller may look up
    /// every ending of a huge word in linear time.
    pub fn facts(&self, word: &str) -> WordFacts {
        if word.len() > self.longest_word {
            return WordFacts::default();
        }
        self.words.get(word).copied().unwrap_or_default()
    }

    pub fn spellings_from(&self, first_token: &str) -> &[Spelling] {
        self.spellings.get(first_token).map_or(&[], Vec::as_slice)
    }
}

/// Whether a word, in any case, is on a list.
pub fn is_word_of(word: &str, list: WordList) -> bool {
    word.len() < 30 && VOCABULARY.facts(&word.to_ascii_lowercase()).is_in(list)
}

/// The runs of letters in a title.
pub fn title_words(title: &str) -> impl Iterator<Item = &str> {
    title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether any word of a title is on a list.
pub fn has_word_of(title: &str, list: WordList) -> bool {
    title_words(title).any(|word| is_word_of(word, list))
}

/// Whether a title has words, and all but its small words are on these lists.
pub fn has_only_words_of(title: &str, lists: &[WordList]) -> bool {
    let is_listed = |word: &str| lists.iter().any(|list| is_word_of(word, *list));
    title_words(title).any(is_listed)
        && title_words(title)
            .all(|word| is_listed(word) || word.len() == 1 || is_word_of(word, WordList::SmallWords))
}

/// What anyone can see of a valuable: its noun, and the materials and plain qualities before that. So a "fake gold ring of
/// the duke" looks like a "gold ring", and a "disguised platinum cup" like a "cup".
pub fn look_of_valuable(description: &str) -> String {
    let description = description.to_lowercase();
    // Words that a comma sets apart are never shown, as in "gold ring, cursed" and "odd, cursed goblet".
    let is_thing =
        |part: &&str| has_word_of(part, WordList::Valuables) || has_word_of(part, WordList::Things);
    let name = description.split(", ").find(is_thing).unwrap_or(&description);
    let noun = text::head_noun(name);
    let is_disguised = has_word_of(&description, WordList::Disguises);
    let is_seen = |word: &&str| {
        !is_disguised
            && (is_word_of(word, WordList::Valuables) || is_word_of(word, WordList::VisibleQualities))
    };
    let seen = name.split([' ', ',']).take_while(|word| *word != noun).filter(is_seen);
    seen.chain([noun]).collect_vec().join(" ")
}

/// The "orc" of "orc leader", if a name ends in a word for a creature's role.
pub fn without_role(name: &str) -> Option<&str> {
    name.rsplit_once(' ').filter(|(_, last)| is_word_of(last, WordList::Roles)).map(|(kind, _)| kind)
}

/// Whether a name is surely a person's, as "Smuggler" and "Captain Red Hanna" are. "Ghost Monk" and "Guardian Statue"
/// are not.
pub fn names_person(name: &str) -> bool {
    let is_role = |word: &str| is_word_of(word, WordList::Roles);
    let is_person = |word: &str| is_word_of(word, WordList::People);
    let words = name.split(' ').filter(|word| !is_word_of(word, WordList::HumanQualities)).collect_vec();
    match words[..] {
        [title, .., own] if is_role(title) && !is_person(own) => {
            is_invented(&own.to_lowercase()) && !is_word_of(own, WordList::Creatures)
        }
        _ => {
            words.iter().any(|word| is_person(word))
                && words.iter().all(|word| is_person(word) || is_role(word))
        }
    }
}

/// The 2 of "Level 2: The Vaults", "Dungeon level two" or "Second floor".
pub fn level_number(title: &str) -> Option<i64> {
    const ORDINALS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let title = title.to_lowercase();
    let (before, after) = title.split_once("level").or_else(|| title.split_once("floor"))?;
    let mut after = Lexer::new(after.strip_prefix([' ', ':', '-']).unwrap_or(after));
    let ordinal = || ORDINALS.iter().zip(1..).find(|(ordinal, _)| before.trim_end().ends_with(*ordinal));
    text::digits(after.skip(" #"))
        .or_else(|| text::number_in_words(&mut after))
        .or_else(|| Some(ordinal()?.1))
}

/// Whether a heading is that of a dungeon's level, such as "Level 2: The Vaults".
pub fn names_level(title: &str) -> bool {
    let says_level = title_words(title).take(2).any(|word| text::has_word(word, &["level", "floor"]));
    says_level && level_number(title).is_some() && !has_word_of(title, WordList::WanderingNames)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_has_a_row_and_every_cue_a_bit() {
        assert_eq!(VOCABULARY.shapes.len(), Shape::Introduction as usize + 1);
        assert!(VOCABULARY.cues.len() <= u32::BITS as usize && (WordList::AttackFillers as u32) < u64::BITS);
    }
}
