//! What `tenfoot read` prints.

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    document::{Document, Marked, Place, PrintedFind, PrintedGroup, PrintedTable},
    stats::{Morale, StatLine},
    tables::die_name,
};
use crate::{
    text::{counted, harmless},
    values::{bounded::Amount, dice::Expr},
};

fn all<T: ToString>(things: &[T]) -> Vec<String> {
    things.iter().map(T::to_string).collect()
}

// These borrow from the document, since a large one would not fit in memory as JSON values.
#[derive(Serialize)]
struct DocumentJson<'a> {
    places: Vec<PlaceJson<'a>>,
    creatures: Vec<CreatureJson<'a>>,
    tables: Vec<TableJson<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct PlaceJson<'a> {
    id: &'a str,
    title: &'a str,
    section: &'a str,
    text: Option<&'a str>,
    creatures: Box<[CreatureJson<'a>]>,
}

#[derive(Serialize)]
struct CreatureJson<'a> {
    name: &'a str,
    count: Value,
    ac: Value,
    hd: Option<String>,
    hp: &'a [Amount],
    damage: Vec<String>,
    morale: Option<Morale>,
}

#[derive(Serialize)]
struct TableJson<'a> {
    name: &'a str,
    dice: String,
    rows: Vec<RowJson<'a>>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    from: i64,
    to: i64,
    text: &'a str,
}

fn creature<'a>(
    name: &'a str,
    count: Option<&Expr>,
    hp: &'a [Amount],
    line: Option<&StatLine>,
) -> CreatureJson<'a> {
    CreatureJson {
        name,
        count: json!(
            count.map(|count| count
                .constant()
                .map_or_else(|| json!(count.to_string()), |number| json!(number)))
        ),
        ac: json!(line.and_then(|line| line.ac)),
        hd: line.and_then(|line| line.hd).map(|hd| hd.to_string()),
        hp,
        damage: line.map(|line| all(&line.damage)).unwrap_or_default(),
        morale: line.and_then(|line| line.morale),
    }
}

/// `text` is what the document was read from. A listed monster has no printed figures, so they are null.
pub fn json<'a>(document: &'a Document, text: &'a str) -> impl Serialize + 'a {
    let band = |band: &'a PrintedGroup| {
        let line = band.stat_line.map(|line| &document.creatures[line]);
        creature(&band.name, band.count.as_ref(), &band.hp, line)
    };
    let place = |place: &'a Place| PlaceJson {
        id: &place.id,
        title: &place.title,
        section: &document.sections[place.section].title,
        text: text.get(place.range.clone()),
        creatures: place.bands().map(band).collect(),
    };
    let table = |table: &'a PrintedTable| TableJson {
        name: &table.name,
        dice: die_name(&table.dice),
        rows: table.rows.iter().map(|row| RowJson { from: row.from, to: row.to, text: &row.text }).collect(),
    };
    let line = |line: &'a StatLine| creature(&line.name, line.count.as_ref(), &line.hp, Some(line));
    DocumentJson {
        places: document.places.iter().map(place).collect(),
        creatures: document.creatures.iter().map(line).collect(),
        tables: document.tables.iter().map(table).collect(),
        warnings: all(&document.warnings),
    }
}

fn with_count(count: Option<&Expr>, name: &str) -> String {
    count
        .filter(|count| **count != Expr::ONE)
        .map_or_else(|| name.to_owned(), |count| format!("{count} {name}"))
}

/// A mark in a few words.
pub fn marked(document: &Document, what: &Marked) -> String {
    match what {
        Marked::Creatures(band) => with_count(band.count.as_ref(), &band.name),
        Marked::Find(PrintedFind::Money(money)) => money.to_string(),
        Marked::Find(PrintedFind::Valuable { name, count, worth }) => {
            format!("{} worth {worth}", with_count(Some(count), name))
        }
        Marked::Find(PrintedFind::Item { name, count, plus, .. }) => {
            with_count(Some(count), name) + &plus.map(|plus| format!(" {:+}", plus.get())).unwrap_or_default()
        }
        Marked::Table(table) => format!("roll {}", document.tables[*table].name),
        Marked::Place(place) => format!("see {}", document.places[*place].id),
    }
}

fn figures(line: &StatLine) -> String {
    let some = |label: &str, figures: Vec<String>, between| {
        (!figures.is_empty()).then(|| format!("{label}{}", figures.join(between)))
    };
    let figures = [
        line.ac.map(|ac| format!("AC {ac}")),
        line.hd.map(|hd| format!("HD {hd}")),
        some("hp ", all(&line.hp), ","),
        line.attacks.filter(|attacks| attacks.get() > 1).map(|attacks| counted(attacks.get(), "attack")),
        some("damage ", all(&line.damage), "/"),
        line.morale.map(|morale| format!("morale {morale}")),
        some("", all(&line.powers), ", "),
    ];
    figures.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A line for each thing that was understood, after the number of the line that it is on.
pub fn account(document: &Document) -> String {
    let Document { title, places, creatures, tables, warnings, .. } = document;
    let totals = [
        (places.len(), "place"),
        (creatures.len(), "stat line"),
        (tables.len(), "table"),
        (warnings.len(), "warning"),
    ];
    let mut account =
        format!("{title}: {}\n", totals.map(|(count, noun)| counted(count as i64, noun)).join(", "));
    let mut heading = String::new();
    let mut add = |under: &str, line: usize, text: String| {
        if heading != under {
            heading = under.to_owned();
            let _ = writeln!(account, "\n{under}");
        }
        let _ = writeln!(account, "{line:>6}  {text}");
    };
    for place in places {
        let under = if place.section == 0 {
            "Places".into()
        } else {
            format!("Places in {}", document.sections[place.section].title)
        };
        let marks: Vec<_> = place.marks.iter().map(|mark| marked(document, &mark.what)).collect();
        add(
            &under,
            place.line,
            format!(
                "{}. {}{}{}",
                place.id,
                place.title,
                if marks.is_empty() { "" } else { ": " },
                marks.join("; ")
            ),
        );
    }
    for line in creatures {
        add(
            "Stat lines, with ascending AC",
            line.line,
            format!("{}: {}", with_count(line.count.as_ref(), &line.name), figures(line)),
        );
    }
    for table in tables {
        let each = if table.columns.is_empty() {
            String::new()
        } else {
            format!(" for each of {} columns", table.columns.len())
        };
        let wandering = if table.wandering { ", for wandering monsters" } else { "" };
        add(
            "Tables",
            table.line,
            format!(
                "{}: {}{each}, {}{wandering}",
                table.name,
                die_name(&table.dice),
                counted(table.rows.len() as i64, "row")
            ),
        );
    }
    for warning in warnings {
        add("Warnings", warning.line, warning.cause.to_string());
    }
    harmless(&account)
}
