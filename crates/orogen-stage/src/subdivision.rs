//! The source that refines a control grid.

use std::sync::Arc;

use glam::UVec2;
use orogen_core::grid::{Run, Scheme, subdivide, support};
use orogen_core::{Heights, Images, Lattice, Rect, Window};
use orogen_displace::{Displace, Displacement};
use orogen_mask::{Mask, Row, Scene, Weights};
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed};

use crate::source::Source;

/// A grid that is subdivided and displaced, level by level.
#[derive(Clone, Debug)]
pub struct Subdivision {
    control: Lattice,
    scheme: Scheme,
    roughness: Option<Hashed<Roughness>>,
    control_heights: Arc<Heights>,
    levels: u32,
}

#[derive(Debug)]
struct Roughness {
    displacement: Displacement,
    mask: Option<Weights>,
}

impl Subdivision {
    /// Refines `control`, which covers the scene, `levels` times.
    pub fn new(
        control: Arc<Heights>,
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
            control_heights: control,
            levels,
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

    /// The control grid.
    pub fn control_heights(&self) -> &Heights {
        &self.control_heights
    }

    /// The same subdivision, which stops after so many levels.
    #[must_use]
    pub fn up_to(&self, levels: u32) -> Self {
        Self {
            levels,
            ..self.clone()
        }
    }

    fn displace(&self, run: Run, heights: &mut [f32]) {
        let Some(roughness) = &self.roughness else {
            return;
        };
        let Roughness { displacement, mask } = &**roughness;
        let Some(mask) = mask else {
            return displacement.displace_run(self.control, run, heights);
        };
        let mut offsets = vec![0.0; heights.len()];
        displacement.displace_run(self.control, run, &mut offsets);
        let weights = weigh(mask, self.control.refined(run.level + 1), run, heights);
        for ((height, offset), weight) in heights.iter_mut().zip(offsets).zip(weights) {
            *height += offset * weight;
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
        let heights = subdivide(
            &self.control_heights,
            self.levels,
            self.scheme,
            window,
            &displace,
        );
        cancel.check()?;
        Ok(heights)
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        let Self {
            control,
            scheme,
            roughness,
            control_heights,
            levels,
        } = self;
        let read = support(control.samples, *levels, window);
        Fingerprint::new("subdivision")
            .with(&(control, scheme, roughness, levels))
            .with_heights(&control_heights.crop(read))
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
