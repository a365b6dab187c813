//! The lines of all streams, and what each runs into.
//!
//! A stream follows the drainage until it comes near the sea, a lake or an earlier stream, so none
//! crosses another, and each comes after the one that it joins.

use glam::Vec2;
use orogen_core::{Index, Rect};
use orogen_work::Cancelled;
use serde::{Deserialize, Serialize};

use super::banks::crest;
use super::basin::{Basin, dug};
use super::catchments::Catchments;
use super::line::{Knot, lead_to, natural_line};
use super::meanders::Meanders;
use super::sampler::GroundSampler;
use super::settings::Rivers;

const MOST_STREAMS: usize = 4096;
/// The cells that a stream drains at least, whatever the recipe says.
const SMALLEST_CATCHMENT: f32 = 64.0;
/// A stream that is no outlet is left out if it has fewer points.
const FEWEST_POINTS: usize = 10;
/// An oxbow is left out if it has fewer.
const SHORTEST_OXBOW: usize = 20;
/// The cells that a way is followed along an earlier stream's, so that their lines meet.
const OVERLAP: usize = 24;
/// The metres that a stream may be carried over ground below the lake that it ends in.
const HIGHEST_DYKE: f32 = 1.5;

pub(super) struct Network<'a> {
    sampler: &'a GroundSampler<'a>,
    catchments: &'a Catchments,
    rivers: Rivers,
    pub(super) seed: u64,
    pub(super) sea_level: Option<f32>,
    pub(super) basins: Vec<Basin>,
    pub(super) branches: Vec<Branch>,
    /// The number of a branch and of one of its knots, under the water there.
    knots: Index<(usize, usize)>,
    /// Whether a branch follows each cell.
    is_taken: Vec<bool>,
}

/// One stream, seen from above.
pub(super) struct Branch {
    pub(super) line: Vec<Knot>,
    pub(super) outlet: Option<Outlet>,
    pub(super) mouth: Mouth,
    /// Whether it is a loop that the stream at its mouth has left, and whose water stands still.
    pub(super) is_oxbow: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub(super) lake: usize,
    /// The knots that pass through the lake's rim, and so keep its level.
    pub(super) knots: usize,
}

/// Where a stream ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mouth {
    Edge,
    Sea,
    Lake(usize),
    Stream { branch: usize, knot: usize },
}

impl<'a> Network<'a> {
    pub(super) fn new(
        sampler: &'a GroundSampler,
        catchments: &'a Catchments,
        basins: Vec<Basin>,
        rivers: Rivers,
        seed: u64,
        sea_level: Option<f32>,
    ) -> Self {
        Self {
            sampler,
            catchments,
            rivers,
            seed,
            sea_level,
            basins,
            branches: Vec::new(),
            knots: Index::default(),
            is_taken: vec![false; catchments.areas.len()],
        }
    }

    /// Adds the stream that leaves each lake, those farthest downstream first.
    pub(super) fn add_outlets(&mut self) -> Result<(), Cancelled> {
        let mut outflows = Vec::new();
        for (lake, basin) in self.basins.iter().enumerate() {
            self.sampler.cancel.check()?;
            outflows.push((lake, self.catchments.outflow(basin)));
        }
        let area = |&(_, cell): &(usize, usize)| self.catchments.areas[cell];
        outflows.sort_by(|a, b| area(b).total_cmp(&area(a)));
        for (lake, cell) in outflows {
            let cells: Vec<usize> = self.catchments.way_down(cell).collect();
            let mut way = self.way(&cells, cells.len());
            let start = within(&self.basins[lake], way[0]);
            way.insert(0, start.extend(way[0].z));
            let Meanders { line, oxbows } = self.line(&way)?;
            if let Some(branch) = self.outlet(lake, line)? {
                self.add_with_oxbows(branch, oxbows, &cells)?;
            }
        }
        Ok(())
    }

