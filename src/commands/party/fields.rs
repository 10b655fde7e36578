//! The fields of a character that every rule set has.

use crate::{
    commands::gear::pack,
    content::{Facet, Item, ItemKind, tidy_line, tidy_name},
    engine::Stop,
    language::{
        Arcane, Blank, ClassId, Goods, ListOf, Lot, OnSheet, PersonName, RaceId, Signed, Slot, prelude::*,
    },
    model::{Alignment, Background, Gear, Holding, Purse},
};

pub const NAME: Param<PersonName> = Param::field("name");
pub const PLAYER: Param<PersonName> = Param::field("player");
pub const RACE: Param<RaceId> = Param::field("race");
pub const CLASS: Param<ClassId> = Param::field("class");
pub const ALIGNMENT: Param<Blank<Alignment>> = Param::field("alignment");
pub const GOLD: Param<Signed<Money>> = Param::field("gold");
pub const ITEMS: Param<OnSheet> = Param::field("items");
pub const NOTES: Param<String> = Param::field("notes");
pub const SECRET: Param<String> = Param::field("secret");
/// Each rule set gives these their meaning.
pub const HP: Param<Signed<Bounded<1, 1_000_000_000>>> = Param::field("hp");
pub const WOUNDS: Param<Signed<Amount>> = Param::field("wounds");
pub const SPELLS: Param<ListOf<Arcane>> = Param::field("spells");
const HOLDINGS: Param<ListOf<Holding>> = Param::field("holdings");
const LONGEST_NOTES: usize = 20_000;

pub fn all<R: Vocabulary>() -> Vec<CharacterField<R>> {
    let first = [
        CharacterField::new(
            NAME,
            "Any name not in use",
            |_, character| character.name.clone(),
            |play: &mut Play<R>, id, name| {
                let name = play.free_name(&name, Some(id))?;
                play.rename_creature(id, name);
                Ok(())
            },
        ),
        CharacterField::new(
            PLAYER,
            "Who plays them",
            |_, character| character.player.clone(),
            |play, id, name| set_player(play, id, &name),
        ),
    ];
    let last = [
        CharacterField::new(
            ALIGNMENT,
            "Law, Neutrality or Chaos",
            |_, character| character.alignment,
            |play: &mut Play<R>, id, alignment| {
                play.character_mut(id)?.alignment = alignment;
                Ok(())
            },
        ),
        CharacterField::figure(
            GOLD,
            "All their money, as in 12 or 12 gp 5 sp",
            |character: &Character<R>| character.pack.purse.total(),
            set_gold,
        ),
        CharacterField::new(
            ITEMS,
            "A list, as in: sword +1, leather, 6 torches",
            |_, character| {
                character
                    .pack
                    .gear
                    .0
                    .iter()
                    .map(|(id, item)| Lot::of(*id, item, item.count.get()).into())
                    .collect()
            },
            set_items,
        ),
        CharacterField::new(
            NOTES,
            "Shown on the printed sheet",
            |_, character| character.notes.public.clone(),
            |play: &mut Play<R>, id, text| rewrite(&mut play.character_mut(id)?.notes.public, &text),
        ),
        CharacterField::new(
            SECRET,
            "The referee's own notes",
            |_, character| character.notes.secret.clone(),
            |play: &mut Play<R>, id, text| rewrite(&mut play.character_mut(id)?.notes.secret, &text),
        ),
    ];
    // Gold and gear are on every sheet, so they come before the rule set's rarer fields.
    let mut usual = R::fields();
    let rare =
        usual.split_off(usual.iter().position(|field| field.key() == SPELLS.spec.key).map_or(0, |at| at + 1));
    let holdings = CharacterField::new(
        HOLDINGS,
        "What gold has built, as in: a keep (500 gp), a shrine",
        |_, character: &Character<R>| character.holdings.0.clone(),
        |play: &mut Play<R>, id, list| {
            let holdings = &mut play.character_mut(id)?.holdings;
            holdings.0.clear();
            Ok(list.into_iter().try_for_each(|one| holdings.add(one))?)
        },
    );
    first
        .into_iter()
        .chain(usual)
        .chain(last)
        .chain(rare)
        .chain(Background::FACETS.map(facet))
        .chain([holdings])
        .collect()
}

