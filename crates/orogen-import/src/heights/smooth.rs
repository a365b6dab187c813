//! Fills voids with the surface that bends least: a thin plate, clamped to the data around them.
//!
//! Conjugate gradients solve for it, with a multigrid cycle as the preconditioner. Each round
//! visits only the voids, and sums in one order.

mod bands;
mod level;

use orogen_core::Heights;

use level::MultigridLevel;

/// The fill is done when a round moves no height by more than this, in metres.
const SETTLED: f64 = 1e-4;
const MOST_ROUNDS: usize = 200;

/// Replaces every NaN. At least one height must be known.
pub(super) fn fill(heights: &mut Heights) {
    let mut levels = vec![MultigridLevel::finest(heights)];
    while let Some(coarser) = levels[levels.len() - 1].coarser() {
        levels.push(coarser);
    }
    let voids: Vec<_> = levels[0].indices().collect();
    let start = mean(heights.values());
    for &void in &voids {
        heights.values_mut()[void] = start;
    }
    let forces = levels[0].forces(heights);
    for (&void, rise) in voids.iter().zip(solve(&mut levels, forces)) {
        heights.values_mut()[void] = (f64::from(start) + rise) as f32;
    }
}

fn mean(values: &[f32]) -> f32 {
    let known = values.iter().filter(|value| !value.is_nan());
    let sum: f64 = known.clone().copied().map(f64::from).sum();
    (sum / known.count() as f64) as f32
}

/// The rise of each void's sample that balances the forces on it.
fn solve(levels: &mut [MultigridLevel], mut forces: Vec<f64>) -> Vec<f64> {
    let mut rises = vec![0.0; forces.len()];
    let mut direction = cycle(levels, &forces);
    let mut work = dot(&forces, &direction);
    for _ in 0..MOST_ROUNDS {
        let resistance = levels[0].resistance(&direction);
        let stiffness = dot(&direction, &resistance);
        if stiffness <= 0.0 || work <= 0.0 {
            break;
        }
        let step = work / stiffness;
        add_scaled(&mut rises, step, &direction);
        add_scaled(&mut forces, -step, &resistance);
        if direction.iter().all(|rise| (step * rise).abs() < SETTLED) {
            break;
        }
        let mut next = cycle(levels, &forces);
        let next_work = dot(&forces, &next);
        add_scaled(&mut next, next_work / work, &direction);
        direction = next;
        work = next_work;
    }
    rises
}

/// Roughly the rises that balance `forces` on the first level. It is symmetric, as conjugate
/// gradients need: the sweeps after the coarser levels mirror those before.
fn cycle(levels: &mut [MultigridLevel], forces: &[f64]) -> Vec<f64> {
    let (level, coarser) = levels.split_first_mut().expect("there is a finest level");
    level.clear();
    level.relax(forces);
    if !coarser.is_empty() {
        let coarse_forces = level.unbalanced(forces, &coarser[0]);
        let rises = cycle(coarser, &coarse_forces);
        level.add_coarse(&coarser[0], &rises);
    }
    level.relax(forces);
    level.rises()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sums: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
