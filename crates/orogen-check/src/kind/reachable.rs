//! The `Reachable` check.

use glam::{Vec2, Vec3};
use orogen_core::{Rect, Window};
use orogen_mask::Waters;
use orogen_navmesh::{Agent, End, NoPath};
use orogen_schema::Describe;
use orogen_stage::{Finished, Stack};
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled, Evaluation};
use serde::{Deserialize, Serialize};

use crate::check::{Basis, Breach, CheckKind, Navigable, SLACK, Subject, coordinates};
use crate::route::{self, Bottleneck, Passages, Walkable};
use crate::rules::{require_grid, validate_on_ground};
use crate::slope::steepest_grade;
use crate::spot::SurfacePoint;

/// A way leads `from` one point `to` another over ground no steeper than `max_slope` degrees, and
/// over bridges and through tunnels. With a navmesh, that way lies on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Reachable {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Option<String>,
    /// Where the way starts.
    #[schema(position())]
    from: (f32, f32),
    /// Where it ends.
    #[schema(position())]
    to: (f32, f32),
    /// The steepest ground that it crosses.
    #[schema(degrees(0.0..=90.0), unset("the navmesh's"), example(&[35.0]), suggested())]
    max_slope: Option<f32>,
    /// The deepest water that it crosses.
    #[schema(distance(), unset("the navmesh's, or 0"))]
    wade: Option<f32>,
    /// The height of `from`, if that is on another storey of a navmesh than the ground.
    #[schema(elevation(), unset("the ground's"))]
    from_height: Option<f32>,
    /// The same for `to`.
    #[schema(elevation(), unset("the ground's"))]
    to_height: Option<f32>,
}

/// A way over the cells of the ground, its bridges and its tunnels.
struct GroundWay {
    from: (f32, f32),
    to: (f32, f32),
    max_slope: f32,
    wade: f32,
}

impl CheckKind for Reachable {
    fn validate(&self, validator: &mut Validator, at: &Place, ground: Option<Rect>) {
        require_grid(validator, at, ground);
        for (name, point) in [("from", self.from), ("to", self.to)] {
            let rect = Rect::around([point.into()]);
            validate_on_ground(validator, &at.field(name), rect, ground);
        }
    }

    fn validate_navmesh(&self, validator: &mut Validator, at: &Place, has_navmesh: bool) {
        validator.require(
            has_navmesh || self.max_slope.is_some(),
            at,
            "without a navmesh, `Reachable` needs a `max_slope`",
            "add a field such as `max_slope: 30`",
        );
        for (name, height) in [
            ("from_height", self.from_height),
            ("to_height", self.to_height),
        ] {
            if height.is_some() {
                validator.require(
                    has_navmesh,
                    &at.field(name),
                    "only a navmesh has several storeys",
                    format!("add `navmesh: ()` to `output`, or leave `{name}` out"),
                );
            }
        }
    }

    fn is_outside(&self, region: Rect) -> bool {
        !region.contains(self.from.into()) || !region.contains(self.to.into())
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn basis(&self) -> Basis {
        Basis::Paths
    }

    fn measure(&self, subject: &Subject, cancel: Cancel) -> Result<Option<Breach>, Cancelled> {
        let Some(ground) = subject.ground else {
            return Ok(None);
        };
        if let Some(navmesh) = subject.navmesh {
            return self.measure_on(navmesh, ground, subject, cancel);
        }
        let way = self.over_ground(self.max_slope.unwrap_or(0.0), self.wade.unwrap_or(0.0));
        way.measure(ground, subject, cancel)
    }
}

impl Reachable {
    fn over_ground(&self, max_slope: f32, wade: f32) -> GroundWay {
        GroundWay {
            from: self.from,
            to: self.to,
            max_slope,
            wade,
        }
    }

