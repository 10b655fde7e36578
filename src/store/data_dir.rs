//! The data directory, which holds every campaign's folder and records which campaign is current.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{
    LOCK, Result, Store, StoreError,
    campaign::{
        journal::Journal,
        save::{self, JournalPosition},
    },
    disk::{files, no_follow},
    failed,
};
use crate::{
    core::{
        commands,
        game::{Game, RuleSet},
        model::Viewer,
    },
    text::{self, CollectVec, Named, SharedSort},
    values::{
        refusal::{Refusal, refuse},
        tidy_name,
    },
};

pub(super) const CURRENT: &str = "current";
pub(super) const CAMPAIGNS: &str = "campaigns";
const REMOVED: &str = "removed";
pub(super) const FOLLOWED: &str = "followed";

#[derive(Clone, Debug)]
pub struct DataDir {
    root: PathBuf,
    /// Whether the user named the folder, and so knows where it is.
    is_user_chosen: bool,
}

#[derive(Clone, Debug)]
pub struct CampaignListing {
    /// The campaign's name, or its folder's name if the save cannot be read.
    pub name: String,
    pub store: Store,
    /// The campaign's rules, date and party size, or why its save cannot be read.
    pub about: Result<String, String>,
}

impl Named for CampaignListing {
    fn name(&self) -> &str {
        &self.name
    }
}

fn listing(store: Store) -> CampaignListing {
    let overview = match store.load_without_adventure() {
        Ok(saved) => saved.game.view(Viewer::Referee).overview(),
        Err(error) => {
            return CampaignListing { name: store.folder_name(), store, about: Err(error.to_string()) };
        }
    };
    let vitals = overview.roster.iter().filter_map(|entry| entry.vitals);
    let living = vitals.filter(|vitals| vitals.status.is_alive()).count();
    let party_size = text::counted(living as i64, "character");
    let about = format!("{} · {} · {party_size}", overview.rules, overview.date);
    CampaignListing { name: overview.name, store, about: Ok(about) }
}

/// Finds a campaign by its name or by its folder's name. Two campaigns can share a name, because an undo or
/// a restore can bring back a name that has been taken since.
fn find_campaign<'a>(name: &str, all: &'a [CampaignListing]) -> Result<&'a CampaignListing, Refusal> {
    let same_name = all.iter().filter(|other| text::fold(&other.name) == text::fold(name)).collect_vec();
    let by_folder = all.iter().find(|listing| listing.store.folder_name() == name);
    match (&same_name[..], by_folder) {
        (&[listing], _) | (_, Some(listing)) => Ok(listing),
        ([], None) => Ok(text::find("campaign", name, all)?),
        ([first, ..], None) => refuse!(
            "More than one campaign is called {}. Name its folder: {}.",
            first.name,
            text::listed(same_name.iter().map(|listing| listing.store.folder_name()), "or")
        ),
    }
}

fn documents_folder() -> Option<PathBuf> {
    let user = directories::UserDirs::new()?;
    // Linux names the folder only where a desktop has written `user-dirs.dirs`.
    let guess = user.home_dir().join("Documents");
    user.document_dir().map(Path::to_owned).or_else(|| guess.is_dir().then_some(guess))
}

/// Writes a new campaign's save and its first backup. The journal, if there is one, is already written.
fn write_first_save(store: &Store, game: &dyn Game, mut position: JournalPosition) -> io::Result<()> {
    // `lines_before` yields an empty line first, so the last real line is the second.
    let last_line = Journal::at(store.journal_path()).lines_before(position.length.get() as u64).nth(1);
    position.last = last_line.map(|line| save::hash_trimmed(&line));
    position.hash = save::fingerprint(&game.state());
    let text = save::write(game, &position)?;
    files::Limit::SAVE.check_text(&text)?;
    files::replace(&store.save_path(), text.as_bytes())?;
    let at_once = true;
    store.back_up(&text, at_once)
}

