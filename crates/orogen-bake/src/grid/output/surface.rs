//! Each surface's three images, once for the whole terrain.

use orogen_export::image::opaque_png;
use orogen_work::{Evaluation, Fingerprint, Store};

use super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::{Entry, SurfaceEntry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::plan::GridPlan;
use crate::grid::surfaces::PlannedSurface;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};

/// About what the three files of a built-in surface take.
const BUILT_IN_BYTES: u64 = 520_000;
/// About what those of a photographed one take for each texel.
const BYTES_A_TEXEL: u64 = 6;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, evaluation| Ok(wanted(terrain, evaluation)),
    // Their size follows from their files, and not from the recipe alone.
    estimate: None,
    is_in_tile: false,
};

/// The bytes of a grid's surfaces.
pub(crate) fn estimate_surfaces(plan: &GridPlan) -> u64 {
    let bytes = |surface: &PlannedSurface| match surface.file_resolution {
        Some(size) => BYTES_A_TEXEL * u64::from(size.element_product()),
        None => BUILT_IN_BYTES,
    };
    plan.surfaces.all().iter().map(bytes).sum()
}

fn wanted(terrain: &Terrain, evaluation: &Evaluation) -> Outputs {
    let output = |surface: &PlannedSurface| -> Box<dyn Output> {
        Box::new(SurfaceImages {
            surface: surface.clone(),
            store: evaluation.store().cloned().unwrap_or_default(),
        })
    };
    terrain.surfaces.all().iter().map(output).collect()
}

struct SurfaceImages {
    surface: PlannedSurface,
    store: Store,
}

impl SurfaceImages {
    fn names(&self, part: &Part) -> [String; 3] {
        image_names(part, &self.surface.name)
    }
}

/// The files of a surface's colours, its normals, and its heights and roughness.
pub(super) fn image_names(part: &Part, surface: &str) -> [String; 3] {
    let stem = part.terrain.followed_by("surface").followed_by(surface);
    ["color.png", "normal.png", "height_roughness.png"].map(|ending| stem.file(ending))
}

impl Output for SurfaceImages {
    fn scope(&self) -> Scope {
        Scope::Whole
    }

    fn files(&self, part: &Part) -> Vec<String> {
        self.names(part).into()
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, _part: &Part) -> Fingerprint {
        self.surface.fingerprint()
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let set = self
            .surface
            .textures(&Evaluation::new(&self.store, ground.cancel))?;
        let names = self.names(part);
        let images = [&set.color, &set.normal, &set.height_roughness];
        for (name, image) in names.iter().zip(images) {
            ground.cancel.check()?;
            let file = opaque_png(image.size, &image.texels)?;
            sink.file(name, &mut |out| out.write_all(&file))?;
        }
        let [color, normal, height_roughness] = names;
        Ok(Entry::Surface(SurfaceEntry {
            name: self.surface.name.clone(),
            size: set.size,
            resolution: set.color.size.into(),
            color,
            normal,
            height_roughness,
            mean: set.mean,
            regular: set.is_regular,
        }))
    }
}
