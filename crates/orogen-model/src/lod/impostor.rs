//! A far stand-in: upright cards that cross, and a level one for views from the air.
//!
//! Each card shows the unlit model from its own side, and has normals that fit those in that view.
//! So the engine's light shades it as it does the nearer levels.

use glam::{UVec2, Vec2, Vec3, Vec4};
use orogen_core::{Rect, Window};
use orogen_texture::{Image, Wrap};

use super::raster::{Fragment, Projection};
use super::sampler::MaterialSampler;
use crate::builder::{MeshBuilder, SheetVertex, outward};
use crate::cutout::cutout;
use crate::model::{Alpha, ModelMaterial, Primitive};

/// The texels along a side of each view.
const VIEW_SIDE: u32 = 96;
/// The clear share of a view on each side, which keeps views apart in the first mipmaps.
const MARGIN: f32 = 0.03;
/// The cutoff, as a share of the sparsest view's mean alpha. At a mean below the cutoff, the last
/// mipmaps would be all hole, and woods would end before the horizon.
const CUTOFF_SHARE: f32 = 0.85;
const CUTOFFS: (f32, f32) = (0.15, 0.4);

pub(crate) struct Impostor {
    /// Its views, side by side.
    pub(crate) image: Image,
    /// It is yet to name the image.
    pub(crate) material: ModelMaterial,
    pub(crate) cards: Primitive,
}

struct CardView {
    projection: Projection,
    pixels: Vec<Option<Fragment>>,
}

