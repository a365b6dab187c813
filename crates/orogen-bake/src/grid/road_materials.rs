//! The materials of a terrain's roads.

use glam::Vec3;
use orogen_road::{RoadPart, Roadway};
use orogen_stage::{FitError, Stack};
use orogen_texture::{TextureSource, tint, to_linear};
use orogen_work::Evaluation;
use serde::Serialize;

use super::surfaces::Surfaces;

/// The colours of paving and of masonry that have no surface, in linear light.
const ASPHALT: Vec3 = Vec3::new(0.07, 0.07, 0.08);
const CONCRETE: Vec3 = Vec3::new(0.33, 0.31, 0.28);

/// Those of each road, in the order of [`Roadway::all`].
#[derive(Clone, Debug)]
pub(crate) struct RoadMaterials(Vec<[RoadMaterial; 2]>);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct RoadMaterial {
    pub(super) part: RoadPart,
    pub(super) surface: Option<TiledSurface>,
    /// Its colour in linear light or, if it has a surface, the factor on that one's colour map.
    pub(super) factor: Vec3,
    /// In linear light. No file holds it, so a changed texture rebuilds no mesh.
    #[serde(skip)]
    pub(super) mean: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct TiledSurface {
    pub(super) name: String,
    /// The metres that its images span along u and v.
    pub(super) extent: [f32; 2],
}

impl RoadMaterials {
    pub(super) fn new(
        ground: &Stack,
        surfaces: &Surfaces,
        evaluation: &Evaluation,
    ) -> Result<Self, FitError> {
        let material = |part, source: &Option<TextureSource>, color: Option<[u8; 3]>| {
            let Some(source) = source else {
                return Ok(RoadMaterial::plain(part, color));
            };
            let surface = surfaces.get(source);
            let mean = surface.mean(evaluation)?;
            let color = color.unwrap_or(mean);
            Ok::<_, FitError>(RoadMaterial {
                part,
                surface: Some(TiledSurface {
                    name: surface.name.clone(),
                    extent: surface.extent().into(),
                }),
                factor: tint(color, mean),
                mean: color.map(to_linear).into(),
            })
        };
        let of_road = |road: &Roadway| {
            Ok([
                material(RoadPart::Paving, &road.look.surface, road.look.color)?,
                material(RoadPart::Masonry, &road.look.masonry, None)?,
            ])
        };
        let roads: Result<_, FitError> = Roadway::all(ground).map(of_road).collect();
        roads.map(Self)
    }

    pub(super) fn get(&self, road: usize, part: RoadPart) -> &RoadMaterial {
        &self.0[road][part as usize]
    }
}

impl RoadMaterial {
    fn plain(part: RoadPart, color: Option<[u8; 3]>) -> Self {
        let default = match part {
            RoadPart::Paving => ASPHALT,
            RoadPart::Masonry => CONCRETE,
        };
        let mean = color.map_or(default, |color| color.map(to_linear).into());
        Self {
            part,
            surface: None,
            factor: mean,
            mean,
        }
    }

    pub(super) fn surface_name(&self) -> Option<String> {
        Some(self.surface.as_ref()?.name.clone())
    }

    /// The factor from metres to the coordinates of its surface's images.
    pub(super) fn uv_scale(&self) -> [f32; 2] {
        let extent = self.surface.as_ref().map_or([1.0; 2], |it| it.extent);
        extent.map(f32::recip)
    }

    /// Such as `road` or `masonry_cobbles`.
    pub(super) fn name(&self) -> String {
        let part = match self.part {
            RoadPart::Paving => "road",
            RoadPart::Masonry => "masonry",
        };
        match &self.surface {
            Some(surface) => format!("{part}_{}", surface.name),
            None => part.into(),
        }
    }
}