    fn measure_on(
        &self,
        navmesh: &dyn Navigable,
        ground: &Stack,
        subject: &Subject,
        cancel: Cancel,
    ) -> Result<Option<Breach>, Cancelled> {
        let own = navmesh.agent();
        let stricter = |limit: Option<f32>, own: f32| limit.map_or(own, |limit| limit.min(own));
        let agent = Agent {
            max_slope: stricter(self.max_slope, own.max_slope),
            wade: stricter(self.wade, own.wade),
            ..own
        };
        let ends = [
            end_point(self.from.into(), self.from_height, ground, cancel)?,
            end_point(self.to.into(), self.to_height, ground, cancel)?,
        ];
        let Some(fault) = navmesh.search(ends, &agent, cancel)? else {
            return Ok(None);
        };
        let mut breach = self.navmesh_breach(fault, ends);
        // The ground alone tells how steep or how deep the easiest way is.
        let way = self.over_ground(agent.max_slope, agent.wade);
        if self.from_height.or(self.to_height).is_none()
            && let Some(cause) = way.measure(ground, subject, cancel)?
        {
            breach.message = format!("{}; on the ground alone, {}", breach.message, cause.message);
        }
        Ok(Some(breach))
    }

    fn navmesh_breach(&self, fault: NoPath, [from, to]: [Vec3; 2]) -> Breach {
        let named = |end| match end {
            End::From => ("from", from, "to", to),
            End::To => ("to", to, "from", from),
        };
        match fault {
            NoPath::OffMesh(end) => {
                let (name, at, ..) = named(end);
                let (place, height) = (coordinates(at), at.y);
                let message =
                    format!("`{name}` at {place}, {height:.1} m up, is not on the navmesh");
                Breach { message, at }
            }
            NoPath::Enclosed { end, nearest: at } => {
                let (name, _, other, goal) = named(end);
                let message = format!(
                    "the navmesh has no way from {:?} to {:?}: what it joins to `{name}` ends at \
                     {}, {:.1} m from `{other}`",
                    self.from,
                    self.to,
                    coordinates(at),
                    at.distance(goal)
                );
                Breach { message, at }
            }
        }
    }
}

/// An end at its `height`, or else on the ground.
fn end_point(
    end: Vec2,
    height: Option<f32>,
    ground: &Stack,
    cancel: Cancel,
) -> Result<Vec3, Cancelled> {
    let lattice = ground.lattice();
    let spot = SurfacePoint::new((end / lattice.spacing()).as_dvec2(), lattice);
    let corners = ground.heights(Window::square(spot.cell, 2), cancel)?;
    let at = spot.position(&corners, lattice);
    Ok(at.with_y(height.unwrap_or(at.y)))
}

impl GroundWay {
    fn measure(
        &self,
        ground: &Stack,
        subject: &Subject,
        cancel: Cancel,
    ) -> Result<Option<Breach>, Cancelled> {
        let sea = Waters::new(subject.sea_level, Vec::new());
        let finished = Finished {
            ground,
            holes: subject.holes,
            waters: subject.waters.unwrap_or(&sea),
            evaluation: &Evaluation::uncached(cancel),
        };
        let passages = Passages::find(finished, steepest_grade(self.max_slope + SLACK), self.wade)?;
        let walkable = Walkable {
            ground,
            holes: finished.holes,
            waters: finished.waters,
            wade: self.wade,
            passages: passages.clear_and(0),
            low_cells: &passages.low_cells,
        };
        let ends = [self.from.into(), self.to.into()];
        for (name, end) in ["from", "to"].into_iter().zip(ends) {
            if let Some(breach) = bad_end(walkable, name, end, cancel)? {
                return Ok(Some(breach));
            }
        }
        let Some(bottleneck) = self.bottleneck(walkable, cancel)? else {
            return Ok(None);
        };
        let blocked = self.blocked_passage(walkable, &passages, cancel)?;
        Ok(Some(blocked.unwrap_or_else(|| self.breach(bottleneck))))
    }

    fn bottleneck(
        &self,
        walkable: Walkable,
        cancel: Cancel,
    ) -> Result<Option<Bottleneck>, Cancelled> {
        let ends = [self.from.into(), self.to.into()];
        route::bottleneck(walkable, ends, self.max_slope + SLACK, cancel)
    }

