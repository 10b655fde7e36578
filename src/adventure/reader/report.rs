//! What `tenfoot read` prints, as text and as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    document::{Document, Place},
    marks::{Mark, PrintedFind, PrintedGroup},
    outline::Certainty,
    prelude::*,
    stat_lines::{Morale, StatLine},
    tables::{PrintedTable, die_name},
};
use crate::{
    text::{counted, harmless},
    values::Coin,
};

fn as_texts<T: ToString>(things: &[T]) -> Vec<String> {
    things.iter().map(T::to_string).collect_vec()
}

// These types borrow from the document, because a large one would not fit in memory as JSON values.
#[derive(Serialize)]
struct DocumentJson<'a> {
    places: Vec<PlaceJson<'a>>,
    creatures: Vec<CreatureJson<'a>>,
    tables: Vec<TableJson<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct PlaceJson<'a> {
    id: Option<&'a str>,
    title: &'a str,
    section: &'a str,
    text: String,
    creatures: Vec<CreatureJson<'a>>,
    doubtful: Vec<CreatureJson<'a>>,
    finds: Vec<FindJson<'a>>,
}

#[derive(Serialize)]
struct CreatureJson<'a> {
    name: &'a str,
    count: Value,
    ac: Option<Bonus>,
    hd: Option<String>,
    hp: &'a [Amount],
    damage: Vec<String>,
    morale: Option<Morale>,
}

#[derive(Serialize)]
struct FindJson<'a> {
    text: &'a str,
    coins: Value,
    sure: bool,
}

#[derive(Serialize)]
struct TableJson<'a> {
    name: &'a str,
    dice: String,
    sure: bool,
    rows: Vec<RowJson<'a>>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    from: i64,
    to: i64,
    text: &'a str,
}

/// A listed monster has no printed figures, so those are null.
fn creature_json<'a>(
    name: &'a str,
    count: Option<&Expr>,
    hp: &'a [Amount],
    line: Option<&StatLine>,
) -> CreatureJson<'a> {
    let count =
        json!(count.map(|count| count.constant().map_or_else(|| json!(count.to_string()), Value::from)));
    let (ac, hd, morale) = line.map_or((None, None, None), |line| (line.ac, line.hd, line.morale));
    let damage = line.map(|line| as_texts(&line.damage)).unwrap_or_default();
    CreatureJson { name, count, ac, hd: hd.map(|hd| hd.to_string()), hp, damage, morale }
}

/// The coins of a find in gp, with any dice at their average, or 0 for a thing.
fn coins_in_gp(find: &PrintedFind) -> Value {
    let PrintedFind::Money { pile, owners } = find else { return 0.into() };
    let average = pile.count.bounds().map_or(0.0, |(low, high)| (low as f64 + high as f64) / 2.0);
    let copper = average * (pile.rate.get() * pile.coin.copper_value()) as f64 * owners.unwrap_or(1) as f64;
    let gp = copper / Coin::Gold.copper_value() as f64;
    if gp.fract() == 0.0 { (gp as i64).into() } else { gp.into() }
}

/// The lines of the file that a place's text came from, with their markup.
fn source_of(document: &Document, place: &Place, lines: &[&str]) -> String {
    let lines_at = |position: usize| Some(&document.page.blocks.get(document.page.block_at(position))?.lines);
    let part = |span: &Span| {
        let (first, end) =
            (lines_at(span.start)?.start.checked_sub(1)?, lines_at(span.end)?.end.checked_sub(1)?);
        Some(lines.get(first..end.min(lines.len()))?.join("\n"))
    };
    place.spans.iter().filter_map(part).collect_vec().join("\n\n")
}

/// `text` is what the document was read from.
pub fn json<'a>(document: &'a Document, text: &str) -> impl Serialize + 'a {
    let text = text::with_line_feeds(text.trim_start_matches('\u{feff}'));
    let lines = text.lines().collect_vec();
    let group = |group: &'a PrintedGroup| {
        creature_json(&group.name, group.count.as_ref(), &group.hp, group.stat_line.as_deref())
    };
    let find = |(mark, find): (&Mark, &PrintedFind)| FindJson {
        text: document.page.text(&mark.span),
        coins: coins_in_gp(find),
        sure: mark.evidence.is_sure(),
    };
    let place = |place: &'a Place| PlaceJson {
        id: Some(place.id.as_str()).filter(|id| !id.is_empty()),
        title: &place.title,
        section: &document.sections[place.section].title,
        text: source_of(document, place, &lines),
        creatures: place.groups(true).map(group).collect_vec(),
        doubtful: place.groups(false).map(group).collect_vec(),
        finds: place.finds().map(find).collect_vec(),
    };
    let table = |table: &'a PrintedTable| TableJson {
        name: &table.name,
        dice: die_name(&table.dice),
        sure: table.certainty == Certainty::Stated,
        rows: table
            .rows
            .iter()
            .map(|row| RowJson { from: row.from, to: row.to, text: &row.text })
            .collect_vec(),
    };
    let creature = |line: &'a StatLine| {
        creature_json(&line.name, line.count.as_ref().map(|(count, _)| count), &line.hp, Some(line))
    };
    DocumentJson {
        places: document.places.iter().map(place).collect_vec(),
        creatures: document.creatures.iter().map(|line| creature(line)).collect_vec(),
        tables: document.tables.iter().map(table).collect_vec(),
        warnings: document.warning_texts().collect_vec(),
    }
}

