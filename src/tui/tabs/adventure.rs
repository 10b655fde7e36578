//! The Adventure tab: the contents of the referee's files, and the selected part as written.

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{
    dangers::{Danger, Dangers},
    search::{Search, Taken, has_all},
};
use crate::{
    content::Binder,
    engine::Action,
    game::{Game, View},
    model::{PlaceState, Viewer},
    report::adventure::{Heading, Leaf, Mark, Situation, Subject},
    tui::{
        input::Input,
        widgets::{
            cursor::Cursor,
            text::{self, fit, flow},
        },
    },
};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Default)]
pub struct Adventure {
    binder: Binder,
    contents: Vec<Heading>,
    pub search: Search,
    shown: Vec<usize>,
    cursor: Cursor,
    leaf: Leaf,
    /// The leaf's text, as wrapped for one width.
    wrapped: Option<(u16, Vec<Line<'static>>)>,
    scroll: usize,
    leaf_area: Rect,
    /// Whether the next letter picks a mark.
    pub picking: bool,
    pub dangers: Dangers,
}

pub enum Handled {
    No,
    Yes,
    Run(Box<Action>),
}

fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.005 { "<1%".into() } else { format!("{:.0}%", 100.0 * chance) }
}

fn coloured(text: String, danger: Danger) -> Span<'static> {
    match danger.any_death {
        ..0.1 => text.green(),
        ..0.4 => text.yellow(),
        _ => text.red().bold(),
    }
}

/// Each mark that can be used has one of `letters` before it, while they last. Markdown's stars and hashes are left out.
pub fn marked_text(leaf: &Leaf, letters: &str, width: u16) -> Vec<Line<'static>> {
    let mut letters = letters.chars();
    let spans = leaf.pieces.iter().flat_map(|(text, mark)| {
        let text = crate::words::with_line_feeds(text).replace("**", "");
        let text = Span::from(
            text.split_inclusive('\n')
                .map(|line| {
                    Some(line.trim_start_matches('#'))
                        .filter(|rest| rest.len() < line.len())
                        .and_then(|rest| rest.strip_prefix(' '))
                        .unwrap_or(line)
                })
                .collect::<String>(),
        );
        let text = match mark {
            None => return vec![text],
            Some(Mark::Gone) => return vec![text.dim().crossed_out(), " (gone)".dim()],
            Some(Mark::Foes(_)) => text.red(),
            Some(Mark::Find(_)) => text.yellow(),
            Some(Mark::Table(_) | Mark::Place(_)) => text.cyan(),
        };
        letters.next().map(|letter| format!("‹{letter}›").bold()).into_iter().chain([text]).collect()
    });
    flow(spans.collect::<Vec<_>>(), width)
}

impl Adventure {
    pub fn refresh(&mut self, game: &dyn Game) {
        let (view, was) = (
            game.view(Viewer::Referee),
            self.selected().map(|one| (one.file, one.label.clone(), one.subject)),
        );
        (self.binder, self.contents) = (game.binder().clone(), view.contents());
        self.narrow();
        let same = |one: &Heading| {
            was.as_ref().is_some_and(|(file, label, subject)| {
                one.file == *file && one.label == *label && one.subject == *subject
            })
        };
        let here = |one: &Heading| was.is_none() && one.place.as_ref().is_some_and(|place| place.is_here);
        self.cursor.index = self
            .shown
            .iter()
            .position(|at| same(&self.contents[*at]) || here(&self.contents[*at]))
            .unwrap_or(self.cursor.index);
        self.cursor.index = self.cursor.index.min(self.shown.len().saturating_sub(1));
        self.open(view.as_ref());
        let near = self.shown.get(self.cursor.index).copied().unwrap_or(0);
        let mut places: Vec<_> = self
            .contents
            .iter()
            .enumerate()
            .filter_map(|(at, one)| Some((at, one.place.as_ref().filter(|place| place.has_foes)?)))
            .collect();
        places.sort_by_key(|(at, _)| at.abs_diff(near));
        self.dangers.start(game.copy(), places.into_iter().map(|(_, place)| place.name.clone()).collect());
    }

    fn narrow(&mut self) {
        let words = self.search.words();
        let rank = |one: &Heading| {
            let notes = one.place.as_ref().map_or("", |place| &place.notes);
            let text = || self.binder.adventures()[one.file].written(one.range.clone()).to_owned() + notes;
            if has_all(&words, &one.label) { Some(0) } else { has_all(&words, &text()).then_some(1) }
        };
        let mut ranked: Vec<_> =
            self.contents.iter().enumerate().filter_map(|(at, one)| Some((rank(one)?, at))).collect();
        ranked.sort_unstable();
        self.shown = ranked.into_iter().map(|(_, at)| at).collect();
    }

    pub fn is_empty(&self) -> bool {
        self.contents.is_empty()
    }

    pub fn selected(&self) -> Option<&Heading> {
        self.contents.get(*self.shown.get(self.cursor.index)?)
    }

    fn open(&mut self, view: &dyn View) {
        (self.leaf, self.wrapped) = (self.selected().map(|one| view.leaf(one)).unwrap_or_default(), None);
    }

