//! What someone owns in coin, and where it is.

use serde::{Deserialize, Serialize};

use crate::{
    text::{self, CollectVec},
    values::{
        Coin, Money,
        bounded::{Amount, is_default},
        refusal::Refusal,
    },
};

/// One owner's money, in three parts, because only coins that were found as treasure have weight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Purse {
    /// Starting gold, wages and change, which weigh nothing.
    pub pocket: Money,
    /// Treasure that is being carried, counted by kind of coin.
    #[serde(skip_serializing_if = "is_default")]
    found: FoundCoins,
    /// Money that was left in town, and can still be spent.
    #[serde(skip_serializing_if = "is_default")]
    pub stash: Money,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FoundCoins {
    gp: Amount,
    sp: Amount,
    cp: Amount,
}

impl Purse {
    pub fn with_pocket(pocket: Money) -> Self {
        Self { pocket, ..Self::default() }
    }

    fn pile(&mut self, coin: Coin) -> &mut Amount {
        match coin {
            Coin::Gold => &mut self.found.gp,
            Coin::Silver => &mut self.found.sp,
            Coin::Copper => &mut self.found.cp,
        }
    }

    /// The number of found coins of one kind.
    pub fn found(&self, coin: Coin) -> i64 {
        match coin {
            Coin::Gold => self.found.gp.get(),
            Coin::Silver => self.found.sp.get(),
            Coin::Copper => self.found.cp.get(),
        }
    }

    /// The number of found coins of all kinds, which is the purse's weight.
    pub fn found_coins(&self) -> i64 {
        Coin::ALL.iter().map(|coin| self.found(*coin)).sum()
    }

    fn found_worth(&self) -> Money {
        Money::cp(Coin::ALL.iter().map(|coin| self.found(*coin) * coin.copper_value()).sum())
    }

    pub fn total(&self) -> Money {
        Money::cp(self.pocket.copper() + self.found_worth().copper() + self.stash.copper())
    }

    pub fn add_found(&mut self, count: i64, coin: Coin) -> Result<(), Refusal> {
        Ok(self.pile(coin).try_shift(count)?)
    }

    /// Moves `amount` of the found coins to the stash, or else all of them, and returns what they were worth.
    pub fn stash_found(&mut self, amount: Option<Money>) -> Result<Money, Refusal> {
        let found = self.found_worth();
        let worth = amount.unwrap_or(found);
        if worth > found {
            return Err(Refusal::Rule(format!(
                "Only {found} of that is found coins. Other money weighs nothing."
            )));
        }
        self.take(worth);
        self.stash.add(worth)?;
        Ok(worth)
    }

    /// Takes up to `price`, and returns it as a purse. Found coins go first, from copper to gold, because
    /// that sheds the most weight. Then the pocket is used, and then the stash.
    pub fn take(&mut self, price: Money) -> Self {
        let mut taken = Self::default();
        let mut due = price.copper();
        for coin in [Coin::Copper, Coin::Silver, Coin::Gold] {
            let count = self.found(coin).min(due / coin.copper_value());
            self.pile(coin).shift(-count);
            taken.pile(coin).shift(count);
            due -= count * coin.copper_value();
        }
        // If the pocket cannot pay the rest, the smallest found coin is turned into change in the pocket.
        if due > self.pocket.copper()
            && let Some(coin) = [Coin::Silver, Coin::Gold].into_iter().find(|coin| self.found(*coin) > 0)
        {
            self.pile(coin).shift(-1);
            self.pocket = Money::cp(self.pocket.copper() + coin.copper_value());
        }
        for source in [&mut self.pocket, &mut self.stash] {
            let copper = source.copper().min(due);
            *source = Money::cp(source.copper() - copper);
            taken.pocket = Money::cp(taken.pocket.copper() + copper);
            due -= copper;
        }
        taken
    }

    pub fn merge(&mut self, other: &Self) -> Result<(), Refusal> {
        for &coin in Coin::ALL {
            self.add_found(other.found(coin), coin)?;
        }
        self.pocket.add(other.pocket)?;
        self.stash.add(other.stash)
    }

    /// A phrase for each pile of found coins and for the pocket, such as "30 sp".
    pub fn piles(&self) -> impl Iterator<Item = String> {
        self.found_piles().chain((self.pocket > Money::default()).then(|| self.pocket.to_string()))
    }

    fn found_piles(&self) -> impl Iterator<Item = String> {
        Coin::ALL
            .iter()
            .filter(|coin| self.found(**coin) > 0)
            .map(|coin| format!("{} {coin}", self.found(*coin)))
    }

    /// The found and stashed money in words. The text is empty if all the money is in the pocket.
    pub fn described(&self) -> String {
        let found =
            (self.found_coins() > 0).then(|| format!("{} found", text::listed(self.found_piles(), "and")));
        let stash = (self.stash > Money::default()).then(|| format!("{} stashed", self.stash));
        [found, stash].into_iter().flatten().collect_vec().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paying_never_loses_a_copper() {
        let mut full = Purse { pocket: Money::cp(3), stash: Money::cp(7), ..Purse::default() };
        for coin in Coin::ALL {
            full.add_found(2, *coin).unwrap();
        }
        for price in 0..=122 {
            let mut purse = full.clone();
            assert_eq!(purse.take(Money::cp(price)).total(), Money::cp(price));
            assert_eq!(purse.total(), Money::cp(122 - price));
        }
    }
}
