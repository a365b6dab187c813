//! The `Keep` layer.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Area, Context, Mask, Region, Weigh, mix};
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Input, Label, PathSegment, Place, Problem, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

use crate::kept::Kept;

/// Holds an area at the heights that were saved in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keep {
    #[serde(default, skip_serializing)]
    name: Label,
    path: String,
    area: Area,
    /// The metres around the area in which it eases into the ground.
    #[serde(default)]
    blend: f32,
}

impl Keep {
    /// The saved heights, if they suit this terrain and this area.
    fn kept(&self, site: Site) -> Result<Kept, Problem> {
        let unusable = |reason: &str, help: &str| {
            let message = format!("cannot use `{}`: {reason}", self.path);
            site.at.field("path").error(message, help)
        };
        let kept = Kept::decode(&site.scene.files[&self.path]).map_err(|reason| {
            let help = "restore it from version control, which must treat it as binary";
            unusable(reason, help)
        })?;
        let saved = kept.lattice.size;
        let size = site.scene.size;
        if saved != size {
            let reason = format!(
                "it was saved from a terrain of size ({}, {}), and this one's is ({}, {})",
                saved.x, saved.y, size.x, size.y
            );
            let help = "restore the `size`, or remove this layer and freeze the area again";
            return Err(unusable(&reason, help));
        }
        self.check_area(&kept, site.at)?;
        Ok(kept)
    }

    fn check_area(&self, kept: &Kept, at: &Place) -> Result<(), Problem> {
        let terrain = kept.lattice.rect(kept.lattice.whole());
        let wanted = Rect::around(self.area.outline()).intersection(terrain);
        let saved = kept.lattice.rect(kept.heights.window());
        if wanted.is_empty() || saved.union(wanted) == saved {
            return Ok(());
        }
        let Rect { min, max } = saved;
        let message = format!(
            "`{}` holds only the ground from ({}, {}) to ({}, {})",
            self.path, min.x, min.y, max.x, max.y
        );
        let help = "keep the `area` within that, or freeze the larger area too";
        Err(at.field("area").error(message, help))
    }
}

impl Stage for Keep {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        let is_shape = at.segments().first() == Some(&PathSegment::Key("shape".into()));
        validator.require(
            !(is_shape && context.is_weathered),
            at,
            "weathering would move the ground that this keeps",
            "move it from `shape` to the end of `layers`",
        );
        validator.require(
            !self.path.contains('*'),
            &at.field("path"),
            "this path has a `*`, but only height files are joined",
            "name one file",
        );
        let area = at.field("area");
        self.area.validate(validator, &area);
        validator.distance(&at.field("blend"), self.blend);
        if validator.is_clean() {
            let reach = self.area.region().softened(self.blend).reach();
            context.warn_if_outside(validator, &area, reach);
        }
    }

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let kept = self.kept(site)?;
        Ok(Fit::new(Holding {
            region: self.area.region().softened(self.blend),
            cells: kept.lattice.cells(),
            saved: Hashed::grid(kept.heights),
        }))
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        vec![Input {
            path: &self.path,
            place: at.field("path"),
            image: None,
        }]
    }
}

#[derive(Debug, Serialize)]
struct Holding {
    region: Region,
    /// Those of the whole grid that `saved` is a window of.
    cells: UVec2,
    saved: Hashed<Heights>,
}

impl Holding {
    /// The saved mesh's height under a sample of `lattice`. Past its window, its edge continues.
    fn height(&self, sample: UVec2, lattice: Lattice) -> f32 {
        // Whole numbers tell exactly which samples the two grids share.
        let cells = lattice.cells().as_u64vec2();
        let window = self.saved.window();
        let first = window.start.as_u64vec2() * cells;
        let last = (window.end - 1).as_u64vec2() * cells;
        let scaled = (sample.as_u64vec2() * self.cells.as_u64vec2()).clamp(first, last);
        let corner = (scaled / cells).as_uvec2();
        let within = (scaled % cells).as_vec2() / cells.as_vec2();
        if within == Vec2::ZERO {
            return self.saved.at(corner);
        }
        let at = |step: UVec2| self.saved.at((corner + step).min(window.end - 1));
        let east = at(UVec2::X);
        let south = at(UVec2::Y);
        if within.x + within.y <= 1.0 {
            let near = at(UVec2::ZERO);
            near + within.x * (east - near) + within.y * (south - near)
        } else {
            let far = at(UVec2::ONE);
            far + (1.0 - within.x) * (south - far) + (1.0 - within.y) * (east - far)
        }
    }
}

impl Edit for Holding {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let window = heights.window();
        let (xs, zs) = lattice.axes(window);
        let mut weights = vec![0.0; xs.len()];
        for ((row, heights), z) in heights.rows_mut().zip(zs) {
            self.region.weigh_points(&xs, z, &mut weights);
            for ((height, &weight), column) in
                heights.iter_mut().zip(&weights).zip(window.columns())
            {
                let saved = self.height(UVec2::new(column, row), lattice);
                *height = mix(*height, saved, weight);
            }
        }
    }

    fn reach(&self) -> Rect {
        self.region.reach()
    }
}
