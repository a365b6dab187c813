//! Changes to a recipe's text.

mod builtin;
mod inherited;
mod outline;
mod random;
mod refusals;
mod spans;
mod support;
