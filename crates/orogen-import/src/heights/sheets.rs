//! Several height files, joined into one raster.

mod georeference;
mod names;
mod sheet;

use glam::{DVec2, UVec2};
use orogen_core::{Heights, Window};

use super::options::HeightFile;
use super::raster::{MOST_SAMPLES, MapCorner, Raster};
use crate::Fault;
use sheet::SurveySheet;

/// Until the joined size is known, only so many samples are kept. The rest are decoded twice.
const MOST_KEPT: usize = 1 << 25;
/// Sheets that differ by more where they overlap draw a warning.
const AGREEMENT: f32 = 0.01;

/// Whether a height file's path stands for several sheets.
pub fn names_sheets(path: &str) -> bool {
    path.contains('*')
}

/// Joins the sheets at `paths`, in whatever order they are given. `decode` gets the options of
/// `file` with the path of one sheet.
pub fn join(
    file: &HeightFile,
    paths: &[String],
    decode: impl Fn(&HeightFile) -> Result<Raster, Fault>,
) -> Result<Raster, Fault> {
    let decode_sheet = |path: &str| {
        let whole_sheet = HeightFile {
            path: path.into(),
            crop: None,
            ..file.clone()
        };
        decode(&whole_sheet).map_err(|fault| about_sheet(path, fault))
    };
    let mut sheets = match paths {
        [] => return Err(no_sheets()),
        [only] => return decode_sheet(only),
        _ => look_at(paths, decode_sheet)?,
    };
    check_full_scale(file, &sheets)?;
    let mut joined = description(&sheets);
    let starts = if is_georeferenced(&sheets) {
        joined.corner = outer_corner(&sheets);
        georeference::starts(&sheets)?
    } else {
        names::starts(&sheets, &mut joined.conversions)?
    };
    let (whole, windows) = windows(&sheets, &starts)?;

    joined.values = Heights::filled(whole, f32::NAN);
    let mut worst = Mismatch::default();
    for (index, sheet) in sheets.iter_mut().enumerate() {
        let values = match sheet.values.take() {
            Some(values) => values,
            None => decode_sheet(&sheet.path)?.values,
        };
        let values = values.moved_to(windows[index].start);
        fill_gaps(&mut joined.values, &values, index, &mut worst);
    }
    if worst.difference > AGREEMENT {
        joined.doubts.push(worst.doubt(&sheets, &windows));
    }
    Ok(joined)
}

/// The fault of a pattern that no file matches.
fn no_sheets() -> Fault {
    Fault::new(
        "no file matches it",
        "check the folder and the extension; in a recipe, paths start from the recipe's folder",
    )
}

fn about_sheet(path: &str, fault: Fault) -> Fault {
    Fault::new(format!("in the sheet `{path}`, {fault}"), fault.help)
}

