//! The `Grid` recipe.

use orogen_check::Check;
use orogen_core::{Lattice, Window, grid};
use orogen_displace::{Continent, Curve, Displace, Growth, Ifs};
use orogen_import::heights::HeightFile;
use orogen_landscape::{Landscape, Water};
use orogen_mask::{Mask, Masks, Moment, PaintNames, Stroke};
use orogen_material::Material;
use orogen_mesh::Tiling;
use orogen_model::ModelSource;
use orogen_placement::{Cover, Placer, Scatter};
use orogen_schema::Describe;
use orogen_sculpt::layer::{Hills, Layer, Noise};
use orogen_solid::{MeshSolid, Solid};
use orogen_stage::Stage;
use orogen_texture::TextureSource;
use orogen_validate::Place;
use serde::{Deserialize, Serialize};

use super::region::Region;
use crate::output::{Color, Output};
use crate::version::first_version;

/// A height field, refined from a control grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The extent along X and Z.
    #[schema(length(), sides())]
    pub size: (f32, f32),
    /// The coarse shape.
    #[schema(replaces(&["points", "levels"]))]
    pub control: Control,
    /// The size of a control grid that is generated.
    #[schema(samples(), unset("129 along the longer side"), example(&[129.0, 129.0]))]
    pub points: Option<(u32, u32)>,
    /// The number of subdivisions. Each doubles the samples a side.
    #[schema(unset("for about 512 cells"), example(&[4.0]))]
    pub levels: Option<u32>,
    /// The part of the world that is built.
    #[schema(unset("all"))]
    pub region: Option<Region>,
    /// How new points are placed.
    #[serde(default)]
    pub scheme: grid::Scheme,
    /// The masks that `Named` refers to.
    #[serde(default, skip_serializing_if = "Masks::is_empty")]
    pub masks: Masks,
    /// The roughness.
    #[schema(unset("smooth"))]
    pub displace: Option<Displace<Mask>>,
    /// Changes to the subdivided ground, in order, which are weathered with it.
    #[serde(default)]
    pub shape: Vec<Layer>,
    /// The kind of land that it weathers into.
    pub landscape: Option<Landscape>,
    /// The direction in which the prevailing wind blows, in degrees from +X towards +Z.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(angle(), default(0))]
    pub wind: Option<f32>,
    /// The sea, lakes and streams.
    pub water: Option<Water>,
    /// Changes to the weathered ground, in order.
    #[serde(default)]
    pub layers: Vec<Layer>,
    /// The rock that is added to the finished ground or cut out of it, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solids: Vec<Solid>,
    /// Where the ground is open, for the game's own cellars and caves.
    #[serde(default)]
    pub holes: Vec<Mask>,
    /// What the ground is made of.
    #[serde(default)]
    pub materials: Vec<Material>,
    /// What stands on it.
    #[serde(default)]
    pub scatter: Vec<Scatter>,
    /// What grows or lies on it by the million.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<Cover>,
    /// Strokes of materials, scatter and cover, in order, over their masks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paint: Vec<Stroke>,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

impl Grid {
    /// The stages that come before weathering, in order, with their places.
    pub fn shape_stages(&self) -> Vec<(Place, &dyn Stage)> {
        items("shape", &self.shape)
            .map(|(at, layer)| (at, &**layer))
            .collect()
    }

    /// Those of them that make land, and not what people build on it.
    pub fn landform_stages(&self) -> Vec<(Place, &dyn Stage)> {
        let layers = items("shape", &self.shape);
        let landforms = layers.filter(|(_, layer)| layer.is_landform());
        landforms.map(|(at, layer)| (at, &**layer)).collect()
    }

    /// The stages that follow it.
    fn layer_stages(&self) -> Vec<(Place, &dyn Stage)> {
        items("layers", &self.layers)
            .map(|(at, layer)| (at, &**layer))
            .collect()
    }

    /// All stages in order: the shape, the water and the layers.
    pub fn stages(&self) -> Vec<(Place, &dyn Stage)> {
        [self.shape_stages(), self.later_stages()].concat()
    }

    /// The water and the layers.
    fn later_stages(&self) -> Vec<(Place, &dyn Stage)> {
        let mut stages = self.layer_stages();
        if let Some(water) = &self.water {
            stages.insert(0, (Place::root().field("water"), water));
        }
        stages
    }

