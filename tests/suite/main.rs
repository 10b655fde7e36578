//! The integration tests, in one program so that they link once.

mod cases;
#[allow(dead_code)]
mod support;
