//! Validation of the source of a control grid.

use orogen_import::heights::extensions::{self, BINARY, PICTURE, RAW, TABLE, TIFF};
use orogen_import::heights::{HeightFile, names_sheets};
use orogen_import::{extension, mesh};
use orogen_mask::Context;
use orogen_stage::Stage;
use orogen_validate::{Place, Validator};

use crate::limits::{CONTROL_SIDE, PATTERN_SIDE};
use crate::schema::{Control, Grid};

const FEWEST_CONTINENT_POINTS: u32 = 9;

/// Returns the number of control points, if the recipe alone tells it.
pub(super) fn validate_control(
    validator: &mut Validator,
    grid: &Grid,
    context: Context,
) -> Option<(u32, u32)> {
    let at = Place::root().field("control");
    match &grid.control {
        Control::Heights(rows) => {
            refuse_points(validator, grid);
            Some(validate_rows(validator, &at.item(0), rows))
        }
        Control::Random { points, range } => {
            refuse_points(validator, grid);
            validator.range(&at.field("range"), *range);
            validate_points(validator, &at.field("points"), *points, CONTROL_SIDE);
            Some(*points)
        }
        Control::File(file) => {
            refuse_points(validator, grid);
            validate_file(validator, &at, file);
            file.resample.or(file.crop.map(|crop| crop.size))
        }
        Control::Hills(hills) => {
            hills.validate(validator, &at, context);
            Some(validate_generated_points(validator, grid, CONTROL_SIDE))
        }
        Control::Noise(_noise) => Some(validate_generated_points(validator, grid, CONTROL_SIDE)),
        Control::Profile { curve, .. } => {
            curve.validate(validator, &at.field("curve"));
            Some(validate_generated_points(validator, grid, CONTROL_SIDE))
        }
        Control::Ifs(ifs) => {
            ifs.validate(validator, &at);
            Some(validate_generated_points(validator, grid, PATTERN_SIDE))
        }
        Control::Continent(_continent) => {
            let (columns, rows) = grid.generated_points();
            validator.require(
                columns.min(rows) >= FEWEST_CONTINENT_POINTS,
                &at,
                format!("{columns}×{rows} control points leave no room for land within a sea"),
                format!("give `points` at least {FEWEST_CONTINENT_POINTS} columns and rows"),
            );
            Some(validate_generated_points(validator, grid, PATTERN_SIDE))
        }
        Control::Growth(_growth) => Some(validate_generated_points(validator, grid, PATTERN_SIDE)),
    }
}

fn refuse_points(validator: &mut Validator, grid: &Grid) {
    validator.require(
        grid.points.is_none(),
        &Place::root().field("points"),
        "this `control` has its own number of points",
        "leave `points` out",
    );
}

/// Returns the columns and rows.
fn validate_generated_points(validator: &mut Validator, grid: &Grid, most: u32) -> (u32, u32) {
    let points = grid.generated_points();
    validate_points(validator, &Place::root().field("points"), points, most);
    points
}

fn validate_points(validator: &mut Validator, at: &Place, (columns, rows): (u32, u32), most: u32) {
    validator.within(&at.item(0), columns, 2..=most);
    validator.within(&at.item(1), rows, 2..=most);
}

/// Returns the columns and rows.
fn validate_rows(validator: &mut Validator, at: &Place, rows: &[Vec<f32>]) -> (u32, u32) {
    let columns = rows.first().map_or(0, Vec::len);
    validator.require(
        columns >= 2 && rows.len() >= 2,
        at,
        "a control grid needs at least 2 rows of 2 heights",
        "write rows such as `[[0, 10], [5, 20]]`",
    );
    for (index, row) in rows.iter().enumerate() {
        validate_row(validator, &at.item(index), row, columns);
    }
    (columns as u32, rows.len() as u32)
}

fn validate_row(validator: &mut Validator, at: &Place, row: &[f32], columns: usize) {
    let count = row.len();
    if count != columns {
        let message = format!("this row has {count} heights, and the first has {columns}");
        validator.report(at.error(message, "give every row the same number of heights"));
    }
}

fn validate_file(validator: &mut Validator, at: &Place, file: &HeightFile) {
    if let Some(_range) = file.range {
        // A range that runs backwards turns the file upside down.
    }
    if file.band == Some(0) {
        let message = "bands are counted from 1";
        validator.report(at.field("band").error(message, "write `band: 1`"));
    }
    if file.band.is_some() && file.channel.is_some() {
        let message = "`band` and `channel` both choose where the heights are";
        validator.report(at.field("band").error(message, "leave one of them out"));
    }
    refuse_fields_of_other_formats(validator, at, file);
    if mesh::is_mesh(&file.path) {
        validate_mesh_file(validator, at, file);
    }
    if let Some(crop) = file.crop {
        let size = at.field("crop").field("size");
        validate_points(validator, &size, crop.size, u32::MAX);
    }
    if let Some(points) = file.resample {
        validate_points(validator, &at.field("resample"), points, CONTROL_SIDE);
    }
}

fn validate_mesh_file(validator: &mut Validator, at: &Place, file: &HeightFile) {
    validator.require(
        file.resample.is_some(),
        &at.field("path"),
        "a mesh has no columns and rows of its own, and the recipe gives no `resample`",
        "add `resample: (257, 257)`, with the samples to take of its top surface",
    );
    validator.require(
        file.crop.is_none(),
        &at.field("crop"),
        "a mesh has no columns and rows to crop",
        "leave `crop` out, and export only the part that you need",
    );
}

fn refuse_fields_of_other_formats(validator: &mut Validator, at: &Place, file: &HeightFile) {
    let is_zip = extension(&file.path) == "zip";
    validator.require(
        is_zip || file.entry.is_none(),
        &at.field("entry"),
        "`entry` is only for .zip files",
        "leave `entry` out",
    );
    validator.require(
        is_zip || names_sheets(&file.path) || file.numbering.is_none(),
        &at.field("numbering"),
        "`numbering` is only for sheets, whose `path` has a `*`",
        "leave `numbering` out",
    );
    if !extensions::tells_format(&file.path) && !mesh::is_mesh(&file.path) {
        return;
    }
    let format = extension(extensions::unpacked_path(&file.path));
    let images = [PICTURE, TIFF].concat();
    let binary = [RAW, BINARY].concat();
    let fields = [
        ("channel", file.channel.is_some(), &images[..]),
        ("layer", file.layer.is_some(), &["exr"]),
        ("up", file.up.is_some(), mesh::FORMATS),
        ("band", file.band.is_some(), TIFF),
        ("samples", file.samples.is_some(), RAW),
        ("stored", file.stored.is_some(), RAW),
        ("byte_order", file.byte_order.is_some(), &binary),
        ("header_row", file.header_row.is_some(), TABLE),
        ("index_column", file.index_column.is_some(), TABLE),
        ("point_list", file.point_list.is_some(), TABLE),
        ("decimal", file.decimal.is_some(), TABLE),
    ];
    for (name, is_given, formats) in fields {
        if is_given && !formats.contains(&format.as_str()) {
            let message = format!("`{name}` is only for .{} files", formats.join(", ."));
            validator.report(at.field(name).error(message, format!("leave `{name}` out")));
        }
    }
}
