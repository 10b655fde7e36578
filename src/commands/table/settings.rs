//! Commands about the table itself: dice, notes, settings and undo.

use crate::{
    language::{Kind, prelude::*, setting},
    model::RealDice,
};

const TEXT: Param = Param::new("TEXT", Kind::Prose, "What should the journal say?");
const DICE: Param = Param::text("DICE", "Which dice?");
const SETTING: Param = Param::listed("SETTING", "Which setting?");
const VALUE: Param = Param::new("VALUE", Kind::Word, "Set it to what?");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Table, "roll", &[DICE], "Roll dice for all to see.", |play, args| {
            roll(play, args, false)
        }),
        Command::new(
            Group::Table,
            "secret-roll",
            &[DICE],
            "Roll dice that only the referee sees.",
            |play, args| roll(play, args, true),
        ),
        Command::new(
            Group::Table,
            "note",
            &[TEXT],
            "Write a line in the journal and the recap.",
            |play, args| note(play, args, false),
        ),
        Command::new(
            Group::Table,
            "secret-note",
            &[TEXT],
            "Write a line that only the referee sees.",
            |play, args| note(play, args, true),
        ),
        Command::new(Group::Table, "set", &[SETTING, VALUE], "Change one of the campaign's settings.", set)
            .suggest(suggest_setting),
        Command::new(Group::Table, "undo", &[], "Take back the last action.", |play, _| {
            play.send(FollowUp::Undo)
        })
        .key('u'),
        Command::new(Group::Table, "redo", &[], "Do again what was taken back.", |play, _| {
            play.send(FollowUp::Redo)
        })
        .key('U'),
    ]
}

pub fn settings<R: Vocabulary>() -> Vec<Setting<R>> {
    let shared = [
        setting!(
            "real-dice",
            settings.real_dice,
            RealDice::WORDS,
            "Whose dice the screen asks for: nobody's (off), the players', or everyone's (on)"
        ),
        setting!(
            "count-ammunition",
            settings.count_ammunition,
            Switch::WORDS,
            "Each shot uses an arrow or a quarrel"
        ),
        setting!("round-seconds", settings.round_seconds, &["60", "10", "6"], "The length of a round"),
        setting!(
            "dungeon-level",
            settings.dungeon_level,
            &["1", "2", "3", "4"],
            "How deep the party is, for wandering monsters"
        ),
    ];
    shared.into_iter().chain(R::settings()).collect()
}

fn find_setting<R: Vocabulary>(args: &Args) -> Result<Setting<R>, Refusal> {
    Ok(words::find(
        "setting",
        args.text(SETTING),
        settings().into_iter().map(|setting| (setting.name, setting)),
    )?
    .1)
}

fn suggest_setting<R: Vocabulary>(campaign: &Campaign<R>, args: &Args) -> Vec<Choice> {
    match find_setting::<R>(args) {
        Ok(setting) => setting.values.iter().map(|value| Choice::new(value, "")).collect(),
        Err(_) => settings()
            .iter()
            .map(|setting| {
                Choice::new(setting.name, format!("{} · {}", (setting.get)(campaign), setting.help))
            })
            .collect(),
    }
}

fn set<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let setting = find_setting::<R>(args)?;
    (setting.set)(play, args.text(VALUE))?;
    tell!(play, "{} is now {}.", setting.name, (setting.get)(play)).detail(setting.help).secret();
    Ok(())
}

fn roll<R: Vocabulary>(play: &mut Play<R>, args: &Args, secret: bool) -> Played {
    let dice: Expr = args.parse(DICE)?;
    let label = if dice.comment.is_empty() { dice.to_string() } else { format!("{dice} {}", dice.comment) };
    let rolls =
        (0..dice.repeats).map(|_| play.roll(Hand::Referee, &label, &dice)).collect::<Played<Vec<_>>>()?;
    let totals: Vec<_> = rolls.iter().map(|rolled| rolled.total.to_string()).collect();
    let workings: Vec<_> = rolls.into_iter().map(|rolled| rolled.working).collect();
    tell!(play, "{label}: {}", totals.join(", ")).detail(workings.join(", ")).secret_if(secret);
    Ok(())
}

fn note<R: Vocabulary>(play: &mut Play<R>, args: &Args, secret: bool) -> Played {
    tell!(play, "{}", args.text(TEXT)).topic(Topic::Note).secret_if(secret);
    Ok(())
}
