//! Works out what each placeholder in a phrasing's command stands for, such as `{a.wounds}` in "heal {a} {a.wounds}".
//!
//! A placeholder is a slot, which stands for what it took, or an entry of `FIGURES`.

use super::{
    character_changes::{
        book_without, change_of_race_or_class, description_for_reroll, known_book, race_and_class_fields,
        score_called, swapped_scores,
    },
    filler::Filler,
    phrasings::is_on_list,
};
use crate::{
    core::{content::SpellEffectKind, engine::prelude::*, language::quote},
    values::{DAY, HOUR},
};

/// This placeholder stands for each bow, crossbow and sling of `a` in turn, so it may give several commands.
pub const LAUNCHER: &str = "a.launcher";

/// Works out a placeholder's words. It is also given the creature for `{anyone}` or `{each}`, if there is one. With
/// `None`, the phrasing does not apply.
type Figure = fn(&Filler, Option<Id>) -> Option<String>;

pub const FIGURES: &[(&str, Figure)] = &[
    ("verb", |said, _| Some(said.verb.to_owned())),
    // These give a slot's words in another form, or nothing if the slot was left out.
    ("b.not", |said, _| said.with_prefix("not ", "b")),
    ("many.on", |said, _| said.with_prefix("on ", "many")),
    ("n.signed", |said, _| said.with_prefix("+", "n")),
    ("n.was", |said, _| said.with_prefix("was=", "n")),
    ("hp.if_said", |said, _| {
        Some(if said.has_word(|word| is_on_list(word, "hp")) { "hp" } else { "" }.into())
    }),
    // These name creatures and things.
    ("b.name", |said, _| Some(quote(&said.text("b")?.replace('"', "")))),
    ("a.employer", |said, _| said.employer()),
    ("only_foe", |said, _| said.foes_who(&|_| true).filter(|names| !names.contains(','))),
    ("helpless_foes", |said, _| said.foes_who(&|id| said.campaign().is_defeated(id))),
    ("sleeping_foes", |said, _| said.foes_who(&|id| is_asleep(said.campaign(), id))),
    ("spoils", |said, _| newest_unclaimed_cache(said.campaign())),
    ("item.of_text", |said, _| said.potion_or_scroll()),
    // These are hit points, and the dice that give them.
    ("a.wounds", |said, _| said.most_wounds(said.ids("a"))),
    ("party.wounds", |said, _| said.most_wounds(said.campaign().party())),
    ("a.hp_above_face", |said, _| said.damage_to_reach_face()),
    ("a.hp_below_face", |said, _| said.healing_to_reach_face()),
    ("spell.dice", |said, _| said.dice_for_amount(&said.text("spell")?)),
    ("cure.dice", |said, _| said.dice_for_amount("Cure Light Wounds")),
    // These are money, XP and time.
    ("a.money", |said, _| said.money_at_hand()),
    ("face.share", |said, _| said.equal_share_of_face()),
    ("face.in_n_shares", |said, _| said.face_in_n_shares()),
    ("until_morning", |said, _| Some(rest_until_morning(said.campaign()))),
    // These change a character.
    ("text.score", |said, _| score_called(&said.text("text")?).map(str::to_owned)),
    ("text.race_or_class", |said, _| race_and_class_fields(said.campaign(), &said.text("text")?)),
    ("text.allowed_race_or_class", |said, anyone| {
        change_of_race_or_class(said.campaign(), said.only("a").or(anyone)?, &said.text("text")?)
    }),
    ("text.swapped_scores", |said, anyone| {
        swapped_scores(said.campaign(), said.only("a").or(anyone)?, &said.text("text")?)
    }),
    ("a.rerolled", |said, _| description_for_reroll(said.campaign(), said.only("a")?)),
    ("a.book", |said, _| known_book(said.campaign(), said.only("a")?)),
    ("a.book_without_spell", |said, _| book_without(said.campaign(), said.only("a")?, &said.text("spell")?)),
];

