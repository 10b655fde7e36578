//! The positional parts of a command.

use std::fmt;

/// Whom a name may mean, and whom a picker offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Characters,
    /// Characters and monsters.
    Creatures,
    /// Creatures, with the other side from the first one named offered.
    Opponents,
    /// Creatures, with the foes offered first, and whole kinds before single ones.
    Foes,
    /// Characters and caches.
    Holders,
    /// Characters, with the dead offered.
    Dead,
    /// Characters, with the absent and retired offered.
    Away,
    /// Characters, monsters and caches.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Who {
        among: Among,
        many: bool,
    },
    /// One word: a number or dice.
    Amount,
    /// `+N` or `-N`.
    Adjust,
    /// A number and a unit of time.
    Span,
    OneOf(&'static [&'static str]),
    /// The label itself, as in `half`.
    Flag,
    /// Any one word, or a quoted phrase.
    Word,
    /// Words that the handler looks up. If `free`, they need not be among its suggestions.
    Phrase {
        free: bool,
    },
    /// The rest of the line, as typed.
    Text,
    /// The same, where even `rolled` and `anyway` are only words.
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    pub label: &'static str,
    pub kind: Kind,
    /// The keyword that comes before it, as in `on WHO`.
    pub lead: Option<&'static str>,
    pub required: bool,
    /// What the screen asks when it is missing.
    pub question: &'static str,
}

impl Param {
    pub const fn new(label: &'static str, kind: Kind, question: &'static str) -> Self {
        Self { label, kind, lead: None, required: true, question }
    }

    pub const fn one(label: &'static str, among: Among, question: &'static str) -> Self {
        Self::new(label, Kind::Who { among, many: false }, question)
    }

    pub const fn many(label: &'static str, among: Among, question: &'static str) -> Self {
        Self::new(label, Kind::Who { among, many: true }, question)
    }

    pub const fn amount(label: &'static str, question: &'static str) -> Self {
        Self::new(label, Kind::Amount, question)
    }

    pub const fn one_of(words: &'static [&'static str], question: &'static str) -> Self {
        Self::new(words[0], Kind::OneOf(words), question)
    }

    pub const fn flag(word: &'static str) -> Self {
        Self::new(word, Kind::Flag, "").optional()
    }

    pub const fn listed(label: &'static str, question: &'static str) -> Self {
        Self::new(label, Kind::Phrase { free: false }, question)
    }

    pub const fn phrase(label: &'static str, question: &'static str) -> Self {
        Self::new(label, Kind::Phrase { free: true }, question)
    }

    pub const fn text(label: &'static str, question: &'static str) -> Self {
        Self::new(label, Kind::Text, question)
    }

    #[must_use]
    pub const fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    #[must_use]
    pub const fn after(self, lead: &'static str) -> Self {
        Self { lead: Some(lead), ..self }
    }

    pub const CHARACTER: Self = Self::one("WHO", Among::Characters, "Who?");
    pub const CHARACTERS: Self = Self::many("WHO", Among::Characters, "Who?");
    pub const CREATURE: Self = Self::one("WHO", Among::Creatures, "Who?");
    pub const CREATURES: Self = Self::many("WHO", Among::Creatures, "Who?");
    pub const TARGETS: Self = Self::many("TARGET", Among::Opponents, "Against whom?");
    pub const SPELL: Self = Self::listed("SPELL", "Which spell?");
    pub const SPAN: Self = Self::new("N UNITS", Kind::Span, "How long?");
    pub const ADJUST: Self = Self::new("+N|-N", Kind::Adjust, "").optional();
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = if let Kind::OneOf(words) = self.kind { words.join("|") } else { self.label.to_owned() };
        let label = self.lead.map_or_else(String::new, |lead| format!("{lead} ")) + &label;
        if self.required { f.write_str(&label) } else { write!(f, "[{label}]") }
    }
}
