//! Chooses the refusal for a line that works neither as a command nor as table talk.
//!
//! Such a line has failed in several ways at once, and only one reason is shown. `RefusedLine::explain` lists the
//! explanations in order, and the first that applies is given. Nothing here changes the campaign.

use super::{
    Among, Word,
    help::nearest_command,
    interpret::{Interpreted, interpret},
    parse::find_command,
    perform::{Request, goes_through, play_command, read_request, verbs},
    rewording::rewordings,
    split_words,
    talk::respelled,
};
use crate::core::{
    engine::{Asking, prelude::*},
    model::Viewer,
};

const NOT_UNDERSTOOD: &str = "That was not understood, so nothing is done. Say one thing plainly, or look for its command with: help WORD";
/// A line that starts with one of these words has a subject, although the word names nobody.
const VAGUE_SUBJECTS: &[&str] = &["we", "they", "the"];
/// A line of this many words or more is taken for a sentence, and a shorter one for a mistyped command.
const WORDS_IN_SENTENCE: usize = 3;

pub(super) struct RefusedLine<'a> {
    campaign: &'a Campaign,
    viewer: Viewer,
    line: &'a str,
    words: Vec<Word>,
    /// Why the line was refused as a command.
    as_command: Refusal,
    /// The command that the line stands for as table talk, if any, and why that was refused.
    as_talk: Option<(String, Refusal)>,
}

impl<'a> RefusedLine<'a> {
    pub(super) fn new(
        campaign: &'a Campaign,
        viewer: Viewer,
        line: &'a str,
        as_command: Refusal,
        as_talk: Option<(String, Refusal)>,
    ) -> Self {
        Self { campaign, viewer, line, words: split_words(line), as_command, as_talk }
    }

    pub(super) fn explain(&self) -> Refusal {
        self.command_with_words_in_order()
            .or_else(|| self.fight_not_begun())
            .or_else(|| self.refused_talk())
            .or_else(|| self.refused_command())
            .or_else(|| self.unknown_sentence())
            .unwrap_or_else(|| self.with_likely_line(self.line, self.as_command.clone()))
    }

    fn preview(&self, line: &str) -> Request {
        Request { viewer: self.viewer, ..Request::new(line, Asking::Preview) }
    }

    /// Whether every word of a line has its place in a command, whatever the rules then say to that command.
    fn is_whole_command(&self, line: &str) -> bool {
        read_request(self.campaign, &self.preview(line)).is_ok()
    }

    /// The name of the command that the line begins with.
    fn verb(&self) -> Result<&'static str, Refusal> {
        Ok(find_command(self.campaign.rules, self.viewer, &self.words)?.0.verb.name)
    }

    /// A command whose words only had to be put in order is refused for its own reason.
    fn command_with_words_in_order(&self) -> Option<Refusal> {
        let in_order = respelled(self.line);
        if self.is_whole_command(self.line) || !self.is_whole_command(&in_order) {
            return None;
        }
        Some(play_command(self.campaign, &self.preview(&in_order)).err().unwrap_or(self.as_command.clone()))
    }

    /// The creatures of the party's place can do nothing until their fight has begun, so a sentence that names them
    /// gets an offer to begin it.
    fn fight_not_begun(&self) -> Option<Refusal> {
        if self.verb().is_ok() || self.as_talk.is_some() || self.campaign.fight.is_some() {
            return None;
        }
        let (foes, _) = self.campaign.foes_in(self.campaign.here()?)?;
        let singular = |word: &str| text::singular(&text::fold(word));
        let nouns = foes.split([' ', ',']).filter(|word| word.starts_with(char::is_uppercase));
        let nouns = nouns.map(singular).collect_vec();
        self.words.iter().any(|word| nouns.contains(&singular(&word.text))).then(|| Refusal::Likely {
            reason: format!("No fight has begun with {foes}, so nothing is done."),
            line: "fight here".into(),
        })
    }

    /// A sentence is refused for the reason of the command that it stands for. If it also begins with a command,
    /// that holds only where it stands for a different one, as "end session" does.
    fn refused_talk(&self) -> Option<Refusal> {
        let (command, refusal) = self.as_talk.as_ref()?;
        if let Ok(verb) = self.verb() {
            let meant = read_request(self.campaign, &self.preview(command)).ok()?.command.verb.name;
            if meant == verb || !matches!(refusal, Refusal::Rule(_)) || self.is_whole_command(self.line) {
                return None;
            }
        }
        Some(self.with_likely_line(command, refusal.clone()))
    }

    /// A command keeps its own reason if all its words were understood, or if it is not this player's to give.
    fn refused_command(&self) -> Option<Refusal> {
        let is_forbidden = self.viewer != Viewer::Referee && matches!(self.verb(), Err(Refusal::Rule(_)));
        (is_forbidden || self.is_whole_command(self.line)).then(|| self.as_command.clone())
    }

    /// Explains a line of several words that begins with no command, by what its first word may be.
    fn unknown_sentence(&self) -> Option<Refusal> {
        let [first, _, ..] = &self.words[..] else { return None };
        if self.verb().is_ok() {
            return None;
        }
        let subject = self.campaign.who(&first.text, Among::Anything);
        let has_subject = subject.is_ok() || first.is_any(VAGUE_SUBJECTS);
        let nearest = self.nearest_command(has_subject);
        let is_sentence = self.words.len() >= WORDS_IN_SENTENCE;
        match subject {
            Err(misspelt) if is_misspelling(&misspelt) => {
                return match self.with_likely_line(self.line, misspelt) {
                    likely @ Refusal::Likely { .. } => Some(likely),
                    _ => nearest,
                };
            }
            // In a fight, this refusal says whom "everyone" could mean.
            Err(rule @ Refusal::Rule(_)) if first.is_any(&["everyone", "everybody"]) => return Some(rule),
            _ => {}
        }
        let may_be_misspelt_command = is_misspelling(&self.as_command);
        if nearest.is_some() && (is_sentence || !may_be_misspelt_command) {
            return nearest;
        }
        let names_several = matches!(subject, Err(Refusal::Name(text::LookupError::Ambiguous { .. })));
        if has_subject || (is_sentence && names_several) {
            return Some(Refusal::Rule(NOT_UNDERSTOOD.into()));
        }
        (is_sentence && !may_be_misspelt_command).then(|| {
            Refusal::Rule(format!(
                "That was not understood, and no command or creature is called '{}'. Nothing is done.",
                text::excerpt(&first.text)
            ))
        })
    }

    /// Names the command that the line's verb is closest to. The verb is among the first three words if the line has
    /// a subject, and is otherwise the first word.
    fn nearest_command(&self, has_subject: bool) -> Option<Refusal> {
        let opening = self.words.iter().take(if has_subject { 3 } else { 1 });
        nearest_command(&verbs(self.campaign.rules, self.viewer), opening).map(Refusal::Rule)
    }

    /// Adds to a refusal the first rewording of `line` that would finish, or get as far as rolling dice.
    fn with_likely_line(&self, line: &str, refusal: Refusal) -> Refusal {
        let works = |line: &String| {
            let request = self.preview(line);
            goes_through(&play_command(self.campaign, &request))
                || matches!(interpret(self.campaign, &request, line), Interpreted::Played(played) if goes_through(&played))
        };
        match rewordings(self.campaign.rules, self.viewer, line, &refusal).into_iter().find(works) {
            Some(line) => Refusal::Likely { reason: refusal.to_string(), line },
            None => refusal,
        }
    }
}

fn is_misspelling(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Name(miss) if miss.misspelling().is_some())
}
