//! The creation and level-up wizards: a table command that asks everything, with a preview of each
//! answer. It is a local draft with its own dice, and changes nothing until its last step.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};
use serde::{Deserialize, Serialize};

use super::{Hints, Overlay, Reply, form::Form};
use crate::{
    dice::Stream,
    engine::{Answer, Asking, Event, Sheet, Thrown},
    game::Game,
    language::{Request, quote},
    model::{Id, Viewer},
    refusal::Refusal,
    tui::{
        Input,
        widgets::{
            asker::Asker,
            events, sheet,
            text::{self, flow},
            tray,
        },
    },
};

const TUMBLES: u8 = 7;

/// An unfinished character, which can be parked and resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub seed: u64,
    /// Whether the answers are the fields of a paper sheet.
    pub on_paper: bool,
    pub answers: Vec<Answer>,
    /// Enough to tell it from another player's.
    pub about: String,
}

impl Draft {
    pub fn open(self, game: &dyn Game) -> Box<dyn Overlay> {
        if self.on_paper {
            return Box::new(Form::paper(game, &self));
        }
        let mut wizard = Wizard::new("add".into(), self.seed, Purpose::Creation);
        // The campaign may have moved on, so go only as far as still holds.
        wizard.go(game, Vec::new());
        (1..=self.answers.len()).all(|count| wizard.go(game, self.answers[..count].to_vec()));
        wizard.tumble = 0;
        Box::new(wizard)
    }
}

enum Purpose {
    Creation,
    Level { before: Box<Sheet>, waiting: Vec<Id> },
}

pub struct Wizard {
    line: String,
    seed: u64,
    purpose: Purpose,
    answers: Vec<Answer>,
    /// Answers that were stepped back over, which are offered again.
    remembered: Vec<Answer>,
    /// There is none once everything is answered.
    asker: Option<Asker>,
    throws: Vec<Thrown>,
    events: Vec<Event>,
    preview: Option<Sheet>,
    refusal: Option<String>,
    tumble: u8,
}

impl Wizard {
    fn new(line: String, seed: u64, purpose: Purpose) -> Self {
        let (answers, remembered, throws, events) = Default::default();
        Self {
            line,
            seed,
            purpose,
            answers,
            remembered,
            asker: None,
            throws,
            events,
            preview: None,
            refusal: None,
            tumble: 0,
        }
    }

    /// Takes each of `waiting` in turn.
    pub fn levels(game: &dyn Game, waiting: &[Id], seed: u64) -> Option<Box<dyn Overlay>> {
        waiting.iter().enumerate().find_map(|(at, id)| {
            let before = Box::new(game.view(Viewer::Table).sheet(*id)?);
            let mut wizard = Self::new(
                format!("level {}", quote(&before.name)),
                seed,
                Purpose::Level { before, waiting: waiting[at..].to_vec() },
            );
            wizard.go(game, Vec::new()).then(|| Box::new(wizard) as Box<dyn Overlay>)
        })
    }

    fn request(&self, answers: Vec<Answer>, asking: Asking) -> Request {
        Request { line: self.line.clone(), answers, asking, dice: Some(Stream::new(self.seed)) }
    }

    /// The sheet as it would be with one more answer.
    fn try_out(&self, game: &dyn Game, answer: Option<Answer>) -> Result<Option<Sheet>, Refusal> {
        let (game, outcome) =
            game.apply(&self.request(self.answers.iter().cloned().chain(answer).collect(), Asking::Preview))?;
        Ok(outcome.subject.and_then(|id| game.view(Viewer::Table).sheet(id)))
    }

    /// Moves to the step after these answers, unless they are refused.
    fn go(&mut self, game: &dyn Game, answers: Vec<Answer>) -> bool {
        let outcome = match game.apply(&self.request(answers.clone(), Asking::Everything)) {
            Ok((_, outcome)) => outcome,
            Err(refusal) => {
                self.refused(&refusal.to_string());
                return false;
            }
        };
        let rolled = outcome.throws.len() > self.throws.len()
            && answers.last().is_some_and(|answer| !answer.text.contains(|c: char| c.is_ascii_digit()));
        (self.answers, self.throws, self.events) = (answers, outcome.throws, outcome.events);
        (self.tumble, self.refusal) = (if rolled { TUMBLES } else { 0 }, None);
        self.asker = outcome.question.map(|question| {
            let mut asker = Asker::new(question);
            let step = asker.answer("");
            asker.picker.close(|choice| {
                self.try_out(game, Some(Answer { text: choice.value.clone(), ..step.clone() }))
                    .err()
                    .map(|refusal| refusal.to_string())
            });
            if let Some(old) = self
                .remembered
                .iter()
                .rfind(|old| old.prompt == step.prompt && old.text != Answer::ROLL_THE_REST)
            {
                asker.picker.suggest(&old.text);
            }
            asker
        });
        self.look(game);
        true
    }

    fn look(&mut self, game: &dyn Game) {
        let choice = self
            .asker
            .as_ref()
            .filter(|asker| !asker.is_roll())
            .and_then(|asker| Some(asker.answer(asker.picker.value()?)));
        let unrolled = self.asker.as_ref().is_some_and(Asker::is_roll)
            && matches!(self.purpose, Purpose::Level { .. })
            && self.throws.is_empty();
        self.preview = self
            .try_out(game, choice)
            .or_else(|_| self.try_out(game, None))
            .ok()
            .flatten()
            .filter(|_| !unrolled);
    }

