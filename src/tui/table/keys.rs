//! What each key does on the tabs.

use crossterm::event::KeyCode;

use super::{Leaving, Tab, Table};
use crate::{
    commands::adventure::places,
    commands::fight::attack::ATTACK,
    commands::{fight::attack::all_together, table::journal},
    engine::{Action, Asking, Event},
    game::Editable,
    language::{Among, Group, Opens, Request, Shape, Verb, When},
    model::{RealDice, Status, Viewer},
    report::overview::{Entry, Shelf},
    store::Durability,
    tui::tabs::adventure::Handled,
    tui::{
        Input,
        overlays::{
            self, Overlay, Reply,
            form::Form,
            help::{SCREEN_KEYS, help},
            menu::Menu,
            notes::NotesEditor,
            pager::Pager,
            prompt::Prompt,
            wizard::Wizard,
        },
        tabs::roster::List,
        widgets::sheet,
    },
    tui::{overlays::filing::PathBox, players::Players},
};

impl Table {
    pub fn handle(&mut self, input: &Input) -> Option<Leaving> {
        let viewer = self.viewer();
        if let Some(overlay) = &mut self.overlay {
            let view = self.saved.game.view(viewer);
            let reply = overlays::send(overlay.as_mut(), input, view.as_ref(), &mut self.unsent);
            drop(view);
            let draft = overlay.draft();
            // Kept at every step, so that even a kill loses no rolls. A failure is told on closing.
            let _ = draft.map(|draft| self.park(draft, Durability::Cached));
            let leaving = self.follow(reply);
            self.keep_typing();
            return leaving;
        }
        if self.handle_reroll(input) {
            return None;
        }
        if self.players_view.is_some() {
            self.handle_players_view(input);
            return None;
        }
        if input.is_ctrl('c') {
            let is_busy = self.is_searching() || (self.tab == Tab::Adventure && self.adventure.picking);
            return if is_busy {
                self.handle(&Input::Key(KeyCode::Esc.into()))
            } else {
                Some(Leaving::Program)
            };
        }
        let taken = match self.tab {
            Tab::Party => self.party.handle(input, &List::party(&self.overview, self.unfolded)),
            Tab::Fight => self.fight.handle(input, &List::fight(&self.overview, self.unfolded)),
            Tab::Downtime => self.downtime.handle(input, &self.overview),
            Tab::Book => self.book.handle(input),
            Tab::Adventure => {
                let handled = self.adventure.handle(input, self.saved.game.view(viewer).as_ref());
                if let Handled::Run(action) = &handled {
                    self.run_action(Action::clone(action));
                }
                !matches!(handled, Handled::No)
            }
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
            (_, Some(KeyCode::Enter)) => self.open_selected(),
            (_, Some(KeyCode::Esc)) if self.refusal.is_some() => (self.refusal, self.way_on) = (None, None),
            (_, Some(KeyCode::Esc)) => {
                self.turn_to(if self.overview.fight.is_some() { Tab::Fight } else { Tab::Party })
            }
            _ => return self.press(input.letter()?),
        }
        None
    }

    /// Only Ctrl-R leaves the players' view. Text, a paste, Enter and Esc cannot produce that chord, and
    /// neither Windows nor VS Code keeps it for itself.
    fn handle_players_view(&mut self, input: &Input) {
        let Some(mut players) = self.players_view.take() else { return };
        if input.is_ctrl('r') && !players.has_overlay() {
            return self.refresh();
        }
        let taken = players.handle(input, self);
        self.players_view = Some(players);
        self.refresh();
        self.keep_typing();
        if !taken && input.letter() == Some('n') {
            self.press('n');
        }
    }

    /// Whether keys are going to the search box of the open tab.
    pub(super) fn is_searching(&self) -> bool {
        match self.tab {
            Tab::Adventure => self.adventure.search.typing,
            Tab::Book => self.book.search.typing,
            Tab::Journal => self.journal.search.typing,
            Tab::Party | Tab::Fight | Tab::Downtime => false,
        }
    }

