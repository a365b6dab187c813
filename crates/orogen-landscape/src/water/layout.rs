//! The work that needs the whole terrain: where each lake and stream lies, and how high.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::Lake;
use orogen_stage::{FitError, GroundView, Site};
use orogen_validate::{Place, Problem};
use orogen_work::{Cancelled, Evaluation, Hashed, Query};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::basin::Basin;
use super::catchments::Catchments;
use super::levels::{Misfit, sections};
use super::network::{Branch, Mouth, Network};
use super::sampler::GroundSampler;
use super::section::Section;
use super::settings::{FallDesign, LakeDesign, Rivers};
use super::shore::{Shore, ShoreSearch, drawn};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct WaterLayout {
    pub(super) shores: Vec<Shore>,
    pub(super) streams: Vec<StreamLayout>,
    /// A lake, and the higher one that it drains into.
    uphill: Option<[usize; 2]>,
    /// A waterfall that cannot be made.
    misfit: Option<(usize, Misfit)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StreamLayout {
    pub(super) sections: Vec<Section>,
    /// The lake that it leaves.
    pub(super) source: Option<usize>,
    pub(super) mouth: Mouth,
}

impl WaterLayout {
    /// The layout, which the store keeps for as long as the ground below stays the same.
    pub(super) fn find(
        rivers: Option<Rivers>,
        lakes: &[LakeDesign],
        falls: &[FallDesign],
        site: Site,
    ) -> Result<Hashed<Self>, FitError> {
        if rivers.is_none() && lakes.is_empty() && falls.is_empty() {
            return Ok(Hashed::new(Self::default()));
        }
        check_lakes(lakes, site)?;
        let search = LayoutSearch {
            ground: site.ground.whole_view(),
            rivers,
            lakes,
            falls,
            seed: site.scene.seed,
            sea_level: site.scene.sea_level,
        };
        let subject = (
            rivers,
            lakes,
            falls,
            site.ground.lattice(),
            search.sea_level,
        );
        let layout = match site.evaluation.search(&search, &subject)? {
            Some(layout) => layout,
            None => site.evaluation.query(&search)?,
        };
        if let Some((number, misfit)) = layout.misfit {
            return Err(refusal(misfit, &site.at.field("falls").item(number)).into());
        }
        match layout.uphill {
            Some(pair) => Err(layout.runs_uphill(pair, site.at).into()),
            None => Ok(layout),
        }
    }

    pub(super) fn basins(
        &self,
        lakes: &[LakeDesign],
        spacing: f32,
        evaluation: &Evaluation,
    ) -> Result<Vec<Basin>, Cancelled> {
        let basin = |(design, shore)| Basin::new(design, shore, spacing, evaluation);
        lakes.par_iter().zip(&self.shores).map(basin).collect()
    }

    /// Lowers each lake without a `level` to the lakes that drain into it.
    fn settle(&mut self, network: &mut Network, lakes: &[LakeDesign]) {
        let mut pairs = Vec::new();
        for branch in network.branches.iter().rev() {
            if let (Some(outlet), Some(below)) = (branch.outlet, network.lake_below(branch.mouth)) {
                pairs.push([outlet.lake, below]);
            }
        }
        // Each round carries a level at least one lake further down.
        for _ in 0..pairs.len() {
            for &[above, below] in &pairs {
                let level = self.shores[above].level;
                if self.shores[below].level <= level {
                    continue;
                }
                if lakes[below].level.is_some() {
                    self.uphill = Some([above, below]);
                    return;
                }
                self.shores[below].level = level;
                network.basins[below].lake.level = level;
            }
        }
    }

    fn runs_uphill(&self, [above, below]: [usize; 2], at: &Place) -> Problem {
        let level = self.shores[above].level;
        let Vec2 { x, y: z } = Rect::around(self.shores[above].outline.iter().copied()).center();
        at.field("lakes").item(below).field("level").error(
            format!("the lake at ({x:.0}, {z:.0}) drains into this one, but lies at {level:.1} m"),
            "lower this `level` or leave it out, or give that lake a higher one",
        )
    }
}

#[derive(Serialize)]
struct LayoutSearch<'a> {
    ground: GroundView<'a>,
    rivers: Option<Rivers>,
    lakes: &'a [LakeDesign],
    falls: &'a [FallDesign],
    seed: u64,
    sea_level: Option<f32>,
}

