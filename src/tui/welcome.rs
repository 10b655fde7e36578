//! Starts, opens, renames, removes and restores campaigns.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin},
    style::Stylize,
    text::{Line, Span},
};

use super::{
    Input,
    widgets::{
        cursor::Cursor,
        picker::Picker,
        text::{self, fit, flow},
    },
};
use crate::{
    engine::{Choice, Given},
    game::{RULE_SETS, RuleSet},
    store::SheetFile,
    store::{Backup, Home, Listing, Store, StoreError},
    tui::overlays::filing::path_meant,
};

const FIRST_NAME: &str = "Our Campaign";

pub enum Pick {
    Open(Store),
    /// Returns to the campaign that was open before the welcome screen.
    Back(Store),
    Start(String, RuleSet),
    Sample(RuleSet),
    Sheet(Box<SheetFile>),
    Quit,
}

enum Row {
    Campaign(Listing),
    New,
    Sample,
    Sheet,
    Removed(Listing),
}

enum Ask {
    Name,
    Sheet,
    /// For a new campaign of this name, or else for the sample.
    Rules(Option<String>),
    Rename(Store),
    Backup(Store, Vec<Backup>),
}

pub struct Welcome {
    rows: Vec<Row>,
    cursor: Cursor,
    asking: Option<(Ask, &'static str, Picker<usize>)>,
    last_removed: Option<Listing>,
    /// The campaign that was open before this screen.
    left: Option<Store>,
    message: Span<'static>,
}

impl Welcome {
    pub fn new(home: &Home, error: Option<StoreError>) -> Self {
        let mut welcome = Self {
            rows: Vec::new(),
            cursor: Cursor::default(),
            asking: None,
            last_removed: None,
            left: None,
            message: Span::default(),
        };
        if let Some(error) = welcome.refresh(home, home.current()).err().or(error) {
            welcome.fail(&error);
        }
        welcome
    }

    #[must_use]
    pub fn leading_back_to(self, left: Store) -> Self {
        Self { left: Some(left), ..self }
    }

    /// The campaign that Esc returns to, unless it has been removed meanwhile.
    fn way_back(&self) -> Option<&Store> {
        self.left.as_ref().filter(|store| store.folder().exists())
    }

    pub fn fail(&mut self, error: &StoreError) {
        let advice =
            if matches!(error, StoreError::Damaged { .. }) { " Here, b lists its backups." } else { "" };
        self.message = format!("{error}{advice}").red();
    }

    fn refresh(&mut self, home: &Home, select: Option<Store>) -> Result<(), StoreError> {
        self.rows = vec![Row::New, Row::Sample, Row::Sheet];
        self.rows.splice(..0, home.list()?.into_iter().map(Row::Campaign));
        self.rows.extend(home.removed()?.into_iter().map(Row::Removed));
        let chosen =
            |row: &Row| matches!(row, Row::Campaign(listing) if Some(&listing.store) == select.as_ref());
        self.cursor.index = self.rows.iter().position(chosen).unwrap_or(0);
        Ok(())
    }

    pub fn handle(&mut self, input: &Input, home: &Home) -> Option<Pick> {
        if matches!(input, Input::Key(_)) {
            self.message = Span::default();
        }
        if input.is_ctrl('c') && self.asking.take().is_none() {
            return Some(self.way_back().cloned().map_or(Pick::Quit, Pick::Back));
        }
        let handled = if self.asking.is_some() { self.answer(input, home) } else { self.press(input, home) };
        handled.inspect_err(|error| self.fail(error)).ok().flatten()
    }

    fn ask_rules(&mut self, name: Option<String>) {
        let choices = RULE_SETS
            .iter()
            .zip(0..)
            .map(|(rules, index)| Choice::labelled(index, rules.name, rules.about))
            .collect();
        self.asking = Some((Ask::Rules(name), "Which rules?", Picker::new(choices, false)));
    }

