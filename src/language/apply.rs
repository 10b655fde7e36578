//! The one way in: a typed line, through the command table, to a changed copy of the campaign.

use super::{Kind, Verb, Word, parse, split_words};
use crate::{
    dice::Stream,
    engine::{Answer, Asking, Event, Question, Stop, Thrown},
    language::prelude::*,
};

pub const LONGEST_LINE: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Request {
    pub line: String,
    pub answers: Vec<Answer>,
    pub asking: Asking,
    /// A wizard's own dice, in place of the campaign's.
    pub dice: Option<Stream>,
}

impl Request {
    pub fn new(line: impl Into<String>, asking: Asking) -> Self {
        Self { line: line.into(), answers: Vec::new(), asking, dice: None }
    }
}

/// How far a request got.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub events: Vec<Event>,
    pub throws: Vec<Thrown>,
    /// The character whom a wizard should show.
    pub subject: Option<Id>,
    pub follow_up: Option<FollowUp>,
    /// If there is one, the action is only part done and must not be saved.
    pub question: Option<Question>,
}

pub fn apply<R: Vocabulary>(
    campaign: &Campaign<R>,
    request: &Request,
) -> Result<(Campaign<R>, Outcome), Refusal> {
    if request.line.len() > LONGEST_LINE {
        refuse!("A command can be at most {LONGEST_LINE} bytes long.");
    }
    let line = words::harmless(&request.line);
    let table = R::commands();
    let parsed = parse::parse(campaign, table, &line)?;
    let answers =
        request.answers.iter().map(|answer| Answer { text: words::harmless(&answer.text), ..answer.clone() });
    let mut play =
        Play::new(campaign.clone(), request.dice.unwrap_or(campaign.dice), request.asking, answers.collect());
    (play.typed, play.anyway) = (parsed.rolled.iter().copied().collect(), parsed.anyway);
    let mut args = parsed.args;
    let question = match run(&mut play, parsed.command, &mut args, &parsed.unfilled) {
        Ok(()) => None,
        Err(Stop::Ask(question)) => Some(*question),
        Err(Stop::Refused(refusal)) => return Err(refusal),
    };
    if request.dice.is_none() {
        play.campaign.dice = play.rng.stream();
    }
    let Play { campaign, events, throws, subject, follow_up, .. } = play;
    Ok((campaign, Outcome { events, throws, subject, follow_up, question }))
}

fn run<R: Vocabulary>(
    play: &mut Play<R>,
    command: &Command<R>,
    args: &mut Args,
    unfilled: &[Param],
) -> Played {
    for param in unfilled.iter().filter(|param| param.required) {
        let choices = choices_for(play, command, *param, args);
        let free = !matches!(param.kind, Kind::Who { .. } | Kind::OneOf(_) | Kind::Phrase { free: false });
        let question = if param.question.is_empty() {
            format!("Which {}?", param.label.to_lowercase())
        } else {
            param.question.into()
        };
        let answer = play.need(&question, &command.verb.usage(), choices.clone(), free)?;
        let picked = choices.iter().any(|choice| choice.value == answer)
            && matches!(param.kind, Kind::Phrase { .. } | Kind::Who { .. });
        let words = if picked {
            vec![Word { text: answer.clone(), quoted: true, ..Word::default() }]
        } else {
            split_words(&answer)
        };
        if words.is_empty() {
            refuse!("{question} It cannot be left blank.");
        }
        args.given.push(parse::read(play, *param, &words, &answer)?);
    }
    play.in_sight = command.verb.in_sight;
    play.actor =
        args.given.iter().find(|given| !given.ids.is_empty()).and_then(|given| match given.ids[..] {
            [id] if play.creature(id).is_ok() => Some(id),
            _ => None,
        });
    (command.run)(play, args)?;
    (play.actor, play.in_sight) = (None, true);
    play.settle()?;
    if !play.typed.is_empty() {
        let spare: Vec<_> = play.typed.iter().map(i64::to_string).collect();
        tell!(play, "Dice not needed: {}.", spare.join(" ")).secret();
    }
    Ok(())
}

/// What a picker or a completion offers for one parameter.
pub(super) fn choices_for<R: Vocabulary>(
    campaign: &Campaign<R>,
    command: &Command<R>,
    param: Param,
    args: &Args,
) -> Vec<Choice> {
    let of =
        |standings: &[Standing]| campaign.roster(standings).into_iter().map(|(id, _)| id).collect::<Vec<_>>();
    let party = || of(&[Standing::Present, Standing::Absent]);
    let caches = || campaign.caches.keys().copied().collect();
    match param.kind {
        Kind::Who { among, many } => {
            let ids = match (among, args.actor()) {
                (Among::Opponents, Some(actor)) if campaign.fight.is_some() => {
                    let mut opponents = campaign.opponents(actor);
                    opponents.sort_by_key(|id| !campaign.can_act(*id));
                    opponents
                }
                (Among::Foes, _) => {
                    let foes = campaign.on_side(Side::Foes);
                    let mut choices = campaign.choices_among(&foes, many);
                    choices.rotate_left(foes.len());
                    return [choices, campaign.choices_among(&party(), false)].concat();
                }
                (Among::Characters, _) => party(),
                (Among::Creatures | Among::Opponents, _) => [party(), campaign.on_side(Side::Foes)].concat(),
                (Among::Holders, _) => [party(), caches()].concat(),
                (Among::Anything, _) => {
                    [party(), of(&[Standing::Retired]), campaign.on_side(Side::Foes), caches()].concat()
                }
                (Among::Dead, _) => campaign
                    .characters
                    .iter()
                    .filter(|(_, one)| one.death.is_some())
                    .map(|(id, _)| *id)
                    .collect(),
                (Among::Away, _) => of(&[Standing::Absent, Standing::Retired]),
            };
            campaign.choices_among(&ids, many)
        }
        Kind::OneOf(words) => words.iter().map(|word| Choice::new(word, "")).collect(),
        Kind::Flag => vec![Choice::new(param.label, "")],
        Kind::Span => ["1 round", "1 turn", "1 hour", "1 day"].map(|span| Choice::new(span, "")).into(),
        Kind::Phrase { .. } | Kind::Word | Kind::Text => (command.suggest)(campaign, args),
        Kind::Amount | Kind::Adjust | Kind::Prose => Vec::new(),
    }
}

pub fn verbs<R: Vocabulary>() -> Vec<Verb> {
    R::commands().iter().map(|command| command.verb.clone()).collect()
}