impl Filler<'_> {
    /// The texts that a placeholder could stand for. With none, the phrasing does not apply.
    pub fn expansions(&self, placeholder: &str, anyone: Option<Id>) -> Vec<String> {
        if placeholder == LAUNCHER {
            return self.launchers().unwrap_or_default();
        }
        match FIGURES.iter().find(|(name, _)| *name == placeholder) {
            Some((_, figure)) => figure(self, anyone).into_iter().collect_vec(),
            None => vec![self.text(placeholder).unwrap_or_default()],
        }
    }

    fn with_prefix(&self, prefix: &str, slot: &str) -> Option<String> {
        Some(self.text(slot).map(|words| format!("{prefix}{words}")).unwrap_or_default())
    }

    /// The bows, crossbows and slings of `a`, or only those in hand if any is.
    fn launchers(&self) -> Option<Vec<String>> {
        let gear = self.campaign().pack(self.only("a")?).ok()?.gear.items();
        let mut launchers =
            gear.filter(|item| item.weapon().is_some_and(|weapon| weapon.missile)).collect_vec();
        if launchers.iter().any(|item| item.is_equipped()) {
            launchers.retain(|item| item.is_equipped());
        }
        Some(launchers.iter().map(|item| quote(&item.name)).collect_vec())
    }

    fn employer(&self) -> Option<String> {
        let employment = self.campaign().characters.get(&self.only("a")?)?.employment.as_ref()?;
        Some(self.campaign().typed_name(employment.employer))
    }

    /// The foes in sight who are neither dead nor gone and pass a test, as a list of names, if there are any.
    fn foes_who(&self, test: &dyn Fn(Id) -> bool) -> Option<String> {
        let campaign = self.campaign();
        let mut foes = campaign.on_side(Side::Foes);
        foes.retain(|id| campaign.status(*id) == Status::Ok && campaign.is_seen(*id) && test(*id));
        (!foes.is_empty()).then(|| foes.iter().map(|id| campaign.typed_name(*id)).collect_vec().join(","))
    }

    /// Rewrites "her sleep scroll" as "scroll of sleep".
    fn potion_or_scroll(&self) -> Option<String> {
        let sentence = self.names.sentence;
        let kind = sentence.words(sentence.all()).find(|word| matches!(*word, "potion" | "scroll"))?;
        Some(format!("{kind} of {}", self.text("text")?))
    }

    /// The most HP that any of them lacks. Healing stops at each one's maximum.
    fn most_wounds(&self, ids: Vec<Id>) -> Option<String> {
        let vitals = ids.into_iter().filter_map(|id| self.campaign().vitals(id).ok());
        Some(vitals.map(|vitals| vitals.max_hp - vitals.hp).max()?.to_string())
    }

    fn damage_to_reach_face(&self) -> Option<String> {
        let damage = self.campaign().vitals(self.only("a")?).ok()?.hp.checked_sub(self.face()?)?;
        (damage > 0).then(|| damage.to_string())
    }

    /// Healing does not restore spell cost, so the figure must be within reach of it.
    fn healing_to_reach_face(&self) -> Option<String> {
        let vitals = self.campaign().vitals(self.only("a")?).ok()?;
        let healing = self.face()?.checked_sub(vitals.hp)?;
        (1..=vitals.wounds()).contains(&healing).then(|| healing.to_string())
    }

    /// The total of the dice that make a spell of `a` heal or deal the amount in the `face` slot.
    fn dice_for_amount(&self, spell: &str) -> Option<String> {
        let campaign = self.campaign();
        let caster = campaign.rules.caster(campaign, self.only("a")?).ok()?;
        let spell = campaign.library.spell_version_named(spell, caster.list)?.resolved(caster.level).ok()?;
        let has_amount = matches!(spell.spell_effect.does, SpellEffectKind::Heal | SpellEffectKind::Harm);
        // A quota would be rolled first, and would take the dice.
        if !has_amount || !spell.spell_effect.quota.is_empty() {
            return None;
        }
        let (pool, bonus) = spell.amount.as_pool_and_bonus()?;
        let total = self.face()?.checked_sub(bonus)?;
        (pool.minimum()..=pool.maximum()).contains(&total).then(|| total.to_string())
    }

    /// All the money of `a` but their stash.
    fn money_at_hand(&self) -> Option<String> {
        let purse = &self.campaign().pack(self.only("a")?).ok()?.purse;
        Some(Money::cp(purse.total().copper() - purse.stash.copper()).to_string())
    }

    /// Each one's share of a number. With henchmen, whose shares differ, the words do not say enough.
    fn equal_share_of_face(&self) -> Option<String> {
        let (campaign, party) = (self.campaign(), self.campaign().party());
        let is_unpaid =
            |id: &Id| campaign.characters.get(id).is_some_and(|character| character.employment.is_none());
        let sharers = party.iter().filter(|id| campaign.is_of_party(**id)).count() as i64;
        let share = self.face()?.checked_div(sharers)?;
        party.iter().all(is_unpaid).then(|| share.to_string())
    }

    /// Each one's share of a number that is split `n` ways, if the party has that many members.
    fn face_in_n_shares(&self) -> Option<String> {
        let written = self.text("n")?;
        let ways = written.parse::<i64>().ok().or_else(|| text::parse_number_words(&written))?;
        let share = self.face()?.checked_div(ways)?;
        (ways == self.campaign().party().len() as i64).then(|| share.to_string())
    }
}

fn is_asleep(campaign: &Campaign, id: Id) -> bool {
    campaign.effects(id).is_some_and(|effects| effects.0.iter().any(|effect| effect.name == "asleep"))
}

fn newest_unclaimed_cache(campaign: &Campaign) -> Option<String> {
    let newest = campaign.caches.keys().filter(|id| campaign.is_unclaimed(**id)).max()?;
    Some(campaign.typed_name(*newest))
}

/// The length to give `rest`, so that it ends in the coming morning. With none, `rest` waits for a night that
/// heals, which after a sleep by day would end in the afternoon.
fn rest_until_morning(campaign: &Campaign) -> String {
    let now = campaign.clock.time_of_day();
    let until_noon = if now < 6 * HOUR { 12 * HOUR - now } else { DAY + 12 * HOUR - now };
    let characters = campaign.party().into_iter().filter_map(|id| campaign.characters.get(&id));
    let mut healing_nights = characters.filter_map(|character| character.build.next_healing_night());
    let is_too_late = healing_nights.any(|end| campaign.clock.until(end) > until_noon);
    if is_too_late { "8 hours".into() } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::{
        super::phrasings::{SlotKind, TALK},
        FIGURES, LAUNCHER,
    };

    #[test]
    fn every_placeholder_is_known_and_every_figure_is_used() {
        let templates = TALK.phrasings.iter().map(|phrasing| &phrasing.means);
        let templates = templates.chain(TALK.advice.iter().map(|advice| &advice.answer));
        let used: Vec<_> =
            templates.flat_map(|template| template.split(['{', '}']).skip(1).step_by(2)).collect();
        let figures: Vec<_> = FIGURES.iter().map(|(name, _)| *name).chain([LAUNCHER]).collect();
        for placeholder in &used {
            let is_slot = SlotKind::ALL.iter().any(|slot| slot.key() == *placeholder);
            let repeats = ["anyone", "each", "entry"].contains(placeholder);
            assert!(is_slot || repeats || figures.contains(placeholder), "{placeholder}");
        }
        for figure in figures {
            assert!(used.contains(&figure), "{figure}");
        }
    }
}
