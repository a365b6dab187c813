//! How a landscape is grown: tier by tier, each with twice the samples a side of the one before.
//!
//! The constants of these modules were tuned beside real elevation data. Each one is part of every
//! recipe's heights.

pub(crate) mod basins;
pub(crate) mod drawing;
pub(crate) mod geology;
pub(crate) mod growth;
pub(crate) mod land;
pub(crate) mod marks;
pub(crate) mod maths;
pub(crate) mod padded_grid;
pub(crate) mod plains;
pub(crate) mod pyramid;
pub(crate) mod scaling;
pub(crate) mod schedule;
mod spares;
pub(crate) mod style_params;
pub(crate) mod tier;
pub(crate) mod uplands;

mod envelope;
mod finish;
mod floors;
mod guides;
mod ice;
mod rivers;
mod runoff;
mod slopes;
mod strata;
mod trunks;
mod washes;
