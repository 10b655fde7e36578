//! Takes the `key=value` fields out of a line's words. A value may run on over several words.

use std::str::FromStr;

use super::Word;
use crate::{
    text,
    values::refusal::{Refusal, refuse},
};

#[derive(Clone, Debug)]
pub struct KeyValue {
    pub key: &'static str,
    pub value: String,
    pub quoted: bool,
}

/// The fields of a line, in the order typed. No key is there twice.
#[derive(Clone, Debug, Default)]
pub struct KeyValues(pub Vec<KeyValue>);

impl KeyValues {
    pub fn get(&self, key: &str) -> Option<&KeyValue> {
        self.0.iter().find(|field| field.key == key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key).map(|field| field.value.as_str())
    }

    /// Parses a field's value, if the field was given. A refusal names the field.
    pub fn read<T: FromStr<Err: Into<Refusal>>>(&self, key: &'static str) -> Result<Option<T>, Refusal> {
        self.text(key)
            .map(|value| value.parse().map_err(|error: T::Err| Refusal::Field(key, Box::new(error.into()))))
            .transpose()
    }
}

/// The text of a field's value. `run` is its `key=value` word and any words that the value runs on over.
fn value_of(line: &str, run: &[Word]) -> String {
    let (Some(first), Some(last)) = (run.first(), run.last()) else { return String::new() };
    first.text.clone() + &line[first.end..last.end]
}

/// The most words of `run` that `is_value` accepts, as in `12 gp 5 sp`. If it accepts none, the answer is 1, so
/// that the refusal is about the first word.
pub fn longest_value(line: &str, run: &[Word], is_value: impl Fn(&str) -> bool) -> usize {
    const LONGEST: usize = 12;
    let mut lengths = [run.len()].into_iter().chain((2..run.len().min(LONGEST)).rev());
    lengths.find(|length| *length == 1 || is_value(&value_of(line, &run[..*length]))).unwrap_or(1)
}

/// Takes the fields out of a line, and returns the other words. `value_length` is given a field's key, its
/// words up to the next field, and the words kept so far, and says how many of its words are its value.
pub fn take_fields(
    line: &str,
    words: &[Word],
    keys: &[&'static str],
    value_length: impl Fn(&str, &[Word], &[Word]) -> usize,
) -> Result<(Vec<Word>, KeyValues), Refusal> {
    let (mut rest, mut fields) = (Vec::new(), KeyValues::default());
    for run in words.chunk_by(|_, next| next.key.is_none()) {
        let Some(typed) = &run[0].key else {
            rest.extend_from_slice(run);
            continue;
        };
        let key = known_key(typed, keys)?;
        if fields.get(key).is_some() {
            refuse!("{key}= is given twice. Give it once.");
        }
        // A quoted value ends at its quote, unless a comma shows that a list goes on.
        let is_whole_quote = run[0].quoted && !run[0].text.ends_with(',');
        let length = if is_whole_quote { 1 } else { value_length(key, run, &rest).max(1) };
        let (value, after) = run.split_at(length);
        let text = value_of(line, value);
        // A comma that only separates two fields is no part of the value.
        let text = if run[0].quoted { &text } else { text.trim_end_matches([',', ';']) };
        fields.0.push(KeyValue { key, value: text.to_owned(), quoted: is_whole_quote });
        rest.extend(
            after.iter().enumerate().map(|(index, word)| Word { after_field: index == 0, ..word.clone() }),
        );
    }
    Ok((rest, fields))
}

/// The key that `typed` names. A key must be typed in full, and a near miss is refused with a correction.
fn known_key(typed: &str, keys: &[&'static str]) -> Result<&'static str, Refusal> {
    let synonym = match typed {
        "gp" => "gold",
        "lvl" => "level",
        "price" | "cost" => "gp",
        other => other,
    };
    if let Some(key) = [typed, synonym].into_iter().find_map(|typed| keys.iter().find(|key| **key == typed)) {
        return Ok(key);
    }
    if keys.is_empty() {
        refuse!("This takes no {typed}=. Put text with = in double quotes.");
    }
    let nearest = match text::find("field", typed, keys) {
        Ok(key) => (*key).to_owned(),
        Err(miss) => match miss.misspelling() {
            Some((_, key)) => key.to_owned(),
            None => return Err(miss.into()),
        },
    };
    let reason = format!("There is no field called '{typed}'. Try {nearest}=.");
    Err(Refusal::Reword { reason, from: format!("{typed}="), to: format!("{nearest}=") })
}
