//! The one way in: a request, through the command table, to a changed copy of the campaign.

use super::{
    Among, Args, Command, Shape, Slot, Spec, Verb, Vocabulary, likely::rewordings, parse::parse, split_words,
};
use crate::{
    dice::Stream,
    engine::{Answer, Asked, Asking, Event, Given, Question, Stop, Thrown, prelude::*},
    model::Viewer,
};

pub const LONGEST_LINE: usize = 50_000;

#[derive(Clone, Debug)]
pub enum Order {
    Line(String),
    /// If it has a trace, it is played again with the same dice, answers and ids.
    Action(Box<Action>),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub order: Order,
    pub answers: Vec<Answer>,
    pub asking: Asking,
    /// Who is giving it, and will read the reply.
    pub viewer: Viewer,
    /// Whether the referee has overruled its refusal.
    pub anyway: bool,
    /// A wizard's own dice, in place of the campaign's.
    pub dice: Option<Stream>,
    /// The action whose place it takes, and whose dice and ids it uses where it can.
    pub replaces: Option<Box<Action>>,
}

impl Request {
    pub fn new(line: impl Into<String>, asking: Asking) -> Self {
        Self { order: Order::Line(line.into()), ..Self::of(Action::default(), asking) }
    }

    pub fn of(action: Action, asking: Asking) -> Self {
        Self {
            order: Order::Action(Box::new(action)),
            answers: Vec::new(),
            asking,
            viewer: Viewer::Referee,
            anyway: false,
            dice: None,
            replaces: None,
        }
    }

    /// With the words that were put in a form's fields.
    #[must_use]
    pub fn filled<'a>(mut self, fields: impl IntoIterator<Item = (&'static str, &'a str)>) -> Self {
        self.answers.extend(
            fields
                .into_iter()
                .map(|(key, text)| Answer { key: key.into(), given: Given::Typed(text.into()) }),
        );
        self
    }
}

/// How far a request got.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub action: Action,
    /// The action in words: as typed, if the line was all of it.
    pub command: String,
    /// Whether it is something for the journal, and not only a question such as `odds`.
    pub acts: bool,
    pub events: Vec<Event>,
    pub throws: Vec<Thrown>,
    /// The character whom a wizard should show.
    pub subject: Option<Id>,
    pub follow_up: Option<FollowUp>,
    /// If there is one, the action is only part done and must not be saved.
    pub question: Option<Question>,
}

impl Outcome {
    #[must_use]
    pub fn seen_by(self, viewer: Viewer) -> Self {
        Self { events: self.events.iter().filter_map(|event| event.seen_by(viewer)).collect(), ..self }
    }
}

/// A player's request is read and played on what they can see, so that no question or refusal can
/// give anything away. Only the finished action is then played on the whole campaign.
pub fn apply<R: Vocabulary>(
    campaign: &Campaign<R>,
    request: &Request,
) -> Result<(Campaign<R>, Outcome), Refusal> {
    if request.viewer == Viewer::Referee {
        return play(campaign.clone(), request);
    }
    let mut seen = campaign.seen_by(request.viewer).into_owned();
    let request = &with_own_name(&seen, request);
    seen.dice = campaign.dice;
    let (seen, outcome) = play(seen, request)?;
    if outcome.question.is_some() {
        return Ok((seen, outcome));
    }
    let finished = Request { viewer: request.viewer, ..Request::of(outcome.action, Asking::Never) };
    let (mut whole, played) = play(campaign.clone(), &finished)
        .map_err(|_| Refusal::Rule("That cannot be done just now. Ask the referee.".into()))?;
    let outcome = Outcome { command: outcome.command, throws: outcome.throws, ..played };
    whole.dice = seen.dice;
    Ok((whole, outcome))
}

