//! What happens at 0 HP: the shield, the save, or the dismemberment table.

use serde::{Deserialize, Serialize};

use super::{Build, Original, Save, chops, saves};
use crate::{
    commands::gear::{
        equipment::{EQUIP, names},
        pack,
    },
    content::{Item, ItemKind},
    language::{Lot, prelude::*},
    model::Time,
    words::keywords,
};

keywords! {
    Fate "fate" {
        /// At 0 HP, this is dying.
        Living = "living",
        /// Has saved against death, and lies at 0 HP.
        Unconscious = "unconscious",
        Dead = "dead",
        Lost = "lost",
    }
}

keywords! {
    Loss "injury" {
        Finger = "finger",
        Hand = "hand",
        Elbow = "arm at elbow",
        Shoulder = "arm at shoulder",
        Foot = "foot",
        Knee = "leg at knee",
        Hip = "leg at hip",
        Eye = "eye",
        Ear = "ear",
        Nose = "nose",
    }
}

impl Loss {
    /// For 2d6, from 2 to 12.
    pub const TABLE: [Self; 11] = {
        use Loss::*;
        [Shoulder, Elbow, Hand, Eye, Ear, Finger, Ear, Nose, Foot, Knee, Hip]
    };

    /// A limb can be lost further up, while fewer than two are gone that far.
    fn is_possible(self, suffered: &[Self]) -> bool {
        let lost = |range: std::ops::RangeInclusive<Self>| {
            suffered.iter().filter(|loss| range.contains(loss)).count()
        };
        match self {
            Self::Finger => lost(self..=self) < 5 * 2_usize.saturating_sub(lost(Self::Hand..=Self::Shoulder)),
            Self::Hand | Self::Elbow | Self::Shoulder => lost(self..=Self::Shoulder) < 2,
            Self::Foot | Self::Knee | Self::Hip => lost(self..=Self::Hip) < 2,
            Self::Eye | Self::Ear => lost(self..=self) < 2,
            Self::Nose => lost(self..=self) < 1,
        }
    }
}

/// The last hit, for as long as a shield could still take it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// The condition that came with it.
    #[serde(default, skip_serializing_if = "is_default")]
    inflicted: Option<String>,
    /// The condition that its Gruesome Chop left.
    #[serde(default, skip_serializing_if = "is_default")]
    chop_effect: Option<String>,
    /// Whether its Gruesome Chop made the victim flee or surrender.
    #[serde(default, skip_serializing_if = "is_default")]
    broke_morale: bool,
    wounds_before: Amount,
    fate_before: Fate,
    /// The level, XP and HP before any drain that came with it.
    undrained: Option<(Level, Amount, Bounded<1, 1_000_000_000>)>,
    at: Time,
}

impl Build {
    pub(super) fn hands(&self) -> usize {
        2_usize.saturating_sub(
            self.injuries.iter().filter(|loss| (Loss::Hand..=Loss::Shoulder).contains(loss)).count(),
        )
    }

    /// The hit of this moment, if there was one, so that a shield can take a drain along with it.
    pub(super) fn hit_with_drain(&self, now: Time) -> Option<Hit> {
        let career = (self.career.level, self.career.xp, self.career.hp);
        self.last_hit
            .clone()
            .filter(|hit| hit.at == now)
            .map(|hit| Hit { undrained: hit.undrained.or(Some(career)), ..hit })
    }
}

const SPLINTER: &str = "splinter";
const FATE: &str = "fate";
const GAMBLE: Param<Gamble> =
    Param::listed("gamble", "Save against death, or roll for dismemberment?").labelled("save|dismember");

keywords! {
    Gamble "choice" { Save = "save", Dismember = "dismember" }
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Fight,
            SPLINTER,
            &[&Param::CHARACTER],
            "A fighting-man gives up his shield to cancel the last hit.",
            splinter,
        ),
        Command::new(
            Group::Fight,
            FATE,
            &[&Param::CHARACTER, &GAMBLE],
            "Settle what becomes of the dying.",
            fate,
        )
        .suggest(GAMBLE, |campaign, args| {
            let needs =
                args.actor().and_then(|id| campaign.save_number(id, Save::Death).ok()).unwrap_or_default();
            vec![
                Choice::new(Gamble::Save, format!("unconscious on {needs} or more, and otherwise dead")),
                Choice::new(Gamble::Dismember, "sure to live, at 1 HP, with a loss for good"),
            ]
        }),
    ]
}

