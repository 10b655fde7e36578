//! The frame round the tabs: header, results and hint bar.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{Tab, Table, panes::Size};
use crate::{
    model::Viewer,
    tui::widgets::text::{ACCENT, padded_area},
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
                [("n", "new character"), ("Ctrl-R", "referee")]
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
        self.draw_header(frame, header);
        let size = Size::of(area);
        let [main, side] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(if size == Size::Huge { area.width * 2 / 5 } else { 0 }),
        ])
        .areas(body);
        let log = if size == Size::Huge { side } else { main };
        let width = log.width - if size == Size::Small { 2 } else { 4 };
        let room = self
            .overlay
            .as_ref()
            .map(|overlay| if self.players_view.is_some() { Room::Body } else { overlay.room(width) });
        let panel = if room == Some(Room::Body) {
            text::draw(frame, tabs, vec![rule(area.width)]);
            padded_area(body)
        } else {
            self.draw_tabs(frame, tabs, size);
            self.draw_table(frame, (main, side), size, room)
        };
        match &mut self.overlay {
            Some(overlay) => {
                overlay.draw(frame, panel);
                text::draw_hints(frame, hints, &overlay.hints());
            }
            None => text::draw_hints(frame, hints, &self.hints()),
        }
        if size == Size::Small || room == Some(Room::Body) {
            text::join_rules(frame);
        }
    }

    /// The tab and the log. Returns the room for an overlay at the bottom.
    fn draw_table(
        &mut self,
        frame: &mut Frame,
        (main, side): (Rect, Rect),
        size: Size,
        room: Option<Room>,
    ) -> Rect {
        let frame_rows = if size == Size::Small { 1 } else { 2 };
        let (column, usual) = match size {
            Size::Huge if self.tab == Tab::Adventure => {
                (self.draw_party(frame, side, side.height / 2), side.height)
            }
            Size::Huge => (self.draw_place(frame, side, side.height / 2), side.height),
            _ => (main, (main.height / 5).clamp(2, 10)),
        };
        let (whole, width) = (column.height - frame_rows, column.width - 2 * frame_rows);
        let wanted = match room {
            Some(Room::Bottom(rows)) => rows,
            _ => 0,
        };
        let (results, height) = if size == Size::Huge {
            let rows = whole - wanted.min(whole * 2 / 3) - u16::from(wanted > 0);
            (self.result_lines(width, rows.into(), rows.into()), whole)
        } else if room.is_some() {
            (Vec::new(), wanted.clamp(usual, main.height * 2 / 3))
        } else {
            let urgent = self.results.last().map_or(0, |last| events::urgent_height(last, width));
            let results = self.result_lines(
                width,
                usual.into(),
                usize::from(main.height * 9 / 20).max(urgent).min((whole - 3).into()),
            );
            let height = usual.max(results.len() as u16);
            (results, height)
        };
        let [above, log] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height + frame_rows)]).areas(column);
        self.draw_tab(frame, if size == Size::Huge { main } else { above }, size);
        let top = Rect { height: 1, ..log };
        let inside = if size == Size::Small {
            Rect { y: log.y + 1, height, ..log }
        } else {
            text::pane(frame, log, "", false)
        };
        let top = if size == Size::Small { top } else { padded_area(top) };
        text::draw(frame, top, vec![self.offer_rule(top.width, size)]);
        let inside = padded_area(inside);
        if size != Size::Huge {
            text::draw(frame, inside, results);
            return inside;
        }
        let [told, _, below] = Layout::vertical([
            Constraint::Length(results.len() as u16),
            Constraint::Length(wanted.min(1)),
            Constraint::Fill(1),
        ])
        .areas(inside);
        text::draw(frame, told, results);
        below
    }

    fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let overview = &self.overview;
        let timer = self.minutes_to_check().map(|minutes| {
            if self.memory.paused { "timer paused (P)".into() } else { format!("check in {minutes} min") }
        });
        let referees = overview.notices.iter().cloned().chain(timer).filter(|_| self.players_view.is_none());
        let facts: Vec<_> = [overview.date.clone()].into_iter().chain(referees).collect();
        text::draw(
            frame,
            area,
            vec![text::header(
                &overview.name,
                overview.alarm.as_deref().filter(|_| self.players_view.is_none()),
                &facts,
                overview.rules,
                area.width,
            )],
        );
    }

    fn draw_tabs(&mut self, frame: &mut Frame, area: Rect, size: Size) {
        // Boxes have lines of their own.
        let stroke = if size == Size::Small { "─" } else { " " };
        let mut line = Line::default();
        self.tab_areas.clear();
        for (tab, number) in self.tabs().iter().zip(1..) {
            let pad = if area.width < 72 && self.tabs().len() > 5 { "" } else { " " };
            let label = if *tab == self.tab {
                format!("[{number} {tab}]").bold().fg(ACCENT)
            } else {
                format!("{pad}{number} {tab}{pad}").into()
            };
            self.tab_areas.push((
                Rect { x: area.x + line.width() as u16 + 1, width: label.width() as u16, ..area },
                *tab,
            ));
            line.extend([stroke.dim(), label]);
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
                .flat_map(|gap| [stroke.repeat(gap).dim(), corner.clone()])
                .chain([stroke.repeat(area.width.into()).dim()]),
        );
        text::draw(frame, area, vec![line]);
    }

    fn draw_tab(&mut self, frame: &mut Frame, mut area: Rect, size: Size) {
        let sheet = self.selected().and_then(|entry| self.saved.game.view(Viewer::Referee).sheet(entry.id));
        let has_list = match self.tab {
            Tab::Party => !self.overview.roster.is_empty(),
            Tab::Fight => self.overview.fight.is_some(),
            _ => false,
        };
        if size != Size::Small {
            if has_list {
                return self.draw_panes(frame, area, size == Size::Large, sheet.as_ref());
            }
            if self.tab == Tab::Adventure
                && size == Size::Large
                && area.width >= 120
                && !self.overview.roster.is_empty()
            {
                let [own, party] =
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(34)]).areas(area);
                self.draw_party(frame, party, party.height);
                area = own;
            }
            area = text::pane(frame, area, self.tab.word(), true);
        }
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
    fn offer_rule(&self, width: u16, size: Size) -> Line<'static> {
        let offers: Vec<_> = match &self.way_on {
            Some((text, _)) => vec![text.as_str()],
            None => self.overview.offers.iter().map(|offer| offer.text.as_str()).take(8).collect(),
        };
        let mut line = Line::default();
        if !offers.is_empty() && self.overlay.is_none() {
            let text = format!(" {} ", clip(&offers.join(" · "), usize::from(width) - 8));
            line.extend(["─ ".dim(), " y ".bold().reversed().fg(ACCENT).not_dim(), text.bold().not_dim()]);
        } else if size != Size::Small {
            line.push_span(" Log ".bold().not_dim());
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
            None => results.next().map(|last| events::within(last, width, usual, most)).unwrap_or_default(),
        };
        let earlier = results.flat_map(|events| events::brief(events, width).into_iter().rev());
        let mut earlier: Vec<Line> = earlier
            .take(usual.saturating_sub(lines.len()))
            .map(|line| line.spans.into_iter().map(|span| span.not_bold().dim()).collect())
            .collect();
        earlier.reverse();
        earlier.append(&mut lines);
        earlier
    }
}
