//! The creation and level-up wizards: a table command that asks everything, with a preview of each
//! answer. It is a local draft with its own dice, and changes nothing until its last step.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{
    Hints, Overlay, Reply,
    draft::{Draft, Remembered},
    form::Form,
};
use crate::{
    commands::party::creation::ADD,
    dice::Stream,
    engine::{Action, Answer, Asking, BASKET, Choice, Event, Given, Guidance, Key, Sheet, Thing, Thrown},
    game::View,
    language::Request,
    model::{Id, Stamp},
    refusal::Refusal,
    tui::widgets::shop::Shop,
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

impl Draft {
    pub fn open(self, view: &dyn View) -> Box<dyn Overlay> {
        if self.on_paper {
            return Box::new(Form::paper(view, &self));
        }
        let Self { seed, answers, remembered, basket, .. } = self.with_basket();
        let mut wizard = Wizard::new(view, Action::new(ADD), seed, Purpose::Creation);
        wizard.remembered = remembered;
        if !basket.0.is_empty() {
            let answer = Answer { key: BASKET.into(), given: Given::Picked(Some(Thing::of(&basket))) };
            wizard.remembered.push(Remembered { repeat: 0, answer });
        }
        // The campaign may have moved on, so go only as far as still holds.
        wizard.go(view, Vec::new());
        (1..=answers.len()).all(|count| wizard.go(view, answers[..count].to_vec()));
        wizard.tumble = 0;
        Box::new(wizard)
    }
}

enum Purpose {
    Creation,
    Level { before: Box<Sheet>, waiting: Vec<(Id, Action)>, seed: u64 },
}

pub struct Wizard {
    action: Action,
    seed: u64,
    purpose: Purpose,
    answers: Vec<Answer>,
    /// Earlier entries, each of which is offered again when its question comes up.
    remembered: Vec<Remembered>,
    /// The draft as it stood before the latest run of Esc, which is parked if that run leaves the wizard.
    before_stepping_back: Option<Draft>,
    /// There is none once everything is answered.
    asker: Option<Asker>,
    throws: Vec<Thrown>,
    events: Vec<Event>,
    preview: Option<Sheet>,
    refusal: Option<String>,
    tumble: u8,
    guidance: Vec<Guidance>,
    /// Whether the guidance is shown in place of the sheet.
    explaining: bool,
}

impl Wizard {
    fn new(view: &dyn View, action: Action, seed: u64, purpose: Purpose) -> Self {
        let (answers, remembered, throws, events) = Default::default();
        Self {
            action,
            seed,
            purpose,
            answers,
            remembered,
            before_stepping_back: None,
            asker: None,
            throws,
            events,
            preview: None,
            refusal: None,
            tumble: 0,
            guidance: view.guidance(),
            explaining: false,
        }
    }

    /// Takes each of `waiting` in turn.
    /// The dice go with the character and the level, so that backing out buys no second roll.
    pub fn levels(view: &dyn View, waiting: &[(Id, Action)], seed: u64) -> Option<Box<dyn Overlay>> {
        waiting.iter().enumerate().find_map(|(at, (id, action))| {
            let before = Box::new(view.players_sheet(*id)?);
            let own = Stamp(seed).and(&before.name).and(&before.title).0;
            let mut wizard = Self::new(
                view,
                action.clone(),
                own,
                Purpose::Level { before, waiting: waiting[at..].to_vec(), seed },
            );
            wizard.go(view, Vec::new()).then(|| Box::new(wizard) as Box<dyn Overlay>)
        })
    }

    fn request(&self, answers: Vec<Answer>, asking: Asking) -> Request {
        Request { answers, dice: Some(Stream::new(self.seed)), ..Request::of(self.action.clone(), asking) }
    }

    /// The sheet as it would be with one more answer.
    fn try_out(&self, view: &dyn View, answer: Option<Answer>) -> Result<Option<Sheet>, Refusal> {
        let (view, outcome) = view
            .preview(&self.request(self.answers.iter().cloned().chain(answer).collect(), Asking::NextStep))?;
        Ok(outcome.subject.and_then(|id| view.players_sheet(id)))
    }

    /// Moves to the step after these answers, unless they are refused.
    fn go(&mut self, view: &dyn View, answers: Vec<Answer>) -> bool {
        let outcome = match view.preview(&self.request(answers.clone(), Asking::Everything)) {
            Ok((_, outcome)) => outcome,
            Err(refusal) => {
                self.refused(&refusal.to_string());
                return false;
            }
        };
        let rolled = outcome.throws.len() > self.throws.len()
            && answers
                .last()
                .is_some_and(|answer| !matches!(&answer.given, Given::Typed(faces) if !faces.is_empty()));
        (self.answers, self.throws, self.events) = (answers, outcome.throws, outcome.events);
        (self.tumble, self.refusal) = (if rolled { TUMBLES } else { 0 }, None);
        self.asker = outcome.question.map(|question| {
            let mut asker = Asker::new(question);
            let key = asker.question.key.clone();
            let reason = |choice: &Choice| {
                let answer = asker.answer(Given::Picked(choice.thing.clone()));
                self.try_out(view, Some(answer)).err().map(|refusal| refusal.to_string())
            };
            let reasons: Vec<_> = asker.picker.choices().iter().map(reason).collect();
            asker.picker.close(reasons);
            let repeat = self.times_answered(&key);
            if let Some(old) =
                self.remembered.iter().find(|old| old.repeat == repeat && old.answer.key == key)
            {
                asker.suggest(&old.answer.given);
            }
            asker
        });
        self.look(view);
        true
    }

    fn look(&mut self, view: &dyn View) {
        let choice = self
            .asker
            .as_ref()
            .filter(|asker| !asker.is_roll() && asker.shop.is_none())
            .and_then(|asker| Some(asker.answer(asker.picker.value()?)));
        let unrolled = self.asker.as_ref().is_some_and(Asker::is_roll)
            && matches!(self.purpose, Purpose::Level { .. })
            && self.throws.is_empty();
        self.preview = self
            .try_out(view, choice)
            .or_else(|_| self.try_out(view, None))
            .ok()
            .flatten()
            .filter(|_| !unrolled);
    }

    fn times_answered(&self, key: &Key) -> usize {
        self.answers.iter().filter(|answer| answer.key == *key).count()
    }

    /// What has been entered at this step, and not yet sent.
    fn entered(&self) -> Option<Answer> {
        let asker = self.asker.as_ref()?;
        let given = asker.entered().filter(|given| *given != Given::Typed(String::new()))?;
        Some(asker.answer(given))
    }

    /// The remembered entries, with this one for the step that follows `self.answers`.
    fn remembering(&self, answer: Option<Answer>) -> Vec<Remembered> {
        let mut remembered = self.remembered.clone();
        if let Some(answer) = answer {
            let repeat = self.times_answered(&answer.key);
            remembered.retain(|old| old.repeat != repeat || old.answer.key != answer.key);
            remembered.push(Remembered { repeat, answer });
        }
        remembered
    }

    fn back(&mut self, view: &dyn View) -> Reply {
        if self.before_stepping_back.is_none() {
            self.before_stepping_back = self.draft();
        }
        self.remembered = self.remembering(self.entered());
        match (self.answers.pop(), &self.purpose) {
            (Some(last), _) => self.remembered = self.remembering(Some(last)),
            (None, Purpose::Creation) if self.before_stepping_back.is_some() => return Reply::Close,
            // Nothing was ever answered, so there is nothing to resume.
            (None, Purpose::Creation) => return Reply::Discard(self.seed),
            (None, Purpose::Level { waiting, seed, .. }) => {
                return Self::levels(view, &waiting[1..], *seed).map_or(Reply::Close, Reply::Open);
            }
        }
        self.go(view, self.answers.clone());
        Reply::Stay
    }

    fn shop(&mut self) -> Option<&mut Shop> {
        self.asker.as_mut()?.shop.as_mut()
    }

    fn guidance(&self) -> Option<&Guidance> {
        let key = &self.asker.as_ref()?.question.key;
        self.guidance.iter().find(|guidance| guidance.keys.contains(&&*key.0))
    }

    /// Whom it is for, and for a new character which step this is.
    fn heading(&self, width: u16) -> Line<'static> {
        if let Purpose::Level { before, .. } = &self.purpose {
            return format!("A new level for {}", before.name).bold().into();
        }
        let mut steps: Vec<_> = self.guidance.iter().filter_map(|guidance| guidance.step).collect();
        steps.dedup();
        let at = steps
            .iter()
            .position(|step| Some(*step) == self.guidance().and_then(|guidance| guidance.step))
            .unwrap_or(0);
        let mut line = Line::from(format!("Step {} of {}  ", at + 1, steps.len()).bold());
        let fits = line.width() + steps.iter().map(|step| step.len() + 2).sum::<usize>() <= width.into();
        line.extend(steps.iter().enumerate().filter(|(nth, _)| fits || *nth == at).map(|(nth, step)| {
            if nth == at { format!("[{step}]").bold().fg(text::ACCENT) } else { format!(" {step} ").dim() }
        }));
        line
    }

    fn finish(&self) -> Reply {
        Reply::Run(self.request(self.answers.clone(), Asking::Everything))
    }
}

