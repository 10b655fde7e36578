//! Macros that save a type as the same text that users type for it.

/// Implements serde for a type through its `FromStr` and `Display`, so files hold what users type.
macro_rules! saved_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::text::from_text_or_number(deserializer)
            }
        }
    };
}
pub(crate) use saved_as_text;

/// Reads a value that people write as text or as a bare number, such as `"4+1"` or `4`.
pub fn from_text_or_number<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    let value: serde_json::Value = serde::Deserialize::deserialize(deserializer)?;
    value.as_str().map_or_else(|| value.to_string().parse(), str::parse).map_err(serde::de::Error::custom)
}

/// Reads one of `words`, and gives its index. All the enums of `keywords!` share this, so it is compiled once.
pub fn index_of_word<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
    words: &'static [&'static str],
) -> Result<usize, D::Error> {
    let read: String = serde::Deserialize::deserialize(deserializer)?;
    words.iter().position(|word| *word == read).ok_or_else(|| serde::de::Error::unknown_variant(&read, words))
}

/// Declares an enum that is typed, shown and saved as the given words. The string after its name is what an
/// error calls it. A unique prefix of a word is enough when it is typed.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident $what:literal { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::text::LookupError;

            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                $crate::text::find_index($what, typed, Self::WORDS).map(|index| Self::ALL[index])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.word())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::text::index_of_word(deserializer, Self::WORDS).map(|index| Self::ALL[index])
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                self.word()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}
pub(crate) use keywords;
