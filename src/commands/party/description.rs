//! `NAME RACE CLASS`: who a new character is to be.

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::fields::{ALIGNMENT, HP, NAME, SPELLS};
use crate::{
    engine::{NewCharacter, Thing},
    language::{
        Change, Reading, Word, class_called, joined, must_be_together, prelude::*, quote, race_called, reader,
    },
    model::{Alignment, Job},
};

/// Races and classes of other games, which are not to be taken for part of a name.
const UNPLAYED: &[&str] = &[
    "thief",
    "rogue",
    "ranger",
    "paladin",
    "druid",
    "bard",
    "monk",
    "assassin",
    "illusionist",
    "barbarian",
    "warlock",
    "gnome",
    "half-elf",
    "half-orc",
    "halfelf",
    "halforc",
    "orc",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    pub name: Option<String>,
    pub race: Option<String>,
    /// The class's id.
    pub class: Option<String>,
    pub level: Option<Level>,
    pub alignment: Option<Alignment>,
    pub job: Option<Job>,
}

reader! {
    Described => Description, |reading| Description::read(reading, false), |description, _| description.written()
}

const ALIGNED: [(&str, Alignment); 3] =
    [("lawful", Alignment::Law), ("neutral", Alignment::Neutrality), ("chaotic", Alignment::Chaos)];

/// "level 3", "lvl3" or "3rd level".
fn level_in(folded: &str) -> Option<Level> {
    let after = ["level", "lvl", "lv", "l"].iter().find_map(|word| folded.strip_prefix(word));
    let before = || {
        ["level", "lvl"]
            .iter()
            .find_map(|word| folded.strip_suffix(word))
            .map(|nth| nth.trim_end_matches(char::is_alphabetic))
    };
    after.or_else(before)?.parse().ok()
}

