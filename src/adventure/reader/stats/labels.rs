//! The labels of a stat line's fields, in their many spellings.

use crate::adventure::reader::scanning::{BOX, BULLET, Scan, WordSet, is_letter, is_wordy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Armour,
    Ascending,
    HitDice,
    HitPoints,
    Level,
    Attacks,
    Damage,
    Morale,
    Move,
    Appearing,
    Thac0,
    Save,
    Special,
    /// Treasure and gear, where silver and poison are not powers.
    Goods,
    Other,
}

impl Label {
    pub fn is_armour(self) -> bool {
        matches!(self, Self::Armour | Self::Ascending)
    }

    pub fn is_health(self) -> bool {
        matches!(self, Self::HitDice | Self::HitPoints)
    }

    pub fn can_repeat(self) -> bool {
        matches!(self, Self::Other | Self::Special | Self::Goods | Self::Save | Self::Level | Self::Thac0)
    }
}

static CLASSES: WordSet =
    WordSet::new("f c m t e h mu ftr clr thf fighter cleric thief mage dwarf elf halfling");

/// Passes a label's words, and says whether they are also plain English.
pub fn spelling(scan: &mut Scan) -> Option<(Label, bool)> {
    use Label::*;
    scan.attempt(|scan| {
        let hashed = scan.eat("#");
        let word = if hashed { scan.spaces().word() } else { scan.word() };
        let (label, english) = match word {
            "ac" | "dac" => (Armour, false),
            "aac" => (Ascending, false),
            "armor" | "armour" => (Armour, !scan.eat_word(&["class"])),
            "hd" => (HitDice, false),
            "hp" | "hps" | "htk" => (HitPoints, false),
            "hit" if scan.eat_word(&["dice", "die"]) => (HitDice, false),
            "hit" if scan.eat_word(&["points", "point", "pts"]) => (HitPoints, false),
            "at" | "a" if hashed => (Attacks, false),
            "att" | "atk" | "atks" | "atts" | "attk" => (Attacks, false),
            "attack" if scan.eat_word(&["bonus"]) => (Other, true),
            "attack" | "attacks" | "at" => (Attacks, !scan.eat_word(&["forms"]) && !hashed),
            "dmg" | "dam" | "dg" | "damage" => {
                let per_attack =
                    ["/attacks", "/attack", "/att", " per attack"].iter().any(|tail| scan.eat(tail));
                (Damage, word == "damage" && !per_attack)
            }
            "ml" | "mor" | "mrl" => (Morale, false),
            "morale" => (Morale, true),
            "mv" | "mov" => (Move, false),
            "move" | "movement" | "speed" => (Move, !scan.eat_word(&["rate"])),
            "enc" | "app" | "na" | "appearing" => (Appearing, word == "appearing" && !hashed),
            "no" | "number" | "num" | "of" if word != "of" || hashed => {
                scan.eat(".");
                scan.eat_word(&["of"]);
                match scan.spaces().word() {
                    "attacks" | "att" | "atk" => (Attacks, false),
                    "appearing" | "enc" | "encountered" | "app" => (Appearing, false),
                    _ => return None,
                }
            }
            "thac" if scan.eat("0") => (Thac0, false),
            "thaco" => (Thac0, false),
            "sv" | "sav" => (Save, false),
            "save" | "saves" => (Save, !scan.eat_word(&["as"])),
            "saving" if scan.eat_word(&["throw", "throws"]) => (Save, true),
            "sa" | "sd" | "sq" | "sp" | "spc" => (Special, true),
            "special" => (
                Special,
                !scan.eat_word(&["attacks", "attack", "defenses", "defences", "abilities", "qualities"]),
            ),
            "abilities" | "immunities" => (Special, true),
            "level" | "lvl" | "lv" | "cl" | "hde" if scan.eat("/xp") => (Other, false),
            "level" | "lvl" | "lv" => (Level, true),
            "tt" | "trs" | "hc" | "treasure" | "hoard" | "equipment" | "gear" | "possessions" => {
                scan.eat_word(&["type", "class"]);
                (Goods, true)
            }
            "xp" | "exp" => (Other, scan.eat_word(&["value"])),
            "al" | "sz" | "mr" | "cr" | "ab" | "bhb" | "bab" | "int" | "str" | "dex" | "wil" | "init"
            | "freq" | "frequency" | "size" | "alignment" | "align" | "intelligence" | "lair"
            | "challenge" => (Other, true),
            _ => return None,
        };
        Some((label, english))
    })
}

/// Whether a field could start here, going by what comes before.
pub fn follows_separator(scan: Scan) -> bool {
    let margin = scan.plain.bytes(scan.at.saturating_sub(8)..scan.at);
    let mark = margin.iter().rev().find(|byte| !b" *".contains(byte));
    mark.is_none_or(|mark| b",;|([{\n\t.:->".contains(mark) || [BOX, BULLET].contains(mark))
}