impl Impostor {
    /// Its `upright` cards cross at `axis`, and have the material with the number `material`.
    pub(crate) fn new(
        finest: &[Primitive],
        samplers: &[MaterialSampler],
        upright: u32,
        axis: Vec3,
        material: usize,
    ) -> Self {
        let from_side = |card| (outward(0.5 * card as f32 / upright as f32), Vec3::Y);
        let sides = (0..upright).map(from_side).chain([(Vec3::Y, Vec3::NEG_Z)]);
        let view = |(viewer, top)| CardView::new(finest, samplers, viewer, top);
        let views: Vec<CardView> = sides.map(view).collect();

        let tint = mean_tint(&views);
        let mut cards = MeshBuilder::new(material);
        for (number, view) in (0..).zip(&views) {
            let columns = [number, number + 1].map(|column| column as f32 / views.len() as f32);
            if view.fragments().next().is_none() {
                continue;
            } else if number == upright {
                view.add_card(&mut cards, view.rim_depth(), columns, tint, Side::Front);
            } else {
                let depth = axis.dot(view.projection.axes.z_axis);
                view.add_card(&mut cards, depth, columns, tint, Side::Front);
                view.add_card(&mut cards, depth, columns, tint, Side::Back);
            }
        }
        Self {
            image: image(&views, tint),
            material: material_of(&views, samplers),
            cards: cards.finish(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Front,
    /// It shows the front's picture from behind.
    Back,
}

impl CardView {
    fn new(finest: &[Primitive], samplers: &[MaterialSampler], viewer: Vec3, top: Vec3) -> Self {
        let mut projection = Projection::around(finest, viewer, top, VIEW_SIDE);
        let Rect { min, max } = projection.rect;
        let margin = MARGIN * (max - min);
        projection.rect = Rect::around([min - margin, max + margin]);
        projection.is_filtered = true;
        let pixels = projection.render(finest, samplers);
        Self { projection, pixels }
    }

    /// Each with its place in the view, from (0, 0) at the bottom left to (1, 1).
    fn fragments(&self) -> impl Iterator<Item = (Vec2, Fragment)> + Clone {
        let shown = |(index, pixel): (u32, &Option<Fragment>)| {
            let at = UVec2::new(index % VIEW_SIDE, VIEW_SIDE - 1 - index / VIEW_SIDE);
            Some(((at.as_vec2() + 0.5) / VIEW_SIDE as f32, (*pixel)?))
        };
        (0..).zip(&self.pixels).filter_map(shown)
    }

    /// The depth at which the model is widest: the mean, weighted towards the outline.
    fn rim_depth(&self) -> f32 {
        let weighted = |(at, fragment): (Vec2, Fragment)| {
            let squared = at.distance_squared(Vec2::splat(0.5));
            squared * squared * Vec2::new(fragment.depth, 1.0)
        };
        let sum: Vec2 = self.fragments().map(weighted).sum();
        sum.x / sum.y
    }

    /// The normal at each place of the view, by linear regression along each of its axes.
    fn fitted_normals(&self) -> impl Fn(Vec2) -> Vec3 {
        let count = self.fragments().count() as f32;
        let center = self.fragments().map(|(at, _)| at).sum::<Vec2>() / count;
        let mean = self.fragments().map(|(_, it)| it.normal).sum::<Vec3>() / count;
        let slope = |axis: usize| {
            let (mut covariance, mut variance) = (Vec3::ZERO, f32::EPSILON);
            for (at, fragment) in self.fragments() {
                let offset = (at - center)[axis];
                covariance += offset * (fragment.normal - mean);
                variance += offset * offset;
            }
            covariance / variance
        };
        let (across, up) = (slope(0), slope(1));
        move |at| mean + (at.x - center.x) * across + (at.y - center.y) * up
    }

    /// `columns` are the u of the view's left and right in the whole image.
    fn add_card(
        &self,
        cards: &mut MeshBuilder,
        depth: f32,
        columns: [f32; 2],
        tint: Vec3,
        side: Side,
    ) {
        let Projection { axes, rect, .. } = self.projection;
        let normal_at = self.fitted_normals();
        cards.sheet(UVec2::ONE, |corner| {
            let corner = match side {
                Side::Front => corner,
                Side::Back => corner.with_x(1 - corner.x),
            };
            let at = corner.as_vec2();
            SheetVertex {
                position: axes * (rect.min + at * (rect.max - rect.min)).extend(depth),
                normal: match side {
                    Side::Front => normal_at(at),
                    Side::Back => normal_at(at).reflect(axes.z_axis),
                },
                uv: Vec2::new(columns[corner.x as usize], 1.0 - at.y),
                color: tint,
            }
        });
    }
}

/// The mean of the vertex colours that show, unless a texel is brighter. It stays in the cards'
/// vertices, so they match the nearer levels in engines that ignore or misread vertex colours too.
fn mean_tint(views: &[CardView]) -> Vec3 {
    let fragments = views.iter().flat_map(CardView::fragments).map(|(_, it)| it);
    let count = fragments.clone().count().max(1) as f32;
    let mean = fragments.clone().map(|it| it.tint).sum::<Vec3>() / count;
    let colors = fragments.map(|it| it.color);
    colors.fold(mean.max(Vec3::splat(f32::EPSILON)), Vec3::max)
}

fn image(views: &[CardView], tint: Vec3) -> Image {
    let size = UVec2::new(views.len() as u32, 1) * VIEW_SIDE;
    let texel = |at: UVec2| {
        let view = &views[(at.x / VIEW_SIDE) as usize];
        let pixel = view.pixels[(at.y * VIEW_SIDE + at.x % VIEW_SIDE) as usize];
        pixel.map_or(Vec4::ZERO, |fragment| (fragment.color / tint).extend(1.0))
    };
    let texels: Vec<Vec4> = Window::whole(size).samples().map(texel).collect();
    cutout(size, &texels)
}

fn material_of(views: &[CardView], samplers: &[MaterialSampler]) -> ModelMaterial {
    let counts = views.iter().map(|view| view.fragments().count() as f32);
    let sparsest = counts.clone().fold(f32::INFINITY, f32::min) / (VIEW_SIDE * VIEW_SIDE) as f32;
    let fragments = views.iter().flat_map(CardView::fragments);
    let finishes = fragments.map(|(_, fragment)| samplers[fragment.material].finish);
    let finish = finishes.sum::<Vec2>() / counts.sum::<f32>().max(1.0);
    ModelMaterial {
        roughness: finish.x.min(1.0),
        metallic: finish.y.min(1.0),
        wrap: Wrap::Clamp,
        alpha: Alpha::Mask((CUTOFF_SHARE * sparsest).clamp(CUTOFFS.0, CUTOFFS.1)),
        ..ModelMaterial::matt("far")
    }
}
