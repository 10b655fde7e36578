//! Tenfoot: a character generator and campaign tracker for old-school fantasy games.
//!
//! Each module uses only those listed before it. See `docs/architecture.md`.

pub mod words;

pub mod bounded;

pub mod dice;

pub mod campaign;

pub mod rules;

pub mod forecast;

pub mod command;

pub mod report;

pub mod game;

pub mod store;

pub mod tui;

pub mod cli;
