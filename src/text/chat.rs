//! Splits text that was copied from a chat or from mail into its lines, without their times and headers.
//!
//! A header is known by its time. It either begins a line, as in WhatsApp, or stands on a line of its own with the
//! sender, as in Discord, Telegram and mail. A name before a colon is left in the text, because only the caller
//! knows who is who.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{SharedSort, harmless, with_line_feeds};

const MONTHS: &str = "january february march april may june july august september october november december";
/// The words that a time may hold besides its numbers and its month. Each may be cut to three letters.
const OTHER_TIME_WORDS: &str =
    "monday tuesday wednesday thursday friday saturday sunday today yesterday at gmt utc";
const WORDS_BEFORE_TIME: &str = "maybe about around by until till say or from after before ok yes no so";
const MAIL_HEADERS: [&str; 5] = ["To", "Cc", "Bcc", "Subject", "Reply-To"];
/// A mail's line of at least this many characters is taken to run on into the next.
const WRAPPED_LENGTH: usize = 62;
/// No header is longer than this many bytes.
const LONGEST_HEADER: usize = 120;

/// When a line was sent, as far as its header says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SentAt {
    /// The day, the month and the year of the century in rising order, since phones differ in their order.
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minute_of_day: Option<u16>,
}

impl SentAt {
    /// Whether the two may be within so many minutes of each other.
    pub fn may_be_within(self, minutes: u16, other: Self) -> bool {
        const MINUTES_IN_DAY: u16 = 24 * 60;
        let may_be_same_day = self.date.zip(other.date).is_none_or(|(one, other)| one == other);
        let Some(apart) = self.minute_of_day.zip(other.minute_of_day).map(|(one, other)| one.abs_diff(other))
        else {
            return may_be_same_day;
        };
        let may_span_midnight = minutes > 0 && MINUTES_IN_DAY.saturating_sub(apart) <= minutes;
        may_span_midnight || (may_be_same_day && apart <= minutes)
    }

    pub fn surely_is(self, other: Self) -> bool {
        self.minute_of_day.is_some() && other.minute_of_day.is_some() && self.may_be_within(0, other)
    }

