//! Gruesome Chops.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Original, Save, combat, fate, saves};
use crate::{
    commands::fight::morale::{CORNERED, Nerve, check_morale},
    content::{HitDice, Modifiers, tidy_name},
    language::{Argument, NewName, Reader, Reading, prelude::*},
    model::{Effect, Time},
    words::keywords,
};

keywords! {
    Chop "Gruesome Chop" {
        Eye = "eye",
        Neck = "neck",
        Limb = "limb",
        Impale = "impale",
        Cleave = "cleave",
        Disembowel = "disembowel",
        Ribs = "ribs",
        Artery = "artery",
        BreakGear = "break gear",
        DriveBack = "drive back",
    }
}

/// Added to the attacks of one who has lost an eye to a chop.
const HALF_BLIND: i64 = -2;

impl Chop {
    /// Whether a target of no more hit dice than the attacker's level must save or die.
    pub fn can_kill(self) -> bool {
        !matches!(self, Self::BreakGear | Self::DriveBack)
    }

    /// Whether a target of these hit dice must save or die, at the hands of an attacker of this level.
    pub fn threatens(self, target: HitDice, attacker: HitDice) -> bool {
        self.can_kill() && target <= attacker
    }

    /// What it does where it does not kill.
    pub fn otherwise(self) -> &'static str {
        match self {
            Self::Eye => "-2 to hit",
            Self::Neck => "cannot speak, and must save to use breath",
            Self::Limb => "cannot move, if it has four legs or fewer",
            Self::Impale => "pinned",
            Self::Cleave | Self::Disembowel | Self::Ribs | Self::Artery => "no extra effect",
            Self::BreakGear => "loses a weapon, a shield or footwear",
            Self::DriveBack => "driven back 10 or 20 feet",
        }
    }

    pub fn effect(self) -> Option<Effect> {
        let (name, modifiers) = match self {
            Self::Eye => {
                ("half blind", Modifiers { attack: Bonus::clamped(HALF_BLIND), ..Modifiers::default() })
            }
            Self::Neck => ("neck wound", Modifiers { silenced: true, choked: true, ..Modifiers::default() }),
            Self::Limb => ("crippled", Modifiers::default()),
            Self::Impale => ("pinned", Modifiers::default()),
            Self::BreakGear => ("gear broken", Modifiers::default()),
            _ => return None,
        };
        Some(Effect { name: name.into(), modifiers, ..Effect::default() })
    }

    pub fn described(self) -> String {
        if self.can_kill() {
            format!("save or die; if larger, {}", self.otherwise())
        } else {
            self.otherwise().to_owned()
        }
    }
}

/// A fighting-man's own name for one of the chops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignatureChop {
    pub name: String,
    pub like: Chop,
}

/// The last hit on a creature, where that hit allows a chop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    target: Id,
    /// Nobody, if the damage was typed in and it is on the referee's word.
    by: Option<Id>,
    /// When, if the dice are known to have earned it.
    earned_at: Option<Time>,
    #[serde(default)]
    at: Option<Time>,
}

impl FromStr for SignatureChop {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.rsplit_once(" like ") {
            Some((name, like)) => Ok(Self { name: tidy_name(name)?, like: like.parse()? }),
            None => {
                refuse!("Write each as a name and the chop that it works like, as in: Widowmaker like neck")
            }
        }
    }
}

impl fmt::Display for SignatureChop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} like {}", self.name, self.like)
    }
}

const CHOP: &str = "chop";
const TARGET: Param<Who> = Param::one("target", Among::Opponents, "Chop whom?");
const PLACE: Param<KnownChop> = Param::listed("place", "Where does the blow land?");
const NAME: Param<NewName> = Param::phrase("name", "What is the move called?");
const LIKE: Param<Chop> = Param::listed("place", "Which chop does it work like?").after("like");

/// One of the actor's own chops, or of everyone's.
struct KnownChop;

impl Argument for KnownChop {
    type Thing = SignatureChop;
}

impl Reader<Original> for KnownChop {
    fn read(reading: &mut Reading<Original>) -> Result<SignatureChop, Refusal> {
        let named = known(reading.campaign, reading.args).into_iter().map(|chop| (chop.name.clone(), chop));
        Ok(words::find("Gruesome Chop", &reading.text, named)?.1)
    }

    fn write(chop: &SignatureChop, _: &Campaign<Original>) -> String {
        chop.name.clone()
    }
}

fn known(campaign: &Campaign<Original>, args: &Args) -> Vec<SignatureChop> {
    let own = args
        .actor()
        .and_then(|id| campaign.characters.get(&id))
        .into_iter()
        .flat_map(|character| character.build.chops.clone());
    own.chain(Chop::ALL.iter().map(|chop| SignatureChop { name: chop.to_string(), like: *chop })).collect()
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Fight,
            CHOP,
            &[&Param::CREATURE, &TARGET, &PLACE, &CORNERED],
            "Follow a hit with a Gruesome Chop: the save, then morale.",
            chop,
        )
        .suggest(PLACE, |campaign, args| {
            known(campaign, args)
                .iter()
                .map(|chop| Choice::labelled(chop.clone(), &chop.name, chop.like.described()))
                .collect()
        })
        .when(When::InFight),
        Command::new(
            Group::Fight,
            "signature-chop",
            &[&Param::CHARACTER, &NAME, &LIKE],
            "Name a fighting-man's own chop.",
            name_chop,
        )
        .suggest(LIKE, |_, _| Chop::ALL.iter().map(|chop| Choice::new(*chop, chop.described())).collect()),
    ]
}

