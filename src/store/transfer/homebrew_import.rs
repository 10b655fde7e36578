//! Imports a homebrew file: checks it, copies its lists into the campaign's folder, and applies its settings.

use std::path::Path;

use crate::{
    core::{
        engine::Asking,
        game::{HomebrewMistake, RuleSet},
        language::Request,
    },
    store::{
        Limit, Result, Store,
        campaign::homebrew::{HomebrewFile, is_homebrew_name, load_order, trial_merge},
        disk::{files, no_follow},
        failed,
    },
    text::{CollectVec, SharedSort, counted, listed},
    values::refusal::{Refusal, refuse},
};

pub fn is_homebrew(path: &Path) -> bool {
    is_homebrew_name(&files::name_of(path))
}

/// The first mistake in each of these files, when they are merged into the lists of a rule set, with its name.
fn mistakes_in(rules: RuleSet, files: &[HomebrewFile]) -> Vec<(&str, String)> {
    let named =
        trial_merge(rules, files).into_iter().zip(files).filter_map(|(mistake, file)| match mistake? {
            HomebrewMistake::LeftOut(why) | HomebrewMistake::InUse(why) => Some((file.name.as_str(), why)),
            HomebrewMistake::SettingsNotApplied => None,
        });
    named.collect_vec()
}

/// Checks that `new` can join the files `before`, in place of any of its name. The error is a reason.
fn check_merged(rules: RuleSet, before: &[HomebrewFile], new: HomebrewFile) -> Result<(), String> {
    let name = new.name.clone();
    let mut after = before.iter().filter(|file| file.name != name).cloned().chain([new]).collect_vec();
    after.shared_sort_by_key(|file| load_order(&file.name));
    let size: usize = after.iter().flat_map(|file| &file.text).map(String::len).sum();
    Limit::HOMEBREW.check(size as u64).map_err(|error| error.to_string())?;
    let old_mistakes = mistakes_in(rules, before);
    for mistake in mistakes_in(rules, &after) {
        if mistake.0 == name {
            return Err(mistake.1);
        } else if !old_mistakes.contains(&mistake) {
            return Err(format!("{} would then fail at {}", mistake.0, mistake.1));
        }
    }
    Ok(())
}

/// The text to keep in the campaign's folder, which has no `[settings]`, and a count of each kind of entry in it.
fn lists_of(text: &str) -> Result<(String, Vec<String>), Refusal> {
    let mut table: toml::Table = text.parse().map_err(|error| Refusal::Rule(format!("{error}")))?;
    let had_settings = table.remove("settings").is_some();
    let count = |(kind, entries): (&String, &toml::Value)| {
        counted(
            entries.as_array().map_or(0, Vec::len) as i64,
            if kind == "names" { "list of names" } else { kind },
        )
    };
    Ok((
        if had_settings { table.to_string() } else { text.to_owned() },
        table.iter().map(count).collect_vec(),
    ))
}

impl Store {
    /// Imports a homebrew file, and returns what to tell the referee. Any mistake refuses it whole. A file of the
    /// same name is replaced, and its text is kept beside it.
    pub fn import_homebrew(&self, path: &Path) -> Result<String> {
        // A list copied from a web page has no-break spaces, which TOML does not take.
        let text =
            files::read_text(path, Limit::HOMEBREW).map_err(failed("read", path))?.replace('\u{a0}', " ");
        let mut transaction = self.begin()?;
        let given_name = files::name_of(path);
        let refused = |why: &str| {
            Refusal::Rule(format!("{given_name} is not imported: {}.", why.trim_end_matches('.')))
        };
        let action =
            transaction.game().settings_action(&text).map_err(|error| refused(&error.to_string()))?;
        let Some(rules) = RuleSet::find(transaction.game().rules()) else {
            refuse!("The rule set is unknown.")
        };

        let stem = files::file_stem(&path.file_stem().unwrap_or_default().to_string_lossy());
        let before = self.homebrew_files(&files::names_in(&self.folder));
        let tidy_name = format!("{stem}.toml");
        let replaced = before.iter().find(|file| file.name == given_name || file.name == tidy_name);
        let name = replaced.map_or(tidy_name, |file| file.name.clone());
        let new = HomebrewFile { name: name.clone(), text: Ok(text.clone()) };
        check_merged(rules, &before, new).map_err(|why| refused(&why))?;

        let (lists, counts) = lists_of(&text)?;
        let mut message = Vec::new();
        if let Some(action) = action {
            let outcome = transaction.act(&Request::of(action, Asking::Never), None)?;
            message.extend(outcome.events.iter().map(ToString::to_string));
        } else if counts.is_empty() {
            return Err(refused("it has no entries and no settings").into());
        }
        if !counts.is_empty() || replaced.is_some() {
            let copy = self.folder.join(&name);
            let entries = if counts.is_empty() { "no entries".into() } else { listed(&counts, "and") };
            message.insert(0, format!("{} takes {name}, with {entries}.", transaction.game().name()));
            // The bytes are kept, and not the text, because the old file may not have been readable as text.
            if replaced.is_some_and(|old| old.text.as_ref() != Ok(&lists))
                && no_follow::metadata(&copy).is_some()
            {
                let kept = no_follow::open(&copy)
                    .and_then(|old| self.keep_as(&format!("{stem}-replaced"), "txt", old));
                let kept = kept.map_err(failed("write", &copy))?;
                message.insert(1, format!("Its earlier text is kept in {}.", kept.display()));
            }
            files::replace(&copy, lists.as_bytes()).map_err(failed("write", &copy))?;
        }
        transaction.commit_with_message(message.join("\n"))
    }
}
