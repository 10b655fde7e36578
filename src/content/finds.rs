//! From the treasure list to an item, and what the players take it for.

use super::{
    Bane, Enchantment, Find, Item, ItemKind, Library, Monster, Power, Wielders, bonus_in, leading_count, stem,
};
use crate::{
    bounded::{Bonus, is_default},
    words::{self, fold},
};

impl Find {
    /// Gives its figures to an item that has its name.
    fn enchant(&self, item: Item) -> Item {
        let is_scroll = matches!(item.kind, ItemKind::Scroll(_)) && !self.magic.powers.is_empty();
        let mut magic = if is_default(&self.magic) { item.magic.clone() } else { self.magic.clone() };
        if magic.users == Wielders::Anyone {
            magic.users = item.magic.users;
        }
        Item {
            kind: if is_scroll { ItemKind::Scroll(Vec::new()) } else { item.kind },
            modifiers: if is_default(&self.modifiers) { item.modifiers } else { self.modifiers },
            charges: item.charges.or(self.charges).or(magic.daily),
            note: if item.note.is_empty() { self.note.clone() } else { item.note },
            magic,
            ..item
        }
    }
}

impl<Class> Library<Class> {
    /// Every whole name of a find. A later one takes the name from an earlier, but no mere note on
    /// one sword +1 is true of them all.
    pub(super) fn index_finds(&mut self) {
        self.find_names.clear();
        let named = self.finds.iter().enumerate().filter(|(_, find)| {
            find.acts() || bonus_in(&find.name).is_none_or(|(.., tail)| !tail.is_empty())
        });
        for (at, find) in named {
            for name in [&find.name].into_iter().chain(words::Named::aliases(find)) {
                self.find_names.extend([name.clone(), words::plural(name)].map(|name| (fold(&name), at)));
            }
        }
    }

    pub fn find_called(&self, name: &str) -> Option<&Find> {
        self.finds.get(*self.find_names.get(&fold(name))?)
    }

    /// With all that its name and the treasure list say of it, apart from any disguise.
    pub fn enchanted(&self, item: Item) -> Item {
        let item = self.recognise(item);
        match self.find_called(&item.name) {
            Some(find) => find.enchant(item),
            None => item,
        }
    }

    /// One item of this name, with all that the lists and the name say of it.
    pub fn item_called(&self, name: &str) -> Item {
        let item = self.item_named(name);
        match self.find_called(&item.name).or_else(|| self.find_called(name)) {
            Some(find) => self.disguise(find.enchant(self.item_named(&find.name)), find.seems.as_deref()),
            None => self.passing_for_twin(self.with_other_plus(item)),
        }
    }

    /// A ring of protection +2 is the listed ring, with +2 for each of its figures.
    fn with_other_plus(&self, mut item: Item) -> Item {
        let listed = self.find_called(stem(&item.name)).filter(|_| item.bonus.get() != 0);
        if let Some(find) =
            listed.filter(|find| [find.modifiers.ac, find.modifiers.saves] != [Bonus::default(); 2])
        {
            item.modifiers = find.modifiers;
            let figures = [&mut item.modifiers.ac, &mut item.modifiers.saves];
            figures.into_iter().filter(|figure| figure.get() != 0).for_each(|figure| *figure = item.bonus);
        }
        item
    }

    /// What is called cursed or poisoned, or is a listed item with a minus, seems to be its harmless twin.
    /// Poison on a blade is no secret from its bearer.
    fn passing_for_twin(&self, mut item: Item) -> Item {
        let is_arms = matches!(item.kind, ItemKind::Weapon(_) | ItemKind::Ammunition(_));
        let is_telling = |word: &str| fold(word) == "cursed" || (fold(word) == "poisoned" && !is_arms);
        let plain = item.name.split(' ').filter(|word| !is_telling(word)).collect::<Vec<_>>().join(" ");
        let is_listed = self.listed(stem(&plain)).is_some() || self.find_called(stem(&plain)).is_some();
        let twin = match bonus_in(&plain) {
            Some((before, bonus, after)) if bonus.get() < 0 && (is_listed || plain != item.name) => {
                format!("{before} {:+}{after}", -bonus.get())
            }
            _ if plain != item.name && !plain.is_empty() => plain,
            _ => return item,
        };
        item.magic.cursed |= item.name.split(' ').any(|word| fold(word) == "cursed");
        self.disguise(item, Some(&twin))
    }

    /// "20 arrows", as a list writes it.
    pub fn stock(&self, text: &str) -> Item {
        let counted = leading_count(text)
            .filter(|_| self.listed(text).is_none())
            .and_then(|(count, name)| Some((count.constant()?, words::singular(name))));
        counted.map_or_else(
            || self.item_called(text),
            |(count, name)| self.item_called(&name).times(count.max(1)),
        )
    }

    /// As it lies in a hoard.
    pub fn unidentified(&self, find: &Find) -> Item {
        self.veiled(find.enchant(self.item_named(&find.name)).times(find.count.get()), find.looks.as_deref())
    }

    /// The players see only what kind of thing it is.
    pub(super) fn veiled(&self, item: Item, looks: Option<&str>) -> Item {
        let noun = match item.kind {
            ItemKind::Weapon(_) | ItemKind::Armour(_) | ItemKind::Shield | ItemKind::Ammunition(_) => {
                item.base()
            }
            _ => words::head_noun(stem(&item.name)),
        };
        let looks = looks.unwrap_or(noun).to_owned();
        self.disguise(item, Some(&looks))
    }

