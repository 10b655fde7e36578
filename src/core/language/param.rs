//! The parameters of a command. A `Param<T>` says which words of a line it takes, and the reader `T` turns them
//! into the value that the handler gets.

use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Serialize};

use super::Word;
use crate::core::engine::{ArgType, ArgValue, prelude::*};

/// Which creatures and caches a name may mean, and which of them a picker offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Characters,
    /// Characters and monsters.
    Creatures,
    /// Any creature. The picker offers the opponents of the actor.
    Opponents,
    /// Any creature. The picker offers the foes first, and whole kinds before single ones.
    Foes,
    /// Whoever can carry gear: characters, and monsters where no character is meant.
    Bearers,
    /// Whatever can hold gear: bearers and caches.
    Holders,
    /// Any character. The picker offers the dead.
    Dead,
    /// Any character. The picker offers the absent and the retired.
    Away,
    Anything,
}

impl Among {
    /// Whether a foe is as likely to be meant as a character.
    pub fn expects_monsters(self) -> bool {
        matches!(self, Self::Creatures | Self::Opponents | Self::Foes | Self::Anything)
    }

    /// Whether a monster may be meant at all, if only as an ally who carries something.
    pub fn allows_monsters(self) -> bool {
        self.expects_monsters() || matches!(self, Self::Bearers | Self::Holders)
    }

    pub fn allows_caches(self) -> bool {
        matches!(self, Self::Holders | Self::Anything)
    }
}

/// Which words of a line a parameter can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Names and groups. Unless `many` is set, they must come to one creature or cache.
    Who { among: Among, many: bool },
    /// A number or dice.
    Amount,
    /// Coins, with or without their unit.
    Money,
    /// `+N` or `-N`.
    Adjust,
    /// A number and a unit of time.
    Span,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// The key itself, as in `half`.
    Flag,
    /// Any one word, or a quoted phrase.
    Word,
    /// Several words. If `free`, they need not be among the suggestions.
    Phrase { free: bool },
    /// The rest of the line, as typed.
    Text,
    /// The rest of the line, in which even `rolled`, `anyway` and `#` are only words.
    Prose,
    /// `key=value`.
    Field,
}

impl Shape {
    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::Amount | Self::Money | Self::Span)
    }
}

/// Everything about a parameter except the type of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParamSpec {
    /// The name that an action stores the argument under. It is saved in the journal.
    pub key: &'static str,
    /// What usage lines call the parameter, if not by its key.
    label: Option<&'static str>,
    pub shape: Shape,
    /// The keyword that comes before the parameter, as in `on WHO`.
    pub lead: Option<&'static str>,
    /// Words that are accepted in place of `lead`.
    other_keywords: &'static [&'static str],
    /// Whether the keyword counts as ordinary text inside a field's value. With this set for `to`, the line
    /// `give Brom key note=opens the door to the crypt` has a long note, and no receiver.
    pub(super) field_may_hold_keyword: bool,
    /// Whether a `key=value` field may stand in the middle of the parameter's words.
    pub(super) fields_may_interrupt: bool,
    pub required: bool,
    /// What the screen asks when the argument is missing.
    pub question: &'static str,
}

/// A parameter whose words are read by `T`. Commands declare these as constants, and use them to get arguments.
pub struct Param<T> {
    pub spec: ParamSpec,
    reader: PhantomData<fn() -> T>,
}

impl<T> Clone for Param<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Param<T> {}

impl<T> Param<T> {
    pub const fn new(key: &'static str, shape: Shape, question: &'static str) -> Self {
        Self {
            spec: ParamSpec {
                key,
                label: None,
                shape,
                lead: None,
                other_keywords: &[],
                field_may_hold_keyword: false,
                fields_may_interrupt: false,
                required: true,
                question,
            },
            reader: PhantomData,
        }
    }

    pub const fn amount(key: &'static str, question: &'static str) -> Self {
        Self::new(key, Shape::Amount, question)
    }

    pub const fn one_of(key: &'static str, words: &'static [&'static str], question: &'static str) -> Self {
        Self::new(key, Shape::OneOf(words), question)
    }

    /// A phrase that must be among the picker's suggestions.
    pub const fn listed(key: &'static str, question: &'static str) -> Self {
        Self::new(key, Shape::Phrase { free: false }, question)
    }

    /// A phrase that may be anything.
    pub const fn phrase(key: &'static str, question: &'static str) -> Self {
        Self::new(key, Shape::Phrase { free: true }, question)
    }

    pub const fn text(key: &'static str, question: &'static str) -> Self {
        Self::new(key, Shape::Text, question)
    }

    pub const fn field(key: &'static str) -> Self {
        Self::new(key, Shape::Field, "").optional()
    }

    #[must_use]
    pub const fn optional(mut self) -> Self {
        self.spec.required = false;
        self
    }

    #[must_use]
    pub const fn introduced_by(mut self, lead: &'static str) -> Self {
        self.spec.lead = Some(lead);
        self
    }

    #[must_use]
    pub const fn or_introduced_by(mut self, leads: &'static [&'static str]) -> Self {
        self.spec.other_keywords = leads;
        self
    }

    #[must_use]
    pub const fn keyword_may_be_in_field(mut self) -> Self {
        self.spec.field_may_hold_keyword = true;
        self
    }

    #[must_use]
    pub const fn fields_may_interrupt(mut self) -> Self {
        self.spec.fields_may_interrupt = true;
        self
    }

    #[must_use]
    pub const fn labelled(mut self, label: &'static str) -> Self {
        self.spec.label = Some(label);
        self
    }

    /// Sets the question, for a field that the handler may turn out to need.
    #[must_use]
    pub const fn asking(mut self, question: &'static str) -> Self {
        self.spec.question = question;
        self
    }
}

/// A kind of argument. `Value` is the type of the value that an action holds for it.
pub trait Argument: 'static {
    type Value: ArgType;
    /// Whether a field of this kind takes every word up to the next field, even if its reader then refuses them.
    const TAKES_MANY_WORDS: bool = false;
}

impl ParamSpec {
    pub(super) fn has_keyword(self, word: &Word) -> bool {
        self.lead.is_some_and(|lead| word.is(lead) || word.is_any(self.other_keywords))
    }

    /// The parameter as it stands once its keyword has been read, after which it is required.
    pub(super) fn without_keyword(self) -> Self {
        Self { lead: None, required: true, ..self }
    }

    pub fn label(self) -> String {
        match (self.label, self.shape) {
            (Some(label), _) => label.to_owned(),
            (_, Shape::OneOf(words)) => words.join("|"),
            (_, Shape::Flag) => self.key.to_owned(),
            (_, Shape::Field) => format!("{}=", self.key),
            (_, Shape::Amount | Shape::Money) => "N".to_owned(),
            _ => self.key.to_uppercase(),
        }
    }
}

impl fmt::Display for ParamSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = self.lead.map_or_else(String::new, |lead| format!("{lead} ")) + &self.label();
        if self.required { f.write_str(&label) } else { write!(f, "[{label}]") }
    }
}

impl Action {
    #[must_use]
    pub fn with<T: Argument>(mut self, param: Param<T>, value: &T::Value) -> Self {
        self.args.insert(param.spec.key.to_owned(), ArgValue::of(value));
        self
    }
}

/// One creature or cache, or a group. A group means whoever is in it when the action is played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Selection {
    Party,
    Allies,
    Foes,
    /// Every monster of these kinds, as in `goblins`.
    Kinds(Vec<String>),
    #[serde(untagged)]
    One(Id),
}