    fn back(&mut self, game: &dyn Game) -> Reply {
        let mut answers = self.answers.clone();
        match (answers.pop(), &self.purpose) {
            (Some(last), _) => self.remembered.push(last),
            (None, Purpose::Creation) => return Reply::Press('n'),
            (None, Purpose::Level { waiting, .. }) => {
                return Self::levels(game, &waiting[1..], self.seed.wrapping_add(1))
                    .map_or(Reply::Close, Reply::Open);
            }
        }
        if !self.go(game, answers.clone()) {
            self.answers = answers;
        }
        Reply::Stay
    }

    fn finish(&self) -> Reply {
        Reply::Run(self.request(self.answers.clone(), Asking::Everything))
    }
}

impl Overlay for Wizard {
    fn handle(&mut self, input: &Input, game: &dyn Game) -> Reply {
        self.tumble = 0;
        let answer = match (input.code(), &mut self.asker) {
            _ if input.is_ctrl('p') => return Reply::Close,
            (Some(KeyCode::Esc), _) => return self.back(game),
            (Some(KeyCode::Enter), None) => return self.finish(),
            (_, asker) => asker.as_mut().and_then(|asker| asker.handle(input)),
        };
        let Some(answer) = answer else {
            self.look(game);
            return Reply::Stay;
        };
        let answers = [self.answers.clone(), vec![answer]].concat();
        let done = self.go(game, answers) && self.asker.is_none();
        if done && matches!(self.purpose, Purpose::Creation) { self.finish() } else { Reply::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let tray_height = if area.height >= 18 { tray::HEIGHT } else { 0 };
        let [tray_area, body] =
            Layout::vertical([Constraint::Length(tray_height), Constraint::Fill(1)]).areas(area);
        let title = match &self.purpose {
            Purpose::Creation => "A new character".to_owned(),
            Purpose::Level { before, .. } => format!("A new level for {}", before.name),
        };
        let waiting = || {
            vec![title.bold().into(), "Press Enter to roll, or type what your own dice show.".dim().into()]
        };
        text::draw(
            frame,
            tray_area,
            if self.throws.is_empty() {
                waiting()
            } else {
                tray::lines(&self.throws, self.tumble, area.width)
            },
        );

        let [left, right] =
            Layout::horizontal([Constraint::Length((body.width * 46 / 100).max(30)), Constraint::Fill(1)])
                .spacing(1)
                .areas(body);
        let refusal = flow(self.refusal.clone().map(Stylize::red), left.width);
        let [step, error] =
            Layout::vertical([Constraint::Fill(1), Constraint::Max(refusal.len() as u16)]).areas(left);
        text::draw(frame, error, refusal);
        match &mut self.asker {
            // The next step would give the roll away.
            _ if self.tumble > 0 => {}
            Some(asker) => asker.draw(frame, step),
            None => text::draw(
                frame,
                step,
                [
                    events::lines(&self.events, step.width),
                    vec![Line::default(), "Enter keeps it.".bold().into()],
                ]
                .concat(),
            ),
        }

        let inside = text::side_panel(frame, right);
        let preview = self.preview.as_ref().filter(|_| self.tumble == 0);
        let lines = match &self.purpose {
            Purpose::Level { before, .. } => sheet::compared(before, preview, inside.width, inside.height),
            Purpose::Creation => {
                preview.map(|sheet| sheet::within(sheet, inside.width, inside.height)).unwrap_or_default()
            }
        };
        text::draw(frame, inside, lines);
    }

    fn hints(&self) -> Hints {
        let step = self.asker.as_ref().map_or(vec![("Enter", "keep it")], Asker::hints);
        let leave = match self.purpose {
            Purpose::Creation => [("Ctrl-P", "park"), ("Esc", "back")],
            Purpose::Level { .. } => {
                [("Ctrl-P", "later"), ("Esc", if self.answers.is_empty() { "skip" } else { "back" })]
            }
        };
        [step, leave.into()].concat()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        self.asker.iter_mut().filter(|asker| asker.is_roll()).for_each(|asker| asker.picker.forget_typing());
        true
    }

    fn next(&mut self, game: &dyn Game) -> Option<Box<dyn Overlay>> {
        let Purpose::Level { waiting, .. } = &self.purpose else { return None };
        Self::levels(game, waiting, self.seed.wrapping_add(1))
    }

    fn is_lively(&self) -> bool {
        self.tumble > 0
    }

    fn animate(&mut self) {
        self.tumble = self.tumble.saturating_sub(1);
    }

    fn draft(&self) -> Option<Draft> {
        let unfinished = matches!(self.purpose, Purpose::Creation) && !self.answers.is_empty();
        let rolled =
            self.throws.iter().map(|thrown| thrown.throw.total.to_string()).collect::<Vec<_>>().join(" ");
        let step = self.asker.as_ref().map_or("", |asker| &asker.question.prompt);
        let about = format!("rolled {rolled}, and stopped at: {step}");
        unfinished.then(|| Draft { seed: self.seed, on_paper: false, answers: self.answers.clone(), about })
    }
}
