//! Attacks and their damage. Only the first routine counts: what comes after "or" is another.

use crate::{
    adventure::reader::scanning::{Scan, WordSet, is_letter, is_plural, is_wordy},
    values::dice::Expr,
};

const MOST_ATTACKS: i64 = 30;

/// Dice before one of these are not damage.
static NOT_DAMAGE: WordSet = WordSet::new(
    "round rd turn minute hour day week level ft foot feet gp sp cp ep pp gold coin gem appearing target \
     creature time charge attack str con dex strength constitution",
);
static FILLERS: WordSet = WordSet::new("x and by with each per for a of to point pt hp damage dmg");

/// The label that the text is under, which says what a bare number or a range is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Under {
    Attacks,
    Damage,
    /// After another figure, with no label of its own.
    NoLabel,
}

/// `2 claws (1d4)`. Any part may be missing.
#[derive(Clone, Default)]
pub struct Attack<'a> {
    pub times: Option<i64>,
    pub name: &'a str,
    pub damage: Option<Expr>,
}

impl Attack<'_> {
    fn is_named(&self, other: &Self) -> bool {
        !self.name.is_empty() && self.name.trim_end_matches('s') == other.name.trim_end_matches('s')
    }
}

/// The `D12` of `D12 W13` or `W9 D12`.
fn is_score(scan: Scan, after: Scan) -> bool {
    let mut next = after;
    let is_followed =
        next.skip(b",").word().len() == 1 && next.digits().is_some() && !{ after }.skip(b",").eat("d");
    let before = scan.plain.back(scan.plain.back(scan.at, b","), b"0123456789");
    let is_led = b"SIW".contains(&scan.plain.before(before))
        && !is_letter(scan.plain.before(before.saturating_sub(1)));
    scan.peek() == b'D' && (is_followed || is_led)
}

fn roll(scan: &mut Scan, ranges: bool) -> Option<Expr> {
    let start = *scan;
    scan.attempt(|scan| {
        let is_threat = ["17-20", "18-20", "19-20"].iter().any(|range| { start }.eat(range));
        // A small multiplier is a number of attacks.
        let is_scaled = { *scan }
            .attempt(|scan| {
                scan.dice()?;
                scan.spaces().eat("x").then(|| scan.spaces().digits()).flatten().filter(|scale| *scale >= 10)
            })
            .is_some();
        let dice = if is_scaled { scan.scaled_dice() } else { scan.dice() }
            .or_else(|| (ranges && !is_threat).then(|| scan.range()).flatten())?;
        (!is_score(start, *scan)).then_some(dice)
    })
}

/// The `x2` or `(x2)` after damage or a name.
fn repeats(scan: &mut Scan) -> Option<i64> {
    scan.attempt(|scan| {
        let bracketed = scan.spaces().eat("(");
        scan.spaces().eat("x").then_some(())?;
        let is_roll = { *scan.spaces() }.dice().or_else(|| { *scan }.range()).is_some();
        scan.digits().filter(|times| (1..10).contains(times) && !is_roll && (!bracketed || scan.eat(")")))
    })
}

