//! What the game's lists know.

/// Both take a few words in lower case, singular or plural, and give the listed name. Only a whole name
/// or alias should match, since most of what is asked is ordinary prose.
pub trait Known {
    fn monster(&self, words: &str) -> Option<String>;
    fn item(&self, words: &str) -> Option<String>;
}

/// No lists at all.
impl Known for () {
    fn monster(&self, _: &str) -> Option<String> {
        None
    }

    fn item(&self, _: &str) -> Option<String> {
        None
    }
}
