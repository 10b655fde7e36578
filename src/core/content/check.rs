//! Finds the mistakes in a homebrew file that parsing lets through, before they can show in play.
//!
//! `Library::check` looks at one file alone. `Library::check_links` runs once all files are merged, and looks
//! at the names that refer to other entries. Each reports only the first mistake.
//! A `path` says where an entry is in the file, as in `spell[0].reverse`.

use std::{collections::HashSet, str::FromStr};

use super::{
    Ability, Library, ListError, Monster, MonsterPower, Power, SpellEffect, SpellEffectKind, SpellVersion,
    list_file::FieldError,
};
use crate::{
    text::{self, CollectVec, Named, excerpt, fold},
    values::{
        Damage, HitDice, Template, TimeSpan,
        bounded::Amount,
        dice::Expr,
        refusal::{Refusal, refuse},
        tidy_line, tidy_name,
    },
};

pub(super) fn in_field<T>(field: String, checked: Result<T, impl ToString>) -> Result<(), FieldError> {
    checked.map(drop).map_err(|why| FieldError { field, message: why.to_string() })
}

pub(super) fn typable(name: &str) -> Result<(), Refusal> {
    if tidy_name(name)? != name || name.contains(['"', '=']) {
        refuse!("A name cannot hold a double quote, an equals sign, a control character or spare spaces.");
    }
    Ok(())
}

/// Checks a template for casters of levels 1 and 20. `wanted` describes the text that `is_valid` accepts.
fn check_template(template: &Template, is_valid: impl Fn(&str) -> bool, wanted: &str) -> Result<(), Refusal> {
    match [1, 20].map(|level| template.for_level(level)).into_iter().find(|text| !is_valid(text)) {
        Some(text) => refuse!("'{}' is not {wanted}.", excerpt(&text)),
        None => Ok(()),
    }
}

fn parses_as<T: FromStr>(text: &str) -> bool {
    text.parse::<T>().is_ok()
}

/// Checks that an effect has the sort of amount that its kind needs, or none if it takes none.
fn check_amount(effect: &SpellEffect) -> Result<(), Refusal> {
    let is_dice =
        |text: &str| text.parse::<Expr>().is_ok_and(|dice| dice.repeats == 1 && dice.comment.is_empty());
    match (&effect.amount, effect.does) {
        (Some(days), SpellEffectKind::Raise) => check_template(days, parses_as::<Amount>, "a number of days"),
        (
            Some(amount),
            SpellEffectKind::Heal
            | SpellEffectKind::Harm
            | SpellEffectKind::Roll
            | SpellEffectKind::Summon
            | SpellEffectKind::Create,
        ) => check_template(amount, is_dice, "dice or a number, such as {L}d6"),
        (
            None,
            SpellEffectKind::Heal | SpellEffectKind::Harm | SpellEffectKind::Roll | SpellEffectKind::Raise,
        ) => refuse!("This spell needs an amount."),
        (Some(_), _) => refuse!(
            "An amount needs does = \"harm\", \"heal\", \"roll\", \"raise\", \"summon\" or \"create\"."
        ),
        (None, _) => Ok(()),
    }
}

fn check_effect(path: &str, effect: &SpellEffect) -> Result<(), FieldError> {
    let field = |key: &str| format!("{path}.working.{key}");
    in_field(field("amount"), check_amount(effect))?;
    if let Some(every) = &effect.save_every {
        in_field(
            field("save_every"),
            check_template(every, parses_as::<TimeSpan>, "a time, such as 2 days"),
        )?;
    }
    if let Some(hd) = &effect.brings.hd {
        in_field(field("brings.hd"), check_template(hd, parses_as::<HitDice>, "hit dice"))?;
    }
    if let Some(damage) = &effect.brings.damage {
        let checked = check_template(damage, parses_as::<Damage>, "damage, such as 1d6+1");
        in_field(field("brings.damage"), checked)?;
    }
    let complete = match effect.does {
        SpellEffectKind::Summon | SpellEffectKind::Create if effect.brings.kinds.is_empty() => {
            Err("It needs brings.kinds.")
        }
        SpellEffectKind::Cure if effect.cures.is_none() => Err("It needs cures."),
        _ => Ok(()),
    };
    in_field(field("does"), complete)
}

fn check_typable<'a>(list: &str, names: impl Iterator<Item = &'a str>) -> Result<(), FieldError> {
    for (index, name) in names.enumerate() {
        in_field(format!("{list}[{index}].name"), typable(name))?;
    }
    Ok(())
}

/// Refuses a name that is not exactly one of `known`, and suggests the nearest. `what` is their noun.
pub(super) fn among<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Refusal> {
    if known.clone().any(|known| known == name) {
        return Ok(());
    }
    let nearest = text::find("", name, known).map(|near| format!(" Write it as: {near}"));
    refuse!("There is no {what} called '{}'.{}", excerpt(name), nearest.unwrap_or_default())
}

