//! The Book tab: the rule set's lists in chapters, with the selected page beside them.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::search::{Search, SearchResponse, contains_all_words};
use crate::{
    core::{engine::Page, game::View, report::book::BookChapter},
    text::{CollectVec, SharedSort},
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            fitting::{fit, wrap},
            render, sheet,
        },
    },
};

#[derive(Default)]
pub struct BookTab {
    chapters: Vec<BookChapter>,
    chapter: usize,
    pub search: Search,
    /// The listed pages, each as the index of its chapter and its index in that chapter.
    shown: Vec<(usize, usize)>,
    cursor: Cursor,
    page_scroll: usize,
    page_area: Rect,
}

impl BookTab {
    pub fn refresh(&mut self, view: &dyn View) {
        self.chapters = view.book();
        self.apply_filter();
    }

    /// Lists the open chapter, or the search's matches in every chapter, with matching names first.
    fn apply_filter(&mut self) {
        let words = self.search.words();
        let pages = self.chapters.iter().enumerate().flat_map(|(chapter_index, chapter)| {
            chapter.pages.iter().enumerate().map(move |(index, page)| (chapter_index, index, page))
        });
        let rank = |chapter: usize, page: &Page| match &words[..] {
            [] => (chapter == self.chapter).then_some(0),
            _ if contains_all_words(&words, &page.name) => Some(0),
            _ => {
                let text = page
                    .rows
                    .iter()
                    .fold(page.name.clone() + &page.note, |text, row| text + &row.label + &row.why);
                contains_all_words(&words, &text).then_some(1)
            }
        };
        let mut ranked = pages
            .filter_map(|(chapter, index, page)| Some((rank(chapter, page)?, chapter, index)))
            .collect_vec();
        ranked.shared_sort();
        self.shown = ranked.into_iter().map(|(_, chapter, index)| (chapter, index)).collect_vec();
    }

    pub fn page(&self) -> Option<&Page> {
        self.shown.get(self.cursor.index).map(|(chapter, index)| &self.chapters[*chapter].pages[*index])
    }

    pub fn open_chapter(&mut self, name: &str) {
        self.search = Search::default();
        self.chapter = self.chapters.iter().position(|chapter| chapter.name == name).unwrap_or(self.chapter);
        self.cursor.index = 0;
        self.apply_filter();
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input) -> bool {
        match (self.search.handle(input), input.sideways(), render::scroll_step(input, self.page_area)) {
            (SearchResponse::Handled, ..) => return true,
            (SearchResponse::Changed, ..) => {}
            (SearchResponse::Ignored, Some(step), _) => {
                self.search = Search::default();
                self.chapter =
                    (self.chapter as isize + step).rem_euclid(self.chapters.len().max(1) as isize) as usize;
            }
            (SearchResponse::Ignored, None, Some(step)) => {
                self.page_scroll = self.page_scroll.saturating_add_signed(step);
                return true;
            }
            (SearchResponse::Ignored, None, None) => {
                self.page_scroll = 0;
                return self.cursor.handle_move(input, input.step_or_end(), self.shown.len());
            }
        }
        self.cursor.index = 0;
        self.page_scroll = 0;
        self.apply_filter();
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
            let name = |(chapter_index, chapter): (usize, &BookChapter)| {
                if chapter_index == self.chapter {
                    format!(" [{}]", chapter.name).bold()
                } else {
                    format!("  {} ", chapter.name).dim()
                }
            };
            render::draw(frame, top, vec![self.chapters.iter().enumerate().map(name).collect()]);
        }
        self.cursor.draw(frame, below(left), self.shown.len(), |row| {
            let (chapter, index) = self.shown[row];
            let page = &self.chapters[chapter].pages[index];
            vec![
                fit(&page.name, usize::from(left.width).saturating_sub(page.note.width() + 4)).into(),
                format!(" {}", page.note).dim(),
            ]
        });
        self.page_area = render::side_panel(frame, below(right));
        let lines = self.page().map_or(vec![Line::from("Nothing matches.".dim())], |page| {
            let title = wrap(
                [page.name.clone().bold(), Span::from(format!("  {}", page.note)).dim()],
                self.page_area.width,
            );
            [title, sheet::rows(&page.rows, self.page_area.width)].concat()
        });
        render::draw_scrolled(frame, self.page_area, lines, &mut self.page_scroll, "more: PgDn");
    }
}
