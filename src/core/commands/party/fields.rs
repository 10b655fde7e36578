//! The `key=value` fields of `add`, `hire` and `edit` that every rule set has. It declares no commands.

use crate::{
    core::{
        commands::gear::pack,
        content::{Facet, Item, ItemKind, SpellList, armour_class},
        engine::Stop,
        language::{
            ArgInput, ClassId, GearListArg, Goods, ItemQuantity, ListOf, NumberChange, OrChange, OrNone,
            PersonName, RaceId, Slot, find_spell, prelude::*, reader,
        },
        model::{Alignment, Background, Creature, Gear, Holding, Purse},
    },
    values::{tidy_line, tidy_name},
};

pub const NAME: Param<PersonName> = Param::field("name");
pub const PLAYER: Param<PersonName> = Param::field("player");
pub const RACE: Param<RaceId> = Param::field("race");
pub const CLASS: Param<ClassId> = Param::field("class");
pub const ALIGNMENT: Param<OrNone<Alignment>> = Param::field("alignment");
pub const GOLD: Param<OrChange<Money>> = Param::field("gold");
pub const ITEMS: Param<GearListArg> = Param::field("items");
pub const AC: Param<PrintedArmourClassArg> = Param::field("ac");
pub const NOTES: Param<String> = Param::field("notes");
pub const SECRET: Param<String> = Param::field("secret");
// Each rule set gives `hp=`, `wounds=` and `spells=` their meaning.
pub const HP: Param<OrChange<MaxHp>> = Param::field("hp");
pub const WOUNDS: Param<OrChange<Amount>> = Param::field("wounds");
pub const SPELLS: Param<ListOf<BookSpell>> = Param::field("spells");
const HOLDINGS: Param<ListOf<Holding>> = Param::field("holdings");
const LONGEST_NOTES: usize = 20_000;

reader! {
    /// Maximum HP. A paper sheet's `9/14` also gives the wounds.
    MaxHp => Bounded<1, 1_000_000_000>,
    |input| {
        let Some((left, most)) = input.text.split_once('/') else { return Ok(input.text.parse()?) };
        let (left, most): (Amount, Bounded<1, 1_000_000_000>) = (left.trim().parse()?, most.trim().parse()?);
        if left.get() > most.get() {
            refuse!("{left} HP left is more than the maximum of {most}.");
        }
        input.args.set(WOUNDS, &NumberChange::To(Amount::clamped(most.get() - left.get())));
        Ok(most)
    },
    |most, _| most.to_string()
}

reader! {
    /// Reads an armour class as the books print it, or a change to it that begins with `+`.
    PrintedArmourClassArg => NumberChange<Score>,
    |input| {
        if input.text.starts_with(text::DASHES) {
            refuse!("That could be a descending AC or a change. Use aac=, which is ascending and takes a sign.");
        }
        if input.text.starts_with('+') {
            return OrChange::<Score>::read(input);
        }
        let (ascending, remark) = armour_class(&input.text)?;
        input.args.remarks.extend(remark);
        Ok(NumberChange::To(ascending))
    },
    |change, campaign| match change {
        // A bare number below 10 would be read as descending, so both forms are written, as in `12[7]`.
        NumberChange::To(ascending) if ascending.get() < 10 => format!("{}[{ascending}]", 19 - ascending.get()),
        change => OrChange::<Score>::write(change, campaign),
    }
}

reader! {
/// The proper name of a spell in a magic-user's book.
BookSpell => String, read_book_spell, |name, _| name.clone()
}

fn read_book_spell(input: &mut ArgInput) -> Result<String, Refusal> {
    let (campaign, typed) = (input.campaign, &input.text);
    match (find_spell(campaign, SpellList::Arcane, typed), text::find_exact(typed, &campaign.library.spells))
    {
        (Ok(spell), _) => Ok(spell.name.clone()),
        (Err(Refusal::Rule(_)), Some(divine)) => {
            refuse!("{} is a cleric's spell, and a cleric needs no book. Leave it out.", divine.name)
        }
        (Err(Refusal::Name(miss @ text::LookupError::Unknown { .. })), _) if miss.misspelling().is_none() => {
            refuse!("{miss} Leave out a spell that is not listed, and give its level= when it is first cast.")
        }
        (Err(refusal), _) => Err(refusal),
    }
}

