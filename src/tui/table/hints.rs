//! The hint bar: what applies to the selected row, most useful first.

use super::{Tab, Table};
use crate::{
    campaign::language::{Group, When},
    tui::overlays::menu::key_name,
};

impl Table {
    fn applies(&self, when: When) -> bool {
        match when {
            When::Always => true,
            When::InFight => self.overview.fight.is_some(),
            When::Caster => self.caster().is_some(),
            When::LevelWaiting => self.overview.roster.iter().any(|entry| entry.level_waiting),
        }
    }

    pub(super) fn hints(&self) -> Vec<(String, String)> {
        let selected = self.selected();
        let downtime = self.verbs.iter().filter(|verb| verb.group == Group::Downtime).map(|verb| verb.name);
        let downtime: Vec<_> = ["level"].into_iter().chain(downtime).chain(["week", "undo"]).collect();
        let (own, commands): (&[_], &[_]) = match self.tab {
            Tab::Book if self.book.search.typing => {
                return owned(&[("↑↓", "move"), ("Enter", "done"), ("Esc", "clear")]);
            }
            Tab::Journal if self.journal.search.typing => {
                return owned(&[("↑↓", "scroll"), ("Enter", "done"), ("Esc", "clear")]);
            }
            Tab::Book if self.book.page().is_some_and(|page| page.line.is_some()) => {
                (&[("/", "search"), ("←→", "chapter"), ("Enter", "use it")], &[])
            }
            Tab::Book => (&[("/", "search"), ("←→", "chapter")], &[]),
            Tab::Journal => (&[("/", "search"), ("←→", "character")], &["notes", "undo", "redo"]),
            Tab::Downtime => (&[], &downtime),
            Tab::Fight if self.overview.fight.is_none() => {
                (&[], &["fight", "wander", "forecast", "turn", "light", "session", "undo"])
            }
            Tab::Fight
                if self.up().is_some_and(|up| up.able && !up.kind.is_empty() && up.kind != up.name) =>
            {
                (
                    &[("A", "all")],
                    &[
                        "attack", "damage", "next", "end", "undo", "forecast", "morale", "cast", "heal",
                        "effect",
                    ],
                )
            }
            Tab::Fight => (
                &[],
                &[
                    "attack",
                    "cast",
                    "damage",
                    "next",
                    "end",
                    "undo",
                    "heal",
                    "effect",
                    "morale",
                    "turn-undead",
                ],
            ),
            _ if selected.is_none() => (&[("n", "new character")], &["undo"]),
            _ if selected.is_some_and(|entry| entry.vitals.is_none()) => {
                (&[], &["move", "give", "loot", "undo"])
            }
            _ => (
                &[("n", "new")],
                &[
                    "level", "damage", "heal", "cast", "undo", "buy", "rest", "xp", "fight", "edit", "equip",
                    "turn",
                ],
            ),
        };
        let verbs = commands
            .iter()
            .filter_map(|name| self.verbs.iter().find(|verb| verb.name == *name && self.applies(verb.when)));
        let mut hints = owned(own);
        // "forecast" would not fit 80 columns.
        hints.extend(
            verbs.filter_map(|verb| Some((key_name(verb.key?), verb.name.replace("forecast", "odds")))),
        );
        // The way to everything else is always shown.
        hints.extend(owned(&[("m", "menu"), ("?", "help")]));
        hints
    }
}

fn owned(hints: &[(&str, &str)]) -> Vec<(String, String)> {
    hints.iter().map(|(key, label)| ((*key).to_owned(), (*label).to_owned())).collect()
}
