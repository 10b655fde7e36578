//! The marks of a place as they stand: what the reader found there, with the referee's answers.
//!
//! An answer knows its mark by the mark's label, such as "3 orcs". If the file is edited so that no mark has
//! that label, the answer passes to the one mark with the same subject, such as "4 orcs".

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Asked, Question, prelude::*};
use crate::{
    adventure::{
        PlaceName, PlaceRef,
        reader::{self, Marked, PrintedFind, Span},
    },
    core::{
        content::Treasure,
        model::{MarkAnswer, MarkContent, Ruling},
    },
};

/// Treasure in a place's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceFind {
    pub place: PlaceName,
    /// The label of its mark.
    pub label: String,
    pub treasure: Treasure,
    /// How many creatures there are, for money that they have each.
    pub owners: Option<i64>,
}

/// One mark of a place. An action carries it whole, and so plays again the same after the text is edited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceMark {
    pub place: PlaceName,
    /// The mark as the reader understood it, with a number added if the place has two alike.
    pub label: String,
    /// The label without its figures.
    pub subject: String,
    pub content: MarkContent,
    pub state: MarkState,
    /// Whether the referee gave the content, which is then not what the text says.
    pub is_corrected: bool,
    #[serde(skip)]
    pub is_taken: bool,
    /// Where its words are on the page of its file, if they are still there.
    #[serde(skip)]
    pub span: Option<Span>,
    /// Why the reader doubted it.
    #[serde(skip)]
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkState {
    /// The reader is sure of the mark, or the referee has accepted it.
    Sure,
    Doubtful,
    Rejected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkKind {
    Foes,
    Find,
}

impl PlaceMark {
    /// Whether the mark counts in `fight here`, `take all` and the danger.
    pub fn counts(&self) -> bool {
        self.state == MarkState::Sure
    }

    pub fn kind(&self) -> MarkKind {
        match self.content {
            MarkContent::Foes(_) => MarkKind::Foes,
            MarkContent::Find { .. } => MarkKind::Find,
        }
    }

    pub fn find(&self) -> Option<PlaceFind> {
        let MarkContent::Find { treasure, owners, .. } = &self.content else { return None };
        Some(PlaceFind {
            place: self.place.clone(),
            label: self.label.clone(),
            treasure: Treasure::clone(treasure),
            owners: *owners,
        })
    }

    /// The mark in words, with the referee's correction if there is one.
    pub fn described(&self) -> &str {
        match &self.content {
            MarkContent::Foes(group) if self.is_corrected => &group.written,
            MarkContent::Find { written, .. } if self.is_corrected => written,
            _ => &self.label,
        }
    }

    /// The answer that would give an unanswered mark the state and the content of this one.
    pub fn answer(&self) -> MarkAnswer {
        MarkAnswer {
            label: self.label.clone(),
            subject: self.subject.clone(),
            ruling: if self.state == MarkState::Rejected { Ruling::Rejected } else { Ruling::Accepted },
            correction: self.is_corrected.then(|| self.content.clone()),
        }
    }

    fn take_answer(&mut self, answer: &MarkAnswer) {
        self.state = if answer.ruling == Ruling::Accepted { MarkState::Sure } else { MarkState::Rejected };
        if let Some(content) = &answer.correction {
            self.content = content.clone();
            self.is_corrected = true;
        }
    }
}

fn subject_of(what: &Marked) -> String {
    match what {
        Marked::Creatures(reader::PrintedGroup { name, .. })
        | Marked::Find(PrintedFind::Valuable { name, .. } | PrintedFind::Item { name, .. }) => {
            text::fold(&text::singular(name))
        }
        Marked::Find(PrintedFind::Money { .. }) => text::fold(&what.to_string()),
    }
}

/// Splits the label of a find into its name and its sum or plus, either of which may be empty.
fn name_and_figure(label: &str) -> (&str, &str) {
    let is_coins =
        label.starts_with(|c: char| c.is_ascii_digit()) && label.trim_end_matches(" each").ends_with('p');
    let parts = label.rsplit_once(" worth ").or_else(|| label.rsplit_once(" +"));
    let (name, figure) =
        parts.unwrap_or(if is_coins && label.split(' ').count() <= 3 { ("", label) } else { (label, "") });
    (name, figure.trim_end_matches(" each"))
}

/// Whether the label of a taken find is for a mark's find in other words. A save may have a label from before an
/// edit to the file, or from a version that read the file differently. The figures must be the same, and the old
/// name must share a word with the new one or still be in the text.
fn is_same_find(place: PlaceRef, taken: &str, label: &str) -> bool {
    let ((old_name, old_figure), (name, figure)) = (name_and_figure(taken), name_and_figure(label));
    let words = |name: &str| {
        let words = name
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 2 && !text::has_word(word, &["the", "and", "with"]));
        words.map(|word| text::fold(&text::singular(word))).collect_vec()
    };
    let (old_words, new_words) = (words(old_name), words(name));
    let shared = old_words.iter().filter(|word| new_words.contains(word)).count();
    let is_in_text =
        || old_words.iter().all(|word| place.document().find_words(place.place(), word).is_some());
    match figure {
        _ if figure != old_figure => false,
        "" => shared > 0 && shared == old_words.len().min(new_words.len()),
        _ => shared > 0 || is_in_text(),
    }
}

