//! The text of a terrain's road figures.

use clap::builder::styling::AnsiColor::Cyan;
use indicatif::HumanCount;
use orogen_build::RoadFigures;

use super::text::{count, status};

/// More roads than this are summed in one line, unless all are asked for.
const MOST_LISTED: usize = 12;

pub(super) fn text(terrain: &str, roads: &[RoadFigures], lists_all: bool) -> String {
    if roads.len() > MOST_LISTED && !lists_all {
        let number = count(roads.len() as u64, "road");
        let figures = figures(&total(roads));
        let text = format!("{terrain}, {number} (`--explain` lists them): {figures}");
        return status(Cyan, "Roads", &text);
    }
    let mut lines = Vec::new();
    for (number, road) in (1..).zip(roads) {
        let name = match &road.name {
            Some(name) => format!("{name:?}"),
            None => format!("road {number}"),
        };
        let text = format!("{terrain}, {name}: {}", figures(road));
        lines.push(status(Cyan, "Road", &text));
    }
    lines.join("\n")
}

/// The sums and the extremes of one or more roads.
fn total(roads: &[RoadFigures]) -> RoadFigures {
    let mut total = roads[0].clone();
    for road in &roads[1..] {
        total.length += road.length;
        total.steepest_grade = total.steepest_grade.max(road.steepest_grade);
        total.cut += road.cut;
        total.fill += road.fill;
    }
    total.tightest_bend = roads
        .iter()
        .filter_map(|road| road.tightest_bend)
        .reduce(f32::min);
    total
}

fn figures(road: &RoadFigures) -> String {
    let whole = |number: f32| HumanCount(number.round() as u64);
    let bend = match road.tightest_bend {
        Some(radius) => format!("tightest bend {radius:.1} m"),
        None => "no bend".into(),
    };
    format!(
        "length {} m, steepest grade {:.1}°, {bend}, cut {} m³, fill {} m³",
        whole(road.length),
        road.steepest_grade,
        whole(road.cut),
        whole(road.fill),
    )
}