fn facet<R: Rules>(facet: Facet) -> CharacterField<R> {
    let help = match facet {
        Facet::Look => "What people notice first",
        Facet::Past => "What they did before",
        Facet::Quirk => "A habit",
        Facet::Keepsake => "A small thing that they will not part with",
        Facet::Faith | Facet::Language => "Whom a cleric serves",
    };
    CharacterField::new(
        Param::<String>::field(facet.word()),
        help,
        move |_, character: &Character<R>| character.background.get(facet).to_owned(),
        move |play: &mut Play<R>, id, text| {
            let text = tidy_line(&text)?;
            play.character_mut(id)?.background.set(facet, text);
            Ok(())
        },
    )
}

pub fn slots<R: Vocabulary>() -> impl Iterator<Item = Slot<R>> {
    all().into_iter().map(|field| field.slot)
}

/// Sets the given fields that `wanted` lets through, in the order of the list.
pub fn apply<R: Vocabulary>(
    play: &mut Play<R>,
    id: Id,
    args: &Args,
    wanted: impl Fn(&str) -> bool,
) -> Played {
    for field in all::<R>().iter().filter(|field| wanted(field.key())) {
        let Some(thing) = args.thing(field.key()) else { continue };
        (field.set)(play, id, thing).map_err(|stop| match stop {
            Stop::Refused(refusal) => Refusal::Field(field.key(), Box::new(refusal)).into(),
            asked => asked,
        })?;
    }
    Ok(())
}

pub fn set_player<R: Rules>(play: &mut Play<R>, id: Id, text: &str) -> Played {
    play.character_mut(id)?.player = if text.trim().is_empty() { String::new() } else { tidy_name(text)? };
    Ok(())
}

pub fn rewrite(notes: &mut String, text: &str) -> Played {
    if text.chars().count() > LONGEST_NOTES {
        refuse!("Notes can be at most {LONGEST_NOTES} characters long.");
    }
    text.trim().clone_into(notes);
    Ok(())
}

fn set_gold<R: Rules>(play: &mut Play<R>, id: Id, gold: Money) -> Played {
    let purse = &mut play.pack_mut(id)?.purse;
    let change = gold.copper() - purse.total().copper();
    purse.take(Money::cp(-change));
    Ok(purse.merge(&Purse::holding(Money::cp(change)))?)
}

/// Items that stay on the list keep their notes, and their place in hand.
fn set_items<R: Rules>(play: &mut Play<R>, id: Id, goods: Vec<Goods>) -> Played {
    let mut old = std::mem::take(&mut play.pack_mut(id)?.gear);
    let (mut kept, mut fresh) = (Gear::default(), Vec::new());
    for entry in goods {
        let (stack, item) = match entry {
            Goods::Lot(lot) => (lot.stack, pack::count_out(play, *lot)?),
            Goods::Flame => continue,
            Goods::Money(coins) => {
                let sum = play.count_out(&coins)?.total();
                play.pack_mut(id)?.purse.pocket.add(sum)?;
                continue;
            }
        };
        let namesake = || old.find(|own| own.stacks_with(&item));
        match stack
            .filter(|stack| old.0.contains_key(stack))
            .or_else(namesake)
            .and_then(|stack| old.0.remove_entry(&stack))
        {
            Some((stack, own)) => {
                let equipped = Bounded::clamped(own.equipped.get().min(item.count.get()));
                kept.0.insert(stack, Item { equipped, count: item.count, eaten: item.eaten, ..own });
            }
            None => fresh.push(item),
        }
    }
    play.pack_mut(id)?.gear = kept;

    let stacks = fresh.into_iter().map(|item| play.stow(id, item)).collect::<Played<Vec<_>>>()?;
    for stack in &stacks {
        play.ready_if_free(id, *stack)?;
    }
    // Nobody keeps a shield up at the cost of their only weapon.
    let gear = &mut play.pack_mut(id)?.gear;
    let two_handed =
        stacks.iter().find(|stack| gear.0[stack].weapon().is_some()).filter(|_| gear.weapons().is_empty());
    if let Some((weapon, shield)) =
        two_handed.zip(gear.find(|item| item.kind == ItemKind::Shield && item.is_equipped()))
    {
        gear.equip(shield, -1);
        play.ready_if_free(id, *weapon)?;
        play.ready_if_free(id, shield)?;
    }
    Ok(())
}
