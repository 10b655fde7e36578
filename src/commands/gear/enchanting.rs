//! An item's own figures: making a new one, correcting one, and `identify`.

use super::pack::{self, ITEM};
use crate::{
    content::{Bane, Item, ItemKind, Power, Spell, Wielders, bonus_in, leading_count, measure, tidy_name},
    language::{Befalls, Blank, Lot, Slot, WareName, prelude::*, reader, split_list},
    model::ItemId,
};

pub const EDIT_ITEM: &str = "item";
const EDITED: Param<OneItem> = Param::listed("item", "Which item?").optional();
const NAME: Param<String> = Param::field("name");
const COUNT: Param<Bounded<1, 1_000_000_000>> = Param::field("count");
const NOTE: Param<String> = Param::field("note");
const SECRET: Param<String> = Param::field("secret");
const SEEMS: Param<Blank<String>> = Param::field("seems");
const LIKE: Param<WareName> = Param::field("as");
const BONUS: Param<Bonus> = Param::field("bonus");
const VALUE: Param<Blank<Money>> = Param::field("value");
const CHARGES: Param<Blank<Small>> = Param::field("charges");
const DAILY: Param<Blank<Small>> = Param::field("daily");
const CASTS: Param<Spells> = Param::field("casts");
const DOES: Param<Blank<Befalls>> = Param::field("does");
const AGAINST: Param<Banes> = Param::field("against");
const USERS: Param<Wielders> = Param::field("users");
const CURSED: Param<Switch> = Param::field("cursed");
const AC: Param<Bonus> = Param::field("ac");
const ATTACK: Param<Bonus> = Param::field("attack");
const SAVES: Param<Bonus> = Param::field("saves");
const DAMAGE: Param<Bonus> = Param::field("damage");

reader! {
    OneItem => Lot,
    |reading| {
        if leading_count(&reading.text).is_some_and(|(count, _)| count.constant() != Some(1))
            && measure(&reading.text).is_none()
        {
            refuse!("The whole stack is edited, so name it with no count. To change how many there are, use count=.");
        }
        reading.carried(&reading.raw.clone(), false).map(|lot| Lot { item: lot.item.times(1), ..lot })
    },
    |lot, _| lot.written()
}

reader! {
    /// Of either list, and either way round.
    Spells runs on => Vec<String>,
    |reading| {
        let library = &reading.campaign.library;
        let find = |name: &str| {
            let mut versions: Vec<_> = library.spells.iter().flat_map(Spell::versions).collect();
            versions.sort_by_key(|version| version.name);
            Ok(words::find("spell", name, versions)?.name.to_owned())
        };
        let named = split_list(&reading.text).into_iter().filter(|name| words::fold(name) != "none");
        library.spells_in(&reading.text).map_or_else(|| named.map(find).collect(), Ok)
    },
    |spells, _| spells.join(", ")
}

reader! {
    /// `+3 vs trolls`, or `trolls +3`.
    Banes runs on => Vec<Bane>,
    |reading| {
        let (library, mut banes) = (&reading.campaign.library, Vec::new());
        for entry in split_list(&reading.text).into_iter().filter(|entry| words::fold(entry) != "none") {
            let Some((before, bonus, after)) = bonus_in(entry) else {
                refuse!("Give the whole bonus and the kind, as in: +3 vs trolls")
            };
            let kinds = words::without(if before.is_empty() { after } else { before }, words::VERSUS);
            banes.extend(library.banes_in(&format!("{:+} vs {kinds}", bonus.get())));
        }
        reading.remark_on_banes(&banes);
        Ok(banes)
    },
    |banes, _| banes.iter().map(Bane::to_string).collect::<Vec<_>>().join(", ")
}

/// Those that `give` takes too.
pub fn slots<R: Rules>() -> Vec<Slot<R>> {
    let params: [&dyn AnyParam<R>; 17] = [
        &NOTE, &SECRET, &SEEMS, &LIKE, &BONUS, &VALUE, &CHARGES, &DAILY, &CASTS, &DOES, &AGAINST, &USERS,
        &CURSED, &AC, &ATTACK, &SAVES, &DAMAGE,
    ];
    params.iter().map(|param| param.slot()).collect()
}

