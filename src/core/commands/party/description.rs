//! Reads the `NAME RACE CLASS` of `add` and `hire`. This file declares no commands.
//!
//! A race, a class, a level, an alignment and a job may stand in any order before or after the name. They are
//! taken off either end of the words, and what is left is the name. So none is found in the middle of a name,
//! and a name that looks like a mistake is refused unless it is quoted.

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::fields::{ALIGNMENT, HP, NAME, SPELLS};
use crate::core::{
    engine::{ArgValue, NewCharacter},
    language::{
        ArgInput, NumberChange, Word, class_called, joined, prelude::*, quote, race_called, reader,
        refuse_words_after_field,
    },
    model::{Alignment, Job},
};

/// Races and classes of other games, which are not to be taken for part of a name.
const OTHER_GAMES_WORDS: &[&str] = &[
    "thief",
    "rogue",
    "ranger",
    "paladin",
    "druid",
    "bard",
    "monk",
    "assassin",
    "illusionist",
    "barbarian",
    "warlock",
    "gnome",
    "half-elf",
    "half-orc",
    "halfelf",
    "halforc",
    "orc",
];

/// What the words of `add` or `hire` say about a new character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    pub name: Option<String>,
    pub race: Option<String>,
    /// The class's id.
    pub class: Option<String>,
    pub level: Option<Level>,
    pub alignment: Option<Alignment>,
    pub job: Option<Job>,
}

reader! {
    DescriptionArg => Description,
    |input| {
        let hiring = false;
        Description::read(input, hiring)
    },
    |description, _| description.written()
}

const ALIGNMENT_WORDS: [(&str, Alignment); 3] =
    [("lawful", Alignment::Law), ("neutral", Alignment::Neutrality), ("chaotic", Alignment::Chaos)];

/// Reads a level from folded text, such as "level3", "lvl3" or "3rdlevel".
fn level_in(folded: &str) -> Option<Level> {
    let after_prefix = ["level", "lvl", "lv", "l"].iter().find_map(|word| folded.strip_prefix(word));
    let before_suffix = || {
        ["level", "lvl"]
            .iter()
            .find_map(|word| folded.strip_suffix(word))
            .map(|nth| nth.trim_end_matches(char::is_alphabetic))
    };
    after_prefix.or_else(before_suffix)?.parse().ok()
}

impl Description {
    /// Reads a description. A job is recognised only when `hiring`.
    pub fn read(input: &mut ArgInput, hiring: bool) -> Result<Self, Refusal> {
        let is_filler = |word: &Word| word.is_any(&["a", "an", "as", "named", "called"]);
        let mut found = Self::default();
        let mut name = &input.words[..];
        // A capitalised filler at the start is the name after all if the line holds no other, as in "add An elf".
        let mut spare_name: &[Word] = &[];
        // Each pass takes a part or a filler off one end of the words. What is left is the name.
        loop {
            if name.first().is_some_and(|first| is_filler(first) && !is_lowercase(first)) {
                spare_name = &name[..1];
            }
            let has_lost_words = name.len() < input.words.len();
            // The "An" of "Nguyen An" is no article, but that of "Brom, An Elf" is.
            let ends_with_surname = matches!(name, [.., before, last] if matches!(last.text.as_str(), "A" | "An") && !before.text.ends_with(',') && !is_filler(before));
            name = match name {
                // "Brom the" is what is left of "Brom the dwarf".
                [rest @ .., last]
                    if has_lost_words && !ends_with_surname && (is_filler(last) || last.is("the")) =>
                {
                    rest
                }
                [first, rest @ ..] if is_filler(first) && !rest.is_empty() => rest,
                [.., class, number] if found.takes_bare_level(input, class, number) => {
                    &name[..name.len() - 1]
                }
                _ => match found.take_from_either_end(input, name, hiring) {
                    Some(rest) => rest,
                    None => break,
                },
            };
        }
        if name.is_empty() && !input.args.has(NAME) {
            name = spare_name;
        }
        refuse_words_after_field(name)?;
        refuse_doubtful_name(input, name)?;
        found.name = (!name.is_empty()).then(|| joined(name).trim_end_matches([',', ':']).to_owned());
        // Even with no name this makes someone new, which table talk may do only where a phrasing allows it.
        input.args.has_new_name = true;
        Ok(found)
    }

