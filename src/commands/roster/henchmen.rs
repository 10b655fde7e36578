//! Henchmen and hirelings: characters with an employer, a wage and a loyalty.

use crate::{
    commands::party::{
        creation::{self, DESCRIPTION},
        editing,
    },
    content::WEEK,
    language::prelude::*,
    model::{Employment, Job},
};

const EMPLOYER: Param = Param::one("WHO", Among::Characters, "Who is hiring?").after("by");
const HENCHMAN: Param = Param::one("NAME", Among::Characters, "Which henchman?");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let help = "Take on a henchman, soldier, torchbearer or porter (job=), or change their terms. Takes the fields of add.";
    vec![
        Command::new(Group::Roster, "hire", &[DESCRIPTION, EMPLOYER], help, hire)
            .fields(["job", "wage", "loyalty"])
            .fields(creation::keys::<R>()),
        Command::new(
            Group::Roster,
            "recruit",
            &[Param::CHARACTER, Param::ADJUST],
            "Roll the answer to an offer of service.",
            recruit,
        ),
        Command::new(Group::Roster, "adopt", &[HENCHMAN], "Make a henchman a player's character.", adopt)
            .fields(["player"]),
        Command::new(
            Group::Roster,
            "dismiss",
            &[HENCHMAN],
            "Let a henchman or hireling go. They stay on file.",
            |play, args| {
                let id = employee(play, args)?;
                play.dismiss(id)
            },
        ),
    ]
}

impl<R: Rules> Campaign<R> {
    /// The living who are in someone's pay.
    pub fn followers(&self, employer: Id) -> Vec<Id> {
        let job =
            |id: &Id| self.characters.get(id).and_then(|one| one.employment.as_ref()).map(|job| job.employer);
        self.living(&[Standing::Present, Standing::Absent])
            .into_iter()
            .filter(|id| job(id) == Some(employer))
            .collect()
    }

    /// The followers who are not mere hirelings.
    pub fn henchmen(&self, employer: Id) -> Vec<Id> {
        let mut followers = self.followers(employer);
        followers
            .retain(|id| self.characters[id].employment.as_ref().is_some_and(|job| job.job == Job::Henchman));
        followers
    }
}

impl<R: Rules> Play<R> {
    pub fn dismiss(&mut self, id: Id) -> Played {
        self.character_mut(id)?.employment = None;
        tell!(self, "{} leaves the party's service.", id);
        self.set_standing(id, Standing::Retired)
    }
}

fn usual_wage(job: Job) -> Money {
    Money::gp(if matches!(job, Job::Torchbearer | Job::Porter) { 2 } else { 5 })
}

/// Someone on file can be hired too, which is how a henchman from a paper sheet comes in.
fn offer_someone<R: Vocabulary>(play: &mut Play<R>, employer: Id) -> Played<Option<String>> {
    let mut on_file = play.living(&[Standing::Present, Standing::Absent, Standing::Retired]);
    on_file.retain(|id| *id != employer);
    let choices = [vec![Choice::pass("Someone new", "")], play.choices_among(&on_file, false)].concat();
    play.offer("Hire whom? Choose, or type a new name", choices, true)
}

fn hire<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let employer = args.id(EMPLOYER)?;
    play.must_be_alive(employer, "hire")?;
    let named = if args.has(DESCRIPTION) {
        Some(args.text(DESCRIPTION).to_owned())
    } else {
        offer_someone(play, employer)?
    };
    let known = play
        .characters
        .iter()
        .find(|(_, one)| named.as_deref().map(words::fold) == Some(words::fold(&one.name)));
    let (known, old) = (known.map(|(id, _)| *id), known.and_then(|(_, one)| one.employment.clone()));
    if known == Some(employer)
        || play.character(employer)?.employment.is_some()
        || play.side(employer) == Side::Foes
    {
        refuse!(
            "{} cannot be the employer here. Name a player's character after 'by'.",
            play.name_of(employer)
        );
    }
    let job = match args.field("job")?.or(old.as_ref().map(|old| old.job)) {
        Some(job) => job,
        None => {
            let jobs =
                Job::ALL.iter().map(|job| Choice::new(job, format!("{} a week", usual_wage(*job)))).collect();
            play.offer("Hired as what?", jobs, false)?.map_or(Ok(Job::Henchman), |job| job.parse())?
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
    let id = match known {
        Some(id) if play.side(id) == Side::Foes => {
            refuse!("{} is a foe. End the fight, then hire them afresh.", play.name_of(id))
        }
        Some(id) => {
            play.must_be_alive(id, "be hired")?;
            editing::apply(play, id, args, |_| true)?;
            id
        }
        None => {
            let mut args = args.clone();
            let mut wanted = creation::read(play, &args)?;
            wanted.name = wanted.name.or(named.filter(|_| !args.has(DESCRIPTION)));
            if job != Job::Henchman {
                wanted.race = wanted.race.or(R::RACES.first().copied());
                wanted.class = wanted
                    .class
                    .or_else(|| R::classes(play).first().and_then(|names| names.first().cloned()));
            }
            if matches!(job, Job::Torchbearer | Job::Porter) && args.field_text("gold").is_none() {
                args.fields.push(("gold", "0".into()));
            }
            creation::roll_up(play, &wanted, &args)?
        }
    };
    let (loyalty, working) = match args.field("loyalty")?.or(old.as_ref().map(|old| old.loyalty)) {
        Some(loyalty) => (loyalty, loyalty.to_string()),
        None => {
            let roll = play.throw(Hand::Referee, "Loyalty", Pool::d6(3))?.total;
            (Score::clamped(roll + charm), Sum::default().plus(charm, "CHA").after(roll))
        }
    };
    let wage = args
        .field("wage")?
        .or(old.as_ref().filter(|old| old.job == job).map(|old| old.wage))
        .unwrap_or(usual_wage(job));
    let (payday, owed) = old.map_or((play.clock.after(WEEK), Money::default()), |old| (old.payday, old.owed));
    play.character_mut(id)?.employment = Some(Employment { job, employer, wage, loyalty, payday, owed });
    play.set_standing(id, Standing::Present)?;
    tell!(play, "{} serves {} as a {job}, for {wage} a week.", id, employer)
        .detail(format!("loyalty {working}"));
    Ok(())
}

fn recruit<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let bonus = Sum::default().plus(args.adjust()?, "referee");
    let roll = play.throw(Hand::Referee, "Offer of service", Pool::d6(2))?.total;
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

fn employee<R: Vocabulary>(campaign: &Campaign<R>, args: &Args) -> Played<Id> {
    let id = args.id(HENCHMAN)?;
    if campaign.character(id)?.employment.is_none() {
        refuse!("{} is not a henchman or a hireling.", campaign.name_of(id));
    }
    campaign.must_be_alive(id, "change masters")?;
    Ok(id)
}

fn adopt<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = employee(play, args)?;
    play.character_mut(id)?.employment = None;
    editing::apply(play, id, args, |_| true)?;
    tell!(play, "{} is now a player's character.", id);
    Ok(())
}
