//! How a command declares itself.

use super::{Args, Param};
use crate::{
    engine::{Choice, Play, Played, Rules},
    model::Campaign,
    words::keywords,
};

keywords! {
    Group "group" {
        Party = "Party",
        Gear = "Gear",
        Magic = "Magic",
        Fight = "Fight",
        Hazards = "Hazards",
        Time = "Time",
        Treasure = "Treasure",
        Roster = "Roster",
        Downtime = "Downtime",
        Table = "Table",
    }
}

/// Everything about a command that does not depend on the rule set's types.
#[derive(Clone, Debug)]
pub struct Verb {
    pub name: &'static str,
    pub group: Group,
    pub params: Vec<Param>,
    /// The keys that it takes as `key=value`.
    pub fields: Vec<&'static str>,
    pub help: &'static str,
    pub key: Option<char>,
    pub when: When,
    /// Whether its result can be seen across a room, and so is public even of a foe.
    pub in_sight: bool,
    /// Whom its key fills in, if not the selected row.
    pub usually: Option<&'static str>,
}

/// When a command is worth offering. It can still be typed at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    InFight,
    /// For a selected character who has spells.
    Caster,
    LevelWaiting,
}

pub struct Command<R: Rules> {
    pub verb: Verb,
    pub run: fn(&mut Play<R>, &Args) -> Played,
    /// What its phrase could be, given the words before it.
    pub suggest: fn(&Campaign<R>, &Args) -> Vec<Choice>,
}

impl<R: Rules> Command<R> {
    pub fn new(
        group: Group,
        name: &'static str,
        params: &[Param],
        help: &'static str,
        run: fn(&mut Play<R>, &Args) -> Played,
    ) -> Self {
        let verb = Verb {
            name,
            group,
            params: params.to_vec(),
            fields: Vec::new(),
            help,
            key: None,
            when: When::Always,
            in_sight: matches!(group, Group::Fight | Group::Hazards),
            usually: None,
        };
        Self { verb, run, suggest: |_, _| Vec::new() }
    }

    #[must_use]
    pub fn fields(mut self, keys: impl IntoIterator<Item = &'static str>) -> Self {
        self.verb.fields.extend(keys);
        self
    }

    #[must_use]
    pub fn key(mut self, key: char) -> Self {
        self.verb.key = Some(key);
        self
    }

    #[must_use]
    pub fn when(mut self, when: When) -> Self {
        self.verb.when = when;
        self
    }

    #[must_use]
    pub fn in_sight(mut self) -> Self {
        self.verb.in_sight = true;
        self
    }

    #[must_use]
    pub fn usually(mut self, who: &'static str) -> Self {
        self.verb.usually = Some(who);
        self
    }

    #[must_use]
    pub fn suggest(mut self, suggest: fn(&Campaign<R>, &Args) -> Vec<Choice>) -> Self {
        self.suggest = suggest;
        self
    }
}

impl Verb {
    pub fn usage(&self) -> String {
        let fields = match self.fields.len() {
            0..=4 => self.fields.iter().map(|key| format!("[{key}=]")).collect(),
            _ => vec!["[FIELD=VALUE...]".to_owned()],
        };
        let params = self.params.iter().map(Param::to_string);
        [self.name.to_owned()].into_iter().chain(params).chain(fields).collect::<Vec<_>>().join(" ")
    }
}
