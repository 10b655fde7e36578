//! The words of a line, matched to a command's parameters.

use std::str::FromStr;

use super::{Param, Word};
use crate::{
    bounded::Bonus,
    model::{Id, Switch},
    refusal::{Refusal, refuse},
};

#[derive(Clone, Debug, Default)]
pub struct Given {
    pub label: &'static str,
    pub text: String,
    pub words: Vec<Word>,
    /// Whom it names, for a parameter that names anyone.
    pub ids: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub struct Args {
    pub given: Vec<Given>,
    pub fields: Vec<(&'static str, String)>,
}

impl Args {
    fn get(&self, param: Param) -> Option<&Given> {
        self.given.iter().find(|given| given.label == param.label)
    }

    pub fn has(&self, param: Param) -> bool {
        self.get(param).is_some()
    }

    /// Empty if it was left out.
    pub fn text(&self, param: Param) -> &str {
        self.get(param).map_or("", |given| &given.text)
    }

    pub fn words(&self, param: Param) -> &[Word] {
        self.get(param).map_or(&[], |given| &given.words)
    }

    pub fn ids(&self, param: Param) -> &[Id] {
        self.get(param).map_or(&[], |given| &given.ids)
    }

    pub fn id(&self, param: Param) -> Result<Id, Refusal> {
        match self.ids(param) {
            [id] => Ok(*id),
            _ => refuse!("Name just one as {}.", param.label),
        }
    }

    /// The first one named, who is the actor of most commands.
    pub fn actor(&self) -> Option<Id> {
        self.given.iter().find_map(|given| given.ids.first().copied())
    }

    pub fn parse<T: FromStr<Err: Into<Refusal>>>(&self, param: Param) -> Result<T, Refusal> {
        self.text(param).parse().map_err(Into::into)
    }

    pub fn adjust(&self) -> Result<i64, Refusal> {
        Ok(if self.has(Param::ADJUST) { self.parse::<Bonus>(Param::ADJUST)?.get() } else { 0 })
    }

    pub fn field_text(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(known, _)| *known == key).map(|(_, value)| value.as_str())
    }

    pub fn field<T: FromStr<Err: Into<Refusal>>>(&self, key: &str) -> Result<Option<T>, Refusal> {
        let named = |error: T::Err| Refusal::Rule(format!("{key}: {}", error.into()));
        self.field_text(key).map(|value| value.parse().map_err(named)).transpose()
    }

    /// Takes the `key=value` words out of a line, and returns the others. A value that is not a
    /// number or quoted runs on to the next key, so that `signature=read magic` needs no quotes.
    pub fn take_fields(
        &mut self,
        words: Vec<Word>,
        keys: &[&'static str],
        leads: &[&str],
    ) -> Result<Vec<Word>, Refusal> {
        let mut rest = Vec::new();
        let mut runs_on = false;
        for word in words {
            match (&word.key, self.fields.last_mut()) {
                (Some(key), _) => {
                    let Some(&key) = keys.iter().find(|known| *known == key) else {
                        let nearest =
                            crate::words::find("field", key, keys).map(|key| format!("Try {key}=."));
                        match nearest {
                            _ if keys.is_empty() => {
                                refuse!("This takes no {key}=. Put text with = in double quotes.")
                            }
                            Ok(advice) => refuse!("There is no field called '{key}'. {advice}"),
                            Err(miss) => return Err(miss.into()),
                        }
                    };
                    if self.field_text(key).is_some() {
                        refuse!("{key}= is given twice. Give it once.");
                    }
                    let wordy =
                        word.text.chars().any(char::is_alphabetic) && word.text.parse::<Switch>().is_err();
                    runs_on = !word.quoted && (wordy || key == "items");
                    self.fields.push((key, word.text));
                }
                (None, Some((_, value))) if runs_on && !leads.iter().any(|lead| word.is(lead)) => {
                    *value += " ";
                    *value += &word.text;
                }
                (None, _) => {
                    runs_on = false;
                    rest.push(word);
                }
            }
        }
        Ok(rest)
    }
}
