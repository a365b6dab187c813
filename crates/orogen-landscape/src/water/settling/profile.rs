//! The levels of all lakes and streams together, as a forest in which each node drains to the next.
//!
//! Each would follow its own banks. Going downstream, none may rise over what feeds it, so a fill is
//! cut through. Going upstream, none lies under what it feeds, so a hollow is ponded.

use std::ops::Range;

use orogen_mask::{Station, Waters, mix};

use super::channel::Channel;
use super::flood::Body;
use super::junctions::{Junction, junctions};
use super::survey::Change;
use crate::water::network::Mouth;

/// The metres by which levels may differ and count as one.
pub(super) const TOLERANCE: f32 = 0.002;

/// The metres by which they may differ at a junction, and the passes that bring them so near.
const JUNCTION_STEP: f32 = 0.02;
const JUNCTION_PASSES: usize = 32;

pub(super) struct Profile {
    /// The lakes, and then the sections of each channel.
    nodes: Vec<Node>,
    lakes: usize,
    channels: Vec<Range<usize>>,
    /// Every node, before the one that it drains to.
    order: Vec<usize>,
    junctions: Vec<Junction>,
    sea_level: f32,
}

#[derive(Clone, Copy)]
struct Node {
    next: Option<usize>,
    /// Its level before the layers.
    designed: f32,
    /// The level that follows its banks, unless it lies in other water and has none.
    wanted: Option<f32>,
    /// The highest level that its banks hold.
    brim: f32,
    /// The level of its spillway, once one is found.
    limit: Option<f32>,
}

pub(super) struct Levels {
    pub(super) lakes: Vec<f32>,
    /// For each, the level at each section.
    pub(super) channels: Vec<Vec<f32>>,
}

impl Profile {
    pub(super) fn new(
        channels: &[Channel],
        waters: &Waters,
        shores: &[Change],
        spacing: f32,
    ) -> Self {
        let lakes = waters.lakes().iter().zip(shores);
        let lakes = lakes.map(|(lake, &shore)| Node::of_lake(lake.level, shore));
        let mut nodes: Vec<Node> = lakes.collect();
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for channel in channels {
            let first = nodes.len();
            let (mouth, joined) = match channel.mouth {
                Mouth::Edge | Mouth::Sea => (None, 0),
                Mouth::Lake(lake) => {
                    // The samples within its shore have its level, so a fall must end before them.
                    let outside =
                        |station: Station| waters.lakes()[lake].outside(station.at) - spacing;
                    (Some(lake), tail(channel, outside))
                }
                Mouth::Stream { branch, knot } => {
                    let section = channels[branch].knots[knot];
                    let trunk = channels[branch].sections[section].station;
                    let outside =
                        |station: Station| station.at.distance(trunk.at) - trunk.width / 2.0;
                    (Some(ranges[branch].start + section), tail(channel, outside))
                }
            };
            let count = channel.sections.len();
            for section in 0..count {
                let mut node = Node::of_section(channel, section);
                node.next = (section + 1 < count).then_some(nodes.len() + 1).or(mouth);
                if section + joined >= count {
                    node.wanted = None;
                }
                nodes.push(node);
            }
            if let Some(lake) = channel.source {
                nodes[lake].next = Some(first);
            }
            ranges.push(first..nodes.len());
        }
        let junctions = junctions(channels, waters, spacing);
        // A `River` that passes through a lake feeds it, and starts anew on its far side.
        for junction in junctions.iter().filter(|junction| junction.section > 0) {
            if let Body::Lake(lake) = junction.other {
                nodes[ranges[junction.channel].start + junction.section - 1].next = Some(lake);
            }
        }
        Self {
            order: upstream_first(&nodes),
            junctions,
            nodes,
            lakes: shores.len(),
            channels: ranges,
            sea_level: waters.sea_level().unwrap_or(f32::MIN),
        }
    }

    /// Keeps some water at or under `level`.
    pub(super) fn lower(&mut self, body: Body, level: f32) {
        for end in self.ends(body) {
            self.nodes[end].lower(level);
        }
    }

    pub(super) fn levels(&mut self) -> Levels {
        let mut levels = self.solve();
        for _ in 0..JUNCTION_PASSES {
            if !self.lower_junctions(&levels) {
                break;
            }
            levels = self.solve();
        }
        let of_channel = |range: &Range<usize>| levels[range.clone()].to_vec();
        Levels {
            lakes: levels[..self.lakes].to_vec(),
            channels: self.channels.iter().map(of_channel).collect(),
        }
    }

    /// The levels at which no water stands over its banks.
    pub(super) fn levels_within_banks(mut self) -> Levels {
        for node in &mut self.nodes {
            if node.brim < node.designed {
                node.lower(node.brim);
            }
        }
        self.levels()
    }

    /// The water that may stand over its banks, with that of each lake or channel together.
    pub(super) fn overflows(&self, levels: &Levels) -> Vec<Vec<Body>> {
        let is_over = |node: usize, level: f32| level > self.nodes[node].brim + TOLERANCE;
        let lakes = (0..self.lakes).filter(|&lake| is_over(lake, levels.lakes[lake]));
        let mut overflows: Vec<Vec<Body>> = lakes.map(|lake| vec![Body::Lake(lake)]).collect();
        for (channel, (range, levels)) in self.channels.iter().zip(&levels.channels).enumerate() {
            let is_over = |section: usize| is_over(range.start + section, levels[section]);
            let segments = (0..levels.len() - 1).filter(|&at| is_over(at) || is_over(at + 1));
            let bodies = segments.map(|segment| Body::Segment { channel, segment });
            overflows.push(bodies.collect());
        }
        overflows.retain(|bodies| !bodies.is_empty());
        overflows
    }

