//! A grid's distinct surfaces with their names and files, and the queries that make their textures.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_import::Fault;
use orogen_import::heights::Contents;
use orogen_material::Material;
use orogen_recipe::{Grid, Place, Problem};
use orogen_stage::FitError;
use orogen_texture::{
    Image, Maps, TextureFiles, TextureSet, TextureSource, decode_image, image_size, mean_color,
};
use orogen_work::{Cancelled, Evaluation, Fingerprint, Hashed, Query};
use serde::{Deserialize, Serialize};

use crate::inputs::{Inputs, unusable};
use crate::name::unused_name;

/// In the order in which the recipe first names them.
#[derive(Clone, Debug)]
pub(crate) struct Surfaces(Vec<PlannedSurface>);

/// A surface whose files have sound headers, and whose textures are yet to be made.
#[derive(Clone, Debug)]
pub(crate) struct PlannedSurface {
    /// In the manifest and in its files' names.
    pub(super) name: String,
    /// The columns and rows of one that comes from files.
    pub(super) file_resolution: Option<UVec2>,
    place: Place,
    textures: Textures,
}

impl Surfaces {
    pub(super) fn new(recipe: &Grid, inputs: &Inputs) -> Result<Self, Problem> {
        let sources = recipe.surfaces();
        // Built-in surfaces have the first claim to their names.
        let built_in = sources
            .iter()
            .filter(|(_, it)| it.built_in_color().is_some());
        let mut taken: Vec<String> = built_in.map(|(_, source)| source.label()).collect();
        let mut surfaces = Vec::new();
        for (place, source) in sources {
            let mut surface = PlannedSurface::new(place, source, inputs)?;
            if surface.textures.files.is_some() {
                surface.name = unused_name(&surface.name, &taken);
                taken.push(surface.name.clone());
            }
            surfaces.push(surface);
        }
        Ok(Self(surfaces))
    }

    pub(super) fn all(&self) -> &[PlannedSurface] {
        &self.0
    }

    /// One that the recipe names.
    pub(crate) fn get(&self, source: &TextureSource) -> &PlannedSurface {
        self.find(source).expect("the recipe names it")
    }

    pub(super) fn find(&self, source: &TextureSource) -> Option<&PlannedSurface> {
        self.0.iter().find(|it| it.textures.source == *source)
    }

    /// The mean of each material in sRGB. It decodes only the files of those without a `color`.
    pub(super) fn material_colors(
        &self,
        materials: &[Material],
        evaluation: &Evaluation,
    ) -> Result<Vec<[u8; 3]>, FitError> {
        let color = |material: &Material| match (material.color, &material.surface) {
            (Some(color), _) => Ok(color.into()),
            (None, Some(source)) => self.get(source).mean(evaluation),
            (None, None) => unreachable!("a valid material has one of the two"),
        };
        materials.iter().map(color).collect()
    }
}

impl PlannedSurface {
    fn new(place: Place, source: &TextureSource, inputs: &Inputs) -> Result<Self, Problem> {
        let (mut files, mut file_resolution) = (None, None);
        if let TextureSource::Files(given) = source {
            let size = |field, path| inputs.decode(path, &place.field(field), image_size);
            file_resolution = Some(TextureFiles::resolution(given.paths().try_map(size)?));
            files = Some(given.paths().map(|path| inputs.hashed_contents(path)));
        }
        let textures = Textures {
            source: source.clone(),
            files,
        };
        Ok(Self {
            name: source.label(),
            file_resolution,
            place,
            textures,
        })
    }

    /// The metres that its images span along u and v. Their texels are square.
    pub(super) fn extent(&self) -> Vec2 {
        let resolution = self.file_resolution.unwrap_or(UVec2::ONE).as_vec2();
        self.textures.source.size() * resolution / resolution.x
    }

    /// Covers all that its textures are made from.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("surface").with(&self.textures)
    }

    pub(super) fn textures(&self, evaluation: &Evaluation) -> Result<Arc<TextureSet>, FitError> {
        let textures = Result::clone(&*evaluation.query(&self.textures)?);
        textures.map_err(|damage| self.problem(&damage).into())
    }

    /// In sRGB, and without making its textures.
    pub(super) fn mean(&self, evaluation: &Evaluation) -> Result<[u8; 3], FitError> {
        let Some(files) = &self.textures.files else {
            let color = self.textures.source.built_in_color();
            return Ok(color.expect("a surface without files is built in"));
        };
        let mean = Result::clone(&*evaluation.query(&MeanColor(&files.color))?);
        mean.map_err(|damage| self.problem(&damage).into())
    }

    fn problem(&self, damage: &DamagedMap) -> Problem {
        let mut inputs = self.textures.source.inputs(&self.place).into_iter();
        let input = inputs.find(|input| input.place.name() == damage.field);
        let input = input.expect("only its own files are decoded");
        let fault = Fault::new(&damage.message, &damage.help);
        unusable(input.path, &input.place, fault)
    }
}

type File = Hashed<Arc<Contents>>;

/// Why the file of one of a surface's fields does not decode.
#[derive(Clone, Serialize, Deserialize)]
struct DamagedMap {
    field: String,
    message: String,
    help: String,
}

fn decode(field: &str, file: &File) -> Result<Image, DamagedMap> {
    decode_image(file.bytes()).map_err(|Fault { message, help }| DamagedMap {
        field: field.into(),
        message,
        help,
    })
}

#[derive(Clone, Debug, Serialize)]
struct Textures {
    source: TextureSource,
    files: Option<Maps<File>>,
}

impl Query for Textures {
    type Output = Result<Arc<TextureSet>, DamagedMap>;

    fn run(&self, _evaluation: &Evaluation) -> Result<Self::Output, Cancelled> {
        let (TextureSource::Files(given), Some(files)) = (&self.source, self.files.clone()) else {
            let textures = self.source.built_in_textures();
            return Ok(Ok(Arc::new(
                textures.expect("a surface without files is built in"),
            )));
        };
        let images = files.try_map(|field, file| decode(field, &file));
        Ok(images.map(|images| Arc::new(given.textures(images))))
    }
}

#[derive(Serialize)]
struct MeanColor<'a>(&'a File);

impl Query for MeanColor<'_> {
    type Output = Result<[u8; 3], DamagedMap>;

    fn run(&self, _evaluation: &Evaluation) -> Result<Self::Output, Cancelled> {
        Ok(decode("color", self.0).map(|image| mean_color(&image)))
    }
}
