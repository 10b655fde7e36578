//! An open campaign: its tabs, whatever is open over them, and keeping up with the disk.

mod acting;
mod drawing;
mod hints;
mod keys;
mod memory;
mod panes;
mod rerolling;
mod sharing;
mod typing;

use std::time::Duration;

use ratatui::layout::Rect;

use self::memory::{Memory, Stored};
use super::{
    overlays::{Overlay, unsent::UnsentInput},
    tabs::{
        adventure::Adventure,
        book::Book,
        downtime::Downtime,
        journal::Journal,
        roster::{List, Roster},
    },
    terminal::IDLE,
};
use crate::{
    dice::{Rng, Stream},
    engine::Event,
    game::View,
    language::{Outcome, Request, Verb},
    model::{Id, Viewer},
    report::overview::{Entry, Overview, Shelf},
    store::{Demo, Home, Saved, Store, StoreError, Typing, UndoGuard},
    tui::players::{Keeper, Players},
    tui::terminal::LIVELY,
    words::keywords,
};

const REAL_HOUR: Duration = Duration::from_secs(3600);
const RESULTS_KEPT: usize = 40;

keywords! {
    Tab "tab" { Party = "Party", Fight = "Fight", Book = "Book", Journal = "Journal", Downtime = "Downtime", Adventure = "Adventure" }
}

pub enum Leaving {
    Campaign,
    Program,
}

pub struct Table {
    store: Store,
    saved: Saved,
    guard: UndoGuard,
    overview: Overview,
    verbs: Vec<Verb>,
    memory: Memory,
    seeds: Rng,
    level_seed: u64,
    /// The sample, if that is what this is. Its folder lasts as long as this does.
    scratch: Option<Demo>,
    home: Home,

    tab: Tab,
    tab_areas: Vec<(Rect, Tab)>,
    party: Roster,
    fight: Roster,
    book: Book,
    journal: Journal,
    downtime: Downtime,
    adventure: Adventure,
    unfolded: bool,
    extras: Option<panes::Extras>,
    overlay: Option<Box<dyn Overlay>>,
    typing: Typing,
    unsent: UnsentInput,
    /// While there is one, nothing of the referee's is drawn.
    players_view: Option<Players>,
    just_rolled: Option<rerolling::JustRolled>,

    /// What the latest actions said, oldest first.
    results: Vec<Vec<Event>>,
    refusal: Option<String>,
    /// What `y` would do about the refusal: overrule it, or run the line that was probably meant.
    way_on: Option<(String, Request)>,
    /// Why the save on disk cannot be read just now.
    trouble: Option<String>,
}

impl Table {
    pub fn open(home: &Home, store: Store, seed: u64, scratch: Option<Demo>) -> Result<Self, StoreError> {
        let saved = store.load()?;
        let (overview, verbs) = {
            let view = saved.game.view(Viewer::Referee);
            (view.overview(), view.verbs())
        };
        let mut table = Self {
            guard: UndoGuard::new(&saved),
            verbs,
            memory: store.screen_memory::<Stored>().memory,
            seeds: Rng::new(Stream::new(seed)),
            level_seed: seed,
            scratch,
            home: home.clone(),
            just_rolled: None,
            tab: if overview.fight.is_some() { Tab::Fight } else { Tab::Party },
            tab_areas: Vec::new(),
            party: Roster::default(),
            fight: Roster::default(),
            book: Book::default(),
            journal: Journal::default(),
            downtime: Downtime::default(),
            adventure: Adventure::default(),
            unfolded: false,
            extras: None,
            overlay: None,
            typing: store.typing(),
            unsent: UnsentInput::default(),
            players_view: None,
            results: Vec::new(),
            refusal: None,
            way_on: None,
            trouble: None,
            overview,
            saved,
            store,
        };
        table.read_results();
        table.refresh();
        Ok(table)
    }

    /// Shows where the party left off, or what another terminal has just done.
    fn read_results(&mut self) {
        self.results =
            self.store.latest(&self.saved, RESULTS_KEPT).into_iter().map(|record| record.events).collect();
        let warnings = self.saved.warnings.iter().cloned().chain(self.typing.abandoned()).map(Event::warning);
        self.results.extend(Some(warnings.collect::<Vec<_>>()).filter(|warnings| !warnings.is_empty()));
    }

    /// Brings every view up to date with `saved`.
    fn refresh(&mut self) {
        let was = std::mem::replace(&mut self.overview, self.saved.game.view(Viewer::Referee).overview())
            .fight
            .map(|fight| fight.up);
        match (was, self.overview.fight.as_ref().map(|fight| fight.up)) {
            (None, Some(_)) => (self.tab, self.fight) = (Tab::Fight, Roster::default()),
            (Some(_), None) if self.tab == Tab::Fight => {
                self.tab = if self.overview.is_in_place { Tab::Adventure } else { Tab::Party }
            }
            (was, now) => self.fight.follows_up |= was != now,
        }
        self.party.settle(&List::party(&self.overview, self.unfolded), |_| true);
        self.fight.settle(&List::fight(&self.overview, self.unfolded), |entry| {
            entry.shelf == Shelf::Foes && entry.able
        });
        self.adventure.dangers.stop();
        self.extras = None;
        match self.tab {
            Tab::Adventure => self.adventure.refresh(self.saved.game.as_ref()),
            Tab::Book => self.book.refresh(self.saved.game.view(Viewer::Referee).as_ref()),
            Tab::Journal => self.journal.refresh(&self.store, &self.saved, &self.overview),
            _ => {}
        }
        self.players_view.iter_mut().for_each(|players| players.refresh(&self.store, &self.saved));
        if self.memory.timer.1 != self.overview.session {
            (self.memory.timer, self.memory.paused) = ((Duration::ZERO, self.overview.session), false);
        }
    }