/// Pairs each record with the mark that has its label, or else with the first free mark that `is_alike` accepts.
/// Returns the index of each record's mark.
fn pair_with_marks<T>(
    marks: &[PlaceMark],
    records: &[T],
    label: impl Fn(&T) -> &str,
    is_alike: impl Fn(&T, &PlaceMark) -> bool,
) -> Vec<Option<usize>> {
    let mut pairs =
        records.iter().map(|record| marks.iter().position(|mark| mark.label == label(record))).collect_vec();
    for (index, record) in records.iter().enumerate() {
        if pairs[index].is_none() {
            pairs[index] = (0..marks.len())
                .find(|mark| is_alike(record, &marks[*mark]) && !pairs.contains(&Some(*mark)));
        }
    }
    pairs
}

impl Campaign {
    /// What a mark of the reader's stands for in the game.
    pub fn mark_content(&self, what: &Marked) -> MarkContent {
        match what {
            Marked::Creatures(group) => MarkContent::Foes(Box::new(self.printed_foe_group(group))),
            Marked::Find(find) => MarkContent::Find {
                written: text::harmless(&what.to_string()),
                treasure: Box::new(self.library.treasure(find)),
                owners: if let PrintedFind::Money { owners, .. } = find { *owners } else { None },
            },
        }
    }

    fn unanswered_marks_in(&self, place: PlaceRef) -> Vec<PlaceMark> {
        let mut times_seen = HashMap::new();
        let place_mark = |mark: &reader::Mark| {
            let printed = text::harmless(&mark.what.to_string());
            let nth = *times_seen.entry(printed.clone()).and_modify(|nth| *nth += 1).or_insert(1);
            PlaceMark {
                place: place.name(),
                label: if nth > 1 { format!("{printed} ({nth})") } else { printed },
                subject: subject_of(&mark.what),
                content: self.mark_content(&mark.what),
                state: if mark.evidence.is_sure() { MarkState::Sure } else { MarkState::Doubtful },
                is_corrected: false,
                is_taken: false,
                span: Some(mark.span.clone()),
                doubt: mark.evidence.doubts().next(),
            }
        };
        place.place().marks.iter().map(place_mark).collect_vec()
    }

