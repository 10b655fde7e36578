//! What only magic-users do: scribe scrolls, and bargain.

use serde::{Deserialize, Serialize};

use super::{Build, Original, Save, fate::Fate, magic::must_know, saves};
use crate::{
    commands::magic::casting::{self, ON},
    content::{Item, ItemKind, SpellList, SpellName, WEEK, duration},
    language::{Argument, Reader, Reading, prelude::*},
    model::Time,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scribing {
    pub spell: String,
    pub ready: Time,
}

/// From CHA 4 down to 0.
const CONSEQUENCES: [&str; 5] = [
    "No henchman will serve them.",
    "Everyone shows their disgust.",
    "Strangers flee from them.",
    "Strangers attack them on sight.",
    "Their humanity is gone, and the sheet passes to the referee.",
];

const SCRIBED: Param<InBook> = Param::listed("spell", "Which spell?");

/// A spell in the actor's book, whichever class is in use.
struct InBook;

impl Argument for InBook {
    type Thing = SpellName;
}

impl Reader<Original> for InBook {
    fn read(reading: &mut Reading<Original>) -> Result<SpellName, Refusal> {
        reading.campaign.must_keep_book(reading.args.id(Param::CHARACTER)?)?;
        let book = book(reading.campaign, reading.args);
        words::find("spell in the book", &reading.text, book)?.thing.ok_or(Refusal::Lacks(SCRIBED.spec.key))
    }

    fn write(spell: &SpellName, _: &Campaign<Original>) -> String {
        spell.name.clone()
    }
}

fn book(campaign: &Campaign<Original>, args: &Args) -> Vec<Choice<SpellName>> {
    let book = args
        .actor()
        .and_then(|id| campaign.characters.get(&id))
        .into_iter()
        .flat_map(|character| &character.build.book);
    let spells = book.filter_map(|name| campaign.library.spell(SpellList::Arcane, name));
    spells
        .map(|spell| Choice::labelled(spell.upright().into(), &spell.name, format!("level {}", spell.level)))
        .collect()
}

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Magic,
            "bargain",
            &[&Param::CHARACTER, &Param::SPELL, &ON, &crate::commands::magic::spellwork::KIND],
            "Cast from the book without a slot. A failed save costs 1 CHA.",
            bargain,
        )
        .suggest(Param::SPELL, book),
        Command::new(
            Group::Magic,
            "scribe",
            &[&Param::CHARACTER, &SCRIBED],
            "Start a scroll: 100 gp and a week for each spell level.",
            scribe,
        )
        .suggest(SCRIBED, book)
        .users(Users::Owner),
    ]
}

/// All that bargains have brought on them so far.
pub fn consequences(build: &Build) -> &'static [&'static str] {
    &CONSEQUENCES[..if build.tainted { (5 - build.scores.cha.get()).max(0) as usize } else { 0 }]
}

/// Rolls the save and takes its toll. Returns the spell's price, in words.
pub(super) fn strike_bargain(play: &mut Play<Original>, id: Id) -> Played<String> {
    if saves::roll(play, id, Save::Spells, Sum::default())? {
        tell!(play, "{} strikes a diabolical bargain, and gets away with it.", id).topic(Topic::Deed);
        return Ok("by a bargain, at no cost".into());
    }
    let build = play.build_mut(id)?;
    let suffered = consequences(build).len();
    build.scores.cha.shift(-1);
    build.tainted = true;
    let (cha, new) = (build.scores.cha.get(), &consequences(build)[suffered..]);
    if cha == 0 {
        build.fate = Fate::Lost;
    }
    tell!(play, "{} strikes a diabolical bargain, and loses 1 CHA for good.", id).topic(Topic::Maiming);
    if !new.is_empty() {
        tell!(play, "{} is down to CHA {cha}. {}", id, new.join(" ")).topic(if cha == 0 {
            Topic::Death
        } else {
            Topic::Maiming
        });
        play.henchmen(id).into_iter().try_for_each(|henchman| play.dismiss(henchman))?;
    }
    Ok(format!("by a bargain, for 1 CHA, leaves {cha}"))
}

fn bargain(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_keep_book(id)?;
    let (caster, library) = (casting::ready_caster(play, id)?, play.library.clone());
    let version = library.version(&args.get(Param::SPELL)?)?;
    must_know(play, play.character(id)?, version.spell)?;
    let price = strike_bargain(play, id)?;
    casting::cast_paid(play, caster, version, args, &price)
}

fn scribe(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_keep_book(id)?;
    play.must_be_alive(id, "scribe")?;
    let (library, character) = (play.library.clone(), play.character(id)?);
    let name = character.name.clone();
    if let Some(scribing) = &character.build.scribing {
        refuse!(
            "{name} is already scribing {}, with {} to go. It is one scroll at a time.",
            scribing.spell,
            duration(play.clock.until(scribing.ready))
        );
    }
    let spell = library.version(&args.get(SCRIBED)?)?.spell;
    if !character.build.book.contains(&spell.name) {
        refuse!("{} is not in {name}'s book.", spell.name);
    }
    let paid = play.charge(id, Money::gp(100 * spell.level.get()), "the scroll")?.total();
    let ready = play.clock.after(spell.level.get() * WEEK);
    play.build_mut(id)?.scribing = Some(Scribing { spell: spell.name.clone(), ready });
    tell!(
        play,
        "{} pays {paid} to scribe {}. It will be ready in {}.",
        id,
        spell.name,
        counted(spell.level.get(), "week")
    );
    Ok(())
}

pub(super) fn finish_scrolls(play: &mut Play<Original>) -> Played {
    let now = play.now();
    for id in play.characters.keys().copied().collect::<Vec<_>>() {
        let character = play.character_mut(id)?;
        if let Some(scribing) = character
            .build
            .scribing
            .take_if(|scribing| scribing.ready <= now)
            .filter(|_| character.is_alive())
        {
            play.stow(
                id,
                Item {
                    kind: ItemKind::Scroll(vec![scribing.spell.clone()]),
                    ..Item::named(format!("scroll of {}", scribing.spell))
                },
            )?;
            tell!(play, "{} finishes a scroll of {}.", id, scribing.spell).topic(Topic::Warning);
        }
    }
    Ok(())
}
