//! Gaps in the data, filled by an exact distance transform after Meijster and others.

use orogen_core::Heights;

use super::options::Nodata;
use super::smooth;
use crate::Fault;

/// The distance of a cell whose column has no data.
const UNREACHED: u32 = u32::MAX;

/// Replaces every NaN.
pub(super) fn fill(heights: &mut Heights, with: Option<Nodata>) -> Result<(), Fault> {
    let columns = heights.window().width();
    let values = heights.values_mut();
    let gaps = values.iter().filter(|value| value.is_nan()).count();
    if gaps == 0 {
        return Ok(());
    }
    match with {
        Some(Nodata::Value(metres)) => fill_with(values, metres),
        Some(Nodata::Nearest | Nodata::Smooth) | None if gaps == values.len() => {
            return Err(Fault::new(
                "none of its cells has data",
                "check `crop` and `nodata_value`",
            ));
        }
        Some(Nodata::Nearest) => fill_from_nearest(values, columns),
        Some(Nodata::Smooth) => smooth::fill(heights),
        None => {
            return Err(Fault::new(
                format!("{gaps} of its {} cells have no data", values.len()),
                "add `nodata: Smooth` to fill them, or `nodata: Nearest` or `nodata: Value(0)`",
            ));
        }
    }
    Ok(())
}

fn fill_with(values: &mut [f32], metres: f32) {
    for value in values {
        if value.is_nan() {
            *value = metres;
        }
    }
}

fn fill_from_nearest(values: &mut [f32], columns: usize) {
    let distances = fill_within_columns(values, columns);
    for (row, distances) in values.chunks_mut(columns).zip(distances.chunks(columns)) {
        let envelope = lower_envelope(row, distances);
        for (column, value) in row.iter_mut().enumerate() {
            let next = envelope.partition_point(|piece| piece.start < column as f64);
            *value = envelope[next - 1].value;
        }
    }
}

/// Gives each cell the nearest value in its own column, and returns the distances to those.
fn fill_within_columns(values: &mut [f32], columns: usize) -> Vec<u32> {
    let cells = values.len();
    let mut distances: Vec<u32> = values
        .iter()
        .map(|value| if value.is_nan() { UNREACHED } else { 0 })
        .collect();
    let mut spread = |from: usize, to: usize| {
        let distance = distances[from].saturating_add(1);
        if distance < distances[to] {
            distances[to] = distance;
            values[to] = values[from];
        }
    };
    for cell in columns..cells {
        spread(cell - columns, cell);
    }
    for cell in (columns..cells).rev() {
        spread(cell, cell - columns);
    }
    distances
}

/// The stretch of a row that is nearest to the data of one column.
struct VoronoiSpan {
    start: f64,
    column: usize,
    value: f32,
}

/// The squared distance to each column's data is a parabola along the row. These are the lowest.
fn lower_envelope(row: &[f32], distances: &[u32]) -> Vec<VoronoiSpan> {
    let at_row_start = |column: usize| {
        let distance = f64::from(distances[column]);
        distance * distance + column as f64 * column as f64
    };
    let mut envelope: Vec<VoronoiSpan> = Vec::new();
    for (column, &value) in row.iter().enumerate() {
        if distances[column] == UNREACHED {
            continue;
        }
        let crossing = |other: &VoronoiSpan| {
            let gap = at_row_start(column) - at_row_start(other.column);
            gap / (2 * (column - other.column)) as f64
        };
        while envelope
            .last()
            .is_some_and(|last| crossing(last) <= last.start)
        {
            envelope.pop();
        }
        let start = envelope.last().map_or(f64::NEG_INFINITY, crossing);
        envelope.push(VoronoiSpan {
            start,
            column,
            value,
        });
    }
    envelope
}