impl DataDir {
    /// Uses the `chosen` folder, or else the usual one for this system.
    pub fn new(chosen: Option<PathBuf>) -> Result<Self> {
        if let Some(root) = chosen {
            return Ok(Self { root, is_user_chosen: true });
        }
        match directories::ProjectDirs::from("", "", "tenfoot") {
            Some(usual) => Ok(Self { root: usual.data_dir().to_owned(), is_user_chosen: false }),
            None => refuse!("This system has no home folder to save in. Name one with --data-dir."),
        }
    }

    /// Where the screen writes sheets. The usual data directory is hidden, so Documents comes first.
    pub fn sheets_folder(&self) -> PathBuf {
        let documents = if self.is_user_chosen { None } else { documents_folder() };
        let folder = documents.map_or_else(|| self.root.join("sheets"), |folder| folder.join("Tenfoot"));
        std::path::absolute(&folder).unwrap_or(folder)
    }

    fn store(&self, folder: PathBuf) -> Store {
        Store::at(folder, self.root.join(FOLLOWED))
    }

    /// Lists the campaigns in `section`, which is `CAMPAIGNS` or `REMOVED`, by name.
    fn list_in(&self, section: &str) -> Result<Vec<CampaignListing>> {
        let path = self.root.join(section);
        let entries = match fs::read_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed("read", &path))?,
        };
        let folders = entries
            .flatten()
            .filter(|entry| entry.path().is_dir() && !entry.file_name().to_string_lossy().starts_with('.'));
        let mut listings = folders.map(|entry| listing(self.store(entry.path()))).collect_vec();
        listings.shared_sort_by_key(|listing| (text::fold(&listing.name), listing.store.folder.clone()));
        Ok(listings)
    }

    pub fn list(&self) -> Result<Vec<CampaignListing>> {
        self.list_in(CAMPAIGNS)
    }

    pub fn removed(&self) -> Result<Vec<CampaignListing>> {
        self.list_in(REMOVED)
    }

    pub fn current(&self) -> Option<Store> {
        let name = files::read_text(&self.root.join(CURRENT), files::Limit::SAVE).ok()?;
        let folder = self.root.join(CAMPAIGNS).join(Path::new(name.trim()).file_name()?);
        folder.is_dir().then(|| self.store(folder))
    }

    pub fn make_current(&self, store: &Store) -> Result<()> {
        if self.current().as_ref() == Some(store) {
            return Ok(());
        }
        let _lock = self.lock()?;
        let path = self.root.join(CURRENT);
        files::replace(&path, store.folder_name().as_bytes()).map_err(failed("write", &path))
    }

    /// Returns the named campaign, or else the current one, or else the only one.
    pub fn choose(&self, name: Option<&str>) -> Result<Store> {
        if let (None, Some(store)) = (name, self.current()) {
            return Ok(store);
        }
        let all = self.list()?;
        match (name, &all[..]) {
            (_, []) => refuse!("{}", self.no_campaigns_message()),
            (None, [only]) => Ok(only.store.clone()),
            (None, _) => refuse!(
                "No campaign is current. Name one with --campaign: {}.",
                text::listed(all.iter().map(|listing| &listing.name), "or")
            ),
            (Some(name), _) => Ok(find_campaign(name, &all)?.store.clone()),
        }
    }

    pub fn no_campaigns_message(&self) -> String {
        format!("There is no campaign in {} yet. Start one with: tenfoot new NAME", self.root.display())
    }

    /// Takes the lock that is held while campaigns are created, moved or renamed, which keeps names unique.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(self.root.join(CAMPAIGNS)).map_err(failed("write in", &self.root))?;
        no_follow::lock(&self.root.join(LOCK)).map_err(failed("write in", &self.root))
    }

    /// Tidies `name`, and refuses it if a campaign other than `owner` already has it.
    pub fn check_new_name(&self, name: &str, owner: Option<&Store>) -> Result<String> {
        let name = tidy_name(name)?;
        if self.is_name_taken(&name, owner)? {
            let why = format!("There is already a campaign called {name}. Choose another name.");
            return Err(Refusal::NameTaken(why).into());
        }
        Ok(name)
    }

    /// Whether a live campaign other than `owner` has this name, ignoring case and punctuation.
    fn is_name_taken(&self, name: &str, owner: Option<&Store>) -> Result<bool> {
        let name = text::fold(name);
        Ok(self.list()?.iter().any(|other| Some(&other.store) != owner && text::fold(&other.name) == name))
    }

    /// Moves a campaign's folder into `section`. Its new name is free among both the live and the removed
    /// campaigns, so that a screen which still has a removed campaign open never finds another in its place.
    fn move_into(&self, folder: &Path, section: &str, name: &str) -> Result<Store> {
        let parent = self.root.join(section);
        fs::create_dir_all(&parent).map_err(failed("write in", &self.root))?;
        let stem = files::file_stem(name);
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let is_free = |name: &String| {
            let paths = [CAMPAIGNS, REMOVED].map(|section| self.root.join(section).join(name));
            paths.iter().all(|path| path == folder || !path.exists())
        };
        let target = parent.join(names.find(is_free).unwrap_or_default());
        files::rename(folder, &target).map_err(failed("move", folder))?;
        Ok(self.store(target))
    }

    pub fn create(&self, name: &str, rules: RuleSet, seed: u64) -> Result<Store> {
        self.install((rules.start)(name, seed), |_| Ok(JournalPosition::default()))
    }

    /// Adds a campaign and makes it current. Its folder is built under a hidden name and then moved, so that
    /// it appears whole or not at all. `write_files` writes everything but the save, and returns the end of
    /// the journal that it wrote.
    pub(super) fn install(
        &self,
        mut game: Box<dyn Game>,
        write_files: impl FnOnce(&Store) -> io::Result<JournalPosition>,
    ) -> Result<Store> {
        let lock = self.lock()?;
        game.rename(&self.check_new_name(game.name(), None)?);
        let draft = tempfile::Builder::new()
            .prefix(".new")
            .tempdir_in(self.root.join(CAMPAIGNS))
            .map_err(failed("write in", &self.root))?;
        let store = self.store(draft.path().to_owned());
        write_files(&store)
            .and_then(|position| write_first_save(&store, game.as_ref(), position))
            .map_err(failed("write in", &self.root))?;
        let store = self.move_into(draft.path(), CAMPAIGNS, game.name())?;
        let _ = draft.keep();
        store.forget_following().map_err(failed("write in", &store.followed))?;
        drop(lock);
        if let Err(StoreError::Io { error, .. }) = self.make_current(&store) {
            refuse!("{} is saved, but could not be made the current campaign: {error}.", game.name());
        }
        Ok(store)
    }

    /// Renames a campaign, as an action. The folder keeps its name, so other terminals still find it.
    pub fn rename(&self, store: &Store, name: &str) -> Result<String> {
        let _lock = self.lock()?;
        let name = self.check_new_name(name, Some(store))?;
        store.begin()?.run_and_commit(commands::general::campaign::rename_action(name))
    }

    /// Moves a campaign's folder to `removed/`. Nothing is deleted.
    pub fn remove(&self, listing: &CampaignListing) -> Result<CampaignListing> {
        let _lock = self.lock()?;
        let store = self.move_into(&listing.store.folder, REMOVED, &listing.store.folder_name())?;
        Ok(CampaignListing { store, ..listing.clone() })
    }

    pub fn bring_back(&self, removed: &CampaignListing) -> Result<Store> {
        let _lock = self.lock()?;
        if self.is_name_taken(&removed.name, None)? {
            refuse!("Another campaign is called {} now. Rename that one first.", removed.name);
        }
        self.move_into(&removed.store.folder, CAMPAIGNS, &removed.store.folder_name())
    }
}
