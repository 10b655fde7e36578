//! How a command declares itself.

use super::{AnyParam, Args, Argument, Param, Shape, Slot, Spec, quote, slot::erased};
use crate::{engine::prelude::*, model::Viewer, words::keywords};

keywords! {
    Group "group" {
        Party = "Party",
        Gear = "Gear",
        Magic = "Magic",
        Fight = "Fight",
        Hazards = "Hazards",
        Adventure = "Adventure",
        Time = "Time",
        Treasure = "Treasure",
        Roster = "Roster",
        Downtime = "Downtime",
        Table = "Table",
    }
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

/// Everything about a command that does not depend on the rule set's types.
#[derive(Clone, Debug)]
pub struct Verb {
    pub name: &'static str,
    pub group: Group,
    /// The id of its rule set.
    pub rules: &'static str,
    pub params: Vec<Spec>,
    /// The keys that it takes as `key=value`.
    pub fields: Vec<&'static str>,
    pub help: &'static str,
    pub users: Users,
    /// Whether its result can be seen across a room, and so is public even of a foe.
    pub in_sight: bool,
    pub key: Option<char>,
    pub opens: Opens,
    pub when: When,
    /// Where the hint bar shows its key, and how early.
    pub hints: &'static [(Spot, u8)],
    /// What the hint bar calls it.
    pub hint: &'static str,
    /// Units and the like, which may stand between its parameters and add nothing.
    pub small: &'static [&'static str],
    /// Whether a `#` comment is part of what it reads.
    pub keeps_comment: bool,
    /// Whom its key fills in, if not the selected row.
    pub usually: Option<&'static str>,
}

/// Who may give a command. The referee may give any that can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Users {
    /// It has no typed form.
    Program,
    Referee,
    /// A player, for their own character.
    Owner,
    /// The players, on the screen that they share.
    Table,
}

/// What a command's key does on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opens {
    Prompt,
    /// It runs, and asks for what it lacks.
    Nothing,
    /// The same, for the selected row.
    Asking,
    NewCharacter,
    Form,
    /// A form for one of the selected row's items, or a new one.
    ItemForm,
    Notes,
    Levels,
    /// In the dark it lights what there is, and otherwise it is a prompt.
    Light,
    /// It is for the selected row of the Journal.
    Journal,
}

/// What the referee is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Nobody,
    Character,
    Cache,
    NoFight,
    Fight,
    /// A fight, when one of several like foes is up.
    Crowd,
    Journal,
    Downtime,
    /// A player's own sheet.
    Own,
}

pub struct Command<R: Rules> {
    pub verb: Verb,
    /// Its parameters, then its fields.
    pub(super) slots: Vec<Slot<R>>,
    pub(super) run: fn(&mut Play<R>, &Args) -> Played,
}

impl<R: Rules> Command<R> {
    pub fn new(
        group: Group,
        name: &'static str,
        params: &[&dyn AnyParam<R>],
        help: &'static str,
        run: fn(&mut Play<R>, &Args) -> Played,
    ) -> Self {
        let verb = Verb {
            name,
            group,
            rules: R::ID,
            params: Vec::new(),
            fields: Vec::new(),
            help,
            users: Users::Referee,
            in_sight: matches!(group, Group::Fight | Group::Hazards),
            key: None,
            opens: if params.is_empty() { Opens::Nothing } else { Opens::Prompt },
            when: When::Always,
            hints: &[],
            hint: name,
            usually: None,
            small: &[],
            keeps_comment: false,
        };
        Self { verb, slots: Vec::new(), run }.taking(params.iter().map(|param| param.slot()))
    }

    #[must_use]
    pub fn taking(mut self, slots: impl IntoIterator<Item = Slot<R>>) -> Self {
        for slot in slots {
            match slot.spec.shape {
                Shape::Field => self.verb.fields.push(slot.spec.key),
                _ => self.verb.params.push(slot.spec),
            }
            self.slots.push(slot);
        }
        self
    }

    #[must_use]
    pub fn key(mut self, key: char, hints: &'static [(Spot, u8)]) -> Self {
        (self.verb.key, self.verb.hints) = (Some(key), hints);
        self
    }

    #[must_use]
    pub fn hinted_as(mut self, hint: &'static str) -> Self {
        self.verb.hint = hint;
        self
    }

    #[must_use]
    pub fn opens(mut self, opens: Opens) -> Self {
        self.verb.opens = opens;
        self
    }

    #[must_use]
    pub fn users(mut self, users: Users) -> Self {
        self.verb.users = users;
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
    pub fn small(mut self, words: &'static [&'static str]) -> Self {
        self.verb.small = words;
        self
    }

    #[must_use]
    pub fn keeping_comment(mut self) -> Self {
        self.verb.keeps_comment = true;
        self
    }

    /// Gives a parameter its picker and its completions.
    #[must_use]
    pub fn suggest<T: Argument>(
        mut self,
        param: Param<T>,
        suggest: impl Fn(&Campaign<R>, &Args) -> Vec<Choice<T::Thing>> + Send + Sync + 'static,
    ) -> Self {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.spec.key == param.spec.key) {
            slot.suggest = Some(Box::new(move |campaign, args| erased(suggest(campaign, args))));
        }
        self
    }

    /// The line that a referee would type for the action.
    pub fn write(&self, action: &Action, campaign: &Campaign<R>) -> String {
        let words = self.slots.iter().filter_map(|slot| {
            let Spec { key, shape, lead, .. } = slot.spec;
            let text = (slot.write)(action.args.get(key)?, campaign).ok()?;
            Some(match (shape, lead) {
                (Shape::Field, _) => format!("{key}={}", quote(&text)),
                (Shape::Flag, _) => key.to_owned(),
                (Shape::Word, _) if !text.starts_with('"') => quote(&text),
                (_, Some(lead)) => format!("{lead} {text}"),
                _ => text,
            })
        });
        let anyway = action.anyway.then(|| "anyway".to_owned());
        [self.verb.name.to_owned()].into_iter().chain(words).chain(anyway).collect::<Vec<_>>().join(" ")
    }
}

impl Verb {
    pub fn usage(&self) -> String {
        let fields = match self.fields.len() {
            0..=5 => self.fields.iter().map(|key| format!("[{key}=]")).collect(),
            _ => vec!["[FIELD=VALUE...]".to_owned()],
        };
        let params = self.params.iter().map(Spec::to_string);
        [self.name.to_owned()].into_iter().chain(params).chain(fields).collect::<Vec<_>>().join(" ")
    }

    /// Its action, done by or to one creature if there is one.
    pub fn action(&self, who: Option<Id>) -> Action {
        who.into_iter().fold(Action::new(self.name), |action, id| action.naming(Param::CREATURE, id))
    }

    pub fn is_open_to(&self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Referee => self.users != Users::Program,
            Viewer::Player(_) => self.users == Users::Owner,
            Viewer::Table => self.users == Users::Table,
        }
    }
}