    pub fn go_to(&mut self, view: &dyn View, is_wanted: impl Fn(&Heading) -> bool) {
        if let Some(at) = self.contents.iter().position(is_wanted) {
            self.search = Search::default();
            self.narrow();
            (self.cursor.index, self.scroll) = (at, 0);
            self.open(view);
        }
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.leaf
            .pieces
            .iter()
            .filter_map(|(_, mark)| mark.as_ref())
            .filter(|mark| !matches!(mark, Mark::Gone))
    }

    pub fn has_marks(&self) -> bool {
        self.marks().next().is_some()
    }

    fn pick(&mut self, letter: char, view: &dyn View) -> Handled {
        match LETTERS.find(letter).and_then(|nth| self.marks().nth(nth)).cloned() {
            Some(Mark::Foes(action) | Mark::Find(action) | Mark::Table(action)) => {
                return Handled::Run(action.into());
            }
            Some(Mark::Place(at)) => {
                let file = self.selected().map(|one| one.file);
                self.go_to(view, |one| Some(one.file) == file && one.subject == Subject::Place(at));
            }
            Some(Mark::Gone) | None => {}
        }
        Handled::Yes
    }

    pub fn handle(&mut self, input: &Input, view: &dyn View) -> Handled {
        if std::mem::take(&mut self.picking) {
            return if let Some(KeyCode::Char(letter)) = input.code() {
                self.pick(letter, view)
            } else {
                Handled::Yes
            };
        }
        match (self.search.handle(input), input.code(), text::reading_step(input, self.leaf_area)) {
            (Taken::Yes, ..) => return Handled::Yes,
            (Taken::Changed, ..) => {
                self.cursor.index = 0;
                self.narrow();
            }
            (_, _, Some(step)) => {
                self.scroll = self.scroll.saturating_add_signed(step);
                return Handled::Yes;
            }
            (_, Some(KeyCode::Tab), _) => {
                self.picking = self.has_marks();
                return Handled::Yes;
            }
            (_, Some(KeyCode::Enter), _) => {
                return self.leaf.action.clone().map_or(Handled::Yes, |action| Handled::Run(action.into()));
            }
            (_, Some(KeyCode::Left), _) => {
                self.go_to(view, |one| one.place.as_ref().is_some_and(|place| place.is_here))
            }
            _ if self.cursor.steer(input, input.step_or_jk(), self.shown.len()) => {}
            _ => return Handled::No,
        }
        self.scroll = 0;
        self.open(view);
        Handled::Yes
    }

    fn row(&self, one: &Heading, width: usize) -> Vec<Span<'static>> {
        let Some(Situation { name, state, is_here, has_foes, .. }) = &one.place else {
            return vec![match one.subject {
                Subject::File => fit(&one.label, width).bold(),
                Subject::Table(_) => fit(&format!("≡ {}", one.label), width).into(),
                _ => fit(&one.label, width).dim(),
            }];
        };
        let glyph = match state {
            _ if *is_here => '@',
            PlaceState::Unseen => ' ',
            PlaceState::Visited => '·',
            PlaceState::Cleared => '✓',
        };
        let label = fit(&format!("{glyph} {}", one.label), width.saturating_sub(5));
        let danger = match self.dangers.of(name) {
            Some(danger) => coloured(format!(" {:>4}", percent(danger.any_death)), danger),
            None => if *has_foes { "    !" } else { "" }.dim(),
        };
        vec![if *is_here { label.bold() } else { label.into() }, danger]
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [mut left, right] =
            Layout::horizontal([Constraint::Length((area.width * 3 / 8).min(44)), Constraint::Fill(1)])
                .areas(area);
        if self.search.is_shown() {
            self.search.draw(frame, Rect { x: left.x + 1, width: left.width - 1, height: 1, ..left });
            (left.y, left.height) = (left.y + 1, left.height.saturating_sub(1));
        }
        let mut cursor = std::mem::take(&mut self.cursor);
        cursor.draw(frame, left, self.shown.len(), |row| {
            self.row(&self.contents[self.shown[row]], usize::from(left.width).saturating_sub(3))
        });
        self.cursor = cursor;

        self.leaf_area = text::side_panel(frame, right);
        let width = self.leaf_area.width.min(100);
        let wrapped = self
            .wrapped
            .take()
            .filter(|(own, _)| *own == width)
            .unwrap_or_else(|| (width, marked_text(&self.leaf, LETTERS, width)));
        let place = self.selected().and_then(|one| one.place.as_ref());
        let state = place.map(|place| {
            let odds = self.dangers.of(&place.name).map(|danger| {
                coloured(
                    format!(" · wins {}, someone dies {}", percent(danger.win), percent(danger.any_death)),
                    danger,
                )
            });
            flow(
                [if place.is_here { "here" } else { place.state.word() }.dim()].into_iter().chain(odds),
                width,
            )
        });
        let facts = self.leaf.facts.iter().take(200).flat_map(|fact| flow([fact.clone().italic()], width));
        let mut lines: Vec<_> = state.into_iter().flatten().chain(facts).collect();
        lines.extend(wrapped.1.iter().take(self.scroll + usize::from(area.height) + 1).cloned());
        lines.extend(self.shown.is_empty().then(|| Line::from("Nothing matches.".dim())));
        text::draw_scrolled(frame, self.leaf_area, lines, &mut self.scroll, "more: J and K scroll");
        self.wrapped = Some(wrapped);
    }
}
