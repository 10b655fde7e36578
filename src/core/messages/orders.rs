//! Tells an order from chatter, and works out whose it is.
//!
//! Only a line's names and first words are looked at, so that a long chat is read quickly. A line is an order if it
//! begins with a command or a sentence that a player has, or if its sender has put a character's name before it.
//! A player's line that only speaks of levelling or shopping is tried too, so that it is listed and not lost.

use std::collections::HashSet;

use super::{
    REPLY_MARK,
    people::{People, player_of},
};
use crate::{
    core::{
        commands::party::creation::ADD,
        language::{prelude::*, spoken_verbs},
    },
    text::chat::ChatLine,
};

/// No name before a colon is longer than this many bytes.
const LONGEST_NAME: usize = 240;
const MOST_NAMES: usize = 4;
/// The words before an order that add nothing to it.
const OPENING_WORDS: &[&str] = &["i", "and", "also", "then", "oh", "ok", "please"];

/// A player's line that holds one of these is listed if it is not played, however much it looks like chatter.
const ORDER_PHRASES: &[&str] = &[
    "level up",
    "levels up",
    "levelled up",
    "leveled up",
    "levelling",
    "leveling",
    "level me",
    "level rolled",
    "to level",
    "buys",
    "buying",
    "sells",
    "selling",
];
/// A player's question that holds one of these is listed too, though it is never played unasked.
const SHOPPING_QUESTIONS: &[&str] = &[
    "can i buy",
    "can i get",
    "can i sell",
    "could i buy",
    "could i get",
    "could i sell",
    "may i buy",
    "may i sell",
];
/// The words of a polite request, before "buy" or "sell". A leading "I" has been dropped from some.
const REQUESTS: &[&str] = &["i'd like to ", "would like to ", "want to ", "can i ", "could i ", "may i "];
/// These words come before an order, or before talk such as "I'll buy the pizza".
const PROMISES: &[&str] = &["i'll ", "ill ", "will "];
/// The forms in which a player tells of shopping, with the command that each stands for.
const ONGOING_VERBS: &[(&str, &str)] = &[("buying ", "buy "), ("selling ", "sell ")];
const GIVING_VERBS: &[&str] = &[
    "give", "gives", "gave", "pay", "pays", "paid", "lend", "lends", "lent", "hand", "hands", "handed",
    "tips", "bribes", "donates",
];

/// A line with one of these in it may take back or correct an order that its sender gave.
const RETRACTIONS: &[&str] = &[
    "scratch",
    "cancel",
    "nevermind",
    "never mind",
    "nvm",
    "forget that",
    "forget the",
    "forget it",
    "ignore that",
    "ignore my",
    "take that back",
    "changed my mind",
    "actually no",
    "wait no",
    "no wait",
    "make that",
    "correction",
    "sorry",
    "i meant",
    "oops",
    "typo",
    "wrong chat",
    "jk",
    "kidding",
];
/// A line that starts with one of these may go on from its sender's order, as "make it 40" does.
const CONTINUATIONS: &[&str] =
    &["wait", "actually", "no,", "make it", "instead", "rolled ", "and a ", "and an ", "and some ", "*"];
/// A retraction is looked for in this many lines after an order.
const RETRACTION_REACH: usize = 12;

/// Whom an order is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Character(Id),
    /// A character whom the order adds, for the player with this name.
    Newcomer(String),
}

pub(super) struct Order {
    /// The names that stood before the text, with the sender first.
    pub names: Vec<String>,
    pub text: String,
    /// It is an error if the order cannot be tried at all.
    pub subject: Result<Subject, String>,
    /// Why the referee should decide about the order even if it works.
    pub doubt: Option<String>,
    /// Whether the line is more likely chatter than a mistake, if it does not work.
    pub may_be_chatter: bool,
}

/// What the first word of a line makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    PlayersCommand(Group),
    RefereesCommand,
    /// A verb of table talk in the present tense, such as "buys".
    Sentence,
    /// Any other verb of table talk, such as "broke", which may only tell of the last game.
    Story,
    Other,
}

/// A line's text, and the names that stand before it or hold over from earlier lines.
struct NamedText<'a> {
    names: Vec<String>,
    text: &'a str,
    /// Whether the last name is a character's.
    names_character: bool,
    /// Whether the sender has put that character's name before this very line.
    is_addressed: bool,
}

