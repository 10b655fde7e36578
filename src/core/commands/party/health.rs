//! Declares `damage`, `heal` and `rest`, and holds the steps of a rest that `travel` and `week` use too.

use serde::{Deserialize, Serialize};

use crate::{
    core::{
        content::{Element, MonsterPower, WeaponGrade},
        engine,
        language::{ArgInput, prelude::*, quote, reader, secrecy},
        model::{Combatant, Ends, Foe, Rest, Time, Viewer},
    },
    values::{DAY, HOUR, duration},
};

/// The length of a night's rest, in seconds.
pub const NIGHT: i64 = 8 * HOUR;
/// The day number that stands for a single night, in `sleep` and in a rule set's `monster_recovery`.
pub const ONE_NIGHT: i64 = 0;

const AMOUNT: Param<Quantity> = Param::amount("amount", "How much?");
const HALF: Param<Flag> = Param::flag("half");
const ELEMENT: Param<Element> = Param::one_of("element", Element::WORDS, "").optional();
pub const CAUSE: Param<CauseArg> =
    Param::phrase("cause", "").introduced_by("by").or_introduced_by(&["from"]).optional();

/// What did the harm. A creature is held by its id, so that the players hear only the name that they know.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cause {
    Creature(Id),
    Other(String),
}

reader! {
    CauseArg => Cause,
    read_cause,
    |cause, campaign| match cause {
        Cause::Creature(id) => campaign.typed_name(*id),
        Cause::Other(cause) => quote(cause),
    }
}

/// Reads a cause: a combatant, or any other words. The name of an element also sets the damage's element.
fn read_cause(input: &mut ArgInput) -> Result<Cause, Refusal> {
    // These words suggest that the cause was meant to change the amount.
    const ARITHMETIC_WORDS: &[&str] = &[
        "halved", "double", "doubled", "twice", "times", "each", "every", "per", "plus", "minus", "save",
        "ongoing",
    ];
    let cause = text::without_leading(&input.text, &["a", "an", "the"]);
    if let Some(element) = Element::ALL.iter().find(|element| element.word().eq_ignore_ascii_case(cause)) {
        input.args.set(ELEMENT, element);
    }
    if let Some(id) = find_combatant(input.campaign, cause) {
        return Ok(Cause::Creature(id));
    }
    let is_figure =
        |word: &str| word.contains(|c: char| c.is_ascii_digit()) || text::parse_number_words(word).is_some();
    if !input.quoted && (cause.split(' ').skip(1).any(is_figure) || text::has_word(cause, ARITHMETIC_WORDS)) {
        refuse!(
            "'{}' would only be noted as the cause, and change nothing. If that is all it is, put it in double quotes.",
            text::excerpt(cause)
        );
    }
    secrecy::refuse_secret_in_reason(input)?;
    Ok(Cause::Other(input.text.clone()))
}

/// Finds a combatant by their whole name. Part of a name or a kind also finds a hidden one, if none of that
/// kind is in sight, because otherwise the typed words would be shown to the players, and reveal it.
fn find_combatant(campaign: &Campaign, typed: &str) -> Option<Id> {
    let mut combatants = campaign.fight.as_ref()?.order.iter().collect_vec();
    combatants.shared_sort_by_key(|combatant| combatant.hidden);
    let is_in_sight = |kind: &str| combatants.iter().any(|other| !other.hidden && other.kind == kind);
    let found = combatants.iter().find(|Combatant { id, hidden, kind, .. }| {
        let name = campaign.name_of(*id);
        text::fold(&name) == text::fold(typed)
            || (*hidden && text::find("", typed, [name.as_str(), kind]).is_ok() && !is_in_sight(kind))
    });
    found.map(|combatant| combatant.id)
}

impl Cause {
    /// The cause in words that the players may hear.
    pub fn public_text(self, play: &Play) -> String {
        match self {
            Self::Creature(id) => play.public_cause(id, play.name_for(Viewer::Players, id)),
            Self::Other(cause) => cause,
        }
    }
}

pub fn commands() -> Vec<Command> {
    const FILLER_WORDS: &[&str] = &["hp", "hit", "point", "points", "pts", "of", "damage", "dmg", "each"];
    vec![
        Command::new(
            Group::Party,
            "damage",
            &[&Param::CREATURES, &AMOUNT, &HALF, &ELEMENT, &CAUSE],
            "Deal damage.",
            damage,
        )
        .filler_words(FILLER_WORDS)
        .key('d', &[(HintContext::Character, 2), (HintContext::Fight, 3), (HintContext::Crowd, 2)])
        .in_sight(),
        Command::new(Group::Party, "heal", &[&Param::CREATURES, &AMOUNT], "Mend wounds.", heal)
            .filler_words(FILLER_WORDS)
            .key('h', &[(HintContext::Character, 3), (HintContext::Fight, 8)])
            .in_sight(),
        Command::new(
            Group::Party,
            "rest",
            &[&Param::BEARERS.optional(), &Param::SPAN.optional()],
            "Rest for a night, or for full days. Everyone, unless told.",
            rest,
        )
        .filler_words(&["night", "overnight", "for", "the", "a", "one"])
        .key('r', &[(HintContext::Character, 7)]),
    ]
}

