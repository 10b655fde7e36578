//! Performs one command: reads its line or action, calls its handler on a copy of the campaign, and returns that
//! copy with what happened. Every change to a campaign comes through here.
//!
//! A handler that needs an answer stops with a question. The caller then sends the same request again, with one
//! more answer.

use super::{
    Args, Command, CommandInfo, Group, Param, ParamSpec, Rules, SEVERAL, Shape, Slot, parse::parse, reader,
    split_words,
};
use crate::{
    core::{
        engine::{Answer, Asked, Asking, Event, Given, Question, Stop, Thrown, prelude::*},
        model::Viewer,
    },
    values::dice::Stream,
};

/// The most bytes that a typed line may have.
pub const LONGEST_LINE: usize = 50_000;

#[derive(Clone, Debug)]
pub enum RequestInput {
    Line(String),
    /// An action that has a trace is played again with the same dice, answers and ids.
    Action(Box<Action>),
}

/// A line or an action, with everything else that is needed to play it.
#[derive(Clone, Debug)]
pub struct Request {
    pub order: RequestInput,
    /// The answers to the questions that earlier attempts stopped at.
    pub answers: Vec<Answer>,
    pub asking: Asking,
    /// Who gives the request, and will read the reply.
    pub viewer: Viewer,
    /// Whether the referee has overruled an earlier refusal of this request.
    pub anyway: bool,
    /// A wizard's own dice. If they are given, the campaign's dice are not used or advanced.
    pub dice: Option<Stream>,
    /// The action that this one amends. Its dice and ids are used again where they fit.
    pub replaces: Option<Box<Action>>,
    /// The row that is selected on the screen, who acts if a line names nobody and several could.
    pub selected: Option<Id>,
    /// Whether the request comes from the referee's screen, where play opens a play session by itself.
    pub is_at_table: bool,
}

impl Request {
    pub fn new(line: impl Into<String>, asking: Asking) -> Self {
        Self { order: RequestInput::Line(line.into()), ..Self::of(Action::default(), asking) }
    }

    pub fn of(action: Action, asking: Asking) -> Self {
        Self {
            order: RequestInput::Action(Box::new(action)),
            answers: Vec::new(),
            asking,
            viewer: Viewer::Referee,
            anyway: false,
            dice: None,
            replaces: None,
            selected: None,
            is_at_table: false,
        }
    }

    /// Adds the text of a form's fields as answers.
    #[must_use]
    pub fn filled<'a>(mut self, fields: impl IntoIterator<Item = (&'static str, &'a str)>) -> Self {
        for (key, text) in fields {
            self.answers.push(Answer { key: key.into(), given: Given::Typed(text.into()) });
        }
        self
    }
}

/// What a request did, up to its end or to the question that stopped it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub action: Action,
    /// The action in words. It is the line as typed, unless answers or `anyway` were added to that.
    pub command: String,
    /// Whether the action belongs in the journal, unlike a query such as `odds`.
    pub is_journalled: bool,
    pub events: Vec<Event>,
    pub throws: Vec<Thrown>,
    /// The character whom a wizard should show.
    pub subject: Option<Id>,
    pub follow_up: Option<FollowUp>,
    /// The question that stopped the action, which is then only part done and must not be saved.
    pub question: Option<Question>,
}

impl Outcome {
    #[must_use]
    pub fn seen_by(self, viewer: Viewer) -> Self {
        Self { events: self.events.iter().filter_map(|event| event.seen_by(viewer)).collect_vec(), ..self }
    }
}

/// A command with the arguments that have been read for it.
pub(super) struct CommandCall {
    pub command: &'static Command,
    pub action: Action,
    pub args: Args,
}

pub const STEPS: Param<Steps> = Param::text("steps", "");

reader! {
    Steps => Vec<Action>,
    |_| refuse!("Type the commands with commas between them."),
    |steps, campaign| {
        let written = steps.iter().filter_map(|step| Some(command_of(campaign.rules, step).ok()?.write(step, campaign)));
        written.collect_vec().join("; ")
    }
}

