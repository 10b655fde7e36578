//! Lays out the events of an action for the log.
//!
//! `report::results` turns blows, wounds and saves into rows, which are set in columns here. Any other event
//! is a sentence. Where room is short, the arithmetic is dropped first, then rows are merged, and last the
//! least important results are left to the Journal.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::fitting::{clip, fit, fit_name, health_colour, indented, wrap};
use crate::{
    core::{
        engine::{Event, Topic},
        language::READ_AS,
        model::Status,
        report::results::{self, ResultLine, ResultRow},
    },
    text::{CollectVec, SharedSort},
};

/// An event's sentence, coloured by its urgency.
pub fn sentence(event: &Event) -> Span<'static> {
    match event.topic {
        Some(Topic::Death | Topic::Maiming) => event.text.clone().bold().red(),
        Some(Topic::Xp | Topic::Level) if event.is_urgent() => event.text.clone().bold().green(),
        _ if event.is_urgent() => event.text.clone().bold().magenta(),
        _ => event.text.clone().into(),
    }
}

fn sentence_with_arithmetic(event: &Event) -> Vec<Span<'static>> {
    let detail = (!event.detail.is_empty()).then(|| format!(" ({})", event.detail).dim());
    [sentence(event)].into_iter().chain(detail).collect_vec()
}

/// Every sentence, with all its arithmetic.
pub fn lines(events: &[Event], width: u16) -> Vec<Line<'static>> {
    events.iter().flat_map(|event| wrap(sentence_with_arithmetic(event), width)).collect_vec()
}

struct ResultColumns {
    subject: usize,
    verb: usize,
    object: usize,
    amount: usize,
    hp: usize,
}

fn amount(row: &ResultRow) -> String {
    row.change
        .map(|change| format!("{} {}", change.abs(), if row.verb == "heals" { "HP" } else { "damage" }))
        .unwrap_or_default()
}

fn hp(row: &ResultRow) -> String {
    row.victim_health.as_ref().map(|left| format!("{}/{}", left.hp, left.max_hp)).unwrap_or_default()
}

/// What ends a row: the creature's status and conditions, or else how its saves went.
fn notes(row: &ResultRow) -> Vec<Span<'static>> {
    let mut notes = Vec::new();
    if row.status() != Status::Ok {
        notes.push(row.status().to_string().red().bold());
    }
    if let Some(left) = &row.victim_health {
        notes.extend(left.marks.iter().map(|mark| mark.clone().red().bold()));
    }
    notes.extend(row.conditions.iter().map(|condition| condition.clone().magenta().bold()));
    if !row.saves.is_empty() && row.conditions.is_empty() {
        let passed_all = row.saves.iter().all(|passed| *passed);
        notes.push(if passed_all { "saved".green() } else { "failed a save".magenta() });
    }
    notes.into_iter().flat_map(|note| [" ".into(), note]).collect_vec()
}

impl ResultColumns {
    fn of(told: &[ResultLine], width: u16) -> Self {
        let rows = || {
            told.iter()
                .filter_map(|result| if let ResultLine::Row(row) = result { Some(&**row) } else { None })
                .filter(|row| Self::is_in_columns(row))
        };
        let widest = |cell: fn(&ResultRow) -> String, max_width: u16| {
            rows().map(|row| cell(row).width()).max().unwrap_or(0).min(max_width.into())
        };
        let object = |row: &ResultRow| row.object.clone().unwrap_or_default();
        Self {
            subject: widest(ResultRow::subject, width / 4),
            verb: widest(|row| row.verb.clone(), 8),
            object: widest(object, width / 5),
            amount: widest(amount, 20),
            hp: widest(hp, 24),
        }
    }

    /// Whether a row is set in the columns. A list of many who missed or died runs on instead.
    fn is_in_columns(row: &ResultRow) -> bool {
        row.subjects.len() == 1 || row.victim_health.is_some()
    }

