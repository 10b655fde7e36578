//! Rolling dice, and their odds.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    content::{TableName, Tabled},
    engine::Drawn,
    language::{find_table, prelude::*, reader},
    model::Encounter,
    words::Miss,
};

const ROLL: Param<DiceOrTable> = Param::text("dice", "Which dice, or which table?").labelled("DICE|TABLE");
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

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Rollable {
    Dice(Roll),
    Table(TableName),
    /// A table that is rolled with these dice in place of its own.
    TableWithDice(TableName, Expr),
}

/// Reads "1d4+4 on gossip", or dice whose comment is the whole name of a table.
fn table_with_dice<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Result<Option<Rollable>, Refusal> {
    let split = words::split_at_word(typed, "on");
    let Ok(Roll { dice, comment, .. }) = split.map_or(typed, |(dice, _)| dice).parse() else {
        return Ok(None);
    };
    let name = words::without(split.map_or(&comment, |(_, name)| name), &["for", "from", "the"]);
    let table = match find_table(campaign, name) {
        Ok(table) => table.name(),
        Err(Refusal::Name(miss))
            if split.is_some() && (miss.slip().is_some() || matches!(miss, Miss::Ambiguous { .. })) =>
        {
            return Err(miss.into());
        }
        Err(_) => return Ok(None),
    };
    if split.is_none() && words::fold(name).trim_end_matches("table") != words::fold(&table.table) {
        return Ok(None);
    }
    if dice.repeats > 1 || dice.at_most.is_some() {
        refuse!("A table takes one total. Roll on {} once at a time, with plain dice.", table.table);
    }
    Ok(Some(Rollable::TableWithDice(table, dice)))
}

reader! {
    DiceOrTable => Rollable,
    |reading| {
        let (campaign, typed) = (reading.campaign, reading.text.as_str());
        let dice = typed.parse::<Roll>();
        let is_bare = dice.as_ref().is_ok_and(|roll| roll.comment.is_empty());
        if is_bare || campaign.binder.adventures().is_empty() {
            return dice.map(Rollable::Dice);
        }
        let table = find_table(campaign, typed).map(Tabled::name);
        // A table's own name may begin with dice, as "d6 Rumours" does.
        if let Ok(name) = &table
            && words::fold(&name.table) == words::fold(typed)
        {
            return Ok(Rollable::Table(name.clone()));
        }
        if let Some(rollable) = table_with_dice(campaign, typed)? {
            return Ok(rollable);
        }
        match (dice, table) {
            (Ok(roll), _) => Ok(Rollable::Dice(roll)),
            (Err(_), Ok(name)) => Ok(Rollable::Table(name)),
            (Err(refusal), Err(_)) if typed.contains(|c: char| c.is_ascii_digit()) => Err(refusal),
            (Err(_), Err(miss)) => Err(miss),
        }
    },
    |rolled, _| match rolled {
        Rollable::Dice(roll) => roll.to_string(),
        Rollable::Table(name) => name.table.clone(),
        Rollable::TableWithDice(name, dice) => format!("{dice} on {}", name.table),
    }
}

pub fn rolling(table: TableName) -> Action {
    Action::new("roll").with(ROLL, &Rollable::Table(table))
}

pub fn secret_chance(in_6: i64) -> Option<Action> {
    Some(Action::new("secret-roll").with(ROLL, &Rollable::Dice(format!("{in_6} in 6").parse().ok()?)))
}

reader! {
    Uncommented => Expr,
    |reading| {
        let dice: Expr = reading.text.parse()?;
        reading
            .args
            .remarks
            .extend((!dice.comment.is_empty()).then(|| format!("'{}' is only a comment", dice.comment)));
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
            "Roll dice for all to see, unless the line says secret, or one of your own tables in secret.",
            |play, args| roll(play, args, false),
        )
        .suggest(ROLL, |campaign, _| {
            campaign
                .binder
                .tables()
                .map(|one| {
                    Choice::labelled(
                        Rollable::Table(one.name()),
                        &one.table().name,
                        crate::reader::die_name(&one.table().dice),
                    )
                })
                .collect()
        })
        .key('O', &[])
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
    let roll = match args.get(ROLL)? {
        Rollable::Dice(roll) => roll,
        Rollable::Table(name) => return roll_table(play, &name, None),
        Rollable::TableWithDice(name, dice) => return roll_table(play, &name, Some(&dice)),
    };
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

fn roll_table<R: Rules>(play: &mut Play<R>, name: &TableName, dice: Option<&Expr>) -> Played {
    let Drawn { text, bands, rolls } = play.draw_with(name, dice)?;
    let foes = listed(bands.iter().map(|band| &band.written), "and");
    tell!(play, "{}: {text}", words::harmless(&name.table)).detail(rolls.join("; ")).detail(foes).secret();
    if !bands.is_empty() {
        (play.wanderers, play.exploration.surprised) = (Some(Encounter::Bands(bands)), None);
    }
    Ok(())
}