impl Overlay for Wizard {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        self.tumble = 0;
        let answer = match (input.code(), &mut self.asker) {
            // VS Code keeps Ctrl-P for itself.
            _ if input.is_ctrl('d') || input.is_ctrl('p') => return Reply::Close,
            _ if input.is_ctrl('q') => return Reply::Discard(self.seed),
            (Some(KeyCode::Char('?')), _) => {
                self.explaining = !self.explaining;
                return Reply::Stay;
            }
            (Some(KeyCode::Esc), _) if self.explaining => {
                self.explaining = false;
                return Reply::Stay;
            }
            (Some(KeyCode::Esc), asker) if !asker.as_ref().is_some_and(Asker::takes_escape) => {
                return self.back(view);
            }
            (Some(KeyCode::Enter), None) => return self.finish(),
            (_, asker) => asker.as_mut().and_then(|asker| asker.handle(input, view)),
        };
        if !self.answers.is_empty() {
            self.before_stepping_back = None;
        }
        let Some(answer) = answer else {
            self.look(view);
            return Reply::Stay;
        };
        self.explaining = false;
        self.before_stepping_back = None;
        let answers = [self.answers.clone(), vec![answer]].concat();
        let done = self.go(view, answers) && self.asker.is_none();
        if done && matches!(self.purpose, Purpose::Creation) { self.finish() } else { Reply::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [heading, area] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        text::draw(frame, heading, vec![self.heading(heading.width)]);
        let explained = self.guidance().filter(|_| self.explaining).map(|guidance| guidance.text);
        if let (Some(shop), None) = (self.shop(), explained) {
            return shop.draw(frame, area);
        }
        let tray_height = if area.height >= 17 { tray::HEIGHT } else { 0 };
        let [tray_area, body] =
            Layout::vertical([Constraint::Length(tray_height), Constraint::Fill(1)]).areas(area);
        let waiting =
            || vec![Line::default(), "Press Enter to roll, or type what your own dice show.".dim().into()];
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
            Some(Asker { shop: Some(_), .. }) => {}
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
            _ if explained.is_some() => flow(explained.map(Into::into), inside.width),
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
            Purpose::Creation => {
                vec![("Ctrl-D", "park"), ("Ctrl-Q", "discard"), ("?", "help"), ("Esc", "back")]
            }
            Purpose::Level { .. } => {
                vec![
                    ("Ctrl-D", "later"),
                    ("?", "help"),
                    ("Esc", if self.answers.is_empty() { "skip" } else { "back" }),
                ]
            }
        };
        [step, leave].concat()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        if let Some(asker) = &mut self.asker {
            asker.refused(reason);
        }
        true
    }

    fn next(&mut self, view: &dyn View) -> Option<Box<dyn Overlay>> {
        let Purpose::Level { waiting, seed, .. } = &self.purpose else { return None };
        Self::levels(view, waiting, *seed)
    }

    fn is_lively(&self) -> bool {
        self.tumble > 0
    }

    fn animate(&mut self) {
        self.tumble = self.tumble.saturating_sub(1);
    }

    fn draft(&self) -> Option<Draft> {
        if !matches!(self.purpose, Purpose::Creation) {
            return None;
        }
        if self.answers.is_empty() {
            return self.before_stepping_back.clone();
        }
        let rolled =
            self.throws.iter().map(|thrown| thrown.throw.total.to_string()).collect::<Vec<_>>().join(" ");
        let step = self.asker.as_ref().map_or("", |asker| &asker.question.prompt);
        let who = self.preview.as_ref().map(|sheet| format!("{}: ", sheet.title)).unwrap_or_default();
        let about = format!("{who}rolled {rolled}, and stopped at: {step}");
        Some(Draft {
            answers: self.answers.clone(),
            remembered: self.remembering(self.entered()),
            about,
            ..Draft::blank(self.seed, false)
        })
    }
}
