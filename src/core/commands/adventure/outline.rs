//! The fields of `place` that change where places are: `split=`, `join=` and `was=`. They never touch the file.

use crate::{
    adventure::{FileEdit, PlaceName, PlaceRef, reader::OutlineEdit},
    core::{
        engine::PlaceMark,
        language::{ArgInput, Place, prelude::*, reader},
        model::Visit,
    },
};

pub const SPLIT_AT: Param<String> = Param::field("split");
pub const JOINED: Param<Place> = Param::field("join");
pub const FORMER: Param<FormerPlace> = Param::field("was");

reader! {
    /// Reads a place that has a history, whether or not it is still in the adventure.
    FormerPlace takes many words => PlaceName, read_former_place, |name, _| name.to_string()
}

fn read_former_place(input: &mut ArgInput) -> Result<PlaceName, Refusal> {
    let campaign = input.campaign;
    let find_among = |visits: Vec<&Visit>| {
        let names = visits.into_iter().map(|visit| &visit.place);
        let by_id = names.clone().find(|name| name.id.eq_ignore_ascii_case(&input.text));
        by_id.map_or_else(
            || {
                Ok(text::find(
                    "place with a history",
                    &input.text,
                    names.map(|name| (name.to_string(), name)),
                )?
                .1
                .clone())
            },
            |name| Ok(name.clone()),
        )
    };
    find_among(campaign.lost_visits())
        .or_else(|_: Refusal| find_among(campaign.exploration.visits.iter().collect_vec()))
}

/// The history that may be this place's from before its file was edited or imported. The program cannot be
/// sure, so it asks.
pub fn possible_former_name(campaign: &Campaign, name: &PlaceName) -> Option<PlaceName> {
    if campaign.visit(name).is_some_and(Visit::has_history) {
        return None;
    }
    let made = campaign.exploration.visits.iter().filter(|visit| visit.place.is_made() && !name.is_made());
    let mut candidates = campaign.lost_visits().into_iter().chain(made);
    candidates
        .find(|visit| visit.has_history() && visit.place.resembles(name))
        .map(|visit| visit.place.clone())
}

/// Gives a place the history that is saved under another name.
pub fn adopt_history(play: &mut Play, place: &PlaceName, former: &PlaceName) -> Played {
    let Some(index) = play.exploration.visits.iter().position(|visit| visit.place == *former) else {
        refuse!("No history is saved for {former}.")
    };
    let history = play.exploration.visits.remove(index);
    play.exploration.corrections.made.retain(|made| made != former);
    play.apply_corrections();
    if play.exploration.here.as_ref() == Some(former) {
        play.exploration.here = Some(place.clone());
    }
    let visit = play.visit_mut(place);
    let own = std::mem::replace(visit, Visit { place: visit.place.clone(), ..history });
    visit.absorb(own);
    tell!(play, "{place} now has the history of {former}.").secret();
    Ok(())
}

fn find_in_file<'a>(campaign: &'a Campaign, name: &PlaceName) -> Result<PlaceRef<'a>, Refusal> {
    if campaign.is_fighting_foes_of(name) {
        refuse!("The creatures of {name} are in the fight. Close it with end first.");
    }
    match campaign.adventures.place(name) {
        Some(place) if !name.is_made() => Ok(place),
        _ => refuse!("{name} has no text to split or join."),
    }
}

/// Saves an edit, and returns the name of the place that then holds each of two positions of the page.
fn edit_outline(
    play: &mut Play,
    file: &str,
    edit: OutlineEdit,
    positions: [usize; 2],
) -> Result<[PlaceName; 2], Refusal> {
    play.exploration.corrections.edits.push(FileEdit { file: file.to_owned(), edit });
    play.apply_corrections();
    let holder = |position: usize| {
        let mut in_file = play.adventures.places().filter(|place| place.adventure.file == file);
        in_file
            .find(|place| place.place().spans.iter().any(|span| span.contains(&position)))
            .map(PlaceRef::name)
    };
    match positions.map(holder) {
        [Some(first), Some(second)] => Ok([first, second]),
        _ => refuse!("The text cannot be divided there."),
    }
}