fn damage(play: &mut Play, args: &Args) -> Played {
    let rolled = play.amount(RolledBy::Referee, RollPurpose("damage", "Damage"), &args.get(AMOUNT)?)?;
    let typed_cause = args.opt(CAUSE)?;
    let said_to_be_by = if let Some(Cause::Creature(by)) = typed_cause { Some(by) } else { None };
    if let Some(attacker) = said_to_be_by {
        play.end_effects_on_attack(attacker)?;
    }
    for &id in args.ids(Param::CREATURES) {
        let cause =
            typed_cause.clone().map_or_else(|| likely_cause(play, id), |cause| cause.public_text(play));
        let element = args.opt(ELEMENT)?;
        let traits = play.traits_of(id)?;
        // Typed damage is not magical, so a resistance to its element stops it as an immunity does.
        let is_unaffected = traits.immune.has(element) || traits.resists.has(element);
        if is_unaffected
            && !play.anyway
            && let Some(element) = element
        {
            tell!(play, "The {element} has no effect on {}.", id);
            continue;
        }
        if let Some(attacker) = said_to_be_by.filter(|_| element.is_none()) {
            remind_of_ward(play, attacker, id);
        }
        let harm = Harm {
            amount: rolled.total,
            arithmetic: rolled.to_string(),
            cause,
            hit: true,
            said_to_be_by,
            element,
            ..Harm::default()
        };
        play.hurt(id, &harm.halved_if(args.has(HALF)))?;
    }
    if let Some(attacker) = said_to_be_by {
        remind_of_touch(play, attacker, args.ids(Param::CREATURES));
    }
    Ok(())
}

/// Tells the referee if a character has nothing that could hurt the monster that they are said to hit.
fn remind_of_ward(play: &mut Play, attacker: Id, target: Id) {
    let (Some(character), Some(foe)) = (play.characters.get(&attacker), play.monster(target)) else { return };
    let best =
        character.pack.gear.items().filter(|item| item.is_equipment()).filter_map(WeaponGrade::of).max();
    if let Some(needed) = foe.monster.hurt_by.filter(|_| !foe.monster.is_hurt_by(best)) {
        tell!(
            play,
            "{} needs {needed} to be hurt, and {} has no such weapon. Typed damage leaves that to you.",
            target,
            attacker
        )
        .secret()
        .topic(Topic::Warning);
    }
}

/// Tells the referee what else a monster's hit does, since typed damage is only damage.
fn remind_of_touch(play: &mut Play, attacker: Id, victims: &[Id]) {
    let Some(Foe { monster, .. }) = play.monster(attacker) else { return };
    let living = victims.iter().copied().filter(|id| play.status(*id).is_alive()).collect_vec();
    let affects_any = living.iter().any(|id| !engine::is_spared(play, monster, *id));
    let touch = monster.touch.as_ref().filter(|_| affects_any).map(MonsterPower::to_string);
    let drain = (monster.drain.get() > 0 && !living.is_empty()).then(|| "drains levels".to_owned());
    let powers = listed(touch.into_iter().chain(drain), "and");
    if !powers.is_empty() {
        tell!(play, "A hit by {} also {powers}. Typed damage leaves that to you.", attacker)
            .secret()
            .topic(Topic::Warning);
    }
}

/// Names up to three kinds of opponent in sight, as the cause of damage that was typed with none.
fn likely_cause(campaign: &Campaign, id: Id) -> String {
    let foes = campaign.opponents(id).into_iter().filter_map(|foe| campaign.combatant(foe));
    let in_sight = foes.filter(|foe| !foe.hidden && !foe.kind.is_empty());
    let kinds = text::sorted_set(in_sight.map(|foe| campaign.known_kind(foe.id)).collect_vec());
    listed(kinds.into_iter().take(3), "or")
}

fn heal(play: &mut Play, args: &Args) -> Played {
    let rolled = play.amount(RolledBy::Players, RollPurpose("healing", "Healing"), &args.get(AMOUNT)?)?;
    for &id in args.ids(Param::CREATURES) {
        engine::heal(play, id, &rolled)?;
    }
    Ok(())
}

