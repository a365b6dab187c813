//! The checks that begin or cease to fail.

use std::mem::discriminant;

use orogen_recipe::Check;
use orogen_work::Evaluation;

use super::report::Diff;
use super::version::{Shape, Version};
use super::{ground_checks, output_checks};
use crate::description::FailedCheck;
use crate::job::Failure;

pub(super) fn compare(
    old: &Version,
    new: &Version,
    diff: &mut Diff,
    evaluation: &Evaluation,
) -> Result<(), Failure> {
    let [mut old_failures, mut new_failures] = output_checks::failures(old, new, evaluation)?;
    if let (Shape::Grid(old), Shape::Grid(new)) = (&old.shape, &new.shape) {
        let [of_old, of_new] = ground_checks::failures(old, new, evaluation.cancel())?;
        old_failures.extend(of_old);
        new_failures.extend(of_new);
    }
    let old_checks = old.recipe.checks();
    let new_checks = new.recipe.checks();
    for (old_index, new_index) in pairs(old_checks, new_checks) {
        let both_fail = has(&old_failures, old_index) && has(&new_failures, new_index);
        let is_skipped = old.skips(&old_checks[old_index]) || new.skips(&new_checks[new_index]);
        if both_fail || is_skipped {
            old_failures.retain(|failure| failure.index != old_index);
            new_failures.retain(|failure| failure.index != new_index);
        }
    }
    old_failures.sort_by_key(|failure| failure.index);
    new_failures.sort_by_key(|failure| failure.index);
    diff.no_longer_failing = old_failures.into_iter().map(Into::into).collect();
    diff.newly_failing = new_failures.into_iter().map(Into::into).collect();
    Ok(())
}

fn has(failures: &[FailedCheck], index: usize) -> bool {
    failures.iter().any(|failure| failure.index == index)
}

/// The two indices of each check that both versions have. Equal checks pair first, and the rest in
/// order with their own kind, as a check whose limit was edited.
fn pairs(old: &[Check], new: &[Check]) -> Vec<(usize, usize)> {
    let likenesses: [fn(&Check, &Check) -> bool; 2] = [
        |one, other| one == other,
        |one, other| discriminant(one) == discriminant(other),
    ];
    let mut pairs = Vec::new();
    let mut single_old: Vec<usize> = (0..old.len()).collect();
    let mut single_new: Vec<usize> = (0..new.len()).collect();
    for is_like in likenesses {
        for new_index in std::mem::take(&mut single_new) {
            let is_partner = |&old_index: &usize| is_like(&old[old_index], &new[new_index]);
            match single_old.iter().position(is_partner) {
                Some(found) => pairs.push((single_old.remove(found), new_index)),
                None => single_new.push(new_index),
            }
        }
    }
    pairs
}
