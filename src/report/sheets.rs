//! Assembles a sheet from the rule set's sections and the shared ones.

use crate::{
    content::{Item, ItemKind, Library, Monster, duration},
    engine::Sheet,
    language::prelude::*,
    model::{Clock, Effects, Ends, Foe, Pack, Viewer},
};

/// `campaign` is as the viewer sees it. Players get no sheet for a foe.
pub fn sheet<R: Rules>(campaign: &Campaign<R>, id: Id, viewer: Viewer) -> Option<Sheet> {
    let referee = viewer == Viewer::Referee;
    let (title, player, mut sections) = if let Some(character) = campaign.characters.get(&id) {
        let sections = of_character(campaign, character, referee);
        (R::summary(campaign, character).title, character.player.clone(), sections)
    } else if let Some(foe) = campaign.monster(id).filter(|_| referee || campaign.is_friend(id)) {
        (foe.monster.kind.to_string(), String::new(), of_foe(campaign, id, foe))
    } else {
        let cache = campaign.caches.get(&id)?;
        (
            if cache.unclaimed {
                "not yet taken"
            } else if cache.hidden {
                "hidden cache"
            } else {
                "cache"
            }
            .into(),
            String::new(),
            vec![gear(&campaign.library, &cache.pack)],
        )
    };
    sections.sort_by_key(|section| section.part);
    sections.dedup_by(|later, first| {
        let same = later.part == first.part;
        if same {
            first.rows.append(&mut later.rows);
        }
        same
    });
    sections.retain(|section| !section.rows.is_empty());
    let tallies = campaign.characters.get(&id).map(|one| R::tallies(campaign, one)).unwrap_or_default();
    let vitals = campaign.vitals(id).ok();
    let next_level =
        campaign.characters.get(&id).filter(|one| one.is_alive()).map(|one| R::next_level(campaign, one));
    Some(Sheet { name: campaign.name_of(id), title, player, vitals, next_level, sections, tallies })
}

fn effects(effects: &Effects, clock: Clock) -> Section {
    Part::Effects.with(effects.0.iter().map(|effect| {
        let left = match effect.ends {
            Ends::SecretlyAt(time) => duration(clock.until(time)),
            _ => effect.left(clock),
        };
        Row::new(&effect.name, left, effect.modifiers.described())
    }))
}

fn gear<C>(library: &Library<C>, pack: &Pack) -> Section {
    let row = |item: &Item| {
        let place = match item.kind {
            _ if !item.is_equipped() => "",
            ItemKind::Weapon(_) | ItemKind::Shield => "in hand",
            _ => "worn",
        };
        let value =
            item.value.filter(|_| !item.name.contains(" worth ")).map(|value| format!("worth {value}"));
        // A note says it better than the figures, where it is the list's own.
        let is_listed = library.find_called(&item.name).is_some_and(|find| {
            find.note == item.note
                && !find.note.is_empty()
                && find.modifiers == item.modifiers
                && find.magic.powers == item.magic.powers
        });
        let does = if is_listed { Vec::new() } else { item.described() };
        let seems = item.seems.as_ref().map(|guise| format!("unidentified, seen as {}", guise.name));
        let secret =
            Some(&item.secret).filter(|secret| !secret.is_empty()).map(|secret| format!("secret: {secret}"));
        let notes = seems
            .into_iter()
            .chain(does)
            .chain(value)
            .chain(Some(item.note.clone()).filter(|note| !note.is_empty()))
            .chain(secret);
        Row::new(item.label(), place, notes.collect::<Vec<_>>().join("; "))
    };
    let mut items: Vec<_> = pack.gear.items().collect();
    items.sort_by_key(|item| !item.is_equipped());
    Part::Gear.with(
        [Row::new("Gold", pack.purse.total(), pack.purse.described())]
            .into_iter()
            .chain(items.into_iter().map(row)),
    )
}