    /// The marks of a place in the order of its text, and then those that the referee has added.
    pub fn marks_in(&self, place: PlaceRef) -> Vec<PlaceMark> {
        let mut marks = self.unanswered_marks_in(place);
        let Some(visit) = self.visit(&place.name()) else { return marks };
        let answered = pair_with_marks(
            &marks,
            &visit.answers,
            |answer| &answer.label,
            |answer, mark| answer.subject == mark.subject,
        );
        for (answer, index) in visit.answers.iter().zip(answered) {
            match (index, &answer.correction) {
                (Some(index), _) => marks[index].take_answer(answer),
                (None, Some(content)) => {
                    let mut added = PlaceMark::added(place, &answer.label, content.clone());
                    added.take_answer(answer);
                    marks.push(added);
                }
                (None, None) => {}
            }
        }
        let is_alike = |label: &String, mark: &PlaceMark| {
            mark.kind() == MarkKind::Find && is_same_find(place, label, &mark.label)
        };
        for index in pair_with_marks(&marks, &visit.taken, String::as_str, is_alike).into_iter().flatten() {
            marks[index].is_taken = true;
        }
        marks
    }

    /// The doubtful marks of one kind that still matter. Creatures do not, once the place has been fought in or
    /// restocked, because the campaign then knows who is there.
    pub fn doubts_in(&self, place: PlaceRef, kind: MarkKind) -> Vec<PlaceMark> {
        let is_settled =
            kind == MarkKind::Foes && self.visit(&place.name()).is_some_and(|visit| visit.left.is_some());
        let mut marks = if is_settled { Vec::new() } else { self.marks_in(place) };
        marks.retain(|mark| mark.kind() == kind && mark.state == MarkState::Doubtful && !mark.is_taken);
        marks
    }

    /// The sentence that names those marks, if there are any.
    pub fn doubts_sentence(&self, name: &PlaceName, kinds: &[MarkKind]) -> Option<String> {
        const MOST_NAMED: usize = 6;
        let place = self.adventures.place(name)?;
        let doubts = kinds.iter().flat_map(|kind| self.doubts_in(place, *kind)).collect_vec();
        let named = doubts.iter().take(MOST_NAMED).map(|mark| mark.label.clone());
        let more = (doubts.len() > MOST_NAMED).then(|| format!("{} more", doubts.len() - MOST_NAMED));
        (!doubts.is_empty()).then(|| {
            format!(
                "Doubtful, and left out until you accept: {}.",
                named.chain(more).collect_vec().join("; ")
            )
        })
    }
}

impl PlaceMark {
    /// A mark that the referee makes of some words of a place.
    pub fn added(place: PlaceRef, words: &str, content: MarkContent) -> Self {
        Self {
            place: place.name(),
            label: words.to_owned(),
            subject: text::fold(&text::singular(words)),
            content,
            state: MarkState::Sure,
            is_corrected: true,
            is_taken: false,
            span: place.document().find_words(place.place(), words),
            doubt: None,
        }
    }
}

/// The key of the question that comes before `fight here` or `take all` in a place that has doubtful marks.
pub const DOUBTFUL_MARKS: &str = "doubtful-marks";

impl Question {
    /// The place and the kind of marks that the question is about, if it is the one about doubtful marks.
    pub fn doubtful_marks(&self) -> Option<(PlaceName, MarkKind)> {
        let Asked::Choice { choices, .. } = &self.asked else { return None };
        choices.last().filter(|_| self.key == DOUBTFUL_MARKS.into())?.value.as_ref()?.get().ok()
    }
}

impl Play {
    /// Gives the referee at the screen a chance to settle a place's doubtful marks, and then returns the
    /// sentence that names those which are left. The screen shows this question as a ticked list.
    pub fn ask_about_doubts(&mut self, name: &PlaceName, kind: MarkKind) -> Played<Option<String>> {
        let Some(sentence) = self.doubts_sentence(name, &[kind]) else { return Ok(None) };
        self.offer(
            DOUBTFUL_MARKS,
            Ask::new(
                sentence.clone(),
                [Choice::pass("Go on without them", ""), Choice::labelled((name.clone(), kind), "Go on", "")],
            ),
        )?;
        Ok(Some(sentence))
    }
}
