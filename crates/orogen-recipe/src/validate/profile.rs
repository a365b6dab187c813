//! Validation of a `Profile`.

use orogen_mesh::Mapping;
use orogen_validate::{Place, Validator};

use super::output::validate_surface_output;
use crate::limits::{SEGMENTS, TILES};
use crate::schema::Profile;
use crate::version;

const MOST_GAPS: usize = 100_000;

pub(super) fn validate_profile(validator: &mut Validator, profile: &Profile) {
    let root = Place::root();
    version::validate(validator, profile.version);
    profile.curve.validate(validator, &root.field("curve"));
    validate_gaps(validator, &root.field("gaps"), profile);
    // Only a valid curve has a number of segments.
    if validator.is_clean()
        && let Some(chunk) = profile.chunk
    {
        let shortest = profile.segments().div_ceil(TILES as u32);
        validator.within(&root.field("chunk"), chunk, shortest..=SEGMENTS);
    }
    validate_surface_output(validator, &profile.output);
    let mappings = profile.output.mappings(Mapping::Terrain);
    validator.require(
        !mappings.contains(&Mapping::Source),
        &root.field("output"),
        "a profile has no texture coordinates of its own",
        "write `Terrain`, `Tile` or `Repeat(metres)`",
    );
}

fn validate_gaps(validator: &mut Validator, at: &Place, profile: &Profile) {
    validator.at_most(at, profile.gaps.len(), MOST_GAPS);
    let mut ground_from = f32::NEG_INFINITY;
    for (index, &(from, to)) in profile.gaps.iter().enumerate() {
        let at = at.item(index);
        let help = "write the x of its left edge, then that of its right";
        validator.require(from < to, &at, "this gap ends before it starts", help);
        let message = "this gap starts before the last one has ended";
        validator.require(
            from > ground_from,
            &at,
            message,
            "list gaps from left to right",
        );
        ground_from = to;

        if validator.is_clean() {
            let (start, end) = profile.curve.extent();
            if to <= start || from >= end {
                let help = format!("the curve runs from x = {start} to {end}");
                validator.report(at.warning("this gap lies beside the ground", help));
            }
        }
    }
}
