//! Loads the phrasings, and parses each of their patterns into tokens.

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;

use crate::text::{CollectVec, json::read_built_in_toml, keywords};

keywords! {
    /// What a slot of a pattern takes. The head of the file of phrasings describes each.
    SlotKind "slot" {
        Actor = "a", Other = "b", Many = "many", ActorsOwn = "a's", OthersOwn = "b's",
        Amount = "n", Plus = "+n", Minus = "-n", Face = "face", Money = "money", PlusMoney = "+money",
        MinusMoney = "-money", Time = "time", Spell = "spell", State = "state", Label = "label", Text = "text",
        Thing = "thing", Loot = "loot", Rest = "rest", Reason = "reason",
    }
}

impl SlotKind {
    /// The name by which a command's template refers to what the slot took.
    pub fn key(self) -> &'static str {
        self.word().trim_start_matches(['+', '-']).trim_end_matches("'s")
    }
}

/// What `only_if` can ask for. One that starts with a slot, such as `A` or `Text`, is about what that slot took.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    NoFight,
    InFight,
    ByPlayer,
    /// It is from 06:00 to 22:00.
    Daytime,
    /// The sentence has one subject, or says that it holds for each.
    AboutEach,
    /// The sentence has several subjects, and does not say that it holds for each.
    MayBeTotal,
    AIsOne,
    AIsMonsters,
    AIsOneUnhurtMonster,
    AIsHidden,
    /// Neither the creature nor the party fund holds a potion.
    AHasNoPotion,
    BIsOneOfParty,
    /// Money that is said to come from such a creature is new, and from anyone else it must leave their purse.
    BIsPennilessMonsters,
    /// The words name a thing on which the class of `a` earns XP by spending.
    TextIsActivity,
    /// The words are at most two, so that no other action is hidden among them.
    TextIsShort,
    /// Every word is of a race or a class, so that "new round" makes no character called Round.
    TextIsRaceAndClass,
    /// A colon or a comma follows the sentence's first word.
    FirstWordEndsClause,
    /// The words are one word, or start and end with a capital. The "now" of "played by Fred now" is no part of a name.
    ThingIsName,
    /// The words name something that `a` holds or wears.
    ThingIsReadied,
    ReasonUsesNothingUp,
    /// The sum is large, and the class of `a` earns XP by spending.
    MoneyMayEarnXp,
    /// The time is an hour or less. A longer rest may be meant to heal, so it is never taken for a wait.
    TimeIsShort,
    RestIsListOfNumbers,
}

pub enum Token {
    AnyOf(Vec<String>),
    Slot(SlotKind),
    /// The next so many tokens may be left out.
    Optional(usize),
}

pub struct Phrasing {
    pub patterns: Vec<Vec<Token>>,
    pub means: String,
    pub conditions: Vec<Condition>,
    pub may_name_new: bool,
    pub is_fallback: bool,
    pub is_guess: bool,
    pub passed_question: Option<String>,
}

/// What to tell someone whose sentence is understood, but stands for no command.
pub struct Advice {
    pub patterns: Vec<Vec<Token>>,
    pub answer: String,
}

/// The lists of the `[reasons]` table, each with spaces between its words.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReasonWords {
    pub doubts: String,
    pub modifiers: String,
    pub leads: String,
    pub after_amount: String,
    pub after_lead: String,
    pub repeated: String,
    pub worked_out_by: HashMap<String, String>,
}

