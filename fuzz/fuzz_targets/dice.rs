#![no_main]

use tenfoot::{
    core::{language::split_rolled, report::roll::StandaloneRoll},
    values::dice::{Expr, Rng, Stream},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, typed) = split_rolled(text);
    if let Ok(dice) = text.parse::<Expr>() {
        // How it was read must read the same again.
        if let Ok(again) = dice.to_string().parse::<Expr>() {
            assert_eq!(again.to_string(), dice.to_string());
        }
        let _ = StandaloneRoll::new(dice, typed, &mut Rng::new(Stream::new(1)));
    }
});
