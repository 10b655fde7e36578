//! `ArgReader`, which turns words into a value and back, and `Slot`, which holds a parameter with its reader
//! so that a command can list parameters of different types together.

use std::{cell::OnceCell, collections::HashSet, str::FromStr};

use serde::Serialize;

use super::{Args, Argument, Param, ParamSpec, Selection, Shape, Word, joined, split_words};
use crate::{
    core::engine::{ArgType, ArgValue, prelude::*},
    values::{TimeSpan, Unit},
};

/// The words of one argument, with the context that a reader needs to understand them.
pub struct ArgInput<'a> {
    pub campaign: &'a Campaign,
    /// The arguments read so far. Names are read first, then fields and flags, then the rest in order.
    pub args: &'a mut Args,
    pub spec: ParamSpec,
    pub words: Vec<Word>,
    /// The words without their quotes. For a parameter that takes the rest of the line, they are as typed.
    pub text: String,
    /// The words exactly as typed, with their quotes.
    pub raw: String,
    /// Whether any word was in double quotes, which tells a reader to take it literally.
    pub quoted: bool,
    /// The folded names in the actor's pack, once a list of gear has needed them.
    pub(super) pack_names: OnceCell<HashSet<String>>,
}

impl<'a> ArgInput<'a> {
    pub(super) fn of(campaign: &'a Campaign, args: &'a mut Args, spec: ParamSpec, raw: &str) -> Self {
        let words = split_words(raw);
        Self {
            pack_names: OnceCell::new(),
            campaign,
            args,
            spec,
            text: joined(&words),
            raw: raw.to_owned(),
            quoted: Word::any_quoted(&words),
            words,
        }
    }

    /// Adds a remark for each range in `text`, such as `2-12`, to say which dice it stands for.
    pub fn remark_on_ranges(&mut self, text: &str) {
        let numbers = text.split(' ').map(|word| word.trim_matches(|c: char| !c.is_ascii_digit()));
        self.args
            .remarks
            .extend(numbers.filter_map(|range| Some(format!("{range} is {}", Expr::range(range)?))));
    }

    /// Reads some of the text as another kind of value.
    pub fn part<T: ArgReader>(&mut self, text: &str) -> Result<T::Value, Refusal> {
        T::read(&mut ArgInput::of(self.campaign, self.args, self.spec, text))
    }
}

pub trait ArgReader: Argument {
    fn read(input: &mut ArgInput) -> Result<Self::Value, Refusal>;
    /// Writes the value as a referee would type it.
    fn write(value: &Self::Value, campaign: &Campaign) -> String;
}

impl<T: FromStr<Err: Into<Refusal>> + ToString + ArgType> Argument for T {
    type Value = T;
}

impl<T: FromStr<Err: Into<Refusal>> + ToString + ArgType> ArgReader for T {
    fn read(input: &mut ArgInput) -> Result<T, Refusal> {
        input.text.parse().map_err(Into::into)
    }

    fn write(value: &T, _: &Campaign) -> String {
        value.to_string()
    }
}

type Suggest = Box<dyn Fn(&Campaign, &Args) -> Vec<Choice> + Send + Sync>;

/// A parameter together with its reader, with the type of its value erased.
pub struct Slot {
    pub spec: ParamSpec,
    /// The reader's `Argument::TAKES_MANY_WORDS`.
    pub(super) takes_all_words: bool,
    read: fn(&mut ArgInput) -> Result<ArgValue, Refusal>,
    pub(super) write: fn(&ArgValue, &Campaign) -> Result<String, Refusal>,
    /// Lists the values that a picker offers, given the arguments already read.
    pub(super) suggest: Option<Suggest>,
}

pub trait AnyParam {
    fn slot(&self) -> Slot;
}

impl<T: ArgReader> AnyParam for Param<T> {
    fn slot(&self) -> Slot {
        Slot {
            spec: self.spec,
            takes_all_words: T::TAKES_MANY_WORDS,
            read: |input| Ok(ArgValue::new(T::read(input)?)),
            write: |value, campaign| Ok(T::write(&value.get()?, campaign)),
            suggest: None,
        }
    }
}

impl<T> Param<T> {
    /// Reads `text` as this parameter, with no other arguments for context.
    pub fn read_alone(self, campaign: &Campaign, text: &str) -> Result<T::Value, Refusal>
    where
        T: ArgReader,
    {
        T::read(&mut ArgInput::of(campaign, &mut Args::default(), self.spec, text))
    }
}

impl Slot {
    /// Reads `words` into `args`. `raw` is the part of the line that they span.
    pub(super) fn read(
        &self,
        campaign: &Campaign,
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
        let mut input = ArgInput {
            words: words.to_vec(),
            text,
            raw: raw.to_owned(),
            quoted: Word::any_quoted(words),
            ..ArgInput::of(campaign, args, self.spec, "")
        };
        if self.spec.shape.is_numeric() {
            input.remark_on_ranges(raw);
        }
        let value = (self.read)(&mut input)?;
        self.fill(campaign, args, value)
    }

    /// Reads the value of a `key=value` field into `args`. A refusal names the field.
    pub(super) fn read_field(
        &self,
        campaign: &Campaign,
        args: &mut Args,
        typed: &str,
        quoted: bool,
    ) -> Result<(), Refusal> {
        let text = typed.trim().to_owned();
        let mut input =
            ArgInput { raw: text.clone(), text, quoted, ..ArgInput::of(campaign, args, self.spec, typed) };
        let value =
            (self.read)(&mut input).map_err(|refusal| Refusal::Field(self.spec.key, Box::new(refusal)))?;
        self.fill(campaign, args, value)
    }

    /// Stores a value in `args`. If the value names creatures, their ids are looked up and stored too.
    pub(super) fn fill(&self, campaign: &Campaign, args: &mut Args, value: ArgValue) -> Result<(), Refusal> {
        if let Shape::Who { among, many } = self.spec.shape {
            args.named.push((self.spec.key, campaign.ids_of(&value.get::<Vec<Selection>>()?, among, many)?));
        }
        args.values.insert(self.spec.key.to_owned(), value);
        Ok(())
    }

    /// The values that a picker or a completion offers for this parameter.
    pub(super) fn choices(&self, campaign: &Campaign, args: &Args) -> Vec<Choice> {
        match (&self.suggest, self.spec.shape) {
            (Some(suggest), _) => suggest(campaign, args),
            (_, Shape::Who { among, many }) => erase_types(campaign.name_choices(among, many, args.actor())),
            (_, Shape::OneOf(words)) => erase_types(words.iter().map(|word| Choice::new(word, ""))),
            (_, Shape::Flag) => erase_types([Choice::labelled(true, self.spec.key, "")]),
            (_, Shape::Span) => erase_types(
                [Unit::Round, Unit::Turn, Unit::Hour, Unit::Day]
                    .map(|unit| Choice::new(TimeSpan::one(unit), "")),
            ),
            _ => Vec::new(),
        }
    }
}

pub(super) fn erase_types<T: Serialize + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = Choice<T>>,
) -> Vec<Choice> {
    choices.into_iter().map(|choice| choice.map(ArgValue::new)).collect_vec()
}
