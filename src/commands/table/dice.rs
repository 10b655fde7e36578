//! Rolling dice, and their odds.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::language::{prelude::*, reader};

const ROLL: Param<Roll> = Param::text("dice", "Which dice?");
const DICE: Param<Uncommented> = Param::text("dice", "The odds of which dice?");
const SECRECY: &[&str] = &["secret", "secretly", "hidden", "private"];

#[derive(Serialize, Deserialize)]
pub struct Roll {
    dice: Expr,
    comment: String,
    secret: bool,
}

impl FromStr for Roll {
    type Err = Refusal;

    /// A word of secrecy may come before the dice, or anywhere after them.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let marked =
            text.split_once(' ').filter(|(first, _)| words::has_word(first.trim_end_matches(':'), SECRECY));
        let mut dice: Expr = marked.map_or(text, |(_, rest)| rest).replace("(secret)", "secret").parse()?;
        if let Some(sides) = dice.constant().filter(|_| dice.is_number()) {
            return Err(Refusal::Reword {
                reason: format!("{sides} is a number, and not dice."),
                from: text.into(),
                to: format!("1d{sides}"),
            });
        }
        let comment = std::mem::take(&mut dice.comment);
        Ok(Self {
            secret: marked.is_some() || words::has_word(&comment.replace([':', '[', ']', '.'], " "), SECRECY),
            dice,
            comment,
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.dice, self.comment).trim_end())
    }
}

reader! {
    Uncommented => Expr,
    |reading| {
        let dice: Expr = reading.text.parse()?;
        reading.args.remarks.extend((!dice.comment.is_empty()).then(|| format!("'{}' is only a comment", dice.comment)));
        Ok(dice)
    },
    |dice, _| dice.to_string()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Table,
            "roll",
            &[&ROLL],
            "Roll dice for all to see, unless the line says secret.",
            |play, args| roll(play, args, false),
        )
        .keeping_comment(),
        Command::new(
            Group::Table,
            "secret-roll",
            &[&ROLL],
            "Roll dice that only the referee sees.",
            |play, args| roll(play, args, true),
        )
        .keeping_comment(),
        Command::new(Group::Table, "odds", &[&DICE], "Show the exact chance of each total.", |play, args| {
            play.send(FollowUp::Odds(args.get(DICE)?))
        }),
    ]
}

fn roll<R: Rules>(play: &mut Play<R>, args: &Args, secret: bool) -> Played {
    let roll = args.get(ROLL)?;
    let label = roll.to_string();
    let rolls = (0..roll.dice.repeats)
        .map(|_| play.roll(Hand::Referee, Why("roll", &label), &roll.dice))
        .collect::<Played<Vec<_>>>()?;
    let totals: Vec<_> = rolls
        .iter()
        .map(|rolled| roll.dice.answer(rolled.total).map_or(rolled.total.to_string(), str::to_owned))
        .collect();
    let workings: Vec<_> = rolls.into_iter().map(|rolled| rolled.working).collect();
    tell!(play, "{label}: {}", totals.join(", "))
        .detail(workings.join(", "))
        .secret_if(secret || roll.secret);
    Ok(())
}
