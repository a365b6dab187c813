//! The `Crags` solid.
//!
//! Each point takes the height of the ground that lies some way up or down its slope. So a face moves
//! sideways, and never over its top or under its foot. How far it moves depends on the place on the
//! unmoved face, which keeps each block joined to the rock behind it.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{Mask, Segment, Waters, Weigh, weigh_window};
use orogen_schema::Describe;
use orogen_stage::{Stack, Strip};
use orogen_validate::Label;
use orogen_work::Bulk;
use serde::{Deserialize, Serialize};

use crate::blocks::Blocks;
use crate::ramp;

const DEPTHS: std::ops::RangeInclusive<f32> = 0.25..=20.0;
/// The rise for each metre of ground that stays where it is, at 42°, and that moves fully, at 52°.
const WALKABLE: f32 = 0.9;
const STEEP: f32 = 1.28;
/// A face that would move by fewer metres stays, and is part of the height field.
const SLIGHT: f32 = 0.1;

/// The cells beside a road, a prop or a stream that stay, so that neither rock nor its collar lies under it.
const SPARED_CELLS: f32 = 2.0;

/// Moves steep ground sideways into ledges, joints, blocks and overhangs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Crags {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The most metres by which a face moves out or back.
    #[schema(metres(DEPTHS), example(&[2.0]))]
    pub(crate) depth: f32,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    pub(crate) seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    pub(crate) mask: Option<Mask>,
}

/// `Crags`, fitted to their terrain.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outcrop {
    pub(crate) depth: f32,
    pub(crate) blocks: Arc<Blocks>,
    pub(crate) mask: Option<Arc<dyn Weigh>>,
    /// The ground of roads, props and streams, with the cells around it, which stays as it is.
    pub(crate) spared: Bulk<Strip>,
}

impl Outcrop {
    /// For each sample of `window`, the most metres that its face moves. It is 0 at each corner of
    /// a triangle that can be walked. `heights` must reach a sample further, and the mask's margin.
    pub(crate) fn depths(&self, heights: &Heights, lattice: Lattice, window: Window) -> Heights {
        let least_rise = |sample| least_rise_around(sample, heights, lattice);
        let mut depths = Heights::from_fn(window, |it| ramp(least_rise(it), WALKABLE, STEEP));
        let is_steep = depths.values().iter().any(|&share| share > 0.0);
        let weights = self.mask.as_deref().filter(|_| is_steep);
        let weights = weights.map(|mask| weigh_window(mask, heights, lattice, window));
        for (index, depth) in depths.values_mut().iter_mut().enumerate() {
            *depth *= self.depth * weights.as_ref().map_or(1.0, |it| it.values()[index]);
            *depth = (*depth - SLIGHT).max(0.0);
        }
        for strip in self.spared.iter().filter(|_| is_steep) {
            let around = lattice.window(strip.line.surroundings(strip.half_width));
            for sample in around
                .intersection(window)
                .into_iter()
                .flat_map(Window::samples)
            {
                if strip.distance(lattice.position(sample)) < 0.0 {
                    depths.values_mut()[window.index(sample)] = 0.0;
                }
            }
        }
        depths
    }
}

/// What the crags on some `ground` keep off.
pub(crate) fn spared(ground: &Stack, waters: &Waters) -> Vec<Strip> {
    let paved = ground.fits().flat_map(|fit| &fit.structure.paved).copied();
    let joints = ground.fits().flat_map(|fit| &fit.structure.locked_edges);
    let joints = joints.map(|&ends| Strip {
        line: Segment(ends),
        half_width: 0.0,
    });
    let props = ground.instances().filter(|it| it.cave.is_none());
    let props = props.map(|it| Strip {
        line: Segment([it.footprint.point(Vec2::ZERO); 2]),
        half_width: it.footprint.half_size.length(),
    });
    let streams = waters
        .streams()
        .iter()
        .flat_map(|it| it.stations.windows(2));
    let streams = streams.map(|ends| Strip {
        line: Segment([ends[0].at, ends[1].at]),
        half_width: ends[0].width.max(ends[1].width) / 2.0,
    });
    let margin = SPARED_CELLS * ground.lattice().spacing().length();
    let widened = |strip: Strip| Strip {
        half_width: strip.half_width + margin,
        ..strip
    };
    paved
        .chain(joints)
        .chain(props)
        .chain(streams)
        .map(widened)
        .collect()
}

/// Among the triangles that have a corner at `sample`. On the grid's border it is 0.
fn least_rise_around(sample: UVec2, heights: &Heights, lattice: Lattice) -> f32 {
    if sample.min_element() == 0 || sample.cmpeq(lattice.cells()).any() {
        return 0.0;
    }
    let at = |x: u32, y: u32| heights.at(sample + UVec2::new(x, y) - 1);
    let spacing = lattice.spacing();
    let squared = |east: f32, south: f32| (Vec2::new(east, south) / spacing).length_squared();
    let own = at(1, 1);
    let first = squared(at(2, 1) - own, at(1, 2) - own);
    if first <= WALKABLE * WALKABLE {
        return 0.0;
    }
    let others = [
        squared(own - at(0, 1), own - at(1, 0)),
        squared(at(2, 0) - at(1, 0), own - at(1, 0)),
        squared(at(2, 1) - own, at(2, 1) - at(2, 0)),
        squared(own - at(0, 1), at(0, 2) - at(0, 1)),
        squared(at(1, 2) - at(0, 2), at(1, 2) - own),
    ];
    others.into_iter().fold(first, f32::min).sqrt()
}