pub struct Talk {
    pub phrasings: Vec<Phrasing>,
    pub advice: Vec<Advice>,
    pub reasons: ReasonWords,
    pub lists: HashMap<String, String>,
    pub spellings: HashMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct TalkFile {
    spellings: HashMap<String, String>,
    lists: HashMap<String, String>,
    reasons: ReasonWords,
    phrasings: Vec<WrittenPhrasing>,
    advice: Vec<WrittenAdvice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAdvice {
    says: Vec<String>,
    answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPhrasing {
    says: Vec<String>,
    means: String,
    #[serde(default)]
    only_if: Vec<Condition>,
    #[serde(default)]
    new: bool,
    #[serde(default)]
    fallback: bool,
    #[serde(default)]
    guess: bool,
    passes: Option<String>,
}

/// Whether a word is one of several that have spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Whether a word is on the one of the file's `[lists]` that has this name.
pub fn is_on_list(word: &str, name: &str) -> bool {
    TALK.lists.get(name).is_some_and(|list| is_among(word, list))
}

/// The words that can follow the actor's name in a sentence for this command, as "buys" does for `buy`.
pub fn spoken_verbs(command: &str) -> impl Iterator<Item = &'static str> {
    let phrasings =
        TALK.phrasings.iter().filter(move |phrasing| phrasing.means.split(' ').next() == Some(command));
    let verbs = phrasings.flat_map(|phrasing| &phrasing.patterns).flat_map(|pattern| match &pattern[..] {
        [Token::Slot(SlotKind::Actor), Token::AnyOf(words), ..] => &words[..],
        _ => &[],
    });
    verbs.map(String::as_str)
}

/// Parses one pattern. A slot or a list with an unknown name stays as a word, which a test looks for.
fn tokens_of(pattern: &str, lists: &HashMap<String, String>) -> Vec<Token> {
    let (mut tokens, mut open_brackets) = (Vec::new(), Vec::new());
    for written in pattern.split(' ') {
        for _ in written.matches('[') {
            open_brackets.push(tokens.len());
            tokens.push(Token::Optional(0));
        }
        let word = written.trim_matches(['[', ']']);
        let slot = SlotKind::ALL.iter().find(|slot| word == format!("{{{}}}", slot.word()));
        let choices = word.split('|').flat_map(|choice| {
            let list = choice.strip_prefix('<').and_then(|name| lists.get(name.strip_suffix('>')?));
            list.map_or(choice, String::as_str).split_whitespace().map(str::to_owned)
        });
        tokens.push(slot.map_or_else(|| Token::AnyOf(choices.collect_vec()), |slot| Token::Slot(*slot)));
        for start in written.matches(']').filter_map(|_| open_brackets.pop()) {
            tokens[start] = Token::Optional(tokens.len() - start - 1);
        }
    }
    tokens
}

pub static TALK: LazyLock<Talk> = LazyLock::new(|| {
    let TalkFile { spellings, lists, reasons, phrasings, advice } =
        read_built_in_toml(include_str!("../../../../assets/talk/phrasings.toml"));
    let patterns_of = |says: &[String]| says.iter().map(|pattern| tokens_of(pattern, &lists)).collect_vec();
    let advice = advice
        .into_iter()
        .map(|WrittenAdvice { says, answer }| Advice { patterns: patterns_of(&says), answer });
    let phrasing = |written: WrittenPhrasing| Phrasing {
        patterns: patterns_of(&written.says),
        means: written.means,
        conditions: written.only_if,
        may_name_new: written.new,
        is_fallback: written.fallback,
        is_guess: written.guess,
        passed_question: written.passes,
    };
    Talk {
        phrasings: phrasings.into_iter().map(phrasing).collect_vec(),
        advice: advice.collect_vec(),
        reasons,
        lists,
        spellings,
    }
});

#[cfg(test)]
mod tests {
    use super::{TALK, Token};

    #[test]
    fn every_slot_and_list_in_a_pattern_is_known_and_every_bracket_is_closed() {
        let phrasings = TALK.phrasings.iter().map(|phrasing| (&phrasing.patterns, &phrasing.means));
        for (patterns, meaning) in
            phrasings.chain(TALK.advice.iter().map(|advice| (&advice.patterns, &advice.answer)))
        {
            for token in patterns.iter().flatten() {
                let is_sound = match token {
                    Token::AnyOf(words) => words.iter().all(|word| !word.contains(['{', '<'])),
                    Token::Optional(length) => *length > 0,
                    Token::Slot(_) => true,
                };
                assert!(is_sound, "{meaning}");
            }
        }
    }
}
