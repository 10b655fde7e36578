//! Checks a campaign's homebrew files and merges them into its lists. The store reads the files from disk.

use std::sync::Arc;

use super::older_formats;
use crate::core::{
    commands::general::settings,
    content::{FieldError, Library, ListError},
    language::{prelude::*, stored_foe_group},
};

/// A handle on a campaign's merged lists, which another state of that campaign can share.
#[derive(Clone)]
pub struct Lists {
    pub(super) rules: &'static str,
    pub(super) library: Arc<Library>,
}

/// Two handles are equal only if they share one library. The contents are not compared.
impl PartialEq for Lists {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.library, &other.library)
    }
}

/// What is wrong with a homebrew file.
pub enum HomebrewMistake {
    /// The file could not be read or failed its own checks, so none of it is used.
    LeftOut(String),
    /// The file refers to something that no list has, and is used all the same.
    InUse(String),
    /// The file is sound, but has `[settings]`, which only an import applies.
    SettingsNotApplied,
}

/// Does the work of `Game::finish_loading`. The upgrade comes after the merge, because it looks up names that
/// homebrew may define.
pub(super) fn merge_and_upgrade(
    campaign: &mut Campaign,
    format: u64,
    homebrew: &[Result<&str, &str>],
) -> Vec<Option<HomebrewMistake>> {
    let rules = campaign.rules;
    let mut parse = |text| -> Result<(&str, Library), ListError> {
        let lists = Library::read(text)?;
        lists.check(text, &campaign.library, rules.scores(), &rules.save_names())?;
        Arc::make_mut(&mut campaign.library).merge_races_and_classes(&lists, text)?;
        Ok((text, lists))
    };
    let files = homebrew.iter().map(|text| parse((*text)?).map_err(|error| error.to_string())).collect_vec();
    if !files.is_empty() {
        Arc::make_mut(&mut campaign.library).merge(files.iter().flatten().map(|(_, lists)| lists.clone()));
    }
    older_formats::upgrade(campaign, format, files.iter().all(Result::is_ok));
    let mistake_in = |file: Result<(&str, Library), String>| match file {
        Ok((text, lists)) => {
            let read_foe = |foe: &str| stored_foe_group(campaign, foe).map(drop);
            match lists.check_links(text, &campaign.library, read_foe) {
                Ok(()) => (!lists.settings.is_empty()).then_some(HomebrewMistake::SettingsNotApplied),
                Err(error) => Some(HomebrewMistake::InUse(error.to_string())),
            }
        }
        Err(why) => Some(HomebrewMistake::LeftOut(why)),
    };
    files.into_iter().map(mistake_in).collect_vec()
}

/// Does the work of `Game::settings_action`. Each setting is tried on a copy, so that a mistake can name its line.
pub(super) fn settings_action(campaign: &Campaign, text: &str) -> Result<Option<Action>, ListError> {
    let (mut trial, mut values) = (campaign.clone(), Vec::new());
    for (name, value) in Library::read(text)?.settings {
        let value = value.as_str().map_or_else(|| value.to_string(), text::harmless);
        let setting = settings::apply(&mut trial, &name, &value).map_err(|refusal| {
            FieldError { field: format!("settings.{name}"), message: refusal.to_string() }.located_in(text)
        })?;
        values.push((setting.name.to_owned(), value));
    }
    Ok((!values.is_empty()).then(|| settings::adopt_action(values)))
}
