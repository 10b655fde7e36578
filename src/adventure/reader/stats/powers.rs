//! The powers that a stat line gives as the creature's own.

use super::{blocks::Block, labels::Label, line::PrintedPower};
use crate::adventure::reader::scanning::{Gap, Plain, Word, WordSet, words};

static DENIALS: WordSet = WordSet::new(
    "immune immunity immunities resist resists resistant resistance unaffected impervious no not cannot never \
     cure cures neutralize neutralizes neutralise neutralises bonus vulnerable ignores detect detects",
);
static HARMS: WordSet = WordSet::new("hit harm harmed hurt damaged wounded struck affected injured");
static MUNDANE: WordSet = WordSet::new("normal mundane non-magical nonmagical non-magic ordinary non-silver");

pub fn powers(plain: &Plain, block: &Block) -> Vec<PrintedPower> {
    let mut powers = Vec::new();
    for field in block.fields.iter().filter(|field| field.label != Label::Goods) {
        let words = words(plain, field.value.clone());
        // "vs." ends no clause.
        for clause in
            words.chunk_by(|one, next| next.gap < Gap::Clause || one.text == "vs" || DENIALS.has(one.text))
        {
            powers.extend(weapons_needed(plain, clause));
            let is_immunity = plain.lower(field.start..field.value.start).starts_with("immun");
            if !is_immunity {
                attacks(plain, clause, field.label, &mut powers);
            }
        }
    }
    powers.sort_unstable();
    powers.dedup();
    if powers.contains(&PrintedPower::SilverToHit) {
        powers.retain(|power| *power != PrintedPower::MagicToHit);
    }
    powers
}

fn attacks(plain: &Plain, clause: &[Word], label: Label, powers: &mut Vec<PrintedPower>) {
    let mut is_denied = false;
    for (index, word) in clause.iter().enumerate() {
        let near = |by: isize| {
            index.checked_add_signed(by).and_then(|index| clause.get(index)).map_or("", |word| word.text)
        };
        let is_bonus = plain.before(word.start) == b'+'
            && [near(1), near(2)].iter().any(|next| matches!(*next, "vs" | "save" | "saves" | "against"));
        // A list of immunities runs on over its commas, but not out of its brackets.
        is_denied &= plain.before(plain.back(word.start, b",")) != b')';
        is_denied |= is_bonus || (DENIALS.has(word.text) && near(1) != "save");
        let starts = |stems: &[&str]| stems.iter().any(|stem| word.text.starts_with(stem));
        let is_blood = [near(-1), near(1)].contains(&"blood");
        let power = match word.text {
            _ if starts(&["regenerat"]) => PrintedPower::Regeneration,
            _ if starts(&["paraly"]) => PrintedPower::Paralysis,
            _ if starts(&["poison", "venom"]) => PrintedPower::Poison,
            _ if starts(&["petrif"]) => PrintedPower::Petrification,
            "stone" if near(-1) == "to" => PrintedPower::Petrification,
            _ if word.text.contains("drain") && !is_blood => PrintedPower::Drain,
            _ => continue,
        };
        let is_save = label == Label::Save && near(1).starts_with(|letter: char| letter.is_ascii_digit());
        let is_named_immunity = clause.get(index + 1).is_some_and(|next| next.gap == Gap::Space)
            && matches!(near(1), "immunity" | "immune" | "resistance" | "resistant");
        let is_own = power == PrintedPower::Regeneration && word.gap != Gap::Space;
        if (!is_denied || is_own) && !is_save && !is_named_immunity {
            powers.push(power);
        }
    }
}

fn weapons_needed(plain: &Plain, clause: &[Word]) -> Option<PrintedPower> {
    let has = |wanted: &[&str]| clause.iter().any(|word| wanted.contains(&word.text));
    let to_hit = clause.windows(2).any(|pair| pair[0].text == "to" && HARMS.has(pair[1].text));
    let only = has(&["only", "except", "requires", "require", "required", "needs", "need", "needed"]);
    let harmed = clause.iter().any(|word| HARMS.has(word.text)) || has(&["weapon", "weapons"]);
    let is_proof = has(&["immune", "immunity", "unharmed"])
        && clause.windows(2).any(|pair| {
            MUNDANE.has(pair[0].text) && matches!(pair[1].text, "weapons" | "damage" | "attacks")
        });
    let is_plus = clause.windows(2).any(|pair| {
        plain.before(pair[0].start) == b'+' && matches!(pair[1].text, "or" | "weapon" | "weapons")
    });
    let is_needed =
        is_proof || (only && harmed) || (to_hit && (has(&["weapon", "weapons", "or"]) || clause.len() < 5));
    if is_needed && has(&["silver", "silvered", "non-silver"]) {
        Some(PrintedPower::SilverToHit)
    } else {
        (is_proof || (is_needed && (is_plus || has(&["magic", "magical", "enchanted"]))))
            .then_some(PrintedPower::MagicToHit)
    }
}
