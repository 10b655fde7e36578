//! What the lines above a list or a grid say of it.

use super::page::{Page, level_number};
use crate::{
    adventure::reader::scanning::{Kind, Plain, Scan, Span, WordSet, words},
    values::dice::Expr,
};

/// How many lines may stand between a heading and its list.
const REACH: usize = 10;

pub static TABLE_WORDS: WordSet = WordSet::new(
    "table random wandering encounter rumour rumor gossip event omen weather reaction name hook mishap \
     trinket loot result roll",
);
static KEY_WORDS: WordSet = WordSet::new("key keyed room area location chamber place");
static GENERIC: WordSet = WordSet::new(
    "result roll die dice d entry outcome effect description text detail item type no number table value on",
);

#[derive(Default)]
pub struct Intro {
    /// The line just above, which names it.
    pub caption: Option<String>,
    /// The heading that it comes straight after, unless that is a place's.
    pub heading: Option<String>,
    /// In the caption or heading.
    pub die: Option<Expr>,
    /// In a sentence, where it may be about something else.
    pub mentioned_die: Option<Expr>,
    pub says_roll: bool,
    pub says_each: bool,
}

impl Intro {
    fn name(&self) -> &str {
        self.caption.as_ref().or(self.heading.as_ref()).map_or("", String::as_str)
    }

    /// Stronger than `names_table`: the "Loot" or "Encounter" of a room may be all there at once.
    pub fn names_chance(&self) -> bool {
        static ROLLED: WordSet = WordSet::new("random wandering rumour rumor roll");
        ROLLED.is_in(self.name())
    }

    /// "Random room contents" is no key.
    pub fn names_key(&self) -> bool {
        KEY_WORDS.is_in(self.name()) && !self.names_chance() && !self.name().to_lowercase().contains("table")
    }

    /// "Rooms" or "Map key", and not "Room smells".
    pub fn is_only_key(&self) -> bool {
        self.names_key() && KEY_WORDS.is_in(self.name().rsplit(' ').next().unwrap_or_default())
    }

    pub fn is_only_encounters(&self) -> bool {
        self.name().eq_ignore_ascii_case("encounters")
    }

    pub fn names_table(&self) -> bool {
        // The "Vault of Omens" is a dungeon, and so is a "Random Dungeon".
        let name = self.name().to_lowercase();
        let subject = name.split(" of ").next().unwrap_or_default();
        TABLE_WORDS.is_in(subject) && !subject.ends_with("dungeon") && !self.is_only_key()
    }

    /// A list about the book, and not the game.
    pub fn names_contents(&self) -> bool {
        static ABOUT: WordSet =
            WordSet::new("index reference credit link licence license source acknowledgement changelog todo");
        let name = self.name().to_lowercase();
        matches!(name.as_str(), "contents" | "table of contents" | "see also") || ABOUT.has_noun(&name)
    }
}

pub fn is_wandering(name: &str) -> bool {
    static WANDERING: WordSet = WordSet::new("wandering encounter wanderer");
    static OTHER: WordSet = WordSet::new("distance reaction surprise activity chance");
    WANDERING.is_in(name) && !OTHER.is_in(name)
}

/// "Result" and the like, which could head any table.
pub fn is_generic(name: &str) -> bool {
    name.to_lowercase()
        .split(|letter: char| !letter.is_alphabetic())
        .all(|word| word.is_empty() || GENERIC.has_noun(word))
}

pub fn stated_die(plain: &Plain, span: Span) -> Option<Expr> {
    let end = span.end.min(span.start + 400);
    words(plain, span.start..end).iter().find_map(|word| {
        let mut scan = Scan::new(plain, word.start..end);
        // "d4+d6" is one roll.
        let first = scan.dice()?;
        let second = scan.attempt(|scan| scan.spaces().eat("+").then(|| scan.spaces().dice()).flatten());
        second.and_then(|second| format!("{first}+{second}").parse().ok()).or(Some(first))
    })
}

