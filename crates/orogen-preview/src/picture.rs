//! One picture, or a contact sheet of several.

use std::io;

use glam::{UVec2, Vec3};
use orogen_bake::diff::{Diff, Heat};
use orogen_bake::sketch::{Focus, Sketch, View};
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::framing::{Framing, GUTTER, columns};
use crate::{heat, map, perspective, plot};

/// Maps and plots are drawn at this many times their size, and averaged.
const OVERSAMPLING: u32 = 2;
/// The pixels along the longer side of each of a comparison's three panels.
pub const DIFF_PANEL: u32 = 640;
/// The least pixels across its heat map, which has labels to hold.
const NARROWEST_HEAT: u32 = 160;
const BACKGROUND: Vec3 = Vec3::splat(0.02);

/// A PNG file of at least one sketch. Each is labelled if there is a label for it.
pub fn picture(sketches: &[Sketch], labels: &[String], framing: Framing) -> io::Result<Vec<u8>> {
    let width = framing.panel_width(sketches.len());
    let panels: Vec<Canvas> = sketches
        .par_iter()
        .map(|sketch| draw(sketch, width, framing))
        .collect();
    sheet(&panels, labels).to_png()
}

/// A PNG file of the old version, the new one and a heat map, side by side.
pub fn diff_picture(sketches: &[Sketch; 2], heat: &Heat, diff: &Diff) -> io::Result<Vec<u8>> {
    let framing = Framing {
        view: View::Map,
        focus: Focus::Whole,
        width: DIFF_PANEL,
        bearing: 180.0,
        elevation: 90.0,
    };
    let [before, after] = sketches
        .each_ref()
        .map(|sketch| draw(sketch, DIFF_PANEL, framing));
    let extent = heat.rect.max - heat.rect.min;
    let is_profile = extent.y == 0.0;
    let heat_size = if is_profile {
        after.size
    } else {
        (extent / extent.max_element() * DIFF_PANEL as f32).as_uvec2()
    };
    let change = heat::draw(heat, diff, heat_size.max(UVec2::splat(NARROWEST_HEAT)));
    row(&[("before", before), ("after", after), ("change", change)]).to_png()
}

/// Labelled panels of any sizes, from left to right.
fn row(panels: &[(&str, Canvas)]) -> Canvas {
    let mut size = UVec2::ZERO;
    for (_, panel) in panels {
        size.x += panel.size.x + GUTTER;
        size.y = size.y.max(panel.size.y);
    }
    size.x -= GUTTER;
    let mut row = Canvas::from_fn(size, |_| BACKGROUND);
    let mut corner = UVec2::ZERO;
    for (label, panel) in panels {
        row.paste(panel, corner);
        row.label(label, corner + 4, 2);
        corner.x += panel.size.x + GUTTER;
    }
    row
}

fn draw(sketch: &Sketch, width: u32, framing: Framing) -> Canvas {
    match sketch {
        Sketch::Map(relief) => map::draw(relief, OVERSAMPLING * width).shrunk(OVERSAMPLING),
        Sketch::Scenery(scenery) => perspective::of_grid(scenery, width, framing),
        Sketch::Mesh(surface) => perspective::of_mesh(surface, width, framing),
        Sketch::Profile {
            surface,
            control,
            floor,
        } => plot::draw(surface, control, *floor, OVERSAMPLING * width).shrunk(OVERSAMPLING),
    }
}

fn sheet(panels: &[Canvas], labels: &[String]) -> Canvas {
    let columns = columns(panels.len());
    let rows = (panels.len() as u32).div_ceil(columns);
    let pitch = panels[0].size + GUTTER;
    let size = pitch * UVec2::new(columns, rows) - GUTTER;
    let mut sheet = Canvas::from_fn(size, |_| BACKGROUND);
    for (index, panel) in (0..).zip(panels) {
        let corner = pitch * UVec2::new(index % columns, index / columns);
        sheet.paste(panel, corner);
        if let Some(label) = labels.get(index as usize) {
            let scale = if panel.size.min_element() < 160 { 1 } else { 2 };
            sheet.label(label, corner + 4, scale);
        }
    }
    sheet
}