pub(super) fn note_hit(play: &mut Play<Original>, id: Id, harm: &Harm) -> Played {
    let (at, counts) = (play.now(), harm.hit && harm.amount > 0 && play.is_martial(id));
    if let Some(character) = play.characters.get_mut(&id) {
        let build = &mut character.build;
        build.last_hit = counts.then_some(Hit {
            wounds_before: build.wounds,
            undrained: None,
            inflicted: None,
            chop_effect: None,
            broke_morale: false,
            fate_before: build.fate,
            at,
        });
    }
    Ok(())
}

pub(super) fn note_condition(play: &mut Play<Original>, id: Id, condition: &str) {
    let now = play.now();
    let Some(character) = play.characters.get_mut(&id) else { return };
    let is_new = character.effects.0.iter().all(|effect| effect.name != condition);
    if let Some(hit) = character.build.last_hit.as_mut().filter(|hit| hit.at == now && is_new) {
        hit.inflicted = Some(condition.to_owned());
    }
}

fn last_hit_mut(play: &mut Play<Original>, id: Id) -> Option<&mut Hit> {
    play.characters.get_mut(&id)?.build.last_hit.as_mut()
}

/// Kills in a way that a shield can still cancel, along with the last hit.
pub(super) fn slay_with_last_hit(play: &mut Play<Original>, id: Id, cause: &str) -> Played {
    let hit = last_hit_mut(play, id).cloned();
    play.slay(id, cause)?;
    if let Some(character) = play.characters.get_mut(&id) {
        character.build.last_hit = hit;
    }
    Ok(())
}

/// Records the condition that a chop is about to leave, so that a shield can cancel it.
pub(super) fn note_chop_effect(play: &mut Play<Original>, id: Id, condition: &str) {
    let is_new = play.effects(id).is_some_and(|effects| effects.0.iter().all(|old| old.name != condition));
    if is_new && let Some(hit) = last_hit_mut(play, id) {
        hit.chop_effect = Some(condition.to_owned());
    }
}

/// Records how the morale check after a chop came out, so that a shield can cancel it.
pub(super) fn note_chop_morale(play: &mut Play<Original>, id: Id) {
    let has_broken = play.status(id) != Status::Ok;
    if let Some(hit) = last_hit_mut(play, id) {
        hit.broke_morale = has_broken;
    }
}

pub(super) fn offers(campaign: &Campaign<Original>) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (id, character) in campaign.roster(&[Standing::Present, Standing::Absent, Standing::Foe]) {
        let (name, dying) = (&character.name, character.build.vitals().status == Status::Dying);
        let recent = |hit: &Hit| dying || campaign.is_recent(hit.at);
        if campaign.rule_settings.shield_offer.0
            && character.build.last_hit.as_ref().is_some_and(recent)
            && character.pack.gear.shield().is_some()
        {
            offers.push(Offer {
                text: format!("Splinter {name}'s shield"),
                action: Action::new(SPLINTER).naming(Param::CHARACTER, id),
            });
        }
        let gear = &character.pack.gear;
        let is_bare = campaign.rule_state.splintered == Some((id, campaign.now())) && gear.shield().is_none();
        if let Some(spare) = gear.find(|item| item.kind == ItemKind::Shield).filter(|_| is_bare) {
            let action = Action::new(EQUIP)
                .naming(Param::CHARACTER, id)
                .with(pack::ITEM, &vec![Lot::of(spare, &gear.0[&spare], 1)]);
            offers.push(Offer { text: format!("Ready {name}'s spare shield"), action });
        }
        if dying {
            offers.push(Offer {
                text: format!("Settle {name}'s fate"),
                action: Action::new(FATE).naming(Param::CHARACTER, id),
            });
        }
    }
    offers
}

