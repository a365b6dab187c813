//! Noise that repeats with the canvas: random lattices under a cubic B-spline, summed in octaves.

use glam::{IVec2, UVec2, Vec2, Vec4};

use super::canvas::SIDE;
use super::dice::Dice;

/// The standard deviation of one octave, for lattice values from -1 to 1.
const DEVIATION: f32 = 0.277;

/// A value for each texel of the canvas, whose mean is 0 and whose standard deviation is 1.
pub(super) struct Fractal(Vec<f32>);

impl Fractal {
    /// The first octave has so many `cells` along and down the canvas, and each further one about
    /// twice the last's and `gain` times its strength.
    pub(super) fn new(dice: &mut Dice, cells: [u32; 2], octaves: u32, gain: f32) -> Self {
        let strengths = || std::iter::successors(Some(1.0), |it| Some(it * gain));
        let squares = strengths().take(octaves as usize).map(|it: f32| it * it);
        let deviation = DEVIATION * squares.sum::<f32>().sqrt();
        let mut values = vec![0.0; (SIDE * SIDE) as usize];
        let mut cells = UVec2::from(cells);
        for strength in strengths().take(octaves as usize) {
            add_octave(&mut values, dice, cells, strength / deviation);
            // An odd count keeps one octave's lattice off the next one's.
            cells = (2 * cells + 1).min(UVec2::splat(SIDE));
        }
        Self(values)
    }

    /// Another value in every texel.
    pub(super) fn grain(dice: &mut Dice) -> Self {
        let reach = 3.0_f32.sqrt();
        Self((0..SIDE * SIDE).map(|_| dice.around(reach)).collect())
    }

    #[inline]
    pub(super) fn at(&self, texel: IVec2) -> f32 {
        let texel = texel.as_uvec2() % SIDE;
        self.0[(texel.y * SIDE + texel.x) as usize]
    }

    /// The value of the texel at a point.
    #[inline]
    pub(super) fn near(&self, at: Vec2) -> f32 {
        self.at((at + SIDE as f32).as_ivec2())
    }

    /// The value half a canvas away, which serves as a second noise of the same kind.
    #[inline]
    pub(super) fn opposite(&self, texel: IVec2) -> f32 {
        self.at(texel + SIDE as i32 / 2)
    }

    /// Both of those, as an offset by which to warp a pattern.
    #[inline]
    pub(super) fn offset(&self, texel: IVec2) -> Vec2 {
        Vec2::new(self.at(texel), self.opposite(texel))
    }
}

fn add_octave(values: &mut [f32], dice: &mut Dice, cells: UVec2, strength: f32) {
    let side = SIDE as usize;
    let columns = taps(cells.x, dice);
    let mut rows = Vec::with_capacity(cells.y as usize * side);
    for _ in 0..cells.y {
        let mut lattice: Vec<f32> = (0..cells.x).map(|_| dice.around(strength)).collect();
        for index in 0..3 {
            lattice.push(lattice[index]);
        }
        let mix =
            |&(first, weights): &(usize, Vec4)| weights.dot(Vec4::from_slice(&lattice[first..]));
        rows.extend(columns.iter().map(mix));
    }
    for (line, (first, weights)) in values.chunks_mut(side).zip(taps(cells.y, dice)) {
        for (index, weight) in (first..).zip(weights.to_array()) {
            let row = &rows[index % cells.y as usize * side..][..side];
            for (value, part) in line.iter_mut().zip(row) {
                *value += weight * part;
            }
        }
    }
}

/// For each column or row, the first of four lattice points and their weights.
fn taps(cells: u32, dice: &mut Dice) -> Vec<(usize, Vec4)> {
    let shift = dice.between(0.0, 1.0);
    let tap = |texel: u32| {
        let place = shift + (texel * cells) as f32 / SIDE as f32;
        let after = place - place as u32 as f32;
        let before = 1.0 - after;
        let outer = |share: f32| share * share * share / 6.0;
        let inner = |share: f32| 2.0 / 3.0 + share * share * (0.5 * share - 1.0);
        let weights = Vec4::new(outer(before), inner(after), inner(before), outer(after));
        (place as usize % cells as usize, weights)
    };
    (0..SIDE).map(tap).collect()
}
