//! Sheets for handing round: HTML to print, Markdown to paste and CSV for a spreadsheet.

use serde_json::Value;

use super::{json, sheets};
use crate::core::{engine::Sheet, language::prelude::*, model::Viewer};

mod csv;
mod house_rules;
mod html;
mod markdown;
mod summary;

pub use html::players_page;

/// Everything that a printed format is drawn from. It holds only what the players may know.
#[derive(Clone, Debug)]
pub struct Handout {
    /// The campaign's name, which may be empty.
    pub campaign: String,
    pub rules: &'static str,
    /// The game's date, if a summary of the party is to come before the sheets.
    pub summary_date: Option<String>,
    pub sheets: Vec<Sheet>,
    /// The JSON of each sheet's owner.
    pub facts: Vec<Value>,
}

impl Handout {
    /// The handout for these characters, or if `ids` is empty for the whole party, in marching order.
    pub fn new(campaign: &Campaign, ids: &[Id]) -> Result<Self, Refusal> {
        let campaign = &*campaign.seen_by(Viewer::Players);
        let summary_date = ids.is_empty().then(|| campaign.clock.date());
        let party = campaign.roster(&[Standing::Present, Standing::Absent]).into_iter().map(|(id, _)| id);
        let ids: Vec<Id> = if ids.is_empty() { party.collect_vec() } else { ids.to_vec() };
        if ids.is_empty() {
            refuse!("There is nobody to print. Roll a character with: tenfoot do add");
        }
        let sheet = |id: &Id| match sheets::sheet(campaign, *id, Viewer::Players) {
            Some(sheet) => Ok(sheet),
            None => refuse!(
                "{} has no sheet for the players, so it is not printed. Show it as text.",
                campaign.name_of(*id)
            ),
        };
        Ok(Self {
            campaign: campaign.name.clone(),
            rules: campaign.rules.name(),
            summary_date,
            sheets: ids.iter().map(sheet).collect::<Result<_, Refusal>>()?,
            facts: ids.iter().filter_map(|id| json::creature(campaign, *id)).collect_vec(),
        })
    }

    pub fn title(&self) -> &str {
        match (&self.sheets[..], &self.summary_date) {
            ([only], None) => &only.name,
            _ if self.campaign.is_empty() => "Characters",
            _ => &self.campaign,
        }
    }
}

/// The line under a name, such as "elf magic-user 3", with the status of anyone who is not on their feet.
fn byline(sheet: &Sheet) -> String {
    match sheet.vitals.map(|vitals| vitals.status) {
        None | Some(Status::Ok) => sheet.title.clone(),
        Some(status) => format!("{}, {status}", sheet.title),
    }
}
