//! Validation of the source of a control grid.

use orogen_displace::Ifs;
use orogen_import::extension;
use orogen_import::heights::{HeightFile, Nodata};

use super::Validator;
use crate::limits::{CONTROL_SIDE, PATTERN_SIDE};
use crate::{Control, Grid, Place};

impl Validator {
    /// Returns the number of control points, if the recipe alone tells it.
    pub(super) fn control(&mut self, grid: &Grid) -> Option<(u32, u32)> {
        let (at, points) = (
            &Place::root().field("control"),
            &Place::root().field("points"),
        );
        if matches!(
            grid.control,
            Control::Heights(_) | Control::Random { .. } | Control::File(_)
        ) {
            self.require(
                grid.points.is_none(),
                points,
                "this `control` has its own number of points",
                "leave `points` out",
            );
        }
        match &grid.control {
            Control::Heights(rows) => return Some(self.heights(&at.item(0), rows)),
            &Control::Random { points, range } => {
                self.range(&at.field("range"), range);
                return Some(self.points(&at.field("points"), points, CONTROL_SIDE));
            }
            Control::File(file) => return self.height_file(at, file),
            Control::Hills(hills) => self.hills(at, hills),
            Control::Noise(noise) => self.noise(at, noise),
            Control::Profile { curve, .. } => self.curve(&at.field("curve"), curve),
            Control::Ifs(ifs) => self.ifs(at, ifs),
            Control::Growth(growth) => {
                self.metres(&at.field("height"), growth.height);
                self.within(&at.field("reach"), growth.reach, 0.05..=1.0);
            }
        }
        let is_pattern = matches!(grid.control, Control::Ifs(_) | Control::Growth(_));
        Some(self.points(
            points,
            grid.generated_points(),
            if is_pattern {
                PATTERN_SIDE
            } else {
                CONTROL_SIDE
            },
        ))
    }

    fn heights(&mut self, at: &Place, rows: &[Vec<f32>]) -> (u32, u32) {
        let columns = rows.first().map_or(0, Vec::len);
        self.require(
            columns >= 2 && rows.len() >= 2,
            at,
            "a control grid needs at least 2 rows of 2 heights",
            "write rows such as `[[0, 10], [5, 20]]`",
        );
        self.each(at, rows, |validator, at, row| {
            if row.len() != columns {
                let message = format!(
                    "this row has {} heights, and the first has {columns}",
                    row.len()
                );
                validator.report(at.error(message, "give every row the same number of heights"));
            }
            validator.each(at, row.iter().copied(), Self::metres);
        });
        (columns as u32, rows.len() as u32)
    }

    fn height_file(&mut self, at: &Place, file: &HeightFile) -> Option<(u32, u32)> {
        file.range
            .inspect(|&range| self.point(&at.field("range"), range));
        if let Some(Nodata::Value(metres)) = file.nodata {
            self.metres(&at.field("nodata").item(0), metres);
        }
        file.nodata_value.inspect(|&mark| {
            self.within(&at.field("nodata_value"), mark as f32, f32::MIN..=f32::MAX)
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
            self.require(
                !is_given || formats.contains(&&*extension(&file.path)),
                &at.field(name),
                message,
                format!("leave `{name}` out"),
            );
        }
        let cropped = file
            .crop
            .map(|crop| self.points(&at.field("crop").field("size"), crop.size, u32::MAX));
        file.resample
            .map(|points| self.points(&at.field("resample"), points, CONTROL_SIDE))
            .or(cropped)
    }

    fn ifs(&mut self, at: &Place, ifs: &Ifs) {
        self.metres(&at.field("height"), ifs.height);
        self.require(
            (2..=64).contains(&ifs.maps.len()),
            &at.field("maps"),
            "`Ifs` takes 2 to 64 maps",
            "write each as `(scale: (0.5, 0.5), turn: 30, shift: (1, 0))`",
        );
        self.each(&at.field("maps"), &ifs.maps, |validator, at, map| {
            validator.each(
                &at.field("scale"),
                <[f32; 2]>::from(map.scale),
                |validator, at, factor| validator.within(at, factor, -0.99..=0.99),
            );
            validator.angle(&at.field("turn"), map.turn);
            validator.point(&at.field("shift"), map.shift);
        });
    }

    fn points(&mut self, at: &Place, points: (u32, u32), most: u32) -> (u32, u32) {
        self.each(at, <[u32; 2]>::from(points), |validator, at, side| {
            validator.within(at, side, 2..=most)
        });
        points
    }
}
