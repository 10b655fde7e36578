//! What each key does on the tabs.

use crossterm::event::KeyCode;

use super::{Leaving, Tab, Table};
use crate::{
    engine::Asking,
    language::{Among, Group, Kind, Param, Request, Verb, When, quote_list},
    model::{Status, Viewer},
    report::overview::{Entry, Shelf},
    tui::{
        Input,
        overlays::{
            Overlay, Reply, form::Form, help::help, menu::Menu, notes::NotesEditor, pager::Pager,
            prompt::Prompt, wizard::Wizard,
        },
        tabs::roster::List,
        watch,
        widgets::sheet,
    },
    words::plural,
};

impl Table {
    pub fn handle(&mut self, input: &Input) -> Option<Leaving> {
        if let Some(overlay) = &mut self.overlay {
            let (reply, draft) = (overlay.handle(input, self.saved.game.as_ref()), overlay.draft());
            // Kept at every step, so that even a kill loses no rolls. A failure is told on closing.
            let _ = draft.map(|draft| self.park(draft));
            return self.follow(reply);
        }
        if self.players_view.is_some() {
            match input.code()? {
                KeyCode::Char('v') => self.players_view = None,
                KeyCode::Char('n') => return self.press('n'),
                _ => {}
            }
            return None;
        }
        let taken = match self.tab {
            Tab::Party => self.party.handle(input, &List::party(&self.overview, self.unfolded)),
            Tab::Fight => self.fight.handle(input, &List::fight(&self.overview, self.unfolded)),
            Tab::Downtime => self.downtime.handle(input, &self.overview),
            Tab::Book => self.book.handle(input),
            Tab::Journal => self.journal.handle(input, &self.store, &self.saved),
        };
        match (input, input.code()) {
            _ if taken => {}
            (Input::Click(at), _) => {
                self.turn_to(self.tab_areas.iter().find(|(area, _)| area.contains(*at))?.1)
            }
            (Input::Paste(_), _) => {
                self.prompt("");
                return self.handle(input);
            }
            (_, Some(KeyCode::Char(key))) => return self.press(key),
            (_, Some(KeyCode::Enter)) => self.open_selected(),
            (_, Some(KeyCode::Esc)) if self.refusal.is_some() => {
                (self.refusal, self.overrulable) = (None, None)
            }
            (_, Some(KeyCode::Esc)) => {
                self.turn_to(if self.overview.fight.is_some() { Tab::Fight } else { Tab::Party })
            }
            _ => {}
        }
        None
    }