fn describe_stat_line(line: &StatLine) -> String {
    let joined = |label: &str, figures: Vec<String>, between| {
        (!figures.is_empty()).then(|| format!("{label}{}", figures.join(between)))
    };
    let figures = [
        line.ac.map(|ac| format!("AC {ac}")),
        line.hd.map(|hd| format!("HD {hd}")),
        joined("hp ", as_texts(&line.hp), ","),
        line.attacks.filter(|attacks| attacks.get() > 1).map(|attacks| counted(attacks.get(), "attack")),
        joined("damage ", as_texts(&line.damage), "/"),
        line.morale.map(|morale| format!("morale {morale}")),
        joined("", as_texts(&line.powers), ", "),
    ];
    let count = line.count.as_ref().filter(|(count, _)| *count != Expr::ONE);
    let figures = figures.into_iter().flatten().collect_vec();
    format!(
        "{}{}: {}",
        count.map_or(String::new(), |(count, _)| format!("{count} ")),
        line.name,
        figures.join(", ")
    )
}

/// A place and its sure marks on one line, and then a line for each doubtful mark with the reason.
fn describe_place(place: &Place) -> String {
    let mut text = place.to_string();
    for (index, mark) in place.marks.iter().filter(|mark| mark.evidence.is_sure()).enumerate() {
        text += &format!("{} {}", if index == 0 { ':' } else { ';' }, mark.what);
    }
    for mark in &place.marks {
        text.extend(
            mark.evidence.doubts().next().map(|doubt| format!("\n          ? {}: {doubt}", mark.what)),
        );
    }
    text
}

fn describe_table(PrintedTable { name, dice, columns, rows, is_wandering, .. }: &PrintedTable) -> String {
    let each =
        if columns.is_empty() { String::new() } else { format!(" for each of {} columns", columns.len()) };
    let purpose = if *is_wandering { ", for wandering monsters" } else { "" };
    format!("{name}: {}{each}, {}{purpose}", die_name(dice), counted(rows.len() as i64, "row"))
}

impl Document {
    /// How many places, stat lines and tables were found, each in words.
    pub fn totals(&self) -> [String; 3] {
        let tables = self.tables.iter().filter(|table| table.certainty == Certainty::Stated).count();
        [(self.places.len(), "place"), (self.creatures.len(), "stat line"), (tables, "table")]
            .map(|(count, noun)| counted(count as i64, noun))
    }
}

/// A line for each thing that was understood, after the number of the line that it is on.
pub fn account(document: &Document) -> String {
    let warnings = counted(document.warnings.len() as i64, "warning");
    let mut account = format!("{}: {}, {warnings}\n", document.title, document.totals().join(", "));
    let mut last_heading = String::new();
    let mut add = |heading: &str, line: usize, text: String| {
        if last_heading != heading {
            heading.clone_into(&mut last_heading);
            account += &format!("\n{heading}\n");
        }
        account += &format!("{line:>6}  {text}\n");
    };
    for place in &document.places {
        let section = &document.sections[place.section].title;
        let heading = if place.section == 0 { "Places".into() } else { format!("Places in {section}") };
        add(&heading, document.page.line_at(place.spans[0].start), describe_place(place));
    }
    for line in &document.creatures {
        add("Stat lines, with ascending AC", line.line, describe_stat_line(line));
    }
    for (heading, certainty) in
        [("Tables", Certainty::Stated), ("Lists that can be rolled on by name", Certainty::Possible)]
    {
        for table in document.tables.iter().filter(|table| table.certainty == certainty) {
            add(heading, table.line, describe_table(table));
        }
    }
    for (warning, with_note) in document.warnings.iter().zip(document.warning_texts()) {
        add(
            "Warnings",
            warning.line,
            if document.page.notes.is_empty() { warning.cause.to_string() } else { with_note },
        );
    }
    harmless(&account)
}
