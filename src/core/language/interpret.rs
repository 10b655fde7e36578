//! Chooses what a line means when it is no command as it stands.
//!
//! A line may be a sentence of table talk, a command with a reason after it, or several of those together. Each
//! reading is tried on a copy of the campaign. The best one runs only if no other as good would do something
//! different, because a wrong result is far worse than a question.

use std::ops::Range;

use super::{
    Command, Group,
    parse::find_command,
    perform::{CommandCall, Outcome, Request, command_of, perform, read_request, several_action},
    split_words,
    talk::{
        Proposal, Sentence, advice, end_of_sole_subject, gives_own_result, is_on_list, is_repeatable,
        may_be_reason, may_end_with_reason, proposals, respelled,
    },
};
use crate::core::engine::{Answer, ArgValue, Asked, Asking, Given, Question, prelude::*};

/// The key of the question that asks which reading was meant.
const READING: &str = "reading";
/// This begins the remark that says which command a sentence was taken for.
pub const READ_AS: &str = "Read as: ";
/// The one command that a question may stand for.
pub const SHOW: &str = "show";
/// A line is divided into at most this many commands.
const MOST_PARTS: usize = 12;

/// How far a reading gets, from best to worst.
#[derive(Clone, Debug, PartialEq)]
enum Trial {
    /// It finishes, or gets as far as rolling dice.
    Works,
    Asks,
    Overrulable,
    Refused(Refusal),
}

#[derive(Clone)]
struct Reading {
    proposal: Proposal,
    /// The words that were left over, and how many they are.
    reason: (String, usize),
    trial: Trial,
    /// What it does, to tell it from other readings.
    action: Action,
    /// Everyone whom it names.
    named: Vec<Id>,
}

impl Reading {
    /// Whether this part of a line gives a result that an `earlier` part works out for itself, as the 5 does in
    /// "Brom attacks the ogre, the ogre takes 5". A part that names only its actor may reach anyone on the other side.
    fn restates(&self, earlier: &Self, campaign: &Campaign) -> bool {
        let is_about_same = match earlier.named[..] {
            [] => true,
            [actor] => self.named.iter().any(|id| *id == actor || campaign.side(*id) != campaign.side(actor)),
            _ => self.named.iter().any(|id| earlier.named.contains(id)),
        };
        is_about_same && gives_own_result(&earlier.action.verb, &self.action.verb)
    }

    /// A lower rank is better.
    fn rank(&self) -> (bool, usize, u8, bool) {
        let trial = match self.trial {
            Trial::Works => 0,
            Trial::Asks => 1,
            Trial::Overrulable => 2,
            Trial::Refused(_) => 3,
        };
        (trial == 3, self.reason.1, trial, self.proposal.is_fallback)
    }

    fn written(&self) -> String {
        self.proposal.lines.join("; ").trim_end().to_owned()
    }
}

struct Interpreter<'a> {
    campaign: &'a Campaign,
    request: &'a Request,
    sentence: &'a Sentence<'a>,
}

fn as_typed(line: &str) -> Proposal {
    Proposal {
        lines: vec![line.to_owned()],
        supposed_actor: None,
        may_name_new: false,
        is_fallback: false,
        is_guess: false,
        passed_question: None,
    }
}

