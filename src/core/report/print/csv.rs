//! Sheets as CSV: one row for each character, with a column for each field of their JSON.

use serde_json::Value;

use super::Handout;
use crate::text::{self, CollectVec};

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text::harmless(text),
        Value::Array(items) => items.iter().map(as_text).collect_vec().join("; "),
        other => other.to_string(),
    }
}

/// A spreadsheet would run text that begins like a formula, unless an apostrophe comes first.
fn cell(value: &Value) -> String {
    let text = as_text(value);
    let looks_like_formula = !value.is_number() && text.trim_start().starts_with(['=', '+', '-', '@']);
    if looks_like_formula { format!("'{text}") } else { text }
}

/// Each column name and cell in a JSON value. A nested field is named as in `scores.str`.
fn flatten(name: &str, value: &Value) -> Vec<(String, String)> {
    let Value::Object(fields) = value else { return vec![(name.to_owned(), cell(value))] };
    let dot = if name.is_empty() { "" } else { "." };
    fields.iter().flat_map(|(key, value)| flatten(&format!("{name}{dot}{key}"), value)).collect_vec()
}

impl Handout {
    pub fn csv(&self) -> Result<String, csv::Error> {
        let rows = self.facts.iter().map(|facts| flatten("", facts)).collect_vec();
        let mut columns = Vec::new();
        for (column, _) in rows.iter().flatten() {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&columns)?;
        for row in &rows {
            let under = |column: &&String| row.iter().find(|(name, _)| name == *column);
            writer.write_record(columns.iter().map(|column| under(column).map_or("", |(_, cell)| cell)))?;
        }
        writer.flush()?;
        let table = String::from_utf8_lossy(writer.get_ref());
        // Without a byte order mark, Excel reads UTF-8 as the system's old code page. Plain ASCII needs none.
        Ok(format!("{}{table}", if table.is_ascii() { "" } else { "\u{feff}" }))
    }
}
