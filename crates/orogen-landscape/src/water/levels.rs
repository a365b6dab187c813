//! The height of each stream along its line: under its banks, never climbing, and at its mouth
//! that of the water which it joins.

mod asked;

use glam::Vec2;
use orogen_mask::Station;
use orogen_work::Cancelled;

use super::banks::{FREEBOARD, bank_reach};
use super::falls::{self, Course};
use super::line::{sides, smooth};
use super::network::{Branch, Mouth, Network};
use super::pools::{self, Ends};
use super::section::Section;
use super::settings::{FallDesign, Rivers};
pub(super) use asked::Misfit;

/// Where the ground is surveyed across a stream, as shares of the way to the crests of its banks.
const ACROSS: [f32; 5] = [-0.7, -0.4, 0.0, 0.4, 0.7];
/// The passes that take the steps out of a stream's fall.
const SMOOTHING: u32 = 8;
/// The grade that a stream gains where it must get down to other water.
const RAPIDS: f32 = 0.12;
/// The points in which an outlet comes down from its lake's rim.
const SPILLWAY: u8 = 6;

/// One stream, seen from the side.
struct StreamProfile {
    points: Vec<Vec2>,
    /// The lowest and the highest ground across each point.
    ground: Vec<(f32, f32)>,
    levels: Vec<f32>,
    /// The metres that it may fall after each point.
    falls: Vec<f32>,
    /// The first points, which keep the level of the lake that they leave.
    held: usize,
    /// The points from which it leaps.
    lips: Vec<usize>,
}

/// The sections of each branch, or the number of a waterfall that does not fit.
pub(super) type Sections = Result<Vec<Vec<Section>>, (usize, Misfit)>;

pub(super) fn sections(
    network: &Network,
    rivers: Rivers,
    falls: &[FallDesign],
) -> Result<Sections, Cancelled> {
    let branches = &network.branches;
    let mut profiles = Vec::new();
    for branch in branches {
        profiles.push(StreamProfile::new(branch, network)?);
    }
    make_room(&mut profiles, branches);
    if let Err(misfit) = asked::add_falls(&mut profiles, network, falls) {
        return Ok(Err(misfit));
    }
    for (number, branch) in branches.iter().enumerate() {
        let (level, meeting) = match branch.mouth {
            Mouth::Edge => (profiles[number].last_level(), 0.0),
            Mouth::Sea => (floor(branch, network), 0.0),
            Mouth::Lake(_) => {
                let width = branch.line[branch.line.len() - 1].z;
                (floor(branch, network), width + network.crest() / 2.0)
            }
            Mouth::Stream { branch, knot } => {
                let half_width = branches[branch].line[knot].z / 2.0;
                let meeting = if branches[number].is_oxbow {
                    f32::INFINITY
                } else {
                    half_width
                };
                (profiles[branch].levels[knot], meeting)
            }
        };
        profiles[number].end_at(level, meeting);
    }
    let pairs = profiles.iter().zip(branches);
    let sections = pairs.map(|(profile, branch)| profile.sections(branch, rivers, network));
    Ok(Ok(sections.collect()))
}

/// Lowers each stream to those that arrive in it.
fn make_room(profiles: &mut [StreamProfile], branches: &[Branch]) {
    for (number, branch) in branches.iter().enumerate().rev() {
        if let Mouth::Stream { branch, knot } = branch.mouth {
            let arriving = profiles[number].last_level();
            profiles[branch].lower_from(knot, arriving);
        }
    }
}

/// The level of the still water that a branch comes to, below which it cannot sink.
fn floor(branch: &Branch, network: &Network) -> f32 {
    match network.lake_below(branch.mouth) {
        Some(lake) => network.basins[lake].lake.level,
        None => network.sea_level.unwrap_or(f32::MIN),
    }
}

