//! One HTML file that needs nothing else, laid out for paper.

use minijinja::{Environment, context, value::Serde};
use serde_json::{Value, json};

use super::{Handout, byline, summary};
use crate::{
    engine::{Part, Row, Sheet},
    words,
};

const PAGES: &str = include_str!("../../../assets/print/sheets.html");
const STYLE: &str = include_str!("../../../assets/print/sheets.css");

/// Text for a CSS string, where HTML's escapes mean nothing.
fn css(text: &str) -> String {
    text.chars().map(|letter| format!("\\{:x}", u32::from(letter))).collect()
}

fn page(sheet: &Sheet) -> Value {
    let row = |row: &Row| json!({ "label": row.label, "value": row.value, "why": row.why });
    let mut page = json!({
        "name": sheet.name,
        "title": byline(sheet),
        "player": sheet.player,
        "footer": css(&sheet.name),
        "tallies": sheet.tallies.iter().map(row).collect::<Value>(),
    });
    for part in Part::ALL {
        page[part.word()] = sheet.rows(*part).map(row).collect();
    }
    page
}

impl Handout {
    pub fn html(&self) -> String {
        let pages = context! {
            style => STYLE,
            title => self.title(),
            campaign => self.campaign.as_str(),
            rules => self.rules,
            date => self.summary_date.as_deref(),
            grids => Serde(self.summary_date.as_ref().map(|_| summary::grids(&self.sheets))),
            sheets => Serde(self.sheets.iter().map(page).collect::<Value>()),
        };
        // The name's ending is what turns escaping on.
        let html = Environment::new()
            .render_named_str("sheets.html", PAGES, pages)
            .unwrap_or_else(|error| unreachable!("the template only loops over text: {error}"));
        let lines = html.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(|line| words::harmless(line) + "\n").collect()
    }
}
