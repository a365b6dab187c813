//! Arcs of circles that carry on in a given direction.

use glam::Vec2;

/// A point, and the direction of travel there as a unit vector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) at: Vec2,
    pub(super) heading: Vec2,
}

/// An arc, or a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct ArcMove {
    pub(super) length: f32,
    /// The radians by which the heading changes.
    pub(super) turn: f32,
    /// Its end, as seen from a start at the origin that heads along X.
    end: Pose,
}

impl ArcMove {
    pub(super) fn new(length: f32, turn: f32) -> Self {
        let half = Vec2::from_angle(turn / 2.0);
        let chord = if turn.abs() < 1e-4 {
            length
        } else {
            2.0 * length * half.y / turn
        };
        let end = Pose {
            at: chord * half,
            heading: Vec2::from_angle(turn),
        };
        Self { length, turn, end }
    }

    /// The arc from a pose to a point, unless it is more than about half a circle.
    pub(super) fn reaching(from: Pose, to: Vec2) -> Option<Self> {
        let chord = to - from.at;
        let half_turn = libm::atan2f(from.heading.perp_dot(chord), from.heading.dot(chord));
        if half_turn.abs() > 1.7 || chord.length() < 1e-4 {
            return None;
        }
        let length = if half_turn.abs() < 1e-4 {
            chord.length()
        } else {
            chord.length() * half_turn / libm::sinf(half_turn)
        };
        Some(Self::new(length, 2.0 * half_turn))
    }

    /// Two arcs from one pose to another, whose tangents are equally long.
    pub(super) fn joining(from: Pose, to: Pose) -> Option<[Self; 2]> {
        let chord = to.at - from.at;
        let along = chord.dot(from.heading + to.heading);
        let spread = 2.0 * (1.0 - from.heading.dot(to.heading)).max(0.0);
        let divisor = along + (along * along + spread * chord.length_squared()).sqrt();
        if divisor < 1e-3 {
            return None;
        }
        let tangent = chord.length_squared() / divisor;
        let joint = (from.at + tangent * from.heading).midpoint(to.at - tangent * to.heading);
        let first = Self::reaching(from, joint)?;
        Some([first, Self::reaching(first.after(from), to.at)?])
    }

    /// Where it ends if it starts at `from`.
    #[inline]
    pub(super) fn after(&self, from: Pose) -> Pose {
        Pose {
            at: from.at + from.heading.rotate(self.end.at),
            heading: from.heading.rotate(self.end.heading),
        }
    }

    /// A share of it, from its start.
    pub(super) fn part(&self, share: f32) -> Self {
        Self::new(share * self.length, share * self.turn)
    }

    pub(super) fn curvature(&self) -> f32 {
        self.turn.abs() / self.length
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    const EAST: Pose = Pose {
        at: Vec2::ZERO,
        heading: Vec2::X,
    };

    #[test]
    fn a_point_abeam_is_reached_by_half_a_circle() {
        let curve = ArcMove::reaching(EAST, Vec2::new(0.0, 20.0)).unwrap();
        assert!((curve.length - 10.0 * PI).abs() < 1e-4);
        assert!(curve.after(EAST).heading.abs_diff_eq(Vec2::NEG_X, 1e-5));
    }

    #[test]
    fn two_arcs_change_lanes() {
        let to = Pose {
            at: Vec2::new(30.0, 8.0),
            ..EAST
        };
        let [first, second] = ArcMove::joining(EAST, to).unwrap();
        let end = second.after(first.after(EAST));
        assert!(end.at.abs_diff_eq(to.at, 1e-4));
        assert!(end.heading.abs_diff_eq(to.heading, 1e-5));
    }
}
