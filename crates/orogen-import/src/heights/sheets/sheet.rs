//! What is known of one sheet before it is placed.

use glam::UVec2;
use orogen_core::{Heights, Window};

use crate::Fault;
use crate::heights::raster::Raster;

/// Spacings that differ by less than this fraction were only rounded differently.
const SAME_SPACING: f64 = 1e-5;

pub(super) struct SurveySheet {
    pub(super) path: String,
    pub(super) size: UVec2,
    /// Its raster, with a single sample in place of the values.
    pub(super) facts: Raster,
    /// `None` if they are to be decoded again.
    pub(super) values: Option<Heights>,
    /// The western and the northern border.
    pub(super) first_borders: [SheetBorder; 2],
    /// The eastern and the southern border.
    pub(super) last_borders: [SheetBorder; 2],
}

/// The outermost column or row of a sheet, and the one next to it.
pub(super) struct SheetBorder {
    pub(super) outer: Vec<f32>,
    pub(super) inner: Vec<f32>,
}

impl SurveySheet {
    pub(super) fn new(path: String, mut facts: Raster) -> Self {
        let blank = Heights::filled(Window::whole(UVec2::ONE), f32::NAN);
        let values = std::mem::replace(&mut facts.values, blank);
        let size = values.window().size();
        let border = |axis, outer, inner| SheetBorder {
            outer: line(&values, axis, outer),
            inner: line(&values, axis, inner),
        };
        Self {
            path,
            size,
            facts,
            first_borders: [0, 1].map(|axis| border(axis, 0, 1)),
            last_borders: [0, 1].map(|axis| border(axis, size[axis] - 1, size[axis] - 2)),
            values: Some(values),
        }
    }
}

/// The samples whose coordinate along `axis` is `index`.
fn line(values: &Heights, axis: usize, index: u32) -> Vec<f32> {
    let mut window = values.window();
    window.start[axis] = index;
    window.end[axis] = index + 1;
    values.crop(window).into_values()
}

/// Fails if two sheets that state a `spacing` disagree in it.
pub(super) fn check_spacing(
    sheets: &[SurveySheet],
    spacing: impl Fn(&Raster) -> Option<[f64; 2]>,
) -> Result<(), Fault> {
    let mut stated = sheets
        .iter()
        .filter_map(|sheet| Some((&sheet.path, spacing(&sheet.facts)?)));
    let Some((first, [x, z])) = stated.next() else {
        return Ok(());
    };
    let is_same = |a: f64, b: f64| (a - b).abs() <= SAME_SPACING * a;
    let mut others = Vec::new();
    for (path, [other_x, other_z]) in stated {
        if !is_same(x, other_x) || !is_same(z, other_z) {
            others.push(format!("`{path}` has {other_x} × {other_z}"));
        }
    }
    if others.is_empty() {
        return Ok(());
    }
    Err(Fault::new(
        format!(
            "its sheets disagree in spacing: `{first}` has {x} × {z}, but {}",
            abridged(others)
        ),
        "resample them to one spacing, as `gdalwarp -tr` does, or match only those that agree",
    ))
}

fn abridged(mut items: Vec<String>) -> String {
    const MOST_LISTED: usize = 5;
    if items.len() > MOST_LISTED {
        let rest = items.split_off(MOST_LISTED);
        items.push(format!("and {} more differ", rest.len()));
    }
    items.join(", ")
}
