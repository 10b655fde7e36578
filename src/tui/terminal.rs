//! Takes over the terminal, runs a screen in it, and always gives it back.

use std::{
    io::{self, IsTerminal},
    mem::ManuallyDrop,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    },
    execute,
    terminal::{Clear, ClearType, EnterAlternateScreen, enable_raw_mode},
};
use ratatui::{Frame, Terminal, backend::CrosstermBackend, style::Color};

use super::{Console, Input, Keyboard};

/// Often enough that another terminal's action shows within half a second.
pub(super) const IDLE: Duration = Duration::from_millis(250);

/// While something on the screen moves.
pub(super) const LIVELY: Duration = Duration::from_millis(45);

pub trait Screen {
    fn draw(&mut self, frame: &mut Frame);
    fn handle(&mut self, input: &Input);
    /// Lets real time pass, and says whether the picture has changed.
    fn tick(&mut self, passed: Duration) -> bool;
    /// How long until the next tick.
    fn pace(&self) -> Duration;
    fn is_finished(&self) -> bool;
    /// The last call, however the program is ending. It fails with what the user must still be told.
    fn close(&mut self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TerminalError {
    #[error(
        "The full screen needs a terminal, and there is none here. In a script, use tenfoot do and tenfoot show."
    )]
    Missing,
    #[error("The terminal failed: {0}. Everything that was shown as done is saved.")]
    Failed(#[from] io::Error),
    #[error("{0}")]
    Unsaved(String),
}

enum Message {
    Burst(Vec<Event>),
    Stop,
    /// The program is asked to pause, and to give the terminal back to the shell meanwhile.
    #[cfg(unix)]
    Suspend,
    /// The program runs again after any pause, during which the shell may have changed the terminal.
    #[cfg(unix)]
    Continue,
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    // A program that was killed leaves the terminal on the alternate screen, and entering it again clears nothing.
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    // Old Windows consoles have no bracketed paste.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// A dead terminal makes each step fail, and there is nobody left to tell.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), Show);
    let _ = ratatui::try_restore();
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            sender.send(match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continue,
                _ => Message::Stop,
            })
        })
    });
    Ok(())
}

/// Windows has no such signals: Ctrl-C arrives as a key, and a closed console ends the program at once.
/// So drafts and typed notes are kept at every key.
#[cfg(not(unix))]
fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

pub fn run(mut screen: impl Screen) -> Result<(), TerminalError> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(TerminalError::Missing);
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let result = drive(&mut screen);
    let closed = screen.close();
    restore();
    closed.map_err(TerminalError::Unsaved)?;
    Ok(result?)
}

fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    while let (Some(Event::Key(_)), Some(gap)) = (burst.last(), Console::HERE.burst_gap())
        && event::poll(gap)?
    {
        burst.push(event::read()?);
    }
    Ok(burst)
}

fn drive(screen: &mut impl Screen) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    forward_signals(sender.clone())?;
    take_over()?;
    // Dropping it would panic on a dead terminal, and `restore` does all that it would do.
    let mut terminal =
        ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?);
    // On its own thread, because crossterm's read spins for ever once the terminal has closed.
    thread::spawn(move || {
        while read_burst().is_ok_and(|burst| sender.send(Message::Burst(burst)).is_ok()) {}
        sender.send(Message::Stop)
    });

    // Left to itself, crossterm turns each colour into a full reset, which loses bold and highlights.
    let colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let (mut stale, mut ticked) = (true, Instant::now());
    let mut keyboard = Keyboard::new(Console::HERE);
    while !screen.is_finished() {
        // Keys that have piled up are all taken before the next frame.
        let message = match messages.try_recv() {
            Ok(message) => Ok(message),
            Err(_) => {
                if std::mem::take(&mut stale) {
                    terminal.draw(|frame| {
                        screen.draw(frame);
                        let cells = frame.buffer_mut().content.iter_mut().filter(|_| colourless);
                        cells.for_each(|cell| cell.fg = Color::Reset);
                    })?;
                }
                messages.recv_timeout(screen.pace().saturating_sub(ticked.elapsed()))
            }
        };
        match message {
            Ok(Message::Burst(burst)) => {
                stale |= burst.iter().any(|event| matches!(event, Event::Resize(..)));
                for input in keyboard.read(burst) {
                    if !screen.is_finished() {
                        screen.handle(&input);
                    }
                    stale = true;
                }
            }
            #[cfg(unix)]
            Ok(Message::Suspend) => {
                restore();
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                // Nothing may be drawn until `Continue` has taken the terminal again.
                stale = false;
                ticked = Instant::now();
                continue;
            }
            #[cfg(unix)]
            Ok(Message::Continue) => {
                // After SIGSTOP, which cannot be caught, crossterm believes that raw mode is still on.
                crossterm::terminal::disable_raw_mode()?;
                take_over()?;
                // Unlike `clear`, this forgets the last frame without asking where the cursor is.
                let size = terminal.size()?;
                terminal.resize(size.into())?;
                stale = true;
            }
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => {}
            Ok(Message::Stop) | Err(_) => break,
        }
        if ticked.elapsed() >= screen.pace() {
            stale |= screen.tick(std::mem::replace(&mut ticked, Instant::now()).elapsed());
        }
    }
    Ok(())
}
