//! Why an action did not go through.

use crate::{bounded::OutOfRange, dice::DiceError, words::Miss};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Name(#[from] Miss),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error(transparent)]
    Number(#[from] OutOfRange),
    #[error("{0}")]
    Rule(String),
    /// Something is wrong with the value of this field.
    #[error("{0}: {1}")]
    Field(&'static str, Box<Refusal>),
    /// The line would probably be right with `to` in place of `from`.
    #[error("{reason}")]
    Reword { reason: String, from: String, to: String },
    /// A near miss, with the line that was probably meant.
    #[error("{reason} Did you mean: {line}")]
    Likely { reason: String, line: String },
    /// The argument with this key was left out, and the action needs it.
    #[error("It needs {0}.")]
    Lacks(&'static str),
    /// What the referee must decide about a character who is back from home, a sentence each.
    #[error("{}", .0.join("\n"))]
    Doubts(Vec<String>),
    /// A refusal that another name would get round.
    #[error("{0}")]
    NameTaken(String),
    /// A refusal over gear, gold or supplies, which the referee can overrule.
    #[error("{0}")]
    Supplies(String),
}

impl From<std::convert::Infallible> for Refusal {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

/// Returns a refusal that names the rule and the way forward.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::refusal::Refusal::Rule(format!($($message)+)).into())
    };
}
pub(crate) use refuse;
