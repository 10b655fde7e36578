//! Sets up a forecast's combatants: the party as it is, and either new foes or those of the present fight.

use super::{
    Battle, Forecast, Risk, Simulated, known_spells::left_out, rounds::FightStart, template::FighterTemplate,
};
use crate::{
    core::{
        commands::fight::start,
        content::{FoeKind, GroupMember},
        engine::{Asking, Stop},
        language::prelude::*,
        model::{CharacterMap, Fight, FoeEntry, MOST_COMBATANTS},
    },
    text::Named,
    values::dice::Stream,
};

/// Rolling up a character is slow, so each fight draws its classed foes from about this many samples.
const CLASSED_SAMPLES: usize = 200;

/// Foes of one kind, whose number and HP are rolled afresh for each fight.
struct Newcomers<R: Simulated> {
    count: Expr,
    /// The first few foes, where their HP are given and not rolled.
    members: Vec<GroupMember>,
    /// One template for a monster, or several samples of a classed foe.
    templates: Vec<FighterTemplate<R>>,
}

pub struct Lineup<R: Simulated> {
    /// The party's characters, and then any others who are already there.
    present: Vec<FighterTemplate<R>>,
    newcomers: Vec<Newcomers<R>>,
    /// The order of acting, as indices into `present`. It is empty unless the fight is under way.
    order: Vec<usize>,
    round: i64,
    start: FightStart,
    /// The names and starting HP for the result.
    blank_forecast: Forecast,
    /// The name of each kind of combatant, with the abilities of theirs that the forecast does not use.
    left_out: Vec<(String, Vec<String>)>,
}

impl<R: Simulated> Lineup<R> {
    pub fn new(campaign: &Campaign, foes: &[FoeEntry], dice: Stream) -> Result<Self, Refusal> {
        let mut lineup = Self {
            present: Vec::new(),
            newcomers: Vec::new(),
            order: Vec::new(),
            round: 1,
            start: FightStart::default(),
            blank_forecast: Forecast::default(),
            left_out: Vec::new(),
        };
        let mut scratch = Play::new(campaign.clone(), dice, Asking::Never, Vec::new());
        let filled = match (foes, &campaign.fight) {
            ([], Some(fight)) => lineup.resume_fight(&mut scratch, fight),
            ([], None) => refuse!("There is no fight to forecast. Name the foes, as in: forecast 6 goblins"),
            _ => lineup.add_new_foes(&mut scratch, foes),
        };
        filled.map_err(|stop| match stop {
            Stop::Refused(refusal) => *refusal,
            Stop::Ask(question) => Refusal::Rule(question.prompt),
        })?;
        if !lineup
            .all_templates()
            .any(|template| template.side() == Side::Party && template.vitals.status == Status::Ok)
        {
            refuse!("Nobody in the party is fit to fight. Add or heal a character first.");
        }
        Ok(lineup)
    }

    fn all_templates(&self) -> impl Iterator<Item = &FighterTemplate<R>> {
        self.present.iter().chain(self.newcomers.iter().flat_map(|group| &group.templates))
    }

    /// Makes a creature's template, and notes what the result must say of the creature.
    fn read_creature(&mut self, scratch: &mut Play, id: Id, lineup: &[Id]) -> Played<FighterTemplate<R>> {
        let kind = scratch.kind_of(id);
        let name = if kind.is_empty() { scratch.name_of(id) } else { kind.to_owned() };
        let index = self.left_out.iter().position(|(other, _)| *other == name).unwrap_or_else(|| {
            self.left_out.push((name.clone(), Vec::new()));
            self.left_out.len() - 1
        });
        let (_, abilities) = &mut self.left_out[index];
        for ability in left_out::<R>(scratch, id) {
            if !abilities.contains(&ability) {
                abilities.push(ability);
            }
        }
        let template = FighterTemplate::new(scratch, id, lineup)?;
        if template.profile.of_party {
            let (hp, max_hp) = (template.vitals.hp, template.vitals.max_hp);
            self.blank_forecast.characters.push(Risk { name, hp, max_hp, ..Risk::default() });
        }
        Ok(template)
    }

    fn read_present(&mut self, scratch: &mut Play, ids: &[Id]) -> Played {
        self.present = ids.iter().map(|id| self.read_creature(scratch, *id, ids)).collect::<Played<_>>()?;
        Ok(())
    }

    /// Lines up those who are still in the fight under way, and notes how far its round has got.
    fn resume_fight(&mut self, scratch: &mut Play, fight: &Fight) -> Played {
        if !scratch.on_side(Side::Foes).iter().any(|id| scratch.can_act(*id)) {
            refuse!("No foe is left standing. Close the fight with end, or name others: forecast 6 goblins");
        }
        let (mut here, gone): (Vec<_>, Vec<_>) =
            fight.order.iter().enumerate().partition(|(_, combatant)| {
                combatant.exit.is_none()
                    && (scratch.status(combatant.id).is_alive()
                        || R::RULES.strikes_in_falling(scratch, combatant.id))
            });
        for (_, combatant) in gone {
            self.start.gone[combatant.side as usize] += 1;
        }
        // The simulated party attacks the first foe, so the most wounded foe is put first.
        here.shared_sort_by_key(|(_, combatant)| {
            let wounds = scratch.vitals(combatant.id).map_or(0, |vitals| vitals.wounds());
            let most_wounded_first = if combatant.side == Side::Foes { -wounds } else { 0 };
            (!scratch.is_of_party(combatant.id), combatant.side, most_wounded_first, combatant.id)
        });
        self.read_present(scratch, &here.iter().map(|(_, combatant)| combatant.id).collect_vec())?;
        self.order = (0..here.len()).collect_vec();
        self.order.shared_sort_by_key(|index| here[*index].0);
        let up = fight.up.and_then(|up| fight.position(up)).unwrap_or(fight.order.len());
        self.start.up = here.iter().filter(|(place, _)| *place < up).count();
        self.start.goes = if here.iter().any(|(place, _)| *place == up) { fight.goes.get() } else { 0 };
        self.round = fight.round.get();
        self.start.surprised = fight.surprised.filter(|_| self.round == 1);
        Ok(())
    }