    /// Adds the streams that drain enough, the longest first.
    pub(super) fn add_streams(&mut self) -> Result<(), Cancelled> {
        let smallest = SMALLEST_CATCHMENT * self.catchments.cell.element_product();
        let shown = self.rivers.least_area(self.spacing());
        for source in self.catchments.sources(shown.max(smallest)) {
            if self.branches.len() >= MOST_STREAMS {
                break;
            }
            let cells: Vec<usize> = self.catchments.way_down(source).collect();
            let own = cells.iter().take_while(|&&cell| !self.is_taken[cell]);
            let own = own.count();
            if own < 2 {
                continue;
            }
            let near = &cells[..cells.len().min(own + OVERLAP)];
            let mut meanders = self.line(&self.way(near, own))?;
            let mut branch = self.ended(meanders.line, None)?;
            if branch.mouth == Mouth::Edge && near.len() < cells.len() {
                meanders = self.line(&self.way(&cells, own))?;
                branch = self.ended(meanders.line, None)?;
            }
            self.start_above_its_lake(&mut branch)?;
            if branch.line.len() >= FEWEST_POINTS {
                self.add_with_oxbows(branch, meanders.oxbows, &cells)?;
            }
        }
        Ok(())
    }

    /// The lake that water from a mouth comes to first.
    pub(super) fn lake_below(&self, mut mouth: Mouth) -> Option<usize> {
        loop {
            match mouth {
                Mouth::Edge | Mouth::Sea => return None,
                Mouth::Lake(lake) => return Some(lake),
                Mouth::Stream { branch, .. } => mouth = self.branches[branch].mouth,
            }
        }
    }

    /// The heights of the ground with its lakes.
    pub(super) fn ground(&self, points: &[Vec2]) -> Result<Vec<f32>, Cancelled> {
        let mut heights = self.sampler.heights(points)?;
        for (height, &at) in heights.iter_mut().zip(points) {
            *height = dug(self.basins.iter(), at, *height);
        }
        Ok(heights)
    }

    pub(super) fn spacing(&self) -> f32 {
        self.sampler.spacing()
    }

    pub(super) fn crest(&self) -> f32 {
        crest(self.sampler.spacing())
    }

    fn ground_under(&self, line: &[Knot]) -> Result<Vec<f32>, Cancelled> {
        let points: Vec<Vec2> = line.iter().map(|knot| knot.truncate()).collect();
        self.ground(&points)
    }

