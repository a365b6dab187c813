//! The ground of a grid at one point.

use glam::{Vec2, Vec3};
use orogen_core::{Heights, Window};
use orogen_material::Material;
use orogen_work::Cancel;

use super::terrain::Terrain;

/// A point on the full-resolution surface. Values between samples are blended as on its mesh.
pub struct TerrainPoint<'a> {
    terrain: &'a Terrain,
    /// In samples.
    at: Vec2,
    /// The four samples around it.
    cell: Window,
}

impl Terrain {
    /// The ground at an X and Z in the world, unless that is not built or lies in a hole.
    pub fn point(&self, position: Vec2) -> Option<TerrainPoint<'_>> {
        let (lattice, built) = (self.lattice(), self.window());
        if !lattice.rect(built).contains(position) {
            return None;
        }
        let at = position / lattice.spacing();
        let corner = at.as_uvec2().clamp(built.start, built.end - 2);
        let point = TerrainPoint {
            terrain: self,
            at,
            cell: Window::square(corner, 2),
        };
        (!point.is_in_hole()).then_some(point)
    }
}

impl<'t> TerrainPoint<'t> {
    /// In metres. On rock, it is that of the face which is nearest to the ground.
    pub fn height(&self) -> f32 {
        let Some(solids) = self.terrain.holes.solids_near(self.cell) else {
            return self.heights(0).on_surface(self.at);
        };
        let ground = self.heights(solids.margin());
        let surface = solids.surface(&ground, self.cell);
        surface.unwrap_or(ground).on_surface(self.at)
    }

    /// A unit vector.
    pub fn normal(&self) -> Vec3 {
        let heights = self.heights(orogen_normals::grid::MARGIN);
        let method = self.terrain.recipe.output.normals;
        let lattice = self.terrain.lattice();
        let normals = orogen_normals::grid::normals(&heights, lattice, self.cell, method);
        let along = |axis| self.blend(normals.iter().map(|normal| normal[axis]));
        Vec3::from([0, 1, 2].map(along)).normalize()
    }

    /// The name of each material, with its share of the ground.
    pub fn materials(&self) -> Vec<(&'t str, f32)> {
        let Some(palette) = &self.terrain.palette else {
            return Vec::new();
        };
        let shares = palette.shares(&self.heights(palette.margin()), self.cell);
        let materials = self.terrain.recipe.materials.iter().zip(shares);
        let share = |(material, shares): (&'t Material, _)| (&*material.name, self.blend(shares));
        materials.map(share).collect()
    }

    /// The metres of water over it, or 0.
    pub fn water_depth(&self) -> f32 {
        let lattice = self.terrain.lattice();
        let heights = self.heights(0);
        let water = self.terrain.scene.waters().on(self.cell, lattice);
        let samples = water.samples(&heights, self.cell, lattice);
        let is_wet = self.blend(samples.iter().map(|sample| sample.wetness)) > 0.0;
        if !is_wet {
            return 0.0;
        }
        let level = self.blend(samples.iter().map(|sample| sample.surface.level));
        (level - heights.on_surface(self.at)).max(0.0)
    }

    fn is_in_hole(&self) -> bool {
        let holes = &self.terrain.holes;
        if holes.near(self.cell).is_none() {
            return false;
        }
        let openings = holes.voids(&self.heights(holes.margin()), self.cell, Cancel::NEVER);
        let openings = openings.expect("nothing cancels it");
        openings.is_some_and(|openings| openings.is_open(self.cell.start))
    }

    fn heights(&self, margin: u32) -> Heights {
        let window = self.cell.grown(margin, self.terrain.lattice().samples);
        let heights = self.terrain.heights(window, Cancel::NEVER);
        heights.expect("nothing cancels it")
    }

    /// The value here, from one for each corner of the cell.
    fn blend(&self, corners: impl IntoIterator<Item = f32>) -> f32 {
        Heights::new(self.cell, corners.into_iter().collect()).on_surface(self.at)
    }
}
