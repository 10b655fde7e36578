//! The Book tab.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::search::{Search, Taken, has_all};
use crate::{
    engine::Page,
    game::View,
    report::book::Chapter,
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            sheet,
            text::{self, fit, flow},
        },
    },
};

#[derive(Default)]
pub struct Book {
    chapters: Vec<Chapter>,
    chapter: usize,
    pub search: Search,
    /// Each a chapter and a page of it.
    shown: Vec<(usize, usize)>,
    cursor: Cursor,
    page_scroll: usize,
    page_area: Rect,
}

impl Book {
    pub fn refresh(&mut self, view: &dyn View) {
        self.chapters = view.book();
        self.narrow();
    }

    /// A search covers every chapter, and puts matching names first.
    fn narrow(&mut self) {
        let words = self.search.words();
        let pages = self.chapters.iter().enumerate().flat_map(|(at, chapter)| {
            chapter.pages.iter().enumerate().map(move |(index, page)| (at, index, page))
        });
        let rank = |chapter: usize, page: &Page| match &words[..] {
            [] => (chapter == self.chapter).then_some(0),
            _ if has_all(&words, &page.name) => Some(0),
            _ => has_all(
                &words,
                &page
                    .rows
                    .iter()
                    .fold(page.name.clone() + &page.note, |text, row| text + &row.label + &row.why),
            )
            .then_some(1),
        };
        let mut ranked: Vec<_> =
            pages.filter_map(|(chapter, index, page)| Some((rank(chapter, page)?, chapter, index))).collect();
        ranked.sort_unstable();
        self.shown = ranked.into_iter().map(|(_, chapter, index)| (chapter, index)).collect();
    }

    pub fn page(&self) -> Option<&Page> {
        self.shown.get(self.cursor.index).map(|(chapter, index)| &self.chapters[*chapter].pages[*index])
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input) -> bool {
        match (self.search.handle(input), input.sideways(), text::reading_step(input, self.page_area)) {
            (Taken::Yes, ..) => return true,
            (Taken::Changed, ..) => {}
            (Taken::No, Some(step), _) => {
                self.search = Search::default();
                self.chapter =
                    (self.chapter as isize + step).rem_euclid(self.chapters.len().max(1) as isize) as usize;
            }
            (Taken::No, None, Some(step)) => {
                self.page_scroll = self.page_scroll.saturating_add_signed(step);
                return true;
            }
            (Taken::No, None, None) => {
                self.page_scroll = 0;
                return self.cursor.steer(input, input.step_or_jk(), self.shown.len());
            }
        }
        (self.cursor.index, self.page_scroll) = (0, 0);
        self.narrow();
        true
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [left, right] =
            Layout::horizontal([Constraint::Length((area.width * 9 / 20).min(48)), Constraint::Fill(1)])
                .areas(area);
        let [top, _] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let below = |area: Rect| Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        if self.search.is_shown() {
            self.search.draw(frame, Rect { x: top.x + 1, width: top.width - 1, ..top });
        } else {
            let name = |(at, chapter): (usize, &Chapter)| {
                if at == self.chapter {
                    format!(" [{}]", chapter.name).bold()
                } else {
                    format!("  {} ", chapter.name).dim()
                }
            };
            text::draw(frame, top, vec![self.chapters.iter().enumerate().map(name).collect()]);
        }
        self.cursor.draw(frame, below(left), self.shown.len(), |row| {
            let page = &self.chapters[self.shown[row].0].pages[self.shown[row].1];
            vec![
                fit(&page.name, usize::from(left.width).saturating_sub(page.note.width() + 4)).into(),
                format!(" {}", page.note).dim(),
            ]
        });
        self.page_area = text::side_panel(frame, below(right));
        let lines = self.page().map_or(vec![Line::from("Nothing matches.".dim())], |page| {
            let title = flow(
                [page.name.clone().bold(), Span::from(format!("  {}", page.note)).dim()],
                self.page_area.width,
            );
            [title, sheet::rows(&page.rows, self.page_area.width)].concat()
        });
        text::draw_scrolled(frame, self.page_area, lines, &mut self.page_scroll, "more: J and K scroll");
    }
}
