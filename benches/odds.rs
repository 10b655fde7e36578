//! Exact odds, from the text of an expression to the chance of every total.

use tenfoot::values::dice::{Expr, Odds};

fn main() {
    divan::main();
}

#[divan::bench(args = ["4d6kh3", "100d6", "20d6kh10", "100d6!", "d100*d100"])]
fn odds(dice: &str) -> Odds {
    divan::black_box(dice).parse::<Expr>().unwrap().odds().unwrap()
}
