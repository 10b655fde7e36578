//! Makes stat lines of blocks, and says what it could not read.

use super::{
    attacks::{Under, combined, routine, spread},
    blocks::Block,
    figures::{self, Armour},
    labels::Label,
    line::StatLine,
    names,
    powers::powers,
};
use crate::{
    adventure::reader::{
        count,
        known::Known,
        scanning::{BOX, Plain, Scan, Span},
        warning::{Cause, Warning},
    },
    text::excerpt,
    values::{
        HitDice, HitDiceRange,
        bounded::{Bonus, Level},
        dice::Expr,
    },
};

/// The two kinds of AC add up to this.
const BOTH_KINDS: i64 = 19;

/// Where a stat line is in the evened text.
pub struct Extent {
    pub span: Span,
    pub figures: Span,
    pub count: Option<Span>,
}

#[derive(Default)]
pub struct Stats {
    pub lines: Vec<StatLine>,
    pub extents: Vec<Extent>,
}

/// `floors` are where rows and places start, in order. No name is looked for above one.
pub fn stats(
    plain: &Plain,
    blocks: &[Block],
    floors: &[usize],
    known: &dyn Known,
    warnings: &mut Vec<Warning>,
) -> Stats {
    let alone = |block: &Block| match armour(plain, block)? {
        (Armour::Alone(class), _) => Some(class),
        _ => None,
    };
    let classes: Vec<_> = blocks.iter().filter_map(alone).collect();
    let (high, low) = (
        classes.iter().filter(|&&class| class > 10).count(),
        classes.iter().filter(|&&class| class < 10).count(),
    );
    let (mut stats, mut after) = (Stats::default(), 0);
    for block in blocks {
        let floor = floors[..floors.partition_point(|&floor| floor <= block.span.start)].last();
        let name = names::name(plain, block, after.max(floor.copied().unwrap_or(0)), known);
        let start =
            name.start.unwrap_or(block.span.start).min(block.bracket.unwrap_or(usize::MAX)).max(after);
        let extent =
            Extent { span: start..block.span.end, figures: block.span.clone(), count: name.counted.clone() };
        after = block.span.end;
        let mut builder =
            Builder { plain, block, file_ascends: high >= 2 && high >= 2 * low, causes: Vec::new() };
        match builder.line(name, extent.span.clone()) {
            Some(line) => {
                stats.lines.push(line);
                stats.extents.push(extent);
            }
            None => builder.causes = vec![Cause::StatLine(excerpt(&plain.shown(extent.span)))],
        }
        warnings.extend(builder.causes.into_iter().map(|cause| Warning::at(plain, block.span.start, cause)));
    }
    stats
}

/// With what is left of its field.
fn armour<'a>(plain: &'a Plain, block: &Block) -> Option<(Armour, Scan<'a>)> {
    let ascending = block.value(Label::Ascending);
    let mut scan = Scan::new(plain, ascending.clone().or_else(|| block.value(Label::Armour))?);
    let is_soak = || {
        let labels = block.fields.iter().filter(|field| field.label == Label::Armour);
        labels
            .map(|field| plain.lower(field.start..field.value.start))
            .any(|label| label.starts_with("arm") && !label.contains("class"))
    };
    match figures::armour(&mut scan)? {
        Armour::Alone(class) if ascending.is_some() => Some((Armour::Ascending(class), scan)),
        // A small "Armour" with no "Class" is what other games take off damage.
        Armour::Alone(..10) if is_soak() => None,
        armour => Some((armour, scan)),
    }
}

struct Builder<'a> {
    plain: &'a Plain<'a>,
    block: &'a Block,
    file_ascends: bool,
    causes: Vec<Cause>,
}