impl Library {
    /// Every spell in each of its forms, with its path.
    fn spell_versions(&self) -> impl Iterator<Item = (String, SpellVersion<'_>)> {
        self.spells.iter().enumerate().flat_map(|(index, spell)| {
            spell.versions().map(move |version| {
                (format!("spell[{index}]{}", if version.reversed { ".reverse" } else { "" }), version)
            })
        })
    }

    /// Every power of a find or a monster, with its path.
    fn powers(&self) -> Vec<(String, &Power)> {
        let mut powers = Vec::new();
        for (index, find) in self.finds.iter().enumerate() {
            for (nth, power) in find.magic.powers.iter().enumerate() {
                powers.push((format!("find[{index}].magic.powers[{nth}]"), power));
            }
        }
        for (index, Monster { touch, gaze, breath_brings, .. }) in self.monsters.iter().enumerate() {
            for (key, slot) in [("touch", touch), ("gaze", gaze), ("breath_brings", breath_brings)] {
                if let Some(MonsterPower::Power(power)) = slot {
                    powers.push((format!("monster[{index}].{key}"), &**power));
                }
            }
        }
        powers
    }

    /// The effect of every spell and power, with the path of that spell or power.
    fn spell_effects(&self) -> impl Iterator<Item = (String, &SpellEffect)> {
        let of_spells =
            self.spell_versions().filter_map(|(path, version)| Some((path, version.spell_effect?)));
        let powers = self.powers().into_iter();
        of_spells.chain(powers.filter_map(|(path, power)| Some((path, power.spell_effect.as_ref()?))))
    }

    /// Checks this library, which was read from `text`, before it is merged into `earlier`. `scores` and `saves`
    /// are the rule set's.
    pub fn check(
        &self,
        text: &str,
        earlier: &Self,
        scores: &[Ability],
        saves: &[&str],
    ) -> Result<(), ListError> {
        let check_all = || {
            self.check_names()?;
            for (path, effect) in self.spell_effects() {
                check_effect(&path, effect)?;
            }
            if !self.guidance.is_empty() {
                return Err(FieldError {
                    field: "guidance[0]".into(),
                    message: "Homebrew cannot add this.".into(),
                });
            }
            let scores = scores.iter().map(|score| score.word()).collect_vec();
            let known_score = |score: &Ability| among("score", score.word(), scores.iter().copied());
            for (index, class) in self.classes.iter().enumerate() {
                in_field(format!("class[{index}].prime"), known_score(&class.prime))?;
            }
            for (index, race) in self.races.iter().enumerate() {
                in_field(format!("race[{index}].scores"), race.scores.keys().try_for_each(known_score))?;
                let known_save = |save: &String| among("save", save, saves.iter().copied());
                in_field(format!("race[{index}].saves"), race.saves.keys().try_for_each(known_save))?;
            }
            let races = earlier.races.iter().chain(&self.races).map(Named::name).collect_vec();
            self.check_character_lists(&races, &scores)
        };
        check_all().map_err(|error| error.located_in(text))
    }

    fn check_names(&self) -> Result<(), FieldError> {
        check_typable("monster", self.monsters.iter().map(Named::name))?;
        check_typable("spell", self.spells.iter().map(Named::name))?;
        check_typable("condition", self.conditions.iter().map(Named::name))?;
        check_typable("item", self.listed_items.iter().map(Named::name))?;
        check_typable("title", self.titles.iter().map(Named::name))?;
        check_typable("hoard", self.hoards.iter().map(Named::name))?;
        check_typable("article", self.articles.iter().map(|article| article.name.as_str()))?;
        for (index, find) in self.finds.iter().enumerate() {
            in_field(format!("find[{index}].name"), tidy_name(&find.name))?;
        }
        if let Some(index) = self.monsters.iter().position(|monster| monster.name.contains(',')) {
            let message = "A monster's name cannot hold a comma.".into();
            return Err(FieldError { field: format!("monster[{index}].name"), message });
        }
        for (path, version) in self.spell_versions() {
            in_field(format!("{path}.name"), typable(version.name))?;
        }
        Ok(())
    }

    fn check_character_lists(&self, races: &[&str], scores: &[&str]) -> Result<(), FieldError> {
        let known_race = |name: &str| among("race", name, races.iter().copied());
        for (index, slot) in self.kit.iter().enumerate() {
            in_field(format!("kit[{index}].races"), slot.races.iter().try_for_each(|race| known_race(race)))?;
            if let Some(best) = &slot.best {
                in_field(format!("kit[{index}].best"), among("score", best, scores.iter().copied()))?;
            }
        }
        for (index, table) in self.backgrounds.iter().enumerate() {
            for race in &table.races {
                in_field(format!("background[{index}].races"), known_race(race))?;
            }
            for entry in &table.entries {
                in_field(format!("background[{index}].entries"), tidy_line(entry))?;
            }
        }
        for (index, list) in self.names.iter().enumerate() {
            in_field(format!("names[{index}].race"), known_race(&list.race.to_lowercase()))?;
            if list.names.is_empty() {
                let message = "It needs at least one name.".into();
                return Err(FieldError { field: format!("names[{index}].names"), message });
            }
            for (nth, name) in list.names.iter().enumerate() {
                in_field(format!("names[{index}].names[{nth}]"), typable(name))?;
            }
        }
        Ok(())
    }

