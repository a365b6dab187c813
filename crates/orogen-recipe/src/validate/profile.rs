//! Validation of a `Profile`.

use orogen_mesh::Mapping;

use orogen_validate::Validator;

use super::output::validate_surface_output;
use crate::limits::{SEGMENTS, TILES};
use crate::version;
use crate::{Place, Profile};

pub(super) fn validate_profile(validator: &mut Validator, profile: &Profile) {
    let root = Place::root();
    version::validate(validator, profile.version);
    profile.curve.validate(validator, &root.field("curve"));
    profile
        .segments
        .inspect(|&segments| validator.within(&root.field("segments"), segments, 1..=SEGMENTS));
    profile
        .floor
        .inspect(|&floor| validator.metres(&root.field("floor"), floor));
    validator.distance(&root.field("depth"), profile.depth);
    if let Some(strip) = profile.strip {
        validator.length(&root.field("strip").field("width"), strip.width);
        strip
            .repeat
            .inspect(|&metres| validator.length(&root.field("strip").field("repeat"), metres));
    }
    if let Some(chunk) = profile.chunk.filter(|_| validator.is_clean()) {
        validator.within(
            &root.field("chunk"),
            chunk,
            profile.segments().div_ceil(TILES as u32)..=SEGMENTS,
        );
    }
    validate_surface_output(validator, &profile.output);
    let is_projected = !profile
        .output
        .mappings(Mapping::Terrain)
        .contains(&Mapping::Source);
    validator.require(
        is_projected,
        &root.field("output"),
        "a profile has no texture coordinates of its own",
        "write `Terrain`, `Tile` or `Repeat(metres)`",
    );
}