/// A player need not name their own character.
pub fn with_own_name<R: Vocabulary>(campaign: &Campaign<R>, request: &Request) -> Request {
    let (Viewer::Player(own), Order::Line(line)) = (request.viewer, &request.order) else {
        return request.clone();
    };
    let (verb, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let takes_name = words::find(
        "",
        verb,
        verbs::<R>(request.viewer)
            .iter()
            .map(|known| (known.name.to_owned(), known.params.first().map(|first| first.shape))),
    )
    .is_ok_and(|(_, first)| matches!(first, Some(Shape::Who { .. })));
    let names_someone = split_words(rest).first().is_some_and(|word| {
        word.text.len() > 1 && campaign.who(&word.text, Among::Anything).is_ok()
            || words::fold(&word.text) == words::fold(&campaign.name_of(own))
    });
    let line = if takes_name && !names_someone {
        format!("{verb} {} {rest}", campaign.typed_name(own))
    } else {
        line.clone()
    };
    Request { order: Order::Line(line.trim_end().to_owned()), ..request.clone() }
}

/// Plays a request on a campaign that holds only what its viewer may know.
pub fn play<R: Vocabulary>(
    campaign: Campaign<R>,
    request: &Request,
) -> Result<(Campaign<R>, Outcome), Refusal> {
    let (command, action, args) =
        read(&campaign, request).map_err(|refusal| with_likely_line(&campaign, request, refusal))?;
    perform(campaign, request, command, action, args)
}

/// Adds the first rewording of a refused line that would go through.
fn with_likely_line<R: Vocabulary>(campaign: &Campaign<R>, request: &Request, refusal: Refusal) -> Refusal {
    let Order::Line(line) = &request.order else { return refusal };
    let goes_through = |(line, may_be_new): &(String, bool)| {
        let request = Request { viewer: request.viewer, ..Request::new(line, Asking::Preview) };
        let read = read(campaign, &request).ok().filter(|(.., args)| *may_be_new || !args.is_new);
        let outcome = read.and_then(|(command, action, args)| {
            perform(campaign.clone(), &request, command, action, args).ok()
        });
        outcome.is_some_and(|(_, outcome)| {
            outcome.question.is_none_or(|question| matches!(question.asked, Asked::Roll { .. }))
        })
    };
    let likely = (line.len() <= LONGEST_LINE)
        .then(|| rewordings::<R>(request.viewer, &words::harmless(line).replace('\n', " "), &refusal));
    match likely.into_iter().flatten().find(goes_through) {
        Some((line, _)) => Refusal::Likely { reason: refusal.to_string(), line },
        None => refusal,
    }
}

fn perform<R: Vocabulary>(
    campaign: Campaign<R>,
    request: &Request,
    command: &Command<R>,
    mut action: Action,
    mut args: Args,
) -> Result<(Campaign<R>, Outcome), Refusal> {
    let mut answers: Vec<_> = request.answers.iter().cloned().map(harmless).collect();
    let gathered = gather(&campaign, command, &mut args, &mut answers, request.asking);
    if let (Viewer::Player(own), Some(other)) = (
        request.viewer,
        args.named.iter().flat_map(|(_, ids)| ids).find(|id| Viewer::Player(**id) != request.viewer),
    ) {
        refuse!("{}'s player cannot do that for {}.", campaign.name_of(own), campaign.name_of(*other));
    }
    action.args.clone_from(&args.things);
    action.remarks.append(&mut args.remarks);
    let text = match &request.order {
        Order::Line(line) if answers.len() == request.answers.len() && !request.anyway => {
            words::harmless(line)
        }
        _ => command.write(&action, &campaign),
    };

    let dice = request.dice.unwrap_or(campaign.dice);
    let mut play = Play::new(campaign, dice, request.asking, answers);
    action.by_player |= request.viewer != Viewer::Referee;
    play.anyway = action.anyway;
    play.has_real_dice = !action.rolled.is_empty();
    play.by_player = action.by_player;
    match (action.trace.take(), &request.replaces) {
        (Some(trace), _) => play.earlier = trace,
        (None, replaced) => {
            play.typed = action.rolled.iter().copied().collect();
            let inherited = |old: &Action| Some(old.trace.clone()?.for_amendment(old.verb == action.verb));
            play.earlier = replaced.as_deref().and_then(inherited).unwrap_or_default();
        }
    }
    play.earlier.rolls.append(&mut play.earlier.unused);
    let question = match gathered.and_then(|()| run(&mut play, command, &args)) {
        Ok(()) => None,
        Err(Stop::Ask(question)) => Some(*question),
        Err(Stop::Refused(refusal)) => return Err(refusal),
    };
    let acts = !play.events.is_empty();
    if !play.trace.spare.is_empty() {
        let spare: Vec<_> = play.trace.spare.iter().map(i64::to_string).collect();
        tell!(play, "Dice not needed: {}.", spare.join(" ")).secret();
    }
    if !action.remarks.is_empty() {
        tell!(play, "{}.", action.remarks.join("; ")).secret();
    }
    if request.dice.is_none() {
        play.campaign.dice = play.rng.stream();
    }
    let Play { campaign, events, throws, subject, follow_up, trace, .. } = play;
    action.trace = Some(trace);
    Ok((campaign, Outcome { action, command: text, acts, events, throws, subject, follow_up, question }))
}

pub fn command_of<R: Vocabulary>(action: &Action) -> Result<&'static Command<R>, Refusal> {
    match R::commands().iter().find(|command| command.verb.name == action.verb) {
        Some(command) => Ok(command),
        None => refuse!("There is no command called '{}'.", words::excerpt(&action.verb)),
    }
}