pub(super) struct OrderFinder {
    pub people: People,
    verbs: HashSet<&'static str>,
    /// The names that the post has given so far. They hold for its later lines.
    names_in_post: Vec<String>,
    /// A player's name that stood alone on a line, as Signal copies a sender.
    signed_by: Option<String>,
}

/// Splits a message at each semicolon outside quotes, and drops what ends a sentence.
pub(super) fn lines_of(text: &str) -> Vec<&str> {
    let mut in_quotes = false;
    let is_break = |letter: char| {
        in_quotes ^= letter == '"';
        letter == ';' && !in_quotes
    };
    let is_ending = |letter: char| !letter.is_alphanumeric() && !"\")%".contains(letter);
    text.split(is_break)
        .map(|line| line.trim_start().trim_end_matches(is_ending))
        .filter(|line| !line.is_empty())
        .collect_vec()
}

/// Puts a semicolon in place of an "and", a "then" or an "also" that comes before a purchase, a sale or a level.
fn with_semicolons(campaign: &Campaign, text: &str) -> String {
    let is_note = campaign.rules.commands().iter().any(|command| {
        command.verb.group == Group::General && first_word(text).eq_ignore_ascii_case(command.verb.name)
    });
    let joints = [" and ", " then ", ". also ", ". Also ", ", also "]
        .into_iter()
        .filter(|_| !is_note && !text.contains('"'));
    let mut text = if is_note {
        text.to_owned()
    } else {
        without_brackets_round_dice(text).replace(" up, rolled ", " up rolled ")
    };
    for joint in joints {
        for (said, verb) in [
            ("buy ", "buy "),
            ("buys ", "buy "),
            ("sell ", "sell "),
            ("sells ", "sell "),
            ("level ", "level "),
        ]
        .iter()
        .chain(ONGOING_VERBS)
        {
            text = text.replace(&format!("{joint}{said}"), &format!("; {verb}"));
        }
    }
    text
}

/// Rewrites "levels up (rolled 6)" as "levels up rolled 6".
fn without_brackets_round_dice(text: &str) -> String {
    match text.split_once("(rolled ").and_then(|(before, rest)| Some((before, rest.split_once(')')?))) {
        Some((before, (faces, after))) => format!("{before}rolled {faces}{after}"),
        None => text.to_owned(),
    }
}

/// What follows the first of `starts` that a text begins with, in any case.
fn after_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| {
        let (typed, rest) = text.split_at_checked(start.len())?;
        typed.eq_ignore_ascii_case(start).then_some(rest)
    })
}

/// Rewrites a text that begins with "buying", "selling", a promise or a polite request as the command.
fn as_command(text: &str) -> Option<String> {
    let plain = text.replace('’', "'");
    let request = after_any(&plain, REQUESTS).or_else(|| after_any(&plain, PROMISES));
    if let Some(order) = request.filter(|order| order.starts_with("buy ") || order.starts_with("sell ")) {
        return Some(order.trim_end_matches(" please").to_owned());
    }
    let (first, rest) = text::without_leading(text, &["i'm", "im", "am"]).split_once(' ')?;
    let (_, verb) = ONGOING_VERBS.iter().find(|(said, _)| said.trim_end().eq_ignore_ascii_case(first))?;
    Some(format!("{verb}{rest}"))
}

fn first_word(text: &str) -> &str {
    text.split([' ', ';', ',']).next().unwrap_or_default().trim_end_matches(['.', '!', ':'])
}

/// The words that may name a receiver, in each part of a message that gives or pays: those after its verb, "to" or "for".
fn receivers_of_gift(text: &str) -> impl Iterator<Item = &str> {
    let is_giving = |word: &str| text::has_word(word, GIVING_VERBS);
    let mut receivers = Vec::new();
    for gift in lines_of(text).into_iter().filter(|line| is_giving(first_word(line))) {
        for pair in gift.split(' ').collect_vec().windows(2) {
            if is_giving(pair[0]) || text::has_word(pair[0], &["to", "for"]) {
                receivers.push(first_word(pair[1]));
            }
        }
    }
    receivers.into_iter()
}

/// The words that might name a receiver: any word of a gift or a payment, and otherwise one that follows "for".
fn possible_receivers(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text::has_word(text, GIVING_VERBS) { " " } else { " for " };
    text.split(separator).skip(1).map(first_word)
}

