//! The party, the fight and the latest results. It is drawn from `PlayersView` alone.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use crate::{
    report::public::{Member, PlayersView, SeenFight},
    tui::widgets::{
        cursor::{marked, scrolled_to},
        text::{self, bar, fit_name, flow, rule},
    },
};

fn member(member: &Member, width: u16, roomy: bool, selected: bool) -> Vec<Line<'static>> {
    let name_width = (usize::from(width) / 4).min(20);
    let figures =
        format!(" {:>7}  AC {:<2} ", format!("{}/{}", member.vitals.hp, member.vitals.max_hp), member.ac);
    let mut first = vec![fit_name(&member.name, name_width).bold(), " ".into()];
    first.extend(bar(member.vitals, (usize::from(width) / 4).min(30)));
    first.push(figures.into());
    let marks = member.marks.join(", ");
    if roomy {
        return vec![
            marked(first, selected),
            Line::from(vec![format!("   {} ", member.title).dim(), marks.into()]),
        ];
    }
    first.push(marks.into());
    vec![marked(first, selected)]
}

fn order(fight: &SeenFight, area: Rect) -> Vec<Line<'static>> {
    let room = usize::from(area.height).saturating_sub(1);
    let shown: Vec<_> =
        fight.order.iter().filter(|seen| !seen.gone || seen.up || fight.order.len() <= room).collect();
    let up = shown.iter().position(|seen| seen.up).unwrap_or(0);
    let first = up.saturating_sub(room / 3).min(shown.len().saturating_sub(room));
    let lines = shown.into_iter().skip(first).map(|seen| {
        let line = Line::from(format!(
            "{} {} {}",
            if seen.up { '►' } else { ' ' },
            fit_name(&seen.name, usize::from(area.width).saturating_sub(15)),
            seen.looks
        ));
        match (seen.up, seen.gone) {
            (true, _) => line.bold(),
            (false, true) => line.dim(),
            (false, false) => line,
        }
    });
    [Line::from(format!("  Round {}", fight.round).bold())].into_iter().chain(lines).collect()
}

pub(super) fn draw(frame: &mut Frame, view: &PlayersView, selected: usize, hints: &[(String, String)]) {
    let area = frame.area();
    let rows = [
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(1 + area.height / 4),
        Constraint::Length(1),
    ];
    let [header, body, results, footer] = Layout::vertical(rows).areas(area);
    let facts = [view.date.clone()].into_iter().chain(view.lights.clone()).collect::<Vec<_>>();
    text::draw(frame, header, vec![text::header(&view.name, None, &facts, "", area.width), rule(area.width)]);

    let fight_width = view.fight.as_ref().map_or(0, |_| (area.width * 2 / 5).min(44));
    let [party, fight] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(fight_width)]).areas(body);
    let roomy = 2 * view.party.len() <= usize::from(party.height);
    let first = if roomy { 0 } else { scrolled_to(selected, 0, view.party.len(), party.height.into()) };
    let members = view
        .party
        .iter()
        .enumerate()
        .skip(first)
        .flat_map(|(at, one)| member(one, party.width, roomy, at == selected));
    text::draw(frame, party, members.collect());
    text::draw(frame, fight, view.fight.as_ref().map(|seen| order(seen, fight)).unwrap_or_default());

    let lines: Vec<_> =
        view.results.iter().flat_map(|result| flow([Span::from(result.clone())], area.width - 2)).collect();
    let first = lines.len().saturating_sub(usize::from(results.height) - 1);
    text::draw(
        frame,
        results,
        [rule(area.width)].into_iter().chain(lines.into_iter().skip(first).map(text::indented)).collect(),
    );
    text::draw_hints(frame, footer, hints);
}
