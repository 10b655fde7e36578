//! Sheets as Markdown, with tables for figures and lists for the rest.

use super::{Handout, byline, summary};
use crate::{
    core::{
        engine::{Part, Row, Section, Sheet},
        report::{markdown::escape, plain_text::score},
    },
    text::CollectVec,
};

/// Escapes text for a table's cell. No list can begin in a cell, so a bonus keeps its plain sign.
fn cell(text: &str) -> String {
    let escaped = escape(text);
    escaped.strip_prefix('\\').filter(|rest| rest.starts_with(['+', '-'])).unwrap_or(&escaped).to_owned()
}

fn table(columns: &[String], rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| {
        cells.iter().fold("|".to_owned(), |line, text| format!("{line} {} |", cell(text))) + "\n"
    };
    let body: String = rows.iter().map(|row| line(row)).collect();
    format!("{}|{}\n{body}", line(columns), "---|".repeat(columns.len()))
}

fn list_item(row: &Row) -> String {
    let (label, value, why) = (escape(&row.label), escape(&row.value), escape(&row.why));
    match (label.as_str(), value.as_str(), why.as_str()) {
        ("", ..) => format!("- {why}\n"),
        (_, "", "") => format!("- **{label}**\n"),
        (_, only, "") | (_, "", only) => format!("- **{label}**: {only}\n"),
        _ => format!("- **{label}** ({value}): {why}\n"),
    }
}

fn section(Section { part, rows }: &Section) -> String {
    let body = match part {
        Part::Scores => return escape(&rows.iter().map(score).collect_vec().join(" · ")) + "\n",
        Part::Combat | Part::Saves => {
            let cells = |row: &Row| vec![row.label.clone(), row.value.clone(), row.why.clone()];
            table(&["Figure", "Value", "Why"].map(str::to_owned), &rows.iter().map(cells).collect_vec())
        }
        Part::Notes => {
            let lines = rows.iter().map(|row| escape(&row.why)).filter(|line| !line.is_empty());
            lines.collect_vec().join("\n\n") + "\n"
        }
        _ => rows.iter().map(list_item).collect(),
    };
    format!("## {part}\n\n{body}")
}

fn sheet(sheet: &Sheet) -> Vec<String> {
    let player =
        if sheet.player.is_empty() { String::new() } else { format!(" · played by {}", sheet.player) };
    let head = format!("# {}\n\n{}\n", escape(&sheet.name), escape(&(byline(sheet) + &player)));
    [head].into_iter().chain(sheet.sections.iter().map(section)).collect_vec()
}

impl Handout {
    pub fn markdown(&self) -> String {
        let mut blocks = Vec::new();
        if let Some(date) = &self.summary_date {
            blocks.push(format!("# {}\n\n{} · {date}\n", escape(&self.campaign), self.rules));
            blocks.extend(
                summary::grids(&self.sheets)
                    .map(|grid| format!("## {}\n\n{}", grid.heading, table(&grid.columns, &grid.rows))),
            );
        }
        blocks.extend(self.sheets.iter().flat_map(sheet));
        blocks.join("\n")
    }
}
