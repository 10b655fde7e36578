//! Builds the menu of every command: what applies now, and then the rest in groups.

use super::{
    Response,
    help::ScreenKey,
    menu::{Menu, MenuItem},
};
use crate::{
    core::{
        engine::{Offer, Page},
        language::{CommandInfo, key_name},
    },
    tui::widgets::picker::ChoiceDetails,
};

/// The group at the top of the menu, which repeats whatever suits the moment.
const NOW: &str = "Now";

fn verb_item(verb: &CommandInfo) -> (MenuItem, ChoiceDetails) {
    let name = verb.name;
    let key = verb.key.map(key_name).unwrap_or_default();
    let help = verb.more_help();
    let description = format!("{}\nAs in: {}", verb.help, help.examples.join("  ·  "));
    let synonyms = help.words.clone();
    let details = ChoiceDetails { group: verb.group.word(), synonyms, is_repeat: false, description };
    (MenuItem::new(name, format!("{key:<5} {}", verb.help), move |_| Response::Start(name)), details)
}

fn menu(entries: Vec<(MenuItem, ChoiceDetails)>) -> Menu {
    let (items, details): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    Menu::new("What would you like to do?", items).covering_tabs().grouped(details)
}

pub fn player_menu(verbs: &[CommandInfo]) -> Menu {
    menu(verbs.iter().map(verb_item).collect())
}

/// The referee's menu. `suggested` are the commands that suit the moment, the most useful first.
pub fn referee_menu(
    offers: &[Offer],
    suggested: &[&CommandInfo],
    verbs: &[&CommandInfo],
    settings: Vec<Page>,
    keys: &[ScreenKey],
) -> Menu {
    let mut entries = Vec::new();
    for Offer { text, action } in offers.iter().take(5) {
        let description = text.clone();
        let details = ChoiceDetails { group: NOW, is_repeat: true, description, ..ChoiceDetails::default() };
        let item = MenuItem::running(&action.verb, format!("{:<5} {text}", 'y'), action.clone());
        entries.push((item, details));
    }
    for verb in suggested {
        let (item, details) = verb_item(verb);
        entries.push((item, ChoiceDetails { group: NOW, is_repeat: true, ..details }));
    }
    entries.extend(verbs.iter().map(|verb| verb_item(verb)));
    for page in settings {
        let (Some(row), Some(action)) = (page.rows.first(), page.action) else { continue };
        let about = &row.why;
        let description = format!("{about} It is now: {}", page.note);
        let details = ChoiceDetails { group: "Settings", description, ..ChoiceDetails::default() };
        entries.push((MenuItem::running(page.name, format!("{:<5} {about}", page.note), action), details));
    }
    for &ScreenKey { key, name, help, words } in keys {
        let synonyms = words.iter().map(|word| (*word).to_owned()).collect();
        let details = ChoiceDetails { group: "Screen", synonyms, is_repeat: false, description: help.into() };
        entries
            .push((MenuItem::new(name, format!("{key:<5} {help}"), move |_| Response::Press(key)), details));
    }
    menu(entries)
}
