//! Painting leaves, needles and blades on a clear image.
//!
//! Places are texels from the image's bottom left, so that plants grow up.

use glam::{UVec2, Vec2, Vec3, Vec4};
use orogen_core::Window;
use orogen_texture::Wrap;

use crate::assembly::Assembly;
use crate::cutout::cutout;
use crate::model::{Alpha, ModelMaterial};

pub(super) struct CutoutCanvas {
    size: UVec2,
    /// Linear and premultiplied, top row first.
    texels: Vec<Vec4>,
}

impl CutoutCanvas {
    pub(super) fn new(columns: u32, rows: u32) -> Self {
        Self {
            size: UVec2::new(columns, rows),
            texels: vec![Vec4::ZERO; (columns * rows) as usize],
        }
    }

    /// A line with round ends, whose radius and colour change from one end to the other.
    pub(super) fn stroke(&mut self, ends: [Vec2; 2], radii: [f32; 2], colors: [Vec3; 2]) {
        let along = ends[1] - ends[0];
        let per_length = along / along.length_squared().max(f32::EPSILON);
        self.cover(ends, radii[0].max(radii[1]), |offset| {
            let share = offset.dot(per_length).clamp(0.0, 1.0);
            let radius = radii[0] + share * (radii[1] - radii[0]);
            let inside = radius - offset.distance(share * along);
            (inside, colors[0].lerp(colors[1], share))
        });
    }

    /// A pointed leaf from its stalk to its tip, folded a little along its midrib.
    pub(super) fn leaf(&mut self, ends: [Vec2; 2], width: f32, color: Vec3) {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        self.cover(ends, 0.5 * width, |offset| {
            let share = offset.dot(along) / length;
            let across = along.perp_dot(offset);
            let half_width = 2.0 * width * share * (1.0 - share) * (1.25 - 0.5 * share);
            let fold = if across > 0.0 { 1.08 } else { 0.88 };
            let midrib = 0.3 * (1.0 - across.abs()).max(0.0);
            let inside = half_width - across.abs();
            (inside, color * (fold + midrib) * (0.85 + 0.3 * share))
        });
    }

    /// Adds it as a material whose holes are where its alpha is under `cutoff`. That should be well
    /// under the mean alpha of its middle, so that its mass survives in the mipmaps.
    pub(super) fn add_to(&self, assembly: &mut Assembly, name: &str, cutoff: f32) -> usize {
        let image = cutout(self.size, &self.texels);
        let material = ModelMaterial {
            color_image: Some(assembly.add_image(&image)),
            wrap: Wrap::Clamp,
            alpha: Alpha::Mask(cutoff),
            ..ModelMaterial::matt(name)
        };
        assembly.add_material(material, Some(&image))
    }

    /// Paints within `reach` of a line. For an offset from its start, `shape` gives how many texels
    /// that lies inside, and the colour there.
    fn cover(&mut self, ends: [Vec2; 2], reach: f32, shape: impl Fn(Vec2) -> (f32, Vec3)) {
        let start = (ends[0].min(ends[1]) - reach).as_uvec2().min(self.size);
        let end = (ends[0].max(ends[1]) + reach + 1.0)
            .as_uvec2()
            .min(self.size);
        for at in Window::new(start.x..end.x, start.y..end.y).samples() {
            let (inside, color) = shape(at.as_vec2() + 0.5 - ends[0]);
            if inside > -0.5 {
                let index = (self.size.y - 1 - at.y) * self.size.x + at.x;
                let texel = &mut self.texels[index as usize];
                *texel = texel.lerp(color.extend(1.0), (inside + 0.5).min(1.0));
            }
        }
    }
}

/// The unit vector at an angle to the right of straight up, in degrees.
pub(super) fn bearing(degrees: f32) -> Vec2 {
    Vec2::from_angle(-degrees.to_radians()).rotate(Vec2::Y)
}
