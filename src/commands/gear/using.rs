//! `use`: drinking, reading, eating, and spending a charge.

use super::{items::part_with, pack};
use crate::{
    commands::magic::{
        casting::{self, ON},
        spellwork::{self, KIND},
    },
    content::{
        Ailment, DAY, Deed, Enchantment, Item, ItemKind, Power, Ware, WorkedSpell, leading_count,
        trailing_count,
    },
    engine::{Caster, Origin, Phrase},
    language::{Lot, prelude::*, quote_list, reader},
    model::{ItemId, Role},
};

const USED: Param<Usable> = Param::listed("item", "Which item?").labelled("[N] ITEM");
const SPELL: Param<String> = Param::field("spell");

reader! {
    /// A plural is still only one, and gear that is held or lit has a command of its own.
    Usable => Lot,
    |reading| {
        let lot = reading.carried(&reading.raw.clone(), false)?;
        let (item, who) =
            (&lot.item, reading.args.actor().map(|id| reading.campaign.typed_name(id)).unwrap_or_default());
        let is_worn = item.magic.powers.iter().any(Power::is_worn) && !item.is_equipped();
        if let (ItemKind::Scroll(own), ItemKind::Scroll(named)) =
            (&item.kind, reading.campaign.library.item_called(&reading.text).kind)
            && let [spell] = &named[..]
            && own.len() > 1
            && own.contains(spell)
            && !reading.args.has(SPELL)
        {
            reading.args.set(SPELL, spell);
        }
        let targets: Vec<_> =
            reading.args.ids(ON).iter().map(|id| reading.campaign.typed_name(*id)).collect();
        if matches!(item.kind, ItemKind::Ammunition(_)) && !targets.is_empty() {
            let line = format!("attack {who} {} with {}", targets.join(","), quote_list(&item.name));
            return Err(Refusal::Likely { reason: format!("The {} is shot in an attack.", item.name), line });
        }
        let instead = match item.base() {
            "lantern" => Some(format!("light {who} lantern")),
            _ if is_worn || (item.is_equipment() && !item.has_powers()) => {
                Some(format!("equip {who} {}", quote_list(&item.name)))
            }
            _ => None,
        };
        if let Some(line) = instead {
            return Err(Refusal::Likely {
                reason: format!("Using {} would not use it up. To be rid of it, use drop.", item.name),
                line,
            });
        }
        let is_counted = leading_count(&reading.text).is_some()
            || trailing_count(&reading.text).is_some()
            || words::has_word(&reading.text, &["all", "both"]);
        let count = if is_counted || reading.text.ends_with(|c: char| c.is_ascii_digit()) {
            item.count.get()
        } else {
            1
        };
        Ok(Lot { item: lot.item.times(count), ..lot })
    },
    |lot, _| lot.written()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let help = "Drink, read, eat or spend a charge, and the effect happens. spell= picks one of several.";
    vec![
        Command::new(
            Group::Gear,
            "use",
            &[&Param::HOLDER, &USED, &ON, &SPELL, &KIND, &Param::WHICH],
            help,
            use_item,
        )
        .in_sight()
        .key('Z', &[])
        .suggest(USED, |campaign, args| {
            let is_spent = |item: &Item| {
                campaign.library.ware(item.base()).is_ok_and(|ware| !ware.lasts || ware.monster.is_some())
            };
            let mut choices = pack::single_choices(campaign, args, |item| {
                item.has_powers() || item.days.get() > 0 || (is_spent(item) && !item.is_equipment())
            });
            choices.sort_by_key(|choice| !choice.thing.as_ref().is_some_and(|lot| lot.item.has_powers()));
            choices
        }),
    ]
}

fn use_item<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, lot, library) = (args.id(Param::HOLDER)?, args.get(USED)?, play.library.clone());
    let (one, count) = (Lot { item: lot.item.clone().times(1), ..lot.clone() }, lot.item.count.get());
    let stack = pack::singled_out(
        play,
        id,
        if lot.item.days.get() > 0 || lot.item.charges.is_some() { &one } else { &lot },
    )?;
    let (item, lot) = (play.pack(id)?.gear.0[&stack].clone(), Lot { stack: Some(stack), ..lot });
    match library.ware(item.base()).ok() {
        _ if item.has_powers() => {
            const MOST_AT_ONCE: i64 = 20;
            if count > 1 && (item.kind != ItemKind::Potion || item.charges.is_some() || count > MOST_AT_ONCE)
            {
                refuse!("Use the {} once at a time.", item.name);
            }
            (0..count).try_for_each(|_| match &item.kind {
                ItemKind::Scroll(spells) if !spells.is_empty() => read_scroll(play, id, stack, spells, args),
                _ => use_power(play, id, stack, args),
            })
        }
        _ if item.days.get() > 0 => eat(play, id, stack, count),
        Some(Ware { monster: Some(kind), .. }) => {
            let monster = words::find("monster", kind, play.monster_list())?.clone();
            pack::take(play, id, &lot)?;
            let ids = play.enrol(&monster, count, Role::Ally)?;
            play.tell_of_allies(&ids)
        }

        Some(ware) if !ware.lasts && !item.is_treasure() => {
            part_with(play, id, &lot, "uses", args.ids(ON))?;
            if args.has(ON) {
                tell!(play, "Nothing was applied to {}. For any harm, use damage.", args.ids(ON))
                    .secret()
                    .topic(Topic::Warning);
            }
            Ok(())
        }
        _ if matches!(item.kind, ItemKind::Ammunition(_)) => part_with(play, id, &lot, "uses", args.ids(ON)),
        _ => refuse!(
            "The {} has no use that the rules settle, so it is kept. Give it one with item, or be rid of it with drop.",
            item.name
        ),
    }
}

