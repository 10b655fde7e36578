//! Assembles the `Sheet` of a character, a monster or a cache, from the rule set's sections and the shared
//! ones.

use crate::{
    core::{
        content::{Item, ItemKind, Library, Monster},
        engine::Sheet,
        language::prelude::*,
        model::{Clock, Effects, Ends, Foe, Pack, Viewer},
    },
    values::duration,
};

/// The sheet of `id`, where `campaign` is already as the viewer sees it. Players get no sheet for a foe.
pub fn sheet(campaign: &Campaign, id: Id, viewer: Viewer) -> Option<Sheet> {
    let is_referee = viewer == Viewer::Referee;
    let (title, player, mut sections) = if let Some(character) = campaign.characters.get(&id) {
        let sections = character_sections(campaign, character, is_referee);
        (campaign.rules.summary(campaign, character).title, character.player.clone(), sections)
    } else if let Some(foe) = campaign.monster(id).filter(|_| is_referee || campaign.is_friend(id)) {
        (foe.monster.kind.to_string(), String::new(), foe_sections(campaign, id, foe))
    } else {
        let cache = campaign.caches.get(&id)?;
        let title = match (cache.unclaimed, cache.hidden) {
            (true, _) => "not yet taken",
            (false, true) => "hidden cache",
            (false, false) => "cache",
        };
        (title.into(), String::new(), vec![gear_section(&campaign.library, &cache.pack)])
    };
    // The rule set and the shared code may both give rows for one part, and those are merged.
    sections.shared_sort_by_key(|section| section.part);
    sections.dedup_by(|later, first| {
        let same = later.part == first.part;
        if same {
            first.rows.append(&mut later.rows);
        }
        same
    });
    sections.retain(|section| !section.rows.is_empty());
    let character = campaign.characters.get(&id);
    let tallies = character.map(|character| campaign.rules.tallies(campaign, character)).unwrap_or_default();
    let vitals = campaign.vitals(id).ok();
    let living = character.filter(|character| character.is_alive());
    let next_level = living.map(|character| campaign.rules.next_level(campaign, character));
    Some(Sheet { name: campaign.name_of(id), title, player, vitals, next_level, sections, tallies })
}

fn effects_section(effects: &Effects, clock: Clock) -> Section {
    Part::Effects.with(effects.0.iter().map(|effect| {
        let left = match effect.ends {
            // Only the referee sees this, since `Campaign::seen_by` removes a secret end.
            Ends::SecretlyAt(time) => duration(clock.until(time)),
            _ => effect.left(clock),
        };
        Row::new(&effect.name, left, effect.modifiers.described())
    }))
}

fn item_row(library: &Library, item: &Item) -> Row {
    let place = match item.kind {
        _ if !item.is_equipped() => "",
        ItemKind::Weapon(_) | ItemKind::Shield => "in hand",
        _ => "worn",
    };
    let mut notes = Vec::new();
    if let Some(appearance) = &item.seems {
        notes.push(format!("unidentified, seen as {}", appearance.name));
    }
    // The note of an unchanged listed item already says what it does, so its figures are left out.
    let is_as_listed = library.find_named(&item.name).is_some_and(|find| {
        find.note == item.note
            && !find.note.is_empty()
            && find.modifiers == item.modifiers
            && find.magic.powers == item.magic.powers
    });
    if !is_as_listed {
        notes.extend(item.described());
    }
    // A gem or jewel from a hoard has its value in its name.
    if let Some(value) = item.value
        && !item.name.contains(" worth ")
    {
        notes.push(format!("worth {value}"));
    }
    if !item.note.is_empty() {
        notes.push(item.note.clone());
    }
    if !item.secret.is_empty() {
        notes.push(format!("secret: {}", item.secret));
    }
    Row::new(item.label(), place, notes.join("; "))
}

/// The purse, then the equipped items, then the rest.
fn gear_section(library: &Library, pack: &Pack) -> Section {
    let mut items = pack.gear.items().collect_vec();
    items.shared_sort_by_key(|item| !item.is_equipped());
    let purse = Row::new("Gold", pack.purse.total(), pack.purse.described());
    Part::Gear.with([purse].into_iter().chain(items.into_iter().map(|item| item_row(library, item))))
}

