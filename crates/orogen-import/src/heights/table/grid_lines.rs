//! The evenly spaced lines on which a list's eastings, or its northings, lie.

/// How far a coordinate may lie from its line, in steps. Lists round their coordinates.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct GridLines {
    pub(super) first: f64,
    pub(super) step: f64,
    pub(super) lines: u64,
}

impl GridLines {
    /// The lines that all of `coordinates` lie on, if there are at least two.
    pub(super) fn through(coordinates: &[f64]) -> Option<Self> {
        let places = distinct(coordinates);
        let mut gaps: Vec<f64> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_by(f64::total_cmp);
        // The first is not misled by noise in the coordinates, nor the second by a wide void.
        let steps = [median_by_length(&gaps)?, gaps[(gaps.len() - 1) / 2]];
        let fitting = steps.map(|step| Self::fitted(&places, step));
        match fitting {
            [Some(coarse), Some(fine)] if coarse.lines == 2 => Some(fine),
            [coarse, fine] => coarse.or(fine),
        }
    }

    /// The line nearest to a coordinate, counted from the first.
    pub(super) fn index(self, coordinate: f64) -> u64 {
        ((coordinate - self.first) / self.step).round() as u64
    }

    pub(super) fn last(self) -> f64 {
        self.first + self.step * (self.lines - 1) as f64
    }

    /// Counts the steps gap by gap, so that the error in `rough_step` does not add up.
    fn fitted(places: &[f64], rough_step: f64) -> Option<Self> {
        let steps_in = |pair: &[f64]| ((pair[1] - pair[0]) / rough_step).round();
        let steps: f64 = places.windows(2).map(steps_in).sum();
        let first = places[0];
        let step = (places[places.len() - 1] - first) / steps;
        let is_on_a_line = |place: &f64| {
            let position = (place - first) / step;
            (position - position.round()).abs() <= TOLERANCE
        };
        let fits = steps < f64::from(u32::MAX) && places.iter().all(is_on_a_line);
        fits.then(|| Self {
            first,
            step,
            lines: steps as u64 + 1,
        })
    }
}

/// The different values, in rising order.
pub(super) fn distinct(coordinates: &[f64]) -> Vec<f64> {
    let mut places = coordinates.to_vec();
    places.sort_unstable_by(f64::total_cmp);
    places.dedup();
    places
}

/// The one of some sorted gaps that lies halfway along them all.
fn median_by_length(gaps: &[f64]) -> Option<f64> {
    let mut remaining = gaps.iter().sum::<f64>() / 2.0;
    for &gap in gaps {
        remaining -= gap;
        if remaining <= 0.0 {
            return Some(gap);
        }
    }
    None
}