    /// Takes a number after a class for the level, as in "dwarf fighter 2", unless the line gives one already.
    fn takes_bare_level(&mut self, input: &ArgInput, class: &Word, number: &Word) -> bool {
        let has_level = self.level.is_some() || input.args.raw_value("level").is_some();
        if has_level || number.quoted || class_called(input.campaign, &class.text).is_none() {
            return false;
        }
        self.level = number.text.parse().ok();
        self.level.is_some()
    }

    /// Takes one part of the description off the end of the words, or else off their start, and returns the
    /// rest. Two words are tried before one, and quoted words are never taken.
    fn take_from_either_end<'a>(
        &mut self,
        input: &ArgInput,
        words: &'a [Word],
        hiring: bool,
    ) -> Option<&'a [Word]> {
        for (length, from_end) in [(2, true), (1, true), (2, false), (1, false)] {
            if length > words.len() {
                continue;
            }
            let (head, tail) = words.split_at(if from_end { words.len() - length } else { length });
            let (taken, rest) = if from_end { (tail, head) } else { (head, tail) };
            if !Word::any_quoted(taken) && self.take_part(input, &joined(taken), hiring) {
                return Some(rest);
            }
        }
        None
    }

    /// Fills in the part that the text names, unless a word or a field gave it, and returns whether it did.
    fn take_part(&mut self, input: &ArgInput, typed: &str, hiring: bool) -> bool {
        fn fill<T>(part: &mut Option<T>, is_allowed: bool, value: Option<T>) -> bool {
            let fills = is_allowed && part.is_none() && value.is_some();
            if fills {
                *part = value;
            }
            fills
        }
        let folded = text::fold(typed);
        let lacks_field = |key| input.args.raw_value(key).is_none();
        let alignment =
            ALIGNMENT_WORDS.iter().find(|(word, _)| *word == folded).map(|(_, alignment)| *alignment);
        let job = Job::ALL.iter().find(|job| job.word() == folded).copied().or(match folded.as_str() {
            "linkboy" | "lanternbearer" => Some(Job::Torchbearer),
            "manatarms" | "mercenary" => Some(Job::Soldier),
            "retainer" | "henchwoman" => Some(Job::Henchman),
            _ => None,
        });
        let race = race_called(input.campaign, typed);
        fill(&mut self.race, lacks_field("race"), race)
            || fill(&mut self.class, lacks_field("class"), class_called(input.campaign, typed))
            || fill(&mut self.level, lacks_field("level"), level_in(&folded))
            || fill(&mut self.alignment, lacks_field("alignment"), alignment)
            || fill(&mut self.job, hiring && lacks_field("job"), job)
    }

    /// Writes the description as words that `read` takes back.
    pub fn written(&self) -> String {
        let aligned = ALIGNMENT_WORDS
            .iter()
            .find(|(_, alignment)| Some(*alignment) == self.alignment)
            .map(|(word, _)| (*word).to_owned());
        let level = self.level.map(|level| format!("level {level}"));
        let parts = [
            self.name.as_deref().map(quote),
            aligned,
            self.race.clone(),
            self.class.clone(),
            level,
            self.job.map(|job| job.to_string()),
        ];
        parts.into_iter().flatten().collect_vec().join(" ")
    }

    /// Combines the description with the fields that the rule set needs before it rolls.
    pub fn with_fields(self, rules: &dyn Rules, args: &Args) -> Result<NewCharacter, Refusal> {
        fn field<T: Clone + DeserializeOwned + 'static>(
            args: &Args,
            key: &str,
        ) -> Result<Option<T>, Refusal> {
            args.raw_value(key).map(ArgValue::get).transpose()
        }
        if self.name.is_some() && args.has(NAME) {
            refuse!("The name is given twice. Give it once.");
        }
        // Any numeric field may hold a change such as `+2`, whatever its type, and reading it as one finds that out.
        for key in args.keys() {
            if matches!(field::<NumberChange<IgnoredAny>>(args, key), Ok(Some(NumberChange::By { .. }))) {
                refuse!(
                    "{key}: A new character has nothing to add to. Give the figure itself, with no sign."
                );
            }
        }
        let scores = rules.scores().iter().filter_map(|key| {
            let score = field::<Score>(args, key.word()).transpose()?;
            Some(score.map(|score| (*key, Bounded::clamped(score.get()))))
        });
        Ok(NewCharacter {
            name: self.name.or(args.opt(NAME)?),
            race: self.race.or(field(args, "race")?),
            class: self.class.or(field(args, "class")?),
            level: self.level.or(field(args, "level")?).unwrap_or_default(),
            alignment: self.alignment.or(args.opt(ALIGNMENT)?.flatten()),
            standing: Standing::Present,
            scores: scores.collect::<Result<Vec<_>, _>>()?.into_iter().collect(),
            has_typed_hp: args.has(HP),
            book: args.opt(SPELLS)?,
            signatures: field(args, "signature")?,
            allowance: None,
        })
    }
}

