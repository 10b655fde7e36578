//! The help page, which is made from the list of commands, and the list of keys that belong to the screen.

use ratatui::{style::Stylize, text::Line};

use super::pager::Pager;
use crate::{
    core::{
        engine::Row,
        language::{CommandInfo, key_name},
    },
    tui::widgets::{
        fitting::{ACCENT, clip, fit, unbroken, wrap},
        sheet,
    },
};

/// A key that belongs to the screen, and not to a table command.
#[derive(Clone, Copy)]
pub struct ScreenKey {
    pub key: char,
    pub name: &'static str,
    pub help: &'static str,
    /// Other words that find the key in the menu.
    pub words: &'static [&'static str],
}

const fn key(key: char, name: &'static str, help: &'static str, words: &'static [&'static str]) -> ScreenKey {
    ScreenKey { key, name, help, words }
}

/// The referee's screen keys, as the menu, the help and the manual list them. `campaign::keys` handles them.
pub const SCREEN_KEYS: &[ScreenKey] = &[
    key(':', "prompt", "Type any table command.", &["type", "command line"]),
    key('m', "menu", "Choose from every command, and be asked for the rest.", &[]),
    key(
        'y',
        "accept",
        "Take up what is on offer, such as overruling a refusal.",
        &["yes", "offer", "overrule"],
    ),
    key('A', "all attack", "Attack the party with every foe of the kind that is up.", &["volley", "mob"]),
    key(
        '+',
        "adventure",
        "Import an adventure file, or type or paste a place or a table.",
        &["module", "dungeon", "file", "add room"],
    ),
    key(
        '%',
        "chance in 6",
        "Roll a chance in 6 in secret, as for a door or a trap.",
        &["door", "stuck", "force", "trap", "listen", "search", "secret door"],
    ),
    key(
        'v',
        "players' view",
        "Show only what the players may see, where each can shop and level. Ctrl-R returns.",
        &["show players", "hide secrets"],
    ),
    key(
        'p',
        "print",
        "Write sheets to print, or the players' page for the group's chat.",
        &["sheet", "html", "page", "recap"],
    ),
    key(
        'H',
        "export",
        "Write a character's file to take home, or the whole campaign's.",
        &["take home", "save", "backup"],
    ),
    key(
        'V',
        "import",
        "Bring a character back from home, or take in any other file.",
        &["load", "open", "home"],
    ),
    key('z', "fold", "Show or fold away the fallen, the retired and the graveyard.", &["dead", "graveyard"]),
    key('P', "pause", "Pause or resume the real-hour timer, where the rules have one.", &["timer"]),
    key('C', "campaigns", "Go to the list of campaigns and their backups.", &["backup", "restore", "open"]),
    key('?', "keys", "Show the keys and the commands.", &["keys"]),
    key('q', "quit", "Leave. Everything is already saved.", &["exit"]),
];

const BASICS: &str = "The number keys change tab, and the arrows or j and k select. Enter opens the selected row, and J and K \
    scroll the panel beside it. A letter starts its command on the selected row, and Esc goes back. \
    Everything is saved as you go, and u or Ctrl-Z takes anything back.";

const LANGUAGE: &str = "Names match by any unique start: gob3 is Goblin 3. WHO may be a list (brom,mira), party, foes, or a kind (goblins). \
    An amount may be dice. End a command with rolled and the faces to use real dice, or set real-dice to be asked for each roll. \
    In a bar, ■ is HP left, ▒ spell cost and · wounds.";

/// The help page. It begins with `hints`, the hints of the tab or the screen that is called `view_name`.
pub fn help(
    view_name: &'static str,
    hints: Vec<(String, String)>,
    verbs: Vec<CommandInfo>,
    screen_keys: &'static [ScreenKey],
) -> Pager {
    let verb_keys = verbs.iter().filter_map(|verb| Some((key_name(verb.key?), verb.name, verb.help)));
    let own_keys = screen_keys.iter().map(|own| (key_name(own.key), own.name, own.help));
    let all_keys: Vec<_> = verb_keys.chain(own_keys).collect();
    Pager::new(move |width| {
        let heading = |text: &str| [Line::default(), text.to_owned().bold().fg(ACCENT).into()];
        let mut lines = vec![format!("Keys on {view_name}").bold().fg(ACCENT).into()];
        for (key, label) in &hints {
            let about =
                all_keys.iter().find(|(other_key, ..)| other_key == key).map_or("", |(.., help)| help);
            let about = clip(about, usize::from(width).saturating_sub(22));
            let spans = vec![format!("{key:>6} ").bold(), format!("{label:<14} ").into(), about.dim()];
            lines.push(Line::from(spans));
        }
        let others = all_keys.iter().filter(|(key, ..)| hints.iter().all(|(other_key, _)| other_key != key));
        lines.extend(heading("Other keys"));
        lines.extend(wrap(
            others.map(|(key, name, _)| (unbroken(&format!("{key:>6} {}", fit(name, 11))) + " ").into()),
            width,
        ));
        lines.extend(heading("Getting about"));
        lines.extend(wrap([BASICS.into()], width));
        lines.extend(heading("Typing"));
        lines.extend(wrap([LANGUAGE.into()], width));
        for group in verbs.chunk_by(|a, b| a.group == b.group) {
            lines.extend(heading(group[0].group.word()));
            for verb in group {
                lines.extend(wrap([verb.usage().bold()], width));
                let examples = format!("As in: {}", verb.more_help().examples.join("  ·  "));
                lines
                    .extend(sheet::rows(&[Row::new(" ", "", verb.help), Row::new(" ", "", examples)], width));
            }
        }
        lines
    })
}
