//! Changes to a recipe's text.

mod builtin;
mod inherited;
mod moving;
mod outline;
mod random;
mod refusals;
mod spans;
mod support;
