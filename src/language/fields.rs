//! The `key=value` words of a line.

use std::str::FromStr;

use super::Word;
use crate::{
    refusal::{Refusal, refuse},
    words::{self, Miss},
};

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub value: String,
    pub quoted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Fields(pub Vec<Field>);

impl Fields {
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.key == key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key).map(|field| field.value.as_str())
    }

    pub fn read<T: FromStr<Err: Into<Refusal>>>(&self, key: &'static str) -> Result<Option<T>, Refusal> {
        self.text(key)
            .map(|value| value.parse().map_err(|error: T::Err| Refusal::Field(key, Box::new(error.into()))))
            .transpose()
    }
}

/// A field's value, from its own word and those that it runs on over.
pub fn value_of(line: &str, run: &[Word]) -> String {
    run.first()
        .zip(run.last())
        .map(|(first, last)| first.text.clone() + &line[first.end..last.end])
        .unwrap_or_default()
}

/// The most words that read as one value, such as `12 gp 5 sp`. If none do, the refusal will be about the first.
pub fn longest_value(line: &str, run: &[Word], reads: impl Fn(&str) -> bool) -> usize {
    const LONGEST: usize = 12;
    let mut lengths = [run.len()].into_iter().chain((2..run.len().min(LONGEST)).rev());
    lengths.find(|length| *length == 1 || reads(&value_of(line, &run[..*length]))).unwrap_or(1)
}

/// Takes the fields out of a line, and returns the other words. `extent` is given a field's key, its
/// words up to the next field, and the words kept so far, and says how many of its words are its value.
pub fn take_fields(
    line: &str,
    words: &[Word],
    keys: &[&'static str],
    extent: impl Fn(&str, &[Word], &[Word]) -> usize,
) -> Result<(Vec<Word>, Fields), Refusal> {
    let (mut rest, mut fields) = (Vec::new(), Fields::default());
    for run in words.chunk_by(|_, next| next.key.is_none()) {
        let Some(typed) = &run[0].key else {
            rest.extend_from_slice(run);
            continue;
        };
        let key = known_key(typed, keys)?;
        if fields.get(key).is_some() {
            refuse!("{key}= is given twice. Give it once.");
        }
        let closed = run[0].quoted && !run[0].text.ends_with(',');
        let (value, after) = run.split_at(if closed { 1 } else { extent(key, run, &rest).max(1) });
        let text = value_of(line, value);
        // People part their fields with commas.
        let text = if run[0].quoted { &text } else { text.trim_end_matches([',', ';']) };
        fields.0.push(Field { key, value: text.to_owned(), quoted: closed });
        rest.extend(after.iter().enumerate().map(|(at, word)| Word { after_field: at == 0, ..word.clone() }));
    }
    Ok((rest, fields))
}

fn known_key(typed: &str, keys: &[&'static str]) -> Result<&'static str, Refusal> {
    let other_name = match typed {
        "gp" => "gold",
        "lvl" => "level",
        "price" | "cost" => "gp",
        other => other,
    };
    if let Some(key) =
        [typed, other_name].into_iter().find_map(|typed| keys.iter().find(|key| **key == typed))
    {
        return Ok(key);
    }
    let nearest = match words::find("field", typed, keys) {
        _ if keys.is_empty() => refuse!("This takes no {typed}=. Put text with = in double quotes."),
        Ok(key) => (*key).to_owned(),
        Err(miss) => miss.slip().map(|(_, key)| key.to_owned()).ok_or::<Miss>(miss.clone())?,
    };
    let reason = format!("There is no field called '{typed}'. Try {nearest}=.");
    Err(Refusal::Reword { reason, from: format!("{typed}="), to: format!("{nearest}=") })
}
