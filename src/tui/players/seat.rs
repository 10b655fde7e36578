//! One player with their own sheet, at the table or at home. All that it draws comes from their view.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin},
    style::Stylize,
};

use crate::{
    engine::{Asking, Event, FollowUp, Sheet},
    game::{Game, View},
    language::key_name,
    language::{Opens, Outcome, Request, Shape, Spot, Users, Verb},
    model::{Id, Viewer},
    store::StoreError,
    tui::{
        Input,
        overlays::{
            self, Overlay, Reply, Room, commands, dialog::Dialog, help::help, notes::NotesEditor,
            pager::Pager, prompt::Prompt, unsent::UnsentInput, wizard::Wizard,
        },
        widgets::{
            events, sheet,
            text::{self, flow, rule},
        },
    },
};

/// Where a player's actions are kept: the campaign, or the character's own file.
pub trait Keeper {
    fn game(&self) -> &dyn Game;
    fn run(&mut self, request: &Request) -> Result<Outcome, StoreError>;
    /// For a wizard's dice.
    fn seed(&self) -> u64;
}

pub struct Seat {
    pub id: Id,
    may_act: bool,
    /// The hint for the key that leaves.
    way_out: (&'static str, &'static str),
    overlay: Option<Box<dyn Overlay>>,
    pub unsent: UnsentInput,
    pub results: Vec<Event>,
    refusal: Option<String>,
    scroll: usize,
}

impl Seat {
    pub fn new(id: Id, may_act: bool, way_out: (&'static str, &'static str)) -> Self {
        Self {
            id,
            may_act,
            way_out,
            overlay: None,
            unsent: UnsentInput::default(),
            results: Vec::new(),
            refusal: None,
            scroll: 0,
        }
    }