fn of_character<R: Rules>(campaign: &Campaign<R>, character: &Character<R>, referee: bool) -> Vec<Section> {
    let alignment = character.alignment.map(|alignment| Row::new("Alignment", alignment.word(), ""));
    let employment = character.employment.as_ref().map(|job| {
        let owed =
            if job.owed > Money::default() { format!(", and owed {}", job.owed) } else { String::new() };
        Row::new(
            words::capitalised(job.job.word()),
            format!("of {}", campaign.name_of(job.employer)),
            format!("{} a week{owed}", job.wage),
        )
    });
    let death = character.death.as_ref().map(|death| {
        let body = if death.body_recovered { "recovered" } else { "not recovered" };
        Row::new("Died", format!("day {}", death.day), format!("killed by {}; body {body}", death.cause))
    });
    let mut sections = R::sections(campaign, character);
    sections.extend([
        Part::Effects.with(death),
        effects(&character.effects, campaign.clock),
        gear(&campaign.library, &character.pack),
        Part::Traits.with(alignment.into_iter().chain(employment)),
        Part::Holdings.with(character.holdings.0.iter().map(|one| {
            Row::new(
                &one.name,
                if one.spent > Money::default() { one.spent.to_string() } else { String::new() },
                "",
            )
        })),
        Part::Background.with(
            character
                .background
                .facets()
                .map(|(facet, text)| Row::new(words::capitalised(facet.word()), "", text)),
        ),
        Part::Notes.with(character.notes.public.lines().map(Row::prose)),
    ]);
    if referee {
        let loyalty = character.employment.as_ref().map(|job| Row::new("Loyalty", job.loyalty, ""));
        sections.push(
            Part::Secrets.with(loyalty.into_iter().chain(character.notes.secret.lines().map(Row::prose))),
        );
    }
    sections
}

/// A monster's figures apart from its HP and AC.
pub(super) fn monster_rows<R: Rules>(campaign: &Campaign<R>, monster: &Monster) -> Vec<Row> {
    let movement = (!monster.movement.is_empty()).then(|| Row::new("Move", &monster.movement, ""));
    let class = (monster.levels.get() > 0).then(|| Row::new("Levels", monster.levels, &monster.class));
    let scores = monster.scores.iter().map(|(name, score)| Row::new(name.to_uppercase(), score, ""));
    let morale = monster.morale.map(|morale| Row::new("Morale", morale, "2d6 over it flees"));
    let as_printed = campaign.settings.printed_damage.0;
    let rows = R::monster_rows(monster, as_printed);
    let printed = (rows != R::monster_rows(monster, true)).then(|| {
        let blows: Vec<_> = monster.blows(true).iter().map(ToString::to_string).collect();
        Row::new("Printed", blows.join("/"), "see printed-damage")
    });
    rows.into_iter().chain(printed).chain(morale).chain(movement).chain(class).chain(scores).collect()
}

pub(super) fn monster_lore(monster: &Monster) -> impl Iterator<Item = Row> {
    monster
        .abilities()
        .into_iter()
        .chain([monster.text.clone(), monster.printed.clone()])
        .filter(|text| !text.is_empty())
        .map(Row::prose)
}

fn of_foe<R: Rules>(campaign: &Campaign<R>, id: Id, foe: &Foe) -> Vec<Section> {
    let ac = campaign.creature(id).map(|creature| creature.armour_class()).unwrap_or_default();
    let why = if ac.total() == foe.monster.ac.get() { String::new() } else { ac.to_string() };
    let first =
        [Row::new("HP", format!("{}/{}", foe.vitals().hp, foe.max_hp), ""), Row::new("AC", ac.total(), why)];
    vec![
        Part::Combat.with(first.into_iter().chain(monster_rows(campaign, &foe.monster))),
        effects(&foe.effects, campaign.clock),
        if foe.pack == Pack::default() { Part::Gear.with([]) } else { gear(&campaign.library, &foe.pack) },
        Part::Traits.with(monster_lore(&foe.monster)),
        Part::Notes.with(foe.notes.public.lines().map(Row::prose)),
        Part::Secrets.with(foe.notes.secret.lines().map(Row::prose)),
    ]
}
