//! Each model's images, levels of detail and colliders, once for the whole terrain.

use std::io;
use std::sync::Arc;

use glam::Vec3;
use orogen_export::gltf::{ImageSource, submeshes};
use orogen_model::{EncodedModel, ImageFormat, ModelLod, ModelSource, Variation};
use orogen_work::{Evaluation, Fingerprint};
use rayon::prelude::*;

use super::kind::{Output, Outputs, Scope};
use crate::description::{Bounds, Entry, MeshFile, ModelEntry, VariationEntry};
use crate::grid::ground::Ground;
use crate::grid::models::PlannedModel;
use crate::grid::part::Part;
use crate::grid::plan::GridPlan;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::{Piece, Storage};

/// About what the coarser levels add to the length of an artist's files.
const BYTES_OF_LODS: u64 = 50_000;

/// About the bytes of a grid's models.
pub(crate) fn estimate_models(plan: &GridPlan) -> u64 {
    let bytes = |model: &PlannedModel| match model.source() {
        ModelSource::House => 1_300_000,
        ModelSource::Conifer | ModelSource::Broadleaf => 1_000_000,
        ModelSource::Boulder => 700_000,
        ModelSource::Palm | ModelSource::Bush | ModelSource::Pebbles => 400_000,
        ModelSource::Cactus | ModelSource::Tuft => 170_000,
        ModelSource::Fence => 45_000,
        ModelSource::File(_) => model.input_bytes() + BYTES_OF_LODS,
    };
    plan.models.all().iter().map(bytes).sum()
}

/// Only a finished model tells how many files it has, so unlike other outputs these can fail.
pub(super) fn wanted(terrain: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Failure> {
    let output = |planned: &PlannedModel| -> Result<Box<dyn Output>, Failure> {
        let model = planned.make(evaluation)?;
        let sizes = model.variations.iter().map(Variation::bounds);
        let size = sizes.map(|(min, max)| (max - min).max_element());
        Ok(Box::new(ModelOutput {
            name: planned.name.clone(),
            origin: planned.fingerprint(),
            storage: Storage::new(&terrain.recipe.output, size.fold(0.0, f32::max)),
            model,
        }))
    };
    let outputs: Vec<_> = terrain.models.all().par_iter().map(output).collect();
    outputs.into_iter().collect()
}

struct ModelOutput {
    name: String,
    model: Arc<EncodedModel>,
    /// Of what it was made from.
    origin: Fingerprint,
    storage: Storage,
}

impl Output for ModelOutput {
    fn scope(&self) -> Scope {
        Scope::Whole
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let mut files = self.image_names(part);
        for (name, variation) in self.variations(part) {
            let lods = (0..variation.lods.len()).map(|level| name.level_of_detail(level));
            let meshes = lods.chain(collider_name(&name, variation));
            files.extend(meshes.flat_map(|mesh| self.storage.files(&mesh)));
        }
        files
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, _part: &Part) -> Fingerprint {
        self.origin.clone().with(&self.storage)
    }

    fn write(&self, part: &Part, _ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let images = self.image_names(part);
        for (name, file) in images.iter().zip(&self.model.image_files) {
            sink.file(name, &mut |out| out.write_all(file))?;
        }
        let write = |(name, variation)| self.write_variation(&name, variation, &images, sink);
        let variations = self
            .variations(part)
            .map(write)
            .collect::<io::Result<_>>()?;
        Ok(Entry::Model(ModelEntry {
            name: self.name.clone(),
            images,
            variations,
        }))
    }
}

impl ModelOutput {
    fn stem(&self, part: &Part) -> Name {
        part.terrain.followed_by("model").followed_by(&self.name)
    }

    fn image_names(&self, part: &Part) -> Vec<String> {
        let stem = self.stem(part);
        let name = |(number, file): (usize, &Vec<u8>)| {
            let extension = ImageFormat::of(file).extension();
            stem.file(&format!("image{number}.{extension}"))
        };
        self.model
            .image_files
            .iter()
            .enumerate()
            .map(name)
            .collect()
    }

    /// Each with the name of its finest mesh.
    fn variations(&self, part: &Part) -> impl Iterator<Item = (Name, &Variation)> {
        let stem = self.stem(part);
        let names = (0..).map(move |number: u32| stem.followed_by(&number.to_string()));
        names.zip(&self.model.variations)
    }

    fn write_variation(
        &self,
        name: &Name,
        variation: &Variation,
        images: &[String],
        sink: &dyn Sink,
    ) -> io::Result<VariationEntry> {
        let write_lod = |(level, lod): (usize, &ModelLod)| {
            let image = |number: usize| ImageSource::File(&images[number]);
            let submeshes = submeshes(&self.model.materials, lod, image);
            let name = name.level_of_detail(level);
            let file =
                (self.storage).write_submeshes(&name, "_mesh", Vec3::ZERO, &submeshes, sink)?;
            Ok(MeshFile {
                error: lod.error,
                ..file
            })
        };
        let write_collider = |name: Name| {
            let mut piece = Piece::new(&name, Vec3::ZERO, &variation.collider);
            piece.role = "-colonly";
            self.storage.write(piece, sink)
        };
        let (min, max) = variation.bounds();
        let lods = variation.lods.iter().enumerate().map(write_lod);
        Ok(VariationEntry {
            bounds: Bounds::new(min, max),
            footprint: variation.footprint.into(),
            lods: lods.collect::<io::Result<_>>()?,
            collider: collider_name(name, variation)
                .map(write_collider)
                .transpose()?,
        })
    }
}

fn collider_name(name: &Name, variation: &Variation) -> Option<Name> {
    (!variation.collider.triangles.is_empty()).then(|| name.followed_by("collider"))
}
