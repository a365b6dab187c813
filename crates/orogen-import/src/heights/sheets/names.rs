//! Sheets that are placed by `_x0_y0` in their names.

use std::collections::BTreeMap;

use glam::DVec2;

use super::sheet::{SheetBorder, SurveySheet, check_spacing};
use crate::Fault;

/// A sheet's column and row among the sheets.
type SheetIndex = [i64; 2];

/// The column and row of samples at which each sheet starts.
pub(super) fn starts(
    sheets: &[SurveySheet],
    conversions: &mut Vec<String>,
) -> Result<Vec<DVec2>, Fault> {
    let mut indices = Vec::new();
    for sheet in sheets {
        indices.push(index(&sheet.path).ok_or_else(|| unplaced(sheets, sheet))?);
    }
    check_spacing(sheets, |raster| raster.cell_size)?;

    let flipped: Vec<SheetIndex> = indices.iter().map(|&[x, y]| [x, -y]).collect();
    let as_named = SeamSteps::of(&arranged(sheets, &indices)?, &[1]);
    let as_flipped = SeamSteps::of(&arranged(sheets, &flipped)?, &[1]);
    if as_named.across > 0.0 && as_flipped.repeat_exactly() {
        conversions
            .push("`y` in the sheets' names counts northwards, as their borders show".into());
        indices = flipped;
    }

    let seams = SeamSteps::of(&arranged(sheets, &indices)?, &[0, 1]);
    let overlap = u32::from(share_borders(sheets, &seams));
    let columns = offsets(sheets, &indices, 0, overlap)?;
    let rows = offsets(sheets, &indices, 1, overlap)?;
    let start = |[x, y]: &SheetIndex| DVec2::new(columns[x], rows[y]);
    Ok(indices.iter().map(start).collect())
}

pub(super) fn all_have_indices(sheets: &[SurveySheet]) -> bool {
    sheets.iter().all(|sheet| index(&sheet.path).is_some())
}

/// The numbers of the last `x0_y0` in a path, in either case. Orogen's own tiles have `x0_z0`.
fn index(path: &str) -> Option<SheetIndex> {
    let path = path.to_lowercase();
    let words: Vec<&str> = path.split(['_', '.', '/', '\\', ' ']).collect();
    let index = |pair: &[&str]| {
        let x: i32 = pair[0].strip_prefix('x')?.parse().ok()?;
        let y: i32 = pair[1].strip_prefix(['y', 'z'])?.parse().ok()?;
        Some([x.into(), y.into()])
    };
    words.windows(2).rev().find_map(index)
}

fn unplaced(sheets: &[SurveySheet], nameless: &SurveySheet) -> Fault {
    let has_no_corner = |sheet: &&SurveySheet| sheet.facts.corner.is_none();
    let has_neither = |sheet: &&SurveySheet| has_no_corner(sheet) && index(&sheet.path).is_none();
    let lost = sheets.iter().find(has_neither);
    let message = match (lost, sheets.iter().find(has_no_corner)) {
        (None, Some(named)) => format!(
            "`{}` is placed by its georeference, but `{}` only by its name",
            nameless.path, named.path
        ),
        _ => format!(
            "`{}` has neither a georeference with north up nor `_x0_y0` in its name",
            lost.unwrap_or(nameless).path
        ),
    };
    let help = "name every sheet as in `land_x0_y0`, with x eastwards and y southwards, \
                or match only georeferenced files";
    Fault::new(message, help)
}

fn arranged<'a>(
    sheets: &'a [SurveySheet],
    indices: &[SheetIndex],
) -> Result<BTreeMap<SheetIndex, &'a SurveySheet>, Fault> {
    let mut arranged = BTreeMap::new();
    for (sheet, &index) in sheets.iter().zip(indices) {
        if let Some(other) = arranged.insert(index, sheet) {
            return Err(Fault::new(
                format!("`{}` and `{}` name the same place", other.path, sheet.path),
                "write more of the name around the `*`, so that it matches one set of sheets",
            ));
        }
    }
    Ok(arranged)
}

/// Whether each sheet repeats the last column and row of its neighbours.
fn share_borders(sheets: &[SurveySheet], seams: &SeamSteps) -> bool {
    let has_engine_size = |sheet: &SurveySheet| {
        let cells = sheet.size - 1;
        cells.x.is_power_of_two() && cells.y.is_power_of_two()
    };
    let repeat_nearly = seams.across <= seams.beside / 4.0;
    seams.repeat_exactly() || (repeat_nearly && sheets.iter().all(has_engine_size))
}

/// How much the values change where sheets meet, summed over all their samples.
#[derive(Default)]
struct SeamSteps {
    /// From one sheet's border to its neighbour's.
    across: f64,
    /// From a border to the next samples of its own sheet.
    beside: f64,
}

impl SeamSteps {
    fn of(arranged: &BTreeMap<SheetIndex, &SurveySheet>, axes: &[usize]) -> Self {
        let mut seams = Self::default();
        for (&index, sheet) in arranged {
            for &axis in axes {
                let mut next = index;
                next[axis] += 1;
                if let Some(next) = arranged.get(&next) {
                    seams.add(&sheet.last_borders[axis], &next.first_borders[axis]);
                }
            }
        }
        seams
    }

    fn add(&mut self, a: &SheetBorder, b: &SheetBorder) {
        self.across += distance(&a.outer, &b.outer);
        self.beside += (distance(&a.outer, &a.inner) + distance(&b.outer, &b.inner)) / 2.0;
    }

    /// Level ground repeats whether or not borders are shared, so it does not count.
    fn repeat_exactly(&self) -> bool {
        self.beside > 0.0 && self.across == 0.0
    }
}

/// The sum of the differences between two lines of samples, where both have data.
fn distance(a: &[f32], b: &[f32]) -> f64 {
    let differences = a.iter().zip(b).map(|(a, b)| f64::from(a - b).abs());
    differences.filter(|difference| !difference.is_nan()).sum()
}

/// The first sample along `axis` of each column or row of sheets. One that has no sheets is taken
/// to be as wide as the widest.
fn offsets(
    sheets: &[SurveySheet],
    indices: &[SheetIndex],
    axis: usize,
    overlap: u32,
) -> Result<BTreeMap<i64, f64>, Fault> {
    let mut lines: BTreeMap<i64, &SurveySheet> = BTreeMap::new();
    let mut widest = 0;
    for (sheet, index) in sheets.iter().zip(indices) {
        let first = *lines.entry(index[axis]).or_insert(sheet);
        if first.size[axis] != sheet.size[axis] {
            return Err(uneven(first, sheet));
        }
        widest = widest.max(sheet.size[axis]);
    }
    let mut offsets = BTreeMap::new();
    let mut offset = 0.0;
    let mut previous = None;
    for (line, sheet) in lines {
        let missing = previous.map_or(0, |previous| line - previous - 1);
        offset += missing as f64 * f64::from(widest - overlap);
        offsets.insert(line, offset);
        offset += f64::from(sheet.size[axis] - overlap);
        previous = Some(line);
    }
    Ok(offsets)
}

fn uneven(a: &SurveySheet, b: &SurveySheet) -> Fault {
    Fault::new(
        format!(
            "`{}` has {}×{} samples and `{}` has {}×{}, so they disagree in spacing or extent",
            a.path, a.size.x, a.size.y, b.path, b.size.x, b.size.y
        ),
        "give the sheets of one column the same width, and those of one row the same height",
    )
}
