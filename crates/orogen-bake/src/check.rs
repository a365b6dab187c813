//! Puts a built terrain before its recipe's checks.

use orogen_check::{Check, Subject};
use orogen_recipe::{Place, Problem};
use orogen_work::{Cancel, Cancelled};

use crate::cost::tile_costs;
use crate::description::{Description, FailedCheck};
use crate::job::Job;
use crate::kind::Kind;

/// The checks that a terrain fails. `bytes` gives the length of an output, or 0.
pub(crate) fn failed_checks(
    checks: &[Check],
    description: &Description,
    kind: &dyn Kind,
    jobs: &[Job],
    bytes: &dyn Fn(&str) -> u64,
    cancel: Cancel,
) -> Result<Vec<FailedCheck>, Cancelled> {
    let tiles = tile_costs(description, bytes);
    let files = jobs.iter().flat_map(|job| &job.files);
    let subject = Subject {
        ground: kind.ground(),
        holes: kind.holes(),
        sea_level: description.sea_level,
        waters: kind.waters(),
        navmesh: kind.navmesh(),
        polyline: kind.polyline(),
        bounds: description.bounds.corners(),
        tiles: &tiles,
        bytes: files.map(|file| bytes(file)).sum(),
    };
    let mut failed = Vec::new();
    for (index, check) in checks.iter().enumerate() {
        if is_skipped(check, kind) {
            continue;
        }
        if let Some(breach) = check.measure(&subject, cancel)? {
            failed.push(FailedCheck::new(index, check, breach));
        }
    }
    Ok(failed)
}

/// A warning for each check that lies outside the terrain's region.
pub(crate) fn skipped_checks(checks: &[Check], kind: &dyn Kind) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (index, check) in checks.iter().enumerate() {
        if is_skipped(check, kind) {
            warnings.push(Place::root().field("checks").item(index).warning(
                "this check is skipped: it lies outside the `region`",
                "build the whole world to have it measured, or drop it from this recipe",
            ));
        }
    }
    warnings
}

fn is_skipped(check: &Check, kind: &dyn Kind) -> bool {
    kind.ground()
        .is_some_and(|ground| check.is_outside(ground.lattice().rect(ground.region())))
}
