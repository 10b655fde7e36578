//! Turns each phrasing that matches a sentence into commands, by filling in its template.

use std::ops::Range;

use super::{filler::Filler, matching::Matcher, names::NameReader, phrasings::TALK, sentence::Sentence};
use crate::core::{engine::prelude::*, language::split_list, model::Viewer};

/// The commands that some words might stand for. Nearly always there is just one.
#[derive(Clone, PartialEq)]
pub struct Proposal {
    pub lines: Vec<String>,
    /// Who is supposed to act, if the words named nobody.
    pub supposed_actor: Option<Id>,
    pub may_name_new: bool,
    pub is_fallback: bool,
    /// Whether the words could well mean something else, so that the commands are only offered.
    pub is_guess: bool,
    /// The key of an optional question that the sentence has no wish to be asked.
    pub passed_question: Option<&'static str>,
}

impl Filler<'_> {
    /// Each list of commands that a phrasing's template can be filled to. One with `{each}` is repeated for each
    /// creature of the `many` slot, and one with `{entry}` for each entry of the list in the `rest` slot. `anyone` is the creature for `{anyone}`.
    fn commands(&self, template: &str, anyone: Option<Id>) -> Vec<Vec<String>> {
        if template.contains("{each}") {
            return vec![
                self.ids("many").into_iter().flat_map(|id| self.fill(template, Some(id))).collect_vec(),
            ];
        }
        if let Some(command) = template.strip_suffix("{entry}") {
            let list = self.text("rest").unwrap_or_default().replace(" and ", ", ");
            let lines = |start: &String| {
                split_list(&list).iter().map(|entry| format!("{start}{entry}")).collect_vec()
            };
            return self.fill(command, anyone).iter().map(lines).collect_vec();
        }
        // The commands are parted by a line break, which no typed line holds.
        let filled = self.fill(&template.replace("; ", "\n"), anyone);
        filled.iter().map(|text| text.lines().map(str::to_owned).collect_vec()).collect_vec()
    }

    /// Each text that a template can be filled to. `subject` is the creature for `{anyone}` or `{each}`. What a slot
    /// took is never itself read as a placeholder.
    fn fill(&self, template: &str, subject: Option<Id>) -> Vec<String> {
        let Some((before, placeholder, after)) = template
            .split_once('{')
            .and_then(|(before, rest)| rest.split_once('}').map(|(key, after)| (before, key, after)))
        else {
            return vec![template.to_owned()];
        };
        let texts = match subject.filter(|_| matches!(placeholder, "anyone" | "each")) {
            Some(id) => vec![self.names.campaign.typed_name(id)],
            None => self.expansions(placeholder, subject),
        };
        let endings = self.fill(after, subject);
        let joined = |text: &String, ending: &String| {
            if text.is_empty() {
                format!("{}{ending}", before.trim_end())
            } else {
                format!("{before}{text}{ending}")
            }
        };
        texts.iter().flat_map(|text| endings.iter().map(|ending| joined(text, ending))).collect_vec()
    }
}

/// Every command that the phrasings make of some words of a sentence.
pub fn proposals(
    campaign: &Campaign,
    viewer: Viewer,
    sentence: &Sentence,
    words: Range<usize>,
) -> Vec<Proposal> {
    let matcher = Matcher::new(NameReader { campaign, viewer, sentence });
    let party = if let Viewer::Player(id) = viewer { vec![id] } else { campaign.party() };
    let mut proposals = Vec::new();
    for phrasing in &TALK.phrasings {
        let matches = matcher.matches(&phrasing.patterns, words.clone());
        let actors: Vec<_> = if phrasing.means.contains("{anyone}") {
            party.iter().copied().map(Some).collect_vec()
        } else {
            vec![None]
        };
        for (bound, &supposed_actor) in
            matches.iter().flat_map(|bound| actors.iter().map(move |actor| (bound, actor)))
        {
            let filler = Filler { names: &matcher.names, bound, verb: sentence.word(words.start) };
            if !phrasing.conditions.iter().all(|condition| filler.meets(*condition)) {
                continue;
            }
            for lines in filler.commands(&phrasing.means, supposed_actor) {
                let proposal = Proposal {
                    lines,
                    supposed_actor,
                    may_name_new: phrasing.may_name_new,
                    is_fallback: phrasing.is_fallback,
                    is_guess: phrasing.is_guess,
                    passed_question: phrasing.passed_question.as_deref(),
                };
                if !proposals.contains(&proposal) {
                    proposals.push(proposal);
                }
            }
        }
    }
    proposals
}

/// The advice for a sentence that is understood, but stands for no command.
pub fn advice(campaign: &Campaign, viewer: Viewer, sentence: &Sentence) -> Option<String> {
    let matcher = Matcher::new(NameReader { campaign, viewer, sentence });
    TALK.advice.iter().find_map(|advice| {
        let matches = matcher.matches(&advice.patterns, sentence.all());
        let filler = Filler { names: &matcher.names, bound: matches.first()?, verb: sentence.word(0) };
        filler.fill(&advice.answer, None).into_iter().next()
    })
}