    fn view<'a>(&self, game: &'a dyn Game) -> Box<dyn View + 'a> {
        game.view(Viewer::Player(self.id))
    }

    fn verbs(&self, view: &dyn View) -> Vec<Verb> {
        view.verbs().into_iter().filter(|verb| self.may_act && verb.users == Users::Owner).collect()
    }

    /// Says whether the player stays.
    pub fn handle(&mut self, input: &Input, keeper: &mut dyn Keeper) -> bool {
        let reply = match (self.overlay.take(), input.code()) {
            (Some(mut overlay), _) => {
                let view = self.view(keeper.game());
                let reply = overlays::send(overlay.as_mut(), input, view.as_ref(), &mut self.unsent);
                self.overlay = Some(overlay);
                reply
            }
            (None, Some(KeyCode::Char('q'))) => return false,
            (None, _) if input.is_ctrl('c') => return false,
            (None, Some(KeyCode::Esc)) => return self.way_out.0 != "Esc",
            _ if input.step_or_jk().is_some() => {
                self.scroll = self.scroll.saturating_add_signed(input.step_or_jk().unwrap_or(0));
                Reply::Stay
            }
            (None, Some(KeyCode::Enter)) => {
                self.view(keeper.game()).sheet(self.id).map_or(Reply::Stay, |own| {
                    Reply::Open(Box::new(Pager::new(move |width| sheet::whole(&own, width))))
                })
            }
            (None, _) => input.letter().map_or(Reply::Stay, Reply::Press),
        };
        self.follow(reply, keeper);
        true
    }

    fn follow(&mut self, reply: Reply, keeper: &mut dyn Keeper) {
        let verbs = self.verbs(self.view(keeper.game()).as_ref());
        let verb = match reply {
            Reply::Stay => return,
            Reply::Run(request) | Reply::RunAndNext(request) => return self.run(request, keeper),
            Reply::Open(overlay) => return self.overlay = Some(overlay),
            Reply::Press('?') => {
                let here = self.hints(self.view(keeper.game()).as_ref());
                return self.overlay = Some(Box::new(help("your sheet", here, verbs, &[])));
            }
            Reply::Press('m') if self.may_act => {
                return self.overlay = Some(Box::new(commands::of_player(&verbs)));
            }
            Reply::Press(':') if self.may_act => {
                return self.overlay =
                    Some(Box::new(Prompt::new("", &[], &self.unsent, self.view(keeper.game()).as_ref())));
            }
            // The referee's key for a quick purchase is the one that a player would try for the shop.
            Reply::Press('b') => verbs.iter().find(|verb| verb.opens == Opens::Asking),
            Reply::Press(key) => verbs.iter().find(|verb| verb.key == Some(key)),
            Reply::Start(name) => verbs.iter().find(|verb| verb.name == name),
            Reply::Retype(_) | Reply::Close | Reply::Discard(_) | Reply::Share(_) | Reply::File(_) => None,
        };
        self.overlay = None;
        verb.into_iter().for_each(|verb| self.start(verb, keeper));
    }

    fn start(&mut self, verb: &Verb, keeper: &mut dyn Keeper) {
        let takes_name = verb.params.first().is_some_and(|first| matches!(first.shape, Shape::Who { .. }));
        let (action, seed) = (verb.action(takes_name.then_some(self.id)), keeper.seed());
        let view = self.view(keeper.game());
        self.overlay = match verb.opens {
            Opens::Levels => Wizard::levels(view.as_ref(), &[(self.id, action.clone())], seed),
            Opens::Notes => view.sheet(self.id).map(|sheet| {
                Box::new(
                    NotesEditor::new(view.as_ref(), action.clone(), Some((self.id, &sheet.name)))
                        .public_only(),
                ) as _
            }),
            _ => None,
        };
        drop(view);
        if self.overlay.is_none() {
            self.run(Request::of(action, Asking::AsNeeded), keeper);
        }
    }

    fn run(&mut self, request: Request, keeper: &mut dyn Keeper) {
        let request = Request { viewer: Viewer::Player(self.id), ..request };
        self.refusal = None;
        match keeper.run(&request) {
            Ok(mut outcome) => {
                let view = self.view(keeper.game());
                self.overlay = match outcome.question.take() {
                    Some(question) => Some(Box::new(Dialog::new(
                        view.as_ref(),
                        request,
                        question,
                        outcome,
                        None,
                        &self.unsent,
                    ))),
                    None => {
                        self.unsent.forget(&outcome.action);
                        self.results = outcome.events;
                        match outcome.follow_up {
                            Some(FollowUp::Text(text)) => Some(Box::new(Pager::text(text))),
                            _ => self.overlay.take().and_then(|mut done| done.next(view.as_ref())),
                        }
                    }
                };
            }
            Err(error) => {
                if !self.overlay.as_mut().is_some_and(|overlay| overlay.refused(&error.to_string())) {
                    (self.overlay, self.refusal) = (None, Some(error.to_string()));
                }
            }
        }
    }

    fn hints(&self, view: &dyn View) -> Vec<(String, String)> {
        let placed = self.verbs(view).into_iter().filter_map(|verb| {
            let (_, place) = verb.hints.iter().find(|(spot, _)| *spot == Spot::Own)?;
            Some((*place, key_name(verb.key?), verb.hint))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort();
        let last =
            [Some(("Enter", "whole sheet")), self.may_act.then_some(("m", "menu")), Some(self.way_out)]
                .into_iter()
                .flatten();
        let own = placed.into_iter().map(|(_, key, hint)| (key, hint.to_owned()));
        own.chain(last.map(|(key, label)| (key.to_owned(), label.to_owned()))).collect()
    }

    pub fn draw(&mut self, frame: &mut Frame, game: &dyn Game) {
        let (view, area) = (self.view(game), frame.area());
        let Some(sheet) = view.sheet(self.id) else { return };
        let [header, body, hints] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        text::draw(
            frame,
            header,
            vec![
                text::header(&sheet.name, None, &[game.name().to_owned()], "", area.width),
                rule(area.width),
            ],
        );
        let width = area.width - 2;
        let results = match &self.refusal {
            Some(refusal) => flow([refusal.clone().red()], width),
            None => events::within(&self.results, width, 2, usize::from(body.height) / 3),
        };
        let height = match self.overlay.as_ref().map(|overlay| overlay.room(width)) {
            Some(Room::Body) => body.height,
            Some(Room::Bottom(rows)) => rows.min(body.height * 2 / 3),
            None => (results.len() as u16).min(body.height / 2),
        };
        let divided = u16::from(0 < height && height < body.height);
        let [page, divider, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(divided), Constraint::Length(height)])
                .areas(body);
        let [page, bottom] = [page, bottom].map(|area| area.inner(Margin::new(1, 0)));
        let next = flow(sheet.next_level.clone().map(Stylize::green), width);
        let card = sheet::within(
            &Sheet { next_level: None, ..sheet },
            width,
            page.height.saturating_sub(next.len() as u16),
        );
        text::draw_scrolled(frame, page, [card, next].concat(), &mut self.scroll, "more");
        text::draw(frame, divider, vec![rule(area.width)]);
        match &mut self.overlay {
            Some(overlay) => {
                overlay.draw(frame, bottom);
                text::draw_hints(frame, hints, &overlay.hints());
            }
            None => {
                text::draw(frame, bottom, results);
                text::draw_hints(frame, hints, &self.hints(view.as_ref()));
            }
        }
        text::join_rules(frame);
    }

    pub fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    pub fn is_lively(&self) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.is_lively())
    }

    pub fn animate(&mut self) {
        self.overlay.iter_mut().for_each(|overlay| overlay.animate());
    }

    /// Notes that are not yet saved.
    pub fn typed(&self) -> Option<String> {
        self.overlay.as_ref()?.typed()
    }

    pub fn save_typing(&mut self, keeper: &mut dyn Keeper) -> Result<(), StoreError> {
        let view = self.view(keeper.game());
        let unsaved = self.overlay.as_mut().and_then(|open| open.unsaved(view.as_ref()));
        drop(view);
        let Some(request) = unsaved else { return Ok(()) };
        keeper.run(&Request { viewer: Viewer::Player(self.id), ..request }).map(|_| self.overlay = None)
    }
}