/// Makes one action of several calls. Their real dice, their remarks and any `anyway` become its own.
pub(super) fn several_action(calls: Vec<CommandCall>) -> Action {
    let (mut whole, mut steps) = (Action::new(SEVERAL), Vec::new());
    for CommandCall { action, args, .. } in calls {
        whole.rolled.extend(action.rolled);
        whole.anyway |= action.anyway;
        whole.remarks.extend(args.remarks);
        steps.push(Action { args: args.values, ..Action::new(&action.verb) });
    }
    whole.with(STEPS, &steps)
}

/// Plays one of the actions that `several_action` joined.
pub fn run_step(play: &mut Play, step: &Action) -> Played {
    let CommandCall { command, args, .. } = read_request(play, &Request::of(step.clone(), play.asking))?;
    if command.verb.group == Group::General {
        refuse!("{} needs a line of its own.", step.verb);
    }
    let earlier_events = play.events.len();
    call_handler(play, command, &args)?;
    // The journal can then tell a sale from a purchase in the same action.
    let balance = args.actor().filter(|_| args.actors().len() == 1).and_then(|id| play.gold_and_xp(id));
    let mut events = play.events.iter_mut().skip(earlier_events);
    if let Some(event) = events.find(|event| event.about.first().copied() == args.actor()) {
        event.balance_after = balance;
    }
    play.settle()
}

/// Completes a call's arguments from the request's answers, and runs its handler.
pub(super) fn perform(
    campaign: Campaign,
    request: &Request,
    call: CommandCall,
) -> Result<(Campaign, Outcome), Refusal> {
    let CommandCall { command, mut action, mut args } = call;
    let mut answers = request.answers.iter().cloned().map(harmless_answer).collect_vec();
    let filled = fill_from_answers(&campaign, command, &mut args, &mut answers, request.asking);
    refuse_acting_for_others(&campaign, request.viewer, &args)?;
    action.args.clone_from(&args.values);
    action.remarks.append(&mut args.remarks);
    // The typed line no longer says everything if an answer became an argument, or `anyway` came later.
    let line_is_whole = answers.len() == request.answers.len() && !request.anyway;
    let text = match &request.order {
        RequestInput::Line(line) if line_is_whole => text::harmless(line),
        _ => command.write(&action, &campaign),
    };
    action.by_player |= request.viewer != Viewer::Referee;
    let replaces_play = request.replaces.as_ref().is_some_and(|old| old.opens_session);
    action.opens_session |= replaces_play || (request.is_at_table && is_play(campaign.rules, command, &args));

    let mut play = start_play(campaign, request, &mut action, answers);
    let starts_session = action.opens_session && !play.sessions.running;
    if starts_session {
        play.open_session()?;
    }
    let question = match filled.and_then(|()| run_handler(&mut play, command, &args)) {
        Ok(()) => None,
        Err(Stop::Ask(question)) => Some(*question),
        Err(Stop::Refused(refusal)) => return Err(*refusal),
    };
    // This is decided before the remarks are told, because a remark alone does not make an action.
    let is_journalled = !play.events.is_empty();
    tell_remarks(&mut play, &action.remarks);
    if starts_session && is_journalled {
        let number = play.sessions.started;
        tell!(play, "Session {number} has started.").secret();
    }
    if request.dice.is_none() {
        play.campaign.dice = play.rng.stream();
    }
    let Play { campaign, events, throws, subject, follow_up, trace, .. } = play;
    action.trace = Some(trace);
    let outcome =
        Outcome { action, command: text, is_journalled, events, throws, subject, follow_up, question };
    Ok((campaign, outcome))
}

/// Whether a command, or any one of several, is given only during a game.
fn is_play(rules: &dyn Rules, command: &Command, args: &Args) -> bool {
    let steps = if command.verb.name == SEVERAL { args.get(STEPS).unwrap_or_default() } else { Vec::new() };
    command.verb.is_play
        || steps.iter().any(|step| command_of(rules, step).is_ok_and(|step| step.verb.is_play))
}