    /// Reads text that is nothing but a time of day, with or without a date.
    fn read(text: &str) -> Option<Self> {
        if text.len() > LONGEST_HEADER || !text.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let text = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
        let (mut time, mut date, mut half_of_day) = (None, Vec::new(), None);
        for word in text.split([' ', ',', '[', ']', '(', ')']).filter(|word| !word.is_empty()) {
            let figures = word.strip_suffix("am").or(word.strip_suffix("pm")).unwrap_or(word);
            if figures != word {
                half_of_day = Some(u16::from(word.ends_with("pm")));
            }
            let numbers: Option<Vec<u16>> = figures
                .split([':', '/', '.', '-'])
                .filter(|part| !part.is_empty())
                .map(|part| part.parse().ok())
                .collect();
            let is_start_of = |known: &str| known == word || (word.len() == 3 && known.starts_with(word));
            match numbers.as_deref() {
                // This is the offset of a time zone.
                Some(_) if time.is_some() && word.starts_with(['+', '-']) => {}
                Some(&[hour, minute, ..]) if word.contains(':') => time = Some((hour, minute)),
                Some(&[hour, minute]) if word.contains('.') && date.len() == 3 => time = Some((hour, minute)),
                Some(numbers) => date.extend(numbers.iter().map(|number| (number % 100) as u8)),
                None if OTHER_TIME_WORDS.split(' ').any(is_start_of) => {}
                None => date.push(MONTHS.split(' ').position(is_start_of)? as u8 + 1),
            }
        }
        let (hour, minute) = time.filter(|(hour, minute)| *hour < 24 && *minute < 60)?;
        let hour = half_of_day.map_or(hour, |half| hour % 12 + 12 * half);
        date.shared_sort();
        Some(Self { date: date.try_into().ok(), minute_of_day: Some(hour * 60 + minute) })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChatLine {
    /// The line's number in the text, counted from 1.
    pub number: usize,
    /// The sender that a header on a line of its own has named.
    pub sender: Option<String>,
    pub sent: SentAt,
    /// Whether a header came between this line and the one before.
    pub begins_post: bool,
    /// Whether the line quotes an earlier post.
    pub is_quoted: bool,
    pub text: String,
}

/// Undoes what phones do to typed text, and drops the invisible marks that chat programs add.
fn plain(line: &str) -> String {
    let plain_letter = |letter: char| match letter {
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '`' => None,
        '\u{a0}' | '\u{202f}' | '\u{2009}' => Some(' '),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        _ => Some(letter),
    };
    let line: String = harmless(line).nfc().filter_map(plain_letter).collect();
    line.trim().trim_end_matches("<This message was edited>").trim_end_matches("(edited)").trim().to_owned()
}

/// Reads `[TIME] rest` or `TIME - rest`, or a time alone.
fn leading_time(line: &str) -> Option<(SentAt, &str)> {
    let (time, rest) = match line.strip_prefix('[') {
        Some(inside) => inside.split_once(']')?,
        None => line.split_once(" - ").or(line.split_once(" – ")).unwrap_or((line, "")),
    };
    Some((SentAt::read(time)?, rest.trim()))
}

/// Reads a line that is only a sender and a time, such as `Ada — Today at 21:15`.
fn sender_and_time(line: &str) -> Option<(&str, SentAt)> {
    let read = |(sender, time)| Some((str::trim(sender), SentAt::read(time)?));
    // With only a space between the two, "bedtime at 22:00" and "maybe 19:30" must not pass for headers.
    let is_talk = |word: &str| WORDS_BEFORE_TIME.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
    let spaced = line.split_once(' ').filter(|(first, time)| !time.starts_with("at ") && !is_talk(first));
    let mut splits = ["—", " - ", ", [", " [", "  "].into_iter().filter_map(|mark| line.rsplit_once(mark));
    splits.find_map(read).or_else(|| read(spaced?)).filter(|(sender, _)| !sender.contains(':'))
}

/// The lines of a chat that hold any text of their own. A line that was broken off is joined to its end.
pub fn chat_lines(chat: &str) -> Vec<ChatLine> {
    let mut lines: Vec<ChatLine> = Vec::new();
    let mut next = ChatLine { begins_post: true, ..ChatLine::default() };
    let (mut is_mail, mut runs_on) = (false, false);
    for (line, number) in with_line_feeds(chat).lines().map(plain).zip(1..) {
        let mut text = line.as_str();
        let follows_on = std::mem::take(&mut runs_on);
        match line.split_once(": ").unwrap_or_default() {
            ("From", sender) => {
                let name = sender.split('<').next().unwrap_or_default().trim_matches([' ', '"']);
                next = ChatLine { sender: Some(name.to_owned()), begins_post: true, ..ChatLine::default() };
                is_mail = true;
                continue;
            }
            ("Date" | "Sent", time) if is_mail => {
                next.sent = SentAt::read(time).unwrap_or_default();
                continue;
            }
            (key, _) if is_mail && MAIL_HEADERS.contains(&key) => continue,
            _ => {}
        }
        if let Some((sent, rest)) = leading_time(&line) {
            // Discord puts a bare time before a sender's later posts. A date before text begins anyone's.
            let sender = next.sender.filter(|_| sent.date.is_none() || rest.is_empty());
            next = ChatLine { sender, sent, begins_post: true, ..ChatLine::default() };
            (text, is_mail) = (rest, false);
        } else if let Some((sender, sent)) = sender_and_time(&line) {
            let sender = (!sender.is_empty()).then(|| sender.to_owned());
            next = ChatLine { sender, sent, begins_post: true, ..ChatLine::default() };
            (text, is_mail) = ("", false);
        }
        let unquoted = text.trim_start_matches(['>', ' ']);
        let is_quoted = unquoted != text;
        match lines.last_mut() {
            _ if unquoted.is_empty() => continue,
            Some(last) if follows_on && !next.begins_post && last.is_quoted == is_quoted => {
                last.text = format!("{} {unquoted}", std::mem::take(&mut last.text));
            }
            _ => lines.push(ChatLine { number, is_quoted, text: unquoted.to_owned(), ..next.clone() }),
        }
        next.begins_post = false;
        // Only a line that could be part of a list runs on, and a greeting such as "Hi all," is none.
        let is_listing =
            lines.last().is_some_and(|last| last.text.len() < 2_000 && last.text.contains([':', ';']));
        let is_cut = unquoted.ends_with(';')
            || (is_mail
                && unquoted.chars().count() >= WRAPPED_LENGTH
                && !unquoted.ends_with(['.', '!', '?', ':']));
        runs_on = is_listing && is_cut;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_is_read_alike_from_each_programs_header() {
        let expected = SentAt { date: Some([12, 26, 30]), minute_of_day: Some(21 * 60 + 15) };
        for chat in [
            "[30/12/2026, 21:15:07] Ada: level",
            "\u{200e}[9:15\u{202f}PM, 12/30/2026] Ada: level",
            "30.12.26, 21.15 - Ada: level",
            "[2026-12-30 21:15] Ada: level",
            "Ada — 12/30/2026 9:15 p.m.\nlevel",
            "Ada, [30.12.2026 21:15]\nlevel",
            "From: Ada <ada@example.org>\nDate: Wed, 30 Dec 2026 21:15:00 +0100\nSubject: Brom\n\nlevel",
        ] {
            let [line] = &chat_lines(chat)[..] else { panic!("{chat}") };
            let whole =
                line.sender.iter().map(|sender| format!("{sender}: ")).collect::<String>() + &line.text;
            assert_eq!((line.sent, whole.as_str()), (expected, "Ada: level"), "{chat}");
        }
    }

    #[test]
    fn talk_of_a_time_is_no_header() {
        let lines = chat_lines("Ada — Today at 21:15\nsee you at 19:30\nDinner at 18:00\nmaybe 19:30\nlevel");
        assert_eq!((lines.len(), lines[3].sender.as_deref()), (4, Some("Ada")));
    }

    #[test]
    fn two_minutes_may_span_midnight() {
        let lines = chat_lines("[30/12/2026, 23:59] Ada: level\n[31/12/2026, 00:01] Ada: level");
        assert!(
            lines[0].sent.may_be_within(2, lines[1].sent) && !lines[0].sent.may_be_within(1, lines[1].sent)
        );
    }
}
