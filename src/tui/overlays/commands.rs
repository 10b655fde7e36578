//! Builds the menu of every command: what applies now, and then the rest in groups.

use super::{
    help::ScreenKey,
    menu::{MenuEffect, MenuItem},
};
use crate::{
    core::{
        engine::{Offer, Page},
        language::{CommandInfo, key_name},
    },
    text::CollectVec,
    tui::widgets::fitting::clip,
};

/// The group at the top of the menu, which repeats whatever suits the moment.
const NOW: &str = "Now";

pub fn verb_item(verb: &CommandInfo) -> MenuItem {
    let key = verb.key.map(key_name).unwrap_or_default();
    let help = verb.more_help();
    MenuItem {
        group: verb.group.word(),
        synonyms: help.words.clone(),
        description: format!("{}\nAs in: {}", verb.help, help.examples.join("  ·  ")),
        ..MenuItem::with_effect(verb.name, format!("{key:<5} {}", verb.help), MenuEffect::Type(verb.name))
    }
}

/// The referee's menu. `suggested` are the commands that suit the moment, the most useful first.
pub fn referee_menu(
    offers: &[Offer],
    suggested: &[&CommandInfo],
    verbs: &[CommandInfo],
    settings: Vec<Page>,
    keys: &[ScreenKey],
) -> Vec<MenuItem> {
    let offer_item = |Offer { text, action }: &Offer| MenuItem {
        description: text.clone(),
        ..MenuItem::running(&action.verb, format!("{:<5} {text}", 'y'), action.clone())
    };
    let now = offers.iter().take(5).map(offer_item).chain(suggested.iter().map(|verb| verb_item(verb)));
    let mut items = now.map(|item| MenuItem { group: NOW, is_repeat: true, ..item }).collect_vec();
    items.extend(verbs.iter().map(verb_item));
    for page in settings {
        let (Some(row), Some(action)) = (page.rows.first(), page.action) else { continue };
        let about = &row.why;
        let description = format!("{about} It is now: {}", page.note);
        let item = MenuItem::running(page.name, format!("{:<5} {about}", clip(&page.note, 12)), action);
        items.push(MenuItem { group: "Settings", description, ..item });
    }
    for &ScreenKey { key, name, help, words } in keys {
        let synonyms = words.iter().map(|word| (*word).to_owned()).collect_vec();
        let item = MenuItem::with_effect(name, format!("{key:<5} {help}"), MenuEffect::Type(name));
        items.push(MenuItem { group: "Screen", synonyms, description: help.into(), ..item });
    }
    items
}
