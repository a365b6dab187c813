//! Which points of a window lie under water.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{NearbyWater, WaterSample};

pub(crate) struct Wetland {
    window: Window,
    /// One for each sample of `window`.
    samples: Vec<WaterSample>,
    spacing: Vec2,
}

impl Wetland {
    /// That of `window`, unless all of it is dry.
    pub(crate) fn new(
        water: &NearbyWater,
        ground: &Heights,
        window: Window,
        lattice: Lattice,
    ) -> Option<Self> {
        (!water.leaves_dry(ground, window)).then(|| Self {
            samples: water.samples(ground, window, lattice),
            window,
            spacing: lattice.spacing(),
        })
    }

    /// The corners of a point's cell whose water reaches it. A dry point has none.
    pub(crate) fn flooding(&self, at: Vec2, ground: &Heights) -> impl Iterator<Item = UVec2> {
        let sample = at / self.spacing;
        let cell = sample
            .as_uvec2()
            .clamp(self.window.start, self.window.end - 2);
        let ground = ground.on_surface(sample);
        let corners = move || Window::square(cell, 2).samples();
        let water = |corner| self.samples[self.window.index(corner)];
        // A stream's surface slopes up to its level at a dry corner too.
        let running = corners()
            .map(water)
            .filter(|it| it.surface.flow != Vec2::ZERO);
        let highest = running.map(|it| it.surface.level).fold(f32::MIN, f32::max);
        let is_reached = move |&corner: &UVec2| {
            let WaterSample { surface, wetness } = water(corner);
            wetness > -WaterSample::TUCK && ground < surface.level.max(highest) + WaterSample::TUCK
        };
        corners().filter(is_reached)
    }
}
