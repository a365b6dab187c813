//! Gaps in the data, filled by an exact distance transform after Meijster and others.

use orogen_core::Heights;

use super::Nodata;
use crate::Fault;

/// Replaces every NaN.
pub(super) fn fill(heights: &mut Heights, with: Option<Nodata>) -> Result<(), Fault> {
    let (window, values) = (heights.window(), heights.values_mut());
    let gaps = values.iter().filter(|value| value.is_nan()).count();
    match with {
        _ if gaps == 0 => {}
        Some(Nodata::Value(metres)) => values
            .iter_mut()
            .filter(|value| value.is_nan())
            .for_each(|value| *value = metres),
        _ if gaps == values.len() => {
            return Err(Fault::new(
                "none of its cells has data",
                "check `crop` and `nodata_value`",
            ));
        }
        Some(Nodata::Nearest) => fill_from_nearest(values, window.width()),
        None => {
            let message = format!("{gaps} of its {} cells have no data", values.len());
            return Err(Fault::new(
                message,
                "add `nodata: Nearest` to fill them from the nearest data, or `nodata: Value(0)`",
            ));
        }
    }
    Ok(())
}

fn fill_from_nearest(values: &mut [f32], columns: usize) {
    // First each cell takes the nearest value in its own column.
    let mut distances: Vec<u32> = values
        .iter()
        .map(|value| if value.is_nan() { u32::MAX } else { 0 })
        .collect();
    let down = (columns..values.len()).map(|at| (at - columns, at));
    for (from, to) in down
        .clone()
        .chain(down.rev().map(|(above, below)| (below, above)))
    {
        if distances[from].saturating_add(1) < distances[to] {
            (distances[to], values[to]) = (distances[from] + 1, values[from]);
        }
    }
    for (row, distances) in values.chunks_mut(columns).zip(distances.chunks(columns)) {
        // Each column's squared distance is a parabola along the row. Keep their lower envelope.
        let lift = |column: usize| {
            f64::from(distances[column]) * f64::from(distances[column])
                + column as f64 * column as f64
        };
        let mut envelope: Vec<(f64, usize, f32)> = Vec::new();
        for column in (0..columns).filter(|&column| distances[column] != u32::MAX) {
            let crossing =
                |other: usize| (lift(column) - lift(other)) / (2 * (column - other)) as f64;
            while envelope
                .pop_if(|&mut (start, other, _)| crossing(other) <= start)
                .is_some()
            {}
            let start = envelope
                .last()
                .map_or(f64::NEG_INFINITY, |&(_, other, _)| crossing(other));
            envelope.push((start, column, row[column]));
        }
        for (column, value) in row.iter_mut().enumerate() {
            *value = envelope[envelope.partition_point(|&(start, ..)| start < column as f64) - 1].2;
        }
    }
}