impl Query for LayoutSearch<'_> {
    type Output = WaterLayout;

    fn run(&self, evaluation: &Evaluation) -> Result<WaterLayout, Cancelled> {
        let Self {
            rivers,
            lakes,
            seed,
            sea_level,
            ..
        } = *self;
        let cancel = evaluation.cancel();
        let sampler = GroundSampler::new(&self.ground, cancel)?;
        let areas = lakes.iter().map(|design| drawn(design, evaluation));
        let areas = areas.collect::<Result<Vec<Lake>, _>>()?;
        let mut layout = WaterLayout::default();
        for (design, area) in lakes.iter().zip(&areas) {
            let search = ShoreSearch {
                design,
                area,
                others: neighbours(area, &areas).collect(),
                seed,
                sea_level,
            };
            layout.shores.push(search.shore(&sampler)?);
        }

        let basins = layout.basins(lakes, sampler.spacing(), evaluation)?;
        let coarse = sampler.coarse(evaluation)?;
        let catchments = Catchments::new(coarse, &basins, sea_level, seed, cancel)?;
        let sizes = rivers.unwrap_or_default();
        let mut network = Network::new(&sampler, &catchments, basins, sizes, seed, sea_level);
        network.add_outlets()?;
        layout.settle(&mut network, lakes);
        if layout.uphill.is_none() {
            if rivers.is_some() {
                network.add_streams()?;
            }
            let stream = |(sections, branch): (_, &Branch)| StreamLayout {
                sections,
                source: branch.outlet.map(|outlet| outlet.lake),
                mouth: branch.mouth,
            };
            match sections(&network, sizes, self.falls)? {
                Ok(sections) => {
                    let pairs = sections.into_iter().zip(&network.branches);
                    layout.streams = pairs.map(stream).collect();
                }
                Err(misfit) => layout.misfit = Some(misfit),
            }
        }
        Ok(layout)
    }
}

/// Why the waterfall `at` a place cannot be made.
fn refusal(misfit: Misfit, at: &Place) -> Problem {
    match misfit {
        Misfit::NoStream(None) => at.error(
            "there is no stream for this waterfall",
            "add `rivers: ()`, or lower its `catchment`",
        ),
        Misfit::NoStream(Some(Vec2 { x, y: z })) => at.field("at").error(
            format!("no stream passes here; the nearest is at ({x:.0}, {z:.0})"),
            "move the waterfall there, or lower the `catchment` of `rivers`",
        ),
        Misfit::TooLow(metres) => at.field("height").error(
            format!("the stream lies only {metres:.1} m over the water that it ends in"),
            "lower `height`, or move the waterfall upstream",
        ),
    }
}

/// Refuses a lake that cannot be made.
fn check_lakes(lakes: &[LakeDesign], site: Site) -> Result<(), FitError> {
    let mut areas = Vec::new();
    for (index, design) in lakes.iter().enumerate() {
        let at = site.at.field("lakes").item(index);
        let area = drawn(design, site.evaluation)?;
        check_area(&area, &areas, site.scene.size, &at.field("area"))?;
        if let (Some(level), Some(sea)) = (design.level, site.scene.sea_level)
            && level < sea
        {
            let help = format!("write at least {sea}, or leave `level` out");
            let at = at.field("level");
            return Err(at.error("this lake lies below the sea", help).into());
        }
        areas.push(area);
    }
    Ok(())
}

fn check_area(area: &Lake, earlier: &[Lake], size: Vec2, at: &Place) -> Result<(), Problem> {
    if area.inner_radius() < orogen_validate::SHORTEST {
        return Err(at.error("this area has no room for water", "enlarge it"));
    }
    let terrain = Rect {
        min: Vec2::ZERO,
        max: size,
    };
    if !area.outline().iter().any(|&point| terrain.contains(point)) {
        let help = format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y);
        return Err(at.error("this lake's shore lies outside the terrain", help));
    }
    let enters = |one: &Lake, other: &Lake| {
        let mut shore = one.outline().iter();
        shore.any(|&point| other.outside(point) <= 0.0)
    };
    if neighbours(area, earlier).any(|other| enters(area, other) || enters(other, area)) {
        let help = "move them apart, or draw them as one `Polygon`";
        return Err(at.error("this lake overlaps an earlier one", help));
    }
    Ok(())
}

/// The other areas that come near `area`.
fn neighbours<'a>(area: &Lake, areas: &'a [Lake]) -> impl Iterator<Item = &'a Lake> {
    let is_near = move |other: &&Lake| other.bounds().meets(area.bounds());
    let others = areas
        .iter()
        .filter(move |&other| !std::ptr::eq(other, area));
    others.filter(is_near)
}