impl Interpreter<'_> {
    /// Reads the commands of a proposal as one call. `ending` has the real dice and any `anyway`.
    fn call(&self, proposal: &Proposal, ending: &str) -> Result<CommandCall, Refusal> {
        let read = |line: String| {
            read_request(
                self.campaign,
                &Request { viewer: self.request.viewer, ..Request::new(line, Asking::Preview) },
            )
        };
        let [earlier @ .., last] = &proposal.lines[..] else {
            refuse!("Type a command, such as: damage Brom 3")
        };
        let last = read(format!("{last}{ending}"))?;
        if earlier.is_empty() {
            return Ok(last);
        }
        let calls = earlier.iter().cloned().map(read).chain([Ok(last)]).collect::<Result<Vec<_>, _>>()?;
        read_request(
            self.campaign,
            &Request { viewer: self.request.viewer, ..Request::of(several_action(calls), Asking::Preview) },
        )
    }

    fn try_out(&self, proposal: Proposal, rolled: &str) -> Option<Reading> {
        let request =
            Request { viewer: self.request.viewer, ..Request::of(Action::default(), Asking::Preview) };
        let mut action = Action::default();
        let mut named = Vec::new();
        let mut invents_name = false;
        let played = match self.call(&proposal, rolled) {
            Ok(call) => {
                invents_name = call.args.has_new_name && !proposal.may_name_new;
                action = Action { args: call.args.values.clone(), ..call.action.clone() };
                named = call.args.named.iter().flat_map(|(_, ids)| ids.clone()).collect_vec();
                perform(self.campaign.clone(), &request, call).map(|(_, outcome)| outcome.question)
            }
            Err(refusal) => Err(refusal),
        };
        let is_overruled = self.sentence.anyway || self.request.anyway;
        let trial = match played {
            // A reading that takes a word for a new name must not run unasked, but its refusal may be the best to give.
            Ok(_) if invents_name => return None,
            // A guess that does not work was most likely a wrong one, so its refusal would only mislead.
            Err(_) if proposal.is_guess => return None,
            Err(refusal @ Refusal::Overrulable(_)) if invents_name && !is_overruled => {
                Trial::Refused(refusal)
            }
            Ok(None | Some(Question { asked: Asked::Roll { .. }, .. })) => Trial::Works,
            Ok(Some(_)) => Trial::Asks,
            Err(Refusal::Overrulable(_)) => Trial::Overrulable,
            Err(refusal) => Trial::Refused(refusal),
        };
        let proposal = Proposal { is_fallback: proposal.is_fallback || invents_name, ..proposal };
        Some(Reading { proposal, reason: (String::new(), 0), trial, action, named })
    }

    /// The readings of some words as one command or one sentence. Only a command that is spelled in full counts,
    /// unless the line starts with it, because many ordinary words begin the name of one.
    fn plain_readings(&self, words: Range<usize>, rolled: &str) -> Vec<Reading> {
        let typed = self.sentence.text(words.clone());
        let command = find_command(self.campaign.rules, self.request.viewer, &split_words(typed)).ok();
        let is_command = command.is_some_and(|(command, _)| {
            words.start == 0 || command.verb.name == self.sentence.word(words.start)
        });
        let direct = is_command
            .then(|| self.try_out(as_typed(typed), rolled))
            .flatten()
            .filter(|reading| !matches!(reading.trial, Trial::Refused(_)));
        if direct.as_ref().is_some_and(|reading| reading.trial == Trial::Works) {
            return direct.into_iter().collect_vec();
        }
        let spoken = proposals(self.campaign, self.request.viewer, self.sentence, words);
        let mut readings =
            spoken.into_iter().filter_map(|proposal| self.try_out(proposal, rolled)).collect_vec();
        // A command that only lacks something gives way to nothing but a sentence that works.
        readings.retain(|reading| direct.is_none() || reading.trial == Trial::Works);
        readings.extend(direct);
        readings
    }

    /// The readings of the words from `start` on, with the fewest of them left over as a reason.
    fn readings_to_end(&self, start: usize) -> Vec<Reading> {
        let (sentence, end) = (self.sentence, self.sentence.all().end);
        let mut readings = self.plain_readings(start..end, &sentence.rolled);
        for cut in (start + 1..end).rev() {
            if readings.iter().any(|reading| !matches!(reading.trial, Trial::Refused(_))) {
                break;
            }
            if !may_be_reason(self.campaign, self.request.viewer, sentence, cut..end) {
                continue;
            }
            for reading in self.plain_readings(start..cut, &sentence.rolled) {
                let takes_reason =
                    |command: &Command| may_end_with_reason(self.campaign, sentence, cut, &command.verb);
                if matches!(reading.trial, Trial::Works | Trial::Overrulable)
                    && command_of(self.campaign.rules, &reading.action).is_ok_and(takes_reason)
                {
                    readings
                        .push(Reading { reason: (sentence.text(cut..end).to_owned(), end - cut), ..reading });
                }
            }
        }
        readings
    }

    /// The one reading of a part of a line that works. A later part may leave out the verb of the one before.
    fn part(&self, words: Range<usize>, previous: Option<&Reading>) -> Option<Reading> {
        let is_last = words.end == self.sentence.all().end;
        let mut readings =
            if is_last { self.readings_to_end(words.start) } else { self.plain_readings(words.clone(), "") };
        if let Some(verb) = previous.map(|reading| &reading.action.verb).filter(|verb| is_repeatable(verb)) {
            let line = format!("{verb} {}", self.sentence.text(words));
            readings.extend(
                self.try_out(as_typed(&line), "")
                    .filter(|_| readings.iter().all(|reading| reading.trial != Trial::Works)),
            );
        }
        let is_in_play = |reading: &Reading| {
            command_of(self.campaign.rules, &reading.action)
                .is_ok_and(|command| command.verb.group != Group::General)
        };
        match &best(readings)[..] {
            [only] if only.trial == Trial::Works && !only.proposal.is_guess && is_in_play(only) => {
                Some(only.clone())
            }
            _ => None,
        }
    }

    /// Reads the line as several commands. Each part is the shortest that works, and ends at a comma, at "and" or
    /// "then", or between an amount and the next name.
    fn several(&self) -> Option<Reading> {
        let (sentence, end) = (self.sentence, self.sentence.all().end);
        let is_joint = |index: usize| matches!(sentence.word(index), "and" | "then");
        let is_number = |index: usize| {
            sentence.word(index).trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        let mut parts: Vec<Reading> = Vec::new();
        let (mut start, mut previous_start) = (0, 0);
        while start < end && parts.len() < MOST_PARTS {
            let is_marked = |cut: usize| cut == end || sentence.ends_clause(cut - 1) || is_joint(cut);
            let mut cuts = (start + 1..=end).filter(|cut| {
                (is_marked(*cut) || (is_number(cut - 1) && !is_number(*cut))) && (start, *cut) != (0, end)
            });
            let (cut, part) = cuts.find_map(|cut| {
                let part = self.part(start..cut, parts.last())?;
                // After an amount with no comma, only another name and amount of the same command can follow.
                let goes_on = is_marked(cut)
                    || (is_repeatable(&part.action.verb)
                        && (cut..end).any(is_number)
                        && part.proposal.lines[0].starts_with(&part.action.verb));
                goes_on.then_some((cut, part))
            })?;
            let means_others = sentence.words(start..cut).any(|word| is_on_list(word, "others"));
            if means_others && parts.iter().any(|earlier| self.would_reach_again(earlier, &part)) {
                return None;
            }
            if let Some(earlier) = parts.pop_if(|earlier| part.restates(earlier, self.campaign)) {
                // The two may be one sentence, as in "end the fight, 10 xp each".
                let Some(both) = self.part(previous_start..cut, parts.last()) else {
                    return Some(counted_twice(&earlier, part));
                };
                parts.push(both);
            } else {
                parts.push(part);
                previous_start = start;
            }
            start = cut + (cut..end).take_while(|index| is_joint(*index)).count();
        }
        let lines = parts.iter().flat_map(|part| part.proposal.lines.clone()).collect_vec();
        let whole = self.try_out(Proposal { lines, may_name_new: true, ..as_typed("") }, &sentence.rolled)?;
        (start == end && parts.len() > 1)
            .then(|| Reading { reason: parts[parts.len() - 1].reason.clone(), ..whole })
    }

    /// Whether a `later` part would act on someone whom an `earlier` one names, as "the rest of the party takes 1" would
    /// after "Brom takes 3". A group of foes no longer includes one who has died, fled or surrendered.
    fn would_reach_again(&self, earlier: &Reading, later: &Reading) -> bool {
        let removes = matches!(earlier.action.verb.as_str(), "kill" | "flee" | "surrender");
        let stays = |id: &&Id| !removes || self.campaign.is_of_party(**id);
        earlier.named.iter().filter(stays).any(|id| later.named.contains(id))
    }

    /// Reads a line that gives its reason first, as in "rockfall, everyone takes 3". A reason that starts like a
    /// command may be one that was refused, so it is not passed over.
    fn after_reason(&self) -> Option<Reading> {
        let (sentence, viewer) = (self.sentence, self.request.viewer);
        let start = (1..sentence.all().end).find(|start| sentence.ends_clause(start - 1))?;
        let is_command =
            self.campaign.rules.commands().iter().any(|command| command.verb.name == sentence.word(0));
        let part = (!is_command && may_be_reason(self.campaign, viewer, sentence, 0..start))
            .then(|| self.part(start..sentence.all().end, None))??;
        Some(Reading { reason: (sentence.text(0..start).to_owned(), start), ..part })
    }

    /// Reads a line in which one subject does two things, as in "Brom sheathes his sword and lights a torch". If the
    /// first is no action, as in "Pip slips and falls 10 feet", it is the reason for the second.
    fn with_shared_subject(&self) -> Option<Reading> {
        let (sentence, viewer, end) = (self.sentence, self.request.viewer, self.sentence.all().end);
        let joint = (2..end - 1).find(|index| sentence.word(*index) == "and")?;
        let subject_end = end_of_sole_subject(self.campaign, viewer, sentence, joint)?;
        let second =
            format!("{} {}{}", sentence.text(0..subject_end), sentence.text(joint + 1..end), sentence.rolled);
        if !self.plain_readings(0..joint, "").is_empty() {
            let line = format!("{}, {second}", sentence.text(0..joint));
            return Interpreter { sentence: &Sentence::new(&line)?, ..*self }.several();
        }
        let second = Sentence::new(&second)
            .filter(|_| may_be_reason(self.campaign, viewer, sentence, subject_end..joint))?;
        let reading = Interpreter { sentence: &second, ..*self }.part(second.all(), None)?;
        Some(Reading { reason: (sentence.text(subject_end..joint).to_owned(), joint), ..reading })
    }

    /// Among readings that suppose different actors, takes whoever is up or else selected, on the screen.
    fn prefer_actor_at_hand(&self, readings: &mut Vec<Reading>) {
        let up = self
            .campaign
            .fight
            .as_ref()
            .and_then(|fight| fight.up)
            .filter(|_| self.request.asking != Asking::Never);
        let is_supposed =
            |id: &Id| readings.iter().any(|reading| reading.proposal.supposed_actor == Some(*id));
        if readings.iter().all(|reading| reading.proposal.supposed_actor.is_some())
            && let Some(id) = up.into_iter().chain(self.request.selected).find(is_supposed)
        {
            readings.retain(|reading| reading.proposal.supposed_actor == Some(id));
        }
    }

    fn run(&self, reading: &Reading) -> Result<(Campaign, Outcome), Refusal> {
        let anyway = if self.sentence.anyway || self.request.anyway { " anyway" } else { "" };
        let mut call = self.call(&reading.proposal, &format!("{}{anyway}", self.sentence.rolled))?;
        let reason =
            if reading.reason.0.is_empty() { String::new() } else { format!(" ({})", reading.reason.0) };
        call.args.remarks.insert(0, format!("{READ_AS}{}{reason}", reading.written()));
        let given = self.request.answers.iter().filter(|answer| answer.key != READING.into()).cloned();
        let passed = reading
            .proposal
            .passed_question
            .map(|key| Answer { key: key.into(), given: Given::Picked(None) });
        let answers = given.chain(passed).collect_vec();
        perform(self.campaign.clone(), &Request { answers, ..self.request.clone() }, call)
    }

    /// Runs the reading that an earlier answer chose, or else asks which is meant.
    fn ask(&self, readings: &[Reading]) -> Result<(Campaign, Outcome), Refusal> {
        let picked = self.request.answers.iter().find_map(|answer| match &answer.given {
            Given::Picked(Some(value)) if answer.key == READING.into() => value.get::<String>().ok(),
            _ => None,
        });
        if let Some(reading) = readings.iter().find(|reading| Some(reading.written()) == picked) {
            return self.run(reading);
        }
        let lines = readings.iter().map(Reading::written).collect_vec();
        if self.request.asking == Asking::Never || self.request.asking.is_preview() {
            if let [only] = readings {
                let commands = listed(only.proposal.lines.iter().map(|line| format!("'{line}'")), "and then");
                refuse!("That may mean {commands}. If so, give it in those words.");
            }
            refuse!(
                "That could mean {}.",
                listed(lines.iter().take(6).map(|line| format!("'{line}'")), "or")
            );
        }
        let choices = lines.into_iter().map(|line| Choice::new(line, "").map(ArgValue::new)).collect_vec();
        let question = Question {
            key: READING.into(),
            prompt: if readings.len() == 1 { "Do you mean this?" } else { "Which do you mean?" }.into(),
            asked: Asked::Choice { choices, free: false },
        };
        Ok((self.campaign.clone(), Outcome { question: Some(question), ..Outcome::default() }))
    }
}