    fn line(&self, row: &ResultRow) -> Vec<Span<'static>> {
        let Self { subject, verb, object, amount: amount_width, hp: hp_width } = *self;
        let name = row.object.clone().unwrap_or_default();
        if !Self::is_in_columns(row) {
            let text = Span::from([row.subject(), row.verb.clone(), name].join(" ").trim_end().to_owned());
            return [vec![text], notes(row)].concat();
        }
        let spaced = |text: String| if text.is_empty() { text } else { text + " " };
        let who = if row.subjects.len() > 1 {
            fit(&row.subject(), subject)
        } else {
            fit_name(&row.subject(), subject)
        };
        let verb = Span::from(spaced(fit(&row.verb, verb)));
        let mut spans = vec![
            spaced(who).into(),
            if row.is_miss { verb } else { verb.bold() },
            spaced(fit_name(&name, object)).into(),
        ];
        if let Some(left) = &row.victim_health {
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

fn arithmetic(result: &ResultLine) -> String {
    match result {
        ResultLine::Sentence(event) => event.detail.clone(),
        ResultLine::Row(row) => {
            row.arithmetic.iter().filter(|part| !part.is_empty()).cloned().collect_vec().join("; ")
        }
    }
}

/// What becomes of arithmetic that does not fit beside its result. The Journal always has it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LongArithmetic {
    Wrap,
    Omit,
}

/// The lines of each result, with its arithmetic beside it where that fits whole.
fn laid_out(told: &[ResultLine], width: u16, overflow: LongArithmetic) -> Vec<Vec<Line<'static>>> {
    let wraps_arithmetic = overflow == LongArithmetic::Wrap;
    let columns = ResultColumns::of(told, width);
    let main_lines = |result: &ResultLine| match result {
        ResultLine::Sentence(event) if wraps_arithmetic => wrap(sentence_with_arithmetic(event), width),
        ResultLine::Sentence(event) => wrap([sentence(event)], width),
        ResultLine::Row(row) => wrap(columns.line(row), width),
    };
    let mut results = told.iter().map(main_lines).collect_vec();
    let end = |lines: &[Line]| lines.last().map_or(0, Line::width) + 2;
    let rows = || {
        told.iter()
            .zip(&results)
            .filter(|(result, _)| matches!(result, ResultLine::Row(_)) && !arithmetic(result).is_empty())
    };
    let column = rows().map(|(_, lines)| end(lines)).max().unwrap_or(0);
    let is_only_row = rows().count() == 1;
    let rows_fit = rows().all(|(result, _)| column + arithmetic(result).width() <= width.into());
    for (result, lines) in told.iter().zip(&mut results) {
        let arithmetic = arithmetic(result);
        let end = end(lines);
        let beside = match result {
            _ if arithmetic.is_empty() => continue,
            ResultLine::Sentence(_) if wraps_arithmetic => continue,
            ResultLine::Sentence(_) => (end + arithmetic.width() <= width.into()).then_some(end),
            ResultLine::Row(_) => rows_fit.then_some(column),
        };
        match (beside, lines.last_mut()) {
            (Some(column), Some(last)) => last.push_span(
                format!("{}{}", " ".repeat(column + 2 - end), clip(&arithmetic, width.into())).dim(),
            ),
            // Arithmetic goes underneath only a lone row, since it would break up the columns of several.
            _ if wraps_arithmetic && is_only_row => lines
                .extend(wrap([arithmetic.dim()], width - 2).into_iter().map(|line| indented(indented(line)))),
            _ => {}
        }
    }
    results
}

/// An earlier result for the log, in at most 12 rows and with no wrapped arithmetic.
pub fn brief(events: &[Event], width: u16) -> Vec<Line<'static>> {
    // How a sentence was read matters only until the next one.
    let results = events.iter().filter(|event| !event.text.starts_with(READ_AS)).cloned().collect_vec();
    within(&results, width, 0, 12)
}

/// Lays events out in `usual_rows` with their arithmetic if they fit, and otherwise in up to `max_rows`,
/// merging results as far as that needs.
pub fn within(events: &[Event], width: u16, usual_rows: usize, max_rows: usize) -> Vec<Line<'static>> {
    let mut told = results::rows(events);
    let lines_if_fit = |told: &[ResultLine], overflow, height: usize| {
        (told.len() <= height)
            .then(|| laid_out(told, width, overflow).concat())
            .filter(|lines| lines.len() <= height)
    };
    // A new character's dice and a spell's text would push the earlier results out.
    let is_brief =
        |event: &Event| event.topic != Some(Topic::Newcomer) && event.detail.width() <= width.into();
    if events.iter().all(is_brief)
        && let Some(lines) = lines_if_fit(&told, LongArithmetic::Wrap, usual_rows)
    {
        return lines;
    }
    let merges: [fn(Vec<ResultLine>) -> Vec<ResultLine>; 4] =
        [|told| told, results::merge_misses, results::merge_hits_by_victim, results::merge_deaths];
    for merge in merges {
        told = merge(told);
        if let Some(lines) = lines_if_fit(&told, LongArithmetic::Omit, max_rows) {
            return lines;
        }
    }
    most_important(&told, width, max_rows)
}

/// As many results as fit in `max_rows`, in their own order, over a line that counts the rest. Deaths are
/// kept first, then other urgent results, and then the first and the last.
fn most_important(told: &[ResultLine], width: u16, max_rows: usize) -> Vec<Line<'static>> {
    let priority = |index: usize| match &told[index] {
        ResultLine::Sentence(Event { topic: Some(Topic::Death), .. }) => 0,
        urgent if urgent.is_urgent() => 1,
        _ if index == 0 || index + 1 == told.len() => 2,
        _ => 3,
    };
    let mut order = (0..told.len()).collect_vec();
    order.shared_sort_by_key(|index| priority(*index));
    order.truncate(max_rows);
    let wanted = order.iter().map(|index| told[*index].clone()).collect_vec();
    let mut room = max_rows.saturating_sub(1);
    let fits = |(_, lines): &mut (usize, Vec<Line>)| {
        lines.truncate(room);
        room -= lines.len();
        !lines.is_empty()
    };
    let mut kept = order.into_iter().zip(laid_out(&wanted, width, LongArithmetic::Omit)).collect_vec();
    kept.retain_mut(fits);
    kept.shared_sort_by_key(|(index, _)| *index);
    let more =
        Line::from(format!("… and {} more. The Journal, on 4, has it all.", told.len() - kept.len()).dim());
    kept.into_iter().flat_map(|(_, lines)| lines).chain([more]).collect_vec()
}

/// The rows that the urgent results need even in a short window, with one more that counts the rest.
pub fn urgent_height(events: &[Event], width: u16) -> usize {
    let mut told = results::merge_deaths(results::merge_hits_by_victim(results::rows(events)));
    told.retain(ResultLine::is_urgent);
    told.truncate(100);
    laid_out(&told, width, LongArithmetic::Omit).concat().len() + 1
}
