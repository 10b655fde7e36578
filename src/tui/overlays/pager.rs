//! A scrolling page of text to read, such as the help, a whole sheet or a recap.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Line};

use super::{Hints, Overlay, Response};
use crate::{
    core::{
        engine::{Offer, Row, Sheet},
        game::View,
        report::recap::Recap,
    },
    text::CollectVec,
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
    is_recap: bool,
    /// The offer to name the recap's places, which is shown above the text and which `y` puts on the line.
    titles_offer: Option<Offer>,
}

impl Pager {
    pub fn new(lines: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Self { lines: Box::new(lines), scroll: 0, on_enter: None, is_recap: false, titles_offer: None }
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
        let lines = move |width| {
            let mut lines = wrap([format!("{}\n", recap.title).bold(), recap.dates.clone().dim()], width);
            for chapter in &recap.chapters {
                lines.push(Line::default());
                lines.extend(wrap([chapter.heading.clone().bold().fg(fitting::ACCENT)], width));
                for (_, line) in &chapter.lines {
                    lines.extend(wrap([line.clone().into()], width - 1).into_iter().map(fitting::indented));
                }
            }
            let totals =
                recap.totals.iter().map(|total| Row::new(&total.name, "", total.described())).collect_vec();
            if !totals.is_empty() {
                lines.extend([Line::default(), "In all".bold().fg(fitting::ACCENT).into()]);
            }
            lines.extend(sheet::rows(&totals, width - 1).into_iter().map(fitting::indented));
            if !recap.handed_on.is_empty() {
                lines.extend(
                    wrap([recap.handed_on.clone().into()], width - 1).into_iter().map(fitting::indented),
                );
            }
            lines
        };
        Self { is_recap: true, titles_offer, ..Self::new(lines) }
    }

    #[must_use]
    pub fn with_enter_key(self, on_enter: Option<(char, &'static str)>) -> Self {
        Self { on_enter, ..self }
    }
}

impl Overlay for Pager {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        let step = input.step_or_end().or((input.code() == Some(KeyCode::Char(' '))).then_some(10));
        self.scroll = self.scroll.saturating_add_signed(step.unwrap_or(0));
        match (input.code(), self.on_enter, &self.titles_offer) {
            (Some(KeyCode::Enter), Some((key, _)), _) => Response::Press(key, None),
            (Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?')), ..) => Response::Close,
            (Some(KeyCode::Char('p')), ..) if self.is_recap => Response::Retype("p page".into()),
            (Some(KeyCode::Char('y')), _, Some(offer)) => Response::Retype(view.line_for(&offer.action)),
            // Any other key does its usual job, so that a referee in a hurry need not close the pager first.
            _ if step.is_none() && (input.letter().is_some() || input.undo_or_redo().is_some()) => {
                Response::Pass(input.clone())
            }
            _ if matches!(input, Input::Paste(_)) => Response::Pass(input.clone()),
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
        if self.is_recap {
            hints.extend([("p", "page for the chat"), ("H", "take home")]);
        }
        hints.extend([("↑↓", "scroll"), ("Esc", "back")]);
        hints
    }
}
