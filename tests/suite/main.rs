//! The integration tests, in one program so that they link once.

mod cases;
mod manual;
mod properties;
mod saves;
mod screen;
mod shell;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
