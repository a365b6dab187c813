//! One picture, or a contact sheet of several.

use std::io;

use glam::{UVec2, Vec3};
use orogen_bake::sketch::Sketch;
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::{land, map, perspective, plot};

/// Pictures are drawn at this many times their size, and averaged.
const OVERSAMPLING: u32 = 2;
/// Pixels between the pictures of a sheet.
const GUTTER: u32 = 4;

/// How a grid or a mesh is shown. A profile is always plotted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Lit, with shadows, from above the horizon.
    Perspective,
    /// From straight above: for a grid, shaded relief with contours.
    Map,
}

/// What to draw, and how large.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The kind of picture.
    pub view: View,
    /// The pixels across the whole picture or sheet.
    pub width: u32,
    /// The compass bearing that the camera stands at, in degrees.
    pub bearing: f32,
}

impl Framing {
    /// The cells a side that a sketch needs, as one of `count`.
    pub fn cells(self, count: usize) -> u32 {
        (3 * self.panel_width(count) / 5).next_power_of_two()
    }

    fn panel_width(self, count: usize) -> u32 {
        ((self.width + GUTTER) / columns(count))
            .saturating_sub(GUTTER)
            .max(32)
    }
}

fn columns(count: usize) -> u32 {
    (count as f32).sqrt().ceil().max(1.0) as u32
}

/// A PNG file of at least one sketch. Each is labelled if there is a label for it.
pub fn picture(sketches: &[Sketch], labels: &[String], framing: Framing) -> io::Result<Vec<u8>> {
    let width = OVERSAMPLING * framing.panel_width(sketches.len());
    let draw = |sketch: &Sketch| match (sketch, framing.view) {
        (Sketch::Grid(relief), View::Map) => map::draw(relief, width),
        (Sketch::Grid(relief), _) => perspective::draw(&land::block(relief), width, framing),
        (Sketch::Mesh(surface), _) => perspective::draw(&land::plain(surface), width, framing),
        (
            Sketch::Profile {
                surface,
                control,
                floor,
            },
            _,
        ) => plot::draw(surface, control, *floor, width),
    };
    let panels: Vec<Canvas> = sketches
        .par_iter()
        .map(|sketch| draw(sketch).shrunk(OVERSAMPLING))
        .collect();
    let (columns, pitch) = (columns(panels.len()), panels[0].size + GUTTER);
    let mut sheet = Canvas::from_fn(
        pitch * UVec2::new(columns, (panels.len() as u32).div_ceil(columns)) - GUTTER,
        |_| Vec3::splat(0.02),
    );
    for (index, panel) in (0..).zip(&panels) {
        let corner = pitch * UVec2::new(index % columns, index / columns);
        sheet.paste(panel, corner);
        labels.get(index as usize).inspect(|label| {
            sheet.label(
                label,
                corner + 4,
                if panel.size.min_element() < 160 { 1 } else { 2 },
            )
        });
    }
    sheet.to_png()
}