/// The sender of a line, from its header or else from the name before its first colon.
fn sender_of(line: &ChatLine) -> Option<&str> {
    line.sender.as_deref().or_else(|| Some(line.text.split_once(':')?.0))
}

/// A doubt about the order on `line`, if its sender goes on to say something such as "scratch that".
pub(super) fn possible_retraction(line: &ChatLine, later: &[ChatLine]) -> Option<String> {
    let retracts = |other: &&ChatLine| {
        let own_words =
            other.text.split_once(": ").map_or(other.text.as_str(), |(_, rest)| rest).to_lowercase();
        let goes_on =
            CONTINUATIONS.iter().any(|start| own_words.starts_with(start)) && !own_words.starts_with("* ");
        sender_of(other) == sender_of(line) && (goes_on || text::has_phrase(&own_words, RETRACTIONS))
    };
    let retraction = later.iter().take(RETRACTION_REACH).find(retracts)?;
    Some(format!(
        "Line {} may change it or take it back: {}",
        retraction.number,
        text::excerpt(&retraction.text)
    ))
}

fn is_misspelt_command(campaign: &Campaign, word: &str) -> bool {
    let mut verbs = campaign.rules.commands().iter().map(|command| &command.verb);
    verbs.any(|verb| verb.users == Users::Owner && text::is_near(word, verb.name))
}

impl OrderFinder {
    pub fn new(campaign: &Campaign) -> Self {
        let commands = campaign.rules.commands().iter().filter(|command| command.verb.users == Users::Owner);
        let verbs = commands.flat_map(|command| spoken_verbs(command.verb.name)).collect();
        Self { people: People::of(campaign), verbs, names_in_post: Vec::new(), signed_by: None }
    }

    fn opening(&self, campaign: &Campaign, text: &str) -> Opening {
        let word = first_word(text).to_lowercase();
        let command =
            campaign.rules.commands().iter().map(|command| &command.verb).find(|verb| verb.name == word);
        match command {
            Some(verb) if matches!(verb.users, Users::Owner | Users::Players) => {
                Opening::PlayersCommand(verb.group)
            }
            Some(_) => Opening::RefereesCommand,
            None if !self.verbs.contains(word.as_str()) => Opening::Other,
            None if word.ends_with('s') => Opening::Sentence,
            None => Opening::Story,
        }
    }

