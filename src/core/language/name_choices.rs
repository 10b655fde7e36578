//! Lists the creatures, groups and caches that a picker offers for a parameter that takes names.

use super::{Among, Selection};
use crate::core::engine::prelude::*;

impl Campaign {
    /// A choice for each id, noted with a creature's HP or a cache's money.
    pub fn choices_of(&self, ids: &[Id]) -> Vec<Choice<Id>> {
        let note = |id: Id| match (self.vitals(id), self.pack(id)) {
            (Ok(vitals), _) => {
                format!("{}/{} HP {}", vitals.hp, vitals.max_hp, self.hindrance(id).unwrap_or_default())
            }
            (_, pack) => pack.map(|pack| pack.purse.total().to_string()).unwrap_or_default(),
        };
        ids.iter().map(|id| Choice::labelled(*id, self.name_of(*id), note(*id).trim_end())).collect_vec()
    }

    /// A choice for each id, and then, if `groups`, one for each group that has several of them alive.
    pub fn choices_among(&self, ids: &[Id], groups: bool) -> Vec<Choice<Vec<Selection>>> {
        let mut sizes = SortedMap::<(String, Selection), i64>::new();
        for id in ids.iter().filter(|id| groups && self.status(**id).is_alive()) {
            let group = match self.combatant(*id).map_or("", |combatant| &combatant.kind) {
                // Characters have no kind, and nor does anyone outside the fight.
                "" => ("party".into(), Selection::Party),
                _ if self.is_friend(*id) => ("allies".into(), Selection::Allies),
                kind => (text::plural(kind), Selection::Kinds(vec![kind.to_owned()])),
            };
            *sizes.get_or_default(group) += 1;
        }
        let groups = sizes
            .into_iter()
            .filter(|(_, size)| *size > 1)
            .map(|((label, selection), _)| Choice::labelled(vec![selection], label, "all of them"));
        self.choices_of(ids)
            .into_iter()
            .map(|choice| choice.map(|id| vec![Selection::One(id)]))
            .chain(groups)
            .collect_vec()
    }

    /// The choices for a parameter, in the order that `among` asks for. `many` adds the groups.
    pub(super) fn name_choices(
        &self,
        among: Among,
        many: bool,
        actor: Option<Id>,
    ) -> Vec<Choice<Vec<Selection>>> {
        let with_standing =
            |standings: &[Standing]| self.roster(standings).into_iter().map(|(id, _)| id).collect_vec();
        let party = with_standing(&[Standing::Present, Standing::Absent]);
        let foes = self.on_side(Side::Foes);
        let caches = self.caches.keys().copied().collect_vec();
        let allies = self.allies();
        let others = self.npcs_on_file().into_iter().filter(|id| !foes.contains(id)).collect_vec();
        let ids = match (among, actor) {
            (Among::Opponents, Some(actor)) if self.fight.is_some() => {
                let mut opponents = self.opponents(actor);
                opponents.shared_sort_by_key(|id| !self.can_act(*id));
                opponents
            }
            (Among::Foes, _) => {
                let mut choices = self.choices_among(&foes, many);
                // The groups follow the single foes, so this moves them to the front.
                choices.rotate_left(foes.len());
                let party_as_group = false;
                return [choices, self.choices_among(&party, party_as_group)].concat();
            }
            (Among::Characters, _) => party,
            (Among::Bearers, _) => [party, allies].concat(),
            (Among::Creatures | Among::Opponents, _) => [party, allies, foes, others].concat(),
            (Among::Holders, _) => [party, allies, caches, others].concat(),
            (Among::Anything, _) => {
                [party, allies, with_standing(&[Standing::Retired]), foes, others, caches].concat()
            }
            (Among::Dead, _) => {
                let dead = self.characters.iter().filter(|(_, character)| character.death.is_some());
                dead.map(|(id, _)| *id).collect_vec()
            }
            (Among::Away, _) => with_standing(&[Standing::Absent, Standing::Retired]),
        };
        // "Party" means those who are present, so it is no group of those who are away.
        self.choices_among(&ids, many && among != Among::Away)
    }
}
