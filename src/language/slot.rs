//! A parameter with its reader, whatever its type.

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};

use super::{Args, Argument, Param, Shape, Spec, Whom, Word, joined, split_words};
use crate::{
    content::{Span, Unit},
    engine::{Thing, prelude::*},
};

/// Words on their way to becoming one argument.
pub struct Reading<'a, R: Rules> {
    pub campaign: &'a Campaign<R>,
    /// Those read so far: whoever is named, then the fields and flags, then the rest in order.
    pub args: &'a mut Args,
    pub spec: Spec,
    pub words: Vec<Word>,
    /// The words without their quotes, or for the rest of a line, as typed.
    pub text: String,
}

impl<R: Rules> Reading<'_, R> {
    /// Reads some of the text as another kind of value.
    pub fn part<T: Reader<R>>(&mut self, text: &str) -> Result<T::Thing, Refusal> {
        let words = split_words(text);
        T::read(&mut Reading {
            campaign: self.campaign,
            args: self.args,
            spec: self.spec,
            text: joined(&words),
            words,
        })
    }
}

/// The one way between words and one kind of value.
pub trait Reader<R: Rules>: Argument {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal>;
    /// As a referee would type it.
    fn write(thing: &Self::Thing, campaign: &Campaign<R>) -> String;
}

impl<T: FromStr<Err: Into<Refusal>> + ToString + Serialize + DeserializeOwned + 'static> Argument for T {
    type Thing = T;
}

impl<R: Rules, T: FromStr<Err: Into<Refusal>> + ToString + Serialize + DeserializeOwned + 'static> Reader<R>
    for T
{
    fn read(reading: &mut Reading<R>) -> Result<T, Refusal> {
        reading.text.parse().map_err(Into::into)
    }

    fn write(thing: &T, _: &Campaign<R>) -> String {
        thing.to_string()
    }
}

type Suggest<R> = Box<dyn Fn(&Campaign<R>, &Args) -> Vec<Choice> + Send + Sync>;

pub struct Slot<R: Rules> {
    pub spec: Spec,
    read: fn(&mut Reading<R>) -> Result<Thing, Refusal>,
    pub(super) write: fn(&Thing, &Campaign<R>) -> Result<String, Refusal>,
    /// What it could be, given the arguments before it.
    pub(super) suggest: Option<Suggest<R>>,
}

/// A `Param` of any type, so that a command can list them.
pub trait AnyParam<R: Rules> {
    fn slot(&self) -> Slot<R>;
}

impl<R: Rules, T: Reader<R>> AnyParam<R> for Param<T> {
    fn slot(&self) -> Slot<R> {
        Slot {
            spec: self.spec,
            read: |reading| Ok(Thing::of(&T::read(reading)?)),
            write: |thing, campaign| Ok(T::write(&thing.get()?, campaign)),
            suggest: None,
        }
    }
}

impl<R: Rules> Slot<R> {
    /// Reads words into `args`. A field's value is one word, whose text is split again.
    pub(super) fn read(
        &self,
        campaign: &Campaign<R>,
        args: &mut Args,
        words: &[Word],
        raw: &str,
    ) -> Result<(), Refusal> {
        let (words, text) = match (self.spec.shape, words) {
            (Shape::Field, _) => (split_words(raw), raw.trim().to_owned()),
            // Quotes round the whole text only group it.
            (Shape::Text | Shape::Prose, [word]) if word.quoted && word.key.is_none() => {
                (words.to_vec(), word.text.clone())
            }
            (Shape::Text | Shape::Prose, _) => (words.to_vec(), raw.trim().to_owned()),
            _ => (words.to_vec(), joined(words)),
        };
        let thing = (self.read)(&mut Reading { campaign, args, spec: self.spec, words, text });
        let thing = thing.map_err(|refusal| match self.spec.shape {
            Shape::Field => Refusal::Rule(format!("{}: {refusal}", self.spec.key)),
            _ => refusal,
        })?;
        self.fill(campaign, args, thing)
    }

    /// Puts a thing in `args`, and works out whom it names.
    pub(super) fn fill(&self, campaign: &Campaign<R>, args: &mut Args, thing: Thing) -> Result<(), Refusal> {
        if let Shape::Who { among, many } = self.spec.shape {
            args.named.push((self.spec.key, campaign.ids_of(&thing.get::<Vec<Whom>>()?, among, many)?));
        }
        args.things.insert(self.spec.key.to_owned(), thing);
        Ok(())
    }

    /// What a picker or a completion offers.
    pub(super) fn choices(&self, campaign: &Campaign<R>, args: &Args) -> Vec<Choice> {
        match (&self.suggest, self.spec.shape) {
            (Some(suggest), _) => suggest(campaign, args),
            (_, Shape::Who { among, many }) => erased(campaign.candidates(among, many, args.actor())),
            (_, Shape::OneOf(words)) => erased(words.iter().map(|word| Choice::new(word, ""))),
            (_, Shape::Flag) => erased([Choice::labelled(true, self.spec.key, "")]),
            (_, Shape::Span) => erased(
                [Unit::Round, Unit::Turn, Unit::Hour, Unit::Day].map(|unit| Choice::new(Span::one(unit), "")),
            ),
            _ => Vec::new(),
        }
    }
}

pub(super) fn erased<T: Serialize>(choices: impl IntoIterator<Item = Choice<T>>) -> Vec<Choice> {
    choices.into_iter().map(|choice| choice.map(|thing| Thing::of(&thing))).collect()
}
