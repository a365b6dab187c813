//! The source that refines a control grid.

use std::sync::Arc;

use glam::UVec2;
use orogen_core::grid::{Run, Scheme, subdivide, support};
use orogen_core::{Heights, Images, Lattice, Rect, Window};
use orogen_displace::{Displace, Displacement};
use orogen_mask::{Mask, Row, Scene, Weights};
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed};

use crate::source::Source;

/// The share of their roughness that valley floors lose.
const CALM: f32 = 0.9;

/// A grid that is subdivided and displaced, level by level.
#[derive(Clone, Debug)]
pub struct Subdivision {
    control: Lattice,
    scheme: Scheme,
    roughness: Option<Hashed<Roughness>>,
    /// The whole grid that it starts from, and the levels that this has been through.
    start: Arc<Heights>,
    start_level: u32,
    levels: u32,
    /// From 0 to 1, how much sediment covers the ground.
    sediment: Option<Hashed<Heights>>,
}

#[derive(Debug)]
struct Roughness {
    displacement: Displacement,
    mask: Option<Weights>,
}

impl Subdivision {
    /// Refines `control`, which covers the scene, `levels` times.
    pub fn new(
        control: Heights,
        levels: u32,
        scheme: Scheme,
        displace: Option<&Displace<Mask>>,
        scene: &Scene,
    ) -> Self {
        Self {
            control: Lattice {
                size: scene.size,
                samples: control.window().size(),
            },
            scheme,
            roughness: displace.map(|displace| Roughness::fit(displace, scene)),
            start: Arc::new(control),
            start_level: 0,
            levels,
            sediment: None,
        }
    }

    /// Where the control points lie.
    pub fn control_lattice(&self) -> Lattice {
        self.control
    }

    /// The number of levels after which it stops.
    pub fn levels(&self) -> u32 {
        self.levels
    }

    /// The whole grid that it starts from.
    pub fn start(&self) -> &Heights {
        &self.start
    }

    /// The same subdivision, which stops after so many levels.
    #[must_use]
    pub fn up_to(&self, levels: u32) -> Self {
        Self {
            levels,
            ..self.clone()
        }
    }

    /// The same subdivision, which goes on from a whole grid that has been through `level` levels.
    /// New points are calmer where `sediment`, from 0 to 1, covers the ground.
    #[must_use]
    pub fn resumed(&self, level: u32, start: Heights, sediment: Hashed<Heights>) -> Self {
        Self {
            start: Arc::new(start),
            start_level: level,
            sediment: Some(sediment),
            ..self.clone()
        }
    }

    fn displace(&self, run: Run, heights: &mut [f32]) {
        let Some(roughness) = &self.roughness else {
            return;
        };
        if roughness.mask.is_none() && self.sediment.is_none() {
            return roughness
                .displacement
                .displace_run(self.control, run, heights);
        }
        let lattice = self.control.refined(run.level + 1);
        let mut offsets = vec![0.0; heights.len()];
        roughness
            .displacement
            .displace_run(self.control, run, &mut offsets);
        if let Some(mask) = &roughness.mask {
            for (offset, weight) in offsets.iter_mut().zip(weigh(mask, lattice, run, heights)) {
                *offset *= weight;
            }
        }
        if let Some(sediment) = &self.sediment {
            let scale = (sediment.window().size() - 1).as_vec2() / lattice.cells().as_vec2();
            for (offset, at) in offsets.iter_mut().zip(samples(run)) {
                *offset *= 1.0 - CALM * sediment.interpolate(at.as_vec2() * scale);
            }
        }
        for (height, offset) in heights.iter_mut().zip(offsets) {
            *height += offset;
        }
    }
}

impl Source for Subdivision {
    fn lattice(&self) -> Lattice {
        self.control.refined(self.levels)
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        cancel.check()?;
        // Subdivision cannot stop halfway, but without its offsets it is soon over.
        let displace = |run, heights: &mut [f32]| {
            if cancel.check().is_ok() {
                self.displace(run, heights);
            }
        };
        let levels = self.start_level..self.levels;
        let heights = subdivide(&self.start, levels, self.scheme, window, &displace);
        cancel.check()?;
        Ok(heights)
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        let Self {
            control,
            scheme,
            roughness,
            start,
            start_level,
            levels,
            sediment,
        } = self;
        let read = support(start.window().size(), levels - start_level, window);
        Fingerprint::new("subdivision")
            .with(&(control, scheme, roughness, start_level, levels, sediment))
            .with_heights(&start.crop(read))
    }
}

impl Roughness {
    fn fit(displace: &Displace<Mask>, scene: &Scene) -> Hashed<Self> {
        let mut origin = Fingerprint::default().with(&(scene.seed, displace));
        let mut images = Images::new();
        if let Some((_, name)) = displace.offset.image() {
            let image = &scene.images[&name];
            origin = origin.with(image);
            images.insert(name, Heights::clone(image));
        }
        let mask = displace.mask.as_ref().map(|mask| mask.fit(scene));
        if let Some(mask) = &mask {
            origin = origin.with(&mask.near(Rect::EVERYWHERE));
        }
        let displacement = Displacement::new(displace, scene.seed, &images);
        Hashed::derived(Self { displacement, mask }, &origin)
    }
}

fn samples(run: Run) -> impl Iterator<Item = UVec2> {
    (run.first.x..)
        .step_by(2)
        .map(move |column| run.first.with_x(column))
}

/// The weights of a run of new points on `lattice`.
fn weigh(mask: &Weights, lattice: Lattice, run: Run, heights: &[f32]) -> Vec<f32> {
    let xs: Vec<f32> = samples(run)
        .take(heights.len())
        .map(|at| lattice.x(at.x))
        .collect();
    let row = Row::alone(&xs, lattice.z(run.first.y), heights);
    let mut weights = vec![0.0; heights.len()];
    if let Some(near) = mask.near(row.rect()) {
        near.weigh(&row, &mut weights);
    }
    weights
}
