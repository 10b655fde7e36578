//! A scrolling page of text to read, such as the help, a whole sheet or a recap.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Line};

use super::{FileTransfer, Hints, Overlay, Response};
use crate::{
    core::{
        engine::{Asking, Offer, Row, Sheet},
        game::View,
        language::Request,
        report::recap::Recap,
    },
    tui::{
        Input,
        widgets::{
            fitting::{self, wrap},
            render, sheet,
        },
    },
};

/// Text that is laid out afresh for the window's width at each frame.
pub struct Pager {
    /// Lays the text out for a width.
    lines: Box<dyn Fn(u16) -> Vec<Line<'static>>>,
    scroll: usize,
    /// A screen key that Enter presses as it closes the pager, with that key's label for the hint bar.
    on_enter: Option<(char, &'static str)>,
    /// The play session, if this is its recap.
    session: Option<i64>,
    /// The offer to name the recap's places, which is shown above the text and which `y` accepts.
    titles_offer: Option<Offer>,
}

impl Pager {
    pub fn new(lines: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Self { lines: Box::new(lines), scroll: 0, on_enter: None, session: None, titles_offer: None }
    }

    /// Plain text whose first line is its title.
    pub fn text(text: String) -> Self {
        let (title, body) = text.split_once('\n').unwrap_or((&text, ""));
        let spans = [format!("{title}\n").bold(), body.to_owned().into()];
        Self::new(move |width| wrap(spans.clone(), width))
    }

    pub fn sheet(sheet: Sheet) -> Self {
        Self::new(move |width| sheet::whole(&sheet, width))
    }

    pub fn recap(recap: Recap, titles_offer: Option<Offer>) -> Self {
        let session = Some(recap.session);
        let lines = move |width| {
            let mut lines = wrap([format!("{}\n", recap.title).bold(), recap.dates.clone().dim()], width);
            for chapter in &recap.chapters {
                lines.push(Line::default());
                lines.extend(wrap([chapter.heading.clone().bold().fg(fitting::ACCENT)], width));
                for (_, line) in &chapter.lines {
                    lines.extend(wrap([line.clone().into()], width - 1).into_iter().map(fitting::indented));
                }
            }
            let totals: Vec<_> =
                recap.totals.iter().map(|total| Row::new(&total.name, "", total.described())).collect();
            if !totals.is_empty() {
                lines.extend([Line::default(), "In all".bold().fg(fitting::ACCENT).into()]);
            }
            lines.extend(sheet::rows(&totals, width - 1).into_iter().map(fitting::indented));
            lines
        };
        Self { session, titles_offer, ..Self::new(lines) }
    }

    #[must_use]
    pub fn with_enter_key(self, on_enter: Option<(char, &'static str)>) -> Self {
        Self { on_enter, ..self }
    }
}

impl Overlay for Pager {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Response {
        let step = input.step_or_jk().or((input.code() == Some(KeyCode::Char(' '))).then_some(10));
        self.scroll = self.scroll.saturating_add_signed(step.unwrap_or(0));
        if input.code() == Some(KeyCode::Char('p'))
            && let Some(session) = self.session
        {
            return Response::Share(FileTransfer::Page(session));
        }
        if input.code() == Some(KeyCode::Char('y'))
            && let Some(offer) = &self.titles_offer
        {
            return Response::Run(Request::of(offer.action.clone(), Asking::AsNeeded));
        }
        match (input.code(), self.on_enter) {
            (Some(KeyCode::Enter), Some((key, _))) => Response::Press(key),
            (Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?')), _) => Response::Close,
            // Any other key does its usual job, so that a referee in a hurry need not close the pager first.
            (Some(KeyCode::Char(key)), _) if step.is_none() => Response::Press(key),
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let width = area.width.min(140);
        let mut lines = Vec::new();
        if let Some(offer) = &self.titles_offer {
            lines = wrap([" y ".reversed(), format!(" {}", offer.text).into()], width);
            lines.push(Line::default());
        }
        lines.extend((self.lines)(width));
        render::draw_scrolled(frame, area, lines, &mut self.scroll, "more");
    }

    fn hints(&self) -> Hints {
        let mut hints = Vec::from_iter(self.on_enter.map(|(_, label)| ("Enter", label)));
        if self.session.is_some() {
            hints.extend([("p", "page for the chat"), ("H", "take home")]);
        }
        hints.extend([("↑↓", "scroll"), ("Esc", "back")]);
        hints
    }
}
