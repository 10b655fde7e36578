//! The 1974 tables in the Book tab: each class, turning undead, Gruesome Chops and dismemberment. They are
//! drawn from the figures that play uses, so the two cannot disagree.

use super::{
    Class, Save,
    chops::Chop,
    combat::{Turning, turning},
    dying::Injury,
    turn_undead::UNDEAD,
};
use crate::{
    core::{engine::Page, language::prelude::*},
    values::Damage,
};

pub(super) fn turning_cell(outcome: Turning) -> String {
    match outcome {
        Turning::Impossible => "-".into(),
        Turning::Needs(roll) => roll.to_string(),
        Turning::Turns => "T".into(),
        Turning::Destroys => "D".into(),
    }
}

fn page(name: &str, rows: impl IntoIterator<Item = Row>) -> Page {
    Page { name: name.to_owned(), note: "table".into(), rows: rows.into_iter().collect_vec(), action: None }
}

fn class_page(campaign: &Campaign, class: &Class) -> Page {
    let spaced = |numbers: Vec<i64>| numbers.iter().map(i64::to_string).collect_vec().join("\u{a0}");
    let level_row = |level: i64| {
        let ((pool, bonus), slots) = (class.hit_dice(level), spaced(class.slots(level)));
        let saves = spaced(Save::ALL.iter().map(|save| class.save(level, *save)).collect_vec());
        let to_hit = class.to_hit(level, campaign.original_settings().strength_to_hit.0);
        let (xp, hit_dice) = (class.xp_for(level), Damage { pool, bonus });
        let mut figures = format!("{xp} XP, {hit_dice} HP, {to_hit:+} to hit, saves {saves}");
        if !slots.is_empty() {
            figures += &format!(", slots {slots}");
        }
        let is_chaotic = false;
        Row::new(format!("{level} {}", class.title(level, is_chaotic)), "", figures)
    };
    let saves = listed(Save::WORDS, "and");
    let about = Row::prose(format!("{}. Saves are against {saves}.", text::capitalised(&class.described())));
    page(&class.label(), [about].into_iter().chain((1..=class.levels.len() as i64).map(level_row)))
}

pub(super) fn pages(campaign: &Campaign) -> Vec<Page> {
    // Each cleric level has a column three wide. The padding is no-break spaces, so that wrapping keeps it.
    let cells = |cell: &dyn Fn(i64) -> String| {
        (1..=8).map(|level| format!("{:\u{a0}>3}", cell(level))).collect::<String>()
    };
    let undead = UNDEAD
        .iter()
        .zip(0..)
        .map(|(name, row)| Row::new(name, "", cells(&|level| turning_cell(turning(level, row)))));
    let legend = Row::prose(
        "A number is what 2d6 must reach. T turns and D destroys without a roll. A success affects 2d6 creatures.",
    );
    let heading = Row::new("Level", "", cells(&|level| level.to_string()));
    let tables = [
        page("Turning undead", [heading].into_iter().chain(undead).chain([legend])),
        page("Gruesome Chops", Chop::ALL.iter().map(|chop| Row::new(chop, "", chop.described()))),
        page("Dismemberment", Injury::TABLE.iter().zip(2..).map(|(injury, roll)| Row::new(roll, "", injury))),
    ];
    campaign.classes().map(|class| class_page(campaign, class)).chain(tables).collect_vec()
}
