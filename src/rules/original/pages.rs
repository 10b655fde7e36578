//! The Book's tables, drawn from the figures that play uses.

use super::{
    Class, Original, Save, chops::Chop, combat::Turning, combat::turning, fate::Loss, turning::UNDEAD,
};
use crate::{content::Damage, engine::Page, language::prelude::*};

pub fn turning_cell(outcome: Turning) -> String {
    match outcome {
        Turning::Impossible => "-".into(),
        Turning::Needs(roll) => roll.to_string(),
        Turning::Turns => "T".into(),
        Turning::Destroys => "D".into(),
    }
}

fn page(name: &str, rows: impl IntoIterator<Item = Row>) -> Page {
    Page { name: name.to_owned(), note: "table".into(), rows: rows.into_iter().collect(), action: None }
}

fn class_page(campaign: &Campaign<Original>, class: &Class) -> Page {
    let spaced = |numbers: Vec<i64>| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join("\u{a0}");
    let rung = |level: i64| {
        let ((pool, bonus), slots) = (class.hit_dice(level), spaced(class.slots(level)));
        let saves = spaced(Save::ALL.iter().map(|save| class.save(level, *save)).collect());
        let to_hit = class.to_hit(level, campaign.rule_settings.strength_to_hit.0);
        let figures = format!(
            "{} XP, {} HP, {to_hit:+} to hit, saves {saves}",
            class.xp_for(level),
            Damage { pool, bonus }
        );
        Row::new(
            format!("{level} {}", class.title(level, false)),
            "",
            if slots.is_empty() { figures } else { format!("{figures}, slots {slots}") },
        )
    };
    let about = Row::prose(format!(
        "{}. Saves are against {}.",
        words::capitalised(&class.about),
        listed(Save::WORDS, "and")
    ));
    page(&class.label(), [about].into_iter().chain((1..=class.levels.rows().len() as i64).map(rung)))
}

pub(super) fn pages(campaign: &Campaign<Original>) -> Vec<Page> {
    let cells = |cell: &dyn Fn(i64) -> String| {
        (1..=8).map(|level| format!("{:\u{a0}>3}", cell(level))).collect::<String>()
    };
    let undead = UNDEAD
        .iter()
        .zip(0..)
        .map(|(name, row)| Row::new(name, "", cells(&|level| turning_cell(turning(level, row)))));
    let key = Row::prose(
        "A number is what 2d6 must reach. T turns and D destroys without a roll. A success affects 2d6 creatures.",
    );
    let tables = [
        page(
            "Turning undead",
            [Row::new("Level", "", cells(&|level| level.to_string()))].into_iter().chain(undead).chain([key]),
        ),
        page("Gruesome Chops", Chop::ALL.iter().map(|chop| Row::new(chop, "", chop.described()))),
        page("Dismemberment", Loss::TABLE.iter().zip(2..).map(|(loss, roll)| Row::new(roll, "", loss))),
    ];
    campaign.library.classes.iter().map(|class| class_page(campaign, class)).chain(tables).collect()
}