fn refuse_acting_for_others(campaign: &Campaign, viewer: Viewer, args: &Args) -> Result<(), Refusal> {
    if let Viewer::Player(character_id) = viewer
        && let Some(other) = args.named.iter().flat_map(|(_, ids)| ids).find(|id| **id != character_id)
    {
        refuse!(
            "{}'s player cannot do that for {}.",
            campaign.name_of(character_id),
            campaign.name_of(*other)
        );
    }
    Ok(())
}

/// Sets up the `Play` for an action. The action's trace is moved into it, so that a replay gets the same dice.
/// An action with no trace uses the faces that were typed, and the trace of any action that it amends.
fn start_play(campaign: Campaign, request: &Request, action: &mut Action, answers: Vec<Answer>) -> Play {
    let dice = request.dice.unwrap_or(campaign.dice);
    let mut play = Play::new(campaign, dice, request.asking, answers);
    play.anyway = action.anyway;
    play.has_real_dice = !action.rolled.is_empty();
    play.by_player = action.by_player;
    if let Some(trace) = action.trace.take() {
        play.earlier = trace;
    } else {
        play.typed_faces = action.rolled.iter().copied().collect();
        let inherited = |old: &Action| Some(old.trace.clone()?.for_amendment(old.verb == action.verb));
        play.earlier = request.replaces.as_deref().and_then(inherited).unwrap_or_default();
    }
    play.earlier.rolls.append(&mut play.earlier.unused);
    play
}

/// Tells the referee of typed dice that were not needed, and of how doubtful words were understood.
fn tell_remarks(play: &mut Play, remarks: &[String]) {
    if !play.trace.spare.is_empty() {
        let spare = play.trace.spare.iter().map(i64::to_string).collect_vec();
        tell!(play, "Dice not needed: {}.", spare.join(" ")).secret();
    }
    if !remarks.is_empty() {
        // A player's line is read from what they can see, so its remarks hold no secret.
        let is_referees = !play.by_player;
        tell!(play, "{}.", remarks.join("; ")).secret_if(is_referees);
    }
}

pub fn command_of(rules: &dyn Rules, action: &Action) -> Result<&'static Command, Refusal> {
    match rules.commands().iter().find(|command| command.verb.name == action.verb) {
        Some(command) => Ok(command),
        None => refuse!("There is no command called '{}'.", text::excerpt(&action.verb)),
    }
}

/// Finds the request's command and arguments, and checks that its viewer may give it.
pub(super) fn read_request(campaign: &Campaign, request: &Request) -> Result<CommandCall, Refusal> {
    let mut args = Args::default();
    let (command, mut action) = match &request.order {
        RequestInput::Line(line) if line.len() > LONGEST_LINE => {
            refuse!("A command can be at most {LONGEST_LINE} bytes long.")
        }
        RequestInput::Line(line) => {
            let line = text::harmless(line);
            let parsed = parse(campaign, request.viewer, &line)?;
            args.is_overruled = parsed.anyway || request.anyway;
            parsed.read(campaign, &mut args)?;
            let action = Action::new(parsed.command.verb.name);
            (parsed.command, Action { anyway: parsed.anyway, rolled: parsed.rolled, ..action })
        }
        RequestInput::Action(action) => {
            let command = command_of(campaign.rules, action)?;
            for slot in &command.slots {
                if let Some(value) = action.args.get(slot.spec.key) {
                    slot.fill(campaign, &mut args, value.clone())?;
                }
            }
            (command, Action::clone(action))
        }
    };
    action.anyway |= request.anyway;
    if request.viewer != Viewer::Referee && (action.anyway || !command.verb.is_open_to(request.viewer)) {
        refuse!("Only the referee can do that.");
    }
    Ok(CommandCall { command, action, args })
}

fn harmless_answer(answer: Answer) -> Answer {
    match &answer.given {
        Given::Typed(text) => Answer { given: Given::Typed(text::harmless(text)), ..answer },
        _ => answer,
    }
}

