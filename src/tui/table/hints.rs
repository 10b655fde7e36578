//! The hint bar: what applies to the selected row, most useful first.

use super::{Tab, Table};
use crate::report::adventure::Subject;
use crate::{
    language::key_name,
    language::{Group, Opens, Verb},
    language::{Spot, When},
    tui::overlays::{commands, help::SCREEN_KEYS, menu::Menu},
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

    fn spot(&self) -> Option<Spot> {
        let one_of_many = self.up().is_some_and(|up| up.able && !up.kind.is_empty() && up.kind != up.name);
        Some(match (self.tab, self.selected()) {
            (Tab::Book | Tab::Adventure, _) => return None,
            (Tab::Journal, _) => Spot::Journal,
            (Tab::Downtime, _) => Spot::Downtime,
            (Tab::Fight, _) if self.overview.fight.is_none() => Spot::NoFight,
            (Tab::Fight, _) if one_of_many => Spot::Crowd,
            (Tab::Fight, _) => Spot::Fight,
            (Tab::Party, None) => Spot::Nobody,
            (Tab::Party, Some(entry)) if entry.vitals.is_none() => Spot::Cache,
            (Tab::Party, Some(_)) => Spot::Character,
        })
    }

    /// The commands that suit this tab and the selected row, the most useful first.
    fn verbs_at_hand(&self) -> Vec<&Verb> {
        let place = |verb: &Verb| {
            verb.hints.iter().find(|(own, _)| Some(*own) == self.spot()).map(|(_, place)| *place)
        };
        let mut placed: Vec<_> =
            self.verbs.iter().filter(|verb| self.applies(verb.when) && place(verb).is_some()).collect();
        placed.sort_by_key(|verb| (place(verb), verb.key));
        placed
    }

    pub(super) fn menu(&self) -> Menu {
        let verbs: Vec<_> = self.verbs.iter().collect();
        let is_due = |verb: &&&Verb| match verb.opens {
            Opens::Light => self.overview.alarm.is_some(),
            _ => verb.group == Group::Adventure && self.tab == Tab::Adventure,
        };
        let now: Vec<_> = verbs.iter().filter(is_due).copied().chain(self.verbs_at_hand()).take(7).collect();
        commands::of_referee(&self.overview.offers, &now, &verbs, self.view().settings(), SCREEN_KEYS)
    }

    pub(super) fn hints(&self) -> Vec<(String, String)> {
        if self.tab == Tab::Adventure && self.adventure.picking {
            return owned(&[("a b c…", "the mark with that letter"), ("Esc", "back")]);
        }
        if self.is_searching() {
            return owned(&[("↑↓", "move"), ("Enter", "done"), ("Esc", "clear")]);
        }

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
        let own: &[_] = match self.tab {
            Tab::Book if usable => &[SEARCH, ("←→", "chapter"), ("Enter", "use it")],
            Tab::Book => &[SEARCH, ("←→", "chapter")],
            Tab::Journal => &[SEARCH, ("←→", "who"), ("Enter", "amend")],
            Tab::Adventure => &own_here,
            _ if self.spot() == Some(Spot::Crowd) => &[("A", "all")],
            _ => &[],
        };
        let verbs = self
            .verbs_at_hand()
            .into_iter()
            .filter_map(|verb| Some((key_name(verb.key?), verb.hint.to_owned())));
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