    /// Every scatter rule, prop and row, with its place.
    pub fn placers(&self) -> Vec<(Place, Placer<'_>)> {
        let rules = items("scatter", &self.scatter).map(|(at, rule)| (at, rule.placer()));
        let layers = items("layers", &self.layers);
        let layers = layers.filter_map(|(at, layer)| Some((at, layer.placer()?)));
        rules.chain(layers).collect()
    }

    /// Those of its solids that are meshes, each with its number and its place.
    pub fn mesh_solids(&self) -> Vec<(usize, Place, &MeshSolid)> {
        let mut meshes = Vec::new();
        for (number, (at, solid)) in items("solids", &self.solids).enumerate() {
            if let Solid::Mesh(mesh) = solid {
                meshes.push((number, at, mesh));
            }
        }
        meshes
    }

    /// The place, the name and the model of each of its [`Self::placers`].
    pub fn placed(&self) -> Vec<(Place, &str, Option<&ModelSource>)> {
        let placers = self.placers().into_iter();
        placers.map(|(at, it)| (at, it.name, it.model)).collect()
    }

    /// The samples that are built, if the whole `world` has these.
    pub fn window(&self, world: Lattice) -> Window {
        match self.region {
            Some(region) => region.window(world),
            None => world.whole(),
        }
    }

    /// How the samples that are built are cut into tiles. Without `tile`, there is one.
    pub fn tiling(&self, world: Lattice) -> Tiling {
        Tiling {
            samples: self.window(world).size(),
            cells: self.output.tile.unwrap_or(world.samples.max_element()),
        }
    }

    /// Its distinct models. The file of each must be among its [inputs](Self::inputs).
    pub fn models(&self) -> Vec<&ModelSource> {
        let named = self.placed().into_iter().filter_map(|(_, _, model)| model);
        let mut models = Vec::new();
        for model in named.chain(self.cover.iter().map(|cover| &cover.model)) {
            if !models.contains(&model) {
                models.push(model);
            }
        }
        models
    }

    /// The names of all that its strokes can paint.
    pub fn paint_names(&self) -> PaintNames<'_> {
        PaintNames {
            materials: self.materials.iter().map(|it| &*it.name).collect(),
            scatter: self.scatter.iter().map(|it| &*it.name).collect(),
            cover: self.cover.iter().map(|it| &*it.name).collect(),
        }
    }

    /// Whether its materials colour its meshes.
    pub fn is_painted(&self) -> bool {
        match self.output.color() {
            Color::Vertices | Color::Baked | Color::Splat => !self.materials.is_empty(),
            Color::Plain | Color::Textures { .. } => false,
        }
    }

    /// Every `surface` that is written, with its place.
    pub(crate) fn used_surfaces(&self) -> Vec<(Place, &TextureSource)> {
        let mut surfaces = Vec::new();
        for (at, material) in items("materials", &self.materials) {
            surfaces.extend(
                material
                    .surface
                    .as_ref()
                    .map(|it| (at.field("surface"), it)),
            );
        }
        for (at, layer) in items("shape", &self.shape).chain(items("layers", &self.layers)) {
            if let Layer::Road(road) = layer {
                surfaces.extend(road.surfaces().map(|(field, it)| (at.field(field), it)));
            }
        }
        surfaces
    }

    /// The distinct surfaces, each with the first place where it is written.
    pub fn surfaces(&self) -> Vec<(Place, &TextureSource)> {
        let mut distinct: Vec<(Place, &TextureSource)> = Vec::new();
        for (at, surface) in self.used_surfaces() {
            if distinct.iter().all(|&(_, known)| known != surface) {
                distinct.push((at, surface));
            }
        }
        distinct
    }

    /// Whether it is a continent, which has a sea and rivers without asking for them.
    pub fn is_continent(&self) -> bool {
        matches!(self.control, Control::Continent(_))
    }

    /// Whether its `water` can have a stream.
    pub fn has_streams(&self) -> bool {
        let has_streams = |water: &Water| water.asks_for_streams() || self.is_continent();
        self.water.as_ref().is_some_and(has_streams)
    }

    /// The height of the sea, if there is one.
    pub fn sea_level(&self) -> Option<f32> {
        let of_water = self.water.as_ref().and_then(|water| water.sea_level);
        let given = of_water.or(self.weathered_sea_level());
        given.or(self.is_continent().then_some(0.0))
    }

    /// The height at which weathering ends its rivers.
    pub(crate) fn weathered_sea_level(&self) -> Option<f32> {
        self.landscape.as_ref()?.sea_level()
    }

    /// Every mask that is read, with the moment of that and its place.
    pub fn used_masks(&self) -> Vec<(Moment, Place, &Mask)> {
        let root = Place::root();
        let mut masks = Vec::new();
        let mut add = |moment, holder: Place, mask| {
            if let Some(mask) = mask {
                masks.push((moment, holder.field("mask"), mask));
            }
        };
        let of_control = self.control.stage().and_then(Stage::mask);
        add(Moment::Shaping, root.field("control"), of_control);
        if let Some(displace) = &self.displace {
            let at = root.field("displace");
            add(Moment::Displacing, at, displace.mask.as_ref());
        }
        for (at, stage) in self.shape_stages() {
            add(Moment::Shaping, at, stage.mask());
        }
        for (at, stage) in self.layer_stages() {
            add(Moment::AfterWeathering, at, stage.mask());
        }
        for (at, solid) in items("solids", &self.solids) {
            add(Moment::Finished, at, solid.mask());
        }
        for (at, material) in items("materials", &self.materials) {
            add(Moment::Finished, at, material.mask.as_ref());
        }
        for (at, rule) in items("scatter", &self.scatter) {
            add(Moment::Finished, at, rule.mask.as_ref());
        }
        for (at, cover) in items("cover", &self.cover) {
            add(Moment::Finished, at, cover.mask.as_ref());
        }
        for (at, mask) in items("holes", &self.holes) {
            masks.push((Moment::Finished, at, mask));
        }
        if let Some(landscape) = &self.landscape {
            for (at, mask) in landscape.masks(&root.field("landscape")) {
                masks.push((Moment::BeforeWeathering, at, mask));
            }
        }
        masks
    }

    /// The points of a generated control grid: by default 129 along the longer side, about evenly
    /// spaced.
    pub fn generated_points(&self) -> (u32, u32) {
        let longer = self.size.0.max(self.size.1);
        let points = |side: f32| ((128.0 * side / longer).round() as u32).clamp(1, 128) + 1;
        self.points
            .unwrap_or((points(self.size.0), points(self.size.1)))
    }
}

