//! Reads the homebrew files in a campaign's folder, and adds their lists to the game.
//!
//! The campaign is loaded for every action, so both the texts and the parsed lists are cached.

use std::sync::Arc;

use crate::{
    core::game::{Game, HomebrewMistake, Lists, RuleSet},
    store::{
        FORMAT, Limit, Store,
        disk::{file_stamp::FileStamp, files, no_follow},
        lock_cache,
    },
    text::{CollectVec, SharedSort, SortedMap},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store) struct HomebrewFile {
    pub name: String,
    /// The file's text, or why it could not be read.
    pub text: Result<String, String>,
}

/// The homebrew that a store last read.
#[derive(Default)]
pub(in crate::store) struct HomebrewCache {
    /// The stamps of `files`, or `None` if they must be read again whatever their stamps say.
    stamps: Option<Vec<FileStamp>>,
    files: Arc<[HomebrewFile]>,
    /// The lists that `files` were parsed into, and the warnings about their mistakes.
    lists: Option<(Lists, Vec<String>)>,
}

/// Converts the homebrew that came inside an export or a character's file, as texts by name.
pub(in crate::store) fn from_texts(texts: &SortedMap<String, String>) -> Vec<HomebrewFile> {
    texts.iter().map(|(name, text)| HomebrewFile { name: name.clone(), text: Ok(text.clone()) }).collect_vec()
}

pub(in crate::store) fn is_homebrew_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}

/// Returns a warning if a file looks like homebrew but is not read. `all` holds every name in its folder.
pub(in crate::store) fn unread_file_warning(name: &str, all: &[String]) -> Option<String> {
    let lower = name.to_lowercase();
    if crate::text::has_ending(&lower, &[".toml.txt", ".toml.rtf"]) {
        return Some(format!(
            "{name} is not read as homebrew. Save it as plain text, with a name that ends in .toml."
        ));
    }
    (is_homebrew_name(name) && files::is_sync_copy(name, all)).then(|| {
        format!("{name} is a second copy of a homebrew file, and is not read. Put it in the first one's place, or delete it.")
    })
}

/// The key that homebrew files are sorted by. A later file overrides an earlier one, and the order must
/// survive an import, which tidies the names.
pub(in crate::store) fn load_order(name: &str) -> (String, String) {
    (files::file_stem(name), name.to_owned())
}

/// The first mistake in each of these files, when they are merged into a new campaign of a rule set.
pub(in crate::store) fn trial_merge(rules: RuleSet, files: &[HomebrewFile]) -> Vec<Option<HomebrewMistake>> {
    let texts = files.iter().map(|file| file.text.as_deref().map_err(String::as_str)).collect_vec();
    (rules.start)("", 0).finish_loading(FORMAT, &texts)
}

/// Adds the homebrew to `game`, upgrades it from an older `format`, and returns a warning for each mistake.
pub(in crate::store) fn add_and_upgrade(
    game: &mut dyn Game,
    format: u64,
    homebrew: &[HomebrewFile],
) -> Vec<String> {
    // A file that came inside an export or a character's file has not been checked against the limit yet.
    let over_limit =
        |file: &HomebrewFile| Some(Limit::HOMEBREW.check_text(file.text.as_ref().ok()?).err()?.to_string());
    let faults = homebrew.iter().map(over_limit).collect_vec();
    let mut texts = Vec::new();
    for (file, fault) in homebrew.iter().zip(&faults) {
        texts.push(fault.as_deref().map_or(file.text.as_deref().map_err(String::as_str), Err));
    }
    let mut warnings = Vec::new();
    for (mistake, file) in game.finish_loading(format, &texts).into_iter().zip(homebrew) {
        let (result, why) = match mistake {
            Some(HomebrewMistake::LeftOut(why)) => ("is left out", why),
            Some(HomebrewMistake::InUse(why)) => ("is in use, but has a mistake", why),
            Some(HomebrewMistake::SettingsNotApplied) => {
                ("is in use, apart from its [settings]", "import the file to apply them".into())
            }
            None => continue,
        };
        warnings.push(format!("Homebrew file {} {result}: {}.", file.name, why.trim_end_matches('.')));
    }
    warnings
}

/// Reads each file, unless it would take their total size over the limit.
fn read_files(stamps: &[FileStamp]) -> Arc<[HomebrewFile]> {
    let mut homebrew = Vec::new();
    let mut total = 0_u64;
    for FileStamp { path, size, .. } in stamps {
        let room = Limit::HOMEBREW.check(total.saturating_add(*size));
        let text = room.and_then(|()| no_follow::read_text(path, Limit::HOMEBREW));
        if text.is_ok() {
            total += size;
        }
        // A list copied from a web page has no-break spaces, which TOML does not take.
        let text = text.map(|text| text.replace('\u{a0}', " ")).map_err(|error| error.to_string());
        homebrew.push(HomebrewFile { name: files::name_of(path), text });
    }
    homebrew.into()
}

impl Store {
    /// Returns the homebrew files in load order. `names` holds every name in the campaign's folder.
    pub(in crate::store) fn homebrew_files(&self, names: &[String]) -> Arc<[HomebrewFile]> {
        let mut wanted = names
            .iter()
            .filter(|name| is_homebrew_name(name) && unread_file_warning(name, names).is_none())
            .collect_vec();
        wanted.shared_sort_by_key(|name| load_order(name));
        let stamps = wanted.iter().map(|name| FileStamp::of(self.folder.join(name))).collect_vec();
        let mut cache = lock_cache(&self.homebrew_cache);
        if cache.stamps.as_ref() != Some(&stamps) {
            // The ages of the files are checked first, because a file could change during a slow read.
            let are_settled = stamps.iter().all(FileStamp::is_settled);
            let files = read_files(&stamps);
            if files != cache.files {
                cache.files = files;
                cache.lists = None;
            }
            let all_read = cache.files.iter().all(|file| file.text.is_ok());
            cache.stamps = (are_settled && all_read).then_some(stamps);
        }
        cache.files.clone()
    }

    /// Does what `add_and_upgrade` does, but reuses the parsed lists if the same files were added before.
    pub(in crate::store) fn add_homebrew(
        &self,
        game: &mut dyn Game,
        format: u64,
        files: &Arc<[HomebrewFile]>,
    ) -> Vec<String> {
        let mut cache = lock_cache(&self.homebrew_cache);
        let is_cacheable = format == FORMAT && Arc::ptr_eq(files, &cache.files);
        if is_cacheable
            && let Some((lists, mistakes)) = &cache.lists
            && game.use_lists(lists)
        {
            return mistakes.clone();
        }
        let mistakes = add_and_upgrade(game, format, files);
        if is_cacheable {
            cache.lists = Some((game.lists(), mistakes.clone()));
        }
        mistakes
    }
}
