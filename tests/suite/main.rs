//! The integration tests, in one program so that they link once.

mod adventure;
mod amending;
mod cases;
mod forecast;
mod formats;
mod glance;
mod growth;
mod help;
mod home;
mod homebrew;
mod layers;
mod manners;
mod manual;
mod odds;
mod parity;
mod people;
mod picture;
mod players;
mod printing;
mod properties;
mod random;
mod recap;
mod recovery;
mod saves;
mod screen;
mod secrets;
mod sharing;
mod shell;
mod spells;
mod support;
mod systems;
mod tables;
#[cfg(unix)]
mod terminal;
mod typing;