    /// Whatever it seems, it is held and worn as what it is.
    pub fn disguise(&self, item: Item, seems: Option<&str>) -> Item {
        let guise = |name: &str| {
            let plain = self.item_named(name).times(1);
            let guise = match self.find_called(name) {
                Some(find) => find.enchant(plain),
                None => self.with_other_plus(plain),
            };
            let (kind, base) = match item.kind {
                ItemKind::Weapon(_) | ItemKind::Armour(_) | ItemKind::Shield | ItemKind::Ammunition(_) => {
                    (item.kind.clone(), Some(item.base().to_owned()).filter(|base| *base != guise.name))
                }
                _ if guise.is_equipment() && is_default(&guise.modifiers) => (ItemKind::Other, None),
                _ => (guise.kind.clone(), guise.base.clone()),
            };
            let users = if guise.magic.powers.is_empty() { Wielders::Anyone } else { guise.magic.users };
            Box::new(Item { kind, base, magic: Enchantment { users, ..guise.magic }, ..guise })
        };
        Item { seems: seems.map(guise), ..item }
    }

    /// The kind, family or monster that a word for several of them means.
    pub fn kind_called(&self, typed: &str) -> Option<&str> {
        let typed = words::without(typed, &["the", "all"]);
        let broad = self.monsters.iter().flat_map(|monster| monster.counts_as().skip(1));
        words::find_exact(typed, broad)
            .or_else(|| words::find_exact(typed, &self.monsters).map(|one: &Monster| one.name.as_str()))
    }

    /// Reads "+3 vs trolls and ogres". A kind that no list has may be one of the referee's own.
    pub fn banes_in(&self, text: &str) -> Vec<Bane> {
        let (mut banes, mut rest) = (Vec::new(), text);
        while let Some((_, bonus, after)) = bonus_in(rest) {
            rest = after;
            let clause =
                bonus_in(after).map_or(after, |(before, ..)| before).trim_matches([' ', ',', '/', ')', '.']);
            let kinds = words::without(clause, &["vs", "vs.", "v.", "versus", "against"]);
            let named = kinds
                .split([',', '/'])
                .flat_map(|part| part.split(" and "))
                .flat_map(|part| part.split(" or "));
            for kind in named.map(str::trim).filter(|kind| kinds.len() < clause.len() && !kind.is_empty()) {
                let own =
                    || words::singular(kind).split(' ').map(words::capitalised).collect::<Vec<_>>().join(" ");
                banes.push(Bane { against: self.kind_called(kind).map_or_else(own, str::to_owned), bonus });
            }
        }
        banes
    }

    /// The spells of "sleep, light and fire ball", if it is nothing else.
    pub fn spells_in(&self, text: &str) -> Option<Vec<String>> {
        let whole =
            |name: &str| self.version_called(name.trim(), None).map(|version| version.name.to_owned());
        let parts = text.split([',', '/', '&']).map(|part| words::without(part.trim(), &["and"]));
        let read =
            |part| whole(part).map(|one| vec![one]).or_else(|| part.split(" and ").map(whole).collect());
        Some(parts.map(read).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Reads what a new item's name says of its magic.
    pub(super) fn recognise_magic(&self, mut item: Item) -> Item {
        let name = item.name.to_lowercase();
        let written =
            ["scroll of ", "scroll:", "scroll - "].iter().find_map(|start| name.strip_prefix(start));
        let written = written.or_else(|| name.strip_prefix("scroll (")?.strip_suffix(')'));
        let is_staff = name.starts_with("staff of ");
        if item.kind == ItemKind::Other {
            let spells =
                written.map(|text| self.spells_in(text).unwrap_or_else(|| vec![text.trim().to_owned()]));
            item.kind = match spells.or_else(|| self.spells_in(name.strip_suffix(" scroll")?)) {
                Some(spells) => ItemKind::Scroll(spells),
                None if words::has_word(&name, &["potion"]) => ItemKind::Potion,
                None if words::has_word(&name, &["wand"]) => ItemKind::Wand,
                None => ItemKind::Other,
            };
        }
        if item.magic.powers.is_empty()
            && (is_staff || matches!(item.kind, ItemKind::Potion | ItemKind::Wand))
        {
            let of = name.split_once(" of ").map(|(_, of)| of).or(name.rsplit_once(' ').map(|(of, _)| of));
            let spells = of.and_then(|of| self.spells_in(of)).unwrap_or_default();
            item.magic.powers = spells.iter().map(|spell| Power::casting(spell)).collect();
            let wand = of
                .filter(|_| is_staff && spells.is_empty())
                .and_then(|of| self.find_called(&format!("wand of {of}")));
            item.magic.powers.extend(wand.into_iter().flat_map(|wand| wand.magic.powers.clone()));
        }
        if item.magic.users == Wielders::Anyone && (is_staff || item.kind == ItemKind::Wand) {
            item.magic.users = if is_staff { Wielders::Casters } else { Wielders::MagicUsers };
        }
        item.magic.magical |= ["magic ", "magical ", "enchanted "].iter().any(|word| name.starts_with(word));
        if item.magic.banes.is_empty() {
            item.magic.banes = self.banes_in(&name);
        }
        item
    }
}
