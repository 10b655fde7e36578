//! The hint bar: what applies to the selected row, most useful first.

use super::{Tab, Table};
use crate::{
    language::{Group, When},
    tui::overlays::menu::key_name,
};

const SEARCH: (&str, &str) = ("/", "search");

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
        let searching = (self.tab == Tab::Book && self.book.search.typing)
            || (self.tab == Tab::Journal && self.journal.search.typing);
        if searching {
            return owned(&[("↑↓", "move"), ("Enter", "done"), ("Esc", "clear")]);
        }
        let selected = self.selected();
        let one_of_many = self.up().is_some_and(|up| up.able && !up.kind.is_empty() && up.kind != up.name);
        let usable = self.book.page().is_some_and(|page| page.line.is_some());
        let downtime = self.verbs.iter().filter(|verb| verb.group == Group::Downtime).map(|verb| verb.name);
        let downtime = format!("level {} week undo", downtime.collect::<Vec<_>>().join(" "));
        let (own, commands): (&[_], &str) = match self.tab {
            Tab::Book if usable => (&[SEARCH, ("←→", "chapter"), ("Enter", "use it")], ""),
            Tab::Book => (&[SEARCH, ("←→", "chapter")], ""),
            Tab::Journal => (&[SEARCH, ("←→", "character")], "notes session undo redo"),
            Tab::Downtime => (&[], &downtime),
            Tab::Fight if self.overview.fight.is_none() => (&[], "fight wander forecast turn light undo"),
            Tab::Fight if one_of_many => {
                (&[("A", "all")], "attack damage next end undo forecast morale cast effect")
            }
            Tab::Fight => (&[], "attack cast damage next end undo forecast heal effect morale turn-undead"),
            Tab::Party if selected.is_none() => (&[("n", "new character")], "undo"),
            Tab::Party if selected.is_some_and(|entry| entry.vitals.is_none()) => {
                (&[], "move give loot undo")
            }
            Tab::Party => (&[("n", "new")], "level damage heal cast undo buy rest xp fight edit equip turn"),
        };
        let verbs = commands
            .split(' ')
            .filter_map(|name| self.verbs.iter().find(|verb| verb.name == name && self.applies(verb.when)));
        // "forecast" would not fit 80 columns.
        let verbs =
            verbs.filter_map(|verb| Some((key_name(verb.key?), verb.name.replace("forecast", "odds"))));
        owned(own).into_iter().chain(verbs).chain(owned(&[("m", "menu"), ("?", "help")])).collect()
    }
}

fn owned(hints: &[(&str, &str)]) -> Vec<(String, String)> {
    hints.iter().map(|(key, label)| ((*key).to_owned(), (*label).to_owned())).collect()
}