/// Moves the answers that are arguments into `args`, and asks for the first required argument that is missing.
fn fill_from_answers(
    campaign: &Campaign,
    command: &Command,
    args: &mut Args,
    answers: &mut Vec<Answer>,
    asking: Asking,
) -> Played {
    for slot in &command.slots {
        let spec = slot.spec;
        let askable = spec.shape == Shape::Field || !spec.question.is_empty();
        let answer = answers.iter().position(|answer| askable && answer.key == spec.key.into());
        match answer.map(|index| answers.remove(index).given) {
            // An argument that the request already has wins, and an answer for it is dropped.
            _ if args.raw_value(spec.key).is_some() => {}
            Some(Given::Picked(Some(value))) => slot.fill(campaign, args, value)?,
            // A form's box holds exactly one value, so its text is taken literally.
            Some(Given::Typed(text)) if spec.shape == Shape::Field => {
                let quoted = true;
                slot.read_field(campaign, args, &text, quoted)?
            }
            Some(Given::Typed(text)) if !text.trim().is_empty() => {
                slot.read(campaign, args, &split_words(&text), &text)?
            }
            Some(_) => refuse!("{} It cannot be left blank.", spec.question),
            None if spec.required => return Err(ask_for_argument(campaign, command, slot, args, asking)),
            None => {}
        }
    }
    Ok(())
}

fn ask_for_argument(
    campaign: &Campaign,
    command: &Command,
    slot: &Slot,
    args: &Args,
    asking: Asking,
) -> Stop {
    let ParamSpec { key, shape, question, .. } = slot.spec;
    let free = !matches!(shape, Shape::Who { .. } | Shape::OneOf(_) | Shape::Phrase { free: false });
    let usage = if shape == Shape::Field { format!("{key}=N") } else { command.verb.usage() };
    let asked = Asked::Choice { choices: slot.choices(campaign, args), free };
    Question { key: key.into(), prompt: question.into(), asked }.stop(asking, &usage)
}

/// Calls a command's handler. One that lacks an argument becomes a question for it.
fn call_handler(play: &mut Play, command: &Command, args: &Args) -> Played {
    play.in_sight = command.verb.in_sight;
    play.actor = args.actor().filter(|id| args.actors().len() == 1 && play.creature(*id).is_ok());
    let played = (command.run)(play, args);
    if let Err(Stop::Refused(refusal)) = &played
        && let Refusal::Lacks(key) = **refusal
        && let Some(slot) = command.slots.iter().find(|slot| slot.spec.key == key)
    {
        return Err(ask_for_argument(play, command, slot, args, play.asking));
    }
    played
}

/// Calls the handler, and then does what follows every action: reports changed loads and settles the campaign.
fn run_handler(play: &mut Play, command: &Command, args: &Args) -> Played {
    let loads = play.loads();
    call_handler(play, command, args)?;
    play.refresh_kept_rules();
    play.actor = None;
    play.in_sight = true;
    play.tell_of_loads(&loads);
    play.settle()?;
    play.trace.spare = play.typed_faces.iter().chain(&play.earlier.spare).copied().collect();
    // Earlier rolls and answers that went unused are kept, because a later amendment may need them.
    play.trace.unused = std::mem::take(&mut play.earlier.rolls);
    play.trace.answers.append(&mut play.earlier.answers);
    Ok(())
}

/// The commands that `viewer` can type.
pub fn verbs(rules: &dyn Rules, viewer: Viewer) -> Vec<CommandInfo> {
    let all = rules.commands().iter().map(|command| &command.verb);
    all.filter(|verb| verb.is_open_to(viewer)).cloned().collect_vec()
}

/// Plays a request as the command that it spells, and never as table talk.
pub(super) fn play_command(campaign: &Campaign, request: &Request) -> Result<(Campaign, Outcome), Refusal> {
    perform(campaign.clone(), request, read_request(campaign, request)?)
}

/// Whether a request has finished, or has got as far as rolling dice.
pub(super) fn goes_through(played: &Result<(Campaign, Outcome), Refusal>) -> bool {
    played.as_ref().is_ok_and(|(_, outcome)| {
        outcome.question.as_ref().is_none_or(|question| matches!(question.asked, Asked::Roll { .. }))
    })
}
