//! Takes the words of a group of foes apart into a count, a personal name and the name of a kind.

use crate::{
    core::{
        engine::prelude::*,
        language::{KeyValues, Word, joined},
    },
    values::{leading_count, quantity, trailing_count},
};

/// Where the words of a group come from, which changes how they are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupSyntax {
    Typed,
    /// The words were typed for an NPC. Only a whole name is a listed kind, and any other is a person's.
    Person,
    /// The words are from a list or a format 1 save, where `ac=` is ascending.
    Stored,
}

/// The words of a group other than its fields, taken apart.
pub(super) struct GroupPhrase {
    pub count: Option<Expr>,
    /// The "ogre" of "Grok the ogre".
    pub kind_name: String,
    /// The "Grok" of "Grok the ogre", or the value of `name=`.
    pub personal_name: Option<String>,
    /// Whether any of the words is in quotes, which vouches for a name that looks like a mistake.
    quoted: bool,
    /// Whether no count or personal name was looked for, because the words begin with a quote or are a listed name.
    is_literal: bool,
    /// Whether the count may be more than one and the name is not quoted, so that it is taken for a plural.
    pub is_plural: bool,
}

impl GroupPhrase {
    pub(super) fn read(
        campaign: &Campaign,
        text: &str,
        words: &[Word],
        fields: &KeyValues,
    ) -> Result<Self, Refusal> {
        let whole = joined(words);
        let is_monster = |name: &str| text::find_exact(name, campaign.monster_list()).is_some();
        let is_literal = words.first().is_some_and(|first| first.quoted) || is_monster(&whole);
        let without_article = text::without_leading(&whole, &["the"]);
        // "The three orcs" has a count, but "the two headed troll" and "the One Eye" are names.
        let is_name = |(_, rest): &(Expr, &str)| {
            let is_compound = rest.split(' ').next().is_some_and(|word| word.ends_with("ed"))
                && text::singular(rest) == *rest;
            without_article.len() < whole.len()
                && (is_compound || without_article.starts_with(char::is_uppercase))
        };
        let counted = leading_count(without_article)
            .filter(|counted| !is_name(counted))
            .or_else(|| trailing_count(without_article).map(|(name, count)| (count, name)));
        let (count, mut name) = match counted {
            _ if is_literal => (None, whole.trim()),
            Some((count, name)) => (Some(count), name),
            None => (None, without_article),
        };
        if !name.contains(char::is_alphabetic) || name.parse::<Expr>().is_ok() {
            refuse!(
                "'{}' names no monster. A comma starts the next foe, as in: 6 goblins, ogre hp=20",
                text::excerpt(text)
            );
        }
        // A first word that looks like a count and was not taken for one is refused as a bad number.
        let first = name.split(' ').next().unwrap_or(name);
        if count.is_none() && !is_literal && first.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            quantity(first)?;
        }
        let mut personal_name = fields.text("name");
        if let Some((before, kind)) = text::split_at_word(name, "the")
            && !is_literal
            && fields.get("hd").is_none()
            && (is_monster(kind) || is_title(campaign, kind))
        {
            personal_name = personal_name.or(Some(before));
            name = kind;
        }
        let quoted = Word::any_quoted(words);
        let is_plural = !quoted && count.as_ref().is_some_and(|count| count.constant() != Some(1));
        if personal_name.is_some() && is_plural {
            refuse!("A name is for one creature. List each on its own.");
        }
        let personal_name = personal_name.map(str::to_owned);
        Ok(Self { count, kind_name: name.to_owned(), personal_name, quoted, is_literal, is_plural })
    }

    /// Refuses a person's name that ends in a class, such as `Odo cleric`, unless something shows that it is a name.
    pub(super) fn refuse_class_in_name(
        &self,
        campaign: &Campaign,
        fields: &KeyValues,
    ) -> Result<(), Refusal> {
        let name = &self.kind_name;
        let has_rank = fields.get("class").is_some() || fields.get("hd").is_some();
        if !(self.quoted || self.is_literal || has_rank || is_title(campaign, name))
            && let Some((_, last)) = name.rsplit_once(' ')
            && let Some(class) = campaign
                .classes()
                .find(|class| text::find_exact(last, class.names()).is_some())
                .map(|class| &class.name)
        {
            refuse!(
                "Is all of '{name}' a name? For a class, write it after the name alone: class={class}. Otherwise put the name in double quotes."
            );
        }
        Ok(())
    }

    /// Refuses a new monster's name that holds a number or "and", and so is probably a list without its comma.
    pub(super) fn refuse_several_names(&self) -> Result<(), Refusal> {
        let begins_foe =
            |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || word.eq_ignore_ascii_case("and");
        if !self.quoted && self.kind_name.split(' ').any(begins_foe) {
            refuse!(
                "'{}' reads as more than one monster. If it is one name, put it in double quotes.",
                text::excerpt(&self.kind_name)
            );
        }
        Ok(())
    }

    /// Refuses `goblins` if neither a count nor a list of hit points says how many there are.
    pub(super) fn refuse_uncounted_plural(
        &self,
        listed_name: &str,
        fields: &KeyValues,
    ) -> Result<(), Refusal> {
        let name = &self.kind_name;
        let noun = listed_name.rsplit(' ').next().unwrap_or_default();
        let typed_noun = text::fold(name.rsplit(' ').next().unwrap_or(name));
        let is_counted = self.count.is_some() || fields.text("hp").is_some_and(|hp| hp.contains(','));
        if !is_counted && typed_noun != text::fold(noun) && typed_noun == text::fold(&text::plural(noun)) {
            refuse!("How many {name}? Give a number or dice, as in: 6 {name}");
        }
        Ok(())
    }
}

pub(super) fn is_title(campaign: &Campaign, name: &str) -> bool {
    text::find_exact(name, &campaign.library.titles).is_some()
}
