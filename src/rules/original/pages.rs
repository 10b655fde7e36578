//! The Book's tables, drawn from the figures that play uses.

use super::{Class, Original, Save, combat::Turning};
use crate::{content::Damage, engine::Page, language::prelude::*};

pub fn turning_cell(outcome: Turning) -> String {
    match outcome {
        Turning::Impossible => "-".into(),
        Turning::Needs(roll) => roll.to_string(),
        Turning::Turns => "T".into(),
        Turning::Destroys => "D".into(),
    }
}

pub(super) fn page(name: &str, rows: impl IntoIterator<Item = Row>) -> Page {
    Page { name: name.to_owned(), note: "table".into(), rows: rows.into_iter().collect(), action: None }
}

pub(super) fn class_page(campaign: &Campaign<Original>, class: &Class) -> Page {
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
