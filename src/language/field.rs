//! Named values that the table can read and set: a character's fields and a campaign's settings.

use crate::language::prelude::*;

/// One field of `add` and `edit`. Fields are applied in the order that they are listed.
pub struct CharacterField<R: System> {
    pub key: &'static str,
    pub help: &'static str,
    pub get: fn(&Campaign<R>, &Character<R>) -> String,
    pub set: fn(&mut Play<R>, Id, &str) -> Played,
}

/// A field held at the given path in a character's build.
macro_rules! field {
    ($key:literal, $($path:ident).+, $help:literal) => {
        $crate::language::CharacterField {
            key: $key,
            help: $help,
            get: |_, character| character.build.$($path).+.to_string(),
            set: |play, id, text| {
                play.build_mut(id)?.$($path).+ = text.parse()?;
                Ok(())
            },
        }
    };
}
pub(crate) use field;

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
