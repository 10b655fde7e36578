//! Results on the screen: one to a line, with blows in columns.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::text::{clip, fit, fit_name, flow, health_colour, indented};
use crate::{
    engine::{Event, Topic},
    model::Status,
    report::results::{self, Row, Told},
};

pub fn spans(event: &Event, detailed: bool) -> Vec<Span<'static>> {
    let text = match event.topic {
        Some(Topic::Death | Topic::Maiming) => event.text.clone().bold().red(),
        Some(Topic::Xp | Topic::Level) if event.is_urgent() => event.text.clone().bold().green(),
        _ if event.is_urgent() => event.text.clone().bold().magenta(),
        _ => event.text.clone().into(),
    };
    let detail = (detailed && !event.detail.is_empty()).then(|| format!(" ({})", event.detail).dim());
    [text].into_iter().chain(detail).collect()
}

/// Every sentence, with all its arithmetic.
pub fn lines(events: &[Event], width: u16) -> Vec<Line<'static>> {
    events.iter().flat_map(|event| flow(spans(event, true), width)).collect()
}

/// The widths of the subject, the verb, the object, the amount and the HP.
struct Columns([usize; 5]);

fn amount(row: &Row) -> String {
    row.change
        .map(|change| format!("{} {}", change.abs(), if row.verb == "heals" { "HP" } else { "damage" }))
        .unwrap_or_default()
}

fn hp(row: &Row) -> String {
    row.left.as_ref().map(|left| format!("{}/{}", left.hp, left.max_hp)).unwrap_or_default()
}

fn notes(row: &Row) -> Vec<Span<'static>> {
    let status = Some(row.status()).filter(|status| *status != Status::Ok).map(|status| status.to_string());
    let marks = status.into_iter().chain(row.left.iter().flat_map(|left| left.marks.clone()));
    let marks = marks
        .map(|mark| mark.red().bold())
        .chain(row.conditions.iter().map(|what| what.clone().magenta().bold()));
    let saves =
        match (row.saves.is_empty() || !row.conditions.is_empty(), row.saves.iter().all(|passed| *passed)) {
            (true, _) => None,
            (false, true) => Some("saved".green()),
            (false, false) => Some("failed a save".magenta()),
        };
    marks.chain(saves).flat_map(|note| [" ".into(), note]).collect()
}

impl Columns {
    fn of(told: &[Told], width: u16) -> Self {
        let rows = || {
            told.iter()
                .filter_map(|one| if let Told::Row(row) = one { Some(&**row) } else { None })
                .filter(|row| Self::holds(row))
        };
        let widest = |cell: fn(&Row) -> String, most: u16| {
            rows().map(|row| cell(row).width()).max().unwrap_or(0).min(most.into())
        };
        let object = |row: &Row| row.object.clone().unwrap_or_default();
        Self([
            widest(Row::subject, width / 4),
            widest(|row| row.verb.clone(), 8),
            widest(object, width / 5),
            widest(amount, 20),
            widest(hp, 24),
        ])
    }

    /// A list of many who missed or died is as long as it needs to be.
    fn holds(row: &Row) -> bool {
        row.subjects.len() == 1 || row.left.is_some()
    }

    fn line(&self, row: &Row) -> Vec<Span<'static>> {
        let ([subject, verb, object, amount_width, hp_width], name) =
            (self.0, row.object.clone().unwrap_or_default());
        if !Self::holds(row) {
            let text = Span::from([row.subject(), row.verb.clone(), name].join(" ").trim_end().to_owned());
            return [vec![text], notes(row)].concat();
        }
        let after = |text: String| if text.is_empty() { text } else { text + " " };
        let who = if row.subjects.len() > 1 {
            fit(&row.subject(), subject)
        } else {
            fit_name(&row.subject(), subject)
        };
        let verb = Span::from(after(fit(&row.verb, verb)));
        let mut spans = vec![
            after(who).into(),
            if row.is_miss { verb } else { verb.bold() },
            after(fit_name(&name, object)).into(),
        ];
        if let Some(left) = &row.left {
            let amount = Span::from(format!("{:>amount_width$}  ", amount(row))).bold();
            let colour = health_colour(left.hp.get(), left.max_hp.get());
            spans.extend([
                if object > 0 { " " } else { "" }.into(),
                amount,
                format!("{:>hp_width$}", hp(row)).fg(colour),
            ]);
        }
        [spans, notes(row)].concat()
    }
}

