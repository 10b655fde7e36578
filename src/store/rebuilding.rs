//! Working out a state from the journal's patches.

use std::{cell::LazyCell, collections::BTreeMap};

use super::{
    Store,
    journal::Journal,
    line::{Deed, Line, Step, Whole},
    save::{self, Marks, Offset, Point},
};

pub(super) struct Rebuilt {
    /// The state after the last action that could be reached, with its place in the journal.
    pub point: Point,
    /// How many lines lie between the start and `point`, and how many come after it.
    pub played: i64,
    pub left: i64,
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
fn advance(mut point: Point, step: &Step) -> Option<Point> {
    let follows = point.journal.hash == step.before
        && json_patch::patch(&mut point.campaign, &step.forward).is_ok()
        && save::fingerprint(&point.campaign) == step.after;
    follows.then_some(point)
}

impl Store {
    /// From `start`, or else from the journal's first line. Where the lines do not join up, it goes on
    /// from a whole state in the next one, or from any save in the folder that the line begins or ends at.
    pub(super) fn rebuild(&self, journal: &Journal, start: Option<Point>) -> Option<Rebuilt> {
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
                let whole = step.from.take().map(|Whole { format, rules, campaign }| {
                    let journal = Marks { hash: step.before.clone(), ..Marks::default() };
                    Point { format, rules, journal, campaign }
                });
                let before = whole.or(state.take().map(|(point, _)| point));
                let after = before
                    .and_then(|point| advance(point, &step))
                    .or_else(|| advance(saved_as(&step.before)?, &step))
                    .or_else(|| saved_as(&step.after));
                (marks.hash, marks.last) = (step.after, Some(save::line_hash(&bytes)));
                state = after.map(|point| (Point { journal: marks.clone(), ..point }, lines));
            }
            if !more {
                (reached, finished) = (state.clone().or(reached), lines);
            }
        }
        reached.map(|(point, played)| Rebuilt { point, played, left: finished - played })
    }
}
