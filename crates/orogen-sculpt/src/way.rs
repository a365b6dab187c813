//! What roads and rivers share.

pub(crate) mod earthworks;
pub(crate) mod grade;
pub(crate) mod line;
