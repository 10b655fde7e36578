//! The campaign's own lists. They are read again only when a file changes.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{FORMAT, Limit, Store, files, inside, stamp::Stamp};
use crate::game::{Game, Lists, Mistake};

/// A file's name, with its text or why it has none.
pub(super) type Homebrew = (String, Result<String, String>);

#[derive(Clone, Default)]
pub(super) struct Cache(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// What the files looked like when they were read, if that can be trusted.
    stamps: Option<Vec<Stamp>>,
    files: Arc<[Homebrew]>,
    /// What those came to, and their mistakes.
    lists: Option<(Lists, Vec<String>)>,
}

impl Cache {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Cache")
    }
}

pub(super) fn is_list(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}

/// What to say of a file that looks like homebrew and is not read. `all` is the rest of its folder.
pub(super) fn passed_over(name: &str, all: &[String]) -> Option<String> {
    let lower = name.to_lowercase();
    if [".toml.txt", ".toml.rtf"].iter().any(|ending| lower.ends_with(ending)) {
        return Some(format!(
            "{name} is not read as homebrew. Save it as plain text, with a name that ends in .toml."
        ));
    }
    (is_list(name) && files::is_sync_copy(name, all)).then(|| {
        format!("{name} is a second copy of a homebrew file, and is not read. Put it in the first one's place, or delete it.")
    })
}

/// An import tidies the names, which must not change which file has the last word.
pub(super) fn in_order<T>(mut files: Vec<T>, name: impl Fn(&T) -> &String) -> Vec<T> {
    files.sort_by_cached_key(|file| (files::file_stem(name(file)), name(file).clone()));
    files
}

/// Adds each file that has no mistake, upgrades an older format, and returns the mistakes.
pub(super) fn complete(game: &mut dyn Game, format: u64, homebrew: &[Homebrew]) -> Vec<String> {
    // A file that came inside an export or a character's file has not been checked yet.
    let check =
        |(_, text): &Homebrew| Some(Limit::HOMEBREW.check_text(text.as_ref().ok()?).err()?.to_string());
    let faults: Vec<_> = homebrew.iter().map(check).collect();
    let mut texts = Vec::new();
    for ((_, text), fault) in homebrew.iter().zip(&faults) {
        texts.push(fault.as_deref().map_or(text.as_deref().map_err(String::as_str), Err));
    }
    let told = game.complete(format, &texts).into_iter().zip(homebrew).filter_map(|(mistake, (name, _))| {
        let (fate, mistake) = match mistake? {
            Mistake::LeftOut(why) => ("is left out", why),
            Mistake::InUse(why) => ("is in use, but has a mistake", why),
        };
        Some(format!("Homebrew file {name} {fate}: {}.", mistake.trim_end_matches('.')))
    });
    told.collect()
}

impl Store {
    /// `names` are those in the campaign's folder.
    pub(super) fn homebrew(&self, names: &[String]) -> Arc<[Homebrew]> {
        let lists = names.iter().filter(|name| is_list(name) && passed_over(name, names).is_none());
        let lists = in_order(lists.collect(), |name| name);
        let stamps: Vec<_> = lists.iter().map(|name| Stamp::of(self.folder.join(name))).collect();
        let mut known = self.homebrew.known();
        if known.stamps.as_ref() != Some(&stamps) {
            let (settled, mut total) = (stamps.iter().all(Stamp::is_settled), 0_u64);
            let read = |(name, Stamp { path, size, .. }): (&String, &Stamp)| {
                let room = Limit::HOMEBREW.check(total.saturating_add(*size));
                let text = room.and_then(|()| inside::read_text(path, Limit::HOMEBREW));
                total += if text.is_ok() { *size } else { 0 };
                // A list copied from a web page has no-break spaces, which TOML does not take.
                (
                    name.clone(),
                    text.map(|text| text.replace('\u{a0}', " ")).map_err(|error| error.to_string()),
                )
            };
            let files: Arc<[_]> = lists.into_iter().zip(&stamps).map(read).collect();
            if files != known.files {
                (known.files, known.lists) = (files, None);
            }
            let all_read = known.files.iter().all(|(_, text)| text.is_ok());
            known.stamps = (settled && all_read).then_some(stamps);
        }
        known.files.clone()
    }

    /// As `complete`, without parsing what has been parsed before.
    pub(super) fn add_homebrew(
        &self,
        game: &mut dyn Game,
        format: u64,
        files: &Arc<[Homebrew]>,
    ) -> Vec<String> {
        let mut known = self.homebrew.known();
        let is_known = format == FORMAT && Arc::ptr_eq(files, &known.files);
        if let Some((lists, mistakes)) = known.lists.as_ref().filter(|_| is_known)
            && game.take_up(lists)
        {
            return mistakes.clone();
        }
        let mistakes = complete(game, format, files);
        if is_known {
            known.lists = Some((game.lists(), mistakes.clone()));
        }
        mistakes
    }
}
