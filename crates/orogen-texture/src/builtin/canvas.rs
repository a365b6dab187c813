//! A square that repeats, on which whatever is highest shows.

use glam::{FloatExt, IVec2, UVec2, Vec2, Vec3};

use crate::field::Field;
use crate::mipmaps::floor;

/// Its texels a side, which are a power of two.
pub(super) const SIDE: u32 = 512;

/// What a texel shows.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// In linear light.
    pub(super) color: Vec3,
    pub(super) height: f32,
    pub(super) roughness: f32,
}

impl Paint {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            color: self.color.lerp(other.color, share),
            height: self.height.lerp(other.height, share),
            roughness: self.roughness.lerp(other.roughness, share),
        }
    }
}

/// One end of a stroke.
#[derive(Clone, Copy)]
pub(super) struct Nib {
    pub(super) at: Vec2,
    pub(super) radius: f32,
    pub(super) paint: Paint,
}

pub(super) struct Canvas {
    paints: Vec<Paint>,
}

impl Canvas {
    pub(super) fn from_fn(mut paint: impl FnMut(IVec2) -> Paint) -> Self {
        let mut paints = Vec::with_capacity((SIDE * SIDE) as usize);
        for y in 0..SIDE as i32 {
            paints.extend((0..SIDE as i32).map(|x| paint(IVec2::new(x, y))));
        }
        Self { paints }
    }

    /// Top row first.
    pub(super) fn paints(&self) -> &[Paint] {
        &self.paints
    }

    pub(super) fn field(&self, value: impl Fn(&Paint) -> f32) -> Field {
        Field {
            size: UVec2::splat(SIDE),
            values: self.paints.iter().map(value).collect(),
        }
    }

    pub(super) fn height(&self, at: Vec2) -> f32 {
        self.paints[index(at.as_ivec2())].height
    }

    /// Changes every texel.
    pub(super) fn retouch(&mut self, mut change: impl FnMut(IVec2, &mut Paint)) {
        for (y, row) in (0..).zip(self.paints.chunks_mut(SIDE as usize)) {
            for (x, paint) in (0..).zip(row) {
                change(IVec2::new(x, y), paint);
            }
        }
    }

    /// Lays down a shape within `reach` of `centre`, where it is higher than what is there. For an
    /// offset from its centre, `shape` gives the texels from there to its edge, and its paint.
    #[inline]
    pub(super) fn stamp(
        &mut self,
        centre: Vec2,
        reach: Vec2,
        shape: impl Fn(Vec2) -> Option<(f32, Paint)>,
    ) {
        let first = floor(centre - reach + 0.5).as_ivec2();
        let last = floor(centre + reach + 0.5).as_ivec2();
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let texel = IVec2::new(x, y);
                let Some((inset, paint)) = shape(texel.as_vec2() - centre) else {
                    continue;
                };
                let old = &mut self.paints[index(texel)];
                if inset > -0.5 && paint.height > old.height {
                    *old = old.lerp(paint, (inset + 0.5).min(1.0));
                }
            }
        }
    }

    /// A straight line that is round in section, and changes evenly from one end to the other.
    pub(super) fn stroke(&mut self, from: Nib, to: Nib) {
        let half = 0.5 * (to.at - from.at);
        let per_length = 0.5 * half / half.length_squared().max(f32::MIN_POSITIVE);
        let widest = from.radius.max(to.radius);
        self.stamp(from.at + half, half.abs() + widest, |offset| {
            let share = (0.5 + offset.dot(per_length)).clamp(0.0, 1.0);
            let square = offset.distance_squared((2.0 * share - 1.0) * half);
            let radius = from.radius.lerp(to.radius, share);
            if square > (radius + 0.5) * (radius + 0.5) {
                return None;
            }
            let mut paint = from.paint.lerp(to.paint, share);
            paint.height -= square / (radius + 0.5);
            Some((radius - square.sqrt(), paint))
        });
    }
}

/// The box around a shape that reaches `half` either way along `heading` and across it.
pub(super) fn reach(half: Vec2, heading: Vec2) -> Vec2 {
    half.x * heading.abs() + half.y * heading.perp().abs()
}

/// An offset along `heading` and across it.
pub(super) fn unturned(offset: Vec2, heading: Vec2) -> Vec2 {
    Vec2::new(heading.dot(offset), heading.perp_dot(offset))
}

fn index(texel: IVec2) -> usize {
    let texel = texel.as_uvec2() % SIDE;
    (texel.y * SIDE + texel.x) as usize
}