    /// The breach of a blocked passage that a way would need, found by bisection. There must be no
    /// way over the clear ones.
    fn blocked_passage(
        &self,
        walkable: Walkable,
        passages: &Passages,
        cancel: Cancel,
    ) -> Result<Option<Breach>, Cancelled> {
        let mut too_few = 0;
        let mut enough = passages.blockages.len() + 1;
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            let reopened = Walkable {
                passages: passages.clear_and(middle),
                ..walkable
            };
            match self.bottleneck(reopened, cancel)? {
                Some(_) => too_few = middle,
                None => enough = middle,
            }
        }
        Ok(passages.blockages.get(too_few).map(|blockage| Breach {
            message: format!(
                "the way from {:?} to {:?} is blocked at {}, where {}",
                self.from,
                self.to,
                coordinates(blockage.at),
                blockage.reason
            ),
            at: blockage.at,
        }))
    }

    fn breach(&self, bottleneck: Bottleneck) -> Breach {
        let ends = format!("from {:?} to {:?}", self.from, self.to);
        match bottleneck {
            Bottleneck::Steep { slope, at } => {
                let place = coordinates(at);
                let limit = self.max_slope;
                let message = format!(
                    "the easiest way {ends} crosses {slope:.1}° at {place}, and the limit is \
                     {limit}°"
                );
                Breach { message, at }
            }
            Bottleneck::Hole { at } => {
                let message = format!(
                    "a hole or a solid blocks every way {ends}, at {}",
                    coordinates(at)
                );
                Breach { message, at }
            }
            Bottleneck::LowDeck { at } => {
                let place = coordinates(at);
                let message = format!("a low bridge blocks every way {ends}, at {place}");
                Breach { message, at }
            }
            Bottleneck::Water { depth, at, is_sea } => {
                let water = water_name(is_sea);
                let place = coordinates(at);
                let message = format!(
                    "{water} blocks every way {ends}; the shallowest is {depth:.2} m deep at \
                     {place}"
                );
                Breach { message, at }
            }
        }
    }
}

/// The breach of the end in the field `name`, if its cell is open or too deep to wade.
fn bad_end(
    walkable: Walkable,
    name: &str,
    end: Vec2,
    cancel: Cancel,
) -> Result<Option<Breach>, Cancelled> {
    let lattice = walkable.ground.lattice();
    let spot = SurfacePoint::new((end / lattice.spacing()).as_dvec2(), lattice);
    let corners = walkable
        .ground
        .heights(Window::square(spot.cell, 2), cancel)?;
    let at = spot.position(&corners, lattice);
    let place = coordinates(at);
    if walkable.is_in_hole(spot.cell, cancel)? {
        let message = format!("`{name}` at {place} lies in a hole or on a solid");
        return Ok(Some(Breach { message, at }));
    }
    let Some(flood) = walkable.flood(&corners) else {
        return Ok(None);
    };
    let water = water_name(flood.is_sea);
    let depth = corners.at(flood.sample) + flood.depth - at.y;
    let message = if walkable.is_too_deep(depth) {
        format!("`{name}` at {place} lies {depth:.2} m under {water}")
    } else {
        format!("`{name}` at {place} lies on a cell that is partly under {water}")
    };
    Ok(Some(Breach { message, at }))
}

