//! The party side by side, before the printed sheets, in tables whose columns are whatever the sheets hold.

use serde::Serialize;

use super::byline;
use crate::{
    core::engine::{Part, Row, Sheet},
    text::CollectVec,
};

#[derive(Serialize)]
pub(super) struct SummaryGrid {
    pub heading: &'static str,
    /// The column headings. The first column holds the name.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Every row label that any sheet has in `part`. A label that only some sheets have keeps its place among the
/// rest.
fn labels(sheets: &[Sheet], part: Part) -> Vec<(Part, &str)> {
    let mut labels = Vec::new();
    for sheet in sheets {
        let mut insert_at = 0;
        for label in sheet.rows(part).map(|row| (part, row.label.as_str())) {
            let known = labels.iter().position(|known| *known == label);
            if known.is_none() {
                labels.insert(insert_at, label);
            }
            insert_at = known.unwrap_or(insert_at) + 1;
        }
    }
    labels
}

fn figures_grid(heading: &'static str, sheets: &[Sheet], parts: &[Part]) -> SummaryGrid {
    let labels = parts.iter().flat_map(|part| labels(sheets, *part)).collect_vec();
    // A save may have the same label as a score, and then its column must say which it is.
    let column = |&(part, label): &(Part, &str)| match part {
        Part::Saves if labels.contains(&(Part::Scores, label)) => format!("{label} save"),
        _ => label.to_owned(),
    };
    let row = |sheet: &Sheet| {
        let cells = labels.iter().map(|(part, label)| {
            sheet.rows(*part).find(|row| row.label == *label).map(|row| row.value.clone()).unwrap_or_default()
        });
        [sheet.name.clone()].into_iter().chain(cells).collect_vec()
    };
    SummaryGrid {
        heading,
        columns: ["Name".to_owned()].into_iter().chain(labels.iter().map(column)).collect_vec(),
        rows: sheets.iter().map(row).collect_vec(),
    }
}

fn party_grid(sheets: &[Sheet]) -> SummaryGrid {
    let listed =
        |rows: &mut dyn Iterator<Item = &Row>| rows.map(|row| row.label.as_str()).collect_vec().join(", ");
    let row = |sheet: &Sheet| {
        // The purse comes first, and only what is equipped has a value after it.
        let mut gear = sheet.rows(Part::Gear);
        vec![
            sheet.name.clone(),
            byline(sheet),
            sheet.player.clone(),
            gear.next().map(|purse| purse.value.clone()).unwrap_or_default(),
            listed(&mut gear.filter(|row| !row.value.is_empty())),
            listed(&mut sheet.rows(Part::Effects)),
        ]
    };
    SummaryGrid {
        heading: "The party",
        columns: ["Name", "Character", "Player", "Gold", "Equipped", "Effects"].map(str::to_owned).into(),
        rows: sheets.iter().map(row).collect_vec(),
    }
}

pub(super) fn grids(sheets: &[Sheet]) -> [SummaryGrid; 3] {
    [
        party_grid(sheets),
        figures_grid("Combat", sheets, &[Part::Combat]),
        figures_grid("Scores and saves", sheets, &[Part::Scores, Part::Saves]),
    ]
}
