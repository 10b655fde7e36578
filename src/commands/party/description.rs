//! `NAME RACE CLASS`: who a new character is to be.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::fields::{ALIGNMENT, HP, NAME, SPELLS};
use crate::{
    engine::{NewCharacter, Thing},
    language::{Reading, Word, joined, prelude::*, quote, reader},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Description {
    pub name: Option<String>,
    pub race: Option<String>,
    /// The class's id.
    pub class: Option<String>,
}

reader! {
    Described => Description,
    |reading| Description::read(reading),
    |Description { name, race, class }, _| [name.as_deref().map(quote), race.clone(), class.clone()].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl Description {
    /// Race and class come last, in either order, and may be two words: "magic user".
    fn read<R: Rules>(reading: &Reading<R>) -> Result<Self, Refusal> {
        let (mut found, classes, mut name) =
            (Self::default(), R::classes(reading.campaign), &reading.words[..]);
        let is_open = |key, found: &Option<String>| found.is_none() && reading.args.thing(key).is_none();
        'peel: loop {
            for taken in [2, 1] {
                let Some((head, tail)) = name.len().checked_sub(taken).map(|at| name.split_at(at)) else {
                    continue;
                };
                let typed = words::fold(&joined(tail));
                let is = |word: &str| words::fold(word) == typed && tail.iter().all(|word| !word.quoted);
                if let Some(race) = R::RACES.iter().find(|race| is(race) && is_open("race", &found.race)) {
                    found.race = Some((*race).to_owned());
                } else if let Some(names) = classes
                    .iter()
                    .find(|names| names.iter().any(|name| is(name)) && is_open("class", &found.class))
                {
                    found.class = names.first().cloned();
                } else {
                    continue;
                }
                name = head;
                continue 'peel;
            }
            break;
        }
        let ids = classes.iter().filter_map(|names| names.first().map(String::as_str));
        refuse_slips(name, &R::RACES.iter().copied().chain(ids).collect::<Vec<_>>())?;
        Ok(Self { name: (!name.is_empty()).then(|| joined(name)), ..found })
    }

    /// With the fields that the rule set needs before it rolls.
    pub fn with_fields<R: Rules>(self, args: &Args) -> Result<NewCharacter, Refusal> {
        fn field<T: DeserializeOwned>(args: &Args, key: &str) -> Result<Option<T>, Refusal> {
            args.thing(key).map(Thing::get).transpose()
        }
        if self.name.is_some() && args.has(NAME) {
            refuse!("The name is given twice. Give it once.");
        }
        let scores = R::SCORES.iter().filter_map(|key| {
            Some(field(args, key).transpose()?.map(|score: Score| (*key, Bounded::clamped(score.get()))))
        });
        Ok(NewCharacter {
            name: self.name.or(args.opt(NAME)?),
            race: self.race.or(field(args, "race")?),
            class: self.class.or(field(args, "class")?),
            level: field(args, "level")?.unwrap_or_default(),
            alignment: args.opt(ALIGNMENT)?.flatten(),
            standing: Standing::Present,
            scores: scores.collect::<Result<_, _>>()?,
            has_hp: args.has(HP),
            book: args.opt(SPELLS)?,
            signatures: field(args, "signature")?,
        })
    }
}

/// A mistyped or unknown race or class must not quietly become part of the name.
fn refuse_slips(name: &[Word], kinds: &[&str]) -> Result<(), Refusal> {
    let [first, .., last] = name else { return Ok(()) };
    let bare = || name.iter().filter(|word| !word.quoted);
    let near = |word: &Word| {
        kinds
            .iter()
            .any(|kind| strsim::damerau_levenshtein(&words::fold(&word.text), &words::fold(kind)) <= 1)
    };
    let lower = |word: &Word| word.text.starts_with(char::is_lowercase);
    if bare().any(|word| lower(word) && near(word))
        || (!last.quoted && lower(last) && (first.quoted || !lower(first)))
    {
        refuse!(
            "'{}' is not a name followed by a race and a class. Those are {}. If it is all one name, put it in double quotes.",
            words::excerpt(&joined(name)),
            listed(kinds, "and")
        );
    }
    Ok(())
}
