//! Explored ground, reduced to the ways between its borders.

use std::collections::HashMap;

use glam::UVec2;
use orogen_core::Window;
use orogen_work::{Cancel, Cancelled};

use super::forest::{SpanningEdge, UnionFind};

/// The nodes of the start and the goal, in every patch.
pub(super) const ENDS: [u32; 2] = [0, 1];

/// The work between two looks at a cancellation, in links or cells.
pub(super) const STRIDE: usize = 1 << 14;

/// The line between two blocks. Each step across it is a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BlockBorder {
    line: BorderLine,
    pub(super) steps: u32,
}

/// Where a border lies. A cell is the one to the south or east of its first step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum BorderLine {
    Straight {
        first: [u32; 2],
        runs_east: bool,
    },
    /// Across the passage of this number.
    OffMeshLink(usize),
}

impl BlockBorder {
    /// The one step between the ends of a passage.
    pub(super) fn across_passage(number: usize) -> Self {
        Self {
            line: BorderLine::OffMeshLink(number),
            steps: 1,
        }
    }

    /// The border along the north of `row`, as wide as `cells`.
    pub(super) fn north_of(row: u32, cells: Window) -> Self {
        Self {
            line: BorderLine::Straight {
                first: [cells.start.x, row],
                runs_east: true,
            },
            steps: cells.size().x,
        }
    }

    /// The border along the west of `column`, as long as `cells`.
    pub(super) fn west_of(column: u32, cells: Window) -> Self {
        Self {
            line: BorderLine::Straight {
                first: [column, cells.start.y],
                runs_east: false,
            },
            steps: cells.size().y,
        }
    }
}

/// Some blocks, as a tree whose nodes are the [`ENDS`] and then the steps of each border.
#[derive(Debug, Default)]
pub(super) struct BlockTree {
    /// The borders with ground outside the patch.
    pub(super) borders: Vec<BlockBorder>,
    /// As a [`UnionFind`] gives them.
    pub(super) links: Vec<SpanningEdge>,
}

impl BlockTree {
    /// Joins patches that do not overlap, and forgets the borders between them.
    pub(super) fn merge(
        patches: Vec<Self>,
        goal: UVec2,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let (open, shared) = sort_borders(&patches);
        let mut first_nodes = HashMap::new();
        let mut nodes = ENDS.len() as u32;
        for &border in open.iter().chain(&shared) {
            first_nodes.insert(border, nodes);
            nodes += border.steps;
        }

        let mut links = Vec::with_capacity(patches.iter().map(|patch| patch.links.len()).sum());
        for patch in patches {
            cancel.check()?;
            links.extend(patch.renumbered(&first_nodes));
        }
        // The sort is stable, so that each patch's links keep their order among equals.
        links.sort_by_key(|link| rank(link, goal));

        let mut forest = UnionFind::new(nodes, count_nodes(&open));
        for links in links.chunks(STRIDE) {
            cancel.check()?;
            for &link in links {
                forest.join(link);
            }
        }
        Ok(Self {
            borders: open,
            links: forest.into_links(),
        })
    }

    /// The steepest link of the easiest way between the ends that stays in the patch. The ends are
    /// the lowest nodes, so they are the roots of their sets until this link joins them.
    pub(super) fn bottleneck(&self) -> Option<&SpanningEdge> {
        self.links.iter().find(|link| link.nodes == ENDS)
    }

    /// Whether no way leads from one of the ends, to the other or out of the patch.
    pub(super) fn encloses_an_end(&self) -> bool {
        let is_linked = |end| self.links.iter().any(|link| link.nodes.contains(end));
        !ENDS.iter().all(is_linked)
    }

    /// A grade that every way must reach: from each end, it gets to the other or out of the patch.
    pub(super) fn unavoidable_grade(&self) -> f32 {
        let [from_start, from_goal] = ENDS.map(|end| {
            let gentlest = self.links.iter().find(|link| link.nodes.contains(&end));
            gentlest.map_or(0.0, |link| link.grade)
        });
        from_start.max(from_goal)
    }

    /// The links, with the steps of each border counted from its entry in `first_nodes`.
    fn renumbered(
        self,
        first_nodes: &HashMap<BlockBorder, u32>,
    ) -> impl Iterator<Item = SpanningEdge> {
        let mut numbers = Vec::from(ENDS);
        for border in &self.borders {
            let first = first_nodes[border];
            numbers.extend(first..first + border.steps);
        }
        self.links.into_iter().map(move |link| SpanningEdge {
            nodes: link.nodes.map(|node| numbers[node as usize]),
            ..link
        })
    }
}

/// The nodes of a patch with these borders.
pub(super) fn count_nodes(borders: &[BlockBorder]) -> u32 {
    let steps: u32 = borders.iter().map(|border| border.steps).sum();
    ENDS.len() as u32 + steps
}

/// The order of links. Those of grade 0 are never the answer, and sort faster as equals.
fn rank(link: &SpanningEdge, goal: UVec2) -> u64 {
    if link.grade == 0.0 {
        return 0;
    }
    u64::from(link.grade.to_bits()) << 32 | u64::from(link.cell.manhattan_distance(goal))
}

/// The borders that one of the patches has, and those that two share.
fn sort_borders(patches: &[BlockTree]) -> (Vec<BlockBorder>, Vec<BlockBorder>) {
    let mut borders: Vec<BlockBorder> = Vec::new();
    for patch in patches {
        borders.extend(&patch.borders);
    }
    borders.sort_unstable();
    let mut open = Vec::new();
    let mut shared = Vec::new();
    for equals in borders.chunk_by(BlockBorder::eq) {
        if equals.len() == 1 {
            open.push(equals[0]);
        } else {
            shared.push(equals[0]);
        }
    }
    (open, shared)
}