    /// Whoever is looking at the screen.
    fn viewer(&self) -> Viewer {
        if self.players_view.is_some() { Viewer::Table } else { Viewer::Referee }
    }

    fn view(&self) -> Box<dyn View + '_> {
        self.saved.game.view(self.viewer())
    }

    fn entry(&self, id: Option<Id>) -> Option<&Entry> {
        let fighting = self.overview.fight.iter().flat_map(|fight| &fight.order).map(|(_, entry)| entry);
        self.overview.roster.iter().chain(fighting).find(|entry| Some(entry.id) == id)
    }

    fn selected(&self) -> Option<&Entry> {
        self.entry(match self.tab {
            Tab::Fight if self.overview.fight.is_some() => self.fight.selected,
            Tab::Downtime => self.downtime.selected(&self.overview),
            _ => self.party.selected,
        })
    }

    fn up(&self) -> Option<&Entry> {
        self.entry(self.overview.fight.as_ref()?.up)
    }

    pub fn pace(&self) -> Duration {
        let searching = self.tab == Tab::Journal && self.journal.is_searching();
        match &self.overlay {
            Some(overlay) if overlay.is_lively() => LIVELY,
            _ if self.players_view.as_ref().is_some_and(Players::is_lively) => LIVELY,
            _ if searching => Duration::ZERO,
            _ if self.adventure.dangers.is_working() => LIVELY,
            _ => IDLE,
        }
    }

    pub fn tick(&mut self, passed: Duration) -> bool {
        let busy = self.pace() != IDLE;
        self.overlay.iter_mut().for_each(|overlay| overlay.animate());
        self.players_view.iter_mut().for_each(Players::animate);
        if self.tab == Tab::Journal {
            self.journal.read_on();
        }
        self.adventure.dangers.listen();
        self.follow_disk() | self.run_timer(passed) | self.tell_of_damage() | busy
    }

    fn tell_of_damage(&mut self) -> bool {
        let told = |warning: &Event| self.results.iter().flatten().any(|event| event == warning);
        let news: Vec<_> =
            self.saved.take_damage().into_iter().map(Event::warning).filter(|one| !told(one)).collect();
        let any = !news.is_empty();
        self.results.extend(any.then_some(news));
        any
    }

    fn follow_disk(&mut self) -> bool {
        let reloaded = self.store.reload(&self.saved);
        let trouble = reloaded.as_ref().err().map(ToString::to_string);
        let changed = std::mem::replace(&mut self.trouble, trouble) != self.trouble;
        let Ok(Some(saved)) = reloaded else { return changed };
        self.verbs = saved.game.view(Viewer::Referee).verbs();
        self.just_rolled = None;
        self.saved = saved;
        self.read_results();
        self.refresh();
        true
    }

    fn minutes_to_check(&self) -> Option<u64> {
        self.overview
            .hourly
            .as_ref()
            .map(|_| REAL_HOUR.saturating_sub(self.memory.timer.0).as_secs().div_ceil(60))
    }

    /// The check waits for whatever the referee is in the middle of.
    fn run_timer(&mut self, passed: Duration) -> bool {
        let before = self.minutes_to_check();
        if before.is_none() || self.memory.paused {
            return false;
        }
        // A long gap means that the machine was asleep.
        self.memory.timer.0 = self.memory.timer.0.saturating_add(passed.min(Duration::from_secs(60)));
        if self.memory.timer.0 >= REAL_HOUR && self.overlay.is_none() && self.players_view.is_none() {
            self.memory.timer.0 = Duration::ZERO;
            self.overview.hourly.clone().into_iter().for_each(|check| self.run_action(check));
        }
        let changed = before != self.minutes_to_check();
        if changed {
            self.remember();
        }
        changed
    }

    /// Whether keys are going to an overlay, where any of them may be part of some text.
    pub fn is_typing(&self) -> bool {
        self.overlay.is_some() || self.players_view.is_some()
    }

    /// The campaign's store, and the sample that must outlive it if it is one.
    pub fn take_source(&mut self) -> (Store, Option<Demo>) {
        (self.store.clone(), self.scratch.take())
    }

    /// Fails with what became of any typed text that could not be saved.
    pub fn close(&mut self) -> Result<(), String> {
        self.follow_disk();
        if let Some(filing) = self.overlay.as_ref().and_then(|open| open.filing()) {
            self.file(&filing);
        }
        let finished = self.finish_typing();
        self.show(None);
        self.remember();
        finished
    }
}

impl Keeper for Table {
    fn game(&self) -> &dyn crate::game::Game {
        self.saved.game.as_ref()
    }

    fn run(&mut self, request: &Request) -> Result<Outcome, StoreError> {
        let (outcome, _) = self.commit(request)?;
        self.just_rolled = None;
        self.read_results();
        Ok(outcome.seen_by(request.viewer))
    }

    fn seed(&self) -> u64 {
        self.level_seed
    }
}