    fn follow(&mut self, reply: Reply) -> Option<Leaving> {
        match reply {
            Reply::Stay => {}
            Reply::Close => self.show(None),
            Reply::Run(request) => self.run(request),
            Reply::RunAndNext(request) => self.run_and_next(request),
            Reply::Retype(line) => self.prompt(&line),
            Reply::Open(overlay) => self.overlay = Some(overlay),
            Reply::Press(key) => {
                self.overlay = None;
                return self.press(key);
            }
            Reply::File(filing) => self.file(&filing),
            Reply::Share(sharing) => self.share(sharing),
            Reply::Discard(seed) => {
                self.overlay = None;
                self.unpark(seed);
                self.tell(vec![Event::new("The draft is discarded.".into())]);
                return self.press('n');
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

    pub(super) fn pop_up(&mut self, overlay: impl Overlay + 'static) {
        self.show(Some(Box::new(overlay)));
    }

    fn prompt(&mut self, line: &str) {
        let prompt = Prompt::new(line, &self.memory.history, &self.unsent, self.view().as_ref());
        self.pop_up(prompt);
    }

    /// Opens the prompt on an action, for the referee to add to or change.
    fn propose(&mut self, action: &Action) {
        let line = self.view().write(action) + " ";
        self.prompt(&line);
    }

    fn press(&mut self, key: char) -> Option<Leaving> {
        match key {
            // Of the referee's keys, the players have only the one that makes a character.
            _ if self.players_view.is_some() && key != 'n' => {}
            'q' => return Some(Leaving::Program),
            'C' => return Some(Leaving::Campaign),
            '1'..='9' => self.turn_to(*self.tabs().get(key as usize - '1' as usize)?),
            ':' => self.prompt(""),
            '?' => self.pop_up(help(self.tab.word(), self.hints(), self.verbs.clone(), SCREEN_KEYS)),
            'm' => self.pop_up(self.menu()),
            'y' => match (self.way_on.clone(), &self.overview.offers[..]) {
                (Some((_, request)), _) => self.run(request),
                (None, []) => self.refusal = Some("Nothing is on offer just now.".into()),
                (None, [offer]) => self.run_action(offer.action.clone()),
                (None, offers) => {
                    let menu = Menu::offers(self.view().as_ref(), offers.to_vec());
                    self.pop_up(menu);
                }
            },
            'v' => self.players_view = Some(Players::new(&self.store, &self.saved, true)),
            'p' => self.offer_printing(),
            'H' => self.offer_export(),
            'V' => self.pop_up(PathBox::default()),
            '%' => self.pop_up(Menu::chances()),
            '+' => self.pop_up(Menu::filing(self.saved.game.binder())),
            'A' => match self.up().filter(|up| !up.kind.is_empty()) {
                Some(up) => self.propose(&all_together((up.shelf == Shelf::Foes).then_some(&up.kind))),
                None => self.refusal = Some("A attacks with all of one kind, when one of them is up.".into()),
            },
            'z' => {
                self.unfolded = !self.unfolded;
                self.refresh();
            }
            'P' if self.overview.hourly.is_some() => self.memory.paused = !self.memory.paused,
            '/' => {
                self.turn_to(Tab::Book);
                self.book.search.typing = true;
            }
            _ => self.start(&self.verbs.iter().find(|verb| verb.key == Some(key))?.clone(), false),
        }
        None
    }

    pub(super) fn tabs(&self) -> Vec<Tab> {
        let downtime = self.verbs.iter().any(|verb| verb.group == Group::Downtime);
        Tab::ALL.iter().copied().filter(|tab| downtime || *tab != Tab::Downtime).collect()
    }

    fn open_selected(&mut self) {
        match self.tab {
            Tab::Book => self
                .book
                .page()
                .and_then(|page| page.action.clone())
                .iter()
                .for_each(|action| self.propose(action)),
            Tab::Journal => {
                let amendment =
                    self.journal.selected().map(|entry| journal::amend(entry.number, &entry.record.command));
                amendment.iter().for_each(|action| self.propose(action));
            }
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
        let creature = self.selected().filter(|entry| entry.vitals.is_some()).cloned();
        let waiting = self.overview.roster.iter().filter(|entry| entry.level_waiting);
        let mut waiting: Vec<_> = waiting.map(|entry| (entry.id, verb.action(Some(entry.id)))).collect();
        waiting.sort_by_key(|(id, _)| Some(*id) != creature.as_ref().map(|entry| entry.id));
        match (verb.opens, creature) {
            (Opens::NewCharacter, _) => {
                let (seed, mut parked) = (self.seeds.seed(), self.parked());
                parked.retain(|draft| self.players_view.is_none() || !draft.on_paper || draft.by_player);
                self.pop_up(Menu::new_character(&parked, seed));
            }
            (Opens::Form, Some(entry)) => {
                let form = Form::edit(
                    self.view().as_ref(),
                    verb.action(Some(entry.id)),
                    Editable::Creature(entry.id),
                    &entry.name,
                );
                self.pop_up(form);
            }
            (Opens::ItemForm, _) if self.selected().is_some() => {
                let menu = self.selected().map(|entry| Menu::items(self.view().as_ref(), entry.id));
                menu.into_iter().for_each(|menu| self.pop_up(menu));
            }
            (Opens::Light, _) if self.overview.relighting.is_some() && !from_menu => {
                self.overview.relighting.clone().into_iter().for_each(|action| self.run_action(action))
            }
            (Opens::Notes, _)
                if self.tab == Tab::Adventure
                    && self.adventure.selected().is_some_and(|one| one.place.is_some()) =>
            {
                let place = self.adventure.selected().and_then(|one| one.place.as_ref());
                let line = place.map(|place| self.view().write(&places::noting(&place.name, &place.notes)));
                // An open quote runs to the end of the line, so the referee can simply type on.
                line.iter().for_each(|line| self.prompt(line.strip_suffix('"').unwrap_or(line)));
            }
            (Opens::Notes, entry) => {
                let entry = entry.filter(|entry| self.tab != Tab::Journal && entry.shelf != Shelf::Foes);
                let subject = entry.as_ref().map(|entry| (entry.id, entry.name.as_str()));
                let editor =
                    NotesEditor::new(self.view().as_ref(), verb.action(subject.map(|(id, _)| id)), subject);
                self.pop_up(editor);
            }
            (Opens::Levels, _) if !waiting.is_empty() => {
                let wizard = Wizard::levels(self.view().as_ref(), &waiting, self.level_seed);
                self.overlay = wizard;
            }
            (Opens::Journal, _) if self.tab != Tab::Journal => self.turn_to(Tab::Journal),
            (Opens::Journal, _) if verb.params.len() > 1 => self.open_selected(),
            (Opens::Journal, _) => {
                let number = self.journal.selected().map(|entry| entry.number);
                number.into_iter().for_each(|number| self.run_action(journal::retract(number)));
            }
            (Opens::Nothing, _) => self.run_action(verb.action(None)),
            (Opens::Asking, entry) => self
                .run_action(verb.action(entry.filter(|entry| !entry.title.is_empty()).map(|entry| entry.id))),
            _ if from_menu && verb.params.iter().any(|param| param.required) => {
                self.run_action(verb.action(None))
            }
            _ => {
                let subjects = self.subjects(verb);
                let line = subjects.iter().fold(format!("{} ", verb.name), |line, who| line + who + " ");
                if verb.name == ATTACK && !subjects.is_empty() && self.rolls_real_dice() {
                    self.run(Request::new(line.trim_end(), Asking::AsNeeded))
                } else if verb.when == When::InFight
                    && verb.name != ATTACK
                    && subjects.len() > 1
                    && self.view().preview(&Request::new(line.trim_end(), Asking::Preview)).is_err()
                {
                    // The picker starts on someone who can.
                    self.run_action(verb.action(None))
                } else {
                    self.prompt(&line)
                }
            }
        }
    }

    /// Whether the dice of whoever is up will be asked for, so that an attack needs no other chance to think.
    fn rolls_real_dice(&self) -> bool {
        self.up().is_some_and(|up| {
            up.able
                && match self.overview.real_dice {
                    RealDice::Off => false,
                    RealDice::Players => up.shelf != Shelf::Foes,
                    RealDice::All => true,
                }
        })
    }

    /// Whom a command's key fills in.
    fn subjects(&self, verb: &Verb) -> Vec<String> {
        let among = |at: usize| match verb
            .params
            .get(at)
            .filter(|param| param.required && param.lead.is_none())?
            .shape
        {
            Shape::Who { among, .. } => Some(among),
            _ => None,
        };
        let (selected, up) = (self.selected(), self.up().filter(|entry| entry.able));
        let fits = |entry: &&Entry| match among(0) {
            Some(Among::Creatures | Among::Opponents | Among::Foes) => entry.vitals.is_some(),
            Some(Among::Bearers) => entry.vitals.is_some() && entry.shelf != Shelf::Foes,
            Some(Among::Holders) => entry.shelf != Shelf::Foes || !entry.title.is_empty(),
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
        entries.into_iter().flatten().map(|entry| self.view().typed_name(entry.id)).collect()
    }

    /// The selected row if it has spells, or else whoever is up.
    pub(super) fn caster(&self) -> Option<&Entry> {
        self.selected().into_iter().chain(self.up()).find(|entry| entry.casts)
    }
}
