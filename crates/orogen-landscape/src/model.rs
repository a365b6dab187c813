//! How a landscape is grown: tier by tier, each with twice the samples a side of the one before.

pub(crate) mod character;
pub(crate) mod geology;
pub(crate) mod grid;
pub(crate) mod growth;
pub(crate) mod land;
pub(crate) mod marks;
pub(crate) mod maths;
pub(crate) mod scaling;
pub(crate) mod terrain;
pub(crate) mod tier;

mod finish;
mod floors;
mod guides;
mod ice;
mod rivers;
mod slopes;

pub(crate) fn tune(name: &str, default: f32) -> f32 {
    static VALUES: std::sync::LazyLock<std::collections::BTreeMap<String, f32>> =
        std::sync::LazyLock::new(|| {
            let text = std::env::var("TUNE").unwrap_or_default();
            text.split_whitespace()
                .map(|pair| pair.split_once('=').unwrap())
                .map(|(a, b)| (a.into(), b.parse().unwrap()))
                .collect()
        });
    VALUES.get(name).copied().unwrap_or(default)
}
