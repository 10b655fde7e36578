//! Naming, casting and learning spells. What a spell then does is in `spellwork`.

use serde::de::DeserializeOwned;

use super::spellwork;
use crate::{
    commands::gear::goods,
    content::{Library, Limit, Spell, SpellList, Version, WEEK},
    engine::Caster,
    language::{prelude::*, split_list},
    model::{Creature, Effect, Ends},
    words::{Miss, Named},
};

pub const ON: Param = Param::many("TARGET", Among::Creatures, "").after("on").optional();
const REVERSED: Param = Param::flag("reversed");
const SCROLL: &str = "scroll of ";

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Magic,
            "cast",
            &[Param::CREATURE, Param::SPELL, ON, REVERSED],
            "Cast a spell and pay for it.",
            cast,
        )
        .suggest(|campaign, args| args.actor().map(|id| castable(campaign, id)).unwrap_or_default())
        .key('c')
        .in_sight()
        .when(When::Caster),
        Command::new(
            Group::Magic,
            "learn",
            &[Param::CHARACTER, Param::SPELL],
            "Copy a spell into a magic-user's book.",
            learn,
        )
        .suggest(|campaign, _| {
            campaign
                .library
                .spells_of(SpellList::Arcane)
                .map(|spell| Choice::new(&spell.name, format!("level {}", spell.level)))
                .collect()
        }),
    ]
}

/// A spell on one list. One on the other list is refused as such.
pub fn find_spell<'a, C: Named + DeserializeOwned>(
    library: &'a Library<C>,
    list: SpellList,
    typed: &str,
) -> Result<&'a Spell, Refusal> {
    match (words::find("spell", typed, library.spells_of(list)), words::find_exact(typed, &library.spells)) {
        (Err(Miss::Unknown { .. }), Some(other)) => {
            refuse!("{} is on the {} list, not the {list} one.", other.name, other.list)
        }
        (found, _) => Ok(found?),
    }
}

/// The proper names of a typed list of spells, each once.
pub fn spell_names<C: Named + DeserializeOwned>(
    library: &Library<C>,
    list: SpellList,
    typed: &str,
) -> Result<Vec<String>, Refusal> {
    let mut names = Vec::new();
    for entry in split_list(typed).into_iter().filter(|entry| !entry.eq_ignore_ascii_case("none")) {
        let name = &find_spell(library, list, entry)?.name;
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    Ok(names)
}

/// Spells as choices, each with its text for a caster of this level.
pub fn spell_choices<'a>(spells: impl IntoIterator<Item = &'a Spell>, level: i64) -> Vec<Choice> {
    spells.into_iter().map(|spell| Choice::new(&spell.name, spell.upright().described(level))).collect()
}

/// The spells that a creature could name in `cast`, the way round that it casts them, with their costs.
pub fn repertoire<R: Rules>(campaign: &Campaign<R>, id: Id) -> Vec<(Version<'_>, String)> {
    let spells = match campaign.creature(id) {
        Ok(Creature::Character(character)) => R::castable(campaign, character),
        Ok(Creature::Monster(foe)) => {
            let known = foe
                .monster
                .spells
                .iter()
                .filter_map(|name| words::find_exact(name, &campaign.library.spells));
            known.map(|spell| (spell, format!("level {}", spell.level))).collect()
        }
        Err(_) => Vec::new(),
    };
    let reversed = R::casts_reversed(campaign, id);
    spells.into_iter().map(|(spell, cost)| (spell.version(reversed), cost)).collect()
}

pub fn castable<R: Rules>(campaign: &Campaign<R>, id: Id) -> Vec<Choice> {
    let level = R::caster(campaign, id).map_or(1, |caster| caster.level);
    let choice = |(version, cost): (Version, String)| {
        Choice::new(version.name, format!("{cost} · {}", version.described(level)))
    };
    repertoire(campaign, id).into_iter().map(choice).collect()
}

/// The typed one of the spells that a new level offers.
pub fn find_new_spell<C: Named + DeserializeOwned>(
    library: &Library<C>,
    spell_level: i64,
    offered: &[Choice],
    typed: &str,
) -> Result<String, Refusal> {
    let Ok(spell) = words::find("spell", typed, offered) else {
        let named = &find_spell(library, SpellList::Arcane, typed)?.name;
        refuse!(
            "{named} is not a new spell of level {spell_level}. Choose {}.",
            listed(offered.iter().map(|spell| &spell.value), "or")
        );
    };
    Ok(spell.value.clone())
}

