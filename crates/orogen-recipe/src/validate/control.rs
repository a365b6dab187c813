//! Validation of the source of a control grid.

use orogen_import::extension;
use orogen_import::heights::{HeightFile, Nodata};

use orogen_validate::Validator;

use crate::limits::{CONTROL_SIDE, PATTERN_SIDE};
use crate::{Control, Grid, Place};

/// Returns the number of control points, if the recipe alone tells it.
pub(super) fn validate_control(validator: &mut Validator, grid: &Grid) -> Option<(u32, u32)> {
    let (at, points) = (
        &Place::root().field("control"),
        &Place::root().field("points"),
    );
    if matches!(
        grid.control,
        Control::Heights(_) | Control::Random { .. } | Control::File(_)
    ) {
        validator.require(
            grid.points.is_none(),
            points,
            "this `control` has its own number of points",
            "leave `points` out",
        );
    }
    match &grid.control {
        Control::Heights(rows) => return Some(validate_heights(validator, &at.item(0), rows)),
        &Control::Random { points, range } => {
            validator.range(&at.field("range"), range);
            return Some(validate_points(
                validator,
                &at.field("points"),
                points,
                CONTROL_SIDE,
            ));
        }
        Control::File(file) => return validate_height_file(validator, at, file),
        Control::Hills(hills) => hills.validate(validator, at),
        Control::Noise(noise) => noise.validate(validator, at),
        Control::Profile { curve, .. } => curve.validate(validator, &at.field("curve")),
        Control::Ifs(ifs) => ifs.validate(validator, at),
        Control::Growth(growth) => growth.validate(validator, at),
    }
    let is_pattern = matches!(grid.control, Control::Ifs(_) | Control::Growth(_));
    Some(validate_points(
        validator,
        points,
        grid.generated_points(),
        if is_pattern {
            PATTERN_SIDE
        } else {
            CONTROL_SIDE
        },
    ))
}

fn validate_heights(validator: &mut Validator, at: &Place, rows: &[Vec<f32>]) -> (u32, u32) {
    let columns = rows.first().map_or(0, Vec::len);
    validator.require(
        columns >= 2 && rows.len() >= 2,
        at,
        "a control grid needs at least 2 rows of 2 heights",
        "write rows such as `[[0, 10], [5, 20]]`",
    );
    validator.each(at, rows, |validator, at, row| {
        if row.len() != columns {
            let message = format!(
                "this row has {} heights, and the first has {columns}",
                row.len()
            );
            validator.report(at.error(message, "give every row the same number of heights"));
        }
        validator.each(at, row.iter().copied(), Validator::metres);
    });
    (columns as u32, rows.len() as u32)
}

fn validate_height_file(
    validator: &mut Validator,
    at: &Place,
    file: &HeightFile,
) -> Option<(u32, u32)> {
    file.range
        .inspect(|&range| validator.point(&at.field("range"), range));
    if let Some(Nodata::Value(metres)) = file.nodata {
        validator.metres(&at.field("nodata").item(0), metres);
    }
    file.nodata_value.inspect(|&mark| {
        validator.within(&at.field("nodata_value"), mark as f32, f32::MIN..=f32::MAX)
    });
    let (images, raw, tables) = (
        &["png", "tif", "tiff", "exr"][..],
        &["raw", "r16", "r32", "hgt"][..],
        &["csv", "tsv"][..],
    );
    let particular = [
        ("channel", file.channel.is_some(), images),
        ("samples", file.samples.is_some(), raw),
        ("stored", file.stored.is_some(), raw),
        ("byte_order", file.byte_order.is_some(), raw),
        ("header_row", file.header_row.is_some(), tables),
        ("index_column", file.index_column.is_some(), tables),
        ("decimal", file.decimal.is_some(), tables),
    ];
    for (name, is_given, formats) in particular {
        let message = format!("`{name}` is only for .{} files", formats.join(", ."));
        validator.require(
            !is_given || formats.contains(&&*extension(&file.path)),
            &at.field(name),
            message,
            format!("leave `{name}` out"),
        );
    }
    let cropped = file.crop.map(|crop| {
        validate_points(
            validator,
            &at.field("crop").field("size"),
            crop.size,
            u32::MAX,
        )
    });
    file.resample
        .map(|points| validate_points(validator, &at.field("resample"), points, CONTROL_SIDE))
        .or(cropped)
}

fn validate_points(
    validator: &mut Validator,
    at: &Place,
    points: (u32, u32),
    most: u32,
) -> (u32, u32) {
    validator.each(at, <[u32; 2]>::from(points), |validator, at, side| {
        validator.within(at, side, 2..=most)
    });
    points
}