fn character_sections(campaign: &Campaign, character: &Character, is_referee: bool) -> Vec<Section> {
    let alignment = character.alignment.map(|alignment| Row::new("Alignment", alignment.word(), ""));
    let employment = character.employment.as_ref().map(|job| {
        let owed =
            if job.owed > Money::default() { format!(", and owed {}", job.owed) } else { String::new() };
        Row::new(
            text::capitalised(job.job.word()),
            format!("of {}", campaign.name_of(job.employer)),
            format!("{} a week{owed}", job.wage),
        )
    });
    let death = character.death.as_ref().map(|death| {
        let body = if death.body_recovered { "recovered" } else { "not recovered" };
        Row::new("Died", format!("day {}", death.day), format!("killed by {}; body {body}", death.cause))
    });
    let mut sections = campaign.rules.sections(campaign, character);
    sections.extend([
        Part::Effects.with(death),
        effects_section(&character.effects, campaign.clock),
        gear_section(&campaign.library, &character.pack),
        Part::Traits.with(alignment.into_iter().chain(employment)),
        Part::Holdings.with(character.holdings.0.iter().map(|holding| {
            Row::new(
                &holding.name,
                if holding.spent > Money::default() { holding.spent.to_string() } else { String::new() },
                "",
            )
        })),
        Part::Background.with(
            character
                .background
                .facets()
                .map(|(facet, text)| Row::new(text::capitalised(facet.word()), "", text)),
        ),
        Part::Notes.with(character.notes.public.lines().map(Row::prose)),
    ]);
    if is_referee {
        let loyalty = character.employment.as_ref().map(|job| Row::new("Loyalty", job.loyalty, ""));
        sections.push(
            Part::Secrets.with(loyalty.into_iter().chain(character.notes.secret.lines().map(Row::prose))),
        );
    }
    sections
}

/// A monster's figures apart from its HP and AC.
pub(super) fn monster_rows(campaign: &Campaign, monster: &Monster) -> Vec<Row> {
    let movement = (!monster.movement.is_empty()).then(|| Row::new("Move", &monster.movement, ""));
    let class = (monster.levels.get() > 0).then(|| Row::new("Levels", monster.levels, &monster.class));
    let scores = monster.scores.iter().map(|(name, score)| Row::new(name.to_uppercase(), score, ""));
    let morale = monster.morale.map(|morale| Row::new("Morale", morale, "2d6 over it flees"));
    let as_printed = campaign.settings.printed_damage.0;
    let rows = campaign.rules.monster_rows(campaign, monster, as_printed);
    // `true` asks for the damage as printed, which gets a row if it differs from the damage in use.
    let printed = (rows != campaign.rules.monster_rows(campaign, monster, true)).then(|| {
        let blows = monster.blows(true).iter().map(ToString::to_string).collect_vec();
        Row::new("Printed", blows.join("/"), "see printed-damage")
    });
    rows.into_iter().chain(printed).chain(morale).chain(movement).chain(class).chain(scores).collect_vec()
}

/// A monster's abilities, its description and its printed stat line, as prose.
pub(super) fn monster_lore(monster: &Monster) -> impl Iterator<Item = Row> {
    monster
        .abilities()
        .into_iter()
        .chain([monster.text.clone(), monster.printed.clone()])
        .filter(|text| !text.is_empty())
        .map(Row::prose)
}

fn foe_sections(campaign: &Campaign, id: Id, foe: &Foe) -> Vec<Section> {
    let ac = campaign.armour_class(id).unwrap_or_default();
    let why = if ac.total() == foe.monster.ac.get() { String::new() } else { ac.to_string() };
    let first =
        [Row::new("HP", format!("{}/{}", foe.vitals().hp, foe.max_hp), ""), Row::new("AC", ac.total(), why)];
    vec![
        Part::Combat.with(first.into_iter().chain(monster_rows(campaign, &foe.monster))),
        effects_section(&foe.effects, campaign.clock),
        if foe.pack == Pack::default() {
            Part::Gear.with([])
        } else {
            gear_section(&campaign.library, &foe.pack)
        },
        Part::Traits.with(monster_lore(&foe.monster)),
        Part::Notes.with(foe.notes.public.lines().map(Row::prose)),
        Part::Secrets.with(foe.notes.secret.lines().map(Row::prose)),
    ]
}