    /// Checks that every name in this library that refers to another entry has one in `all`, the merged
    /// lists. `read_foe` checks a wandering table's entry.
    pub fn check_links(
        &self,
        text: &str,
        all: &Self,
        read_foe: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), ListError> {
        let class_ids = all.classes.iter().map(Named::name).collect_vec();
        let check_all = || {
            self.check_monster_links(all, &class_ids)?;
            self.check_magic_links(all)?;
            self.check_item_and_class_links(all, &class_ids)?;
            self.check_wandering_links(all, &read_foe)
        };
        check_all().map_err(|error| error.located_in(text))
    }

    fn check_monster_links(&self, all: &Self, class_ids: &[&str]) -> Result<(), FieldError> {
        // The names are put in sets, so that each monster does not search every spell and hoard.
        let spells: HashSet<_> = all.spells.iter().map(Named::name).collect();
        let hoards: HashSet<_> = all.hoards.iter().map(|hoard| fold(&hoard.name)).collect();
        for (index, monster) in self.monsters.iter().enumerate() {
            if let Some(nth) = monster.spells.iter().position(|name| !spells.contains(name.as_str())) {
                let checked = among("spell", &monster.spells[nth], all.spells.iter().map(Named::name));
                in_field(format!("monster[{index}].spells[{nth}]"), checked)?;
            }
            if !monster.treasure.is_empty() && !hoards.contains(&fold(&monster.treasure)) {
                let checked = among("treasure type", &monster.treasure, all.hoards.iter().map(Named::name));
                in_field(format!("monster[{index}].treasure"), checked)?;
            }
            if !monster.class.is_empty() {
                let checked = among("class", &monster.class, class_ids.iter().copied());
                in_field(format!("monster[{index}].class"), checked)?;
            }
        }
        Ok(())
    }

    fn check_magic_links(&self, all: &Self) -> Result<(), FieldError> {
        for (path, power) in self.powers() {
            if let Some(name) = &power.spell
                && all.spell_version_named(name, None).is_none()
            {
                in_field(format!("{path}.spell"), among("spell", name, all.spells.iter().map(Named::name)))?;
            }
        }
        for (path, effect) in
            self.spell_effects().filter(|(_, effect)| effect.does == SpellEffectKind::Summon)
        {
            for kind in &effect.brings.kinds {
                let checked = among("monster", kind, all.monsters.iter().map(Named::name));
                in_field(format!("{path}.working.brings.kinds"), checked)?;
            }
        }
        let kinds = all.monsters.iter().flat_map(Monster::counts_as);
        for (index, find) in self.finds.iter().enumerate() {
            for bane in &find.magic.banes {
                let checked = among("kind, family or monster", &bane.against, kinds.clone());
                in_field(format!("find[{index}].magic.banes"), checked)?;
            }
        }
        Ok(())
    }

    fn check_item_and_class_links(&self, all: &Self, class_ids: &[&str]) -> Result<(), FieldError> {
        let known_class = |name: &String| among("class", name, class_ids.iter().copied());
        for (index, listed) in self.listed_items.iter().enumerate() {
            if let Some(kind) = &listed.monster {
                let checked = among("monster", kind, all.monsters.iter().map(Named::name));
                in_field(format!("item[{index}].monster"), checked)?;
            }
        }
        for (index, title) in self.titles.iter().enumerate() {
            in_field(format!("title[{index}].class"), known_class(&title.class))?;
        }
        let items: HashSet<_> = all.listed_items.iter().map(Named::name).collect();
        for (index, slot) in self.kit.iter().enumerate() {
            if let Some(name) = slot.choices.iter().flatten().find(|name| !items.contains(name.as_str())) {
                let checked = among("item", name, all.listed_items.iter().map(Named::name));
                in_field(format!("kit[{index}].choices"), checked)?;
            }
            in_field(format!("kit[{index}].classes"), slot.classes.iter().try_for_each(known_class))?;
        }
        for (index, table) in self.backgrounds.iter().enumerate() {
            in_field(format!("background[{index}].classes"), table.classes.iter().try_for_each(known_class))?;
        }
        Ok(())
    }

    fn check_wandering_links(
        &self,
        all: &Self,
        read_foe: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), FieldError> {
        for (index, table) in self.wandering.iter().enumerate() {
            for (nth, row) in table.rows.iter().enumerate() {
                in_field(
                    format!("table[{index}].rows[{nth}]"),
                    row.iter().try_for_each(|foe| read_foe(foe)),
                )?;
            }
        }
        let count = all.wandering.len();
        for (index, depth) in self.depths.iter().enumerate() {
            if depth.tables.iter().any(|number| !(1..=count as i64).contains(&number.get())) {
                let message = format!("The wandering tables are numbered 1 to {count}.");
                return Err(FieldError { field: format!("depth[{index}].tables"), message });
            }
        }
        Ok(())
    }
}