/// The sheets, in order of name.
fn look_at(
    paths: &[String],
    decode: impl Fn(&str) -> Result<Raster, Fault>,
) -> Result<Vec<SurveySheet>, Fault> {
    let mut paths = paths.to_vec();
    paths.sort();
    let mut sheets = Vec::new();
    let mut samples = 0;
    for path in paths {
        let raster = decode(&path)?;
        samples += raster.values.window().area();
        let mut sheet = SurveySheet::new(path, raster);
        if samples > MOST_KEPT {
            sheet.values = None;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// One `range` cannot map values of different depths.
fn check_full_scale(file: &HeightFile, sheets: &[SurveySheet]) -> Result<(), Fault> {
    let first = &sheets[0];
    let differs = |sheet: &&SurveySheet| sheet.facts.full_scale != first.facts.full_scale;
    match sheets.iter().find(differs) {
        Some(other) if file.range.is_some() => Err(Fault::new(
            format!(
                "full scale is {} in `{}` and {} in `{}`, so one `range` cannot map both",
                first.facts.full_scale, first.path, other.facts.full_scale, other.path
            ),
            "export all the sheets with the same depth",
        )),
        _ => Ok(()),
    }
}

/// All that is known of the joined raster before the sheets are placed.
fn description(sheets: &[SurveySheet]) -> Raster {
    let mut joined = Raster {
        corner: None,
        cell_size: middle_cell_size(sheets),
        ..sheets[0].facts.clone()
    };
    for SurveySheet { facts, .. } in sheets {
        joined.needs_range |= facts.needs_range;
        add_new(&mut joined.conversions, &facts.conversions);
        add_new(&mut joined.doubts, &facts.doubts);
    }
    joined
}

fn add_new<T: Clone + PartialEq>(known: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !known.contains(item) {
            known.push(item.clone());
        }
    }
}

/// On a map in degrees or Web Mercator, a cell's metres change with its latitude.
fn middle_cell_size(sheets: &[SurveySheet]) -> Option<[f64; 2]> {
    let sizes = sheets.iter().filter_map(|sheet| sheet.facts.cell_size);
    let sizes = sizes.map(DVec2::from);
    let least = sizes.clone().reduce(DVec2::min)?;
    let most = sizes.reduce(DVec2::max)?;
    Some(least.midpoint(most).into())
}

/// Some tools give every sheet the same corner, and say where it lies in its name.
fn is_georeferenced(sheets: &[SurveySheet]) -> bool {
    let place = |sheet: &SurveySheet| sheet.facts.corner.map(|corner| corner.at);
    let all_have_places = sheets.iter().all(|sheet| place(sheet).is_some());
    let share_a_place = sheets[1..]
        .iter()
        .any(|sheet| place(sheet) == place(&sheets[0]));
    all_have_places && !(share_a_place && names::all_have_indices(sheets))
}

fn outer_corner(sheets: &[SurveySheet]) -> Option<MapCorner> {
    let mut outer = sheets[0].facts.corner?;
    for sheet in sheets {
        let [east, north] = sheet.facts.corner?.at;
        outer.at = [outer.at[0].min(east), outer.at[1].max(north)];
    }
    Some(outer)
}

/// The window of the whole, if it is within the limit, and that of each sheet in it.
/// `starts` are whole numbers of samples, from any origin.
fn windows(sheets: &[SurveySheet], starts: &[DVec2]) -> Result<(Window, Vec<Window>), Fault> {
    let mut origin = DVec2::INFINITY;
    let mut end = DVec2::NEG_INFINITY;
    for (sheet, &start) in sheets.iter().zip(starts) {
        origin = origin.min(start);
        end = end.max(start + sheet.size.as_dvec2());
    }
    let size = end - origin;
    if size.element_product() > MOST_SAMPLES as f64 {
        return Err(too_large(sheets, starts, size));
    }
    let mut windows = Vec::new();
    for (sheet, &start) in sheets.iter().zip(starts) {
        let start = (start - origin).as_uvec2();
        let end = start + sheet.size;
        windows.push(Window { start, end });
    }
    Ok((Window::whole(size.as_uvec2()), windows))
}

fn too_large(sheets: &[SurveySheet], starts: &[DVec2], size: DVec2) -> Fault {
    let axis = size.max_position();
    let mut order = Vec::from_iter(0..sheets.len());
    order.sort_by(|&a, &b| starts[a][axis].total_cmp(&starts[b][axis]));
    let first = &sheets[order[0]].path;
    let last = &sheets[order[order.len() - 1]].path;
    Fault::new(
        format!(
            "its sheets, from `{first}` to `{last}`, span {}×{} samples, \
             more than the limit of 16385×16385",
            size.x, size.y
        ),
        "match fewer sheets, and check that all are of one place and one coordinate system",
    )
}

/// Copies a sheet to where `joined` has no data yet, and compares it with the rest.
fn fill_gaps(joined: &mut Heights, sheet: &Heights, index: usize, worst: &mut Mismatch) {
    let window = sheet.window();
    let columns = joined.window().width();
    for row in window.rows() {
        let first = row as usize * columns + window.start.x as usize;
        let cells = joined.values_mut()[first..].iter_mut();
        for (column, (cell, &value)) in window.columns().zip(cells.zip(sheet.row(row))) {
            let difference = (*cell - value).abs();
            if cell.is_nan() {
                *cell = value;
            } else if difference > worst.difference {
                *worst = Mismatch {
                    difference,
                    sheet: index,
                    at: UVec2::new(column, row),
                };
            }
        }
    }
}

/// Where a sheet differs from an earlier one that it overlaps.
#[derive(Default)]
struct Mismatch {
    difference: f32,
    sheet: usize,
    at: UVec2,
}

impl Mismatch {
    fn doubt(&self, sheets: &[SurveySheet], windows: &[Window]) -> Fault {
        let mut earlier = Vec::new();
        for (sheet, window) in sheets.iter().zip(&windows[..self.sheet]) {
            if window.contains(self.at) {
                earlier.push(format!("`{}`", sheet.path));
            }
        }
        Fault::new(
            format!(
                "`{}` overlaps {}, and their values differ by up to {:.2}",
                sheets[self.sheet].path,
                earlier.join(" and "),
                self.difference
            ),
            "the first by name is used; leave out or trim the sheet that is wrong",
        )
    }
}
