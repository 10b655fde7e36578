//! The integration tests, in one program so that they link once.

mod cases;
mod forecast;
mod homebrew;
mod manners;
mod manual;
mod odds;
mod parity;
mod players;
mod printing;
mod properties;
mod saves;
mod screen;
mod sharing;
mod shell;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