fn eat<R: Rules>(play: &mut Play<R>, id: Id, stack: ItemId, days: i64) -> Played {
    let food = play.pack(id)?.gear.0[&stack].clone();
    if food.days_of_food() < days {
        refuse!("{} has only {} of that.", play.name_of(id), counted(food.days_of_food(), "day"));
    }
    play.pack_mut(id)?.gear.eat(stack, days);
    tell!(
        play,
        "{} uses {} of food: {} left.",
        id,
        counted(days, "day"),
        counted(food.days_of_food() - days, "day")
    );
    Ok(())
}

/// The place of the one that `spell=` names, or the only one, or the one that the table picks.
fn choose<R: Rules>(play: &mut Play<R>, names: Vec<String>, args: &Args) -> Played<usize> {
    let mut choices: Vec<_> =
        names.iter().zip(0..).map(|(name, at)| Choice::labelled(at, name, "")).collect();
    choices.retain(|choice| choice.thing == names.iter().position(|name| *name == choice.label));
    match (args.opt(SPELL)?, choices.len()) {
        (Some(typed), _) => Ok(words::find("spell of that item", &typed, &choices)?.thing.unwrap_or(0)),
        (None, 0 | 1) => Ok(0),
        _ => play.need("power", "spell=SPELL", Ask::new("Which of its spells?", choices)),
    }
}

/// The reader casts it as a spell of their own, and it fades from the scroll.
fn read_scroll<R: Rules>(
    play: &mut Play<R>,
    id: Id,
    stack: ItemId,
    spells: &[String],
    args: &Args,
) -> Played {
    let (library, at) = (play.library.clone(), choose(play, spells.to_vec(), args)?);
    let Some(any) = library.version_called(&spells[at], None) else {
        return use_power(play, id, stack, args);
    };
    let own = R::caster(play, id).ok().and_then(|caster| library.version_called(any.name, caster.list));
    let Some(version) = own else {
        refuse!(
            "{} is on the {} list, and {} cannot cast from that. The scroll is kept.",
            any.name,
            any.spell.list,
            play.name_of(id)
        )
    };
    let caster = casting::ready_caster(play, id)?;
    play.identify(id, stack)?;
    let mut scroll = play.pack_mut(id)?.gear.take(stack, 1).unwrap_or_default();
    if spells.len() > 1 {
        let left = [&spells[..at], &spells[at + 1..]].concat();
        if words::fold(&scroll.name).contains(&words::fold(any.name)) {
            scroll.name = format!("scroll of {}", listed(&left, "and"));
        }
        play.stow(id, Item { kind: ItemKind::Scroll(left), ..scroll })?;
    }
    let price = R::pay_for_scroll(play, id, version.spell)?;
    casting::cast_paid(play, caster, version, args, &price)
}

