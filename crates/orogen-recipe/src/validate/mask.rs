//! Validation of masks and areas.

use orogen_displace::mask::{Area, Band, Circle, Mask, Nearby, Polygon, Rectangle};
use orogen_sculpt::layer::Layer;

use orogen_validate::Validator;

use crate::inputs::mask_parts;
use crate::limits::MASK_PARTS;
use crate::{Grid, Place};

pub(super) fn validate_masks(validator: &mut Validator, grid: &Grid) {
    for (is_early, at, mask) in grid.masks() {
        validator.at_most(&at, mask.leaves().len(), MASK_PARTS);
        validate_mask(validator, &at, mask, grid, is_early);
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
    validator.require(
        is_blind,
        &at,
        "the slope is not known while the ground is being displaced",
        "use this mask on a `Noise` layer",
    );
}

fn validate_mask(validator: &mut Validator, at: &Place, mask: &Mask, grid: &Grid, is_early: bool) {
    mask.area()
        .inspect(|area| validate_area(validator, at, area));
    mask_parts(at, mask).for_each(|(at, part)| validate_mask(validator, &at, part, grid, is_early));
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
            validator.distance(&at.field("within"), within);
            validator.distance(&at.field("blend"), blend);
            let is_meant = |layer: &Layer| match (mask, layer) {
                (Mask::Road(_), Layer::Road { name: own, .. })
                | (Mask::River(_), Layer::River { name: own, .. }) => name.is_none() || name == own,
                _ => false,
            };
            validator.require(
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
            validator.length(&at.field("wavelength"), wavelength);
            validator.share(&at.field("cover"), cover);
            validator.share(&at.field("blend"), blend);
        }
        Mask::Height(band) | Mask::Slope(band) => validate_band(validator, at, band),
        Mask::Curvature {
            radius,
            above,
            below,
            blend,
        } => {
            validator.length(&at.field("radius"), radius);
            validate_band(
                validator,
                at,
                Band {
                    above,
                    below,
                    blend,
                },
            );
        }
        Mask::Flow(band) | Mask::Wear(band) | Mask::Deposit(band) => {
            validate_band(validator, at, band);
            validator.require(
                !is_early,
                at,
                "erosion has not run when this mask is read",
                "use it on a layer, a material or a scatter rule",
            );
            validator.require(
                grid.erosion.is_some(),
                at,
                "this mask reads what erosion records",
                "add `erosion: (level: 5)` to the recipe",
            );
        }
        Mask::Value(weight) => validator.share(&at.item(0), weight),
        _ => {}
    }
}

fn validate_band(
    validator: &mut Validator,
    at: &Place,
    Band {
        above,
        below,
        blend,
    }: Band,
) {
    above.inspect(|&value| validator.metres(&at.field("above"), value));
    below.inspect(|&value| validator.metres(&at.field("below"), value));
    validator.distance(&at.field("blend"), blend);
    validator.require(
        above.or(below).is_some(),
        at,
        "this mask has no limits",
        "give `above`, `below` or both",
    );
    validator.require(
        above.zip(below).is_none_or(|(low, high)| low <= high),
        at,
        "nothing is both above and below these limits",
        "swap them, or join two masks with `Any`",
    );
}

pub(super) fn validate_area(validator: &mut Validator, at: &Place, area: &Area) {
    let blend = match *area {
        Area::Circle(Circle {
            center,
            radius,
            blend,
        }) => {
            validator.point(&at.field("center"), center);
            validator.distance(&at.field("radius"), radius);
            blend
        }
        Area::Rectangle(Rectangle {
            center,
            size,
            turn,
            blend,
        }) => {
            validator.point(&at.field("center"), center);
            validator.size(&at.field("size"), size);
            validator.angle(&at.field("turn"), turn);
            blend
        }
        Area::Polygon(Polygon { ref points, blend }) => {
            validator.line(&at.field("points"), points, 3);
            blend
        }
    };
    validator.distance(&at.field("blend"), blend);
}
