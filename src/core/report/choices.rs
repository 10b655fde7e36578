//! What a character can do between games, in the form that the players' page offers it.
//!
//! The page holds no rules, so each choice comes with its figures and with the words that a message needs for it.
//! A level's choices are found by playing `level` with every answer in turn, so they are the wizard's own questions.
//! That is done in the character's `home`: a small campaign that holds only them, as their player may know them.

use serde::Serialize;

use crate::{
    core::{
        commands::party::levels,
        engine::{Answer, Asked, Asking, Given, OnSale, Question, XpPrice},
        language::{self, Request, prelude::*, quote, quote_list_entry},
        model::Viewer,
    },
    values::dice::Stream,
};

/// The most levels that one message is offered.
const MOST_LEVELS: usize = 5;
const SALE: &str = "sell valuables";

#[derive(Clone, Debug, Default, Serialize)]
pub struct HomeChoices {
    purse: Price,
    levels: Vec<LevelOffer>,
    xp_prices: Vec<XpPrice>,
    /// The XP that must be bought before the first of `levels` can be taken. It is 0 if the level is already
    /// earned, and also if the character cannot afford it.
    xp_short: i64,
    /// What selling all the character's treasure would bring, and the sentence that says what it is.
    sale: Option<(Price, String)>,
    /// The price list by its groups.
    shop: Vec<(String, Vec<Ware>)>,
    /// A message that would work as it stands, without the name before it.
    example: String,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Price {
    copper: i64,
    text: String,
}

impl From<Money> for Price {
    fn from(money: Money) -> Self {
        Self { copper: money.copper(), text: money.to_string() }
    }
}

#[derive(Clone, Debug, Serialize)]
struct Ware {
    label: String,
    about: String,
    price: Price,
    /// A message buys one bundle with this count and then `words`.
    count: i64,
    words: String,
}

#[derive(Clone, Debug, Default, Serialize)]
struct LevelOffer {
    level: i64,
    /// The count and the sides of the hit dice, if the level has any to roll.
    dice: Option<(u32, u32)>,
    /// What else is rolled, by the program.
    later_rolls: Vec<String>,
    questions: Vec<LevelQuestion>,
    /// The rule set's own words about the hit dice.
    about_dice: String,
    /// The level with its first choices, as a message would have it.
    example: String,
}

#[derive(Clone, Debug, Serialize)]
struct LevelQuestion {
    field: &'static str,
    prompt: String,
    /// Whether the player may leave the question unanswered, and choose at a later time.
    may_wait: bool,
    options: Vec<LevelOption>,
}

#[derive(Clone, Debug, Serialize)]
struct LevelOption {
    label: String,
    note: String,
    words: String,
    /// The answers to the question before, by their words, after which this option is open. Empty means all.
    after: Vec<String>,
}

impl LevelOffer {
    /// Notes a choice that is asked after the answer `previous`, and returns each answer to it with its words.
    fn note_choice(
        &mut self,
        question: &Question,
        choices: &[Choice],
        previous: &str,
    ) -> Vec<(Given, String)> {
        let Some(field) = levels::field_for(&question.key.0) else { return Vec::new() };
        if self.questions.iter().all(|known| known.field != field) {
            let may_wait = choices.iter().any(|choice| choice.value.is_none());
            self.questions.push(LevelQuestion {
                field,
                prompt: question.prompt.clone(),
                may_wait,
                options: Vec::new(),
            });
        }
        let Some(known) = self.questions.iter_mut().find(|known| known.field == field) else {
            return Vec::new();
        };
        let mut answers = Vec::new();
        for Choice { value, label, note, .. } in
            choices.iter().filter(|choice| choice.value.is_some()).cloned()
        {
            let words = format!("{field}={}", quote(&label));
            match known.options.iter_mut().find(|option| option.words == words) {
                Some(option) if option.after.iter().any(|earlier| earlier == previous) => {}
                Some(option) => option.after.push(previous.to_owned()),
                None => known.options.push(LevelOption {
                    label,
                    note,
                    words: words.clone(),
                    after: vec![previous.to_owned()],
                }),
            }
            answers.push((Given::Picked(value), words));
        }
        answers
    }

