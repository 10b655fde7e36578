//! Tests the conditions that a phrasing lists under `only_if`. A phrasing applies only where all of its conditions hold.

use super::{
    character_changes::race_and_class_fields,
    filler::Filler,
    phrasings::{Condition, is_on_list},
};
use crate::{
    core::{content::ItemKind, engine::prelude::*, model::Viewer},
    values::{HOUR, TimeSpan},
};

/// A smaller sum is taken for an everyday cost, which earns no XP.
const LARGE_SUM_IN_GP: i64 = 50;

impl Filler<'_> {
    pub fn meets(&self, condition: Condition) -> bool {
        let campaign = self.campaign();
        let one_is = |slot: &str, test: &dyn Fn(Id) -> bool| self.only(slot).is_some_and(test);
        let all_are = |slot: &str, test: &dyn Fn(Id) -> bool| {
            self.text(slot).is_some() && self.ids(slot).into_iter().all(test)
        };
        let text_is = |slot: &str, test: &dyn Fn(&str) -> bool| self.text(slot).as_deref().is_some_and(test);
        match condition {
            Condition::NoFight => campaign.fight.is_none(),
            Condition::InFight => campaign.fight.is_some(),
            Condition::ByPlayer => self.names.viewer != Viewer::Referee,
            Condition::Daytime => (6 * HOUR..22 * HOUR).contains(&campaign.clock.time_of_day()),
            Condition::AboutEach => self.text("a").is_some() && self.is_about_each(),
            Condition::MayBeTotal => !self.is_about_each(),
            Condition::AIsOne => self.only("a").is_some(),
            Condition::AIsMonsters => all_are("a", &|id| campaign.monster(id).is_some()),
            Condition::AIsOneUnhurtMonster => {
                one_is("a", &|id| campaign.monster(id).is_some_and(|foe| foe.wounds.get() == 0))
            }
            Condition::AIsHidden => all_are("a", &|id| !campaign.is_seen(id)),
            Condition::AHasNoPotion => {
                !self.ids("a").into_iter().chain([Campaign::FUND]).any(|id| has_potion(campaign, id))
            }
            Condition::BIsOneOfParty => one_is("b", &|id| campaign.is_of_party(id)),
            Condition::BIsPennilessMonsters => {
                self.ids("b").into_iter().all(|id| is_penniless_monster(campaign, id))
            }
            Condition::TextIsActivity => text_is("text", &|words| self.is_activity(words)),
            Condition::TextIsShort => text_is("text", &|words| {
                text::without_leading(words, &["a", "an", "the"]).split(' ').count() <= 2
            }),
            Condition::TextIsRaceAndClass => {
                text_is("text", &|words| race_and_class_fields(campaign, words).is_some())
            }
            Condition::FirstWordEndsClause => self.names.sentence.ends_clause(0),
            Condition::ThingIsName => text_is("thing", &is_name),
            Condition::ThingIsReadied => {
                text_is("thing", &|name| one_is("a", &|id| has_readied(campaign, id, name)))
            }
            Condition::ReasonUsesNothingUp => text_is("reason", &|words| {
                !words.to_lowercase().split(' ').any(|word| is_on_list(word, "used_up"))
            }),
            Condition::MoneyMayEarnXp => text_is("money", &is_large_sum) && !self.activities().is_empty(),
            Condition::TimeIsShort => text_is("time", &|time| is_at_most_an_hour(campaign, time)),
            Condition::RestIsListOfNumbers => text_is("rest", &is_list_of_numbers),
        }
    }

    /// Whether the sentence plainly holds for each of its subjects. "The party pays 10 gp" may give a total.
    fn is_about_each(&self) -> bool {
        self.only("a").is_some() || self.has_word(|word| matches!(word, "each" | "everyone" | "everybody"))
    }

    /// The things on which the class of the one character in the `a` slot earns XP by spending.
    fn activities(&self) -> &[String] {
        let campaign = self.campaign();
        let character = self.only("a").and_then(|id| campaign.characters.get(&id));
        character.map_or(&[], |character| &campaign.rules.race_and_class(campaign, character).1.activities)
    }

    fn is_activity(&self, words: &str) -> bool {
        let bare = |words: &str| text::singular(text::without_leading(words, &["a", "an", "the", "some"]));
        let lists = self.activities().iter().flat_map(|activity| activity.split(" and "));
        text::find_exact(&bare(words), lists.flat_map(|list| list.split(", ")).map(bare)).is_some()
    }
}

fn has_potion(campaign: &Campaign, id: Id) -> bool {
    campaign.pack(id).is_ok_and(|pack| pack.gear.items().any(|item| item.kind == ItemKind::Potion))
}

fn has_readied(campaign: &Campaign, id: Id, name: &str) -> bool {
    let Ok(pack) = campaign.pack(id) else { return false };
    text::find("item", name, pack.gear.items().filter(|item| item.is_equipped())).is_ok()
}

fn is_penniless_monster(campaign: &Campaign, id: Id) -> bool {
    campaign.monster(id).is_some()
        && campaign.pack(id).is_ok_and(|pack| pack.purse.total() == Money::default())
}

fn is_name(words: &str) -> bool {
    let Some((_, last)) = words.rsplit_once(' ') else { return true };
    words.starts_with(char::is_uppercase) && last.starts_with(char::is_uppercase)
}

fn is_large_sum(money: &str) -> bool {
    money.parse::<Money>().is_ok_and(|sum| sum >= Money::gp(LARGE_SUM_IN_GP))
}

fn is_at_most_an_hour(campaign: &Campaign, time: &str) -> bool {
    let Ok(span) = time.parse::<TimeSpan>() else { return false };
    let unit_seconds = span.unit_seconds(campaign.settings.round_seconds.get());
    span.count.constant().is_some_and(|count| count.saturating_mul(unit_seconds) <= HOUR)
}

fn is_list_of_numbers(list: &str) -> bool {
    list.contains(", ")
        && list.split([' ', ',']).all(|word| matches!(word, "" | "and") || word.parse::<u32>().is_ok())
}