    /// Takes each `NAME:` off the front of a line.
    fn split_names<'a>(&self, campaign: &Campaign, mut text: &'a str) -> (Vec<String>, &'a str) {
        let mut names = Vec::new();
        while names.len() < MOST_NAMES && !text.starts_with(REPLY_MARK) {
            let mut colons = text.match_indices(':').map(|(at, _)| at).take_while(|at| *at <= LONGEST_NAME);
            let strangers_end = colons.clone().next().filter(|at| {
                text[at + 1..].starts_with(' ')
                    && !matches!(self.opening(campaign, text), Opening::PlayersCommand(_))
            });
            let Some(end) = colons.find(|at| self.people.is_known(&text[..*at])).or(strangers_end) else {
                break;
            };
            // In "great game! Hild: level", the name is what follows the chatter.
            let after_chatter = text[..end].rfind("! ").map(|at| at + 2);
            let start = after_chatter.filter(|start| self.people.is_known(&text[*start..end])).unwrap_or(0);
            names.push(text[start..end].trim_matches([' ', '~', '*', '@', '"']).to_owned());
            text = text[end + 1..].trim_start_matches([' ', '*']);
        }
        (names, text)
    }

    /// Splits off a character's name of up to three words from the start of a text.
    fn leading_character<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let splits =
            text.match_indices(' ').take(3).map(|(at, _)| (&text[..at], &text[at + 1..])).collect_vec();
        splits.into_iter().rfind(|(name, _)| self.people.characters_called(name).is_some())
    }

    /// Passes over chatter before a level or a purchase, as in "great game! level rolled 4".
    fn without_leading_chatter<'a>(&self, campaign: &Campaign, text: &'a str) -> &'a str {
        let opening = |text: &str| self.opening(campaign, text::without_leading(text, OPENING_WORDS));
        let is_chatter = opening(text) == Opening::Other && self.leading_character(text).is_none();
        let mut clauses =
            text.match_indices(['!', '.', ',']).filter_map(|(at, _)| text[at + 1..].strip_prefix(' '));
        let is_order = |clause: &&str| {
            matches!(opening(clause), Opening::PlayersCommand(group) if group != Group::General)
                || (self.leading_character(clause).is_some() && text::has_phrase(clause, ORDER_PHRASES))
        };
        if is_chatter { clauses.find(is_order).unwrap_or(text) } else { text }
    }

    /// Takes the names off a line, and remembers those that hold for later lines. It returns `None` for a line that is
    /// only a sender's name, and for Tenfoot's own reply.
    fn read_names<'a>(&mut self, campaign: &Campaign, line: &'a ChatLine) -> Option<NamedText<'a>> {
        if line.begins_post {
            self.names_in_post.clear();
            self.signed_by.take_if(|_| line.sender.is_some());
        }
        let (own_names, text) =
            self.split_names(campaign, line.text.trim_start_matches(['-', '•', '*', ' ']));
        if text.starts_with(REPLY_MARK) {
            return None;
        }
        if own_names.is_empty() && self.people.played_by(text).is_some() && self.people.is_known(text) {
            self.signed_by = Some(text.to_owned());
            self.names_in_post.clear();
            return None;
        }
        if !own_names.is_empty() {
            self.signed_by.take_if(|_| own_names.len() > 1 || self.people.played_by(&own_names[0]).is_some());
            self.names_in_post = own_names.clone();
        }
        let mut names = line.sender.iter().chain(&self.signed_by).take(1).cloned().collect_vec();
        names.extend(self.names_in_post.iter().cloned());
        let names_character = names.last().is_some_and(|name| self.people.characters_called(name).is_some());
        let is_addressed = names_character && names.len() > 1 && !own_names.is_empty();
        Some(NamedText { names, text, names_character, is_addressed })
    }

    /// The order that a line holds, if it looks like one. It must be given every line in turn.
    pub fn find(&mut self, campaign: &Campaign, line: &ChatLine) -> Option<Order> {
        let NamedText { mut names, text, names_character, is_addressed } = self.read_names(campaign, line)?;
        let without_names = text;
        let text = self.without_leading_chatter(campaign, text);
        let chatter = without_names[..without_names.len() - text.len()].trim();
        let follows_chatter = !chatter.is_empty();
        let mut text = text::without_leading(text, OPENING_WORDS);
        if let Some((name, rest)) =
            self.leading_character(text).map(|(name, rest)| (name, text::without_leading(rest, &["also"])))
            && !matches!(self.opening(campaign, rest), Opening::Other | Opening::RefereesCommand)
        {
            names.push(name.to_owned());
            text = rest;
        }
        let reworded = as_command(text);
        let is_promise = reworded.is_some() && after_any(&text.replace('’', "'"), PROMISES).is_some();
        let text = reworded.as_deref().unwrap_or(text);
        let opening = self.opening(campaign, text);
        let is_from_player = names.first().is_some_and(|sender| self.people.is_known(sender));
        let asks_to_shop = is_from_player && text::has_phrase(without_names, SHOPPING_QUESTIONS);
        let speaks_of_order =
            asks_to_shop || (is_from_player && text::has_phrase(without_names, ORDER_PHRASES));
        let is_order = match opening {
            _ if lines_of(text).is_empty() => false,
            _ if text.ends_with('?') => asks_to_shop,
            Opening::RefereesCommand => {
                is_addressed || text.split(' ').any(|word| self.people.characters_called(word).is_some())
            }
            Opening::Other => {
                is_addressed
                    || speaks_of_order
                    || (names_character
                        && text.contains(' ')
                        && is_misspelt_command(campaign, first_word(text)))
            }
            Opening::PlayersCommand(_) | Opening::Sentence | Opening::Story => true,
        };
        if !is_order {
            return None;
        }
        let (mut subject, mut doubt) = match opening {
            _ if line.is_quoted => (Err("It quotes another message.".into()), None),
            Opening::RefereesCommand => (Err("Only the referee can do that.".into()), None),
            _ if first_word(text).eq_ignore_ascii_case(ADD) => {
                (Ok(Subject::Newcomer(self.player_name(campaign, &names))), None)
            }
            _ => self
                .character_for(campaign, &names, text)
                .map_or_else(|why| (Err(why), None), |(id, doubt)| (Ok(Subject::Character(id)), doubt)),
        };
        let is_everyday = follows_chatter
            || is_promise
            || matches!(opening, Opening::Story | Opening::PlayersCommand(Group::General));
        if text.ends_with('?') || asks_to_shop {
            doubt = Some("It may be only a question.".into());
        }
        if is_everyday && !is_addressed && !(names_character && text == without_names) {
            doubt.get_or_insert("It may be only talk.".into());
        }
        if let Ok(Subject::Character(own)) = subject {
            if let Some(other) = self.other_character(receivers_of_gift(text), own) {
                subject = Err(format!("A message cannot hand anything to {other}. Ask the referee."));
            } else if let Some(other) = self.other_character(possible_receivers(text), own) {
                doubt = Some(format!("It names {other}, but a message acts only for its own character."));
            }
        }
        // Words with a figure in them may be an order of their own, which the referee should see.
        if chatter.contains(|c: char| c.is_ascii_digit()) {
            doubt = Some(format!("The words before it were not understood: {}", text::excerpt(chatter)));
        }
        let looks_like_chatter =
            (is_everyday && !is_addressed) || (opening == Opening::Other && subject.is_err());
        let may_be_chatter = looks_like_chatter && !speaks_of_order;
        Some(Order { names, text: with_semicolons(campaign, text), subject, doubt, may_be_chatter })
    }

    /// The first of some words that is the name of a character other than `own`.
    fn other_character<'a>(&self, mut words: impl Iterator<Item = &'a str>, own: Id) -> Option<&'a str> {
        words.find(|word| self.people.characters_called(word).is_some_and(|ids| !ids.contains(&own)))
    }

    /// Whether a line is a sentence that lacks only its actor's name, as "buys a lantern" does.
    pub fn lacks_actor(&self, campaign: &Campaign, line: &str) -> bool {
        matches!(self.opening(campaign, line), Opening::Sentence | Opening::Story)
    }

    /// The sender's name as the campaign already has it, or else as the chat gives it.
    fn player_name(&self, campaign: &Campaign, names: &[String]) -> String {
        let Some(sender) = names.first() else { return String::new() };
        let own = self.people.played_by(sender).or(self.people.characters_called(sender));
        own.map_or(Some(sender.as_str()), |own| player_of(campaign, *own.first()?))
            .unwrap_or_default()
            .to_owned()
    }

    /// The character whom the last name stands for, if every earlier name may speak for them, with any doubt of that.
    fn character_for(
        &self,
        campaign: &Campaign,
        names: &[String],
        text: &str,
    ) -> Result<(Id, Option<String>), String> {
        let Some((name, earlier)) = names.split_last() else {
            return Err("It names nobody. Put the character's name and a colon first.".into());
        };
        let (as_character, as_player) = (self.people.characters_called(name), self.people.played_by(name));
        let found = if earlier.is_empty() { as_player.or(as_character) } else { as_character.or(as_player) };
        let mut ids =
            found.ok_or(format!("No character or player is called {}.", text::excerpt(name)))?.to_vec();
        let after_verb = text.split_once(' ').map_or("", |(_, rest)| rest);
        let is_named = |id: &Id| text::fold(after_verb).starts_with(&text::fold(&campaign.name_of(*id)));
        let is_alive = |id: &Id| campaign.status(*id) != Status::Dead;
        let is_players_own = |id: &Id| campaign.is_player_character(*id);
        for narrows in [&is_named as &dyn Fn(&Id) -> bool, &is_alive, &is_players_own] {
            if ids.iter().any(narrows) {
                ids.retain(narrows);
            }
        }
        let [id] = ids[..] else {
            let all = listed(ids.iter().map(|id| campaign.name_of(*id)), "or");
            return Err(format!("It could be for {all}. Put the character's name and a colon first."));
        };
        let character = campaign.name_of(id);
        if !is_alive(&id) {
            return Err(format!("{character} has died."));
        }
        match earlier.iter().find(|name| self.people.may_speak_for(campaign, name, id) == Some(false)) {
            None => Ok((id, None)),
            Some(other) if player_of(campaign, id).is_some() => {
                Err(format!("{other} does not play {character}."))
            }
            Some(other) => Ok((id, Some(format!("{other} is not known to play {character}.")))),
        }
    }
}