fn rest(play: &mut Play, args: &Args) -> Played {
    let length = if let Some(span) = args.opt(Param::SPAN)? {
        let seconds = play.seconds(RolledBy::Referee, RollPurpose("time", "Rest"), &span)?;
        if seconds != NIGHT && (seconds == 0 || seconds % DAY != 0) {
            refuse!("A rest is one night, or whole days, as in: rest 2 days. To pass other time, use wait.");
        }
        if seconds == NIGHT { RestLength::EightHours } else { RestLength::Days(seconds / DAY) }
    } else {
        RestLength::HealingNight
    };
    rest_for(play, args.ids(Param::BEARERS), length)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RestLength {
    /// A night, put off until it can heal the wounded.
    HealingNight,
    /// A night that begins at once.
    EightHours,
    Days(i64),
}

pub struct Rester {
    id: Id,
    /// Its health in words before the rest, to be compared afterwards.
    condition_before: String,
}

/// Rests those who are named, or everyone if nobody is.
pub fn rest_for(play: &mut Play, named: &[Id], length: RestLength) -> Played {
    play.must_be_out_of_fight("rest")?;
    for &id in named {
        play.must_be_alive(id, "rest")?;
    }
    let resting = before_rest(play, named)?;
    if length == RestLength::HealingNight {
        wait_for_healing_night(play, &resting)?;
    }
    let span = if let RestLength::Days(days) = length {
        for day in 1..=days {
            sleep(play, &resting, day)?;
        }
        duration(days * DAY)
    } else {
        sleep(play, &resting, ONE_NIGHT)?;
        "A night".to_owned()
    };
    match named {
        [] => tell!(play, "{span} of rest for everyone. It is {}.", play.clock.date()),
        _ => tell!(play, "{span} of rest for {}. It is {}.", named, play.clock.date()),
    };
    report_rest(play, resting)
}

/// The earliest end of a night that would heal a living creature's wounds, if a night can.
fn next_healing_night(campaign: &Campaign, id: Id) -> Option<Time> {
    let Some(foe) = campaign.monster(id) else {
        return campaign.characters.get(&id)?.build.next_healing_night();
    };
    (foe.wounds.get() > 0 && campaign.rules.monster_recovery(&foe.monster, ONE_NIGHT) > 0)
        .then(|| Rest::next_healing(foe.healed_at))
}

/// Passes the time that must pass before a night can heal all of the party's wounded.
fn wait_for_healing_night(play: &mut Play, resting: &[Rester]) -> Played {
    let friends = resting.iter().filter(|rester| play.is_friend(rester.id));
    let night_ends = friends.filter_map(|rester| next_healing_night(play, rester.id)).max();
    let wait = night_ends.map_or(0, |time| play.clock.until(time) - NIGHT);
    if wait > 0 {
        tell!(play, "Wounds heal only one night in 24 hours, so {} passes first.", duration(wait))
            .detail("to sleep at once, use: rest 8 hours");
        play.pass_time(wait)?;
    }
    Ok(())
}

/// Notes the condition of those who are named, or if nobody is, of every living character and NPC in play.
pub fn before_rest(play: &mut Play, named: &[Id]) -> Played<Vec<Rester>> {
    let npcs = play.npcs.keys().copied().filter(|id| play.status(*id).is_alive());
    let ids = if named.is_empty() {
        play.living(&[Standing::Present, Standing::Absent]).into_iter().chain(npcs).collect_vec()
    } else {
        named.to_vec()
    };
    ids.into_iter().map(|id| Ok(Rester { id, condition_before: play.describe_health(id)? })).collect()
}

/// Passes one day of a rest, counted from 1, or else `ONE_NIGHT`, and heals those who are resting.
pub fn sleep(play: &mut Play, resting: &[Rester], day: i64) -> Played {
    let rules = play.rules;
    let (rest, length) = if day == ONE_NIGHT { (Rest::Night, NIGHT) } else { (Rest::Day, DAY) };
    play.end_effects(|_, _, effect| {
        resting.iter().any(|rester| effect.ends == Ends::Concentration(rester.id))
    })?;
    play.pass_time(length)?;
    for &Rester { id, .. } in resting {
        if !play.status(id).is_alive() {
            continue;
        }
        let now = play.now();
        if let Some(foe) = play.monster_mut(id) {
            let healed = rules.monster_recovery(&foe.monster, day).min(foe.wounds.get());
            if healed > 0 && Rest::next_healing(foe.healed_at) <= now {
                foe.wounds.shift(-healed);
                foe.healed_at = Some(now);
            }
            foe.burns = foe.burns.min(foe.wounds);
            foe.turnings_used = Small::default();
        } else {
            rules.rest(play, id, rest)?;
        }
    }
    Ok(())
}

/// Tells which of the party and its allies have recovered, and which are still hurt and no better.
pub fn report_rest(play: &mut Play, resting: Vec<Rester>) -> Played {
    let mut reasons = Vec::new();
    for Rester { id, condition_before } in resting {
        // A summoned creature may have gone meanwhile, and anyone may have died.
        let Ok(vitals) = play.vitals(id) else { continue };
        if !vitals.status.is_alive() || !play.is_friend(id) {
            continue;
        }
        if play.describe_health(id)? != condition_before {
            play.report_health(id, "recovers", &format!("was {condition_before}"))?;
        } else if vitals.hp < vitals.max_hp {
            play.report_health(id, "is no better yet", "")?;
            reasons.extend(
                play.characters.get(&id).map(|character| character.build.why_rest_heals_nothing().to_owned()),
            );
        }
    }
    for reason in text::distinct(reasons) {
        tell!(play, "{reason}");
    }
    Ok(())
}