/// A title without its dice.
pub fn name_in(plain: &Plain, span: Span) -> Option<String> {
    let mut span = span.start..span.end.min(span.start + 200);
    let open =
        plain.bytes(span.clone()).iter().position(|byte| b"([".contains(byte)).map(|at| span.start + at);
    if let Some(open) = open.filter(|&open| {
        open > span.start
            && (stated_die(plain, open..span.end).is_some() || plain.lower(open..span.end).contains(" in "))
    }) {
        span.end = open;
    }
    let words = words(plain, span.clone());
    let is_idle = |at: &usize| {
        let mut scan = Scan::new(plain, words[*at].start..span.end);
        scan.pool().is_some() || matches!(words[*at].text, "roll" | "dice" | "die" | "for" | "on")
    };
    let first = (0..words.len()).find(|at| !is_idle(at))?;
    let last = (0..words.len()).rfind(|at| !is_idle(at))?;
    let closing = usize::from(b")?!".contains(&plain.byte(words[last].end)) && last + 1 == words.len());
    Some(plain.shown(words[first].start..words[last].end + closing))
}

pub fn intro(page: &Page, first: usize) -> Intro {
    let (plain, mut intro, mut distance) = (page.plain, Intro::default(), 0);
    if let Some(marker) = page.marker(first) {
        let lead = page.lines[first].body.start..marker.id.start;
        if is_wandering(plain.lower(lead.clone())) {
            return Intro { caption: name_in(plain, lead.clone()), die: stated_die(plain, lead), ..intro };
        }
    }
    for index in (first.saturating_sub(REACH)..first).rev() {
        let line = &page.lines[index];
        if line.is_empty() {
            continue;
        }
        if page.in_grid(index)
            || (line.kind == Kind::Bullet && distance > 0)
            || plain.byte(line.body.start) == b'^'
        {
            break;
        }
        let body = line.body.start.max(line.body.end.saturating_sub(300))..line.body.end;
        let is_numbered = page.marker(index).is_some_and(|marker| {
            marker.closer != 0 || line.is_heading() || plain.stress(marker.id.start).is_some()
        });
        let is_heading = page.depth(index).is_some();
        let name = || name_in(plain, line.body.clone());
        if is_heading && !is_numbered {
            intro.heading = name();
            intro.die = intro.die.take().or_else(|| stated_die(plain, body));
            break;
        }
        let lead = plain.stress(line.body.start).filter(|_| !is_numbered);
        let last = plain.before(line.body.end);
        let is_caption = line.body.len() < 70
            && !is_numbered
            && !page.has_figures(index)
            && page.is_fresh(index)
            && (distance == 0 || !plain.byte(page.lines[index + 1].body.start).is_ascii_lowercase())
            && !plain.byte(line.body.start).is_ascii_lowercase()
                | Scan::new(plain, body.clone()).pool().is_some()
            && (!b".,;".contains(&last) || lead.as_ref().is_some_and(|lead| lead.end + 1 >= line.body.end));
        if is_caption
            && intro.caption.is_none()
            && (distance == 0 || TABLE_WORDS.is_in(plain.lower(body.clone())))
        {
            // "Die  Creature" heads the columns, and the table's own name is further up.
            let is_header = matches!(Scan::new(plain, body.clone()).word(), "die" | "dice") && last != b':';
            let is_sentence = |name: &String| name.split(' ').count() > 7;
            intro.caption = name().filter(|name| !is_generic(name) && !is_header && !is_sentence(name));
            intro.die = intro.die.take().or_else(|| stated_die(plain, body.clone()));
            intro.says_roll |= is_header;
        } else if intro.caption.is_none() && page.is_fresh(index) && distance < 4 && !page.has_figures(index)
        {
            intro.caption = lead.and_then(|lead| name_in(plain, lead)).filter(|name| TABLE_WORDS.is_in(name));
        }
        if distance < 3 && !page.has_figures(index) {
            let text = plain.lower(body.clone());
            intro.mentioned_die = intro.mentioned_die.take().or_else(|| stated_die(plain, body));
            intro.says_roll |=
                distance == 0 && last == b':' && (text.contains("roll") || intro.mentioned_die.is_some());
            intro.says_each |=
                ["each column", "per column", "for each", "on each", "separately", "twice", "combine"]
                    .iter()
                    .any(|cue| text.contains(cue));
        }
        if is_numbered || (intro.caption.as_deref().is_some_and(|name| level_number(name).is_some())) {
            break;
        }
        distance += 1;
    }
    intro
}
