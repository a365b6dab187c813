//! Removes the floors on which an agent would touch a wall or overhang an edge.
//!
//! The cost beyond one quick pass follows the length of the edges.

use glam::{DVec2, IVec2};

use crate::storeys::{Floor, Storey, Storeys, flagged};

/// The cells by which the radius may be missed, so that rounding does not cost a whole one.
const SLACK: f64 = 0.1;

/// Afterwards each floor is joined to eight around it, and to all of its storey that it touches.
pub(crate) fn erode(storeys: &mut Storeys, radius: f64, cell: DVec2) {
    let disc = disc(radius - SLACK * cell.min_element(), cell);
    for rim in rims(storeys) {
        remove_disc(storeys, rim, &disc);
    }
    for floor in clashes(storeys) {
        storeys.remove(floor);
    }
}

/// For each column from a disc's centre, the rows that it reaches on either side.
fn disc(radius: f64, cell: DVec2) -> Vec<usize> {
    let is_within = |x: usize, z: usize| (DVec2::new(x as f64, z as f64) * cell).length() < radius;
    let rows = |x| (1..).take_while(|&z| is_within(x, z)).count();
    (0..).take_while(|&x| is_within(x, 0)).map(rows).collect()
}

/// The floors with a corner at which four floors do not meet.
fn rims(storeys: &Storeys) -> Vec<Floor> {
    let rect = storeys.rect;
    let mut rims = Vec::new();
    let mut is_rim = vec![false; rect.area()];
    for storey in 0..storeys.all.len() {
        for (corner, cells) in broken_corners(storeys, storey) {
            for cell in cells {
                let floor = Floor { storey, cell };
                let is_rim = &mut is_rim[rect.index(cell)];
                if !*is_rim
                    && storeys.mark(floor).is_floor()
                    && storeys.around(floor, corner).is_none()
                {
                    *is_rim = true;
                    rims.push(floor);
                }
            }
        }
        is_rim.fill(false);
    }
    rims
}

/// The corners, each with its cells, around which a storey has a floor but not four joined ones.
fn broken_corners(storeys: &Storeys, storey: usize) -> Vec<(IVec2, [IVec2; 4])> {
    let Storey { heights, .. } = &storeys.all[storey];
    let (columns, max_rise) = (storeys.rect.size().x as usize, storeys.max_rise);
    let mut corners = Vec::new();
    let mut is_broken = vec![false; columns - 1];
    let rows = heights.chunks_exact(columns);
    for (z, (row, next)) in rows.clone().zip(rows.skip(1)).enumerate() {
        let squares = row.iter().zip(&row[1..]).zip(next.iter().zip(&next[1..]));
        for (is_broken, ((a, b), (c, d))) in is_broken.iter_mut().zip(squares) {
            let joins = |from: &f32, to: &f32| (from - to).abs() <= max_rise;
            let is_whole = joins(a, b) & joins(c, d) & joins(a, c) & joins(b, d);
            let is_empty = a.is_nan() & b.is_nan() & c.is_nan() & d.is_nan();
            *is_broken = !(is_whole | is_empty);
        }
        corners.extend(flagged(&is_broken).map(|x| {
            let first = storeys.rect.min + IVec2::new(x as i32, z as i32);
            let cells = [first, first + IVec2::X, first + IVec2::Y, first + 1];
            (first + 1, cells)
        }));
    }
    corners
}

/// Removes the floors around `centre` that are joined to it, and so spares other storeys.
fn remove_disc(storeys: &mut Storeys, centre: Floor, disc: &[usize]) {
    remove_column(storeys, centre, disc[0]);
    for direction in [IVec2::X, IVec2::NEG_X] {
        let mut floor = centre;
        for &rows in &disc[1..] {
            let Some(next) = storeys.neighbour(floor, direction) else {
                break;
            };
            floor = next;
            remove_column(storeys, floor, rows);
        }
    }
}

fn remove_column(storeys: &mut Storeys, middle: Floor, rows: usize) {
    storeys.remove(middle);
    for direction in [IVec2::Y, IVec2::NEG_Y] {
        let mut floor = middle;
        for _ in 0..rows {
            let Some(next) = storeys.neighbour(floor, direction) else {
                break;
            };
            floor = next;
            storeys.remove(floor);
        }
    }
}

/// The floors that touch one of their own storey without being joined to it.
fn clashes(storeys: &Storeys) -> Vec<Floor> {
    let mut clashes = Vec::new();
    if storeys.all.len() == 1 {
        return clashes;
    }
    for storey in 0..storeys.all.len() {
        for (corner, cells) in broken_corners(storeys, storey) {
            let floors = cells.map(|cell| Floor { storey, cell });
            let kept = floors.iter().filter(|&&it| storeys.mark(it).is_floor());
            let is_stranger = |&floor: &Floor| {
                let joined = storeys.around(floor, corner);
                joined.is_none_or(|joined| kept.clone().any(|it| !joined.contains(it)))
            };
            clashes.extend(kept.clone().copied().filter(is_stranger));
        }
    }
    clashes
}
