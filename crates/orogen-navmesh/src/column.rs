//! The floors of a cell in which several triangles lie over each other.

use crate::agent::Agent;
use crate::body::Role;
use crate::storeys::Mark;

/// Where a triangle lies in one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) cell: u32,
    pub(crate) low: f32,
    /// It equals `low`, unless this is a wall.
    pub(crate) high: f32,
    pub(crate) side: Side,
    pub(crate) role: Role,
}

/// How a triangle meets the vertical line through a cell's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    /// It faces down, so the line enters a solid.
    Under,
    /// It faces up, and is too steep to walk on.
    SteepTop,
    /// It faces up.
    GentleTop,
    /// It is steep, and somewhere in the cell.
    Wall,
}

impl Hit {
    fn is_top(&self) -> bool {
        self.role.is_solid() && matches!(self.side, Side::SteepTop | Side::GentleTop)
    }

    fn is_walkable(&self) -> bool {
        self.is_top() && self.side == Side::GentleTop && self.role != Role::Obstacle
    }

    /// Whether it is the roof of a cave or a tunnel, or the underside of a bridge.
    fn is_ceiling(&self) -> bool {
        self.side == Side::Under && !self.role.is_prop()
    }
}

/// Visits the storey, the height and the mark of each floor. `hits` are in order of `low`.
pub(crate) fn floors(hits: &[Hit], agent: &Agent, mut visit: impl FnMut(usize, f32, Mark)) {
    let mut storey = 0;
    for (number, top) in hits.iter().enumerate().rev() {
        let (below, above) = hits.split_at(number + 1);
        if !top.is_top() || is_enclosed(above) {
            continue;
        }
        let height = top.low;
        let within_a_step = |hit: &&Hit| hit.low >= height - agent.climb;
        let is_walkable = below.iter().filter(within_a_step).any(Hit::is_walkable);
        if top.role.is_prop() && !is_walkable {
            continue;
        }
        if !hits.iter().any(|hit| obstructs(hit, height, agent)) {
            let bare = if is_walkable {
                Mark::Ground
            } else {
                Mark::Steep
            };
            let is_apart = |hit: &&Hit| hit.role == Role::Road;
            let in_the_open = above.iter().take_while(|hit| !hit.is_ceiling());
            let covers = hits.iter().filter(is_apart).chain(in_the_open);
            let cover = |mark, hit: &Hit| covered(mark, hit.role, hit.low - height, agent);
            visit(storey, height, covers.fold(bare, cover));
        }
        storey += 1;
    }
}

/// A floor's mark, with water or a road so many metres over it.
pub(crate) fn covered(mark: Mark, role: Role, depth: f32, agent: &Agent) -> Mark {
    match role {
        Role::Water if depth > agent.wade => Mark::None,
        Role::Water if depth > 0.0 && mark.is_floor() => Mark::Shallows,
        Role::Road if depth.abs() < agent.height && mark == Mark::Ground => Mark::Road,
        _ => mark,
    }
}

/// Whether a line that rises through these hits leaves a solid that it has not entered.
///
/// It stops at a ceiling, since paving has no underside, and a prop may have none.
fn is_enclosed(above: &[Hit]) -> bool {
    let mut entered = 0_u32;
    for hit in above.iter().take_while(|hit| !hit.is_ceiling()) {
        if hit.side == Side::Under {
            entered += 1;
        } else if hit.is_top() {
            if entered == 0 || !hit.role.is_prop() {
                return true;
            }
            entered -= 1;
        }
    }
    false
}

/// Whether a hit is in the way of an agent that stands at `height`.
fn obstructs(hit: &Hit, height: f32, agent: &Agent) -> bool {
    let feet = match hit.side {
        Side::Wall => height + agent.climb,
        Side::Under | Side::SteepTop | Side::GentleTop => height,
    };
    hit.role.is_solid() && hit.high > feet && hit.low < height + agent.height
}
