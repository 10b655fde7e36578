//! Shows the result of a long calculation, which runs on another thread so that the screen never waits.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use ratatui::{Frame, layout::Rect};

use super::{Hints, Overlay, Response, pager::Pager};
use crate::{
    core::game::{Calculation, View},
    tui::Input,
    values::refusal::Refusal,
};

/// How long to wait before showing that work is going on. Most answers come sooner, and so cause no flicker.
const FIRST_WAIT: Duration = Duration::from_millis(40);

/// A pager that shows a notice until its text has been worked out.
pub struct CalculationPager {
    answer: Option<Receiver<Result<String, Refusal>>>,
    pager: Pager,
}

impl CalculationPager {
    /// Starts the work. If the overlay closes first, the work runs on and its answer is dropped.
    pub fn new(work: Calculation) -> Self {
        let (sender, answer) = mpsc::channel();
        // A thread that cannot start drops the sender, which `receive` reports.
        let _ = std::thread::Builder::new().spawn(move || sender.send(work.text()));
        let mut overlay = Self { answer: Some(answer), pager: Pager::text("Working it out…".into()) };
        overlay.receive(FIRST_WAIT);
        overlay
    }

    fn receive(&mut self, timeout: Duration) {
        let text = match self.answer.as_ref().map(|answer| answer.recv_timeout(timeout)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => return,
            Some(Ok(answer)) => answer.unwrap_or_else(|refusal| refusal.to_string()),
            Some(Err(RecvTimeoutError::Disconnected)) => "That could not be worked out. Try again.".into(),
        };
        self.answer = None;
        self.pager = Pager::text(text);
    }
}

impl Overlay for CalculationPager {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        self.pager.handle(input, view)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.pager.draw(frame, area);
    }

    fn hints(&self) -> Hints {
        self.pager.hints()
    }

    fn is_animating(&self) -> bool {
        self.answer.is_some()
    }

    fn animate(&mut self) {
        self.receive(Duration::ZERO);
    }
}
