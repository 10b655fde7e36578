//! Works out which item of the price list a name means, so that a rusty sword fights as a sword.
//!
//! A name is tried whole, then with a measure ("100' of rope") or a container ("flask of oil"), and last by
//! its final noun. A name that matches nothing is still an item, with no figures. Names are read when an item
//! is made, here and in `magic_items.rs`. After that the rules look only at the item's fields.

use super::{Item, ItemKind, Library, ListedItem, Material, library::ItemNameTarget};
use crate::{
    text::{self, CollectVec, fold},
    values::{
        bounded::{Amount, Bonus, Small},
        leading_count,
    },
};

/// Words for a container or a portion, which add nothing to a listed item, as in "4 flasks of oil".
pub const CONTAINER_WORDS: &[&str] = &[
    "flask", "vial", "bottle", "pint", "quart", "skin", "suit", "set", "coil", "length", "sprig", "bunch",
    "bud", "clove", "bundle", "quiver", "case", "pack",
];

/// How a name relates to the price list.
#[derive(Clone, Copy, Debug)]
pub enum NameMatch<'a> {
    /// A listed item and how many of it the name stands for. Two weeks' rations are two of a week's.
    Listed(&'a ListedItem, i64),
    /// One of a listed item's `kinds`, which keeps its own name: a cudgel is a club.
    Kind(&'a ListedItem),
    /// A listed item with something more to it, and so with no list price: elven chainmail.
    Variety(&'a ListedItem),
    /// Nothing on the list.
    New,
}

impl<'a> NameMatch<'a> {
    pub fn listed_item(self) -> Option<&'a ListedItem> {
        match self {
            Self::Listed(listed, _) | Self::Kind(listed) | Self::Variety(listed) => Some(listed),
            Self::New => None,
        }
    }
}

/// Reads a leading length or time, as in "50' of rope" or "a week's rations". Returns the amount, its unit
/// ("feet" or "days") and the name of what is measured.
pub fn leading_measure(text: &str) -> Option<(i64, &'static str, &str)> {
    let first_word =
        text.split_once(' ').and_then(|(word, rest)| Some((text::parse_number_words(word)?, rest)));
    let (digits, after_digits) = split_digits(text);
    let (amount, rest) =
        first_word.unwrap_or((digits.parse::<Amount>().map_or(1, Amount::get), after_digits));
    let rest = rest.trim_start_matches([' ', '-']);
    let (unit, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let (size, unit) = match fold(unit).as_str() {
        "ft" | "foot" | "feet" => (1, "feet"),
        "" if matches!(unit, "'" | "’" | "′") => (1, "feet"),
        "day" | "days" => (1, "days"),
        "week" | "weeks" | "wk" | "wks" => (7, "days"),
        _ => return None,
    };
    Some((amount * size, unit, text::without_leading(rest, &["worth", "of"])))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// Finds the first magic bonus in a name, as in "sword +1", "+1 sword" or "sword +1 of light". Returns the
/// text before it, the bonus and the text after it. "1d6+1", "a-10-foot pole" and "sword (+1)" have none.
pub fn bonus_in(name: &str) -> Option<(&str, Bonus, &str)> {
    name.match_indices(['+', '-', '−', '–']).find_map(|(start, sign)| {
        let before = &name[..start];
        let (digits, after) = split_digits(&name[start + sign.len()..]);
        let size = digits.parse::<Bonus>().ok()?.get();
        let stands_alone = !before.ends_with(|c: char| c.is_ascii_digit())
            && !after.starts_with(|c: char| c.is_alphabetic() || c == '-');
        let in_brackets = before.matches('(').count() > before.matches(')').count();
        let bonus = Bonus::clamped(if sign == "+" { size } else { -size });
        (stands_alone && size != 0 && !in_brackets).then(|| (before.trim_end(), bonus, after))
    })
}

/// The words before a name's bonus, or after it if the bonus comes first. "sword +1 of light" gives "sword".
pub fn stem(name: &str) -> &str {
    bonus_in(name).map_or(name, |(before, _, after)| if before.is_empty() { after.trim() } else { before })
}

impl Library {
    /// Rebuilds `item_names`. Where two names are the same, a name or an alias beats one of the `kinds`, a
    /// singular beats a plural, and an earlier item beats a later one. So the winners are inserted last.
    pub(super) fn index_listed_items(&mut self) {
        self.item_names.clear();
        for (is_kind, in_plural) in [(true, true), (true, false), (false, true), (false, false)] {
            for (index, listed) in self.listed_items.iter().enumerate().rev() {
                let names: Vec<&String> = if is_kind {
                    listed.kinds.iter().collect_vec()
                } else {
                    listed.aliases.iter().chain([&listed.name]).collect_vec()
                };
                for name in names {
                    let forms = if in_plural {
                        vec![text::plural(name), format!("{name}s")]
                    } else {
                        vec![name.clone()]
                    };
                    self.item_names
                        .extend(forms.iter().map(|form| (fold(form), ItemNameTarget { index, is_kind })));
                }
            }
        }
    }

    /// Matches a name that is, with nothing added, one of a listed item's names or their plurals.
    pub(super) fn whole_name(&self, name: &str) -> Option<NameMatch<'_>> {
        let target = self.item_names.get(&fold(name))?;
        let listed = self.listed_items.get(target.index)?;
        Some(if target.is_kind { NameMatch::Kind(listed) } else { NameMatch::Listed(listed, 1) })
    }

    /// Matches a whole name, which may have a measure or a container. The result is `Listed` or `Kind`.
    pub fn listed(&self, name: &str) -> Option<NameMatch<'_>> {
        self.whole_name(name)
            .or_else(|| self.listed_by_measure(name))
            .or_else(|| self.listed_in_container(name))
    }

    /// Matches "100' of rope" as two of the listed 50 ft rope. The measure must be a whole multiple.
    fn listed_by_measure(&self, name: &str) -> Option<NameMatch<'_>> {
        let (amount, unit, measured) = leading_measure(name)?;
        let listed = self.whole_name(measured)?.listed_item()?;
        let (each, listed_unit, _) = leading_measure(&listed.name)?;
        let is_multiple = listed_unit == unit && each > 0 && amount > 0 && amount % each == 0;
        is_multiple.then(|| NameMatch::Listed(listed, amount / each))
    }

    /// Matches "quiver of arrows" or "oil flask" as one bundle of the listed item.
    fn listed_in_container(&self, name: &str) -> Option<NameMatch<'_>> {
        let is_container = |word: &str| text::find_exact(word, CONTAINER_WORDS).is_some();
        let (first, after_first) = name.split_once(' ')?;
        let (before_last, last) = name.rsplit_once(' ')?;
        // A crossbow case holds no crossbow, and an arrow case no arrows.
        if text::has_word(last, &["case", "quiver", "pack"]) {
            return None;
        }
        let contents = if is_container(first) {
            text::without_leading(after_first, &["of"])
        } else if is_container(last) {
            before_last
        } else {
            return None;
        };
        match self.whole_name(contents)? {
            NameMatch::Listed(listed, _) => Some(NameMatch::Listed(listed, listed.bundle.get())),
            other => Some(other),
        }
    }

    /// Matches any name. If it is not listed whole, the noun at the end of its head says what it is: the head
    /// of "rusty short sword of woe" is "rusty short sword", which is a variety of short sword.
    pub fn match_name(&self, name: &str) -> NameMatch<'_> {
        const TAIL_STARTS: [&str; 9] =
            [" of ", "(", " vs", " named ", " called ", " with ", " to ", " from ", " in "];
        let has_bonus = bonus_in(name).is_some();
        if !has_bonus && let Some(whole) = self.listed(name) {
            return whole;
        }
        // The length in "50' of silk rope" is dropped, so that its "of" does not end the head.
        let phrase = match leading_measure(stem(name)) {
            Some((_, "feet", measured)) if measured.contains(' ') => measured.to_lowercase(),
            _ => stem(name).to_lowercase(),
        };
        let head_end = TAIL_STARTS.iter().filter_map(|start| phrase.find(start)).min();
        let head = phrase[..head_end.unwrap_or(phrase.len())].trim_end();
        let tail = &phrase[head.len()..];
        let has_tail_words = tail.starts_with(' ') && !tail.starts_with(" (");
        let is_in_days = matches!(leading_measure(head), Some((_, "days", _)));

        // The longest ending of the head is tried first, so that "short sword" beats "sword".
        let word_starts = head.match_indices([' ', '-']).map(|(gap, _)| gap + 1);
        for noun in [0].into_iter().chain(word_starts).map(|start| &head[start..]) {
            let Some(listed) = self.listed(noun).and_then(NameMatch::listed_item) else { continue };
            let stands_alone = noun.len() == head.len() && !has_tail_words;
            let is_certain = stands_alone || has_bonus || text::find_exact(noun, &listed.vague).is_none();
            // Three days of rations are not a week of them.
            let is_other_amount = is_in_days && leading_measure(&listed.name).is_some();
            // A sword of woe is a sword, but an oil of slipperiness is not lamp oil.
            let keeps_its_use = !has_tail_words || has_bonus || listed.item().is_equipment();
            if is_certain && !is_other_amount && keeps_its_use {
                return NameMatch::Variety(listed);
            }
        }
        NameMatch::New
    }

    /// Splits `name` in two, if it is two listed items that were typed with no comma between them.
    pub fn split_two_items<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        if self.listed(name).is_some() {
            return None;
        }
        let is_certain = |name: &str| {
            let listed = self.listed(name).and_then(NameMatch::listed_item);
            listed.is_some_and(|listed| text::find_exact(name, &listed.vague).is_none())
        };
        let without_count = |second| leading_count(second).map_or(second, |(_, rest)| rest);
        let mut splits = name.match_indices(' ').map(|(gap, _)| (&name[..gap], &name[gap + 1..]));
        splits.find(|(first, second)| is_certain(first) && self.listed(without_count(second)).is_some())
    }

    /// An item that has only a name and a bonus. The name is put in standard form: "+1 swords" is "sword +1".
    fn bare_item(&self, name: &str) -> Item {
        let Some((before, bonus, after)) = bonus_in(name) else { return Item::named(name) };
        let tail = if before.is_empty() { "" } else { after };
        let stem = match self.listed(stem(name)) {
            Some(NameMatch::Listed(listed, 1)) => &listed.name,
            _ => stem(name),
        };
        let item = Item::named(format!("{stem} {:+}{tail}", bonus.get()));
        // In "spear +2 vs giants", the bonus counts only against giants.
        let is_bane = tail.split_whitespace().next().is_some_and(|word| text::has_word(word, text::VERSUS));
        if is_bane { item } else { Item { bonus, ..item } }
    }

    /// Makes an item from its name and the price list. `item_from_name` adds what the list of finds says.
    pub(super) fn item_from_price_list(&self, name: &str) -> Item {
        let bare = self.bare_item(name);
        let name_match = self.match_name(&bare.name);
        let item = self.recognise(bare);
        let is_magic_kind = matches!(item.kind, ItemKind::Wand | ItemKind::Scroll(_) | ItemKind::Potion);
        match name_match {
            NameMatch::Listed(listed, count) => listed.item().with_count(count),
            NameMatch::Kind(listed) | NameMatch::Variety(listed) if !is_magic_kind => {
                item.with_figures_of(listed)
            }
            _ => item,
        }
    }

    /// Fills in what an item's name implies: its magic, and whether it is ammunition, food or silver.
    pub(super) fn recognise(&self, item: Item) -> Item {
        let name = item.base().to_lowercase();
        let mut item = self.recognise_magic(item);
        let ends_the_name = |shot: &&String| {
            let start = stem(&name).strip_suffix(&shot.to_lowercase());
            start.is_some_and(|start| start.is_empty() || start.ends_with(' '))
        };
        if item.kind == ItemKind::Other
            && let Some(shot) = self.ammunition.iter().find(ends_the_name)
        {
            item.kind = ItemKind::Ammunition(shot.clone());
        }
        if let Some((days, "days", measured)) = leading_measure(&name)
            && item.days.get() == 0
        {
            let listed = self.listed(measured).and_then(NameMatch::listed_item);
            if text::has_word(measured, &["food"]) || listed.is_some_and(|listed| listed.days.get() > 0) {
                item.days = Small::clamped(days);
            }
        }
        if text::has_word(&item.name.replace(['-', '/'], " "), &["silver", "silvered"]) {
            item.material.get_or_insert(Material::Silver);
        }
        item
    }
}