fn use_power<R: Rules>(play: &mut Play<R>, holder: Id, stack: ItemId, args: &Args) -> Played {
    let item = play.pack(holder)?.gear.0[&stack].clone();
    let (is_potion, named) = (item.kind == ItemKind::Potion, args.ids(ON));
    if item.charges == Some(Small::default()) {
        refuse!(
            "The {} has no charges left{}.",
            item.name,
            if item.magic.daily.is_some() { " today" } else { "" }
        );
    }
    let names = item
        .magic
        .powers
        .iter()
        .map(|power| power.name.clone().unwrap_or_else(|| power.described()))
        .collect();
    let power = item.magic.powers.get(choose(play, names, args)?);
    let spell =
        power.map(|power| play.library.work_out(power, &item.name, Enchantment::CASTER_LEVEL)).transpose()?;
    let targets = match (&spell, is_potion) {
        (_, true) => vec![drinker(play, holder, named, spell.as_ref())?],
        (Some(spell), false) => {
            must_wield(play, holder, &item)?;
            spellwork::aim(play, holder, spell, named)?
        }
        (None, false) => {
            must_wield(play, holder, &item)?;
            named.to_vec()
        }
    };
    let stack = if item.charges.is_some() { pack::one_apart(play, holder, stack)? } else { stack };
    let spent = pack::stack_mut(play, holder, stack)?;
    spent.charges.iter_mut().for_each(|charges| charges.shift(-1));
    let (spent, is_scroll) = (spent.clone().times(1), matches!(item.kind, ItemKind::Scroll(_)));
    let on = Phrase("on", if targets == [holder] || targets.len() > 4 { &[] } else { &targets });
    match (is_potion, &targets[..]) {
        (true, [drinker]) if !play.can_act(*drinker) => {
            tell!(play, "{} is made to swallow {}.", drinker, spent)
        }
        (true, [drinker]) => tell!(play, "{} drinks {}.", drinker, spent),
        _ => tell!(play, "{} {} {}{}.", holder, if is_scroll { "reads" } else { "uses" }, spent, on),
    }
    .detail(&item.note);
    match power {
        Some(power) => set_off(play, holder, stack, power, targets, args)?,
        None => _ = tell!(play, "What the {} does is for the referee to settle.", item.name).secret(),
    }
    if (is_potion || is_scroll || item.magic.crumbles) && spent.charges.is_none_or(|left| left.get() == 0) {
        play.pack_mut(holder)?.gear.take(stack, 1);
    }
    Ok(())
}

/// A friend can pour it down the throat of one who is only unconscious or asleep.
fn drinker<R: Rules>(
    campaign: &Campaign<R>,
    holder: Id,
    named: &[Id],
    spell: Option<&WorkedSpell>,
) -> Result<Id, Refusal> {
    let id = match named {
        [] if campaign.creature(holder).is_ok() => holder,
        [one] => *one,
        _ => refuse!("A potion is for one drinker. Name them after 'on'."),
    };
    campaign.must_be_alive(id, "drink")?;
    if id != holder && campaign.creature(holder).is_ok() {
        campaign.must_be_able(holder, "pour it")?;
    }
    let working = spell.map(|spell| &spell.working);
    if campaign.traits_of(id)?.stone
        && working.is_none_or(|working| working.cures != Some(Ailment::Petrification))
    {
        refuse!("{} is stone, and cannot drink.", campaign.name_of(id));
    }
    if campaign.status(id) == Status::Dying && working.is_some_and(|working| working.does == Deed::Heal) {
        refuse!(
            "{} is dying, and healing must wait until their fate is settled. The potion is kept.",
            campaign.name_of(id)
        );
    }
    if !campaign.can_act(id)
        && !campaign
            .on_side(campaign.side(id))
            .into_iter()
            .chain([holder])
            .any(|friend| campaign.can_act(friend))
    {
        refuse!("{} cannot drink unaided, and no friend can act. The potion is kept.", campaign.name_of(id));
    }
    Ok(id)
}

fn must_wield<R: Rules>(play: &mut Play<R>, id: Id, item: &Item) -> Played {
    if play.creature(id).is_err() {
        refuse!("The {} needs someone to hold it. Take it from {} with move.", item.name, play.name_of(id));
    }
    play.must_be_able(id, "use it")?;
    if !play.can_wield(id, item.magic.users) {
        play.refuse_unless_overruled(format!(
            "Only {} can use the {}, and {} is not one.",
            item.magic.users,
            item.name,
            play.name_of(id)
        ))?;
    }
    Ok(())
}

/// Works one power of a stack. An effect that all can see identifies it, and until then it goes by what it seems.
pub fn set_off<R: Rules>(
    play: &mut Play<R>,
    holder: Id,
    stack: ItemId,
    power: &Power,
    targets: Vec<Id>,
    args: &Args,
) -> Played {
    let item = play.pack(holder)?.gear.0[&stack].clone();
    let mut spell = play.library.work_out(power, &item.name, Enchantment::CASTER_LEVEL)?;
    if item.seems.is_some() {
        match spell.is_hostile() || (targets.is_empty() && spell.needs_target()) {
            true => spell.name.clone_from(&item.guise().name),
            false => play.identify(holder, stack)?,
        }
    }
    for &id in targets.iter().filter(|_| power.daily_each) {
        let objection =
            format!("The {} works on each only once a day, and {} has had it.", item.name, play.name_of(id));
        casting::bar_for(play, id, &spell.name, DAY, objection)?;
    }
    let id = if item.kind == ItemKind::Potion { targets.first().copied().unwrap_or(holder) } else { holder };
    play.item_in_use = Some(stack);
    let caster = Caster { id, level: Enchantment::CASTER_LEVEL, list: None, strength: R::ITEM_STRENGTH };
    if spellwork::unleash(play, caster, Origin::Item, spell, targets, args)? {
        play.identify(holder, stack)?;
    }
    Ok(())
}
