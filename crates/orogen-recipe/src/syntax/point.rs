//! Places on the map that were written with a height.

use super::{bracket, help};

/// What to write instead, if the value at `offset` is the third of a place on the map.
pub(super) fn advice(text: &str, offset: usize) -> Option<&'static str> {
    let brackets = bracket::around(text, offset);
    let (field, holder) = match brackets[..] {
        [_, list, holder, ..] if !list.is_round() => (list.field()?, holder.choice()?),
        [point, holder, ..] => (point.field()?, holder.choice()?),
        _ => return None,
    };
    match (holder, field) {
        ("Road", "points") => Some(help::ROAD_POINT),
        ("River", "points") => Some(help::RIVER_POINT),
        ("Polygon" | "Path", "points") | ("Reachable", "from" | "to") | (_, "center") => {
            Some(help::POINT)
        }
        _ => None,
    }
}