/// Passes a label and its colon, if a value of the right shape follows.
pub fn label(scan: &mut Scan, previous: Option<Label>) -> Option<Label> {
    let start = *scan;
    let found = scan.attempt(|scan| {
        let (label, english) = spelling(scan)?;
        let is_shouted = !scan.plain.bytes(start.at..scan.at).iter().any(u8::is_ascii_lowercase);
        if scan.peek() == b'.'
            && (scan.ahead(1) == b':' || !english && label != Label::HitPoints && !is_shouted)
        {
            scan.at += 1;
        }
        let tight = scan.at;
        let has_colon = scan.spaces().eat(":") || scan.eat("=");
        let is_cell =
            !has_colon && start.plain.before(start.plain.back(start.at, b"")) == b'|' && scan.eat("|");
        if !has_colon && !is_cell && (is_letter(scan.plain.byte(tight)) || scan.plain.byte(tight) == b'\'') {
            return None;
        }
        let next = scan.next_mark();
        let has_figure = next.is_ascii_digit()
            || { *scan }.skip(b"").pool().is_some()
            || (b"-+[(".contains(&next) && { *scan }.skip(b"-+[(").peek().is_ascii_digit());
        let (separated, capital) = (follows_separator(start), start.peek().is_ascii_uppercase());
        let fits = match label {
            // "Eel, 3 HD: AC 6" is still at the name.
            Label::HitDice if has_colon && spelling({ *scan }.skip(b"")).is_some_and(|next| !next.1) => false,
            _ if has_colon || is_cell => !english || separated || capital,
            Label::HitDice | Label::HitPoints => has_figure && next != b'(' && !is_unit(start, *scan),
            Label::Armour | Label::Ascending if !english => {
                has_figure || (is_shouted && separated && is_letter(next))
            }
            Label::Armour | Label::Level => separated && next.is_ascii_digit(),
            _ if !english => has_figure || separated || is_shouted,
            _ if is_shouted => separated || has_figure || previous.is_some(),
            Label::Special | Label::Goods | Label::Other => capital && separated && previous.is_some(),
            Label::Attacks if start.next_word() == "at" => false,
            _ => (capital && previous.is_some()) || (separated && has_figure),
        };
        fits.then_some(label)
    });
    found.or_else(|| scan.attempt(|scan| letter(scan, previous)))
}

/// `4 hp` at the end of a line is not the label of the next line's number.
fn is_unit(label: Scan, value: Scan) -> bool {
    let tight = label.plain.before(label.at).is_ascii_digit();
    tight
        || (!follows_separator(label)
            && { value }.spaces().peek() == b'\n'
            && value.next_word().is_empty()
            && {
                let mut next = value;
                next.skip(b"").digits();
                next.peek() == b'.' || next.peek() == b')'
            })
}

/// `D 1-6` is damage, but not the `D12` of saves or the `D 14` of scores. `F3` is a class and level.
fn letter(scan: &mut Scan, previous: Option<Label>) -> Option<Label> {
    let start = *scan;
    previous.filter(|_| start.peek().is_ascii_uppercase())?;
    let word = scan.word();
    (word == "d" || word == "s" || CLASSES.has(word)).then_some(())?;
    let tight = scan.peek().is_ascii_digit();
    let mut value = *scan;
    let is_roll = { *value.skip(b":") }.dice().or_else(|| { value }.range()).is_some();
    let is_number = value.digits().is_some() && !is_wordy(value.peek()) && !is_roll;
    match word {
        "d" if is_roll || (previous == Some(Label::Attacks) && !tight && b" :\n".contains(&scan.peek())) => {
            scan.skip(b":");
            Some(Label::Damage)
        }
        "s" if is_number && follows_separator(start) && previous != Some(Label::Save) => Some(Label::Other),
        _ if is_number && CLASSES.has(word) && follows_separator(start) => {
            matches!(previous, Some(Label::Armour | Label::Move | Label::HitPoints)).then_some(Label::Level)
        }
        _ => None,
    }
}

/// The `9 hp` or `2 HD` of a writer who puts the figure first. Gives the label, and where the figure ends.
pub fn after_figure(scan: &mut Scan) -> Option<(Label, usize)> {
    let pair = |scan: &mut Scan| {
        scan.attempt(|scan| {
            scan.peek().is_ascii_digit().then_some(())?;
            scan.take(|byte| byte.is_ascii_digit() || b"+-/*".contains(&byte));
            let end = scan.at;
            let (label, english) = spelling(scan.spaces())?;
            (!english && (label.is_armour() || label.is_health() || label == Label::Morale))
                .then_some((label, end))
        })
    };
    scan.attempt(|scan| {
        let found = pair(scan)?;
        // Only the end of `2 HD 14 AC` tells it from `2 HD 14 AC 7`.
        let mut rest = *scan;
        for _ in 0..4 {
            pair(rest.spaces());
        }
        let next = rest.spaces().peek();
        let wraps =
            next == b'\n' && rest.at == scan.at && rest.next_mark().is_ascii_digit() && found.0.is_armour();
        let has_own = next.is_ascii_digit()
            || b":=".contains(&next)
            || (next == b'-' && rest.ahead(1).is_ascii_digit());
        (!has_own && !wraps).then_some(found)
    })
}