impl Description {
    /// The name is whatever is left when all else has been taken off either end.
    pub fn read<R: Rules>(reading: &mut Reading<R>, hiring: bool) -> Result<Self, Refusal> {
        let (mut found, mut name) = (Self::default(), &reading.words[..]);
        // "A" and "An" are articles, unless the line holds no other name.
        let mut article: &[Word] = &[];
        'peel: loop {
            let small = |word: &Word| word.is_any(&["a", "an", "as", "named", "called"]);
            if name.first().is_some_and(|first| small(first) && first.text.starts_with(char::is_uppercase)) {
                article = &name[..1];
            }
            name = match name {
                [rest @ .., last] if name.len() < reading.words.len() && (small(last) || last.is("the")) => {
                    rest
                }
                [first, rest @ ..] if small(first) && !rest.is_empty() => rest,
                // As a sheet has it: "dwarf fighter 2".
                [.., class, level]
                    if found.level.is_none()
                        && class_called(reading.campaign, &class.text).is_some()
                        && level.text.parse::<Level>().is_ok() =>
                {
                    found.level = level.text.parse().ok();
                    &name[..name.len() - 1]
                }
                _ => {
                    for (length, from_end) in [(2, true), (1, true), (2, false), (1, false)]
                        .into_iter()
                        .filter(|(length, _)| *length <= name.len())
                    {
                        let (head, tail) = name.split_at(if from_end { name.len() - length } else { length });
                        let (taken, rest) = if from_end { (tail, head) } else { (head, tail) };
                        if !Word::any_quoted(taken) && found.take(reading, &joined(taken), hiring) {
                            name = rest;
                            continue 'peel;
                        }
                    }
                    break;
                }
            };
        }
        if name.is_empty() && !reading.args.has(NAME) {
            name = article;
        }
        must_be_together(name)?;
        refuse_slips(reading, name)?;
        found.name = (!name.is_empty()).then(|| joined(name).trim_end_matches([',', ':']).to_owned());
        reading.args.is_new = true;
        Ok(found)
    }

    /// Says whether the words were something that it still lacked.
    fn take<R: Rules>(&mut self, reading: &Reading<R>, typed: &str, hiring: bool) -> bool {
        fn fill<T>(slot: &mut Option<T>, is_open: bool, value: Option<T>) -> bool {
            value.filter(|_| is_open && slot.is_none()).map(|value| *slot = Some(value)).is_some()
        }
        let (folded, open) = (words::fold(typed), |key| reading.args.thing(key).is_none());
        let job = Job::ALL.iter().find(|job| job.word() == folded).copied().or(match folded.as_str() {
            "linkboy" | "lanternbearer" => Some(Job::Torchbearer),
            "manatarms" | "mercenary" => Some(Job::Soldier),
            "retainer" | "henchwoman" => Some(Job::Henchman),
            _ => None,
        });
        fill(&mut self.race, open("race"), race_called::<R>(typed).map(str::to_owned))
            || fill(&mut self.class, open("class"), class_called(reading.campaign, typed))
            || fill(&mut self.level, open("level"), level_in(&folded))
            || fill(
                &mut self.alignment,
                open("alignment"),
                ALIGNED.iter().find(|(word, _)| *word == folded).map(|(_, side)| *side),
            )
            || fill(&mut self.job, hiring && open("job"), job)
    }

    pub fn written(&self) -> String {
        let aligned = ALIGNED
            .iter()
            .find(|(_, side)| Some(*side) == self.alignment)
            .map(|(word, _)| (*word).to_owned());
        let level = self.level.map(|level| format!("level {level}"));
        let parts = [
            self.name.as_deref().map(quote),
            aligned,
            self.race.clone(),
            self.class.clone(),
            level,
            self.job.map(|job| job.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// With the fields that the rule set needs before it rolls.
    pub fn with_fields<R: Rules>(self, args: &Args) -> Result<NewCharacter, Refusal> {
        fn field<T: DeserializeOwned>(args: &Args, key: &str) -> Result<Option<T>, Refusal> {
            args.thing(key).map(Thing::get).transpose()
        }
        if self.name.is_some() && args.has(NAME) {
            refuse!("The name is given twice. Give it once.");
        }
        if let Some(key) = args
            .keys()
            .find(|key| matches!(field::<Change<IgnoredAny>>(args, key), Ok(Some(Change::By { .. }))))
        {
            refuse!("{key}: A new character has nothing to add to. Give the figure itself, with no sign.");
        }
        let scores = R::SCORES.iter().filter_map(|key| {
            Some(field(args, key).transpose()?.map(|score: Score| (*key, Bounded::clamped(score.get()))))
        });
        Ok(NewCharacter {
            name: self.name.or(args.opt(NAME)?),
            race: self.race.or(field(args, "race")?),
            class: self.class.or(field(args, "class")?),
            level: self.level.or(field(args, "level")?).unwrap_or_default(),
            alignment: self.alignment.or(args.opt(ALIGNMENT)?.flatten()),
            standing: Standing::Present,
            scores: scores.collect::<Result<_, _>>()?,
            has_hp: args.has(HP),
            book: args.opt(SPELLS)?,
            signatures: field(args, "signature")?,
            allowance: None,
        })
    }
}

/// A mistyped or unknown race or class, or a figure, must not quietly become part of the name.
fn refuse_slips<R: Rules>(reading: &Reading<R>, name: &[Word]) -> Result<(), Refusal> {
    let (Some(first), Some(last)) = (name.first(), name.last()) else { return Ok(()) };
    let classes = R::classes(reading.campaign).into_iter().filter_map(|names| names.into_iter().next());
    let kinds: Vec<_> = R::RACES.iter().map(|race| (*race).to_owned()).chain(classes).collect();
    let reason = format!(
        "'{}' is not a name followed by a race and a class. Those are {}. If it is all one name, put it in double quotes.",
        words::excerpt(&joined(name)),
        listed(&kinds, "and")
    );
    let lower = |word: &Word| word.text.starts_with(char::is_lowercase);
    for word in name.iter().filter(|word| !word.quoted) {
        let text = word.text.trim_matches([',', '(', ')']);
        let is_known = race_called::<R>(text).is_some() || class_called(reading.campaign, text).is_some();
        let near = kinds.iter().find(|kind| {
            !is_known
                && words::is_near(text, kind)
                && (name.len() > 1 || lower(word))
                && (lower(word) || text.len() > 4)
        });
        if let Some(kind) = near {
            return Err(Refusal::Reword { reason, from: text.into(), to: kind.clone() });
        }
    }
    for (at, word) in name.iter().enumerate().filter(|(_, word)| !word.quoted) {
        let text = word.text.trim_matches([',', '(', ')']);
        // `add Red Dwarf race=human` leaves no doubt.
        let is_kind = |key, found: bool| found && (lower(word) || reading.args.thing(key).is_none());
        let is_figure = text.contains(|c: char| c.is_ascii_digit())
            && !(at > 0 && at + 1 == name.len() && name.len() == 2 && !lower(first) && first.text.len() > 3);
        let stray = is_kind("race", race_called::<R>(text).is_some())
            || is_kind(
                "class",
                class_called(reading.campaign, text).is_some() || words::find_exact(text, UNPLAYED).is_some(),
            )
            || Job::WORDS.iter().any(|job| words::is_plural_of(&words::fold(text), job))
            || (is_figure && (name.len() > 1 || text.contains(':')))
            || (name.len() > 1
                && (word.is_any(&["and", "with"])
                    || text.contains('/')
                    || (at == 0 && words::number(text).is_some() && lower(word))));
        if stray {
            return Err(Refusal::Rule(reason));
        }
    }
    if name.len() > 1 && !last.quoted && lower(last) && (first.quoted || !lower(first)) {
        return Err(Refusal::Rule(reason));
    }
    Ok(())
}
