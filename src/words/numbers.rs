//! Numbers in words.

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                     fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// "three", "twenty-five", "a dozen", "two hundred".
pub fn number(text: &str) -> Option<i64> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let place = |list: &str, word: &str| Some(list.split(' ').position(|own| own == word)? as i64);
    let tens = |word| Some(20 + 10 * place(TENS, word)?);
    let small = |words: &[&str]| match *words {
        [word] => place(UNITS, word).or_else(|| place(TENS, word).map(|ten| 20 + 10 * ten)),
        _ => None,
    };
    let (many, size) = match words.split_last()? {
        (&("dozen" | "doz" | "doz."), many) => (many, 12),
        (&"hundred", many) => (many, 100),
        (&"thousand", many) => (many, 1_000),
        _ => (&words[..], 1),
    };
    let many = match *many {
        [] | ["a"] if size > 1 => 1,
        ["half"] | ["half", "a"] | ["a", "half"] if size > 1 => return Some(size / 2),
        [digits] if size > 1 && digits.len() < 4 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            digits.parse().ok()?
        }
        [ten, unit] => tens(ten)? + small(&[unit]).filter(|unit| (1..10).contains(unit))?,
        _ => small(many)?,
    };
    Some(many * size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_in_words() {
        for (text, value) in [
            ("Two", 2),
            ("nineteen", 19),
            ("twenty-five", 25),
            ("a dozen", 12),
            ("2 doz.", 24),
            ("half a dozen", 6),
            ("three hundred", 300),
        ] {
            assert_eq!(number(text), Some(value));
        }
        for text in ["", "a", "two three", "twenty ten", "two-handed"] {
            assert_eq!(number(text), None, "{text}");
        }
    }
}
