//! Foliage with fewer, larger cards.
//!
//! Collapsing edges would only shrink a card. So of each group of neighbours one stays, and grows
//! as far as the crown's outline lets it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Surface;

use crate::mesh::{box_around, compacted, components};

/// So many cards are not thinned further.
const FEWEST_CARDS: usize = 24;
/// A card that spans more than this share of the crown is a part of its outline, and stays as it is.
const LARGEST_CARD: f32 = 0.6;
/// The outline has a radius for so many heights.
const BANDS: usize = 16;

/// The cards that stay.
pub(super) struct ThinnedFoliage {
    /// At their own size.
    surface: Surface,
    /// The point from which each vertex moves away.
    centers: Vec<Vec3>,
    outline: CrownOutline,
    /// The share of the cards that they are.
    pub(super) share: f32,
}

struct Card {
    triangles: Vec<[u32; 3]>,
    center: Vec3,
    size: f32,
    /// It is greater for cards further out and further up.
    exposure: f32,
}

/// A solid of revolution around a crown.
struct CrownOutline {
    min: Vec3,
    max: Vec3,
    radii: [f32; BANDS],
}

impl ThinnedFoliage {
    /// About a `share` of the cards of `foliage`, evenly spread.
    pub(super) fn new(foliage: &Surface, share: f32) -> Self {
        let outline = CrownOutline::around(foliage);
        let largest = LARGEST_CARD * (outline.max - outline.min).max_element();
        let cards = components(foliage).into_iter();
        let cards = cards.map(|triangles| Card::new(foliage, triangles, outline.axis()));
        let (large, mut small): (Vec<_>, Vec<_>) = cards.partition(|card| card.size > largest);
        let all = small.len();
        let count = ((share * all as f32) as usize).max(FEWEST_CARDS).min(all);
        let mut kept = Vec::new();
        choose(&mut small, count, &mut kept);

        let mut centers = Surface {
            positions: foliage.positions.clone(),
            ..Surface::default()
        };
        for card in &kept {
            for &vertex in card.triangles.as_flattened() {
                centers.positions[vertex as usize] = card.center;
            }
        }
        let staying = large.iter().chain(kept);
        let triangles: Vec<_> = staying.flat_map(|card| &card.triangles).copied().collect();
        Self {
            surface: compacted(foliage, &triangles),
            centers: compacted(&centers, &triangles).positions,
            outline,
            share: count.max(1) as f32 / all.max(1) as f32,
        }
    }

    /// With each card `factor` times as long and as wide.
    pub(super) fn grown(&self, factor: f32) -> Surface {
        let mut surface = self.surface.clone();
        for (position, &center) in surface.positions.iter_mut().zip(&self.centers) {
            *position = self.outline.clamp(center.lerp(*position, factor));
        }
        surface
    }
}

impl Card {
    fn new(foliage: &Surface, triangles: Vec<[u32; 3]>, axis: Vec2) -> Self {
        let vertices = triangles.as_flattened().iter();
        let (min, max) = box_around(vertices.map(|&vertex| foliage.positions[vertex as usize]));
        let center = min.midpoint(max);
        Self {
            triangles,
            center,
            exposure: center.xz().distance(axis) + 0.3 * center.y,
            size: (max - min).max_element(),
        }
    }
}

/// Halves `cards` along their longest axis until there are `count` groups, and keeps the most
/// exposed of each.
fn choose<'a>(cards: &'a mut [Card], count: usize, kept: &mut Vec<&'a Card>) {
    if count <= 1 {
        let by_exposure = |one: &&Card, other: &&Card| one.exposure.total_cmp(&other.exposure);
        kept.extend(cards.iter().max_by(by_exposure));
        return;
    }
    let (min, max) = box_around(cards.iter().map(|card| card.center));
    let axis = (max - min).max_position();
    cards.sort_by(|one, other| one.center[axis].total_cmp(&other.center[axis]));
    let (low, high) = cards.split_at_mut(cards.len() * (count / 2) / count);
    choose(low, count / 2, kept);
    choose(high, count - count / 2, kept);
}

impl CrownOutline {
    fn around(foliage: &Surface) -> Self {
        let (min, max) = foliage.bounds();
        let mut outline = Self {
            min,
            max,
            radii: [0.0; BANDS],
        };
        for triangle in &foliage.triangles {
            let corners = triangle.map(|vertex| foliage.positions[vertex as usize]);
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            for at in corners.into_iter().chain([middle]) {
                let distance = at.xz().distance(outline.axis());
                let radius = &mut outline.radii[outline.band(at.y)];
                *radius = radius.max(distance);
            }
        }
        outline
    }

    fn axis(&self) -> Vec2 {
        self.min.midpoint(self.max).xz()
    }

    fn band(&self, height: f32) -> usize {
        let share = (height - self.min.y) / (self.max.y - self.min.y);
        ((share * BANDS as f32) as usize).min(BANDS - 1)
    }

    fn clamp(&self, point: Vec3) -> Vec3 {
        let point = point.clamp(self.min, self.max);
        let radius = self.radii[self.band(point.y)];
        let level = self.axis() + (point.xz() - self.axis()).clamp_length_max(radius);
        Vec3::new(level.x, point.y, level.y)
    }
}