    /// The nodes at the start and the end of some water.
    fn ends(&self, body: Body) -> [usize; 2] {
        match body {
            Body::Lake(lake) => [lake; 2],
            Body::Segment { channel, segment } => {
                let start = self.channels[channel].start + segment;
                [start, start + 1]
            }
        }
    }

    /// Lowers the sections that stand over the water that they lie in, and says if any did.
    fn lower_junctions(&mut self, levels: &[f32]) -> bool {
        let mut has_lowered = false;
        for junction in &self.junctions {
            let [start, end] = self.ends(junction.other).map(|end| levels[end]);
            let level = mix(start, end, junction.share);
            let node = self.channels[junction.channel].start + junction.section;
            if levels[node] > level + JUNCTION_STEP {
                self.nodes[node].lower(level);
                has_lowered = true;
            }
        }
        has_lowered
    }

    fn solve(&self) -> Vec<f32> {
        let ceilings = self.ceilings();
        let mut levels: Vec<f32> = self.nodes.iter().map(|node| node.designed).collect();
        for &number in self.order.iter().rev() {
            let node = self.nodes[number];
            let own = node.wanted.map(|wanted| wanted.min(ceilings[number]));
            let below = node.next.map(|next| levels[next]);
            let level = own.into_iter().chain(below).reduce(f32::max);
            let level = level.unwrap_or(node.designed.min(ceilings[number]));
            levels[number] = level.min(node.limit.unwrap_or(level)).max(self.sea_level);
        }
        levels
    }

    /// The highest that each node can stand under all that feeds it. Water that spills below the
    /// next lake is lost there, and lowers nothing further on.
    fn ceilings(&self) -> Vec<f32> {
        let floors = self.floors();
        let mut ceilings = vec![f32::INFINITY; self.nodes.len()];
        let mut is_lost = vec![false; self.nodes.len()];
        for &number in &self.order {
            let node = self.nodes[number];
            let fed = ceilings[number];
            ceilings[number] = fed.min(node.highest());
            let spills_again = is_lost[number] && node.limit.is_some();
            let loses = spills_again || ceilings[number] < floors[number];
            if let Some(next) = node.next {
                is_lost[next] |= loses;
                ceilings[next] = ceilings[next].min(if loses { fed } else { ceilings[number] });
            }
        }
        ceilings
    }

    /// For each node, the level of the next lake downstream.
    fn floors(&self) -> Vec<f32> {
        let mut floors = vec![f32::MIN; self.nodes.len()];
        for &number in self.order.iter().rev() {
            floors[number] = match self.nodes[number].next {
                Some(lake) if lake < self.lakes => self.nodes[lake].lowest(),
                Some(next) => floors[next],
                None => f32::MIN,
            };
        }
        floors
    }
}

impl Node {
    /// A lake moves only with all of its shore. What is dug in a part of that is flooded.
    fn of_lake(level: f32, shore: Change) -> Self {
        Self {
            next: None,
            designed: level,
            wanted: Some(level + shore.lift().unwrap_or(0.0)),
            brim: level + shore.room,
            limit: None,
        }
    }

    fn of_section(channel: &Channel, section: usize) -> Self {
        let designed = channel.sections[section].station.level;
        let changes = channel.changes_at(section).iter();
        let rises = changes.clone().filter_map(|change| change.rise());
        let rooms = changes.map(|change| change.room);
        Self {
            next: None,
            designed,
            wanted: rises.reduce(f32::min).map(|rise| designed + rise),
            brim: designed + rooms.fold(f32::INFINITY, f32::min),
            limit: None,
        }
    }

    fn lower(&mut self, level: f32) {
        self.limit = Some(self.limit.map_or(level, |limit| limit.min(level)));
    }

    /// How high it can be ponded.
    fn highest(self) -> f32 {
        let wanted = self.wanted.unwrap_or(f32::INFINITY);
        let limit = self.limit.unwrap_or(f32::INFINITY);
        self.designed.max(wanted).min(limit)
    }

    fn lowest(self) -> f32 {
        let others = self.wanted.into_iter().chain(self.limit);
        others.fold(self.designed, f32::min)
    }
}

/// How many of a channel's last sections lie within the water that it joins.
fn tail(channel: &Channel, outside: impl Fn(Station) -> f32) -> usize {
    let last_first = channel.sections.iter().rev();
    last_first
        .take_while(|section| outside(section.station) <= 0.0)
        .count()
}

/// Kahn's topological order. Lakes that drain into each other come last.
fn upstream_first(nodes: &[Node]) -> Vec<usize> {
    let mut feeders = vec![0u32; nodes.len()];
    for next in nodes.iter().filter_map(|node| node.next) {
        feeders[next] += 1;
    }
    let mut ready: Vec<usize> = (0..nodes.len()).filter(|&at| feeders[at] == 0).collect();
    let mut order = Vec::new();
    while let Some(number) = ready.pop() {
        order.push(number);
        if let Some(next) = nodes[number].next {
            feeders[next] -= 1;
            if feeders[next] == 0 {
                ready.push(next);
            }
        }
    }
    order.extend((0..nodes.len()).filter(|&at| feeders[at] > 0));
    order
}
