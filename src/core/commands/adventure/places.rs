//! Declares `enter`, `leave`, `place`, `publish` and `restock`. A place's text stays in the referee's file,
//! and these commands change only the campaign's record of what has happened there.

use std::collections::HashMap;

use super::outline::{self, FORMER, JOINED, SPLIT_AT};
use crate::{
    adventure::{PlaceName, PlaceRef},
    core::{
        commands::party::fields,
        content::FoeGroup,
        engine::MarkKind,
        language::{FoeGroups, Place, PlaceOrNew, no_place_refusal, prelude::*, shortest_place_name},
        model::{PlaceState, Sessions},
    },
    values::tidy_line,
};

const ENTERED: Param<PlaceOrNew> = Param::phrase("place", "Which place?");
const PLACE: Param<Place> = Param::phrase("place", "Which place?").optional();
const NEW_FOES: Param<FoeGroups> = Param::text("foes", "").introduced_by("with").optional();
const STATE: Param<PlaceState> = Param::field("state");
const NOTES: Param<String> = Param::field("notes");
const PUBLIC_NAME: Param<String> = Param::field("called");
pub const PUBLISH: &str = "publish";
const ALL_SESSIONS: Param<String> = Param::one_of("all", &["all"], "").optional();

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Adventure,
            "enter",
            &[&ENTERED],
            "Move the party to a place, by its number or title, and show its text. With anyway, make a new place.",
            enter,
        )
        .suggest(ENTERED, place_choices)
        .key('>', &[]),
        Command::new(
            Group::Adventure,
            "leave",
            &[],
            "Take the party out of the adventure's places, as for town.",
            leave,
        )
        .key('<', &[]),
        Command::new(
            Group::Adventure,
            "place",
            &[&PLACE, &STATE, &NOTES, &PUBLIC_NAME, &SPLIT_AT, &JOINED, &FORMER],
            "Show a place, or set its notes, what a recap calls it, or its state: unseen, visited or cleared. split= starts a new place at some words, join= adds another place to it, and was= gives it another's history.",
            place_command,
        )
        .suggest(PLACE, place_choices),
        Command::new(
            Group::Adventure,
            PUBLISH,
            &[&ALL_SESSIONS],
            "Let recaps use the titles of the places visited in the last play session, or in all of them.",
            publish,
        ),
        Command::new(
            Group::Adventure,
            "restock",
            &[&PLACE, &NEW_FOES],
            "Bring back the creatures of a place's text, or put others there, or nothing.",
            restock,
        )
        .suggest(PLACE, place_choices),
    ]
}

pub fn enter_action(place: &PlaceName) -> Action {
    Action::new("enter").with(ENTERED, place)
}

pub fn show_action(place: &PlaceName) -> Action {
    Action::new("place").with(PLACE, place)
}

pub fn set_notes_action(place: &PlaceName, notes: &str) -> Action {
    show_action(place).with(NOTES, &notes.to_owned())
}

/// Offers every place, with those of the party's own section first.
pub fn place_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<PlaceName>> {
    let current_section = campaign.exploration.here.as_ref().map(|here| here.section.as_str());
    let mut places = campaign.adventures.places().collect_vec();
    places.shared_sort_by_key(|place| Some(place.section()) != current_section);
    let mut times_seen = HashMap::<String, usize>::new();
    for place in &places {
        *times_seen.entry(place.name().to_string()).or_default() += 1;
    }
    let choice = |place: PlaceRef| match place.name() {
        name if times_seen[&name.to_string()] > 1 && Some(place.section()) != current_section => {
            Choice::labelled(name.clone(), format!("{}: {name}", name.section), "")
        }
        name => Choice::new(name, place.section()),
    };
    places.into_iter().map(choice).collect_vec()
}

fn named_or_here(campaign: &Campaign, args: &Args) -> Result<PlaceName, Refusal> {
    args.opt(PLACE)?.or_else(|| Some(campaign.here()?.name())).ok_or_else(|| no_place_refusal(campaign))
}

/// Describes a place's state in a sentence each: its foes, its doubtful marks, what was taken, and its notes.
pub fn status_sentences(campaign: &Campaign, name: &PlaceName) -> Vec<String> {
    let Some(place) = campaign.adventures.place(name) else { return Vec::new() };
    let visit = campaign.visit(name);
    let foes = match campaign.foes_in(place) {
        Some((foes, _)) => Some(format!("Here now: {foes}.")),
        None => visit.filter(|visit| visit.left.is_some()).map(|_| "It is cleared.".to_owned()),
    };
    let taken = visit
        .filter(|visit| !visit.taken.is_empty())
        .map(|visit| format!("Taken: {}.", listed(&visit.taken, "and")));
    let notes = visit.filter(|visit| !visit.notes.is_empty()).map(|visit| format!("Notes: {}", visit.notes));
    let doubts = campaign.doubts_sentence(name, &[MarkKind::Foes, MarkKind::Find]);
    let history = outline::possible_former_name(campaign, name).map(|former| {
        format!(
            "Was this {former}? For its history, use: place {} was={former}",
            shortest_place_name(name, campaign)
        )
    });
    [history, foes, doubts, taken, notes].into_iter().flatten().collect_vec()
}

/// The offer to give the party's place a history that may be its own.
pub fn offer_of_history(campaign: &Campaign) -> Option<Offer> {
    let here = campaign.here()?.name();
    let former = outline::possible_former_name(campaign, &here)?;
    Some(Offer { text: format!("This was {former}"), action: show_action(&here).with(FORMER, &former) })
}

