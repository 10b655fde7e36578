//! Whom a view is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Referee,
    Table,
}