    /// Plays on from these answers in every way, and returns the campaign that the first answers lead to.
    fn explore(&mut self, home: &Campaign, request: &Request, previous: &str) -> Option<Campaign> {
        let (levelled, outcome) = language::apply(home, request).ok()?;
        let Some(question) = outcome.question else { return Some(levelled) };
        let answers = match &question.asked {
            Asked::Choice { choices, .. } => self.note_choice(&question, choices, previous),
            Asked::Roll { pool, .. } => {
                // A message can state the hit dice only if they are the level's first question. Each rule set asks
                // for them under a key that begins with "hit-".
                if request.answers.is_empty() && question.key.0.starts_with("hit-") {
                    self.dice = Some((pool.count, pool.sides)).filter(|_| pool.count > 0);
                    self.about_dice = home.rules.about_level_dice().to_owned();
                } else if !self.later_rolls.contains(&question.prompt) {
                    self.later_rolls.push(question.prompt.clone());
                }
                // An empty answer lets the program roll.
                vec![(Given::Typed(String::new()), previous.to_owned())]
            }
            Asked::Basket(_) => Vec::new(),
        };
        let mut first = None;
        for (given, words) in answers {
            let mut request = request.clone();
            request.answers.push(Answer { key: question.key.clone(), given });
            // Every answer is explored, since each may add questions and options.
            let levelled = self.explore(home, &request, &words);
            first = first.or(levelled);
        }
        first
    }

    /// Drops the conditions that always hold, and any choice that may wait and that an `earlier` level offers.
    ///
    /// The questions are taken for one chain, in the order in which `explore` met them. An option that follows as many
    /// answers as the question before has is always open. One that only some branches ask keeps its conditions.
    fn tidy(&mut self, earlier: &[Self]) {
        let offered_earlier = |words: &str| {
            let questions = earlier.iter().flat_map(|level| &level.questions);
            questions.flat_map(|question| &question.options).any(|option| option.words == words)
        };
        // The first question follows one answer, which is the empty one that `explore` starts from.
        let mut previous_count = 1;
        for question in &mut self.questions {
            for option in &mut question.options {
                let follows_every_answer = option.after.len() >= previous_count;
                if follows_every_answer {
                    option.after.clear();
                }
            }
            previous_count = question.options.len();
            question.options.retain(|option| !question.may_wait || !offered_earlier(&option.words));
        }
        self.questions.retain(|question| !question.options.is_empty());
    }