    /// The knots of `cells`, which widen along the first `own` of them.
    fn way(&self, cells: &[usize], own: usize) -> Vec<Knot> {
        let mut way = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let area = self.catchments.areas[cells[index.min(own - 1)]];
            let width = self.rivers.width_at(area, self.sampler.spacing());
            way.push(self.catchments.points[cell].extend(width));
        }
        way
    }

    fn line(&self, way: &[Knot]) -> Result<Meanders, Cancelled> {
        let cell = self.catchments.cell.max_element();
        natural_line(way, cell, self.sampler, self.seed)
    }

    /// The part of `line` that leaves a lake, unless that runs over the terrain's edge.
    fn outlet(&self, lake: usize, mut line: Vec<Knot>) -> Result<Option<Branch>, Cancelled> {
        let outside = |knot: &Knot| self.basins[lake].lake.outside(knot.truncate());
        let last_inside = line.iter().rposition(|knot| outside(knot) < 0.0);
        line.drain(..last_inside.unwrap_or(0));
        if line.len() < 2 {
            return Ok(None);
        }
        let mut branch = self.ended(line, Some(lake))?;
        let is_in_rim = |knot: &&Knot| outside(knot) < knot.z / 2.0 + self.crest();
        let knots = branch.line.iter().take_while(is_in_rim).count() + 1;
        branch.outlet = Some(Outlet {
            lake,
            knots: knots.min(branch.line.len() - 1),
        });
        Ok(Some(branch))
    }

    /// `line`, as far as the first water that it meets. It may start in the lake `source`.
    fn ended(&self, mut line: Vec<Knot>, source: Option<usize>) -> Result<Branch, Cancelled> {
        let ground = self.ground_under(&line)?;
        let mut mouth = Mouth::Edge;
        for index in 1..line.len() {
            let knot = line[index];
            let joined = self.lake_at(knot, source).or_else(|| self.stream_at(knot));
            if let Some((met, at)) = joined {
                line.truncate(index + 1);
                lead_to(&mut line, at);
                mouth = met;
                break;
            }
            if self.sea_level.is_some_and(|sea| ground[index] < sea) {
                line.truncate(index + 1);
                mouth = Mouth::Sea;
                break;
            }
        }
        line.dedup_by_key(|knot| knot.truncate());
        Ok(Branch {
            line,
            outlet: None,
            mouth,
            is_oxbow: false,
        })
    }

    /// The lake whose rim a stream at `knot` would cut, and a point in it.
    fn lake_at(&self, knot: Knot, source: Option<usize>) -> Option<(Mouth, Vec2)> {
        for (lake, basin) in self.basins.iter().enumerate() {
            let outside = basin.lake.outside(knot.truncate());
            if Some(lake) != source && outside < knot.z / 2.0 + 1.5 * self.crest() {
                return Some((Mouth::Lake(lake), within(basin, knot)));
            }
        }
        None
    }

    /// The stream whose bank a stream at `knot` would cut, and a point on its centre line.
    fn stream_at(&self, knot: Knot) -> Option<(Mouth, Vec2)> {
        let at = knot.truncate();
        let room = knot.z / 2.0 + 1.5 * self.crest();
        let gap = |&(branch, index): &(usize, usize)| {
            let other = self.branches[branch].line[index];
            at.distance(other.truncate()) - other.z / 2.0
        };
        let near = self.knots.meeting(Rect::around([at]).grown(room));
        let nearest = near.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let (branch, index) = nearest.filter(|nearest| gap(nearest) < room)?;
        let Branch { line, outlet, .. } = &self.branches[branch];
        let past_the_rim = outlet.map_or(0, |outlet| outlet.knots);
        let knot = (index + 1).clamp(past_the_rim, line.len() - 1);
        Some((Mouth::Stream { branch, knot }, line[knot].truncate()))
    }

    /// Drops the part of a stream that would have to climb to the lake that it ends in.
    fn start_above_its_lake(&self, branch: &mut Branch) -> Result<(), Cancelled> {
        let Some(below) = self.lake_below(branch.mouth) else {
            return Ok(());
        };
        let lake = &self.basins[below].lake;
        let ground = self.ground_under(&branch.line)?;
        let is_too_low = |&index: &usize| {
            ground[index] < lake.level - HIGHEST_DYKE
                && lake.outside(branch.line[index].truncate()) > 0.0
        };
        if let Some(last) = (0..ground.len()).rfind(is_too_low) {
            branch.line.drain(..=last);
        }
        Ok(())
    }

    /// Also adds those of its old loops that still open onto it at their lower end.
    fn add_with_oxbows(
        &mut self,
        branch: Branch,
        oxbows: Vec<Vec<Knot>>,
        cells: &[usize],
    ) -> Result<(), Cancelled> {
        let number = self.branches.len();
        self.add(branch, cells);
        for mut line in oxbows {
            let is_wet = |&knot: &Knot| self.lake_at(knot, None).or(self.stream_at(knot)).is_some();
            let dry_parts = line.split_inclusive(is_wet);
            line = dry_parts
                .max_by_key(|part| part.len())
                .unwrap_or_default()
                .to_vec();
            if line.len() < SHORTEST_OXBOW {
                continue;
            }
            let oxbow = Branch {
                is_oxbow: true,
                ..self.ended(line, None)?
            };
            if matches!(oxbow.mouth, Mouth::Stream { branch, .. } if branch == number) {
                self.add(oxbow, &[]);
            }
        }
        Ok(())
    }

    fn add(&mut self, branch: Branch, cells: &[usize]) {
        if branch.line.len() < 2 {
            return;
        }
        for (index, knot) in branch.line.iter().enumerate() {
            let water = Rect::around([knot.truncate()]).grown(knot.z / 2.0);
            self.knots.insert(water, (self.branches.len(), index));
        }
        for &cell in cells {
            self.is_taken[cell] = true;
        }
        self.branches.push(branch);
    }
}

/// A point in a lake near `knot`: that itself if it lies there.
fn within(basin: &Basin, knot: Knot) -> Vec2 {
    let at = knot.truncate();
    if basin.lake.outside(at) < 0.0 {
        return at;
    }
    let shore = basin.lake.outline().iter().copied();
    let nearest = shore.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
    let nearest = nearest.unwrap_or(at);
    let inward = knot.z.min(basin.lake.inner_radius()) / 2.0;
    nearest + inward * (nearest - at).normalize_or_zero()
}
