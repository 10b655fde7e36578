//! A parameter with its reader, whatever its type.

use std::{cell::OnceCell, collections::BTreeSet, str::FromStr};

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
    /// The same words as typed, with their quotes.
    pub raw: String,
    pub quoted: bool,
    /// The folded names in the actor's pack, once a list of gear has needed them.
    pub(super) own_names: OnceCell<BTreeSet<String>>,
}

impl<'a, R: Rules> Reading<'a, R> {
    pub(super) fn of(campaign: &'a Campaign<R>, args: &'a mut Args, spec: Spec, raw: &str) -> Self {
        let words = split_words(raw);
        Self {
            own_names: OnceCell::new(),
            campaign,
            args,
            spec,
            text: joined(&words),
            raw: raw.to_owned(),
            quoted: Word::any_quoted(&words),
            words,
        }
    }

    /// Says which dice each range among these words stands for.
    pub fn remark_on_ranges(&mut self, text: &str) {
        let numbers = text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_ascii_digit()));
        self.args
            .remarks
            .extend(numbers.filter_map(|range| Some(format!("{range} is {}", Expr::range(range)?))));
    }

    /// Reads some of the text as another kind of value.
    pub fn part<T: Reader<R>>(&mut self, text: &str) -> Result<T::Thing, Refusal> {
        T::read(&mut Reading::of(self.campaign, self.args, self.spec, text))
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
    pub(super) runs_on: bool,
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
            runs_on: T::RUNS_ON,
            read: |reading| Ok(Thing::of(&T::read(reading)?)),
            write: |thing, campaign| Ok(T::write(&thing.get()?, campaign)),
            suggest: None,
        }
    }
}

impl<T> Param<T> {
    /// Reads words as this parameter would on a line of their own command.
    pub fn read_alone<R: Rules>(self, campaign: &Campaign<R>, text: &str) -> Result<T::Thing, Refusal>
    where
        T: Reader<R>,
    {
        T::read(&mut Reading::of(campaign, &mut Args::default(), self.spec, text))
    }
}

impl<R: Rules> Slot<R> {
    /// Reads words into `args`.
    pub(super) fn read(
        &self,
        campaign: &Campaign<R>,
        args: &mut Args,
        words: &[Word],
        raw: &str,
    ) -> Result<(), Refusal> {
        let text = match (self.spec.shape, words) {
            // Quotes round the whole text only group it.
            (Shape::Text | Shape::Prose, [word]) if word.quoted && word.key.is_none() => word.text.clone(),
            (Shape::Text | Shape::Prose, _) => raw.trim().to_owned(),
            _ => joined(words),
        };
        let mut reading = Reading {
            own_names: OnceCell::new(),
            campaign,
            args,
            spec: self.spec,
            words: words.to_vec(),
            text,
            raw: raw.to_owned(),
            quoted: Word::any_quoted(words),
        };
        if self.spec.shape.is_numeric() {
            reading.remark_on_ranges(raw);
        }
        let thing = (self.read)(&mut reading)?;
        self.fill(campaign, args, thing)
    }

    /// A field's value is split into words again.
    pub(super) fn read_field(
        &self,
        campaign: &Campaign<R>,
        args: &mut Args,
        value: &str,
        quoted: bool,
    ) -> Result<(), Refusal> {
        let (words, text) = (split_words(value), value.trim().to_owned());
        let thing = (self.read)(&mut Reading {
            own_names: OnceCell::new(),
            campaign,
            args,
            spec: self.spec,
            words,
            raw: text.clone(),
            text,
            quoted,
        });
        self.fill(campaign, args, thing.map_err(|refusal| Refusal::Field(self.spec.key, Box::new(refusal)))?)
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
