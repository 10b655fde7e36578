//! The data directory: every campaign, and which one is current.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{
    LOCK, Result, Store, StoreError, failed, files, inside,
    journal::Journal,
    save::{self, Marks},
};
use crate::{
    commands,
    content::tidy_name,
    game::{Game, RuleSet},
    model::Viewer,
    refusal::{Refusal, refuse},
    words::{self, Named},
};

pub(super) const CURRENT: &str = "current";
pub(super) const CAMPAIGNS: &str = "campaigns";
const REMOVED: &str = "removed";
pub(super) const FOLLOWED: &str = "followed";

#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
    /// Whether the user named the folder, and so knows where it is.
    chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Listing {
    /// Its folder's name, if the save cannot be read.
    pub name: String,
    pub store: Store,
    /// Its rules, date and size, or what is wrong with it.
    pub about: Result<String, String>,
}

impl Named for Listing {
    fn name(&self) -> &str {
        &self.name
    }
}

fn listing(store: Store) -> Listing {
    match store.load_without_adventure() {
        Ok(saved) => {
            let overview = saved.game.view(Viewer::Referee).overview();
            let size = overview
                .roster
                .iter()
                .filter(|entry| entry.vitals.is_some_and(|vitals| vitals.status.is_alive()))
                .count();
            let about = format!(
                "{} · {} · {}",
                overview.rules,
                overview.date,
                words::counted(size as i64, "character")
            );
            Listing { name: overview.name, store, about: Ok(about) }
        }
        Err(error) => Listing { name: store.folder_name(), store, about: Err(error.to_string()) },
    }
}

/// An undo or a restore can bring back a name that has been taken since, so a folder's name serves too.
fn called<'a>(name: &str, all: &'a [Listing]) -> Result<&'a Listing, Refusal> {
    let namesakes: Vec<_> = all.iter().filter(|one| words::fold(&one.name) == words::fold(name)).collect();
    match (&namesakes[..], all.iter().find(|one| one.store.folder_name() == name)) {
        (&[one], _) | (_, Some(one)) => Ok(one),
        ([], None) => Ok(words::find("campaign", name, all)?),
        ([first, ..], None) => refuse!(
            "More than one campaign is called {}. Name its folder: {}.",
            first.name,
            words::listed(namesakes.iter().map(|one| one.store.folder_name()), "or")
        ),
    }
}

impl Home {
    /// The given folder, or the usual one for this system.
    pub fn new(chosen: Option<PathBuf>) -> Result<Self> {
        let named = chosen.is_some();
        match chosen
            .or_else(|| Some(directories::ProjectDirs::from("", "", "tenfoot")?.data_dir().to_owned()))
        {
            Some(root) => Ok(Self { root, chosen: named }),
            None => refuse!("This system has no home folder to save in. Name one with --data-dir."),
        }
    }

    /// Where the screen writes sheets. The usual data directory is hidden, so Documents comes first.
    pub fn sheets_folder(&self) -> PathBuf {
        let documents = directories::UserDirs::new().filter(|_| !self.chosen).and_then(|user| {
            // Linux names it only where a desktop has written `user-dirs.dirs`.
            let unnamed = || Some(user.home_dir().join("Documents")).filter(|folder| folder.is_dir());
            Some(user.document_dir().map(Path::to_owned).or_else(unnamed)?.join("Tenfoot"))
        });
        let folder = documents.unwrap_or_else(|| self.root.join("sheets"));
        std::path::absolute(&folder).unwrap_or(folder)
    }

    fn store(&self, folder: PathBuf) -> Store {
        Store::at(folder, self.root.join(FOLLOWED))
    }

