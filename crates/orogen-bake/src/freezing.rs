//! The file that a `Keep` layer reads, made from a terrain's finished heights.

use orogen_core::Rect;
use orogen_mask::{Area, Weigh};
use orogen_recipe::Place;
use orogen_recipe::limits::FROZEN_SAMPLES;
use orogen_sculpt::kept::Kept;
use orogen_work::Cancel;

use crate::grid::Terrain;
use crate::job::Failure;

/// The bytes of a file with the heights of `area`, and of `blend` metres around it.
///
/// A problem is the area's, and has the root for its place.
pub fn save(
    terrain: &Terrain,
    area: &Area,
    blend: f32,
    cancel: Cancel,
) -> Result<Vec<u8>, Failure> {
    let at = Place::root();
    let lattice = terrain.lattice();
    if !area.region().reach().meets(lattice.rect(lattice.whole())) {
        let size = lattice.size;
        let help = format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y);
        return Err(at.error("this lies outside the terrain", help).into());
    }
    let window = Kept::window(area, blend, lattice);
    if window.area() > FROZEN_SAMPLES {
        let message = format!(
            "this area and its blend have {} samples, and the limit is {FROZEN_SAMPLES}",
            window.area()
        );
        return Err(at.error(message, "freeze it in smaller parts").into());
    }
    let heights = terrain.heights(window, cancel)?;
    Ok(Kept { lattice, heights }.encode())
}

/// A quarter of the area's width, in whole metres.
pub fn default_blend(area: &Area) -> f32 {
    let bounds = Rect::around(area.outline());
    let width = (bounds.max - bounds.min).min_element();
    (width / 4.0).round().max(1.0)
}
