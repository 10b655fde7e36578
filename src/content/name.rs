//! What may be a name.

use crate::{
    refusal::{Refusal, refuse},
    words,
};

const LONGEST_NAME: usize = 60;

/// A name on one line, with single spaces, and of a sensible length.
pub fn tidy_name(name: &str) -> Result<String, Refusal> {
    let name = words::harmless(name).split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > LONGEST_NAME {
        refuse!("A name can be at most {LONGEST_NAME} characters long.");
    }
    if !name.chars().any(char::is_alphanumeric) {
        refuse!("A name needs at least one letter.");
    }
    Ok(name)
}

/// A few words for a sheet, on one line.
pub fn tidy_line(text: &str) -> Result<String, Refusal> {
    const LONGEST: usize = 200;
    let line = crate::words::harmless(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().count() > LONGEST {
        refuse!("That can be at most {LONGEST} characters long. Put the rest in the notes.");
    }
    Ok(line)
}