    /// The level as a message, with the first option of each question that cannot wait. Those options go together,
    /// because `explore` notes them on its first way down.
    fn with_first_choices(&self) -> String {
        let needed = self.questions.iter().filter(|question| !question.may_wait);
        let words = needed.filter_map(|question| Some(format!(" {}", question.options.first()?.words)));
        format!("{} to {}{}", levels::LEVEL, self.level, words.collect::<String>())
    }
}

fn request(id: Id, line: &str, asking: Asking) -> Request {
    Request { viewer: Viewer::Player(id), dice: Some(Stream::new(0)), ..Request::new(line, asking) }
}

fn level_offers(mut home: Campaign, id: Id) -> Vec<LevelOffer> {
    let mut offers = Vec::new();
    while offers.len() < MOST_LEVELS {
        let mut offer = LevelOffer::default();
        let Some(after) = offer.explore(&home, &request(id, levels::LEVEL, Asking::Everything), "") else {
            break;
        };
        offer.level = after.character(id).map_or(0, |character| after.rules.summary(&after, character).level);
        offer.tidy(&offers);
        offer.example = offer.with_first_choices();
        offers.push(offer);
        home = after;
    }
    offers
}

fn shop(home: &Campaign, id: Id) -> Vec<(String, Vec<Ware>)> {
    let mut groups: Vec<(String, Vec<Ware>)> = Vec::new();
    for on_sale in home.stock(Some(id), home.rules.price_factor(home, Some(id))).wares {
        let count = on_sale.bundle.count.get();
        let OnSale { name, group, price, bundle, about, usable, .. } = on_sale;
        let words = quote_list_entry(&if count > 1 { text::plural(&name) } else { name });
        let ware = Ware { label: bundle.label(), about, price: price.into(), count, words };
        let group = if usable { group } else { "What the class cannot use".into() };
        match groups.iter_mut().find(|(known, _)| *known == group) {
            Some((_, wares)) => wares.push(ware),
            None => groups.push((group, vec![ware])),
        }
    }
    groups
}

fn copper_of(campaign: &Campaign, id: Id) -> i64 {
    campaign.pack(id).map_or(0, |pack| pack.purse.total().copper())
}

/// What selling the character's treasure would bring in, and the sentence that tells of it.
fn sale_offer(home: &Campaign, id: Id) -> Option<(Price, String)> {
    let (after, outcome) = language::apply(home, &request(id, SALE, Asking::Never)).ok()?;
    let told = outcome.seen_by(Viewer::Players).events.into_iter().next().map(|event| event.text);
    Some((Money::cp(copper_of(&after, id) - copper_of(home, id)).into(), told.unwrap_or_default()))
}

impl HomeChoices {
    /// The choices of a living character who is no mere hireling.
    pub fn of(campaign: &Campaign, id: Id) -> Option<Self> {
        let is_active = campaign.character(id).ok()?.is_alive() && !campaign.is_hireling(id);
        let mut home = campaign.home_of(id).ok().filter(|_| is_active)?;
        let purse = copper_of(&home, id);
        let sale = sale_offer(&home, id);
        let shop = shop(&home, id);
        let most_gold = Money::cp(purse + sale.as_ref().map_or(0, |(price, _)| price.copper));
        let (xp_prices, xp_to_next_level) = home.rules.xp_prices(&home, home.character(id).ok()?);
        let buys_level = |price: &&XpPrice| price.gp_for_level.is_some_and(|gp| Money::gp(gp) <= most_gold);
        let affordable_price = xp_prices.iter().find(buys_level).cloned();
        let xp_short = if affordable_price.is_some() { xp_to_next_level.unwrap_or(0) } else { 0 };
        // If gold could buy the next level, the XP is given on this copy, to learn what that level would ask.
        if xp_short > 0 {
            let award = Request::new(format!("xp {} {xp_short}", home.typed_name(id)), Asking::Never);
            home = language::play(&home, &award).ok()?.0;
        }
        let levels = level_offers(home, id);
        let level_price = if xp_short > 0 { affordable_price } else { None };
        let mut choices = Self {
            purse: Money::cp(purse).into(),
            levels,
            xp_prices,
            xp_short,
            sale,
            shop,
            example: String::new(),
        };
        choices.example = choices.example_message(level_price.as_ref());
        Some(choices)
    }

    /// A message that the player could send. It buys a level at `level_price`, or else something from the shop.
    fn example_message(&self, level_price: Option<&XpPrice>) -> String {
        let mut orders = Vec::new();
        let mut wares = self.shop.iter().flat_map(|(_, wares)| wares);
        if let Some(price) = level_price {
            let purpose = price.purposes.first().map(|purpose| format!(" on {}", quote(purpose)));
            orders.extend(self.sale.iter().map(|_| SALE.to_owned()));
            orders.push(format!(
                "{} {}{}",
                price.verb,
                price.gp_for_level.unwrap_or(0),
                purpose.unwrap_or_default()
            ));
        } else if let Some(ware) = wares.find(|ware| ware.count > 1 && ware.price.copper <= self.purse.copper)
        {
            orders.push(format!("buy {} {}", ware.count, ware.words));
        }
        orders.extend(self.levels.first().map(|offer| offer.example.clone()));
        orders.join("; ")
    }
}
