//! Self-contained HTML files, from the templates in `assets/print`: sheets for paper, and the players' page.

use minijinja::{Environment, context, value::Serde};
use serde_json::{Value, json};

use super::{Handout, byline, summary};
use crate::{
    core::{
        commands::general::differences::Differences,
        engine::{Part, Row, Sheet},
        model::{Campaign, Standing, Viewer},
        report::{choices::HomeChoices, recap::Recap, sheets},
    },
    text::{self, json::to_json},
    values::Coin,
};

const SHEETS_TEMPLATE: &str = include_str!("../../../../assets/print/sheets.html");
const PAGE_TEMPLATE: &str = include_str!("../../../../assets/print/page.html");
const PAGE_STYLE: &str = include_str!("../../../../assets/print/page.css");
const PAGE_SCRIPT: &str = include_str!("../../../../assets/print/page.js");
const STYLE: &str = include_str!("../../../../assets/print/sheets.css");

/// Escapes text for a CSS string, where HTML's escapes mean nothing.
fn css_escaped(text: &str) -> String {
    text.chars().map(|letter| format!("\\{:x}", u32::from(letter))).collect()
}

fn template_values(sheet: &Sheet) -> Value {
    let row = |row: &Row| json!({ "label": row.label, "value": row.value, "why": row.why });
    let mut page = json!({
        "name": sheet.name,
        "title": byline(sheet),
        "player": sheet.player,
        "next_level": sheet.next_level,
        "footer": css_escaped(&sheet.name),
        "tallies": sheet.tallies.iter().map(row).collect::<Value>(),
    });
    for part in Part::ALL {
        page[part.word()] = sheet.rows(*part).map(row).collect();
    }
    page
}

fn render(template: &str, values: minijinja::Value) -> String {
    // A template name that ends in `.html` turns on escaping.
    let html = Environment::new()
        .render_named_str("page.html", template, values)
        .unwrap_or_else(|error| unreachable!("a template only loops over text: {error}"));
    let lines = html.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| text::harmless(line) + "\n").collect()
}

/// The page that players use on a phone, with the recaps, each character's choices and sheet, and any house rules.
/// `story` is oldest first.
pub fn players_page(campaign: &Campaign, story: &[Recap]) -> String {
    let seen = campaign.seen_by(Viewer::Players);
    let with_choices = |(id, _)| {
        let mut values = template_values(&sheets::sheet(&seen, id, Viewer::Players)?);
        values["choices"] = to_json(&HomeChoices::of(campaign, id));
        Some(values)
    };
    let party = seen.roster(&[Standing::Present, Standing::Absent]);
    let values = context! {
        style => PAGE_STYLE,
        script => PAGE_SCRIPT,
        races => Serde(campaign.library.races.iter().map(|race| race.name.as_str()).collect::<Value>()),
        classes => Serde(campaign.classes().map(|class| class.name.as_str()).collect::<Value>()),
        copper_in_gp => Coin::Gold.copper_value(),
        copper_in_sp => Coin::Silver.copper_value(),
        campaign => campaign.name.as_str(),
        rules => Serde(to_json(&Differences::of(campaign))),
        latest => Serde(to_json(&story.last())),
        earlier => Serde(to_json(&&story[..story.len().saturating_sub(1)])),
        sheets => Serde(party.into_iter().filter_map(with_choices).collect::<Value>()),
    };
    render(PAGE_TEMPLATE, values)
}

impl Differences {
    /// The players' page with nothing on it but the house rules.
    pub fn html(&self) -> String {
        let values = context! { style => PAGE_STYLE, campaign => self.title.as_str(), rules => Serde(to_json(self)), only_rules => true };
        render(PAGE_TEMPLATE, values)
    }
}

impl Handout {
    pub fn html(&self) -> String {
        let pages = context! {
            style => STYLE,
            title => self.title(),
            campaign => self.campaign.as_str(),
            rules => self.rules,
            date => self.summary_date.as_deref(),
            grids => Serde(to_json(&self.summary_date.as_ref().map(|_| summary::grids(&self.sheets)))),
            sheets => Serde(self.sheets.iter().map(template_values).collect::<Value>()),
        };
        render(SHEETS_TEMPLATE, pages)
    }
}