/// A place's text and then its state, made safe to print on a terminal.
fn place_text(campaign: &Campaign, name: &PlaceName) -> String {
    let text =
        campaign.adventures.place(name).map(|place| match place.document().laid_out(&place.place().spans) {
            text if text.is_empty() => name.to_string(),
            text => text,
        });
    text.into_iter()
        .chain(status_sentences(campaign, name))
        .map(|line| text::harmless(&line) + "\n")
        .collect()
}

fn enter(play: &mut Play, args: &Args) -> Played {
    arrive(play, args.get(ENTERED)?)
}

/// Moves the party to a place, which is made first if it is a new one.
pub fn arrive(play: &mut Play, place: PlaceName) -> Played {
    if place.is_made() && !play.exploration.corrections.made.contains(&place) {
        play.exploration.corrections.made.push(place.clone());
        play.apply_corrections();
    }
    play.refresh_visit_names();
    // The time until the next check for wandering monsters runs from when the party comes in from outside or a town.
    if !play.is_exploring() {
        play.exploration.checked = play.now();
    }
    play.exploration.here = Some(place.clone());
    play.exploration.days_to_go = Small::default();
    play.exploration.destination = None;
    play.let_offers_lapse();
    let visit = play.visit_mut(&place);
    let again = if visit.entered { " again" } else { "" };
    visit.entered = true;
    play.note_session_here();
    tell!(play, "The party enters {}{again}.", text::harmless(&place.to_string())).secret();
    if play.fight.is_some() {
        tell!(play, "The fight is still open. If it is over, close it with end.")
            .topic(Topic::Warning)
            .secret();
    }
    play.request_follow_up(FollowUp::Place(place_text(play, &place)))
}

fn leave(play: &mut Play, _: &Args) -> Played {
    let Some(place) = play.exploration.here.take() else { refuse!("The party is in no place.") };
    play.exploration.unlit = None;
    tell!(play, "The party leaves {place}, and is in no place.").secret();
    Ok(())
}

/// Sets the fields that are given, or shows the place if none is.
fn place_command(play: &mut Play, args: &Args) -> Played {
    let place = named_or_here(play, args)?;
    if let Some(state) = args.opt(STATE)? {
        let visit = play.visit_mut(&place);
        visit.entered = state != PlaceState::Unseen;
        // An empty list of foes means cleared, and `None` means that they are as the text gives them.
        visit.left = if state == PlaceState::Cleared {
            Some(Vec::new())
        } else {
            visit.left.take().filter(|left| !left.is_empty())
        };
        tell!(play, "{place} is now {state}.").secret();
    }
    if let Some(notes) = args.opt(NOTES)? {
        fields::replace_notes(&mut play.visit_mut(&place).notes, &notes)?;
        tell!(play, "The notes on {place} are rewritten.").secret();
    }
    if let Some(called) = args.opt(PUBLIC_NAME)? {
        play.visit_mut(&place).called = tidy_line(&called)?;
        tell!(play, "Every recap now calls {place}: {}.", play.public_name(&place)).secret();
    }
    if let Some(former) = args.opt(FORMER)? {
        outline::adopt_history(play, &place, &former)?;
    }
    if let Some(part) = args.opt(JOINED)? {
        outline::join(play, &place, &part)?;
    }
    if let Some(words) = args.opt(SPLIT_AT)? {
        outline::split(play, &place, &words)?;
    }
    if play.events.is_empty() {
        play.request_follow_up(FollowUp::Text(place_text(play, &place)))
    } else {
        Ok(())
    }
}

/// The offer to put the titles of the last play session's places in its recap, once that session is over.
pub fn offer_to_publish(campaign: &Campaign) -> Option<Offer> {
    let Sessions { started, running } = campaign.sessions;
    if running || started.get() == 0 {
        return None;
    }
    let places = campaign.unpublished_places(Some(started));
    let text = format!("Name in the recap: {}", titles(&places));
    (!places.is_empty()).then(|| Offer { text, action: Action::new(PUBLISH) })
}

pub fn titles(places: &[PlaceName]) -> String {
    listed(places.iter().map(|place| text::harmless(&place.title)), "and")
}

fn publish(play: &mut Play, args: &Args) -> Played {
    let Sessions { started, running } = play.sessions;
    let places = play.unpublished_places((!args.has(ALL_SESSIONS)).then_some(started));
    if places.is_empty() && args.has(ALL_SESSIONS) {
        refuse!("No place has a title that is still to be published.");
    }
    if places.is_empty() {
        refuse!(
            "No place of the last play session has a title to publish. For earlier ones, use: publish all"
        );
    }
    for place in &places {
        play.visit_mut(place).called.clone_from(&place.title);
    }
    tell!(play, "Recaps now use these titles: {}.", titles(&places)).secret();
    if running || started.get() == 0 {
        Ok(())
    } else {
        play.request_follow_up(FollowUp::Recap(started.get()))
    }
}

fn restock(play: &mut Play, args: &Args) -> Played {
    let place = named_or_here(play, args)?;
    if play.is_fighting_foes_of(&place) {
        refuse!("The creatures of {place} are in the fight. Close it with end first.");
    }
    // `numbering` rewrites a group's text from its kind and count, in place of the words that were typed.
    let reworded = |group: FoeGroup| group.clone().numbering(group.count);
    play.visit_mut(&place).left =
        args.opt(NEW_FOES)?.map(|groups| groups.into_iter().map(reworded).collect_vec());
    let Some((foes, _)) = play.adventures.place(&place).and_then(|place| play.foes_in(place)) else {
        if args.has(NEW_FOES) {
            tell!(play, "{place} is now empty.").secret();
            return Ok(());
        }
        refuse!(
            "No creatures were found in the text of {place}. Name some, as in: restock {} with 4 orcs",
            shortest_place_name(&place, play)
        )
    };
    tell!(play, "{place} is restocked: {foes}.").secret();
    Ok(())
}
