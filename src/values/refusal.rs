//! The error for a value or an action that is not accepted.

use crate::{
    text::LookupError,
    values::{bounded::OutOfRange, dice::DiceError},
};

/// The error that users see. A front end can tell from the variant what way forward to offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Name(#[from] LookupError),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Number(#[from] OutOfRange),
    /// A plain message, as `refuse!` makes.
    #[error("{0}")]
    Rule(String),
    /// The value of the named field was refused for the inner reason.
    #[error("{0}: {1}")]
    Field(&'static str, Box<Refusal>),
    /// The line would probably be right with `to` in place of `from`.
    #[error("{reason}")]
    Reword { reason: String, from: String, to: String },
    /// The line was nearly right, and `line` is what was probably meant.
    #[error("{reason} Did you mean: {line}")]
    Likely { reason: String, line: String },
    /// The argument with this key was left out, and the action needs it.
    #[error("It needs {0}.")]
    Lacks(&'static str),
    /// The referee must decide these things about a character who is back from home. Each is a sentence.
    #[error("{}", .0.join("\n"))]
    Doubts(Vec<String>),
    /// Another name would get round this refusal.
    #[error("{0}")]
    NameTaken(String),
    /// The referee can overrule this refusal with `anyway`, as when gear, gold or supplies are short.
    #[error("{0}")]
    Overrulable(String),
}

impl From<std::convert::Infallible> for Refusal {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

/// Returns early with `Refusal::Rule`. The message should name the rule and the way forward.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::values::refusal::Refusal::Rule(format!($($message)+)).into())
    };
}
pub(crate) use refuse;
