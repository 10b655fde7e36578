//! Henchmen and hirelings: characters with an employer, a wage and a loyalty.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    commands::party::{creation, description::Description, fields},
    content::WEEK,
    language::{Change, prelude::*, reader},
    model::{Background, Employment, Job},
};

const HIRED: Param<Applicant> = Param::phrase("hired", "").scattered().labelled("NAME RACE CLASS").optional();
const EMPLOYER: Param<Who> = Param::one("who", Among::Characters, "Who is hiring?").after("by");
const HENCHMAN: Param<Who> = Param::one("who", Among::Characters, "Which henchman?").labelled("NAME");
const JOB: Param<Job> = Param::field("job");
const WAGE: Param<Money> = Param::field("wage");
const LOYALTY: Param<Score> = Param::field("loyalty");

/// Someone on file can be hired too, which is how a henchman from a paper sheet comes in.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hireling {
    OnFile(Id),
    New(Description),
}

/// A name typed at the screen's question.
impl FromStr for Hireling {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Ok(Self::New(Description { name: Some(name.to_owned()), ..Description::default() }))
    }
}

reader! {
    Applicant => Hireling,
    |reading| match reading
        .campaign
        .characters
        .iter()
        .find(|(_, one)| words::fold(&one.name) == words::fold(&reading.text))
    {
        Some((id, _)) => Ok(Hireling::OnFile(*id)),
        None => Description::read(reading, true).map(Hireling::New),
    },
    |hired, campaign| match hired {
        Hireling::OnFile(id) => campaign.name_of(*id),
        Hireling::New(description) => description.written(),
    }
}

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let help = "Take on a henchman, soldier, torchbearer or porter (job=), or change their terms. Takes the fields of add.";
    vec![
        Command::new(Group::Roster, "hire", &[&HIRED, &EMPLOYER, &JOB, &WAGE, &LOYALTY], help, hire)
            .taking(fields::slots()),
        Command::new(
            Group::Roster,
            "recruit",
            &[&Param::CHARACTER, &Param::ADJUST],
            "Roll the answer to an offer of service.",
            recruit,
        ),
        Command::new(
            Group::Roster,
            "adopt",
            &[&HENCHMAN, &fields::PLAYER],
            "Make a henchman a player's character.",
            adopt,
        ),
    ]
}

/// Enough for leather and a weapon.
const SOLDIERS_KIT: Money = Money::gp(30);

fn usual_wage(job: Job) -> Money {
    Money::gp(if job.is_carrying() { 2 } else { 5 })
}

