//! HTML files that need nothing else: sheets for paper, and the players' page.

use minijinja::{Environment, context, value::Serde};
use serde_json::{Value, json};

use super::{Handout, byline, summary};
use crate::{
    engine::{Part, Row, Sheet},
    report::recap::Recap,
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
        "player": sheet.player, "next_level": sheet.next_level,
        "footer": css(&sheet.name),
        "tallies": sheet.tallies.iter().map(row).collect::<Value>(),
    });
    for part in Part::ALL {
        page[part.word()] = sheet.rows(*part).map(row).collect();
    }
    page
}

fn render(template: &str, values: minijinja::Value) -> String {
    // The name's ending is what turns escaping on.
    let html = Environment::new()
        .render_named_str("page.html", template, values)
        .unwrap_or_else(|error| unreachable!("a template only loops over text: {error}"));
    let lines = html.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| words::harmless(line) + "\n").collect()
}

/// For a phone. `story` is oldest first.
pub fn players_page(campaign: &str, story: &[Recap], sheets: &[Sheet]) -> String {
    let values = context! {
               style => include_str!("../../../assets/print/page.css"),
               campaign,
               latest => Serde(story.last()),
               earlier => Serde(&story[..story.len().saturating_sub(1)]),
               sheets => Serde(sheets.iter().map(page).collect::<Value>()),
    };
    render(include_str!("../../../assets/print/page.html"), values)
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
        render(PAGES, pages)
    }
}