/// Each field's key, its help and its value. A blank item has no values.
pub fn fields(item: &Item) -> Vec<(&'static str, &'static str, String)> {
    fn shown(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let signed = |bonus: Bonus| shown((bonus.get() != 0).then(|| format!("{:+}", bonus.get())));
    let Item { magic, modifiers, .. } = item;
    let casts = match &item.kind {
        ItemKind::Scroll(spells) if !spells.is_empty() => spells.clone(),
        _ => magic.powers.iter().filter_map(|power| power.spell.clone()).collect(),
    };
    vec![
        (NAME.spec.key, "A listed name brings its figures, as in: wand of cold", item.name.clone()),
        (COUNT.spec.key, "How many there are", shown((item.count.get() > 0).then_some(item.count))),
        (CHARGES.spec.key, "Charges or doses left, or none for no limit", shown(item.charges)),
        (CASTS.spec.key, "Its spells, as in: sleep, fire ball", casts.join(", ")),
        (
            DOES.spec.key,
            "As in: 6d6 cold half, held 6 turns, heals 1d6+1, cures poison, flees or dies",
            shown(magic.powers.iter().find(|power| power.spell.is_none()).map(Power::described)),
        ),
        (NOTE.spec.key, "Shown on the sheet, once it is identified", item.note.clone()),
        (SECRET.spec.key, "For the referee alone", item.secret.clone()),
        (
            SEEMS.spec.key,
            "What the players take it for, or none",
            shown(item.seems.as_ref().map(|guise| &guise.name)),
        ),
        (BONUS.spec.key, "A weapon's or armour's plus", signed(item.bonus)),
        (
            AGAINST.spec.key,
            "A weapon's whole bonus against a kind, as in: +3 vs trolls",
            magic.banes.iter().map(Bane::to_string).collect::<Vec<_>>().join(", "),
        ),
        (AC.spec.key, "Added to AC while it is worn", signed(modifiers.ac)),
        (SAVES.spec.key, "Added to saves while it is worn", signed(modifiers.saves)),
        (ATTACK.spec.key, "Added to attacks while it is worn", signed(modifiers.attack)),
        (DAMAGE.spec.key, "Added to melee damage while it is worn", signed(modifiers.damage)),
        (DAILY.spec.key, "The charges that it has again each day, or none", shown(magic.daily)),
        (
            USERS.spec.key,
            "anyone, casters, magic-users or clerics",
            shown((magic.users != Wielders::Anyone).then_some(magic.users)),
        ),
        (
            CURSED.spec.key,
            "Whether it stays on until Remove Curse: yes or no",
            shown(magic.cursed.then_some("yes")),
        ),
        (LIKE.spec.key, "The listed item that it works like", shown(item.base.as_ref())),
        (VALUE.spec.key, "What one would sell for, or none", shown(item.value)),
    ]
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            EDIT_ITEM,
            &[&Param::HOLDER, &EDITED, &Param::WHICH, &NAME, &COUNT],
            "Correct an item's note, charges or powers. With no ITEM, name= makes a new one.",
            edit,
        )
        .taking(slots())
        .suggest(EDITED, |campaign, args| pack::single_choices(campaign, args, |_| true))
        .key('I', &[(Spot::Cache, 5)])
        .opens(Opens::ItemForm),
        Command::new(
            Group::Gear,
            "identify",
            &[&Param::HOLDER, &ITEM, &Param::WHICH],
            "Let the players know what an item really is.",
            identify,
        )
        .suggest(ITEM, |campaign, args| pack::choices(campaign, args, |item| item.seems.is_some())),
    ]
}

/// For the form to fill in.
pub fn action(holder: Id, edited: Option<(ItemId, &Item)>) -> Action {
    let action = Action::new(EDIT_ITEM).naming(Param::HOLDER, holder);
    edited.into_iter().fold(action, |action, (stack, item)| action.with(EDITED, &Lot::of(stack, item, 1)))
}

pub fn is_described(args: &Args) -> bool {
    fields(&Item::default()).iter().any(|(key, ..)| args.thing(key).is_some())
}

