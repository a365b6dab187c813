//! Validation of a `Profile` and on curves.

use std::collections::HashSet;

use orogen_core::Images;
use orogen_core::interpolate::Interpolation;
use orogen_displace::Curve;
use orogen_mesh::Mapping;

use super::Validator;
use crate::limits::{CURVE_POINTS, DEGREE, LEVELS, SEGMENTS, TILES};
use crate::{Place, Profile};

impl Validator {
    pub(super) fn profile(&mut self, profile: &Profile) {
        let root = Place::root();
        self.problems.extend(super::version(profile.version));
        self.curve(&root.field("curve"), &profile.curve);
        profile
            .segments
            .inspect(|&segments| self.within(&root.field("segments"), segments, 1..=SEGMENTS));
        profile
            .floor
            .inspect(|&floor| self.metres(&root.field("floor"), floor));
        self.distance(&root.field("depth"), profile.depth);
        if let Some(strip) = profile.strip {
            self.length(&root.field("strip").field("width"), strip.width);
            strip
                .repeat
                .inspect(|&metres| self.length(&root.field("strip").field("repeat"), metres));
        }
        if let Some(chunk) = profile.chunk.filter(|_| self.is_clean()) {
            self.within(
                &root.field("chunk"),
                chunk,
                profile.segments().div_ceil(TILES as u32)..=SEGMENTS,
            );
        }
        self.surface_output(&profile.output);
        let is_projected = !profile
            .output
            .mappings(Mapping::Terrain)
            .contains(&Mapping::Source);
        self.require(
            is_projected,
            &root.field("output"),
            "a profile has no texture coordinates of its own",
            "write `Terrain`, `Tile` or `Repeat(metres)`",
        );
    }

    pub(super) fn curve(&mut self, at: &Place, curve: &Curve) {
        match *curve {
            Curve::Points {
                ref points,
                interpolate,
            } => {
                self.curve_points(&at.field("points"), points);
                self.interpolation(&at.field("interpolate"), curve, interpolate);
            }
            Curve::Slope { from, to, points } => {
                self.point(&at.field("from"), from);
                self.point(&at.field("to"), to);
                self.require(
                    from.0 != to.0,
                    &at.field("to"),
                    "both ends of the slope have the same x",
                    "move one sideways",
                );
                self.within(&at.field("points"), points, 2..=CURVE_POINTS);
            }
            Curve::Hills { length, ref hills } => {
                self.length(&at.field("length"), length);
                self.no_mask(&at.field("hills"), hills.mask.as_ref());
                self.hills(&at.field("hills"), hills);
            }
            Curve::Noise { length, ref noise } => {
                self.length(&at.field("length"), length);
                self.no_mask(&at.field("noise"), noise.mask.as_ref());
                self.noise(&at.field("noise"), noise);
            }
            Curve::FourPoint {
                length,
                ref heights,
                levels,
                omega,
                ref displace,
            } => {
                self.length(&at.field("length"), length);
                self.require(
                    heights.len() >= 2,
                    &at.field("heights"),
                    "a curve needs at least 2 heights",
                    "write them as `[0, 10, 5]`",
                );
                self.at_most(&at.field("heights"), heights.len(), CURVE_POINTS as usize);
                self.each(&at.field("heights"), heights.iter().copied(), Self::metres);
                let most = (SEGMENTS / (heights.len() as u32).max(2).saturating_sub(1))
                    .max(1)
                    .ilog2();
                self.within(&at.field("levels"), levels, 0..=most.min(LEVELS));
                self.no_mask(
                    &at.field("displace"),
                    displace
                        .as_ref()
                        .and_then(|displace| displace.mask.as_ref()),
                );
                self.omega(&at.field("omega"), omega);
                displace.as_ref().inspect(|displace| {
                    self.displace_heights(&at.field("displace"), displace, Some(levels))
                });
            }
        }
    }

    pub(super) fn curve_points(&mut self, at: &Place, points: &[(f32, f32)]) {
        self.require(
            points.len() >= 2,
            at,
            "a curve needs at least 2 points",
            "write them as `[(0, 5), (10, 0)]`",
        );
        self.at_most(at, points.len(), CURVE_POINTS as usize);
        self.each(at, points.iter().copied(), Self::point);
        let mut seen = HashSet::new();
        if let Some(index) = points
            .iter()
            .position(|point| !seen.insert((point.0 + 0.0).to_bits()))
        {
            let help = "a curve has one height at each x; for a cliff, move one a little sideways";
            self.report(
                at.item(index)
                    .error(format!("two points have x = {}", points[index].0), help),
            );
        }
    }

    fn interpolation(&mut self, at: &Place, curve: &Curve, interpolation: Interpolation) {
        if !self.is_clean() {
            return;
        }
        let points = curve.control_points(0);
        match interpolation {
            Interpolation::Piecewise(degree) => self.within(&at.item(0), degree, 1..=DEGREE),
            Interpolation::Lagrange => {
                let message = format!("one polynomial cannot follow {} points", points.len());
                self.require(
                    points.len() <= DEGREE as usize + 1,
                    at,
                    message,
                    "write `Piecewise(3)` or `Spline`",
                );
            }
            Interpolation::PeriodicSpline => {
                let ends_meet = points[0].y == points[points.len() - 1].y;
                return self.require(
                    ends_meet,
                    at,
                    "a curve that loops must end at the height where it starts",
                    "give the first and the last point the same y",
                );
            }
            _ => return,
        }
        if self.is_clean() {
            let (low, high) = points
                .iter()
                .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), point| {
                    (low.min(point.y), high.max(point.y))
                });
            let swing = |y: &f64| (y - low.midpoint(high)).abs();
            let heights = curve
                .sample(0, 1024, &Images::new())
                .into_iter()
                .map(|point| f64::from(point.y));
            if let Some(far) = heights
                .max_by(|a, b| swing(a).total_cmp(&swing(b)))
                .filter(|far| swing(far) > high - low + 1e-3)
            {
                let message = format!(
                    "the polynomial swings to {far:.1} m, and its points lie from {low} to {high}"
                );
                self.report(at.warning(
                    message,
                    "write `Spline`, or `Monotone`, which never overshoots",
                ));
            }
        }
    }
}
