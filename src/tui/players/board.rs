//! Draws the board that all players see: the party, the fight and the latest results. It is drawn from
//! `PlayersView` alone, so it cannot show a secret.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Stylize,
    text::{Line, Span},
};

use crate::{
    core::report::public::{PartyMember, PlayersView, SeenFight},
    tui::widgets::{
        cursor::{marked, scrolled_to},
        fitting::{self, bar, divider_line, fit_name, wrap},
        render,
    },
};

/// One member's row. With `has_two_lines`, the title and the conditions have a second line.
fn member_lines(member: &PartyMember, width: u16, has_two_lines: bool, selected: bool) -> Vec<Line<'static>> {
    let name_width = (usize::from(width) / 4).min(20);
    let figures =
        format!(" {:>7}  AC {:<2} ", format!("{}/{}", member.vitals.hp, member.vitals.max_hp), member.ac);
    let mut first = vec![fit_name(&member.name, name_width).bold(), " ".into()];
    first.extend(bar(member.vitals, (usize::from(width) / 4).min(30)));
    first.push(figures.into());
    let marks = member.marks.join(", ");
    if has_two_lines {
        return vec![
            marked(first, selected),
            Line::from(vec![format!("   {} ", member.title).dim(), marks.into()]),
        ];
    }
    first.push(marks.into());
    vec![marked(first, selected)]
}

/// The round and the order of the fight, scrolled to whoever is up. The fallen are left out if room is short.
fn fight_lines(fight: &SeenFight, area: Rect) -> Vec<Line<'static>> {
    let room = usize::from(area.height).saturating_sub(1);
    let shown: Vec<_> = fight
        .order
        .iter()
        .filter(|combatant| !combatant.gone || combatant.up || fight.order.len() <= room)
        .collect();
    let up = shown.iter().position(|combatant| combatant.up).unwrap_or(0);
    let first = up.saturating_sub(room / 3).min(shown.len().saturating_sub(room));
    let lines = shown.into_iter().skip(first).map(|combatant| {
        let line = Line::from(format!(
            "{} {} {}",
            if combatant.up { '►' } else { ' ' },
            fit_name(&combatant.name, usize::from(area.width).saturating_sub(15)),
            combatant.looks
        ));
        match (combatant.up, combatant.gone) {
            (true, _) => line.bold(),
            (false, true) => line.dim(),
            (false, false) => line,
        }
    });
    [Line::from(format!("  Round {}", fight.round).bold())].into_iter().chain(lines).collect()
}

pub(super) fn draw(frame: &mut Frame, view: &PlayersView, selected: usize, hints: &[(String, String)]) {
    let area = frame.area();
    let rows = [Length(2), Fill(1), Length(1 + area.height / 4), Length(1)];
    let [header, body, results, footer] = Layout::vertical(rows).areas(area);
    let facts = [view.date.clone()].into_iter().chain(view.lights.clone()).collect::<Vec<_>>();
    let title = fitting::header(&view.name, None, &facts, "", area.width);
    render::draw(frame, header, vec![title, divider_line(area.width)]);

    let fight_width = view.fight.as_ref().map_or(0, |_| (area.width * 2 / 5).min(44));
    let [party, fight] = Layout::horizontal([Fill(1), Length(fight_width)]).areas(body);
    let has_two_lines = 2 * view.party.len() <= usize::from(party.height);
    let first =
        if has_two_lines { 0 } else { scrolled_to(selected, 0, view.party.len(), party.height.into()) };
    let members = view
        .party
        .iter()
        .enumerate()
        .skip(first)
        .flat_map(|(index, member)| member_lines(member, party.width, has_two_lines, index == selected));
    render::draw(frame, party, members.collect());
    render::draw(frame, fight, view.fight.as_ref().map(|seen| fight_lines(seen, fight)).unwrap_or_default());

    let lines: Vec<_> =
        view.results.iter().flat_map(|result| wrap([Span::from(result.clone())], area.width - 2)).collect();
    let first = lines.len().saturating_sub(usize::from(results.height) - 1);
    let mut log = vec![divider_line(area.width)];
    log.extend(lines.into_iter().skip(first).map(fitting::indented));
    render::draw(frame, results, log);
    render::draw_hints(frame, footer, hints);
}
