//! How a 1974 magic-user scribes a scroll. It is paid for at once, and finished later on the game's clock.

use serde::{Deserialize, Serialize};

use super::build::must_keep_book;
use crate::{
    core::{
        content::{Item, ItemKind, SpellList, SpellName},
        language::{ArgInput, ArgReader, Argument, prelude::*},
        model::Time,
        rules::shared,
    },
    values::{WEEK, duration},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scribing {
    pub spell: String,
    pub ready: Time,
}

const SCRIBED: Param<SpellInBook> = Param::listed("spell", "Which spell?");

/// Reads the name of a spell in the actor's book, even while an elf is adventuring as a fighting-man.
struct SpellInBook;

impl Argument for SpellInBook {
    type Value = SpellName;
}

impl ArgReader for SpellInBook {
    fn read(reading: &mut ArgInput) -> Result<SpellName, Refusal> {
        must_keep_book(reading.campaign, reading.args.id(Param::CHARACTER)?)?;
        let book = book_choices(reading.campaign, reading.args);
        text::find("spell in the book", &reading.text, book)?.value.ok_or(Refusal::Lacks(SCRIBED.spec.key))
    }

    fn write(spell: &SpellName, _: &Campaign) -> String {
        spell.name.clone()
    }
}

pub(super) fn book_choices(campaign: &Campaign, args: &Args) -> Vec<Choice<SpellName>> {
    let Some(character) = shared::acting_character(campaign, args) else { return Vec::new() };
    let names = character.original().book.iter();
    names
        .filter_map(|name| campaign.library.spell(SpellList::Arcane, name))
        .map(|spell| Choice::labelled(spell.normal().into(), &spell.name, format!("level {}", spell.level)))
        .collect_vec()
}

pub(super) fn commands() -> Vec<Command> {
    let help = "Start a scroll: 100 gp and a week for each spell level.";
    vec![
        Command::new(Group::Magic, "scribe", &[&Param::CHARACTER, &SCRIBED], help, scribe)
            .suggest(SCRIBED, book_choices)
            .users(Users::Owner),
    ]
}

fn scribe(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    must_keep_book(play, id)?;
    play.must_be_alive(id, "scribe")?;
    let (library, character) = (play.library.clone(), play.character(id)?);
    let name = character.name.clone();
    if let Some(scribing) = &character.original().scribing {
        refuse!(
            "{name} is already scribing {}, with {} to go. It is one scroll at a time.",
            scribing.spell,
            duration(play.clock.until(scribing.ready))
        );
    }
    let spell = library.version(&args.get(SCRIBED)?)?.spell;
    if !character.original().book.contains(&spell.name) {
        refuse!("{} is not in {name}'s book.", spell.name);
    }
    let paid = play.charge(id, Money::gp(100 * spell.level.get()), "the scroll")?.total();
    let ready = play.clock.after(spell.level.get() * WEEK);
    play.original_build_mut(id)?.scribing = Some(Scribing { spell: spell.name.clone(), ready });
    let wait = counted(spell.level.get(), "week");
    tell!(play, "{} pays {paid} to scribe {}. It will be ready in {}.", id, spell.name, wait);
    Ok(())
}

/// Puts each scroll that is ready into its scribe's pack. The scroll of a scribe who has died is lost.
pub(super) fn finish_scrolls(play: &mut Play) -> Played {
    let now = play.now();
    for id in play.characters.keys().copied().collect_vec() {
        let character = play.character_mut(id)?;
        let finished = character.original_mut().scribing.take_if(|scribing| scribing.ready <= now);
        if let Some(Scribing { spell, .. }) = finished
            && character.is_alive()
        {
            let kind = ItemKind::Scroll(vec![spell.clone()]);
            play.stow(id, Item { kind, ..Item::named(format!("scroll of {spell}")) })?;
            tell!(play, "{} finishes a scroll of {}.", id, spell).topic(Topic::Warning);
        }
    }
    Ok(())
}
