//! Named values that the table can read and set: a character's fields and a campaign's settings.

use super::{AnyParam, Change, Command, Figure, Param, Reader, Signed, Slot};
use crate::engine::{Thing, prelude::*};

type Get<R> = Box<dyn Fn(&Campaign<R>, &Character<R>) -> String>;
type Set<R> = Box<dyn Fn(&mut Play<R>, Id, &Thing) -> Played>;

/// One field of `add` and `edit`. Fields are applied in the order that they are listed.
pub struct CharacterField<R: Rules> {
    pub slot: Slot<R>,
    pub help: &'static str,
    pub get: Get<R>,
    pub set: Set<R>,
}

impl<R: Rules> CharacterField<R> {
    pub fn new<T: Reader<R>>(
        param: Param<T>,
        help: &'static str,
        get: impl Fn(&Campaign<R>, &Character<R>) -> T::Thing + 'static,
        set: impl Fn(&mut Play<R>, Id, T::Thing) -> Played + 'static,
    ) -> Self {
        Self {
            slot: param.slot(),
            help,
            get: Box::new(move |campaign, character| T::write(&get(campaign, character), campaign)),
            set: Box::new(move |play, id, thing| set(play, id, thing.get()?)),
        }
    }

    /// A number, which a signed value moves up or down.
    pub fn figure<T: Reader<R, Thing: Figure>>(
        param: Param<Signed<T>>,
        help: &'static str,
        get: impl Fn(&Character<R>) -> T::Thing + Copy + 'static,
        set: impl Fn(&mut Play<R>, Id, T::Thing) -> Played + 'static,
    ) -> Self {
        Self::new(
            param,
            help,
            move |_, character| Change::To(get(character)),
            move |play, id, change| {
                let new = change.of(get(play.character(id)?))?;
                set(play, id, new)
            },
        )
    }

    /// A number that is just one part of the build.
    pub fn number<const MIN: i64, const MAX: i64>(
        key: &'static str,
        help: &'static str,
        part: fn(&mut R::Build) -> &mut Bounded<MIN, MAX>,
    ) -> Self {
        Self::figure(
            Param::<Signed<Bounded<MIN, MAX>>>::field(key),
            help,
            move |character| *part(&mut character.build.clone()),
            move |play, id, value| {
                *part(play.build_mut(id)?) = value;
                Ok(())
            },
        )
    }

    /// A field that is just one part of the build.
    pub fn part<T: Reader<R, Thing = T> + Clone>(
        key: &'static str,
        help: &'static str,
        part: fn(&mut R::Build) -> &mut T,
    ) -> Self {
        let set = move |play: &mut Play<R>, id, value| {
            *part(play.build_mut(id)?) = value;
            Ok(())
        };
        Self::new(
            Param::<T>::field(key),
            help,
            move |_, character| part(&mut character.build.clone()).clone(),
            set,
        )
    }

    pub fn key(&self) -> &'static str {
        self.slot.spec.key
    }
}

pub struct Setting<R: Rules> {
    pub name: &'static str,
    pub help: &'static str,
    /// The usual values, for a picker.
    pub values: &'static [&'static str],
    pub get: fn(&Campaign<R>) -> String,
    pub set: fn(&mut Campaign<R>, &str) -> Result<(), Refusal>,
}

/// A setting held at the given path in the campaign.
macro_rules! setting {
    ($name:literal, $($path:ident).+, $values:expr, $help:literal) => {
        $crate::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            get: |campaign| campaign.$($path).+.to_string(),
            set: |campaign, text| {
                campaign.$($path).+ = text.parse()?;
                Ok(())
            },
        }
    };
}
pub(crate) use setting;

/// What a rule set adds to the language.
pub trait Vocabulary: Rules {
    /// The whole command table, the shared commands included, by group.
    fn commands() -> &'static [Command<Self>];
    /// Its own fields of a character: the usual ones first, up to `spells`.
    fn fields() -> Vec<CharacterField<Self>>;
    fn settings() -> Vec<Setting<Self>>;
}
