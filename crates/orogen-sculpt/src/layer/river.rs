//! The `River` layer.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{
    Centreline, CentrelineKind, Context, LineParams, Mask, Scene, Station, Stream, Waters,
};
use orogen_stage::{Feature, Fit, FitError, Site, Stage, Transect};
use orogen_validate::{Place, Validator};
use orogen_work::Cancelled;
use serde::{Deserialize, Serialize};

use crate::channel::RiverChannel;

/// The share of its depth that a river keeps, however low one of its banks is.
const SHALLOWEST: f32 = 0.3;

/// Cuts a bed that never runs uphill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    name: Option<String>,
    points: Vec<(f32, f32)>,
    width: f32,
    /// The metres that its middle lies below its banks.
    depth: f32,
    /// The width of each bank.
    #[serde(default = "LineParams::default_blend")]
    blend: f32,
    mask: Option<Mask>,
}

impl Stage for River {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.line().validate(validator, at, context);
        validator.distance(&at.field("depth"), self.depth);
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
        let levels = match &site.scene.water {
            Some(waters) => self.surface(&channel, waters, site)?.into(),
            None => Arc::clone(&channel.levels),
        };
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
            Arc::make_mut(waters).add_stream(stream(centreline, levels));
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
    /// The height of its water at each point: its bed is only cut, so on a hillside the lower bank
    /// holds less than the bed's full depth.
    fn surface(
        &self,
        channel: &RiverChannel,
        waters: &Waters,
        site: Site,
    ) -> Result<Vec<f32>, Cancelled> {
        let RiverChannel {
            centreline, levels, ..
        } = channel;
        let edges = edges(centreline);
        let ground = Transect::new(site.ground, &edges).cached_heights(site.evaluation)?;
        let mut surface = Vec::new();
        for (&level, banks) in levels.iter().zip(ground.chunks(2)) {
            let lowest = level - (1.0 - SHALLOWEST) * self.depth;
            surface.push(banks[0].min(banks[1]).clamp(lowest, level));
        }
        flood(&mut surface, centreline, waters);
        Ok(falling(surface))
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

/// The points on the left and the right edge, for each point of a centreline.
fn edges(centreline: &Centreline) -> Vec<Vec2> {
    let points = centreline.points();
    let mut edges = Vec::new();
    for (index, &at) in points.iter().enumerate() {
        let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
        let across = centreline.width() / 2.0 * along.normalize_or_zero().perp();
        edges.extend([at - across, at + across]);
    }
    edges
}

/// The water of a river, from its higher end.
fn stream(centreline: &Centreline, levels: &[f32]) -> Stream {
    let station = |(&at, &level)| Station {
        at,
        level,
        width: centreline.width(),
    };
    let mut stations: Vec<Station> = centreline
        .points()
        .iter()
        .zip(levels)
        .map(station)
        .collect();
    if levels.first() < levels.last() {
        stations.reverse();
    }
    Stream { stations }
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
