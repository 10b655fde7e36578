//! Wandering monsters, from the check to their mood.

use crate::{
    content::{Band, FoeKind, Keyed, TableName, Tabled, leading_count},
    engine::Drawn,
    language::{prelude::*, stored_band},
    model::Encounter,
    words::keywords,
};

pub const WANDER: &str = "wander";
const PROMPTED_BY: Param<Prompting> = Param::one_of("why", Prompting::WORDS, "").optional();
pub const IN_6: Param<Bounded<0, 6>> = Param::field("in");

keywords! {
    Prompting "choice" { Noise = "noise", Now = "now" }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Time,
            WANDER,
            &[&PROMPTED_BY, &IN_6],
            "Check for wandering monsters. 'now' skips the check, and in= sets the chance in 6.",
            wander,
        )
        .key('w', &[(Spot::NoFight, 2)]),
        Command::new(
            Group::Time,
            "react",
            &[&Param::ADJUST],
            "Roll how a monster takes to the party.",
            |play, args| {
                let (mood, working) = reaction(play, args.adjust()?)?;
                tell!(play, "Reaction: {mood}.").detail(working).secret();
                Ok(())
            },
        ),
    ]
}

fn reaction<R: Rules>(play: &mut Play<R>, adjust: i64) -> Played<(&'static str, String)> {
    let roll = play.throw(Hand::Referee, Why("reaction", "Reaction"), Pool::d6(2))?.total;
    let mood = match roll + adjust {
        ..=5 => "negative",
        6..=8 => "uncertain",
        9.. => "positive",
    };
    Ok((mood, format!("reaction {}", Sum::default().plus(adjust, "referee").after(roll))))
}

fn wander<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    play.wanderers = None;
    play.exploration.checked = play.now();
    let chance = match (args.opt(IN_6)?, args.opt(PROMPTED_BY)?) {
        (_, Some(Prompting::Now)) => return encounter(play),
        (Some(chance), _) => chance.get(),
        (None, Some(Prompting::Noise)) => {
            let choices =
                vec![Choice::labelled(1, "1 in 6", "some noise"), Choice::labelled(2, "2 in 6", "a racket")];
            play.offer("noise", Ask::new("How likely is it to be heard?", choices))?.unwrap_or(1)
        }
        (None, _) => R::wandering_in_6(play),
    };
    let roll = play
        .throw(Hand::Referee, Why("check", &format!("Wandering monsters, {chance} in 6")), Pool::D6)?
        .total;
    let text = if roll <= chance { "Something comes." } else { "No wandering monsters." };
    tell!(play, "{}", text).detail(format!("{roll}, on {chance} in 6")).secret();
    if roll <= chance { encounter(play) } else { Ok(()) }
}

/// The table of the party's own part of the adventure, or one from a file that has only tables.
fn own_table<R: Rules>(campaign: &Campaign<R>) -> Option<TableName> {
    let is_loose = |one: &Tabled| {
        one.table().wandering && !one.table().is_overland() && one.adventure.document().places.is_empty()
    };
    campaign
        .here()
        .and_then(Keyed::wandering)
        .or_else(|| campaign.binder.tables().find(is_loose))
        .map(Tabled::name)
}

pub fn meet_from<R: Rules>(play: &mut Play<R>, table: &TableName) -> Played {
    let Drawn { text, bands, rolls } = play.draw_from(table)?;
    tell!(play, "{text}").detail(rolls.join("; ")).secret().topic(Topic::Warning);
    if bands.is_empty() { Ok(()) } else { meet(play, bands, &table.table) }
}

fn encounter<R: Rules>(play: &mut Play<R>) -> Played {
    if let Some(table) = own_table(play) {
        return meet_from(play, &table);
    }
    let library = play.library.clone();
    let level = play.settings.dungeon_level;
    let tables = library.depths.iter().filter(|depth| depth.from <= level).max_by_key(|depth| depth.from);
    let number = play
        .roll_on(Hand::Referee, Why("table", "Wandering table"), tables.map_or(&[], |depth| &depth.tables))?
        .map_or(0, |number| number.get());
    let table = library.wandering.get((number as usize).wrapping_sub(1));
    let row = play.roll_on(
        Hand::Referee,
        Why("row", &format!("Row of table {number}")),
        table.map_or(&[], |table| &table.rows),
    )?;
    let Some(entry) = play.roll_on(Hand::Program, Why("kind", "Kind"), row.map_or(&[], Vec::as_slice))?
    else {
        refuse!("The wandering tables have nothing for dungeon level {level}.");
    };
    let band = stored_band(play, entry)?;
    let kind = &band.kind;

    // At most about as many hit dice as the party has levels.
    let levels: i64 = play
        .party()
        .iter()
        .filter(|id| !play.is_carrier(**id))
        .filter_map(|id| play.hit_dice(*id).ok())
        .map(|levels| levels.dice())
        .sum();
    let (halves, solitary) = match kind {
        FoeKind::Monster(monster) => (
            (2 * monster.hit_dice().dice()).max(1),
            monster.number.as_ref().and_then(Expr::constant) == Some(1),
        ),
        FoeKind::Classed(title) => (2 * title.level.get(), false),
    };
    let most = if solitary { 1 } else { ((2 * levels + halves - 1) / halves).clamp(1, 100) };
    let dice = match leading_count(entry) {
        Some(_) => band.count.clone(),
        None if most > 1 => Pool::new(1, most as u32).into(),
        None => Expr::number(1),
    };
    let count = play.roll(Hand::Referee, Why("count", "Number appearing"), &dice)?.total.max(1);

    meet(play, vec![band.numbering(Expr::number(count))], &format!("table {number}; {dice} appear"))
}

fn meet<R: Rules>(play: &mut Play<R>, bands: Vec<Band>, source: &str) -> Played {
    let surprise = play.roll_surprise()?;
    let pool = if surprise.is_any() { Pool::new(1, 3) } else { Pool::new(2, 4) };
    let feet = 10 * play.throw(Hand::Referee, Why("distance", "Distance (×10 feet)"), pool)?.total;
    let (mood, working) = reaction(play, 0)?;
    tell!(
        play,
        "{} at {feet} feet. {}. Reaction: {mood}.",
        listed(bands.iter().map(|band| &band.written), "and"),
        surprise.text()
    )
    .detail(format!("{source}; {}; {working}", surprise.working))
    .secret()
    .topic(Topic::Warning);
    (play.wanderers, play.exploration.surprised) = (Some(Encounter::Bands(bands)), surprise.loser());
    Ok(())
}
