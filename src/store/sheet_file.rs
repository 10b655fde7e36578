//! An exported character, which a player can open with no campaign.
//!
//! The file keeps the character as they left, and a list of what has been done since. Opening it plays
//! that list, undo shortens it, and `import` plays it onto the campaign's character.

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    Limit, Result, StoreError, failed, files,
    homebrew::{self, Homebrew},
    save,
    sealed::{Contents, Diary},
    travelling,
};
use crate::{
    commands::table::homecoming::{Decision, Homework, Trip},
    engine::{Asking, Event, FollowUp},
    game::{AtHome, Game, RuleSet, Unreadable, read_json},
    language::{Outcome, Request},
    model::{Id, Stamp, Viewer},
    refusal::refuse,
    words::excerpt,
};

/// They are all played each time that the file is opened.
const MOST_ACTIONS: usize = 1_000;
const MOST_HOMEBREW: usize = 10;

pub struct SheetFile {
    path: PathBuf,
    /// As last read or written.
    text: String,
    contents: Contents<Value>,
    start: Box<dyn Game>,
    now: Box<dyn Game>,
    id: Id,
    is_changed: bool,
    /// The actions in it that cannot be played.
    stuck: Vec<String>,
}

/// The result of playing a file's actions.
struct Replay {
    game: Box<dyn Game>,
    /// The actions, each with the prices that it met and the level that it began from.
    done: Vec<Homework>,
    /// A sentence for each action that cannot be played.
    stuck: Vec<String>,
}

