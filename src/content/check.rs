//! Mistakes in a list that its types let through, and that would otherwise show only in play.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::{
    Damage, Deed, HitDice, Library, ListError, Menace, Monster, Power, Span, Template, Working,
    library::line_at, tidy_line, tidy_name,
};
use crate::{
    bounded::Amount,
    dice::Expr,
    refusal::{Refusal, refuse},
    words::{self, Named, excerpt, fold},
};

/// The mistakes found so far, each under the path of its field.
#[derive(Default)]
struct Mistakes(Vec<(String, String)>);

impl Mistakes {
    fn note<T>(&mut self, field: String, checked: Result<T, impl ToString>) {
        self.0.extend(checked.err().map(|why| (field, why.to_string())));
    }

    fn names<'a>(&mut self, table: &str, names: impl Iterator<Item = &'a str>) {
        for (at, name) in names.enumerate() {
            self.note(format!("{table}[{at}].name"), typable(name));
        }
    }

    fn working(&mut self, table: &str, working: &Working) {
        self.note(format!("{table}.working.amount"), amount(working));
        let brings = &working.brings;
        type Reads = fn(&str) -> bool;
        let templates: [(_, _, Reads, _); 3] = [
            (
                "save_every",
                &working.save_every,
                |text| text.parse::<Span>().is_ok(),
                "a time, such as 2 days",
            ),
            ("brings.hd", &brings.hd, |text| text.parse::<HitDice>().is_ok(), "hit dice"),
            ("brings.damage", &brings.damage, |text| text.parse::<Damage>().is_ok(), "damage, such as 1d6+1"),
        ];
        for (key, template, check, wanted) in templates {
            let checked = template.as_ref().map_or(Ok(()), |template| at_any_level(template, check, wanted));
            self.note(format!("{table}.working.{key}"), checked);
        }
        let lacks = match working.does {
            Deed::Summon | Deed::Create if brings.kinds.is_empty() => Err("It needs brings.kinds."),
            Deed::Cure if working.cures.is_none() => Err("It needs cures."),
            _ => Ok(()),
        };
        self.note(format!("{table}.working.does"), lacks);
    }

    fn first(self, text: &str) -> Result<(), ListError> {
        let Some((field, message)) = self.0.into_iter().next() else { return Ok(()) };
        Err(ListError { line: line_at(text, place(text, &field).unwrap_or(0)), field, message })
    }
}

/// Where `spell[0].working.amount` is written, or else the nearest thing that holds it.
fn place(text: &str, field: &str) -> Option<usize> {
    let document = DeTable::parse(text).ok()?;
    let mut steps = field.split(['.', '[', ']']).filter(|step| !step.is_empty());
    let mut value = document.get_ref().get(steps.next()?)?;
    for step in steps {
        let inner = value.get_ref();
        let Some(next) = step.parse::<usize>().map_or_else(|_| inner.get(step), |at| inner.get(at)) else {
            break;
        };
        value = next;
    }
    Some(value.span().start)
}

/// A name must survive being typed in a command.
fn typable(name: &str) -> Result<(), Refusal> {
    if tidy_name(name)? != name || name.contains(['"', '=']) {
        refuse!("A name cannot hold a double quote, an equals sign, a control character or spare spaces.");
    }
    Ok(())
}

/// As a lowly caster and a mighty one would have it.
fn at_any_level(template: &Template, check: impl Fn(&str) -> bool, wanted: &str) -> Result<(), Refusal> {
    match [1, 20].map(|level| template.at(level)).into_iter().find(|text| !check(text)) {
        Some(text) => refuse!("'{}' is not {wanted}.", excerpt(&text)),
        None => Ok(()),
    }
}

fn amount(working: &Working) -> Result<(), Refusal> {
    let dice =
        |text: &str| text.parse::<Expr>().is_ok_and(|dice| dice.repeats == 1 && dice.comment.is_empty());
    match (&working.amount, working.does) {
        (Some(days), Deed::Raise) => {
            at_any_level(days, |text| text.parse::<Amount>().is_ok(), "a number of days")
        }
        (Some(amount), Deed::Heal | Deed::Harm | Deed::Roll | Deed::Summon | Deed::Create) => {
            at_any_level(amount, dice, "dice or a number, such as {L}d6")
        }
        (None, Deed::Heal | Deed::Harm | Deed::Roll | Deed::Raise) => refuse!("This spell needs an amount."),
        (Some(_), _) => refuse!(
            "An amount needs does = \"harm\", \"heal\", \"roll\", \"raise\", \"summon\" or \"create\"."
        ),
        (None, _) => Ok(()),
    }
}

