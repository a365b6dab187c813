//! What roads and rivers share.

pub(crate) mod earthworks;
pub(crate) mod line;
