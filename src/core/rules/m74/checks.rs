//! The `check` and `save` commands. Each rolls a d20 that, with its bonuses, must exceed a DC.

use super::{
    Stat,
    bonuses::{check_bonus, save_bonus},
};
use crate::core::{
    commands::hazards::traps,
    engine::EventSummary,
    language::{prelude::*, reader},
};

const STAT: Param<SaveStat> = Param::listed("stat", "Which save?").labelled("str|dex|mind");
const IN_CLASS: Param<Flag> = Param::flag("class");
const FEAR: Param<Flag> = Param::flag("fear");
pub(super) const DC: Param<Small> = Param::field("dc").asking("What is the DC?");

reader! {
    /// Reads a stat from its name, from a danger that it saves against, or from both, as in "str vs poison".
    SaveStat => Stat,
    |reading| {
        let danger = |word: &str| text::find_exact(word, STAT_BY_DANGER.iter().copied()).map(|(_, stat)| stat);
        let is_filler = |word: &&str| text::has_word(word, text::VERSUS) || text::has_word(word, FILLER_WORDS);
        match reading.text.split_whitespace().filter(|word| !is_filler(word)).collect_vec()[..] {
            [] => refuse!("Which save? Choose str, dex or mind."),
            [word] => Ok(danger(word).map_or_else(|| word.parse(), Ok)?),
            [stat, against] if danger(against).is_some() => Ok(stat.parse()?),
            _ => Ok(reading.text.parse()?),
        }
    },
    |stat, _| stat.to_string()
}

const FILLER_WORDS: &[&str] = &["a", "an", "the", "his", "her", "their", "at", "for", "to", "in"];

/// The dangers for which the rules name a stat. For any other, the referee names the stat.
const STAT_BY_DANGER: &[(&str, Stat)] = &[
    ("poison", Stat::Str),
    ("paralysis", Stat::Str),
    ("petrification", Stat::Str),
    ("stone", Stat::Str),
    ("heat", Stat::Str),
    ("cold", Stat::Str),
    ("fall", Stat::Dex),
    ("falling", Stat::Dex),
    ("breath", Stat::Dex),
    ("magic", Stat::Mind),
    ("spell", Stat::Mind),
    ("wand", Stat::Mind),
];

pub(super) fn commands() -> Vec<Command> {
    let usual_dcs = |_: &Campaign, _: &Args| {
        [(10, "easy"), (12, "average"), (15, "hard"), (20, "very hard")]
            .map(|(dc, note)| Choice::new(Small::clamped(dc), note))
            .into()
    };
    vec![
        Command::new(
            Group::Hazards,
            "check",
            &[&Param::CREATURES, &IN_CLASS, &Param::ADJUST, &DC],
            "Roll a check: the whole level within the class's field, else half.",
            roll_checks,
        )
        .suggest(DC, usual_dcs),
        Command::new(
            Group::Hazards,
            "save",
            &[&Param::CREATURES, &STAT, &FEAR, &Param::ADJUST, &traps::OR, &DC],
            "Roll a save. OUTCOME is dies, damage with an optional half, or a condition with an optional time.",
            roll_saves,
        )
        .filler_words(&["vs", "against", "at"])
        .suggest(STAT, |_, _| Stat::ALL.iter().map(|stat| Choice::new(*stat, "")).collect_vec())
        .suggest(DC, usual_dcs),
    ]
}

/// Rolls a check or a save, tells the result, and returns whether it passed.
fn roll_against_dc(play: &mut Play, id: Id, roll_name: &str, bonus: &Sum, dc: i64) -> Played<bool> {
    let name = play.name_of(id);
    let (passed, arithmetic) =
        play.contest(RolledBy::Of(id), RollPurpose("save", &format!("{name}'s {roll_name}")), bonus, dc)?;
    tell!(play, "{} {} the {roll_name}.", id, if passed { "makes" } else { "fails" })
        .detail(format!("{arithmetic} against DC {dc}"))
        .summary(EventSummary::Save { by: name, passed });
    Ok(passed)
}

/// Rolls a save with `extra` added to the creature's own bonus, and returns whether it passed.
pub(super) fn save(play: &mut Play, id: Id, stat: Stat, dc: i64, extra: Sum) -> Played<bool> {
    let bonus = save_bonus(play, &play.creature(id)?, stat).and(extra);
    roll_against_dc(play, id, &format!("{} save", stat.label()), &bonus, dc)
}

fn roll_saves(play: &mut Play, args: &Args) -> Played {
    let dc = args.get(DC)?.get();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "save")?;
        let morale_bonus = if args.has(FEAR) {
            play.creature(id)?.modifiers().sum(|modifiers| modifiers.morale)
        } else {
            Sum::default()
        };
        let saved = save(play, id, args.get(STAT)?, dc, morale_bonus.plus(args.adjust()?, "referee"))?;
        traps::apply_save_outcome(play, args, id, saved)?;
    }
    Ok(())
}

fn roll_checks(play: &mut Play, args: &Args) -> Played {
    let dc = args.get(DC)?.get();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "make a check")?;
        let bonus = check_bonus(&play.creature(id)?, args.has(IN_CLASS));
        roll_against_dc(play, id, "check", &bonus.plus(args.adjust()?, "referee"), dc)?;
    }
    Ok(())
}