impl SheetFile {
    /// Returns the secrets that stay behind.
    pub(super) fn create(
        game: &dyn Game,
        lists: &[Homebrew],
        id: Id,
        with_secrets: bool,
        path: &Path,
        replace: bool,
    ) -> Result<Vec<String>> {
        let leaving = game.export_character(id, with_secrets)?;
        let homebrew = travelling::pack(&leaving, lists)
            .map(|lists| ("homebrew.toml".to_owned(), lists))
            .into_iter()
            .collect();
        Contents::new(game.rules(), leaving.traveller, leaving.surroundings, homebrew)
            .write(path, replace)?;
        Ok(leaving.behind)
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path, files::read_text(path, Limit::SHEET).map_err(failed("read", path))?)
    }

    pub(super) fn read(path: &Path, text: String) -> Result<Self> {
        let unreadable = |fault| StoreError::NotACharacter { path: path.to_owned(), fault };
        Limit::SHEET.check(text.len() as u64).map_err(failed("read", path))?;
        let (rules, format) = save::rules_of(path, &text, unreadable)?;
        if read_json::<BTreeMap<String, &RawValue>>(&text).is_ok_and(|parts| parts.contains_key("campaign")) {
            return Err(StoreError::IsACampaign(path.to_owned()));
        }
        let Contents { traveller, homebrew, home, .. }: Contents<&RawValue> =
            read_json(&text).map_err(unreadable)?;
        if homebrew.len() > MOST_HOMEBREW || home.done.len() + home.undone.len() > MOST_ACTIONS {
            let why = format!("it holds more than {MOST_HOMEBREW} homebrew files or {MOST_ACTIONS} actions");
            return Err(unreadable(Unreadable::because(why)));
        }
        let placed = |fault: Unreadable| unreadable(fault.within(&text, traveller.get(), "traveller"));
        let AtHome { mut game, id } = (rules.at_home)(traveller.get(), &home.surroundings).map_err(placed)?;
        let lists: Vec<_> = homebrew.iter().map(|(name, text)| (name.clone(), Ok(text.clone()))).collect();
        // A list that travels may refer to monsters that do not, so its mistakes mean nothing here.
        homebrew::complete(game.as_mut(), format, &lists);
        let contents = if home.seal.is_empty() && home.done.is_empty() {
            Self::upgraded(rules, game.as_ref(), id, homebrew)?
        } else {
            Contents {
                format,
                rules: rules.id.into(),
                traveller: read_json(traveller.get()).map_err(placed)?,
                homebrew,
                home,
            }
        };
        let mut file = Self {
            path: path.to_owned(),
            text,
            contents,
            now: game.copy(),
            start: game,
            id,
            is_changed: false,
            stuck: Vec::new(),
        };
        file.catch_up();
        Ok(file)
    }

    /// A file from before format 4 does not say whose character it is.
    fn upgraded(
        rules: RuleSet,
        game: &dyn Game,
        id: Id,
        homebrew: BTreeMap<String, String>,
    ) -> Result<Contents<Value>> {
        let mut traveller = game.export_character(id, true)?.traveller;
        traveller["character"].as_object_mut().map(|character| character.shift_remove("passport"));
        Ok(Contents::new(rules.id, traveller, Value::Null, homebrew))
    }

    /// Plays the file's actions on the character as they left.
    fn replay(&self) -> Replay {
        let mut game = self.start.copy();
        let mut done = self.contents.home.done.clone();
        let mut stuck = Vec::new();
        for homework in &mut done {
            let request =
                Request { viewer: self.viewer(), ..Request::of(homework.action.clone(), Asking::Never) };
            match game.apply(&request) {
                Ok((next, outcome)) => {
                    let before = game.career(self.id);
                    homework.advances_from = if before == next.career(self.id) { None } else { before };
                    homework.action = outcome.action;
                    game = next;
                }
                Err(why) => stuck.push(format!(
                    "'{}' is in the file, but does not work: {why}",
                    excerpt(&homework.command)
                )),
            }
        }
        // The same dice would otherwise come up again each time that the file is opened.
        game.reseed(self.seed());
        Replay { game, done, stuck }
    }

    fn catch_up(&mut self) {
        let Replay { game, stuck, .. } = self.replay();
        self.now = game;
        self.stuck = stuck;
    }

    pub fn game(&self) -> &dyn Game {
        self.now.as_ref()
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn viewer(&self) -> Viewer {
        Viewer::Player(self.id)
    }

    /// It moves on only with an action that rolls, so that an undo or a purchase buys no second try.
    pub fn seed(&self) -> u64 {
        let rolls =
            self.contents.home.done.iter().flat_map(|one| &one.action.trace).map(|trace| trace.rolls.len());
        self.contents.export().and(&rolls.sum::<usize>().to_string()).0
    }

    /// What the player was told of each action, oldest first.
    pub fn told(&self) -> impl Iterator<Item = &String> {
        self.contents.home.done.iter().flat_map(|one| &one.told)
    }

    pub fn warnings(&self) -> Vec<String> {
        let edited = self.contents.hand_edits().map(|edits| format!("{edits} The referee will be told."));
        edited.into_iter().chain(self.stuck.clone()).collect()
    }

    /// Reads the file again if it has changed, and says whether it had.
    pub fn reload(&mut self) -> Result<bool> {
        let text = files::read_text(&self.path, Limit::SHEET).map_err(failed("read", &self.path))?;
        let is_stale = text != self.text || self.is_changed;
        if is_stale {
            *self = Self::read(&self.path, text)?;
        }
        Ok(is_stale)
    }

    /// Runs `steps` on the file as it now is, and saves all that they did or none of it.
    pub fn change<T, E: From<StoreError>>(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        // The file itself is replaced at each save, so the lock is on its folder, where the system allows that.
        let real = std::fs::canonicalize(&self.path).map_err(failed("read", &self.path))?;
        let _lock =
            real.parent().and_then(|folder| File::open(folder).ok()).filter(|folder| folder.lock().is_ok());
        self.reload()?;
        let saved = steps(self).and_then(|done| {
            if self.is_changed {
                self.contents.write(&real, true)?;
            }
            Ok(done)
        });
        let _ = self.reload();
        saved
    }

    /// Only within `change`.
    pub fn act(&mut self, request: &Request) -> Result<Outcome> {
        let (game, outcome) = self.now.apply(&Request { viewer: self.viewer(), ..request.clone() })?;
        let mut outcome = outcome.seen_by(self.viewer());
        match outcome.follow_up {
            _ if outcome.question.is_some() => {}
            Some(FollowUp::Undo) => outcome.events = vec![self.step(true)?],
            Some(FollowUp::Redo) => outcome.events = vec![self.step(false)?],
            _ if !outcome.acts => {}
            _ if self.contents.home.done.len() >= MOST_ACTIONS => {
                refuse!(
                    "A file holds at most {MOST_ACTIONS} actions. Have the referee import it, and export it again."
                )
            }
            _ => {
                let mut homework = Homework {
                    stamp: Stamp::default(),
                    command: outcome.command.clone(),
                    told: outcome.events.iter().map(|event| event.text.clone()).collect(),
                    own_dice: outcome.throws.iter().any(|thrown| !thrown.is_fresh),
                    action: outcome.action.clone(),
                    advances_from: None,
                };
                homework.stamp = self.contents.stamp_at(self.contents.home.done.len(), &homework);
                self.contents.home.done.push(homework);
                self.contents.home.undone.clear();
                (self.now, self.is_changed) = (game, true);
                self.now.reseed(self.seed());
            }
        }
        Ok(outcome)
    }

    fn step(&mut self, is_undo: bool) -> Result<Event> {
        let Diary { done, undone, .. } = &mut self.contents.home;
        let (from, to) = if is_undo { (done, undone) } else { (undone, done) };
        let Some(homework) = from.pop() else {
            refuse!("There is nothing to {}.", if is_undo { "undo" } else { "redo" })
        };
        let event = Event::taken_back(is_undo, homework.told.first().unwrap_or(&homework.command));
        to.push(homework);
        self.is_changed = true;
        self.catch_up();
        Ok(event)
    }

    pub(super) fn passport(&self) -> Option<Stamp> {
        Stamp::deserialize(self.contents.traveller.pointer("/character/passport/holder")?).ok()
    }

    pub(super) fn homebrew(&self) -> &BTreeMap<String, String> {
        &self.contents.homebrew
    }

    pub(super) fn trip(&self, decision: Option<Decision>) -> Trip {
        let doubts = self.contents.hand_edits().into_iter().collect();
        let edited = self.contents.edited_actions().map(|one| one.stamp).collect();
        Trip { export: self.contents.export(), done: self.replay().done, doubts, edited, decision }
    }
}