/// Lists a character's fields, with the rule set's, in the order in which they are shown and applied.
pub fn all(rules: &dyn Rules) -> Vec<CharacterField> {
    let first = [
        CharacterField::new(
            NAME,
            "Any name not in use",
            |_, character| character.name.clone(),
            |play: &mut Play, id, name| {
                let name = play.validate_new_name(&name, Some(id))?;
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
            |play: &mut Play, id, alignment| {
                play.character_mut(id)?.alignment = alignment;
                Ok(())
            },
        ),
        CharacterField::adjustable(
            GOLD,
            "All their money, as in 12 or 12 gp 5 sp",
            |character: &Character| character.pack.purse.total(),
            set_gold,
        ),
        CharacterField::new(
            ITEMS,
            "A list, as in: sword +1, leather, 6 torches",
            |_, character| {
                let stacks = character.pack.gear.0.iter();
                stacks.map(|(id, item)| ItemQuantity::of(*id, item, item.count.get()).into()).collect_vec()
            },
            set_items,
        ),
        CharacterField::new(
            AC,
            "Armour class. Later changes of gear still add to it",
            |campaign, character| {
                NumberChange::To(Score::clamped(
                    Creature::Character(character).armour_class(campaign).total(),
                ))
            },
            set_armour_class,
        ),
        CharacterField::new(
            NOTES,
            "Shown on the printed sheet",
            |_, character| character.notes.public.clone(),
            |play: &mut Play, id, text| replace_notes(&mut play.character_mut(id)?.notes.public, &text),
        ),
        CharacterField::new(
            SECRET,
            "The referee's own notes",
            |_, character| character.notes.secret.clone(),
            |play: &mut Play, id, text| replace_notes(&mut play.character_mut(id)?.notes.secret, &text),
        ),
    ];
    // Gold and gear are on every sheet, so they precede the rule set's rarer fields, which follow `spells=`.
    let mut usual = rules.fields();
    let rare = usual.split_off(
        usual.iter().position(|field| field.key() == SPELLS.spec.key).map_or(0, |index| index + 1),
    );
    let holdings = CharacterField::new(
        HOLDINGS,
        "What gold has built, as in: a keep (500 gp), a shrine",
        |_, character: &Character| character.holdings.0.clone(),
        |play: &mut Play, id, list| {
            let holdings = &mut play.character_mut(id)?.holdings;
            holdings.0.clear();
            for holding in list {
                holdings.add(holding)?;
            }
            Ok(())
        },
    );
    first
        .into_iter()
        .chain(usual)
        .chain(last)
        .chain(rare)
        .chain(Background::FACETS.map(background_field))
        .chain([holdings])
        .collect_vec()
}

fn background_field(facet: Facet) -> CharacterField {
    let help = match facet {
        Facet::Look => "What people notice first",
        Facet::Past => "What they did before",
        Facet::Quirk => "A habit",
        Facet::Keepsake => "A small thing that they will not part with",
        // `Background::FACETS` leaves out languages, so they never have a field.
        Facet::Faith | Facet::Language => "Whom a cleric serves",
    };
    CharacterField::new(
        Param::<String>::field(facet.word()),
        help,
        move |_, character: &Character| character.background.get(facet).to_owned(),
        move |play: &mut Play, id, text| {
            let text = tidy_line(&text)?;
            play.character_mut(id)?.background.set(facet, text);
            Ok(())
        },
    )
}

pub fn slots(rules: &dyn Rules) -> impl Iterator<Item = Slot> {
    all(rules).into_iter().map(|field| field.slot)
}

/// Sets each given field whose key is `wanted`, in the order of `all`. A refusal names its field.
pub fn apply(play: &mut Play, id: Id, args: &Args, wanted: impl Fn(&str) -> bool) -> Played {
    for field in all(play.rules).iter().filter(|field| wanted(field.key())) {
        let Some(value) = args.raw_value(field.key()) else { continue };
        (field.set)(play, id, value).map_err(|stop| match stop {
            Stop::Refused(refusal) => Refusal::Field(field.key(), refusal).into(),
            asked => asked,
        })?;
    }
    Ok(())
}

pub fn set_player(play: &mut Play, id: Id, text: &str) -> Played {
    play.character_mut(id)?.player = if text.trim().is_empty() { String::new() } else { tidy_name(text)? };
    Ok(())
}

/// Replaces a page of notes, and refuses a text that is too long.
pub fn replace_notes(notes: &mut String, text: &str) -> Played {
    if text.chars().count() > LONGEST_NOTES {
        refuse!("Notes can be at most {LONGEST_NOTES} characters long.");
    }
    text.trim().clone_into(notes);
    Ok(())
}

/// Makes a character's armour class come to the given figure, as they now stand.
fn set_armour_class(play: &mut Play, id: Id, change: NumberChange<Score>) -> Played {
    let now = play.armour_class(id)?.total();
    let wanted = change.of(Score::clamped(now))?;
    Ok(play.character_mut(id)?.ac_correction.try_shift(wanted.get() - now)?)
}

/// Changes a purse by the difference only, so that as much as possible of it stays as it was.
fn set_gold(play: &mut Play, id: Id, gold: Money) -> Played {
    let purse = &mut play.pack_mut(id)?.purse;
    let change = gold.copper() - purse.total().copper();
    // A negative sum of money is clamped to nothing, so only one of these two steps has an effect.
    purse.take(Money::cp(-change));
    Ok(purse.merge(&Purse::with_pocket(Money::cp(change)))?)
}

/// Replaces a character's gear with a list. An item that stays on it keeps its notes and stays equipped.
fn set_items(play: &mut Play, id: Id, goods: Vec<Goods>) -> Played {
    let mut old = std::mem::take(&mut play.pack_mut(id)?.gear);
    let mut kept = Gear::default();
    let mut fresh = Vec::new();
    for entry in goods {
        let (stack, item) = match entry {
            Goods::Items(quantity) => (quantity.stack, pack::roll_items(play, *quantity)?),
            Goods::Flame => continue,
            Goods::Money(coins) => {
                let sum = play.roll_coins(&coins)?.total();
                play.pack_mut(id)?.purse.pocket.add(sum)?;
                continue;
            }
        };
        let stack = stack.filter(|stack| old.0.contains_key(stack));
        let stack = stack.or_else(|| old.find(|carried| carried.stacks_with(&item)));
        match stack.and_then(|stack| Some((stack, old.0.remove(&stack)?))) {
            Some((stack, carried)) => {
                let equipped = Bounded::clamped(carried.equipped.get().min(item.count.get()));
                kept.0.insert(stack, Item { equipped, count: item.count, eaten: item.eaten, ..carried });
            }
            None => fresh.push(item),
        }
    }
    play.pack_mut(id)?.gear = kept;

    let stacks = fresh.into_iter().map(|item| play.stow(id, item)).collect::<Played<Vec<_>>>()?;
    for stack in &stacks {
        play.equip_if_free(id, *stack)?;
    }
    // If a shield kept the only weapon from being readied, the weapon is readied first instead.
    let gear = &mut play.pack_mut(id)?.gear;
    if gear.weapons().is_empty()
        && let Some(weapon) = stacks.iter().find(|stack| gear.0[stack].weapon().is_some())
        && let Some(shield) = gear.find(|item| item.kind == ItemKind::Shield && item.is_equipped())
    {
        gear.change_equipped(shield, -1);
        play.equip_if_free(id, *weapon)?;
        play.equip_if_free(id, shield)?;
    }
    Ok(())
}