/// Writes the answers and the taken finds of a place again after an edit, since labels such as "50 gp (2)" count
/// from the start of the place. `earlier` are the marks from before the edit, which are known by their spans.
fn carry_over_marks(play: &mut Play, name: &PlaceName, earlier: &[PlaceMark]) {
    let visit = play.visit_mut(name);
    visit.answers.clear();
    visit.taken.retain(|label| earlier.iter().all(|mark| mark.label != *label));
    let Some(place) = play.adventures.place(name) else { return };
    let holds = |mark: &&PlaceMark| {
        mark.span
            .as_ref()
            .is_none_or(|span| place.place().spans.iter().any(|part| part.contains(&span.start)))
    };
    // The answers were cleared above, so these are the marks as the reader makes them.
    let marks_as_read = play.marks_in(place);
    let (mut answers, mut taken) = (Vec::new(), Vec::new());
    for old in earlier.iter().filter(holds) {
        let new = marks_as_read.iter().find(|new| new.span == old.span);
        let label = &new.unwrap_or(old).label;
        // An answer is needed only where the referee corrected the mark, or the new reading differs.
        if old.is_corrected || new.is_some_and(|new| new.state != old.state) {
            answers.push(PlaceMark { label: label.clone(), ..old.clone() }.answer());
        }
        taken.extend(old.is_taken.then(|| label.clone()));
    }
    let visit = play.visit_mut(name);
    visit.answers = answers;
    visit.taken.extend(taken);
}

/// Starts a new place at some words of a place's text.
pub fn split(play: &mut Play, name: &PlaceName, words: &str) -> Played {
    let place = find_in_file(play, name)?;
    if words.trim().is_empty() {
        refuse!("Type the words of the text at which the new place starts.");
    }
    let Some(at) = place.document().find_words(place.place(), words).map(|span| span.start) else {
        refuse!("The text of {name} does not have the words '{}'.", text::excerpt(words))
    };
    let (marks, is_here) = (play.marks_in(place), play.is_here(name));
    let (edit, start) =
        (OutlineEdit::Split { at: place.document().page.anchor_at(at) }, place.place().spans[0].start);
    let visit = play.remove_visit(name);
    let [kept, new] = edit_outline(play, &name.file, edit, [start, at])?;
    if kept == new {
        refuse!("{name} starts at those words already.");
    }
    if let Some(visit) = visit {
        // If the foes who remain are recorded, they all stay in the first part, and the new one has none. With no
        // record, each part has the foes that its text names.
        play.visit_mut(&new).left = visit.left.as_ref().map(|_| Vec::new());
        *play.visit_mut(&kept) = Visit { place: kept.clone(), ..visit };
        carry_over_marks(play, &kept, &marks);
        // A mark that the referee added has no span, and stays with the first part.
        let with_words = marks.into_iter().filter(|mark| mark.span.is_some()).collect_vec();
        carry_over_marks(play, &new, &with_words);
    }
    if is_here {
        play.exploration.here = Some(kept.clone());
    }
    tell!(play, "{kept} is split. The rest of its text is a new place: {new}.").secret();
    Ok(())
}

/// Makes the text and the history of `part` belong to `whole`.
pub fn join(play: &mut Play, whole: &PlaceName, part: &PlaceName) -> Played {
    let places = [find_in_file(play, whole)?, find_in_file(play, part)?];
    if whole.file != part.file || places[0].index == places[1].index {
        refuse!("Only two different places of one file can be joined.");
    }
    let marks = places.map(|place| play.marks_in(place)).concat();
    let is_here = play.is_here(whole) || play.is_here(part);
    let has_recorded_foes =
        [whole, part].iter().any(|name| play.visit(name).is_some_and(|visit| visit.left.is_some()));
    let left = has_recorded_foes
        .then(|| places.map(|place| play.occupants(&place.name(), &play.printed_foes_in(place))).concat());
    let starts = places.map(|place| place.place().spans[0].start);
    let [whole_words, part_words] = starts.map(|start| places[0].document().page.anchor_at(start));
    let visits = [whole, part].map(|name| play.remove_visit(name));
    let [joined, _] =
        edit_outline(play, &whole.file, OutlineEdit::Join { whole: whole_words, part: part_words }, starts)?;
    let visit = play.visit_mut(&joined);
    visits.into_iter().flatten().for_each(|other| visit.absorb(other));
    visit.left = left;
    carry_over_marks(play, &joined, &marks);
    if is_here {
        play.exploration.here = Some(joined.clone());
    }
    tell!(play, "{part} is now a part of {joined}.").secret();
    Ok(())
}