/// A whole name means that spell. A prefix looks first among those that the caster could cast.
pub fn find_version<'a, R: Rules>(
    campaign: &Campaign<R>,
    library: &'a Library<R::Class>,
    caster: Caster,
    typed: &str,
) -> Result<Version<'a>, Refusal> {
    let all = || {
        library
            .spells
            .iter()
            .filter(|spell| caster.list.is_none_or(|list| spell.list == list))
            .flat_map(Spell::versions)
    };
    let known = castable(campaign, caster.id);
    let likely = all().filter(|version| known.iter().any(|choice| choice.value == version.name));
    let version =
        match words::find_exact(typed, all()).map_or_else(|| words::find("spell", typed, likely), Ok) {
            Err(Miss::Unknown { .. }) => match (words::find("spell", typed, all()), caster.list) {
                (Err(Miss::Unknown { .. }), Some(list)) => find_spell(library, list, typed)?.upright(),
                (found, _) => found?,
            },
            found => found?,
        };
    Ok(version.spell.reversed().filter(|_| R::casts_reversed(campaign, caster.id)).unwrap_or(version))
}

/// The caster's figures, if they can cast at all just now.
pub fn ready_caster<R: Rules>(campaign: &Campaign<R>, id: Id) -> Result<Caster, Refusal> {
    let caster = R::caster(campaign, id)?;
    campaign.must_be_able(id, "cast")?;
    if let Some(effect) = campaign.creature(id)?.effects().with(|modifiers| modifiers.silenced) {
        refuse!("{} is {} and cannot cast.", campaign.name_of(id), effect.name);
    }
    Ok(caster)
}

fn cast<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CREATURE)?;
    let caster = ready_caster(play, id)?;
    let library = play.library.clone();
    let mut version = find_version(play, &library, caster, args.text(Param::SPELL))?;
    if args.has(REVERSED) {
        let Some(reversed) = version.spell.reversed() else { refuse!("{} has no reverse.", version.name) };
        version = reversed;
    }
    if let Some(foe) = play.monster(id).filter(|foe| !foe.monster.spells.contains(&version.spell.name)) {
        refuse!(
            "{} does not know {}. A monster gets its spells from spells= when it joins.",
            foe.name,
            version.spell.name
        );
    }
    let price = R::pay_for(play, id, version.spell, version.reversed)?;
    play.work(caster, version, args.ids(ON), &price)
}

pub fn scroll_name(spell: &str) -> String {
    format!("{SCROLL}{spell}")
}

/// The spell on an item, if it is a scroll that its holder could cast from.
pub fn spell_on_scroll<R: Rules>(campaign: &Campaign<R>, id: Id, item: &str) -> Option<Spell> {
    let list = R::caster(campaign, id).ok()?.list?;
    words::find_exact(item.to_lowercase().strip_prefix(SCROLL)?, campaign.library.spells_of(list)).cloned()
}

pub fn read_scroll<R: Rules>(play: &mut Play<R>, id: Id, index: usize, targets: &[Id]) -> Played {
    let caster = ready_caster(play, id)?;
    let scroll = goods::take(play, id, (index, 1))?;
    let Some(spell) = spell_on_scroll(play, id, &scroll.name) else { return Ok(()) };
    let price = R::pay_for_scroll(play, id, &spell)?;
    play.work(caster, spell.upright(), targets, &price)
}

impl<R: Rules> Play<R> {
    /// Casts a spell that is already paid for.
    pub fn work(&mut self, caster: Caster, version: Version, named: &[Id], price: &str) -> Played {
        let (name, used) = (self.name_of(caster.id), format!("{} used", version.name));
        match version.spell.limit {
            Some(Limit::BeforeCombat) if self.fight.as_ref().is_some_and(|fight| fight.begun) => {
                self.refuse_unless_overruled(format!(
                    "{} must be cast before the fighting starts.",
                    version.name
                ))?;
            }
            Some(Limit::Weekly) => {
                if self.creature(caster.id)?.effects().0.iter().any(|effect| effect.name == used) {
                    self.refuse_unless_overruled(format!(
                        "{} works once a week, and {name} has used it.",
                        version.name
                    ))?;
                }
                let ends = Ends::At(self.clock.after(WEEK));
                self.effects_mut(caster.id)?.put(Effect { name: used, ends, ..Effect::default() });
            }
            _ => {}
        }
        spellwork::work(self, caster, version, named, price)
    }
}

fn learn<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let (name, library) = (play.name_of(id), play.library.clone());
    let book = R::book(play, id)?;
    let spell = find_spell(&library, SpellList::Arcane, args.text(Param::SPELL))?;
    if book.contains(&spell.name) {
        refuse!("{} is already in {name}'s book.", spell.name);
    }
    book.push(spell.name.clone());
    tell!(play, "{} copies {} into the book.", id, spell.name);
    Ok(())
}