fn among<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<(), Refusal> {
    if known.clone().any(|known| known == name) {
        return Ok(());
    }
    let nearest = words::find("", name, known).map(|near| format!(" Write it as: {near}"));
    refuse!("There is no {what} called '{}'.{}", excerpt(name), nearest.unwrap_or_default())
}

impl<Class: Named + DeserializeOwned> Library<Class> {
    /// Each power of a find or a monster, under its path.
    fn powers(&self) -> impl Iterator<Item = (String, &Power)> {
        let of_finds = self.finds.iter().enumerate().flat_map(|(at, find)| {
            find.magic
                .powers
                .iter()
                .enumerate()
                .map(move |(nth, power)| (format!("find[{at}].magic.powers[{nth}]"), power))
        });
        let of_monsters = self.monsters.iter().enumerate().flat_map(|(at, one)| {
            let menaces = [("touch", &one.touch), ("gaze", &one.gaze), ("breath_brings", &one.breath_brings)];
            menaces.into_iter().filter_map(move |(key, menace)| match menace {
                Some(Menace::Power(power)) => Some((format!("monster[{at}].{key}"), &**power)),
                _ => None,
            })
        });
        of_finds.chain(of_monsters)
    }

    fn workings(&self) -> impl Iterator<Item = (String, &Working)> {
        let of_spells = self.spells.iter().enumerate().flat_map(|(at, spell)| {
            spell.versions().filter_map(move |version| {
                Some((
                    format!("spell[{at}]{}", if version.reversed { ".reverse" } else { "" }),
                    version.working?,
                ))
            })
        });
        of_spells.chain(self.powers().filter_map(|(table, power)| Some((table, power.working.as_ref()?))))
    }

    /// Checks what was read from `text` as far as it can be checked alone.
    pub fn check(&self, text: &str, races: &[&str], scores: &[&str]) -> Result<(), ListError> {
        let mut mistakes = Mistakes::default();
        mistakes.names("monster", self.monsters.iter().map(Named::name));
        mistakes.names("spell", self.spells.iter().map(Named::name));
        mistakes.names("condition", self.conditions.iter().map(Named::name));
        mistakes.names("item", self.wares.iter().map(Named::name));
        mistakes.names("class", self.classes.iter().map(Named::name));
        mistakes.names("title", self.titles.iter().map(Named::name));
        mistakes.names("hoard", self.hoards.iter().map(Named::name));
        mistakes.names("article", self.articles.iter().map(|article| article.name.as_str()));
        for (at, find) in self.finds.iter().enumerate() {
            mistakes.note(format!("find[{at}].name"), tidy_name(&find.name));
        }
        for (at, monster) in self.monsters.iter().enumerate() {
            let comma = monster.name.contains(',').then_some("A monster's name cannot hold a comma.");
            mistakes.note(format!("monster[{at}].name"), comma.map_or(Ok(()), Err));
        }
        for (at, spell) in self.spells.iter().enumerate() {
            for version in spell.versions() {
                let table = format!("spell[{at}]{}", if version.reversed { ".reverse" } else { "" });
                mistakes.note(format!("{table}.name"), typable(version.name));
            }
        }
        self.workings().for_each(|(table, working)| mistakes.working(&table, working));
        let race = |name| among("race", name, races.iter().copied());
        for (at, slot) in self.kit.iter().enumerate() {
            mistakes.note(format!("kit[{at}].races"), slot.races.iter().try_for_each(|name| race(name)));
            let best = slot.best.iter().try_for_each(|name| among("score", name, scores.iter().copied()));
            mistakes.note(format!("kit[{at}].best"), best);
        }
        for (at, table) in self.backgrounds.iter().enumerate() {
            mistakes
                .note(format!("background[{at}].races"), table.races.iter().try_for_each(|name| race(name)));
            mistakes.note(
                format!("background[{at}].entries"),
                table.entries.iter().try_for_each(|entry| tidy_line(entry).map(drop)),
            );
        }
        for (at, names) in self.names.iter().enumerate() {
            mistakes
                .note(format!("names[{at}].race"), among("race", &fold(&names.race), races.iter().copied()));
            let empty = names.names.is_empty().then_some("It needs at least one name.");
            mistakes.note(format!("names[{at}].names"), empty.map_or(Ok(()), Err));
            for (index, name) in names.names.iter().enumerate() {
                mistakes.note(format!("names[{at}].names[{index}]"), typable(name));
            }
        }
        mistakes.first(text)
    }