pub fn routine<'a>(mut scan: Scan<'a>, under: Under) -> Vec<Attack<'a>> {
    let (start, mut attacks, mut attack) = (scan.skip(b"").at, Vec::<Attack>::new(), Attack::default());
    // A rider is what follows "plus", or "or" in brackets, and is no attack of its own.
    let (mut depth, mut is_rider, mut words) = (0_usize, false, 0);
    let mut finish = |attack: &mut Attack<'a>| {
        let attack = std::mem::take(attack);
        if attack.times.is_some() || attack.damage.is_some() || !attack.name.is_empty() {
            attacks.push(attack);
        }
    };
    let mut has_damage = false;
    while !scan.is_done() {
        let (before, byte) = (scan, scan.peek());
        let follows = scan.plain.before(scan.plain.back(scan.at, b""));
        if let Some(times) = repeats(&mut scan) {
            attack.times = attack.times.or(Some(times).filter(|_| !is_rider));
        } else if !is_wordy(byte) {
            scan.at += 1;
            match byte {
                b'(' => depth += 1,
                b')' => (depth, is_rider) = (depth.saturating_sub(1), false),
                b'+' | b'-'
                    if scan.peek().is_ascii_digit() && { scan }.pool().is_none() && { scan }
                        .range()
                        .is_none() =>
                {
                    scan.digits();
                }
                b'+' => is_rider |= attack.damage.is_some(),
                b';' | b'|' if depth == 0 && (has_damage || under != Under::Attacks) => break,
                b',' | b';' if depth > 0 && attack.damage.is_some() => is_rider = true,
                // The claws of "claw/bite (1d4/1d6)" wait for their damage.
                b'/' if scan.plain.before(before.at).is_ascii_digit()
                    && attack.damage.is_none()
                    && scan.digits().is_some() => {}
                b',' | b'/' | b'&' | b';' if depth == 0 || !is_rider => {
                    if depth > 0 && attack.damage.is_some() {
                        attack.times = None;
                    }
                    finish(&mut attack);
                    (is_rider, words) = (false, 0);
                }
                _ => {}
            }
        } else if let Some(dice) = roll(&mut scan, under != Under::NoLabel) {
            let word = { scan }.spaces().word();
            let counts = under == Under::Attacks
                && depth == 0
                && attack.name.is_empty()
                && (word == "x" || is_plural(word) || (before.at == start && { before }.pool().is_none()));
            let is_prose = under == Under::NoLabel && (words > 3 || (depth == 0 && is_plural(word)));
            let is_other = NOT_DAMAGE.has_noun(word) || b"'\"%".contains(&scan.peek());
            if !(is_rider || counts || is_prose || is_other || (attack.damage.is_some() && depth > 0)) {
                if attack.damage.is_some() {
                    finish(&mut attack);
                }
                (attack.damage, has_damage) = (Some(dice), true);
            }
        } else if let Some(number) = scan.digits() {
            let word = { scan }.spaces().word();
            let stands_alone =
                matches!(word, "" | "each" | "point" | "points" | "pt" | "hp" | "plus" | "or" | "damage")
                    && !b"'\"%-".contains(&scan.peek());
            let is_fixed = match under {
                Under::Damage => depth == 0 && attack.name.is_empty(),
                Under::Attacks => follows == b'(' && !attack.name.is_empty() && !attack.name.ends_with('s'),
                Under::NoLabel => false,
            };
            if is_rider || attack.damage.is_some() || number == 0 {
                continue;
            } else if is_fixed && stands_alone && number < 100 {
                (attack.damage, has_damage) = (Some(Expr::number(number)), true);
            } else if number <= MOST_ATTACKS && attack.name.is_empty() && !b"'\"%".contains(&scan.peek()) {
                let is_total = depth > 0 && attack.times.is_some();
                let counts = under == Under::Attacks || (!word.is_empty() && !NOT_DAMAGE.has_noun(word));
                attack.times = if counts || is_total { Some(number) } else { attack.times };
            }
        } else {
            let word = scan.word();
            if word.is_empty() {
                scan.at = scan.at.max(before.at + 1);
            }
            // The 1 of a class such as F1.
            if word != "x" {
                scan.digits();
            }
            words += 1;
            match word {
                // "Kick or club d6" is one attack.
                "or" if under == Under::Attacks
                    && attack.damage.is_none()
                    && attack.times.is_none()
                    && !attack.name.is_empty() => {}
                "or" if depth == 0
                    && (has_damage || attack.times.is_some() && scan.next_mark().is_ascii_digit()) =>
                {
                    break;
                }
                "or" | "plus" | "if" | "then" | "save" | "vs" | "when" => {
                    is_rider |= attack.damage.is_some() || (has_damage && word != "plus")
                }
                "and" if depth == 0 && !is_rider => {
                    finish(&mut attack);
                    words = 0;
                }
                "and" => is_rider |= attack.damage.is_some(),
                "two" | "three" | "four"
                    if attack.name.is_empty() && scan.peek() == b' ' && scan.next_word().ends_with('s') =>
                {
                    attack.times = crate::text::parse_number_words(word);
                }
                _ if attack.name.is_empty() && !FILLERS.has_noun(word) => attack.name = word,
                _ => {}
            }
        }
    }
    finish(&mut attack);
    attacks.truncate(MOST_ATTACKS as usize);
    attacks
}

/// The damage of each attack, as often as it is made.
pub fn spread(attacks: &[Attack]) -> Vec<Expr> {
    let each = |attack: &Attack| vec![attack.damage.clone(); attack.times.unwrap_or(1) as usize];
    attacks.iter().flat_map(each).flatten().take(MOST_ATTACKS as usize).collect()
}

/// The number of attacks and their damage, from a field for each. Either may be empty.
pub fn combined(attacks: &[Attack], damage: &[Attack]) -> (Option<i64>, Vec<Expr>) {
    let counted: Vec<_> =
        attacks.iter().filter(|attack| attack.times.is_some() || attack.damage.is_some()).collect();
    let total = counted.iter().map(|attack| attack.times.unwrap_or(1)).sum::<i64>().min(MOST_ATTACKS);
    // In "hold/hold/2d6" each attack has its say already.
    let is_spelled_out =
        damage.len() as i64 == total && damage.first().is_some_and(|first| first.damage.is_none());
    let damage: Vec<_> = damage.iter().filter(|attack| attack.damage.is_some()).cloned().collect();
    let mut dice = spread(&damage);
    if dice.is_empty() {
        return (Some(total).filter(|total| *total > 0), spread(attacks));
    }
    // In "2 claws, bite" the bite counts, though it has no number.
    let listed: Vec<_> = if damage.len() > counted.len() && attacks.len() > counted.len() {
        attacks.iter().collect()
    } else {
        counted
    };
    let total = listed.iter().map(|attack| attack.times.unwrap_or(1)).sum::<i64>().min(MOST_ATTACKS);
    if total == 0 {
        return (Some(dice.len() as i64), dice);
    }
    if dice.len() < total as usize && !is_spelled_out {
        let paired = |(index, attack): (usize, &&Attack<'_>)| {
            let own = damage.iter().find(|dice| dice.is_named(attack));
            let in_order = damage.get(index).filter(|_| damage.len() == listed.len() || damage.len() == 1);
            Some(Attack { times: attack.times, name: "", damage: own.or(in_order)?.damage.clone() })
        };
        let paired = spread(&listed.iter().enumerate().filter_map(paired).collect::<Vec<_>>());
        if paired.len() > dice.len() {
            dice = paired;
        }
    }
    if listed.iter().all(|attack| attack.times.is_some()) {
        dice.truncate(total as usize);
    }
    (Some(total.max(dice.len() as i64)), dice)
}