fn water_name(is_sea: bool) -> &'static str {
    if is_sea { "the sea" } else { "water" }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::UVec2;

    use super::*;
    use crate::testing::{GRID, breach, faults, ground, measure};

    /// The largest grid, and a count of the samples that have been computed on it.
    fn huge(height: fn(UVec2) -> f32) -> (Stack, Arc<AtomicUsize>) {
        let computed = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&computed);
        let ground = ground([131_073; 2], move |at| {
            counter.fetch_add(1, Ordering::Relaxed);
            height(at)
        });
        (ground, computed)
    }

    /// Flat ground, and a square tower around (70000, 70000).
    fn tower(at: UVec2) -> f32 {
        let is_on_top = at.chebyshev_distance(UVec2::splat(70_000)) < 20;
        if is_on_top { 1.0 } else { 0.0 }
    }

    #[test]
    fn a_failure_gives_the_lowest_pass_even_far_from_the_straight_line() {
        let cliff = ground([600, 900], |at| match at.to_array() {
            [..=300, _] => 0.0,
            [_, 800..=801] => 1.0,
            [_, row] => 1.0 + 0.01 * row.abs_diff(800) as f32,
        });
        let check = |limit| format!("Reachable(from: (5, 5), to: (590, 5), max_slope: {limit})");
        assert_eq!(breach(&check(45), &cliff), None);
        assert_eq!(
            breach(&check(44), &cliff).unwrap().message,
            "the easiest way from (5.0, 5.0) to (590.0, 5.0) crosses 45.0° at (300.0, 800.0), \
             and the limit is 44°"
        );
    }

    #[test]
    fn an_even_bank_fails_at_its_near_side_facing_the_goal() {
        let bank = ground([600, 600], |at| at.x.clamp(250, 260) as f32 - 250.0);
        let check = |from, to| format!("Reachable(from: {from}, to: {to}, max_slope: 44)");
        let uphill = breach(&check("(5, 280)", "(400, 300)"), &bank);
        assert_eq!(uphill.unwrap().at, Vec3::new(250.0, 0.0, 300.0));
        let downhill = breach(&check("(400, 300)", "(5, 280)"), &bank);
        assert_eq!(downhill.unwrap().at, Vec3::new(259.0, 9.0, 280.0));
    }

    #[test]
    fn an_even_slope_fails_at_the_start() {
        let ramp = ground([33, 33], |at| at.x as f32);
        let check = "Reachable(from: (9, 4), to: (32, 32), max_slope: 44)";
        assert_eq!(breach(check, &ramp).unwrap().at, Vec3::new(9.0, 9.0, 4.0));
    }

    #[test]
    fn a_way_between_near_points_costs_only_what_is_near() {
        let (ground, computed) = huge(tower);
        let check = "Reachable(from: (69900, 70000), to: (70200, 70000), max_slope: 5)";
        assert_eq!(breach(check, &ground), None);
        assert!(computed.load(Ordering::Relaxed) < 600 * 600);
    }

    #[test]
    fn a_walled_end_fails_without_a_search_of_the_ground_outside() {
        for ends in [
            "from: (69900, 70000), to: (70000, 70000)",
            "from: (70000, 70000), to: (69900, 70000)",
        ] {
            let (ground, computed) = huge(tower);
            let found = breach(&format!("Reachable({ends}, max_slope: 5)"), &ground);
            assert!(found.unwrap().message.contains("crosses 45.0°"));
            assert!(computed.load(Ordering::Relaxed) < 600 * 600);
        }
    }

    #[test]
    fn a_search_stops_soon_after_it_is_cancelled() {
        let (ground, computed) = huge(|at| if at.x > 500 { 9.0 } else { 0.0 });
        let is_cancelled = || computed.load(Ordering::Relaxed) > 500_000;
        let check = "Reachable(from: (0, 0), to: (900, 0), max_slope: 5)";
        let outcome = measure(check, &ground, Cancel::when(&is_cancelled));
        assert_eq!(outcome, Err(Cancelled));
        assert!(computed.load(Ordering::Relaxed) < 1_000_000);
    }

    #[test]
    fn both_ends_must_lie_on_a_grid() {
        let check = |to| format!("Reachable(from: (0, 0), to: {to}, max_slope: 5)");
        assert!(faults(&check("(32, 32)"), GRID).is_empty());
        assert_eq!(faults(&check("(33, 0)"), GRID), ["to"]);
        assert_eq!(faults(&check("(NaN, 0)"), GRID), ["to"]);
        assert_eq!(faults(&check("(1, 1)"), None), ["checks", "from", "to"]);
    }
}
