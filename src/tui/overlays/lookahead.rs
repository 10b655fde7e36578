//! Tries each choice of a question on a copy of the campaign, to close those that lead nowhere and to
//! start the picker on the first one that works. The rules put the most useful choices first.

use crate::{
    engine::{Answer, Asked, Asking, Choice, Given, Key, Question},
    game::View,
    language::Request,
    refusal::Refusal,
    tui::widgets::asker::Asker,
};

/// Trial runs times creatures, which keeps a picker quick to open in any crowd.
const TRIAL_BUDGET: usize = 8_000;

pub(super) fn prepare_picker(asker: &mut Asker, view: &dyn View, request: &Request) {
    let Question { key, asked: Asked::Choice { choices, .. }, .. } = &asker.question else { return };
    let overview = view.overview();
    let crowd = overview.roster.len() + overview.fight.map_or(0, |fight| fight.order.len());
    let mut budget = TRIAL_BUDGET / crowd.max(20);
    let mut refusals = Vec::new();
    for choice in choices {
        // Declining is always open, though it may end the action.
        let tried = choice.thing.is_some().then(|| choosing(request, key, choice));
        refusals.push(tried.and_then(|tried| refusal_ahead(view, &tried, &mut budget)));
    }
    asker.picker.close(refusals.iter().map(|refusal| match refusal {
        // A lack of gold or gear can still be overruled.
        None | Some(Refusal::Supplies(_)) => None,
        Some(refusal) => Some(refusal.to_string()),
    }));

    // Declining may still cost something, as with a spell on nobody, so only a question that puts it first starts there.
    let works = |at: &usize| refusals[*at].is_none() && (*at == 0 || choices[*at].thing.is_some());
    let can_be_overruled = refusals.iter().position(|refusal| matches!(refusal, Some(Refusal::Supplies(_))));
    // Where nothing would work, the first choice is shown with its reason, and Enter does nothing.
    asker.picker.start_on((0..choices.len()).find(works).or(can_be_overruled).unwrap_or(0));
}

/// The request with one more answer, as a preview.
fn choosing(request: &Request, key: &Key, choice: &Choice) -> Request {
    let mut request = Request { asking: Asking::Preview, ..request.clone() };
    request.answers.push(Answer { key: key.clone(), given: Given::Picked(choice.thing.clone()) });
    request
}

/// Why every way on from a request is refused, if it is. Once the budget is spent, the rest counts as open.
fn refusal_ahead(view: &dyn View, request: &Request, budget: &mut usize) -> Option<Refusal> {
    *budget = budget.checked_sub(1)?;
    match view.preview(request).map(|(_, outcome)| outcome.question) {
        Err(refusal) => Some(refusal),
        Ok(Some(Question { key, asked: Asked::Choice { choices, free: false }, .. })) => {
            let mut refusals = Vec::new();
            for choice in &choices {
                refusals.push(refusal_ahead(view, &choosing(request, &key, choice), budget)?);
            }
            refusals.into_iter().min_by_key(|refusal| !matches!(refusal, Refusal::Supplies(_)))
        }
        Ok(_) => None,
    }
}
