//! Signed distances from a contour, by Danielsson's method: each sample passes its nearest point of
//! the contour on to its neighbours.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::Heights;

/// The neighbours that a sweep from the first sample to the last has passed.
const PASSED: [[i32; 2]; 4] = [[-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The metres from each sample to where `values` cross 0, with the sign of its own value. None is
/// farther than `reach`.
pub(super) fn signed_distances(values: &Heights, spacing: Vec2, reach: f32) -> Heights {
    let whole = values.window();
    let beside = |at: UVec2, step: IVec2| {
        Some(at.wrapping_add_signed(step)).filter(|&it| whole.contains(it))
    };
    let mut nearest = vec![Vec2::INFINITY; whole.area()];
    let gap = |at: UVec2, point: Vec2| (at.as_vec2() * spacing).distance_squared(point);
    let offer = |nearest: &mut [Vec2], at: UVec2, point: Vec2| {
        let own = &mut nearest[whole.index(at)];
        if gap(at, point) < gap(at, *own) {
            *own = point;
        }
    };

    let samples: Vec<UVec2> = whole.samples().collect();
    for &at in &samples {
        for other in [IVec2::X, IVec2::Y]
            .into_iter()
            .filter_map(|step| beside(at, step))
        {
            let [own, next] = [at, other].map(|sample| values.at(sample));
            if (own > 0.0) != (next > 0.0) {
                let crossing = at.as_vec2().lerp(other.as_vec2(), own / (own - next)) * spacing;
                offer(&mut nearest, at, crossing);
                offer(&mut nearest, other, crossing);
            }
        }
    }
    let mut gather = |at: UVec2, steps: &[[i32; 2]], sign: i32| {
        for &step in steps {
            if let Some(other) = beside(at, sign * IVec2::from(step)) {
                let point = nearest[whole.index(other)];
                offer(&mut nearest, at, point);
            }
        }
    };
    for (sign, samples) in [
        (1, samples.clone()),
        (-1, samples.into_iter().rev().collect()),
    ] {
        for row in samples.chunks(whole.width()) {
            for &at in row {
                gather(at, &PASSED, sign);
            }
            for &at in row.iter().rev() {
                gather(at, &[[1, 0]], sign);
            }
        }
    }

    Heights::from_fn(whole, |at| {
        let distance = gap(at, nearest[whole.index(at)]).sqrt().min(reach);
        if values.at(at) > 0.0 {
            distance
        } else {
            -distance
        }
    })
}

#[cfg(test)]
mod tests {
    use orogen_core::Window;

    use super::*;

    #[test]
    fn those_from_a_circle_are_its_radius_less_those_from_its_middle() {
        let spacing = Vec2::new(2.0, 3.0);
        let radius = |at: UVec2| (at.as_vec2() * spacing).distance(Vec2::new(60.0, 90.0));
        let whole = Window::whole(UVec2::splat(61));
        let dome = Heights::from_fn(whole, |at| 1600.0 - radius(at).powi(2));
        let distances = signed_distances(&dome, spacing, 50.0);
        for at in whole.samples() {
            let expected = (40.0 - radius(at)).max(-50.0);
            let tolerance = if expected.abs() < 8.0 { 1.5 } else { 0.3 };
            assert!((distances.at(at) - expected).abs() < tolerance, "{at}");
        }
    }
}