    /// Checks the names that point to other entries, which `all` may hold.
    pub fn check_links(
        &self,
        text: &str,
        all: &Self,
        classes: &[Vec<String>],
        read_foe: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), ListError> {
        let mut mistakes = Mistakes::default();
        let spells: BTreeSet<_> = all.spells.iter().map(Named::name).collect();
        let wares: BTreeSet<_> = all.wares.iter().map(Named::name).collect();
        let hoards: BTreeSet<_> = all.hoards.iter().map(|hoard| fold(&hoard.name)).collect();
        let class =
            |name| among("class", name, classes.iter().filter_map(|names| Some(names.first()?.as_str())));
        for (at, monster) in self.monsters.iter().enumerate() {
            // Only the first mistake is told, and each costs a search for the nearest name.
            if !mistakes.0.is_empty() {
                break;
            }
            if let Some((index, name)) =
                monster.spells.iter().enumerate().find(|(_, name)| !spells.contains(name.as_str()))
            {
                let spell = among("spell", name, all.spells.iter().map(Named::name));
                mistakes.note(format!("monster[{at}].spells[{index}]"), spell);
            }
            if !monster.treasure.is_empty() && !hoards.contains(&fold(&monster.treasure)) {
                let hoard = among("treasure type", &monster.treasure, all.hoards.iter().map(Named::name));
                mistakes.note(format!("monster[{at}].treasure"), hoard);
            }
            if !monster.class.is_empty() {
                mistakes.note(format!("monster[{at}].class"), class(&monster.class));
            }
        }
        let monsters = || all.monsters.iter().map(Named::name);
        for (table, power) in self.powers() {
            if let Some(name) = power
                .spell
                .as_ref()
                .filter(|name| mistakes.0.is_empty() && all.version_called(name, None).is_none())
            {
                mistakes
                    .note(format!("{table}.spell"), among("spell", name, all.spells.iter().map(Named::name)));
            }
        }
        for (table, working) in self.workings().filter(|(_, working)| working.does == Deed::Summon) {
            let checked = working.brings.kinds.iter().try_for_each(|kind| among("monster", kind, monsters()));
            mistakes.note(format!("{table}.working.brings.kinds"), checked);
        }
        for (at, find) in self.finds.iter().enumerate() {
            let kinds = || all.monsters.iter().flat_map(Monster::counts_as);
            let checked = find
                .magic
                .banes
                .iter()
                .try_for_each(|bane| among("kind, family or monster", &bane.against, kinds()));
            mistakes.note(format!("find[{at}].magic.banes"), checked);
        }
        for (at, ware) in self.wares.iter().enumerate() {
            let checked = ware.monster.iter().try_for_each(|kind| among("monster", kind, monsters()));
            mistakes.note(format!("item[{at}].monster"), checked);
        }
        for (at, title) in self.titles.iter().enumerate() {
            mistakes.note(format!("title[{at}].class"), class(&title.class));
        }
        for (at, slot) in self.kit.iter().enumerate() {
            if let Some(name) = slot.choices.iter().flatten().find(|name| !wares.contains(name.as_str())) {
                mistakes.note(
                    format!("kit[{at}].choices"),
                    among("item", name, all.wares.iter().map(Named::name)),
                );
            }
            slot.classes.iter().for_each(|name| mistakes.note(format!("kit[{at}].classes"), class(name)));
        }
        for (at, table) in self.backgrounds.iter().enumerate() {
            mistakes.note(
                format!("background[{at}].classes"),
                table.classes.iter().try_for_each(|name| class(name)),
            );
        }
        for (at, table) in self.wandering.iter().enumerate() {
            for (index, row) in table.rows.iter().enumerate() {
                for foe in row {
                    mistakes.note(format!("table[{at}].rows[{index}]"), read_foe(foe));
                }
            }
        }
        for (at, depth) in self.depths.iter().enumerate() {
            let count = all.wandering.len();
            let stray = depth.tables.iter().any(|number| !(1..=count as i64).contains(&number.get()));
            let stray = stray.then(|| format!("The wandering tables are numbered 1 to {count}."));
            mistakes.note(format!("depth[{at}].tables"), stray.map_or(Ok(()), Err));
        }
        mistakes.first(text)
    }
}