fn working(one: &Told) -> String {
    match one {
        Told::Sentence(event) => event.detail.clone(),
        Told::Row(row) => {
            row.working.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("; ")
        }
    }
}

/// Arithmetic stands beside its result where it fits whole. Otherwise it goes underneath, or is left to the Journal.
fn laid_out(told: &[Told], width: u16, wraps_arithmetic: bool) -> Vec<Vec<Line<'static>>> {
    let columns = Columns::of(told, width);
    let bare = |one: &Told| match one {
        Told::Sentence(event) => flow(spans(event, wraps_arithmetic), width),
        Told::Row(row) => flow(columns.line(row), width),
    };
    let mut laid: Vec<_> = told.iter().map(bare).collect();
    let end = |lines: &[Line]| lines.last().map_or(0, Line::width) + 2;
    let rows =
        || told.iter().zip(&laid).filter(|(one, _)| matches!(one, Told::Row(_)) && !working(one).is_empty());
    let column = rows().map(|(_, lines)| end(lines)).max().unwrap_or(0);
    let is_alone = rows().count() == 1;
    let rows_fit = rows().all(|(one, _)| column + working(one).width() <= width.into());
    for (one, lines) in told.iter().zip(&mut laid) {
        let (working, end) = (working(one), end(lines));
        let beside = match one {
            _ if working.is_empty() => continue,
            Told::Sentence(_) if wraps_arithmetic => continue,
            Told::Sentence(_) => (end + working.width() <= width.into()).then_some(end),
            Told::Row(_) => rows_fit.then_some(column),
        };
        match (beside, lines.last_mut()) {
            (Some(column), Some(last)) => last
                .push_span(format!("{}{}", " ".repeat(column + 2 - end), clip(&working, width.into())).dim()),
            // Under several rows it would break up their columns.
            _ if wraps_arithmetic && is_alone => lines
                .extend(flow([working.dim()], width - 2).into_iter().map(|line| indented(indented(line)))),
            _ => {}
        }
    }
    laid
}

/// An earlier result, for the log.
pub fn brief(events: &[Event], width: u16) -> Vec<Line<'static>> {
    within(events, width, 0, 12)
}

/// In `usual` rows if that loses nothing but arithmetic, and else in up to `most`. Past that, rows are put
/// together, and then all but the urgent give way.
pub fn within(events: &[Event], width: u16, usual: usize, most: usize) -> Vec<Line<'static>> {
    let mut told = results::rows(events);
    let fitting = |told: &[Told], wraps, height: usize| {
        (told.len() <= height)
            .then(|| laid_out(told, width, wraps).concat())
            .filter(|lines| lines.len() <= height)
    };
    if let Some(lines) = fitting(&told, true, usual) {
        return lines;
    }
    let steps: [fn(Vec<Told>) -> Vec<Told>; 4] =
        [|told| told, results::misses_together, results::by_victim, results::dead_together];
    for tighten in steps {
        told = tighten(told);
        if let Some(lines) = fitting(&told, false, most) {
            return lines;
        }
    }
    let weight = |at: usize| match &told[at] {
        Told::Sentence(Event { topic: Some(Topic::Death), .. }) => 0,
        urgent if urgent.is_urgent() => 1,
        _ if at == 0 || at + 1 == told.len() => 2,
        _ => 3,
    };
    let mut order: Vec<_> = (0..told.len()).collect();
    order.sort_by_key(|at| weight(*at));
    order.truncate(most);
    let wanted: Vec<_> = order.iter().map(|at| told[*at].clone()).collect();
    let mut room = most.saturating_sub(1);
    let fits = |(_, lines): &mut (usize, Vec<Line>)| {
        lines.truncate(room);
        room -= lines.len();
        !lines.is_empty()
    };
    let mut kept: Vec<_> = order.into_iter().zip(laid_out(&wanted, width, false)).collect();
    kept.retain_mut(fits);
    kept.sort_by_key(|(at, _)| *at);
    let more =
        Line::from(format!("… and {} more. The Journal, on 4, has it all.", told.len() - kept.len()).dim());
    kept.into_iter().flat_map(|(_, lines)| lines).chain([more]).collect()
}

/// The rows that the urgent results need, which a short window must find for them.
pub fn urgent_height(events: &[Event], width: u16) -> usize {
    let mut told = results::dead_together(results::by_victim(results::rows(events)));
    told.retain(Told::is_urgent);
    told.truncate(100);
    laid_out(&told, width, false).concat().len() + 1
}
