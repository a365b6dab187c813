//! Sheets that are placed by their corners on a map.

use glam::DVec2;

use super::sheet::{SurveySheet, check_spacing};
use crate::Fault;

/// A sheet may lie so many cells off the grid of the first, since corners are rounded.
const SLACK: f64 = 0.1;

/// The column and row at which each sheet starts, counted from the first. All have corners.
pub(super) fn starts(sheets: &[SurveySheet]) -> Result<Vec<DVec2>, Fault> {
    check_spacing(sheets, |raster| raster.corner.map(|corner| corner.step))?;
    let corner = |sheet: &SurveySheet| sheet.facts.corner.expect("all the sheets have corners");
    let first = corner(&sheets[0]);
    let step = DVec2::new(first.step[0], -first.step[1]);
    let mut starts = Vec::new();
    for sheet in sheets {
        let start = (DVec2::from(corner(sheet).at) - DVec2::from(first.at)) / step;
        let off_grid = (start - start.round()).abs().max_element();
        if !start.is_finite() || off_grid > SLACK {
            return Err(misaligned(&sheets[0], sheet, off_grid));
        }
        starts.push(start.round());
    }
    Ok(starts)
}

fn misaligned(first: &SurveySheet, other: &SurveySheet, cells: f64) -> Fault {
    Fault::new(
        format!(
            "the samples of `{}` lie {cells:.2} of a cell off the grid of `{}`",
            other.path, first.path
        ),
        "resample them to one grid, as `gdalwarp -tap -tr` does",
    )
}
