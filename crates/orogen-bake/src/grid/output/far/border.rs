//! The border of a far tile, which meets any neighbour without a crack.
//!
//! A tile may have no skirt, so a far tile's border is nowhere under any border that a tile can
//! have there, and its skirt reaches under all of those. From the tile's side the skirt then hides
//! the gap, and from the other side the far tile does. Two far tiles hide each other's in that way.

use std::collections::HashMap;

use glam::{UVec2, Vec3};

use super::fit::{FarFace, Targets};
use super::sides::{QuadSide, QuadSides};

/// The share of the tolerance by which it may stand over the highest of its neighbours.
const STEP_SHARE: f32 = 0.4;

pub(super) struct FarBorder {
    /// The metres by which each of its vertices lies over its node.
    pub(super) lifts: HashMap<UVec2, f32>,
    /// The depth of the skirt, in metres.
    pub(super) skirt: f32,
}

/// The line between two vertices of one side.
#[derive(Clone, Copy)]
struct BorderChord<'a> {
    side: &'a QuadSide,
    /// Nodes.
    ends: [UVec2; 2],
    /// The metres by which it must lie over the ground at both ends.
    lift: f32,
}

impl FarBorder {
    /// Rounding moves a vertex by up to `rounding` samples along a side, and `slack` metres up.
    pub(super) fn new(targets: &Targets, sides: &QuadSides, rounding: f32, slack: f32) -> Self {
        let steepest = sides
            .0
            .iter()
            .map(QuadSide::steepest_rise)
            .fold(0.0, f32::max);
        // Both borders move, and this one is no steeper than twice the ground.
        let margin = 2.0 * slack + 3.0 * rounding * steepest;
        let grid = &targets.ground.grid;
        let whole = |side: &'_ QuadSide| {
            let first = grid.node(side.start);
            let mut last = first;
            last[side.axis] = grid.nodes().end[side.axis] - 1;
            [first, last]
        };
        let sides = sides.0.iter();
        let mut chords: Vec<_> = sides
            .map(|it| BorderChord::new(targets, it, whole(it)))
            .collect();
        loop {
            let lifts = lifts(&chords, margin);
            let halved = |chord: &BorderChord<'_>| chord.is_too_coarse(targets, &lifts);
            if !chords.iter().any(halved) {
                let gaps = chords.iter().map(|chord| chord.widest_gap(targets, &lifts));
                let skirt = gaps.fold(0.0, f32::max) + margin;
                return Self { lifts, skirt };
            }
            let (coarse, fine): (Vec<_>, Vec<_>) = chords.into_iter().partition(halved);
            chords = fine;
            chords.extend(coarse.into_iter().flat_map(|chord| chord.halves(targets)));
        }
    }
}

/// Each vertex is lifted as far as either of its chords needs, and by a `margin`.
fn lifts(chords: &[BorderChord], margin: f32) -> HashMap<UVec2, f32> {
    let mut lifts = HashMap::new();
    for chord in chords {
        for end in chord.ends {
            let lift: &mut f32 = lifts.entry(end).or_default();
            *lift = lift.max(chord.lift + margin);
        }
    }
    lifts
}

impl<'a> BorderChord<'a> {
    fn new(targets: &Targets, side: &'a QuadSide, ends: [UVec2; 2]) -> Self {
        let mut chord = Self {
            side,
            ends,
            lift: 0.0,
        };
        let on_ground = chord.heights(targets, ends.map(|end| targets.ground.height(end)));
        let shortfalls = on_ground.map(|(line, height)| side.border(line).high - height);
        chord.lift = shortfalls.fold(0.0, f32::max);
        chord
    }

    fn halves(self, targets: &Targets) -> [Self; 2] {
        let [from, to] = self.ends;
        let middle = (from + to) / 2;
        [[from, middle], [middle, to]].map(|ends| Self::new(targets, self.side, ends))
    }

    /// Each column or row of the terrain that it passes, with its height there if its ends have these.
    fn heights(
        self,
        targets: &Targets,
        [from, to]: [f32; 2],
    ) -> impl Iterator<Item = (u32, f32)> + use<> {
        let [first, last] = self.ends.map(|end| self.line(targets, end));
        let rise = (to - from) / (last - first) as f32;
        (first..=last).map(move |line| (line, from + rise * (line - first) as f32))
    }

    fn line(self, targets: &Targets, node: UVec2) -> u32 {
        targets.ground.grid.sample(node)[self.side.axis]
    }

    /// Whether it has a node to spare, and would show as a step or misses the ground or the water.
    fn is_too_coarse(self, targets: &Targets, lifts: &HashMap<UVec2, f32>) -> bool {
        let [from, to] = self.ends.map(|end| targets.vertex(end, lifts[&end]));
        let cells = (to.node - from.node).max_element();
        if cells == 1 {
            return false;
        }
        let face = FarFace::new([from, to, to]);
        let [first, last] = self.ends.map(|end| self.line(targets, end));
        let misses = |node: UVec2| {
            let line = self.line(targets, node);
            let share = (line - first) as f32 / (last - first) as f32;
            let height = from.height + share * (to.height - from.height);
            let step = height - self.side.border(line).high;
            let excess = targets.excess(&face, node, Vec3::new(1.0 - share, share, 0.0));
            step > STEP_SHARE * targets.tolerance || excess > 1.0
        };
        (1..cells).any(|cell| misses(from.node + cell * UVec2::AXES[self.side.axis]))
    }

    /// The most metres by which it lies over any border of a neighbour.
    fn widest_gap(self, targets: &Targets, lifts: &HashMap<UVec2, f32>) -> f32 {
        let ends = self.ends.map(|end| targets.vertex(end, lifts[&end]).height);
        let heights = self.heights(targets, ends);
        let gaps = heights.map(|(line, height)| height - self.side.border(line).low);
        gaps.fold(0.0, f32::max)
    }
}