    /// Lines up the party against foes that it has not yet met.
    fn add_new_foes(&mut self, scratch: &mut Play, foes: &[FoeEntry]) -> Played {
        let groups = scratch.foe_groups(foes)?;
        let npcs = text::sorted_set(foes.iter().filter_map(FoeEntry::npc).collect_vec());
        let empty_fight = Fight::first_round(Vec::new());
        let ids = scratch.fighting_party().into_iter().chain(npcs.iter().copied()).collect_vec();
        if ids.len() + groups.len() > MOST_COMBATANTS {
            return Err(start::too_many_combatants().into());
        }
        scratch.fight = Some(empty_fight.clone());
        self.read_present(scratch, &ids)?;
        let mut names = npcs.iter().map(|id| scratch.name_of(*id)).collect_vec();
        for group in &groups {
            let name = group.kind.name();
            names.push(match group.count.constant() {
                Some(count) => counted(start::require_at_least_one(count, name)?, name),
                None => format!("{} {}", group.count, text::plural(name)),
            });
            let (samples, hp_dice) = match &group.kind {
                FoeKind::Monster(monster) => {
                    (1, group.fixed_hp().is_none().then(|| R::RULES.monster_hp(monster)))
                }
                FoeKind::Classed(_) => (CLASSED_SAMPLES.div_ceil(groups.len()), None),
            };
            let mut templates = Vec::new();
            for _ in 0..samples {
                // Each sample is made in an empty campaign, so that no limit on creatures is reached.
                scratch.characters = CharacterMap::default();
                scratch.monsters.clear();
                scratch.npcs.clear();
                scratch.fight = Some(empty_fight.clone());
                for id in start::add_foes(scratch, group, 1)? {
                    let mut template = self.read_creature(scratch, id, &[])?;
                    template.hp_dice = hp_dice;
                    templates.push(template);
                }
            }
            self.newcomers.push(Newcomers {
                count: group.count.clone(),
                members: group.members.clone(),
                templates,
            });
        }
        self.blank_forecast.foes = Some(listed(names, "and"));
        Ok(())
    }

    /// Returns the parts of the result that are known before any fight.
    pub fn blank_forecast(&self) -> Forecast {
        let named = self.left_out.iter().filter(|(_, abilities)| !abilities.is_empty());
        let left_out =
            named.map(|(name, abilities)| format!("{name}: {}.", abilities.join("; "))).collect_vec();
        let party = self.present.iter().filter(|template| template.side() == Side::Party).collect_vec();
        let monsters = self
            .all_templates()
            .filter(|template| template.side() == Side::Foes)
            .filter_map(|template| template.profile.monster.as_ref());
        let mut warnings = Vec::new();
        for monster in monsters {
            if !party.iter().any(|member| monster.is_hurt_by(member.profile.pierces))
                && let Some(defence) = monster.defence()
            {
                warnings.push(format!("{}: {defence} Nobody has that in hand.", monster.name));
            }
        }
        Forecast { left_out, warnings: text::sorted_set(warnings), ..self.blank_forecast.clone() }
    }

    /// Sets up `battle` for one more fight, with the numbers and HP of new foes rolled afresh.
    pub fn deploy<'a>(&'a self, battle: &mut Battle<'a, R>) -> Result<FightStart, Refusal> {
        battle.clear(self.round);
        for template in &self.present {
            battle.add_fighter(template);
        }
        for group in &self.newcomers {
            let count = group.count.total(|pool| Ok::<_, Refusal>(battle.roll(pool)))?.max(1);
            if count > MOST_COMBATANTS.saturating_sub(battle.fighters.len()) as i64 {
                return Err(start::too_many_combatants());
            }
            for nth in 0..count as usize {
                let template = match &group.templates[..] {
                    [only] => only,
                    several => &several[battle.rng.face(several.len() as u32) as usize - 1],
                };
                let index = battle.add_fighter(template);
                if let Some(GroupMember { hp, wounds, .. }) = group.members.get(nth) {
                    battle.fighters[index].max_hp = hp.get();
                    battle.fighters[index].hp = (hp.get() - wounds.get()).max(1);
                }
            }
        }
        battle.order.clone_from(&self.order);

        // A wound of 0 makes the rule set settle the fate of anyone who is already dying.
        for (index, template) in self.present.iter().enumerate() {
            if template.vitals.status == Status::Dying {
                R::wound(battle, index, 0);
            }
        }
        Ok(self.start)
    }
}