    fn follow(&mut self, reply: Reply) -> Option<Leaving> {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.show(None),
            Reply::Run(request) => self.run(request),
            Reply::Open(overlay) => self.overlay = Some(overlay),
            Reply::Press(key) => {
                self.overlay = None;
                return self.press(key);
            }
            Reply::Print(id) => {
                self.overlay = None;
                self.print(id);
            }
            Reply::Start(name) => {
                self.overlay = None;
                self.start(&self.verbs.iter().find(|verb| verb.name == name)?.clone(), true);
            }
        }
        None
    }

    fn turn_to(&mut self, tab: Tab) {
        self.tab = tab;
        self.refresh();
    }

    fn pop_up(&mut self, overlay: impl Overlay + 'static) {
        self.show(Some(Box::new(overlay)));
    }

    fn prompt(&mut self, line: &str) {
        self.pop_up(Prompt::new(line, &self.memory.history, self.saved.game.as_ref()));
    }

    fn press(&mut self, key: char) -> Option<Leaving> {
        match key {
            'q' => return Some(Leaving::Program),
            'C' => return Some(Leaving::Campaign),
            '1'..='9' => self.turn_to(*self.tabs().get(key as usize - '1' as usize)?),
            ':' => self.prompt(""),
            '?' => self.pop_up(help(self.verbs.clone())),
            'm' => {
                let verbs: Vec<_> = self
                    .verbs
                    .iter()
                    .filter(|verb| verb.when != When::InFight || self.overview.fight.is_some())
                    .collect();
                let book = self.saved.game.view(Viewer::Referee).book();
                self.pop_up(Menu::commands(&verbs, &book));
            }
            'y' => match &self.offers()[..] {
                [] => self.refusal = Some("Nothing is on offer just now.".into()),
                [(_, request)] => self.run(request.clone()),
                [(_, request), ..] if self.overrulable.is_some() => self.run(request.clone()),
                offers => self.pop_up(Menu::offers(offers.to_vec())),
            },
            'v' => self.players_view = Some(watch::view(&self.store, &self.saved)),
            'p' => self.offer_printing(),
            'A' => match self.up().filter(|up| !up.kind.is_empty()) {
                Some(up) => self.prompt(&format!("attack {} party ", quote_list(&plural(&up.kind)))),
                None => self.refusal = Some("A attacks with all of one kind, when one of them is up.".into()),
            },
            'z' => {
                self.unfolded = !self.unfolded;
                self.refresh();
            }
            'P' if self.overview.hourly => self.memory.paused = !self.memory.paused,
            '/' => {
                self.turn_to(Tab::Book);
                self.book.search.typing = true;
            }
            _ => self.start(&self.verbs.iter().find(|verb| verb.key == Some(key))?.clone(), false),
        }
        None
    }

    pub(super) fn tabs(&self) -> &'static [Tab] {
        let downtime = self.verbs.iter().any(|verb| verb.group == Group::Downtime);
        &Tab::ALL[..Tab::ALL.len() - usize::from(!downtime)]
    }

    /// What `y` would accept.
    pub(super) fn offers(&self) -> Vec<(String, Request)> {
        let overruling = self.overrulable.iter().map(|request| ("Do it anyway".to_owned(), request.clone()));
        let offers = self
            .overview
            .offers
            .iter()
            .map(|offer| (offer.text.clone(), Request::new(&offer.line, Asking::AsNeeded)));
        overruling.chain(offers).collect()
    }

    fn open_selected(&mut self) {
        match self.tab {
            Tab::Book => self
                .book
                .page()
                .and_then(|page| page.line.clone())
                .into_iter()
                .for_each(|line| self.prompt(&format!("{line} "))),
            Tab::Journal => {}
            _ => {
                let sheet =
                    self.selected().and_then(|entry| self.saved.game.view(Viewer::Referee).sheet(entry.id));
                sheet
                    .into_iter()
                    .for_each(|whole| self.pop_up(Pager::new(move |width| sheet::whole(&whole, width))));
            }
        }
    }

    /// Begins a command. From the menu it runs at once if it can ask for what it lacks.
    fn start(&mut self, verb: &Verb, from_menu: bool) {
        let game = self.saved.game.as_ref();
        let creature = self.selected().filter(|entry| entry.vitals.is_some()).cloned();
        let mut waiting: Vec<_> =
            self.overview.roster.iter().filter(|entry| entry.level_waiting).map(|entry| entry.id).collect();
        waiting.sort_by_key(|id| Some(*id) != creature.as_ref().map(|entry| entry.id));
        match (verb.name, creature) {
            ("add", _) => {
                let seed = self.seeds.seed();
                self.pop_up(Menu::new_character(&self.parked(), seed));
            }
            ("edit", Some(entry)) => self.pop_up(Form::edit(game, entry.id, &entry.name)),
            ("notes", entry) => {
                let entry = entry.filter(|entry| self.tab != Tab::Journal && entry.shelf != Shelf::Foes);
                self.pop_up(NotesEditor::new(
                    game,
                    entry.as_ref().map(|entry| (entry.id, entry.name.as_str())),
                ));
            }
            ("forecast", _) => self.run_line(verb.name),
            ("level", _) if !waiting.is_empty() => {
                self.overlay = Wizard::levels(game, &waiting, self.seeds.seed())
            }
            (name, _)
                if verb.params.is_empty()
                    || matches!(verb.params[..], [Param { kind: Kind::OneOf(_), required: true, .. }])
                    || (from_menu && verb.params.iter().any(|param| param.required)) =>
            {
                self.run_line(name)
            }
            (name, _) => self.prompt(
                &self.subjects(verb).into_iter().fold(format!("{name} "), |line, who| line + &who + " "),
            ),
        }
    }

    /// Whom a command's key fills in.
    fn subjects(&self, verb: &Verb) -> Vec<String> {
        let among = |at: usize| match verb
            .params
            .get(at)
            .filter(|param| param.required && param.lead.is_none())?
            .kind
        {
            Kind::Who { among, .. } => Some(among),
            _ => None,
        };
        let (selected, up) = (self.selected(), self.up().filter(|entry| entry.able));
        let fits = |entry: &&Entry| match among(0) {
            Some(Among::Creatures | Among::Opponents | Among::Foes) => entry.vitals.is_some(),
            Some(Among::Holders) => !entry.title.is_empty() || entry.vitals.is_none(),
            Some(Among::Dead) => entry.vitals.is_some_and(|vitals| vitals.status == Status::Dead),
            Some(_) => !entry.title.is_empty(),
            None => false,
        };
        let entries = match (verb.usually, among(1), up) {
            (Some(who), ..) => return vec![who.to_owned()],
            // Whoever is up acts, on the selected row if that is on the other side.
            (_, Some(Among::Opponents), Some(up)) => vec![
                Some(up),
                selected.filter(|entry| {
                    (entry.shelf == Shelf::Foes) != (up.shelf == Shelf::Foes) && !entry.is_gone()
                }),
            ],
            _ if verb.when == When::Caster => vec![self.caster()],
            _ => vec![selected.filter(fits)],
        };
        entries.into_iter().flatten().map(|entry| quote_list(&entry.name)).collect()
    }

    /// The selected row if it has spells, or else whoever is up.
    pub(super) fn caster(&self) -> Option<&Entry> {
        self.selected().into_iter().chain(self.up()).find(|entry| entry.casts)
    }
}