    fn press(&mut self, input: &Input, home: &Home) -> Result<Option<Pick>, StoreError> {
        self.cursor.steer(input, input.step_or_jk(), self.rows.len());
        match (input.code(), self.rows.get(self.cursor.index)) {
            (Some(KeyCode::Char('q')), _) => return Ok(Some(Pick::Quit)),
            (Some(KeyCode::Esc), _) => return Ok(self.way_back().cloned().map(Pick::Back)),
            (Some(KeyCode::Char('n')), _) | (Some(KeyCode::Enter), Some(Row::New)) => {
                let first = !self.rows.iter().any(|row| matches!(row, Row::Campaign(_)));
                let suggestion = first.then(|| Choice::labelled(0, FIRST_NAME, "it can be renamed later"));
                self.asking = Some((
                    Ask::Name,
                    "What is the campaign called?",
                    Picker::new(suggestion.into_iter().collect(), true),
                ));
            }
            (Some(KeyCode::Char('o')), _) | (Some(KeyCode::Enter), Some(Row::Sheet)) => {
                self.asking = Some((
                    Ask::Sheet,
                    "Type the path of your character's file, or drop it on this window",
                    Picker::new(Vec::new(), true),
                ))
            }
            (Some(KeyCode::Enter), Some(Row::Sample)) => self.ask_rules(None),
            (Some(KeyCode::Enter), Some(Row::Campaign(listing))) => {
                return Ok(Some(Pick::Open(listing.store.clone())));
            }
            (Some(KeyCode::Enter), Some(Row::Removed(listing))) => self.bring_back(home, &listing.clone())?,
            (Some(KeyCode::Char('u')), _) => {
                self.last_removed.take().map_or(Ok(()), |listing| self.bring_back(home, &listing))?
            }
            (Some(KeyCode::Char('r')), Some(Row::Campaign(listing))) => {
                let picker = Picker::new(Vec::new(), true).typed(&listing.name);
                self.asking = Some((Ask::Rename(listing.store.clone()), "What is its new name?", picker));
            }
            (Some(KeyCode::Char('d') | KeyCode::Delete), Some(Row::Campaign(listing))) => {
                let removed = home.remove(listing)?;
                self.message = format!(
                    "{} is removed. Press u to take that back, or choose it below at any time.",
                    removed.name
                )
                .into();
                self.last_removed = Some(removed);
                self.refresh(home, None)?;
            }
            (Some(KeyCode::Char('b')), Some(Row::Campaign(listing))) => {
                let backups = listing.store.backups()?;
                let choices: Vec<_> = backups
                    .iter()
                    .zip(0..)
                    .map(|(backup, index)| Choice::labelled(index, &backup.label, backup.described()))
                    .collect();
                let ask = Ask::Backup(listing.store.clone(), backups);
                self.asking = Some((ask, "Bring back which?", Picker::new(choices, false)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn bring_back(&mut self, home: &Home, listing: &Listing) -> Result<(), StoreError> {
        let store = home.bring_back(listing)?;
        self.last_removed = None;
        self.message = format!("{} is back.", listing.name).into();
        self.refresh(home, Some(store))
    }

    fn answer(&mut self, input: &Input, home: &Home) -> Result<Option<Pick>, StoreError> {
        let Some((ask, _, picker)) = &mut self.asking else { return Ok(None) };
        match (picker.handle(input), ask) {
            (None, _) => drop(self.asking.take_if(|_| input.code() == Some(KeyCode::Esc))),
            (Some(Given::Typed(path)), Ask::Sheet) if !path.is_empty() => {
                return Ok(Some(Pick::Sheet(Box::new(SheetFile::open(&path_meant(&path))?))));
            }
            (Some(Given::Typed(name)), Ask::Name) => self.ask_rules(Some(home.free_name(&name, None)?)),
            (Some(_), Ask::Name) => self.ask_rules(Some(home.free_name(FIRST_NAME, None)?)),
            (Some(Given::Picked(Some(index))), Ask::Rules(name)) => {
                let rules = RULE_SETS[index];
                return Ok(Some(name.clone().map_or(Pick::Sample(rules), |name| Pick::Start(name, rules))));
            }
            (Some(Given::Typed(name)), Ask::Rename(store)) => {
                let store = store.clone();
                self.message = home.rename(&store, &name)?.into();
                self.asking = None;
                self.refresh(home, Some(store))?;
            }
            (Some(Given::Picked(Some(index))), Ask::Backup(store, backups)) => {
                let (store, backup) = (store.clone(), std::mem::take(backups).into_iter().nth(index));
                self.asking = None;
                self.message =
                    backup.map(|backup| store.restore(backup)).transpose()?.unwrap_or_default().into();
                self.refresh(home, Some(store))?;
            }
            (Some(_), _) => {}
        }
        Ok(None)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let [page, hints] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let page = page.centered_horizontally(Constraint::Max(100)).inner(Margin::new(2, 1));
        let message = flow([self.message.clone()], page.width);
        let [title, list, footer] = Layout::vertical([
            Constraint::Length(4),
            Constraint::Fill(1),
            Constraint::Max(message.len() as u16),
        ])
        .areas(page);
        let pole = format!("├{}┤", ["────"; 10].join("┼"));
        let heading = vec![
            Line::from("T E N F O O T".bold().fg(text::ACCENT)),
            Line::from(pole.dim()),
            Line::from("Characters and campaigns for old-school fantasy games"),
        ];
        text::draw(frame, title, heading);
        text::draw(frame, footer, message);
        if let Some((_, question, picker)) = &mut self.asking {
            picker.draw(frame, list, question);
            return text::draw_hints(frame, hints, &[("Enter", "accept"), ("Esc", "back")]);
        }
        let width = usize::from(list.width);
        self.cursor.draw(frame, list, self.rows.len(), |index| {
            let (name, about) = match &self.rows[index] {
                Row::Campaign(Listing { name, about: Ok(about), .. }) => (name.as_str(), about.clone().dim()),
                Row::Campaign(listing) => {
                    (listing.name.as_str(), "cannot be read: Enter says why, b restores".red())
                }
                Row::New => ("Start a new campaign", Span::default()),
                Row::Sheet => ("Open a character's file", "to level and shop at home".dim()),
                Row::Sample => ("Look round a sample", "a scratch copy: nothing is kept".dim()),
                Row::Removed(listing) => (listing.name.as_str(), "removed: Enter brings it back".dim()),
            };
            vec![fit(name, width * 3 / 8).into(), " ".into(), about]
        });
        let mut keys = vec![("Enter", "choose"), ("n", "new")];
        if let Some(Row::Campaign(_)) = self.rows.get(self.cursor.index) {
            keys.extend([("r", "rename"), ("d", "remove"), ("b", "backups")]);
        }
        keys.extend(self.last_removed.as_ref().map(|_| ("u", "undo")));
        keys.extend(self.way_back().map(|_| ("Esc", "back")));
        keys.push(("q", "quit"));
        text::draw_hints(frame, hints, &keys);
    }
}