fn read<R: Vocabulary>(
    campaign: &Campaign<R>,
    request: &Request,
) -> Result<(&'static Command<R>, Action, Args), Refusal> {
    let mut args = Args::default();
    let (command, mut action) = match &request.order {
        Order::Line(line) if line.len() > LONGEST_LINE => {
            refuse!("A command can be at most {LONGEST_LINE} bytes long.")
        }
        Order::Line(line) => {
            let line = words::harmless(line);
            let parsed = parse(campaign, request.viewer, &line)?;
            parsed.read(campaign, &mut args)?;
            (
                parsed.command,
                Action {
                    anyway: parsed.anyway,
                    rolled: parsed.rolled,
                    ..Action::new(parsed.command.verb.name)
                },
            )
        }
        Order::Action(action) => {
            let command = command_of::<R>(action)?;
            for (slot, thing) in
                command.slots.iter().filter_map(|slot| Some((slot, action.args.get(slot.spec.key)?)))
            {
                slot.fill(campaign, &mut args, thing.clone())?;
            }
            (command, Action::clone(action))
        }
    };
    action.anyway |= request.anyway;
    if request.viewer != Viewer::Referee && (action.anyway || !command.verb.is_open_to(request.viewer)) {
        refuse!("Only the referee can do that.");
    }
    Ok((command, action, args))
}

fn harmless(answer: Answer) -> Answer {
    match &answer.given {
        Given::Typed(text) => Answer { given: Given::Typed(words::harmless(text)), ..answer },
        _ => answer,
    }
}

/// Takes the answers that are arguments, and asks for the first required one that is still missing.
fn gather<R: Rules>(
    campaign: &Campaign<R>,
    command: &Command<R>,
    args: &mut Args,
    answers: &mut Vec<Answer>,
    asking: Asking,
) -> Played {
    for slot in &command.slots {
        let spec = slot.spec;
        let askable = spec.shape == Shape::Field || !spec.question.is_empty();
        let answer = answers.iter().position(|answer| askable && answer.key == spec.key.into());
        match answer.map(|at| answers.remove(at).given) {
            _ if args.thing(spec.key).is_some() => {}
            Some(Given::Picked(Some(thing))) => slot.fill(campaign, args, thing)?,
            Some(Given::Typed(text)) if spec.shape == Shape::Field => {
                slot.read_field(campaign, args, &text, true)?
            }
            Some(Given::Typed(text)) if !text.trim().is_empty() => {
                slot.read(campaign, args, &split_words(&text), &text)?
            }
            Some(_) => refuse!("{} It cannot be left blank.", spec.question),
            None if spec.required => return Err(ask(campaign, command, slot, args, asking)),
            None => {}
        }
    }
    Ok(())
}

fn ask<R: Rules>(
    campaign: &Campaign<R>,
    command: &Command<R>,
    slot: &Slot<R>,
    args: &Args,
    asking: Asking,
) -> Stop {
    let Spec { key, shape, question, .. } = slot.spec;
    let free = !matches!(shape, Shape::Who { .. } | Shape::OneOf(_) | Shape::Phrase { free: false });
    let how = if shape == Shape::Field { format!("{key}=N") } else { command.verb.usage() };
    let asked = Asked::Choice { choices: slot.choices(campaign, args), free };
    Question { key: key.into(), prompt: question.into(), asked }.stop(asking, &how)
}

fn run<R: Rules>(play: &mut Play<R>, command: &Command<R>, args: &Args) -> Played {
    play.in_sight = command.verb.in_sight;
    play.actor = args.actor().filter(|id| args.actors().len() == 1 && play.creature(*id).is_ok());
    let loads = play.loads();
    (command.run)(play, args).map_err(|stop| {
        let lacked = command
            .slots
            .iter()
            .find(|slot| matches!(stop, Stop::Refused(Refusal::Lacks(key)) if key == slot.spec.key));
        lacked.map_or(stop, |slot| ask(play, command, slot, args, play.asking))
    })?;
    (play.actor, play.in_sight) = (None, true);
    play.tell_of_loads(&loads);
    play.settle()?;
    play.trace.spare = play.typed.iter().chain(&play.earlier.spare).copied().collect();
    // A later amendment may need them again.
    play.trace.unused = std::mem::take(&mut play.earlier.rolls);
    play.trace.answers.append(&mut play.earlier.answers);
    Ok(())
}

/// The commands that can be typed.
pub fn verbs<R: Vocabulary>(viewer: Viewer) -> Vec<Verb> {
    R::commands()
        .iter()
        .map(|command| &command.verb)
        .filter(|verb| verb.is_open_to(viewer))
        .cloned()
        .collect()
}