impl<'a> Builder<'a> {
    fn field(&self, label: Label) -> Option<Scan<'a>> {
        self.block.value(label).map(|span| Scan::new(self.plain, span))
    }

    fn unread(&mut self, label: &'static str, field: Label) {
        let printed = self.block.value(field).map(|span| excerpt(&self.plain.shown(span)));
        let is_nothing = |printed: &String| {
            ["", "-", "–", "—", "n/a", "na", "nil", "none"].contains(&printed.to_lowercase().as_str())
        };
        self.causes.extend(
            printed.filter(|printed| !is_nothing(printed)).map(|printed| Cause::Figure { label, printed }),
        );
    }

    fn line(&mut self, name: names::Name, span: Span) -> Option<StatLine> {
        let (plain, block) = (self.plain, self.block);
        let number = name.count.as_ref().and_then(Expr::constant);
        let armour = armour(plain, block);
        let (mut dice, mut points, mut nerve) =
            (self.field(Label::HitDice), self.field(Label::HitPoints), self.field(Label::Morale));
        let printed_hd = dice.as_mut().and_then(figures::hit_dice);
        let beside =
            dice.as_mut().map(|scan| figures::points_beside(scan, number)).filter(|hp| !hp.is_empty());
        let beside = beside
            .or_else(|| self.field(Label::HitDice).map(|mut scan| figures::points_beside(&mut scan, number)));
        let hp = points.as_mut().map(|scan| figures::hit_points(scan, number)).filter(|hp| !hp.is_empty());
        let rolled = points.as_mut().and_then(|scan| match scan.aside() {
            Some(inside) => figures::rolled_hit_dice(&mut Scan::new(plain, inside)),
            None => hp.is_none().then(|| figures::rolled_hit_dice(scan)).flatten(),
        });
        let level = self.field(Label::Level).and_then(|mut scan| Level::try_from(scan.digits()?).ok());
        let by_level = level.filter(|_| dice.is_none()).map(|level| HitDice::whole(level.get()));
        let hd = printed_hd.or(rolled.or(by_level).map(HitDiceRange::from));
        if hp.is_none() && rolled.is_none() {
            self.unread("hp", Label::HitPoints);
        }
        let hp = hp.or(beside).unwrap_or_default();
        // Hit points alone, with no AC, are another game's.
        if hd.is_none() && (armour.is_none() || hp.is_empty()) {
            return None;
        }
        let morale = nerve.as_mut().and_then(figures::morale);
        let rests = [
            armour.map(|armour| armour.1),
            dice,
            points,
            nerve,
            self.field(Label::Move),
            self.field(Label::Save),
        ];
        let (attacks, damage) = self.attacks(rests.into_iter().flatten());
        let ac = armour.map(|armour| self.ascending(armour.0, rolled.is_some() && !hp.is_empty()));
        let is_nameless = name.text.is_empty();
        let line = StatLine {
            name: if is_nameless { "Creature".into() } else { name.text },
            count: name.count,
            appearing: self
                .field(Label::Appearing)
                .and_then(|mut scan| count::figure(&mut scan).filter(|count| count.constant() != Some(0))),
            ac: ac.map(Bonus::clamped),
            hd,
            hp,
            attacks: attacks.map(Level::clamped),
            damage,
            morale,
            movement: self.field(Label::Move).and_then(|scan| figures::movement(scan)),
            powers: powers(plain, block),
            printed: self.printed(span.clone()),
            line: plain.line_number(span.start),
            range: plain.written(span),
        };
        if is_nameless || name.is_guess {
            self.causes.push(Cause::Nameless(line.name.clone()));
        }
        self.doubts(&line);
        Some(line)
    }

    /// `rests` are what is left of other fields, where shorthand puts its damage.
    fn attacks(&self, rests: impl Iterator<Item = Scan<'a>>) -> (Option<i64>, Vec<Expr>) {
        let read = |label, under| self.field(label).map(|scan| routine(scan, under)).unwrap_or_default();
        let (attacks, damage) =
            combined(&read(Label::Attacks, Under::Attacks), &read(Label::Damage, Under::Damage));
        if !damage.is_empty() || self.block.has(|label| matches!(label, Label::Damage | Label::Attacks)) {
            return (attacks, damage);
        }
        let loose = |mut rest: Scan<'a>| {
            rest.aside();
            rest.skip(b",;");
            Some(spread(&routine(rest, Under::NoLabel))).filter(|damage| !damage.is_empty())
        };
        let damage = rests.into_iter().find_map(loose).unwrap_or_default();
        (Some(damage.len() as i64).filter(|attacks| *attacks > 0), damage)
    }

    /// `is_modern` is for hit points that are given with their dice, as only the later games do.
    fn ascending(&mut self, armour: Armour, is_modern: bool) -> i64 {
        let printed = match armour {
            Armour::Alone(class) if class < 10 => class,
            Armour::Alone(class) | Armour::Ascending(class) => return class,
        };
        let text = self.plain.lower(self.block.span.clone());
        let has_bonus =
            text.as_bytes().windows(5).any(|five| matches!(five, [b' ', b'+', b'0'..=b'9', b' ', b'(']));
        let rolls_dice = self.field(Label::HitDice).is_some_and(|mut scan| scan.pool().is_some());
        let in_inches =
            self.field(Label::Move).is_some_and(|mut scan| scan.digits().is_some() && scan.eat("\""));
        let is_old = in_inches || printed < 3 || self.block.has(|label| label == Label::Thac0);
        let by_style = !is_old && (is_modern || (rolls_dice && has_bonus));
        let ascending = by_style || (!is_old && self.file_ascends && printed > 6);
        if self.file_ascends && !by_style {
            self.causes.push(Cause::Armour { printed, ascending });
        }
        if ascending { printed } else { BOTH_KINDS - printed }
    }

    fn printed(&self, span: Span) -> String {
        let mut printed = String::new();
        let mut start = span.start;
        for part in self.plain.bytes(span).split(|&byte| byte == BOX) {
            let shown = self.plain.shown(start..start + part.len());
            printed.extend((!printed.is_empty() && !shown.is_empty()).then_some(' '));
            printed.push_str(&shown);
            start += part.len() + 1;
        }
        printed
    }

    fn doubts(&mut self, line: &StatLine) {
        let name = || line.name.clone();
        match (line.ac, self.block.has(Label::is_armour)) {
            (None, true) => self.unread("AC", Label::Armour),
            (None, false) => self.causes.push(Cause::Missing { name: name(), label: "AC" }),
            _ => {}
        }
        match line.hd {
            Some(HitDiceRange { least, most: Some(most) }) => {
                self.causes.push(Cause::Choice { name: name(), low: least.dice(), high: most.get() })
            }
            None if self.field(Label::HitDice).is_some() => self.unread("HD", Label::HitDice),
            None => self.causes.push(Cause::Missing { name: name(), label: "hit dice" }),
            _ => {}
        }
        if line.morale.is_none() {
            self.unread("Morale", Label::Morale);
        }
        if line.damage.is_empty()
            && self
                .field(Label::Damage)
                .is_some_and(|scan| scan.peek().is_ascii_digit() && scan.peek() != b'0')
        {
            self.unread("Damage", Label::Damage);
        }
        let printed = line.hp.len();
        if let Some(count) = line
            .count
            .as_ref()
            .and_then(Expr::constant)
            .filter(|&count| printed > 1 && count != printed as i64)
        {
            self.causes.push(Cause::HitPoints { name: name(), count, printed });
        }
        let printed = line.damage.len();
        if let Some(attacks) =
            line.attacks.map(Level::get).filter(|&attacks| printed > 1 && attacks > printed as i64 + 1)
        {
            self.causes.push(Cause::Damage { name: name(), attacks, printed });
        }
    }
}