/// The refusal of a line in which the `later` part restates the result of the `earlier`.
fn counted_twice(earlier: &Reading, later: Reading) -> Reading {
    let reason = format!(
        "'{}' works out its own result, so '{}' would count it twice. Give one of them. Real dice go after 'rolled'.",
        earlier.written(),
        later.written()
    );
    Reading { trial: Trial::Refused(Refusal::Rule(reason)), ..later }
}

/// The readings of the best rank, with one for each thing that they would do.
fn best(readings: Vec<Reading>) -> Vec<Reading> {
    let least = readings.iter().map(Reading::rank).min();
    let mut kept: Vec<Reading> = Vec::new();
    for reading in readings.into_iter().filter(|reading| Some(reading.rank()) == least) {
        if kept.iter().all(|other| other.action != reading.action) {
            kept.push(reading);
        }
    }
    kept
}

/// What table talk makes of a line.
pub(super) enum Interpreted {
    Played(Box<Result<(Campaign, Outcome), Refusal>>),
    /// The line is a sentence for this command, which is refused for this reason.
    Refused(String, Refusal),
    /// The line is understood but stands for no command, and this says what to do instead.
    Advised(String),
    NotUnderstood,
}

pub(super) fn interpret(campaign: &Campaign, request: &Request, line: &str) -> Interpreted {
    let line = respelled(line);
    let Some(sentence) = Sentence::new(&line) else { return Interpreted::NotUnderstood };
    let interpreter = Interpreter { campaign, request, sentence: &sentence };
    let mut readings = interpreter.readings_to_end(0);
    if readings.iter().all(|reading| matches!(reading.trial, Trial::Refused(_))) {
        readings.extend(
            interpreter
                .several()
                .or_else(|| interpreter.after_reason())
                .or_else(|| interpreter.with_shared_subject()),
        );
    }
    // A question may be answered, but must change nothing.
    readings.retain(|reading| !sentence.is_question || reading.action.verb == SHOW);
    let mut readings = best(readings);
    interpreter.prefer_actor_at_hand(&mut readings);
    // A reading whose words were all understood has a refusal that is more to the point than any advice.
    if readings.iter().all(|reading| reading.action.verb.is_empty())
        && let Some(advice) = advice(campaign, request.viewer, &sentence)
    {
        return Interpreted::Advised(advice);
    }
    match &readings[..] {
        [] => Interpreted::NotUnderstood,
        [Reading { trial: Trial::Refused(_), .. }, ..] => {
            // A reading whose words were all understood has the refusal that is most to the point.
            let clearest =
                readings.iter().min_by_key(|reading| reading.action.verb.is_empty()).unwrap_or(&readings[0]);
            match &clearest.trial {
                Trial::Refused(refusal)
                    if clearest.proposal.supposed_actor.is_none() || readings.len() == 1 =>
                {
                    Interpreted::Refused(clearest.written(), refusal.clone())
                }
                _ => Interpreted::NotUnderstood,
            }
        }
        [only] if only.proposal.lines == [sentence.text(sentence.all())] && only.trial != Trial::Works => {
            Interpreted::NotUnderstood
        }
        [only] if !only.proposal.is_guess => Interpreted::Played(Box::new(interpreter.run(only))),
        several => Interpreted::Played(Box::new(interpreter.ask(several))),
    }
}
