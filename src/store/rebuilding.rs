//! Working out a state from the journal's patches.

use std::{cell::LazyCell, collections::BTreeMap};

use serde_json::Value;

use super::{
    Store,
    journal::Journal,
    line::{Deed, Line, Step, Whole},
    save::{self, Marks, Offset, Point},
};
use crate::game::{RULE_SETS, RuleSet};

pub(super) struct Rebuilt {
    /// The state after the last action that could be reached, with its place in the journal.
    pub point: Point,
    /// How many lines lie between the start and `point`, and how many come after it.
    pub played: i64,
    pub left: i64,
}

/// A guessed start has another hash, so the lines can only be checked against each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Known,
    Guessed,
    /// A known start from which only the last state is checked. It gives nothing unless all lines join up.
    CheckedAtEnd,
}

/// Moves the two stacks as the line at `offset` did when it was written.
fn follow(marks: &mut Marks, journal: &Journal, offset: Offset, line: &Line<Step>) {
    let below = |top: Option<Offset>| journal.line_at(top?)?.step?.below;
    (marks.undo, marks.redo) = match line.deed {
        Deed::Undid => (below(marks.undo), Some(offset)),
        Deed::Redid => (Some(offset), below(marks.redo)),
        Deed::Did | Deed::Restored(_) => (Some(offset), None),
    };
    marks.actions = marks.actions.max(line.action);
}

/// Takes a state through one line, if the line begins there.
fn advance(mut point: Point, step: &Step, start: Start) -> Option<Point> {
    let follows = point.journal.hash == step.before
        && json_patch::patch(&mut point.campaign, &step.forward).is_ok()
        && (start != Start::Known || save::fingerprint(&point.campaign) == step.after);
    follows.then_some(point)
}

impl Store {
    /// From `start`, or else from the journal's first line. Where the lines do not join up, it goes on
    /// from a whole state in the next one, or from any save in the folder that the line begins or ends at.
    pub(super) fn rebuild(&self, journal: &Journal, start: Option<Point>) -> Option<Rebuilt> {
        // Hashing and copying the whole state at every line is slow, and only a damaged journal needs it.
        self.play_on(journal, start.clone(), Start::CheckedAtEnd)
            .or_else(|| self.play_on(journal, start, Start::Known))
    }

    /// For a journal from before they held a whole state. It began on an empty campaign, and only that
    /// one's name and dice are lost, so the folder's name and new dice stand in.
    pub(super) fn rebuild_from_nothing(&self, journal: &Journal) -> Option<Rebuilt> {
        let first = journal.line_at(Offset::default())?.step?;
        let format = if first.played.is_empty() { 1 } else { 2 };
        let under = |rules: RuleSet| {
            let mut campaign = (rules.start)(&self.folder_name(), rand::random()).state();
            if format == 1 {
                *campaign.pointer_mut("/caches/0/pack/gear")? = Value::Array(Vec::new());
            }
            let marks = Marks { hash: first.before.clone(), ..Marks::default() };
            let empty = Point { format, rules: rules.id.into(), journal: marks, campaign };
            let mut rebuilt = self.play_on(journal, Some(empty), Start::Guessed)?;
            rebuilt.point.journal.hash = save::fingerprint(&rebuilt.point.campaign);
            (rules.read)(&rebuilt.point.campaign.to_string()).is_ok().then_some(rebuilt)
        };
        RULE_SETS.into_iter().filter_map(under).filter(|one| one.played > 0).min_by_key(|one| one.left)
    }

    fn play_on(&self, journal: &Journal, start: Option<Point>, trust: Start) -> Option<Rebuilt> {
        let known = LazyCell::new(|| {
            let hashed = self
                .other_saves()
                .filter_map(|path| Some((save::fingerprint(&Point::read(&path)?.campaign), path)));
            hashed.collect::<BTreeMap<_, _>>()
        });
        let saved_as = |hash: &String| {
            let mut point = Point::read(known.get(hash)?)?;
            point.journal.hash.clone_from(hash);
            Some(point)
        };
        let mut marks = start.as_ref().map(|start| start.journal.clone()).unwrap_or_default();
        // Each with the number of lines that it took.
        let mut state = start.map(|point| (point, 0));
        let (mut reached, mut lines, mut finished) = (state.clone(), 0, 0);
        for bytes in journal.lines_from(marks.length).ok()?.map_while(Result::ok) {
            let offset = marks.length;
            marks.length.shift(bytes.len() as i64);
            if bytes.trim_ascii().is_empty() || !bytes.ends_with(b"\n") {
                continue;
            }
            lines += 1;
            let line = Line::<Step>::read(&bytes);
            line.iter().for_each(|line| follow(&mut marks, journal, offset, line));
            let more = line.as_ref().is_some_and(|line| line.more);
            if let Some(mut step) = line.and_then(|line| line.step) {
                let whole = step.from.take().and_then(|Whole { format, rules, campaign }| {
                    let journal = Marks { hash: step.before.clone(), ..Marks::default() };
                    Some(Point {
                        format,
                        rules,
                        journal,
                        campaign: serde_json::from_str(campaign.get()).ok()?,
                    })
                });
                let before = whole.or(state.take().map(|(point, _)| point));
                let after = before
                    .and_then(|point| advance(point, &step, trust))
                    .or_else(|| advance(saved_as(&step.before)?, &step, trust))
                    .or_else(|| saved_as(&step.after));
                (marks.hash, marks.last) = (step.after, Some(save::line_hash(&bytes)));
                state = after.map(|point| (Point { journal: marks.clone(), ..point }, lines));
            }
            if !more {
                finished = lines;
                if trust != Start::CheckedAtEnd {
                    reached = state.clone().or(reached);
                }
            }
        }
        if trust == Start::CheckedAtEnd {
            reached = state.filter(|(point, played)| {
                *played == lines
                    && finished == lines
                    && save::fingerprint(&point.campaign) == point.journal.hash
            });
        }
        reached.map(|(point, played)| Rebuilt { point, played, left: finished - played })
    }
}