/// Refuses a name that seems to hold a mistyped or unknown race or class, a figure, or a second person.
fn refuse_doubtful_name(input: &ArgInput, name: &[Word]) -> Result<(), Refusal> {
    let (Some(first), Some(last)) = (name.first(), name.last()) else { return Ok(()) };
    let campaign = input.campaign;
    let mut kinds = campaign.library.races.iter().map(|race| race.name.clone()).collect_vec();
    kinds.extend(campaign.classes().map(|class| class.name.clone()));
    let reason = format!(
        "'{}' is not a name followed by a race and a class. Those are {}. If it is all one name, put it in double quotes.",
        text::excerpt(&joined(name)),
        listed(&kinds, "and")
    );
    for word in name.iter().filter(|word| !word.quoted) {
        let text = without_punctuation(word);
        let is_known = race_called(campaign, text).is_some() || class_called(campaign, text).is_some();
        // A capitalised word is taken for a name, unless it is long and has another word beside it.
        let may_be_typo = !is_known && (is_lowercase(word) || (name.len() > 1 && text.len() > 4));
        if may_be_typo && let Some(kind) = kinds.iter().find(|kind| text::is_near(text, kind)) {
            return Err(Refusal::Reword { reason, from: text.into(), to: kind.clone() });
        }
    }
    let has_stray_word = (0..name.len()).any(|index| is_stray_word(input, name, index));
    // In "Brom ranger" the last word is likely an unknown class. In "old tom" nothing has a capital, so it tells nothing.
    let ends_in_common_word =
        name.len() > 1 && !last.quoted && is_lowercase(last) && (first.quoted || !is_lowercase(first));
    if has_stray_word || ends_in_common_word {
        return Err(Refusal::Rule(reason));
    }
    Ok(())
}

/// Whether an unquoted word of a name is more likely a race, a class, a job, a figure or part of a list.
fn is_stray_word(input: &ArgInput, name: &[Word], index: usize) -> bool {
    let word = &name[index];
    if word.quoted {
        return false;
    }
    let text = without_punctuation(word);
    // In `add Red Dwarf race=human`, the field shows that the capitalised word is part of the name.
    let could_be = |key| is_lowercase(word) || input.args.raw_value(key).is_none();
    let is_race = could_be("race") && race_called(input.campaign, text).is_some();
    let is_class = could_be("class")
        && (class_called(input.campaign, text).is_some()
            || text::find_exact(text, OTHER_GAMES_WORDS).is_some());
    let is_job = Job::WORDS.iter().any(|job| text::is_plural_of(&text::fold(text), job));
    // "Guard 2" is a name, but a short word before a number, as in "Str 12", is taken for a figure.
    let is_numbered_name = name.len() == 2 && index == 1 && !is_lowercase(&name[0]) && name[0].text.len() > 3;
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let is_figure = has_digit && !is_numbered_name && (name.len() > 1 || text.contains(':'));
    let is_count = index == 0 && text::parse_number_words(text).is_some() && is_lowercase(word);
    let suggests_several = name.len() > 1
        && (word.is_any(&["and", "with", "to", "for", "from", "into", "by"])
            || text.contains('/')
            || is_count);
    is_race || is_class || is_job || is_figure || suggests_several
}

fn is_lowercase(word: &Word) -> bool {
    word.text.starts_with(char::is_lowercase)
}

fn without_punctuation(word: &Word) -> &str {
    word.text.trim_matches([',', '(', ')'])
}
