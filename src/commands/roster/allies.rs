//! Allies and NPCs: taking them on, keeping them on file, and letting them go.

use crate::{
    commands::fight::muster,
    content::Band,
    language::{Allies, Candidate, Npcs, Whom, prelude::*},
    model::{Exit, Npc, Role},
    words::Named,
};

const ALLIES: Param<Allies> = Param::text("foes", "Who joins the party? As in: 2 war dogs");
const NPCS: Param<Npcs> =
    Param::text("foes", "Who is to be kept? As in: Odo the innkeeper").labelled("NAME|FOES");
const DISMISSED: Param<Who> = Param::many("who", Among::Bearers, "Let whom go?");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Roster,
            "ally",
            &[&ALLIES],
            "Bring foes over to the party's side, or add creatures to it as fight would.",
            ally,
        )
        .suggest(ALLIES, |campaign, _| {
            let here = campaign
                .creatures()
                .into_iter()
                .filter(|id| campaign.own_side(*id) == Side::Foes && campaign.status(*id).is_alive());
            let here = campaign
                .choices_of(&here.collect::<Vec<_>>())
                .into_iter()
                .map(|one| one.map(|id| Candidate::Here(vec![Whom::One(id)])));
            let new = campaign.monster_list().map(|one| {
                Choice::labelled(Candidate::New(Box::new(campaign.band_of(one))), &one.name, "new")
            });
            here.chain(new).map(|choice| choice.map(|one| vec![one])).collect()
        }),
        Command::new(
            Group::Roster,
            "npc",
            &[&NPCS],
            "Keep an innkeeper or a villain on file, outside the party. A new one starts hidden.",
            npc,
        ),
        Command::new(
            Group::Roster,
            "dismiss",
            &[&DISMISSED],
            "Let a henchman, an ally or a captive go. A henchman stays on file.",
            dismiss,
        ),
    ]
}

fn ally<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    args.get(ALLIES)?.into_iter().try_for_each(|candidate| match candidate {
        Candidate::Here(whom) => {
            let ids = play.ids_of(&whom, Among::Creatures, true)?;
            for &id in &ids {
                play.must_be_alive(id, "join the party")?;
                if play.own_side(id) == Side::Party {
                    refuse!("{} is with the party already.", play.name_of(id));
                }
                play.keep_as(id, Role::Ally);
                play.effects_mut(id)?.take(|effect| effect.modifiers.captive || effect.modifiers.charmed);
                play.combatant_mut(id).into_iter().for_each(|one| (one.exit, one.hidden) = (None, false));
            }
            play.tell_of_allies(&ids)
        }
        Candidate::New(band) => {
            let count = muster::count_out(play, &band)?;
            let ids = enrol(play, &band, count, Role::Ally)?;
            play.tell_of_allies(&ids)
        }
    })
}

fn enrol<R: Vocabulary>(play: &mut Play<R>, band: &Band, count: i64, role: Role) -> Played<Vec<Id>> {
    play.must_have_room_for(count)?;
    let ids = muster::create(play, band, count)?;
    play.npcs.extend(ids.iter().map(|id| (*id, Npc::new(role, band.kind.name()))));
    Ok(ids)
}

fn npc<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    for candidate in args.get(NPCS)? {
        let ids = match candidate {
            Candidate::Here(whom) => {
                let ids = play.ids_of(&whom, Among::Creatures, true)?;
                if let Some(id) = ids.iter().find(|id| play.role(**id) == Some(Role::Other)) {
                    refuse!("{} is on file already.", play.name_of(*id));
                }
                ids.iter().for_each(|id| play.keep_as(*id, Role::Other));
                ids
            }
            Candidate::New(band) => {
                let count = muster::count_out(play, &band)?;
                if count == 1 && band.name.is_none() && band.follows.is_none() {
                    play.free_name(band.kind.name(), None)?;
                }
                enrol(play, &band, count, Role::Other)?
            }
        };
        let first = ids.first().map(|id| play.name_of(*id)).unwrap_or_default();
        tell!(play, "Kept on file: {}. Next, try notes, give, reveal or: fight {first}", ids).secret();
    }
    Ok(())
}

fn dismiss<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(DISMISSED) {
        if play.is_of_party(id) {
            super::henchmen::must_be_employed(play, id)?;
            play.dismiss(id)?;
            continue;
        }
        if !play.allies().contains(&id) {
            refuse!("{} is not with the party. Use flee or remove.", play.name_of(id));
        }
        tell!(play, "{} leaves the party.", id);
        match play.combatant_mut(id) {
            // It stays in the order, to be counted when the fight ends.
            Ok(combatant) if combatant.is_opposition() => {
                combatant.exit = Some(Exit::Fled);
                play.npcs.remove(&id);
            }
            _ => play.send_away(id)?,
        }
    }
    Ok(())
}
