//! Checks a campaign's homebrew files and merges them into its lists. The store reads the files from disk.

use std::sync::Arc;

use super::older_formats;
use crate::core::{
    content::{Library, ListError},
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
}

/// Does the work of `Game::finish_loading`. The upgrade comes after the merge, because it looks up names that
/// homebrew may define.
pub(super) fn merge_and_upgrade(
    campaign: &mut Campaign,
    format: u64,
    homebrew: &[Result<&str, &str>],
) -> Vec<Option<HomebrewMistake>> {
    let rules = campaign.rules;
    let takes_classes = !rules.library().classes.is_empty();
    let why_no_classes = (!takes_classes).then(|| format!("{} takes no new classes", rules.name()));
    let parse = |text| -> Result<(&str, Library), ListError> {
        let lists = Library::read(text)?;
        lists.check(text, rules.races(), rules.scores(), why_no_classes.as_deref())?;
        Ok((text, lists))
    };
    let files: Vec<_> =
        homebrew.iter().map(|text| parse((*text)?).map_err(|error| error.to_string())).collect();
    if !files.is_empty() {
        Arc::make_mut(&mut campaign.library).merge(files.iter().flatten().map(|(_, lists)| lists.clone()));
    }
    older_formats::upgrade(campaign, format, files.iter().all(Result::is_ok));
    let mistake_in = |file: Result<(&str, Library), String>| match file {
        Ok((text, lists)) => {
            let read_foe = |foe: &str| stored_foe_group(campaign, foe).map(drop);
            let error =
                lists.check_links(text, &campaign.library, &rules.classes(campaign), read_foe).err()?;
            Some(HomebrewMistake::InUse(error.to_string()))
        }
        Err(why) => Some(HomebrewMistake::LeftOut(why)),
    };
    files.into_iter().map(mistake_in).collect()
}
