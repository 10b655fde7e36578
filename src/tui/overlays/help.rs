//! Help, made from the command table.

use ratatui::{style::Stylize, text::Line};

use super::pager::Pager;
use crate::{
    engine::Row,
    language::Verb,
    tui::widgets::{
        sheet,
        text::{flow, unbroken},
    },
};

/// The keys that belong to the screen, and not to a table command.
pub const SCREEN_KEYS: &[(char, &str, &str)] = &[
    (':', "prompt", "Type any table command."),
    ('m', "menu", "Choose from every command, and be asked for the rest."),
    ('y', "accept", "Take up what is on offer, such as overruling a refusal."),
    ('A', "all attack", "Attack the party with every foe of the kind that is up."),
    ('+', "adventure", "Import an adventure file, or type or paste a place or a table."),
    ('%', "chance in 6", "Roll a chance in 6 in secret, as for a door or a trap."),
    ('v', "players' view", "Show only what the players may see, where each can shop and level."),
    ('p', "print", "Write sheets to print, or the players' page for the group's chat."),
    ('H', "export", "Write a character's file to take home, or the whole campaign's."),
    ('V', "import", "Bring a character back from home, or take in any other file."),
    ('z', "fold", "Show or fold away the fallen, the retired and the graveyard."),
    ('P', "pause", "Pause or resume the real-hour timer, where the rules have one."),
    ('C', "campaigns", "Go to the list of campaigns and their backups."),
    ('?', "help", "Show the keys and the commands."),
    ('q', "quit", "Leave. Everything is already saved."),
];

const BASICS: &str = "The number keys change tab, and the arrows or j and k select. A letter starts its command on the selected row, \
and Enter runs it. Esc goes back. Everything is saved as you go, and u takes anything back.";

const LANGUAGE: &str = "Names match by any unique start: gob3 is Goblin 3. WHO may be a list (brom,mira), party, foes, or a kind (goblins). \
An amount may be dice. End a command with rolled and the faces to use real dice, or set real-dice to be asked for each roll. \
In a bar, ■ is HP left, ▒ spell cost and · wounds. On a sheet, * is worn or in hand.";

pub fn help(verbs: Vec<Verb>) -> Pager {
    Pager::new(move |width| {
        let heading = |text: &str| [Line::default(), text.to_owned().bold().into()];
        let commands = verbs.iter().filter_map(|verb| Some((key_name(verb.key?), verb.name)));
        let keys = commands.chain(SCREEN_KEYS.iter().map(|(key, name, _)| (key_name(*key), *name)));
        let keys = keys.chain([("Enter".into(), "whole sheet"), ("/".into(), "search")]);
        let mut lines = flow([BASICS.into()], width);
        lines.extend(heading("Keys"));
        lines.extend(flow(
            keys.map(|(key, name)| (unbroken(&format!("{key:>5} {name:<13}")) + " ").into()),
            width,
        ));
        lines.extend(heading("Typing"));
        lines.extend(flow([LANGUAGE.into()], width));
        for group in verbs.chunk_by(|a, b| a.group == b.group) {
            lines.extend(heading(group[0].group.word()));
            for verb in group {
                lines.extend(flow([verb.usage().into()], width));
                lines.extend(sheet::rows(&[Row::new("  ", " ", verb.help)], width));
            }
        }
        lines
    })
}

pub fn key_name(key: char) -> String {
    if key == ' ' { "Space".into() } else { key.into() }
}
