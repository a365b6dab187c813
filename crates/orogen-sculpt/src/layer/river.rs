//! The `River` layer.

use std::sync::Arc;

use orogen_core::Rect;
use orogen_mask::{
    Centreline, CentrelineKind, Context, DrawnRiver, LineParams, Mask, Scene, Station, Stream,
    Waters,
};
use orogen_schema::Describe;
use orogen_stage::{Feature, Fit, FitError, Site, Stage, Transect};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::channel::RiverChannel;

/// The metres that its water lies under its banks, unless it is very shallow.
const FREEBOARD: f32 = 0.1;

/// Cuts a bed that never runs uphill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// What masks, rows and the manifest call it.
    #[schema(declares(Namespace::River))]
    name: Option<String>,
    /// The places that its spline passes, from source to mouth.
    #[schema(position(), fewest(2))]
    points: Vec<(f32, f32)>,
    /// From bank to bank.
    #[schema(length(), example(&[8.0]))]
    width: f32,
    /// The metres that its middle lies below its banks.
    #[schema(distance(), example(&[2.0]))]
    depth: f32,
    /// The width of each bank.
    #[serde(default = "LineParams::default_blend")]
    #[schema(distance())]
    blend: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for River {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.line().validate(validator, at, context);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let centreline = Arc::new(self.spline());
        let mut ground =
            Transect::new(site.ground, centreline.points()).cached_heights(site.evaluation)?;
        if let Some(waters) = &site.scene.water {
            flood(&mut ground, &centreline, waters);
        }
        let channel = RiverChannel {
            centreline: Arc::clone(&centreline),
            levels: falling(ground).into(),
            blend: self.blend,
            depth: self.depth,
        };
        let levels = Arc::clone(&channel.levels);
        Ok(Fit {
            warnings: Vec::from_iter(self.line().gaps(site.at, site.ground.lattice())),
            feature: Some(Feature::Way { centreline, levels }),
            ..Fit::new(channel)
        })
    }

    fn add_to_scene(&self, fit: &Fit, scene: &mut Scene) {
        if let (Some(waters), Some(Feature::Way { centreline, levels })) =
            (&mut scene.water, &fit.feature)
        {
            let stream = self.stream(centreline, levels, waters);
            Arc::make_mut(waters).add_stream(stream);
        }
    }

    fn centreline_label(&self) -> Option<(CentrelineKind, Option<&str>)> {
        Some((CentrelineKind::River, self.name.as_deref()))
    }

    fn centreline(&self) -> Option<Centreline> {
        Some(self.spline())
    }
}

impl River {
    /// Its water, from its higher end. This falls further where a bank proves to be lower.
    fn stream(&self, centreline: &Arc<Centreline>, levels: &[f32], waters: &Waters) -> Stream {
        let freeboard = FREEBOARD.min(self.depth / 2.0);
        let mut surface: Vec<f32> = levels.iter().map(|level| level - freeboard).collect();
        flood(&mut surface, centreline, waters);
        let station = |(&at, level)| Station {
            at,
            level,
            width: self.width,
        };
        let points = centreline.points().iter();
        let mut stations: Vec<Station> = points.zip(falling(surface)).map(station).collect();
        if stations[0].level < stations[stations.len() - 1].level {
            stations.reverse();
        }
        let drawn = DrawnRiver {
            centreline: Arc::clone(centreline),
            depth: self.depth - freeboard,
        };
        Stream {
            stations,
            drawn: Some(drawn),
        }
    }

    fn line(&self) -> LineParams<'_> {
        LineParams {
            points: &self.points,
            width: self.width,
            blend: self.blend,
        }
    }

    fn spline(&self) -> Centreline {
        Centreline::new(
            CentrelineKind::River,
            self.name.clone(),
            self.width,
            &self.points,
        )
    }
}

/// Raises the height at each point of a centreline to the water that is there already.
fn flood(heights: &mut [f32], centreline: &Centreline, waters: &Waters) {
    for (height, &at) in heights.iter_mut().zip(centreline.points()) {
        if let Some(surface) = waters.near(Rect::around([at])).surface(at) {
            *height = height.max(surface.level);
        }
    }
}

/// The lowest ground so far, on the way from the higher end to the lower.
fn falling(mut ground: Vec<f32>) -> Vec<f32> {
    let mut lowest = f32::INFINITY;
    let sink = |height: &mut f32| {
        lowest = lowest.min(*height);
        *height = lowest;
    };
    if ground.first() >= ground.last() {
        ground.iter_mut().for_each(sink);
    } else {
        ground.iter_mut().rev().for_each(sink);
    }
    ground
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn it_cuts_through_a_dam_at_the_level_of_the_water_above() {
        let layers = "Raise(height: 20, mask: Rectangle(center: (60, 64), size: (11, 200))),
            River(points: [(10, 64), (110, 64)], width: 4, depth: 2)";
        let samples = [100, 60, 20].map(|x| [x, 64]);
        assert_eq!(heights_at(layers, samples), [48.0, 31.0, 8.0]);
    }
}