    fn shelf(&self, shelf: &str) -> Result<Vec<Listing>> {
        let path = self.root.join(shelf);
        let entries = match fs::read_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed("read", &path))?,
        };
        let folders = entries
            .flatten()
            .filter(|entry| entry.path().is_dir() && !entry.file_name().to_string_lossy().starts_with('.'));
        let mut listings: Vec<_> = folders.map(|entry| listing(self.store(entry.path()))).collect();
        listings.sort_by_key(|listing| (words::fold(&listing.name), listing.store.folder.clone()));
        Ok(listings)
    }

    pub fn list(&self) -> Result<Vec<Listing>> {
        self.shelf(CAMPAIGNS)
    }

    pub fn removed(&self) -> Result<Vec<Listing>> {
        self.shelf(REMOVED)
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
        let (_lock, path) = (self.lock()?, self.root.join(CURRENT));
        files::replace(&path, store.folder_name().as_bytes()).map_err(failed("write", &path))
    }

    /// The named campaign, or else the current one, or else the only one.
    pub fn choose(&self, name: Option<&str>) -> Result<Store> {
        if let (None, Some(store)) = (name, self.current()) {
            return Ok(store);
        }
        let all = self.list()?;
        match (name, &all[..]) {
            (_, []) => refuse!("{}", self.emptiness()),
            (None, [only]) => Ok(only.store.clone()),
            (None, _) => refuse!(
                "No campaign is current. Name one with --campaign: {}.",
                words::listed(all.iter().map(|one| &one.name), "or")
            ),
            (Some(name), _) => Ok(called(name, &all)?.store.clone()),
        }
    }

    /// What to say while there is no campaign.
    pub fn emptiness(&self) -> String {
        format!("There is no campaign in {} yet. Start one with: tenfoot new NAME", self.root.display())
    }

    /// Held while campaigns come, go or change names.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(self.root.join(CAMPAIGNS)).map_err(failed("write in", &self.root))?;
        inside::lock(&self.root.join(LOCK)).map_err(failed("write in", &self.root))
    }

    pub fn free_name(&self, name: &str, owner: Option<&Store>) -> Result<String> {
        let name = tidy_name(name)?;
        if self
            .list()?
            .iter()
            .any(|other| Some(&other.store) != owner && words::fold(&other.name) == words::fold(&name))
        {
            let why = format!("There is already a campaign called {name}. Choose another name.");
            return Err(Refusal::NameTaken(why).into());
        }
        Ok(name)
    }

    /// Moves a folder on to a shelf, under a name that is free on both, so that a screen which
    /// still has a removed campaign open never finds another in its place.
    fn shelve(&self, folder: &Path, shelf: &str, name: &str) -> Result<Store> {
        let (shelf, stem) = (self.root.join(shelf), files::file_stem(name));
        fs::create_dir_all(&shelf).map_err(failed("write in", &self.root))?;
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let is_free = |name: &String| {
            let paths = [CAMPAIGNS, REMOVED].map(|shelf| self.root.join(shelf).join(name));
            paths.iter().all(|path| path == folder || !path.exists())
        };
        let target = shelf.join(names.find(is_free).unwrap_or_default());
        files::rename(folder, &target).map_err(failed("move", folder))?;
        Ok(self.store(target))
    }

    pub fn create(&self, name: &str, rules: RuleSet, seed: u64) -> Result<Store> {
        self.install((rules.start)(name, seed), |_| Ok(Marks::default()))
    }

    /// Builds a campaign's folder out of sight, so that it appears whole or not at all. `furnish`
    /// writes whatever comes with the save.
    pub(super) fn install(
        &self,
        mut game: Box<dyn Game>,
        furnish: impl FnOnce(&Store) -> io::Result<Marks>,
    ) -> Result<Store> {
        let lock = self.lock()?;
        game.rename(&self.free_name(game.name(), None)?);
        let draft = tempfile::Builder::new()
            .prefix(".new")
            .tempdir_in(self.root.join(CAMPAIGNS))
            .map_err(failed("write in", &self.root))?;
        let store = self.store(draft.path().to_owned());
        let written = furnish(&store).and_then(|marks| {
            let state = game.state();
            let last = Journal::at(store.journal_path()).lines_before(marks.length.get() as u64).nth(1);
            let last = last.map(|line| save::line_hash(&line));
            let text =
                save::write(game.rules(), &Marks { hash: save::fingerprint(&state), last, ..marks }, &state)?;
            files::Limit::SAVE.check_text(&text)?;
            files::replace(&store.save_path(), text.as_bytes())?;
            store.back_up(&text, true)
        });
        written.map_err(failed("write in", &self.root))?;
        let store = self.shelve(draft.path(), CAMPAIGNS, game.name())?;
        let _ = draft.keep();
        store.forget_following().map_err(failed("write in", &store.followed))?;
        drop(lock);
        if let Err(StoreError::Io { error, .. }) = self.make_current(&store) {
            refuse!("{} is saved, but could not be made the current campaign: {error}.", game.name());
        }
        Ok(store)
    }

    /// The folder keeps its name, so that other terminals keep their place.
    pub fn rename(&self, store: &Store, name: &str) -> Result<String> {
        let _lock = self.lock()?;
        let name = self.free_name(name, Some(store))?;
        store.begin()?.run_and_commit(commands::table::campaign::rename(name))
    }

    /// Nothing is deleted: the folder moves to `removed`.
    pub fn remove(&self, listing: &Listing) -> Result<Listing> {
        let _lock = self.lock()?;
        let store = self.shelve(&listing.store.folder, REMOVED, &listing.store.folder_name())?;
        Ok(Listing { store, ..listing.clone() })
    }

    pub fn bring_back(&self, removed: &Listing) -> Result<Store> {
        let _lock = self.lock()?;
        if self.free_name(&removed.name, None).is_err() {
            refuse!("Another campaign is called {} now. Rename that one first.", removed.name);
        }
        self.shelve(&removed.store.folder, CAMPAIGNS, &removed.store.folder_name())
    }
}
