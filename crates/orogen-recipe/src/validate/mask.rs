//! Validation of masks and areas.

use orogen_displace::mask::{Area, Band, Circle, Mask, Nearby, Polygon, Rectangle};
use orogen_sculpt::layer::Layer;

use super::Validator;
use crate::limits::{LINE_POINTS, MASK_PARTS};
use crate::{Grid, Place};

impl Validator {
    pub(super) fn masks(&mut self, grid: &Grid) {
        for (is_early, at, mask) in grid.masks() {
            self.at_most(&at, mask.leaves().len(), MASK_PARTS);
            self.mask(&at, mask, grid, is_early);
        }
        let displace = grid
            .displace
            .iter()
            .flat_map(|displace| &displace.mask)
            .flat_map(Mask::leaves);
        let is_blind = displace
            .into_iter()
            .all(|leaf| !matches!(leaf, Mask::Slope(_) | Mask::Curvature { .. }));
        let at = Place::root().field("displace").field("mask");
        self.require(
            is_blind,
            &at,
            "the slope is not known while the ground is being displaced",
            "use this mask on a `Noise` layer",
        );
    }

    pub(super) fn no_mask(&mut self, holder: &Place, mask: Option<&Mask>) {
        self.require(
            mask.is_none(),
            &holder.field("mask"),
            "masks are for the ground of a `Grid`",
            "leave `mask` out",
        );
    }

    fn mask(&mut self, at: &Place, mask: &Mask, grid: &Grid, is_early: bool) {
        mask.area().inspect(|area| self.area(at, area));
        at.parts(mask)
            .for_each(|(at, part)| self.mask(&at, part, grid, is_early));
        match *mask {
            Mask::Road(Nearby {
                ref name,
                within,
                blend,
            })
            | Mask::River(Nearby {
                ref name,
                within,
                blend,
            }) => {
                self.distance(&at.field("within"), within);
                self.distance(&at.field("blend"), blend);
                let is_meant = |layer: &Layer| match (mask, layer) {
                    (Mask::Road(_), Layer::Road { name: own, .. })
                    | (Mask::River(_), Layer::River { name: own, .. }) => {
                        name.is_none() || name == own
                    }
                    _ => false,
                };
                self.require(
                    grid.layers.iter().any(is_meant),
                    &at.field("name"),
                    "no layer is the road or river that this mask means",
                    "add it to `layers`, with the same `name`",
                );
            }
            Mask::Noise {
                wavelength,
                cover,
                blend,
                ..
            } => {
                self.length(&at.field("wavelength"), wavelength);
                self.share(&at.field("cover"), cover);
                self.share(&at.field("blend"), blend);
            }
            Mask::Height(band) | Mask::Slope(band) => self.band(at, band),
            Mask::Curvature {
                radius,
                above,
                below,
                blend,
            } => {
                self.length(&at.field("radius"), radius);
                self.band(
                    at,
                    Band {
                        above,
                        below,
                        blend,
                    },
                );
            }
            Mask::Flow(band) | Mask::Wear(band) | Mask::Deposit(band) => {
                self.band(at, band);
                self.require(
                    !is_early,
                    at,
                    "erosion has not run when this mask is read",
                    "use it on a layer, a material or a scatter rule",
                );
                self.require(
                    grid.erosion.is_some(),
                    at,
                    "this mask reads what erosion records",
                    "add `erosion: (level: 5)` to the recipe",
                );
            }
            Mask::Value(weight) => self.share(&at.item(0), weight),
            _ => {}
        }
    }

    fn band(
        &mut self,
        at: &Place,
        Band {
            above,
            below,
            blend,
        }: Band,
    ) {
        above.inspect(|&value| self.metres(&at.field("above"), value));
        below.inspect(|&value| self.metres(&at.field("below"), value));
        self.distance(&at.field("blend"), blend);
        self.require(
            above.or(below).is_some(),
            at,
            "this mask has no limits",
            "give `above`, `below` or both",
        );
        self.require(
            above.zip(below).is_none_or(|(low, high)| low <= high),
            at,
            "nothing is both above and below these limits",
            "swap them, or join two masks with `Any`",
        );
    }

    pub(super) fn area(&mut self, at: &Place, area: &Area) {
        let blend = match *area {
            Area::Circle(Circle {
                center,
                radius,
                blend,
            }) => {
                self.point(&at.field("center"), center);
                self.distance(&at.field("radius"), radius);
                blend
            }
            Area::Rectangle(Rectangle {
                center,
                size,
                turn,
                blend,
            }) => {
                self.point(&at.field("center"), center);
                self.size(&at.field("size"), size);
                self.angle(&at.field("turn"), turn);
                blend
            }
            Area::Polygon(Polygon { ref points, blend }) => {
                self.line(&at.field("points"), points, 3);
                blend
            }
        };
        self.distance(&at.field("blend"), blend);
    }

    pub(super) fn line(&mut self, at: &Place, points: &[(f32, f32)], fewest: usize) {
        self.require(
            points.len() >= fewest,
            at,
            format!("this needs at least {fewest} points"),
            "write each as `(x, z)`",
        );
        self.at_most(at, points.len(), LINE_POINTS);
        self.each(at, points.iter().copied(), Self::point);
    }

    pub(super) fn share(&mut self, at: &Place, value: f32) {
        self.within(at, value, 0.0..=1.0);
    }
}
