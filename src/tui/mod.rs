//! The full-screen front end. It holds no rules: every key ends in a table command.

mod app;
mod input;
mod keyboard;
mod overlays;
mod players;
mod table;
mod tabs;
mod terminal;
mod welcome;
mod widgets;

pub use app::App;
pub use input::Input;
pub use keyboard::{Console, Keyboard};
pub use overlays::help::SCREEN_KEYS;
pub use players::{AtHome, Watch};
pub use terminal::{Screen, TerminalError, run};
