//! The parts of fitting a road: its heights, what carries it, and the earth that it moves.

pub(crate) mod banks;
pub(crate) mod camber;
pub(crate) mod crossings;
mod demand;
mod easing;
pub(crate) mod faults;
pub(crate) mod formation;
mod grade;
pub(crate) mod joins;
pub(crate) mod levelling;
mod links;
pub(crate) mod measures;
pub(crate) mod pins;
pub(crate) mod profile;
mod rim;
mod site_works;
mod soundings;
pub(crate) mod spans;
mod straight;
