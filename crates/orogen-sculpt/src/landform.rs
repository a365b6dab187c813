//! What ridges and valleys share.

pub(crate) mod drawn;
pub(crate) mod sweep;

mod nearness;
