//! One picture, or a contact sheet of several.

use std::io;

use glam::{UVec2, Vec3};
use orogen_bake::sketch::Sketch;
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::framing::{Framing, GUTTER, View, columns};
use crate::{land, map, perspective, plot};

/// Pictures are drawn at this many times their size, and averaged.
const OVERSAMPLING: u32 = 2;
const BACKGROUND: Vec3 = Vec3::splat(0.02);

/// A PNG file of at least one sketch. Each is labelled if there is a label for it.
pub fn picture(sketches: &[Sketch], labels: &[String], framing: Framing) -> io::Result<Vec<u8>> {
    let width = OVERSAMPLING * framing.panel_width(sketches.len());
    let panels: Vec<Canvas> = sketches
        .par_iter()
        .map(|sketch| draw(sketch, width, framing).shrunk(OVERSAMPLING))
        .collect();
    sheet(&panels, labels).to_png()
}

fn draw(sketch: &Sketch, width: u32, framing: Framing) -> Canvas {
    match sketch {
        Sketch::Grid(relief) => match framing.view {
            View::Map => map::draw(relief, width),
            View::Perspective => perspective::draw(&land::block(relief), width, framing),
        },
        Sketch::Mesh(surface) => perspective::draw(&land::plain(surface), width, framing),
        Sketch::Profile {
            surface,
            control,
            floor,
        } => plot::draw(surface, control, *floor, width),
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
