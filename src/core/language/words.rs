//! Splits a typed line into words, and quotes text so that it reads back. Only double quotes group words, and
//! inside them `""` is one quote.

use crate::text::CollectVec;

/// A word, or a `key=value` pair.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// The key of a `key=value` pair, in lower case and with hyphens for underscores.
    pub key: Option<String>,
    /// The word or the pair's value, without its quotes.
    pub text: String,
    pub quoted: bool,
    /// The byte offset in the line at which the word begins, with its key and quotes.
    pub start: usize,
    pub end: usize,
    /// Whether a field stood just before this word, which may therefore be meant as part of its value.
    /// `key_values` sets this.
    pub after_field: bool,
}

impl Word {
    /// Whether this is the given keyword, typed bare.
    pub fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.key.is_none() && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub fn any_quoted(words: &[Self]) -> bool {
        words.iter().any(|word| word.quoted)
    }
}

fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”' | '„')
}

fn is_key(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphabetic() || c == '-' || c == '_')
}

fn key_of(text: &str) -> String {
    text.to_ascii_lowercase().replace('_', "-")
}

/// Splits a line at white space outside quotes. A quote that is left open runs to the end of the line.
pub fn split_words(line: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut letters = line.char_indices().peekable();
    while let Some(&(start, first)) = letters.peek() {
        if first.is_whitespace() {
            letters.next();
            continue;
        }
        let mut word = Word { start, ..Word::default() };
        let mut in_quotes = false;
        while let Some((_, letter)) = letters.next_if(|(_, letter)| in_quotes || !letter.is_whitespace()) {
            match letter {
                _ if is_quote(letter) && in_quotes => match letters.next_if(|(_, next)| *next == letter) {
                    Some(_) => word.text.push(letter),
                    None => in_quotes = false,
                },
                // A quote opens only at the start of a word or a list entry, so `12"` keeps its inch mark.
                _ if is_quote(letter) && (word.text.is_empty() || word.text.ends_with(',')) => {
                    in_quotes = true;
                    word.quoted = true;
                }
                '=' if !word.quoted && word.key.is_none() && is_key(&word.text) => {
                    word.key = Some(key_of(&std::mem::take(&mut word.text)));
                }
                _ => word.text.push(letter),
            }
        }
        word.end = letters.peek().map_or(line.len(), |(offset, _)| *offset);
        // `str = 17` and `str= 17` are `str=17`.
        match words.last_mut() {
            Some(last) if word.is("=") && !last.quoted && last.key.is_none() && is_key(&last.text) => {
                last.key = Some(key_of(&std::mem::take(&mut last.text)));
                last.end = word.end;
            }
            Some(last)
                if last.key.is_some() && last.text.is_empty() && !last.quoted && word.key.is_none() =>
            {
                last.text = word.text;
                last.quoted = word.quoted;
                last.end = word.end;
            }
            _ => words.push(word),
        }
    }
    words
}

/// The words' texts with single spaces between them, and without keys or quotes.
pub fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect_vec().join(" ")
}

/// Splits at commas and semicolons, except inside quotes or brackets, or between thousands.
pub fn split_list(text: &str) -> Vec<&str> {
    let (mut in_quotes, mut in_brackets) = (false, false);
    let mut parts = Vec::new();
    let mut start = 0;
    for (offset, letter) in text.char_indices() {
        in_quotes ^= is_quote(letter);
        in_brackets = letter == '(' || (in_brackets && letter != ')');
        let separates_thousands = || {
            let digits = text[offset + 1..].chars().take_while(char::is_ascii_digit).count();
            digits == 3 && text[..offset].ends_with(|c: char| c.is_ascii_digit())
        };
        if (letter == ';' || (letter == ',' && !separates_thousands())) && !in_quotes && !in_brackets {
            parts.push(&text[start..offset]);
            start = offset + 1;
        }
    }
    parts.push(&text[start..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect_vec()
}

/// Writes text so that it reads back as one word.
pub fn quote(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-'’".contains(c)) {
        return text.to_owned();
    }
    let doubled: String =
        text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_quote(c)))).collect();
    format!("\"{doubled}\"")
}

/// Writes one entry of a list so that it reads back as one.
pub fn quote_list_entry(text: &str) -> String {
    if text.contains(|c| ",;=#".contains(c) || is_quote(c)) { quote(text) } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(line: &str) -> Vec<String> {
        let show = |word: Word| word.key.map_or_else(String::new, |key| key + ":") + &word.text;
        split_words(line).into_iter().map(show).collect()
    }

    #[test]
    fn quotes_group_and_apostrophes_do_not() {
        assert_eq!(
            shown(r#" add  D'Arcy “Old Tom” Spells="a, b" 12" "#),
            ["add", "D'Arcy", "Old Tom", "spells:a, b", "12\""]
        );
        assert_eq!(
            shown("str = 17 dex= 9 notes= xp=1 =SUM(A1)"),
            ["str:17", "dex:9", "notes:", "xp:1", "=SUM(A1)"]
        );
    }

    #[test]
    fn quoted_text_reads_back() {
        for text in ["", "a b", "say \"hi\"", "\"", "a=b", "“x”", "one\ntwo"] {
            assert_eq!(shown(&quote(text)), [text]);
        }
    }

    #[test]
    fn lists_split_at_bare_commas() {
        assert_eq!(split_list(r#"1,000 rats, "a, b",, c"#), ["1,000 rats", "\"a, b\"", "c"]);
    }
}
