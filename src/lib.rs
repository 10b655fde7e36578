//! Tenfoot: a character generator and campaign tracker for old-school fantasy games.
//!
//! Each module uses only those listed before it. See `docs/architecture.md`.

pub mod text;

pub mod values;

pub mod adventure;

pub mod core;

pub mod store;

pub mod tui;

pub mod cli;
