//! The menu of every command: what applies now, and then the rest in groups.

use super::{
    Reply,
    help::ScreenKey,
    menu::{Lead, Menu},
};
use crate::{
    engine::{Action, Asking, Offer, Page},
    game::View,
    language::{Request, Verb, key_name},
    tui::widgets::picker::Shelving,
};

const NOW: &str = "Now";

type Entry = ((String, String, Lead), Shelving);

fn running(action: Action) -> Lead {
    Box::new(move |_: &dyn View| Reply::Run(Request::of(action.clone(), Asking::AsNeeded)))
}

fn of_verb(verb: &Verb) -> Entry {
    let (name, key, help) = (verb.name, verb.key.map(key_name).unwrap_or_default(), verb.more_help());
    let more = format!("{}\nAs in: {}", verb.help, help.examples.join("  ·  "));
    let shelving = Shelving { group: verb.group.word(), words: help.words.clone(), is_repeat: false, more };
    (
        (
            name.to_owned(),
            format!("{key:<5} {}", verb.help),
            Box::new(move |_: &dyn View| Reply::Start(name)),
        ),
        shelving,
    )
}

fn menu(entries: impl Iterator<Item = Entry>) -> Menu {
    let (items, shelving): (Vec<_>, Vec<_>) = entries.unzip();
    Menu::new("What would you like to do?", true, items).shelved(shelving)
}

pub fn of_player(verbs: &[Verb]) -> Menu {
    menu(verbs.iter().map(of_verb))
}

/// `now` are those of `verbs` that suit the moment, the most useful first.
pub fn of_referee(
    offers: &[Offer],
    now: &[&Verb],
    verbs: &[&Verb],
    settings: Vec<Page>,
    keys: &[ScreenKey],
) -> Menu {
    let offers = offers.iter().take(5).map(|Offer { text, action }| {
        let shelving = Shelving { group: NOW, is_repeat: true, more: text.clone(), ..Shelving::default() };
        ((action.verb.clone(), format!("{:<5} {text}", 'y'), running(action.clone())), shelving)
    });
    let now = now
        .iter()
        .map(|verb| of_verb(verb))
        .map(|(item, shelving)| (item, Shelving { group: NOW, is_repeat: true, ..shelving }));
    let settings = settings.into_iter().filter_map(|page| {
        let about = page.rows.first()?.why.clone();
        let shelving = Shelving {
            group: "Settings",
            more: format!("{about} It is now: {}", page.note),
            ..Shelving::default()
        };
        Some(((page.name, format!("{:<5} {about}", page.note), running(page.action?)), shelving))
    });
    let keys = keys.iter().map(|&ScreenKey { key, name, help, words }| {
        let words = words.iter().map(|word| (*word).to_owned()).collect();
        let shelving = Shelving { group: "Screen", words, is_repeat: false, more: help.into() };
        (
            (
                name.to_owned(),
                format!("{key:<5} {help}"),
                Box::new(move |_: &dyn View| Reply::Press(key)) as Lead,
            ),
            shelving,
        )
    });
    menu(offers.chain(now).chain(verbs.iter().map(|verb| of_verb(verb))).chain(settings).chain(keys))
}