fn hire<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let employer = args.id(EMPLOYER)?;
    play.must_be_alive(employer, "hire")?;
    let hired = match args.opt(HIRED)? {
        Some(hired) => hired,
        None => {
            let mut on_file = play.living(&[Standing::Present, Standing::Absent, Standing::Retired]);
            on_file.retain(|id| *id != employer);
            let choices = [Choice::pass("Someone new", "")]
                .into_iter()
                .chain(play.choices_of(&on_file).into_iter().map(|one| one.map(Hireling::OnFile)));
            play.offer("applicant", Ask::new("Hire whom? Choose, or type a new name", choices).or_typed())?
                .unwrap_or(Hireling::New(Description::default()))
        }
    };
    let known = if let Hireling::OnFile(id) = hired { Some(id) } else { None };
    let old = known.and_then(|id| play.characters.get(&id)?.employment.clone());
    if known == Some(employer)
        || play.character(employer)?.employment.is_some()
        || !play.is_of_party(employer)
    {
        refuse!(
            "{} cannot be the employer here. Name a player's character after 'by'.",
            play.name_of(employer)
        );
    }
    let job = match args
        .opt(JOB)?
        .or(if let Hireling::New(new) = &hired { new.job } else { None })
        .or(old.as_ref().map(|old| old.job))
    {
        Some(job) => job,
        None => {
            let jobs = Job::ALL.iter().map(|job| Choice::new(*job, format!("{} a week", usual_wage(*job))));
            play.offer("hired-as", Ask::new("Hired as what?", jobs))?.unwrap_or(Job::Henchman)
        }
    };
    let (most, charm) = R::leadership(play.character(employer)?);
    let led = play.henchmen(employer).into_iter().filter(|id| Some(*id) != known).count() as i64;
    if let Some(most) = most.filter(|most| job == Job::Henchman && led >= *most) {
        play.refuse_unless_overruled(format!(
            "{} has the charisma to lead {}, and no more.",
            play.name_of(employer),
            counted(most, "henchman")
        ))?;
    }
    let id = match hired {
        Hireling::OnFile(id) if !play.is_of_party(id) && play.combatant(id).is_some() => {
            refuse!(
                "{} is in the fight. Bring them over with ally, and hire them when it is over.",
                play.name_of(id)
            )
        }
        Hireling::OnFile(id) => {
            play.must_be_alive(id, "be hired")?;
            play.npcs.remove(&id);
            fields::apply(play, id, args, |_| true)?;
            id
        }
        Hireling::New(description) => {
            let (mut wanted, mut args) = (description.with_fields::<R>(args)?, args.clone());
            if job != Job::Henchman {
                wanted.race = wanted.race.or(R::RACES.first().map(|race| (*race).to_owned()));
                wanted.class = wanted
                    .class
                    .or_else(|| R::classes(play).first().and_then(|names| names.first().cloned()));
            }
            if job.is_carrying() && !args.has(fields::GOLD) {
                args.set(fields::GOLD, &Change::To(Money::default()));
            }
            wanted.allowance = (job == Job::Soldier).then_some(SOLDIERS_KIT);
            let id = creation::roll_up(play, &wanted, &args)?;
            if job != Job::Henchman {
                clear_rolled_background(play, id, &args)?;
            }
            id
        }
    };
    let (loyalty, working) = match args.opt(LOYALTY)?.or(old.as_ref().map(|old| old.loyalty)) {
        Some(loyalty) => (loyalty, loyalty.to_string()),
        None => {
            let roll = play.throw(Hand::Referee, Why("loyalty-roll", "Loyalty"), Pool::d6(3))?.total;
            (Score::clamped(roll + charm), Sum::default().plus(charm, "CHA").after(roll))
        }
    };
    let wage = args
        .opt(WAGE)?
        .or(old.as_ref().filter(|old| old.job == job).map(|old| old.wage))
        .unwrap_or(usual_wage(job));
    let (payday, owed) = old.map_or((play.clock.after(WEEK), Money::default()), |old| (old.payday, old.owed));
    play.character_mut(id)?.employment = Some(Employment { job, employer, wage, loyalty, payday, owed });
    let stays_behind = job.is_carrying() && play.character(employer)?.standing != Standing::Present;
    play.set_standing(id, if stays_behind { Standing::Absent } else { Standing::Present })?;
    tell!(play, "{} serves {} as a {job}, for {wage} a week.", id, employer)
        .detail(format!("loyalty {working}"))
        .topic(Topic::Newcomer);
    Ok(())
}

/// A hireling has only as much of a background as the referee typed.
fn clear_rolled_background<R: Rules>(play: &mut Play<R>, id: Id, args: &Args) -> Played {
    for facet in Background::FACETS {
        if args.thing(facet.word()).is_none() {
            play.character_mut(id)?.background.set(facet, String::new());
        }
    }
    Ok(())
}

fn recruit<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let bonus = Sum::default().plus(args.adjust()?, "referee");
    let roll = play.throw(Hand::Referee, Why("offer", "Offer of service"), Pool::d6(2))?.total;
    let answer = match roll + bonus.total() {
        ..=2 => "they attack",
        3..=5 => "they turn hostile",
        6..=8 => "they are uncertain",
        9..=11 => "they accept",
        12.. => "they accept gladly, with +3 loyalty",
    };
    tell!(play, "{} makes an offer of service: {answer}.", id).detail(bonus.after(roll)).secret();
    Ok(())
}

pub(super) fn must_be_employed<R: Rules>(campaign: &Campaign<R>, id: Id) -> Result<(), Refusal> {
    if campaign.character(id)?.employment.is_none() {
        refuse!("{} is not a henchman or a hireling.", campaign.name_of(id));
    }
    campaign.must_be_alive(id, "change masters")
}

fn adopt<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(HENCHMAN)?;
    must_be_employed(play, id)?;
    play.character_mut(id)?.employment = None;
    fields::apply(play, id, args, |_| true)?;
    tell!(play, "{} is now a player's character.", id).topic(Topic::Newcomer);
    Ok(())
}
