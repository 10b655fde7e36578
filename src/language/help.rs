//! Finding a command by what a referee would call it, and explaining it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Verb;
use crate::{
    refusal::{Refusal, refuse},
    words::{self, fold},
};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    command: String,
    /// The rule set, where each has its own command of this name.
    rules: Option<String>,
    /// What else it might be called.
    pub words: Vec<String>,
    pub examples: Vec<String>,
}

impl Verb {
    pub fn more_help(&self) -> &'static Help {
        #[derive(Deserialize)]
        struct File {
            help: Vec<Help>,
        }
        static NONE: LazyLock<Help> = LazyLock::new(Help::default);
        static ALL: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/help/commands.toml"))
                .unwrap_or_else(|error| unreachable!("a test reads it: {error}"))
        });
        let is_own = |help: &&Help| {
            help.command == self.name && help.rules.as_ref().is_none_or(|rules| rules == self.rules)
        };
        ALL.help.iter().find(is_own).unwrap_or(&NONE)
    }

    /// Its usage, what it does, and examples.
    pub fn explained(&self) -> String {
        let fields = (self.fields.len() > 5).then(|| format!("Fields: {}\n", self.fields.join(", ")));
        let key = self.key.map(|key| format!("Its key on the screen is {}.\n", key_name(key)));
        let examples: String = self.more_help().examples.iter().map(|line| format!("  {line}\n")).collect();
        format!(
            "{}\n{}\n{}{}Examples:\n{examples}",
            self.usage(),
            self.help,
            fields.unwrap_or_default(),
            key.unwrap_or_default()
        )
    }
}

pub fn key_name(key: char) -> String {
    if key == ' ' { "Space".into() } else { key.into() }
}

/// How well some other names for a thing fit what was typed, which is folded. Lower is better.
pub fn fit_of_words(typed: &str, names: &[String]) -> Option<usize> {
    let tests: [&dyn Fn(&str) -> bool; 2] =
        [&|name| fold(name) == typed || words::is_plural_of(typed, name), &|name| {
            typed.len() > 2 && name.split(' ').chain([name]).any(|word| fold(word).starts_with(typed))
        }];
    tests.iter().position(|test| names.iter().any(|name| test(name)))
}

/// Whether each of several typed words begins a word of these texts, as "start session" does.
pub fn has_each_word<'a>(typed: &str, texts: impl IntoIterator<Item = &'a str>) -> bool {
    let known: Vec<_> = texts.into_iter().flat_map(|text| text.split([' ', '-'])).map(fold).collect();
    let is_known = |word: &str| {
        words::has_word(word, &["a", "an", "the", "for", "to", "of"])
            || known.iter().any(|own| own.starts_with(&fold(word)))
    };
    typed.trim().contains(' ') && typed.split_whitespace().all(is_known)
}

/// With no topic, every command. Otherwise the one of that name, or those that it might mean.
pub fn help(verbs: &[Verb], topic: &str) -> Result<String, Refusal> {
    let typed = fold(topic);
    if typed.is_empty() {
        let group = |group: &[Verb]| {
            let lines = group.iter().map(|verb| format!("  {:<15}{}\n", verb.name, verb.help));
            format!("\n{}\n{}", group[0].group, lines.collect::<String>())
        };
        let groups: String = verbs.chunk_by(|a, b| a.group == b.group).map(group).collect();
        return Ok(format!(
            "Table commands. For one with its examples, use: help attack. A word such as trap or food finds them too.\n{groups}"
        ));
    }
    let fits = |verb: &&Verb| {
        fold(verb.name).starts_with(&typed)
            || fit_of_words(&typed, &verb.more_help().words).is_some()
            || has_each_word(
                topic,
                verb.more_help().words.iter().map(String::as_str).chain([verb.name, verb.help]),
            )
    };
    let found: Vec<_> = match verbs.iter().find(|verb| fold(verb.name) == typed) {
        Some(named) => vec![named],
        None => verbs.iter().filter(fits).collect(),
    };
    if found.is_empty() {
        let near = words::find("command", topic, verbs.iter().map(|verb| verb.name));
        refuse!(
            "{} Use help alone for the list.",
            near.map_or_else(|miss| miss.to_string(), |name| format!("Try: help {name}."))
        );
    }
    Ok(found.into_iter().map(Verb::explained).collect::<Vec<_>>().join("\n"))
}