fn splinter(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let name = play.name_of(id);
    if !play.is_martial(id) {
        refuse!("Only a fighting-man can splinter a shield, and {name} is not one.");
    }
    let at = play.character(id)?.build.last_hit.as_ref().map(|hit| hit.at);
    // Outside a fight a hit does not lapse, but a death must not stay open for ever.
    let is_long_dead = |at: Time| {
        play.status(id) == Status::Dead
            && (play.characters[&id].standing == Standing::Buried || !play.is_recent(at))
    };
    if at.is_some_and(|at| play.has_lapsed(at) || is_long_dead(at)) && play.status(id) != Status::Dying {
        refuse!("It is too late. A shield takes a hit only until the next round is over.");
    }
    chops::close(play, id);
    play.rule_state.splintered = Some((id, play.now()));
    let character = play.character_mut(id)?;
    let Some(hit) = character.build.last_hit.take() else {
        refuse!("There is no hit on {name} to cancel. A shield takes the last one, until a fate is rolled.");
    };
    let Build { wounds, fate, career, .. } = &mut character.build;
    (*wounds, *fate) = (hit.wounds_before, hit.fate_before);
    (career.level, career.xp, career.hp) = hit.undrained.unwrap_or((career.level, career.xp, career.hp));
    character
        .effects
        .take(|effect| hit.inflicted.iter().chain(&hit.chop_effect).any(|name| *name == effect.name));
    let gear = &mut character.pack.gear;
    let readied = gear.find(|item| item.kind == ItemKind::Shield && item.is_equipped());
    gear.unequip(|item| item.kind == ItemKind::Shield);
    if readied.and_then(|stack| gear.take(stack, 1)).is_none() {
        play.refuse_unless_overruled(format!("{name} has no shield readied."))?;
    }
    if hit.broke_morale
        && let Ok(combatant) = play.combatant_mut(id)
    {
        combatant.exit = None;
    }
    play.report(id, "splinters a shield, and the hit does nothing", "")?;
    play.file_last_under(Topic::Deed);
    Ok(())
}

fn fate(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let name = play.name_of(id);
    if play.status(id) != Status::Dying {
        refuse!("{name} is not dying. A fate is settled on falling to 0 HP.");
    }
    play.build_mut(id)?.last_hit = None;
    if args.get(GAMBLE)? == Gamble::Save {
        if saves::roll(play, id, Save::Death, Sum::default())? {
            play.build_mut(id)?.fate = Fate::Unconscious;
            return play.report(id, "lives", "");
        }
        play.build_mut(id)?.slay();
        return Ok(());
    }
    let suffered = play.character(id)?.build.injuries.clone();
    if Loss::ALL.iter().all(|loss| !loss.is_possible(&suffered)) {
        refuse!("{name} has nothing left to lose, and must save against death.");
    }
    loop {
        let roll = play
            .throw(Hand::Of(id), Why("dismemberment", &format!("{name}'s dismemberment")), Pool::d6(2))?
            .total;
        let loss = Loss::TABLE[roll as usize - 2];
        if loss.is_possible(&suffered) {
            let build = play.build_mut(id)?;
            build.injuries.push(loss);
            build.set_hp(1);
            let article = if loss.word().starts_with(['a', 'e']) { "an" } else { "a" };
            play.report(id, &format!("loses {article} {loss}"), &format!("2d6: {roll}"))?;
            play.file_last_under(Topic::Maiming);
            return put_away_unheld(play, id);
        }
        tell!(play, "{} has no {loss} left to lose, and rolls again.", id).detail(format!("2d6: {roll}"));
    }
}

/// Puts away the gear that needs a lost hand. With one hand left, a one-handed weapon is kept before a shield.
pub(super) fn put_away_unheld(play: &mut Play<Original>, id: Id) -> Played {
    let character = play.character_mut(id)?;
    let (hands, gear) = (character.build.hands(), &mut character.pack.gear);
    let is_shield = |item: &Item| item.kind == ItemKind::Shield;
    let put_away = match hands {
        0 => gear.unequip(|item| item.weapon().is_some() || is_shield(item)),
        1 if gear.weapons().into_iter().any(Item::is_two_handed) => gear.unequip(Item::is_two_handed),
        1 if !gear.weapons().is_empty() => gear.unequip(is_shield),
        _ => Vec::new(),
    };
    if !put_away.is_empty() {
        tell!(play, "{} can no longer hold {}.", id, names(&put_away));
    }
    Ok(())
}
