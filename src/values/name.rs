//! Tidies the names and short descriptions that users type, and limits their length.

use crate::{
    text::{self, CollectVec},
    values::refusal::{Refusal, refuse},
};

const LONGEST_NAME: usize = 60;
const LONGEST_LINE: usize = 200;

fn on_one_line(text: &str) -> String {
    text::harmless(text).split_whitespace().collect_vec().join(" ")
}

pub fn tidy_name(name: &str) -> Result<String, Refusal> {
    let name = on_one_line(name);
    if name.chars().count() > LONGEST_NAME {
        refuse!("A name can be at most {LONGEST_NAME} characters long.");
    }
    if !name.chars().any(char::is_alphanumeric) {
        refuse!("A name needs at least one letter.");
    }
    Ok(name)
}

pub fn tidy_line(text: &str) -> Result<String, Refusal> {
    let line = on_one_line(text);
    if line.chars().count() > LONGEST_LINE {
        refuse!("That can be at most {LONGEST_LINE} characters long. Put the rest in the notes.");
    }
    Ok(line)
}