/// With the fields that were given.
pub fn described<R: Rules>(campaign: &Campaign<R>, mut item: Item, args: &Args) -> Result<Item, Refusal> {
    fn set<T>(part: &mut T, given: Option<T>) {
        given.into_iter().for_each(|value| *part = value);
    }
    let (library, before) = (&campaign.library, item.clone());
    if let Some(like) = args.opt(LIKE)? {
        item = item.working_as(library.ware(&like)?);
    }
    set(&mut item.note, args.opt(NOTE)?);
    set(&mut item.secret, args.opt(SECRET)?);
    set(&mut item.bonus, args.opt(BONUS)?);
    set(&mut item.value, args.opt(VALUE)?);
    set(&mut item.magic.daily, args.opt(DAILY)?);
    set(&mut item.charges, args.opt(CHARGES)?.or(args.opt(DAILY)?));
    set(&mut item.magic.banes, args.opt(AGAINST)?);
    set(&mut item.magic.users, args.opt(USERS)?);
    set(&mut item.magic.cursed, args.opt(CURSED)?.map(|switch| switch.0));
    set(&mut item.modifiers.ac, args.opt(AC)?);
    set(&mut item.modifiers.attack, args.opt(ATTACK)?);
    set(&mut item.modifiers.saves, args.opt(SAVES)?);
    set(&mut item.modifiers.damage, args.opt(DAMAGE)?);
    if let Some(power) = args.opt(DOES)? {
        item.magic.powers.retain(|power| power.spell.is_some());
        item.magic.powers.extend(power);
    }
    if let Some(spells) = args.opt(CASTS)? {
        item.magic.powers.retain(|power| power.spell.is_none());
        match &mut item.kind {
            ItemKind::Scroll(written) => *written = spells,
            _ => item.magic.powers.extend(spells.iter().map(|spell| Power::casting(spell))),
        }
    }
    // A new curse hides behind the item as it was.
    if item.magic.cursed && !before.magic.cursed && !args.has(SEEMS) {
        let twin = Item { equipped: Bounded::default(), ..before.as_seen().times(1) };
        return Ok(Item { seems: Some(Box::new(twin)), ..item });
    }
    if !args.has(SEEMS) && !args.has(LIKE) {
        return Ok(item);
    }
    let seems = args.opt(SEEMS)?.unwrap_or(item.seems.as_ref().map(|guise| guise.name.clone()));
    let seems = seems.map(|name| tidy_name(words::without(&name, &["a", "an"]))).transpose()?;
    Ok(library.disguise(item, seems.as_deref()))
}

fn edit<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, name) = (args.id(Param::HOLDER)?, args.opt(NAME)?.map(|name| tidy_name(&name)).transpose()?);
    let count = args.opt(COUNT)?.map(Bounded::get);
    if let (Some(name), false) = (&name, args.has(EDITED)) {
        let item = described(play, play.library.item_called(name).times(count.unwrap_or(1)), args)?;
        tell!(play, "{} gets {}.", id, item).detail(item.described().join("; ")).topic(Topic::Loot);
        return play.stow(id, item).map(drop);
    }
    let stack = pack::singled_out(play, id, &args.get(EDITED)?)?;
    let old = play.pack(id)?.gear.0[&stack].clone();
    if !is_described(args) {
        refuse!("Say what to change, as in: item {} {} charges=3", play.typed_name(id), old.name);
    }
    let mut new = described(play, old.clone(), args)?.times(count.unwrap_or(old.count.get()));
    new.equipped = Bounded::clamped(new.equipped.get().min(new.count.get()));
    if let Some(name) = name {
        // What it is stays as it was, whatever it is called.
        new.base = Some(new.base().to_owned()).filter(|base| play.library.ware(base).is_ok());
        new.name = name;
    }
    let changed = fields(&old).into_iter().zip(fields(&new)).filter(|(was, now)| was != now);
    let or_none = |value: String| if value.is_empty() { "none".into() } else { words::excerpt(&value) };
    let changes: Vec<_> = changed
        .map(|((key, _, was), (.., now))| format!("{key} {} → {}", or_none(was), or_none(now)))
        .collect();
    tell!(
        play,
        "{}'s {} is edited: {}.",
        id,
        old.name,
        if changes.is_empty() { "no change".into() } else { changes.join("; ") }
    )
    .secret();
    *pack::stack_mut(play, id, stack)? = new;
    play.pack_mut(id)?.gear.merge(stack);
    Ok(())
}

fn identify<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::HOLDER)?;
    for lot in args.get(ITEM)? {
        let mut veiled = play.pack(id)?.gear.namesakes(&lot.item.name);
        veiled.retain(|(item, _)| item.seems.is_some());
        let stack = match veiled[..] {
            [] if !play.pack(id)?.gear.namesakes(&lot.item.name).is_empty() => {
                refuse!("The players know the {} for what it is.", lot.item.name)
            }
            [(_, only)] => pack::stack_of(play, id, &Lot { stack: Some(only), ..lot })?,
            _ => pack::singled_out(play, id, &lot)?,
        };
        play.identify(id, stack)?;
        play.pack_mut(id)?.gear.merge(stack);
    }
    Ok(())
}