impl StreamProfile {
    /// A stream as high as its own ground lets it be.
    fn new(branch: &Branch, network: &Network) -> Result<Self, Cancelled> {
        let points: Vec<Vec2> = branch.line.iter().map(|knot| knot.truncate()).collect();
        let ground = ground_across(branch, &points, network)?;
        let mut levels: Vec<f32> = ground.iter().map(|&(low, _)| low - FREEBOARD).collect();
        let held = branch.outlet.map_or(0, |outlet| outlet.knots);
        if let Some(outlet) = branch.outlet {
            spill(&mut levels, held, network.basins[outlet.lake].lake.level);
        }
        let floor = floor(branch, network);
        let mut lowest = f32::INFINITY;
        for level in &mut levels {
            lowest = lowest.min(*level).max(floor);
            *level = lowest;
        }
        ease(&mut levels[held.saturating_sub(1)..]);
        if branch.is_oxbow {
            levels.fill(f32::MAX);
        }
        let mut profile = Self {
            falls: Vec::new(),
            lips: Vec::new(),
            points,
            ground,
            levels,
            held,
        };
        let widths: Vec<f32> = branch.line.iter().map(|knot| knot.z).collect();
        profile.lips = profile.course(network.spacing()).steepen(held, &widths);
        let Self { points, levels, .. } = &profile;
        let fall = |index: usize| {
            let run = points[index].distance(points[index + 1]);
            levels[index] - levels[index + 1] + RAPIDS * run
        };
        profile.falls = (0..points.len() - 1).map(fall).collect();
        Ok(profile)
    }

    fn course(&mut self, spacing: f32) -> Course<'_> {
        Course {
            points: &mut self.points,
            levels: &mut self.levels,
            spacing,
        }
    }

    fn last_level(&self) -> f32 {
        self.levels[self.levels.len() - 1]
    }

    /// Makes room for a stream that arrives at point `first`, at `level`.
    fn lower_from(&mut self, first: usize, level: f32) {
        for own in &mut self.levels[first..] {
            *own = own.min(level);
        }
    }

    /// Brings its last `meeting` metres down to `level`, and spreads every step over rapids.
    fn end_at(&mut self, level: f32, meeting: f32) {
        let mouth = self.points[self.points.len() - 1];
        let meets = |at: &&Vec2| at.distance(mouth) <= meeting;
        let count = self.points.iter().rev().take_while(meets).count();
        self.lower_from((self.points.len() - count).max(self.held), level);
        for index in (self.held..self.falls.len()).rev() {
            let highest = self.levels[index + 1] + self.falls[index];
            self.levels[index] = self.levels[index].min(highest);
        }
    }

    fn sections(&self, branch: &Branch, rivers: Rivers, network: &Network) -> Vec<Section> {
        let misfit = |(&(low, high), &level): (&(f32, f32), &f32)| (high - level).max(level - low);
        let mut misfits: Vec<f32> = self.ground.iter().zip(&self.levels).map(misfit).collect();
        smooth(&mut misfits, SMOOTHING);
        let mut sections = Vec::new();
        let mut width = 0.0;
        for (index, knot) in branch.line.iter().enumerate() {
            width = knot.z.max(width);
            let station = Station {
                at: self.points[index],
                level: self.levels[index],
                width,
            };
            let reach = bank_reach(misfits[index], width);
            sections.push(Section::new(station, rivers.depth_at(width), reach));
        }
        let ends = Ends {
            has_spring: branch.outlet.is_none(),
            meets_the_sea: branch.mouth == Mouth::Sea,
        };
        pools::vary(&mut sections, ends, network.spacing(), network.seed);
        let mut lips = self.lips.clone();
        lips.sort_unstable();
        lips.dedup();
        for lip in lips {
            falls::shape(&mut sections, lip, network.spacing());
        }
        sections
    }
}

fn ground_across(
    branch: &Branch,
    points: &[Vec2],
    network: &Network,
) -> Result<Vec<(f32, f32)>, Cancelled> {
    let mut surveyed = Vec::new();
    for (knot, side) in branch.line.iter().zip(sides(points)) {
        let to_the_crest = (knot.z / 2.0 + network.crest()) * side;
        surveyed.extend(ACROSS.map(|share| knot.truncate() + share * to_the_crest));
    }
    let range = |heights: &[f32]| {
        let low = heights.iter().copied().fold(f32::INFINITY, f32::min);
        (low, heights.iter().copied().fold(low, f32::max))
    };
    let heights = network.ground(&surveyed)?;
    Ok(heights.chunks(ACROSS.len()).map(range).collect())
}

/// Holds the first points of an outlet at its lake's `level`, and leads the next down from there.
fn spill(levels: &mut [f32], held: usize, level: f32) {
    let step = (level - levels[held]).max(0.0);
    levels[..held].fill(level);
    for (own, left) in levels[held..].iter_mut().zip((0..SPILLWAY).rev()) {
        *own += step * f32::from(left) / f32::from(SPILLWAY);
    }
}

/// Rounds off the brink of each step in falling levels. None rises, and the ends stay.
fn ease(levels: &mut [f32]) {
    for _ in 0..SMOOTHING {
        for index in 1..levels.len() - 1 {
            let between = levels[index - 1].midpoint(levels[index + 1]);
            levels[index] = levels[index].min(between);
        }
    }
}