/// The items of a top-level list, with their places.
pub(super) fn items<'a, T>(
    field: &'static str,
    list: &'a [T],
) -> impl Iterator<Item = (Place, &'a T)> {
    let at = Place::root().field(field);
    list.iter()
        .enumerate()
        .map(move |(index, item)| (at.item(index), item))
}

/// Where a control grid comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub enum Control {
    /// Rows of metres, from north to south.
    #[schema(elevation(), fewest(2))]
    Heights(Vec<Vec<f32>>),
    /// Evenly spread random heights.
    Random {
        /// The columns and rows.
        #[schema(samples(), example(&[5.0, 5.0]))]
        points: (u32, u32),
        /// The lowest and the highest height.
        #[schema(elevation(), ends())]
        range: (f32, f32),
    },
    /// A height file.
    File(HeightFile),
    /// Scattered hills.
    Hills(Hills),
    /// Fractal noise.
    Noise(Noise),
    /// A curve, stretched over one side of the terrain and swept across it.
    Profile {
        /// The cross-section.
        curve: Curve,
        /// The axis that the curve's x runs along.
        #[serde(default)]
        along: Axis,
    },
    /// The density of an iterated function system.
    Ifs(Ifs),
    /// Branching ridges.
    Growth(Growth),
    /// Land masses with coasts, ranges and plains.
    Continent(Continent),
}

impl Control {
    /// Whether its points were placed one by one, or measured, and not generated.
    pub fn is_drawn(&self) -> bool {
        match self {
            Self::Heights(_) | Self::Random { .. } | Self::File(_) => true,
            Self::Hills(_)
            | Self::Noise(_)
            | Self::Profile { .. }
            | Self::Ifs(_)
            | Self::Growth(_)
            | Self::Continent(_) => false,
        }
    }

    /// The stage that makes it out of level ground, if it is of that kind.
    pub fn stage(&self) -> Option<&dyn Stage> {
        match self {
            Self::Hills(hills) => Some(hills),
            Self::Noise(noise) => Some(noise),
            Self::Heights(_)
            | Self::Random { .. }
            | Self::File(_)
            | Self::Profile { .. }
            | Self::Ifs(_)
            | Self::Growth(_)
            | Self::Continent(_) => None,
        }
    }
}

/// An axis on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Axis {
    /// West to east.
    #[default]
    X,
    /// North to south.
    Z,
}
