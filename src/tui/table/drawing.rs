//! The frame round the tabs: header, results and hint bar.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{Tab, Table};
use crate::{
    model::Viewer,
    tui::{
        overlays::Room,
        tabs::roster::List,
        widgets::{
            events,
            text::{self, clip, flow, rule},
        },
    },
};

const NO_PARTY: &str = "Nobody is here yet.\n\nPress n to roll a character, or to type one in from paper.\nPress m for everything else, such as playing with real dice.";
const NO_FIGHT: &str = "There is no fight.\n\nPress f and name the foes, as in: 6 goblins, ogre\nOr press w to check for wandering monsters.";

const NO_ADVENTURE: &str = "There is no adventure yet.\n\nPress + to import your own Markdown, text or CSV file as it is, or to type or paste a place or a table.";

impl Table {
    pub fn draw(&mut self, frame: &mut Frame) {
        let mut own = self.reroll_hints();
        if let (Some(players), None) = (&mut self.players_view, &self.overlay) {
            own.extend(
                [("n", "new character"), ("v", "back to the referee")]
                    .map(|(key, label)| (key.into(), label.into())),
            );
            return players.draw(frame, self.saved.game.as_ref(), own);
        }
        let area = frame.area();
        let [header, tabs, body, hints] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ])
        .areas(area);
        let padded = |area: Rect| area.inner(Margin::new(1, 0));
        self.draw_header(frame, header);
        let width = padded(body).width;
        let room = self
            .overlay
            .as_ref()
            .map(|overlay| if self.players_view.is_some() { Room::Body } else { overlay.room(width) });

        let mut panel = body;
        if room == Some(Room::Body) {
            text::draw(frame, tabs, vec![rule(area.width)]);
        } else {
            let usual = (body.height / 5).clamp(2, 10);
            let results = if room.is_none() {
                self.result_lines(width, usual.into(), (body.height * 2 / 5).into())
            } else {
                Vec::new()
            };
            let height = match room {
                Some(Room::Bottom(rows)) => rows.clamp(usual, body.height * 2 / 3),
                _ => usual.max(results.len() as u16),
            };
            let [main, divider, bottom] =
                Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(height)])
                    .areas(body);
            self.draw_tabs(frame, tabs);
            self.draw_tab(frame, main);
            text::draw(frame, divider, vec![self.offer_rule(area.width)]);
            text::draw(frame, padded(bottom), results);
            panel = bottom;
        }
        match &mut self.overlay {
            Some(overlay) => {
                overlay.draw(frame, padded(panel));
                text::draw_hints(frame, hints, &overlay.hints());
            }
            None => text::draw_hints(frame, hints, &self.hints()),
        }
    }

    fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let overview = &self.overview;
        let timer = self.minutes_to_check().map(|minutes| {
            if self.memory.paused { "timer paused (P)".into() } else { format!("check in {minutes} min") }
        });
        let referees = overview.notices.iter().cloned().chain(timer).filter(|_| self.players_view.is_none());
        let facts: Vec<_> = [overview.date.clone()].into_iter().chain(referees).collect();
        text::draw(frame, area, vec![text::header(&overview.name, &facts, overview.rules, area.width)]);
    }

    fn draw_tabs(&mut self, frame: &mut Frame, area: Rect) {
        let mut line = Line::default();
        self.tab_areas.clear();
        for (tab, number) in self.tabs().iter().zip(1..) {
            let pad = if area.width < 72 && self.tabs().len() > 5 { "" } else { " " };
            let label = if *tab == self.tab {
                format!("[{number} {tab}]").bold()
            } else {
                format!("{pad}{number} {tab}{pad}").into()
            };
            self.tab_areas.push((
                Rect { x: area.x + line.width() as u16 + 1, width: label.width() as u16, ..area },
                *tab,
            ));
            line.extend(["─".dim(), label]);
        }
        let corner = match (&self.overview.fight, self.overview.session) {
            (Some(fight), _) => format!(" Round {} ", fight.round).bold(),
            _ if self.scratch.is_some() && line.width() + 20 < area.width.into() => {
                " Sample: not kept ".dim()
            }
            _ if self.scratch.is_some() => " Sample ".dim(),
            (None, Some(session)) => format!(" Session {session} ").dim(),
            (None, None) => Span::default(),
        };
        let gap = usize::from(area.width).checked_sub(line.width() + corner.width() + 1);
        line.extend(
            gap.into_iter()
                .flat_map(|gap| ["─".repeat(gap).dim(), corner.clone()])
                .chain(rule(area.width).spans),
        );
        text::draw(frame, area, vec![line]);
    }

    fn draw_tab(&mut self, frame: &mut Frame, area: Rect) {
        let sheet = self.selected().and_then(|entry| self.saved.game.view(Viewer::Referee).sheet(entry.id));
        let mut explain = |message: &'static str| {
            text::draw(frame, area.inner(Margin::new(3, 1)), flow([message.into()], area.width - 6))
        };
        match self.tab {
            Tab::Party if self.overview.roster.is_empty() => explain(NO_PARTY),
            Tab::Fight if self.overview.fight.is_none() => explain(NO_FIGHT),
            Tab::Party => {
                self.party.draw(frame, area, &List::party(&self.overview, self.unfolded), sheet.as_ref())
            }
            Tab::Fight => {
                self.fight.draw(frame, area, &List::fight(&self.overview, self.unfolded), sheet.as_ref())
            }
            Tab::Downtime if self.overview.downtime.is_empty() => explain(NO_PARTY),
            Tab::Downtime => self.downtime.draw(frame, area, &self.overview),
            Tab::Adventure if self.adventure.is_empty() => explain(NO_ADVENTURE),
            Tab::Adventure => self.adventure.draw(frame, area),
            Tab::Book => self.book.draw(frame, area),
            Tab::Journal => self.journal.draw(frame, area),
        }
    }

    /// The rule above the results carries whatever is on offer, the place and the supplies.
    fn offer_rule(&self, width: u16) -> Line<'static> {
        let offers: Vec<_> = match &self.way_on {
            Some((text, _)) => vec![text.as_str()],
            None => self.overview.offers.iter().map(|offer| offer.text.as_str()).take(8).collect(),
        };
        let mut line = Line::default();
        if !offers.is_empty() && self.overlay.is_none() {
            let text = format!(" {} ", clip(&offers.join(" · "), usize::from(width) - 8));
            line.extend(["─ ".dim(), " y ".bold().reversed(), text.bold()]);
        }
        // The place gives way first, since the Adventure tab has it too.
        let (facts, room) = (&self.overview.whereabouts, usize::from(width).saturating_sub(line.width() + 2));
        let corners = (0..facts.len())
            .map(|from| Span::from(format!(" {} ", clip(&facts[from..].join(" · "), width.into()))).dim());
        if let Some(corner) = corners.into_iter().find(|corner| corner.width() <= room) {
            line.extend(["─".repeat(room - corner.width() + 1).dim(), corner]);
        }
        line.extend(rule(width).spans);
        line
    }

    /// The last result, in up to `most` rows, after as many earlier ones as fit in `usual`.
    fn result_lines(&self, width: u16, usual: usize, most: usize) -> Vec<Line<'static>> {
        let mut results = self.results.iter().rev();
        let mut lines = match self.trouble.as_ref().or(self.refusal.as_ref()) {
            Some(refusal) => flow([refusal.clone().red()], width).into_iter().take(most).collect(),
            None => results.next().map(|last| events::within(last, width, most)).unwrap_or_default(),
        };
        let earlier = results
            .flat_map(|events| events.iter().rev())
            .flat_map(|event| flow(events::spans(event, false), width).into_iter().rev());
        for line in earlier.take(usual.saturating_sub(lines.len())) {
            lines.insert(0, line.spans.into_iter().map(|span| span.content.dim()).collect());
        }
        lines
    }
}
