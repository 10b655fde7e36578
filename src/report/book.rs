//! The Book: spells, monsters, prices and rules, under the campaign's own rule set.

use super::adventure::{self, Subject};
use super::sheets::{monster_lore, monster_rows};
use crate::{
    commands::{adventure::places, table::dice},
    content::Tabled,
};
use crate::{
    commands::{
        fight::muster,
        table::settings::{self, SET, SETTING},
    },
    content::{Find, Monster, Spell, Ware},
    engine::Page,
    language::prelude::*,
    model::Opposition,
};

#[derive(Clone, Debug)]
pub struct Chapter {
    pub name: &'static str,
    pub pages: Vec<Page>,
}

fn spell_page(spell: &Spell) -> Page {
    let mut rows = Vec::new();
    for version in spell.versions() {
        if version.reversed {
            rows.extend([Row::prose(""), Row::new("Reversed", "", version.name)]);
        }
        rows.extend([
            Row::prose(version.summary.general()),
            Row::new("Range", "", version.range.general()),
            Row::new("Lasts", "", version.duration.general()),
        ]);
    }
    let mentions_level =
        |row: &Row| row.why.split(|c: char| !c.is_alphabetic()).any(|word| word == "L" || word == "Ld");
    if rows.iter().any(mentions_level) {
        rows.extend([
            Row::prose(""),
            Row::prose("L is the caster's level. A caster's sheet has it worked out."),
        ]);
    }
    Page { name: spell.name.clone(), note: format!("{} {}", spell.list, spell.level), rows, action: None }
}

fn monster_page<R: Vocabulary>(campaign: &Campaign<R>, monster: &Monster) -> Page {
    let hoard = [
        Some(monster.treasure.clone()).filter(|kind| !kind.is_empty()).map(|kind| format!("type {kind}")),
        monster.gold_each.as_ref().map(|dice| format!("{dice} gp each")),
        (monster.extra_gold.get() > 0).then(|| format!("{} gp", monster.extra_gold)),
    ];
    let hoard = listed(hoard.into_iter().flatten(), "and");
    let lair = if monster.lair.get() > 0 {
        format!("; in its lair {}% of the time", monster.lair)
    } else {
        String::new()
    };
    let rows = [Row::new("AC", monster.ac, "")]
        .into_iter()
        .chain(monster_rows(campaign, monster))
        .chain(monster.number.as_ref().map(|number| Row::new("Number", "", format!("{number}{lair}"))))
        .chain((!hoard.is_empty()).then(|| Row::new("Treasure", "", hoard)))
        .chain(monster_lore(monster));
    let note = format!("HD {}", R::hit_dice(monster));
    Page {
        name: monster.name.clone(),
        note,
        rows: rows.collect(),
        action: Some(muster::action(vec![campaign.band_of(monster).into()])),
    }
}

fn find_page<R: Vocabulary>(campaign: &Campaign<R>, find: &Find) -> Page {
    let item = campaign.library.item_called(&find.name);
    let does = Some(item.described().join("; "))
        .filter(|does| !does.is_empty())
        .map(|does| Row::new("Does", "", does));
    let rows =
        [Some(Row::prose(&find.note)), does, item.charges.map(|charges| Row::new("Charges", charges, ""))];
    Page {
        name: find.name.clone(),
        note: find.kind.map(|kind| kind.to_string()).unwrap_or_default(),
        rows: rows.into_iter().flatten().collect(),
        action: None,
    }
}

fn ware_page(ware: &Ware, factor: i64) -> Page {
    let price = Money::cp(ware.price.copper() * factor);
    let why = if factor > 1 { format!("{} × {factor}", ware.price) } else { String::new() };
    let rows = vec![
        Row::new("Price", price, why),
        Row::new("Group", "", &ware.group),
        Row::prose(words::capitalised(&ware.described())),
    ];
    Page { name: ware.name.clone(), note: price.to_string(), rows, action: None }
}

pub fn settings<R: Vocabulary>(campaign: &Campaign<R>) -> Vec<Page> {
    let page = |setting: crate::language::Setting<R>| Page {
        name: setting.name.into(),
        note: (setting.get)(campaign),
        rows: vec![Row::prose(format!("{}.", setting.help))],
        action: Some(Action::new(SET).with(SETTING, &setting.name.to_owned())),
    };
    settings::settings::<R>().into_iter().map(page).collect()
}

pub fn book<R: Vocabulary>(campaign: &Campaign<R>) -> Vec<Chapter> {
    let library = &campaign.library;
    let prepared = campaign.encounters.iter().map(|(name, foes)| Page {
        name: name.clone(),
        note: "prepared".into(),
        rows: vec![Row::prose(foes)],
        action: Some(muster::action(vec![Opposition::Encounter { name: name.clone(), hidden: false }])),
    });
    let articles = library.articles.iter().map(|article| {
        let rows = article.text.lines().flat_map(|line| [Row::prose(line), Row::prose("")]).collect();
        Page { name: article.name.clone(), note: String::new(), rows, action: None }
    });

    let own = adventure::contents(campaign).into_iter().map(|heading| {
        let file = &campaign.binder.adventures()[heading.file];
        let action = match heading.subject {
            Subject::Table(at) => Some(dice::rolling(Tabled { adventure: file, at }.name())),
            _ => heading.place.map(|place| places::entering(&place.name)),
        };
        Page {
            name: heading.label,
            note: String::new(),
            rows: file.written(heading.range).trim().lines().map(Row::prose).collect(),
            action,
        }
    });
    let mut chapters = vec![
        Chapter { name: "Spells", pages: library.spells.iter().map(spell_page).collect() },
        Chapter {
            name: "Monsters",
            pages: prepared
                .chain(campaign.monster_list().map(|monster| monster_page(campaign, monster)))
                .collect(),
        },
        Chapter {
            name: "Prices",
            pages: library
                .wares
                .iter()
                .map(|ware| ware_page(ware, R::price_factor(campaign, None)))
                .collect(),
        },
        Chapter {
            name: "Treasure",
            pages: library
                .finds
                .iter()
                .filter(|find| !find.note.is_empty())
                .map(|find| find_page(campaign, find))
                .collect(),
        },
        Chapter { name: "Rules", pages: articles.chain(R::pages(campaign)).collect() },
        Chapter { name: "Settings", pages: settings(campaign) },
        Chapter { name: "Adventure", pages: own.collect() },
    ];
    chapters.retain(|chapter| !chapter.pages.is_empty());
    chapters
}
