//! The edge of the water, with long chords in place of a side in every cell.
//!
//! A chord lies under the bank all the way. Between it and the sides that it replaces lies no other
//! part of the edge, so no two chords cross. The ground's levels of detail keep over the same chords.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, UVec2};
use orogen_core::Window;

use super::folds::crossings;
use super::sheet::Sheet;
use super::tolerance::level_error;
use super::vertex::Vertex;

/// The cells along the sides of a block in which the edge keeps every vertex. The ground of a
/// neighbouring tile can so tell where it runs.
pub(super) const LOCKED_CELLS: u32 = 2;
/// The most sides that one chord replaces.
const MOST_SIDES: usize = 40;
/// The least and the most metres of bank over a chord.
const COVER: [f32; 2] = [0.02, 0.24];
/// The most cells from a chord to a vertex that it skips.
const STRAY: f64 = 1.5;
/// The least cells from a chord to a sample, so that no triangle collapses.
const CLEARANCE: f64 = 0.02;

/// The edge over the cells of `window`, in the order of the triangles' own sides. It is simplified
/// only within `block`, and there does not depend on `window`.
pub(super) fn rim(sheet: &Sheet, window: Window, block: Window) -> Vec<[Vertex; 2]> {
    let sides = sides(sheet, window);
    let first_free = (block.start + LOCKED_CELLS).as_dvec2();
    let last_free = (block.end - 1).as_dvec2() - f64::from(LOCKED_CELLS);
    let is_locked = |it: &Vertex| !(it.at.cmpgt(first_free) & it.at.cmplt(last_free)).all();
    // What is left after the chains from locked vertices are whole islands and pools.
    let locked = sides.values().filter(|[from, _]| is_locked(from));
    let mut seen = BTreeSet::new();
    let mut chords = Vec::new();
    for &[start, _] in locked.chain(sides.values()) {
        let mut chain = vec![start];
        let mut last = start;
        while seen.insert(last.key) {
            last = sides[&last.key][1];
            chain.push(last);
            if is_locked(&last) {
                break;
            }
        }
        // A loop that is cut in three keeps an area.
        let sides_a_piece = if last.key == start.key {
            (chain.len() / 3).max(1)
        } else {
            chain.len()
        };
        for first in (0..chain.len() - 1).step_by(sides_a_piece) {
            let piece = &chain[first..chain.len().min(first + sides_a_piece + 1)];
            chords.extend(fewest_chords(piece, |part| fits(part, sheet, &sides)));
        }
    }
    chords
}

/// The edge as the full-resolution sheet has it.
pub(super) fn full_rim(sheet: &Sheet, window: Window) -> impl Iterator<Item = [Vertex; 2]> {
    sides(sheet, window).into_values()
}

/// The sides of the full-resolution edge, by the key of their first vertex.
type Sides = BTreeMap<u64, [Vertex; 2]>;

fn sides(sheet: &Sheet, window: Window) -> Sides {
    let mut triangles = Vec::new();
    for cell in window.cells().samples() {
        let others = [cell + UVec2::X, cell + UVec2::Y, cell + 1];
        if others.map(|at| sheet.covers(at)) != [sheet.covers(cell); 3] {
            sheet.add_cell(cell, &mut triangles);
        }
    }
    let sides = triangles.into_iter();
    let sides = sides.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let on_edge = sides.filter(|ends| ends.iter().all(Vertex::is_on_edge));
    on_edge.map(|ends| (ends[0].key, ends)).collect()
}

/// From each vertex, the longest chord that `fits` the part of the chain which it replaces.
fn fewest_chords(mut chain: &[Vertex], fits: impl Fn(&[Vertex]) -> bool) -> Vec<[Vertex; 2]> {
    let mut chords = Vec::new();
    while chain.len() > 1 {
        let mut ends = (2..chain.len().min(MOST_SIDES + 1)).rev();
        let end = ends.find(|&end| fits(&chain[..=end])).unwrap_or(1);
        chords.push([chain[0], chain[end]]);
        chain = &chain[end..];
    }
    chords
}

/// Whether one chord will do for a part of the edge.
fn fits(part: &[Vertex], sheet: &Sheet, sides: &Sides) -> bool {
    let [from, to] = [&part[0], &part[part.len() - 1]];
    let chord = [from.at, to.at];
    let level = |share| from.water.towards(&to.water, share).level;
    let is_followed = |vertex: &Vertex| {
        let (share, distance) = nearest(chord, vertex.at);
        distance <= STRAY
            && vertex.water.is_running() == from.water.is_running()
            && (level(share) - vertex.water.level).abs() <= level_error(&vertex.water, sheet.cell)
    };
    let cover = |share, at| sheet.ground_at(at) - level(share);
    let is_buried = || {
        let mut crossings = crossings(chord);
        crossings.all(|it| (COVER[0]..=COVER[1]).contains(&cover(it.share, it.at)))
    };
    if !part.iter().all(is_followed) || !is_buried() {
        return false;
    }

    let places = part.iter().map(|vertex| vertex.at);
    let around = Window {
        start: places.clone().fold(from.at, DVec2::min).floor().as_uvec2(),
        end: places.fold(from.at, DVec2::max).ceil().as_uvec2() + 1,
    };
    let is_cut_off = |at: DVec2| {
        let (_, distance) = nearest(chord, at);
        distance < CLEARANCE || (distance <= STRAY && encloses(part, at))
    };
    let is_in_the_way = |sample: UVec2| {
        let at = sample.as_dvec2();
        let (share, distance) = nearest(chord, at);
        let is_bank = || !sheet.covers(sample) && (COVER[0]..=COVER[1]).contains(&cover(share, at));
        distance < CLEARANCE || (is_cut_off(at) && !is_bank())
    };
    let is_foreign = |vertex: &Vertex| part.iter().all(|own| own.key != vertex.key);
    let mut samples = around.samples();
    let mut vertices = vertices_in(sides, around);
    !samples.any(is_in_the_way)
        && !vertices.any(|vertex| is_foreign(vertex) && is_cut_off(vertex.at))
}

fn vertices_in(sides: &Sides, window: Window) -> impl Iterator<Item = &Vertex> {
    let [first, last] = [2 * window.start, 2 * (window.end - 1)];
    (first.y..=last.y).flat_map(move |row| {
        let [west, east] = [first, last].map(|end| Vertex::key(end.with_y(row), UVec2::ZERO));
        sides.range(west..=east).map(|(_, [from, _])| from)
    })
}

/// The share of the way along a chord that is nearest to a point, and the distance from there.
fn nearest([from, to]: [DVec2; 2], at: DVec2) -> (f64, f64) {
    let share = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    (share, at.distance(from.lerp(to, share)))
}

/// Whether a ray from a point crosses a polygon's sides an odd number of times.
fn encloses(polygon: &[Vertex], at: DVec2) -> bool {
    let ends = polygon.iter().cycle().skip(1);
    let is_crossed = |(from, to): &(&Vertex, &Vertex)| {
        let [from, to] = [from.at - at, to.at - at];
        (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > from.y)
    };
    polygon.iter().zip(ends).filter(is_crossed).count() % 2 == 1
}