pub(super) fn open(play: &mut Play<Original>, target: Id, by: Option<Id>, earned: bool) {
    let opening = Opening { target, by, earned_at: earned.then(|| play.now()), at: Some(play.now()) };
    play.rule_state.openings.push(opening);
}

pub(super) fn close(play: &mut Play<Original>, target: Id) {
    play.rule_state.openings.retain(|opening| opening.target != target);
}

impl Campaign<Original> {
    /// In a fight, a chop or a splinter lapses once the next round is over.
    pub(super) fn has_lapsed(&self, at: Time) -> bool {
        self.fight.is_some() && !self.is_recent(at)
    }

    /// Whether a moment was in this round or the one before.
    pub(super) fn is_recent(&self, at: Time) -> bool {
        self.now().get() - at.get() <= self.settings.round_seconds.get()
    }

    /// For a character, those of their class and level, pluses included.
    pub(super) fn own_hit_dice(&self, id: Id) -> Result<HitDice, Refusal> {
        self.characters.get(&id).map_or_else(
            || self.hit_dice(id),
            |one| Ok(self.class_of(one).listed_hit_dice(one.build.level())),
        )
    }
}

/// Any harm closes the old opening. Typed damage makes a new one, and 6 or more suggests a chop.
pub(super) fn note_harm(play: &mut Play<Original>, id: Id, harm: &Harm) {
    let mut openings = std::mem::take(&mut play.rule_state.openings);
    openings.retain(|opening| {
        opening.target != id
            && (play.monster(opening.target).is_some() || play.characters.contains_key(&opening.target))
    });
    play.rule_state.openings = openings;
    if harm.hit && harm.by.is_none() && play.fight.is_some() {
        open(play, id, None, harm.amount >= 6);
    }
}

pub(super) fn offers(campaign: &Campaign<Original>) -> Vec<Offer> {
    let fresh = |opening: &&Opening| {
        opening.earned_at == Some(campaign.now()) && campaign.status(opening.target) == Status::Ok
    };
    let latest = campaign
        .rule_state
        .openings
        .last()
        .filter(fresh)
        .filter(|_| campaign.rule_settings.chop_offer.0 && campaign.fight.is_some());
    let Some(opening) = latest else { return Vec::new() };
    let mut fighters: Vec<Id> = opening.by.map_or_else(|| campaign.opponents(opening.target), |by| vec![by]);
    fighters.retain(|id| campaign.is_martial(*id) && campaign.can_act(*id));
    if let Some(up) = campaign.fight.as_ref().and_then(|fight| fight.up).filter(|up| fighters.contains(up)) {
        fighters = vec![up];
    }
    let offer = |by: Id| Offer {
        text: format!("Gruesome Chop by {} on {}", campaign.name_of(by), campaign.name_of(opening.target)),
        action: Action::new(CHOP).naming(Param::CREATURE, by).naming(TARGET, opening.target),
    };
    fighters.into_iter().take(8).map(offer).collect()
}

fn chop(play: &mut Play<Original>, args: &Args) -> Played {
    let (by, target) = (args.id(Param::CREATURE)?, args.id(TARGET)?);
    let (name, victim) = (play.name_of(by), play.name_of(target));
    if !play.is_martial(by) || by == target {
        refuse!("Only a fighting-man makes Gruesome Chops, and only on someone else.");
    }
    play.must_be_able(by, "chop")?;
    play.must_be_alive(target, "be chopped")?;
    if play.status(target) == Status::Dying {
        refuse!("{victim} is dying, and cannot be chopped. Settle their fate first.");
    }
    let SignatureChop { name: move_name, like: chop } = args.get(PLACE)?;
    let mut openings = std::mem::take(&mut play.rule_state.openings);
    openings.retain(|opening| opening.at.is_none_or(|at| !play.has_lapsed(at)));
    play.rule_state.openings = openings;
    let openings = &mut play.rule_state.openings;
    if openings
        .extract_if(.., |opening| opening.target == target && opening.by.is_none_or(|earner| earner == by))
        .count()
        == 0
    {
        refuse!(
            "A chop follows a hit with a natural 20 or a 6 for damage, and {name} has none on {victim}. For real dice, type the damage first."
        );
    }
    if chop.threatens(play.own_hit_dice(target)?, play.own_hit_dice(by)?) {
        tell!(play, "Gruesome Chop by {} on {}: {move_name}.", by, target).topic(Topic::Deed);
        if !saves::roll(play, target, Save::Death, Sum::default())? {
            fate::slay_with_last_hit(play, target, "a Gruesome Chop")?;
            tell!(play, "{} is cut down.", target).topic(Topic::Deed);
        }
    } else {
        tell!(play, "Gruesome Chop by {} on {}: {move_name}, {}.", by, target, chop.otherwise())
            .topic(Topic::Deed);
        if let Some(effect) = chop.effect() {
            fate::note_chop_effect(play, target, &effect.name);
            play.effects_mut(target)?.put(effect);
        }
    }
    if play.can_act(target) && !play.is_players(target) {
        check_morale(play, &[target], Nerve::Needing(combat::MORALE_AFTER_CHOP), 0, args.has(CORNERED))?;
        fate::note_chop_morale(play, target);
    }
    Ok(())
}

fn name_chop(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    if !play.is_martial(id) {
        refuse!("Only a fighting-man makes Gruesome Chops, and {} is not one.", play.name_of(id));
    }
    let chop = SignatureChop { name: args.get(NAME)?, like: args.get(LIKE)? };
    tell!(play, "{} has a signature chop: {}.", id, chop.name).detail(chop.like.described());
    let chops = &mut play.build_mut(id)?.chops;
    chops.retain(|old| words::fold(&old.name) != words::fold(&chop.name));
    chops.push(chop);
    Ok(())
}
