//! The layers that change the ground.
//!
//! All of them work on any window, say how far around it they read and whether they reach it at
//! all, and leave what they do not reach untouched, bit for bit.

orogen_identity::declare_source_hash!();

pub mod kept;
pub mod layer;

mod channel;
mod landform;
mod probe;

#[cfg(test)]
mod testing;
