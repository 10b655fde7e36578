//! The hint bar: what applies to the selected row, most useful first.

use super::{Tab, Table};
use crate::report::adventure::Subject;
use crate::{
    language::{Spot, When},
    tui::overlays::help::key_name,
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
        if self.tab == Tab::Adventure && self.adventure.picking {
            return owned(&[("a b c…", "the mark with that letter"), ("Esc", "back")]);
        }
        let searching = (self.tab == Tab::Adventure && self.adventure.search.typing)
            || (self.tab == Tab::Book && self.book.search.typing)
            || (self.tab == Tab::Journal && self.journal.search.typing);
        if searching {
            return owned(&[("↑↓", "move"), ("Enter", "done"), ("Esc", "clear")]);
        }
        let selected = self.selected();
        let one_of_many = self.up().is_some_and(|up| up.able && !up.kind.is_empty() && up.kind != up.name);
        let usable = self.book.page().is_some_and(|page| page.action.is_some());
        let subject = self.adventure.selected().map(|one| one.subject);
        let own_here = [
            matches!(subject, Some(Subject::Place(_))).then_some(("Enter", "go in")),
            matches!(subject, Some(Subject::Table(_))).then_some(("Enter", "roll")),
            self.adventure.has_marks().then_some(("Tab", "use a mark")),
            Some(("t", "turn")),
            subject.map(|_| SEARCH),
            Some(("+", "add")),
            matches!(subject, Some(Subject::Place(_))).then_some(("N", "notes")),
            Some(("%", "in 6")),
        ];
        let own_here: Vec<_> = own_here.into_iter().flatten().collect();
        let (own, spot): (&[_], _) = match self.tab {
            Tab::Book if usable => (&[SEARCH, ("←→", "chapter"), ("Enter", "use it")], None),
            Tab::Book => (&[SEARCH, ("←→", "chapter")], None),
            Tab::Journal => (&[SEARCH, ("←→", "who"), ("Enter", "amend")], Some(Spot::Journal)),
            Tab::Downtime => (&[], Some(Spot::Downtime)),
            Tab::Adventure => (&own_here, None),
            Tab::Fight if self.overview.fight.is_none() => (&[], Some(Spot::NoFight)),
            Tab::Fight if one_of_many => (&[("A", "all")], Some(Spot::Crowd)),
            Tab::Fight => (&[], Some(Spot::Fight)),
            Tab::Party if selected.is_none() => (&[], Some(Spot::Nobody)),
            Tab::Party if selected.is_some_and(|entry| entry.vitals.is_none()) => (&[], Some(Spot::Cache)),
            Tab::Party => (&[], Some(Spot::Character)),
        };
        let placed = self.verbs.iter().filter(|verb| self.applies(verb.when)).filter_map(|verb| {
            let (_, place) = verb.hints.iter().find(|(own, _)| Some(*own) == spot)?;
            Some((place, key_name(verb.key?), verb.hint.to_owned()))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort();
        let verbs = placed.into_iter().map(|(_, key, hint)| (key, hint));
        self.reroll_hints()
            .into_iter()
            .chain(owned(own))
            .chain(verbs)
            .chain(owned(&[("m", "menu"), ("?", "help")]))
            .collect()
    }
}

fn owned(hints: &[(&str, &str)]) -> Vec<(String, String)> {
    hints.iter().map(|(key, label)| ((*key).to_owned(), (*label).to_owned())).collect()
}
