//! Text that another thread is working out, so that the screen never waits for it.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use ratatui::{Frame, layout::Rect};

use super::{Hints, Overlay, Reply, pager::Pager};
use crate::{
    game::{Calculation, View},
    refusal::Refusal,
    tui::Input,
};

/// Most answers come within this, and so appear without a flicker.
const MOMENT: Duration = Duration::from_millis(40);

pub struct Working {
    answer: Option<Receiver<Result<String, Refusal>>>,
    pager: Pager,
}

impl Working {
    /// If this closes first, the work runs to its own limit and the answer is dropped.
    pub fn new(work: Calculation) -> Self {
        let (sender, answer) = mpsc::channel();
        // A thread that cannot start drops the sender, which `listen` reports.
        let _ = std::thread::Builder::new().spawn(move || sender.send(work.text()));
        let mut working = Self { answer: Some(answer), pager: Pager::text("Working it out…".into()) };
        working.listen(MOMENT);
        working
    }

    fn listen(&mut self, patience: Duration) {
        let text = match self.answer.as_ref().map(|answer| answer.recv_timeout(patience)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => return,
            Some(Ok(answer)) => answer.unwrap_or_else(|refusal| refusal.to_string()),
            Some(Err(RecvTimeoutError::Disconnected)) => "That could not be worked out. Try again.".into(),
        };
        (self.answer, self.pager) = (None, Pager::text(text));
    }
}

impl Overlay for Working {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        self.pager.handle(input, view)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.pager.draw(frame, area);
    }

    fn hints(&self) -> Hints {
        self.pager.hints()
    }

    fn is_lively(&self) -> bool {
        self.answer.is_some()
    }

    fn animate(&mut self) {
        self.listen(Duration::ZERO);
    }
}
