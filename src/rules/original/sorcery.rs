//! What only magic-users do: scribe scrolls, and bargain.

use serde::{Deserialize, Serialize};

use super::{Build, Original, Save, fate::Fate, magic::must_know, saves};
use crate::{
    commands::magic::casting,
    commands::magic::casting::{ON, scroll_name},
    content::{Item, SpellList, WEEK, duration},
    language::prelude::*,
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

pub(super) fn commands() -> Vec<Command<Original>> {
    let book = |campaign: &Campaign<Original>, args: &Args| {
        let book = args
            .actor()
            .and_then(|id| campaign.characters.get(&id))
            .into_iter()
            .flat_map(|character| &character.build.book);
        let spells = book.filter_map(|name| campaign.library.spell(SpellList::Arcane, name));
        spells.map(|spell| Choice::new(&spell.name, format!("level {}", spell.level))).collect()
    };
    vec![
        Command::new(
            Group::Magic,
            "bargain",
            &[Param::CHARACTER, Param::SPELL, ON],
            "Cast from the book without a slot. A failed save costs 1 CHA.",
            bargain,
        )
        .suggest(book),
        Command::new(
            Group::Magic,
            "scribe",
            &[Param::CHARACTER, Param::SPELL],
            "Start a scroll: 100 gp and a week for each spell level.",
            scribe,
        )
        .suggest(book),
    ]
}

/// All that bargains have brought on them so far.
pub fn consequences(build: &Build) -> &'static [&'static str] {
    &CONSEQUENCES[..if build.tainted { (5 - build.scores.cha.get()).max(0) as usize } else { 0 }]
}

/// Rolls the save and takes its toll. Returns the spell's price, in words.
pub(super) fn strike_bargain(play: &mut Play<Original>, id: Id) -> Played<String> {
    if saves::roll(play, id, Save::Spells, Sum::default())? {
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
    if !new.is_empty() {
        tell!(play, "{} is down to CHA {cha}. {}", id, new.join(" ")).topic(if cha == 0 {
            Topic::Death
        } else {
            Topic::Warning
        });
        play.henchmen(id).into_iter().try_for_each(|henchman| play.dismiss(henchman))?;
    }
    Ok(format!("by a bargain, for 1 CHA, leaves {cha}"))
}

fn bargain(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_keep_book(id)?;
    let (caster, library) = (casting::ready_caster(play, id)?, play.library.clone());
    let version = casting::find_version(play, &library, caster, args.text(Param::SPELL))?;
    must_know(play, play.character(id)?, version.spell)?;
    let price = strike_bargain(play, id)?;
    play.work(caster, version, args.ids(ON), &price)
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
    let book = character.build.book.iter().filter_map(|name| library.spell(SpellList::Arcane, name));
    let spell = words::find("spell in the book", args.text(Param::SPELL), book)?;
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
            character.pack.gear.add(Item::named(scroll_name(&scribing.spell)))?;
            tell!(play, "{} finishes a scroll of {}.", id, scribing.spell).topic(Topic::Warning);
        }
    }
    Ok(())
}
