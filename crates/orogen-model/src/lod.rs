//! Coarser levels of detail of any model.
//!
//! A level's error is a share of the model's size, so each starts at a known height on the screen.
//! A small picture of every level holds it to the mass and the shade of the finest.

mod impostor;
mod raster;
mod sampler;
mod silhouette;
mod simplify;
mod thinning;

use glam::Vec3;

use crate::mesh::{color_at, vertex_color};
use crate::model::{ModelLod, Primitive, size};
pub(crate) use impostor::Impostor;
use raster::Projection;
pub(crate) use sampler::MaterialSampler;
pub use silhouette::Silhouette;
pub(crate) use simplify::simplified;
use simplify::without_twigs;
use thinning::ThinnedFoliage;

/// The error of a crown's far stand-in, as a share of its size.
pub(crate) const FAR_FOLIAGE_ERROR: f32 = 1.0 / 26.0;

/// Each level's error as a share of the model's size, and the share of its cards that stay.
const LEVELS: [(f32, f32); 5] = [
    (1.0 / 640.0, 1.0),
    (1.0 / 160.0, 0.36),
    (1.0 / 64.0, 0.11),
    (FAR_FOLIAGE_ERROR, 0.0),
    (1.0 / 10.0, 0.0),
];
/// meshopt bounds a mean of distances, and the largest is about twice that.
const SIMPLIFIER_SHARE: f32 = 0.5;
/// Among leaves, wood that is thinner than this share of the error is left out.
const THICKEST_TWIG: f32 = 0.8;
/// A level with more of the last one's triangles than this is not worth a file.
const MOST_TRIANGLES_KEPT: f32 = 0.62;
/// A level that covers less of what the finest does has lost its shape.
const LEAST_COVERAGE: f32 = 0.8;
/// Cards grow until they cover this share of what the finest do.
const FOLIAGE_COVERAGE: f32 = 0.99;
const GROWTH_BISECTIONS: usize = 4;
/// The pixels along a side of the picture that measures coverage, and where it is seen from.
const PROBE_SIDE: u32 = 48;
const PROBE_VIEWER: Vec3 = Vec3::new(0.48, 0.36, 0.8);

/// `finest`, and the coarser meshes that keep its look.
pub(crate) fn mesh_lods(finest: Vec<Primitive>, samplers: &[MaterialSampler]) -> Vec<ModelLod> {
    let is_foliage = |primitive: &Primitive| samplers[primitive.material].makes_foliage(primitive);
    let (foliage, solids): (Vec<_>, Vec<_>) = finest.iter().cloned().partition(is_foliage);
    let size = size(&finest);
    let probe = Projection::around(&finest, PROBE_VIEWER, Vec3::Y, PROBE_SIDE);
    let coverage = probe.coverage(&finest, samplers);
    let foliage_tint = probe.mean_tint(&foliage, samplers);

    let mut lods = vec![ModelLod::new(finest, 0.0)];
    for (error, cards) in LEVELS.map(|(share, cards)| (share * size, cards)) {
        if cards == 0.0 && !foliage.is_empty() {
            break;
        }
        // Where only the wood would be simplified, nothing is gained.
        if cards == 1.0 && !foliage.is_empty() {
            continue;
        }
        let simplify = |solid: &Primitive| {
            let mut surface = simplified(&solid.surface, SIMPLIFIER_SHARE * error);
            if !foliage.is_empty() {
                surface = without_twigs(&surface, THICKEST_TWIG * error);
            }
            Primitive { surface, ..*solid }
        };
        let mut primitives: Vec<_> = solids.iter().map(simplify).collect();
        if !foliage.is_empty() {
            let is_full = |crown: &[Primitive]| {
                probe.coverage(&[&primitives, crown].concat(), samplers)
                    >= FOLIAGE_COVERAGE * coverage
            };
            let mut crown = thinned(&foliage, cards, is_full);
            if let (Some(own), Some(finest)) = (probe.mean_tint(&crown, samplers), foliage_tint) {
                tint(&mut crown, finest / own.max(Vec3::splat(f32::EPSILON)));
            }
            primitives.extend(crown);
        }
        let lod = ModelLod::new(primitives, error);
        let most = MOST_TRIANGLES_KEPT * lods[lods.len() - 1].triangles() as f32;
        if lod.triangles() as f32 > most {
            continue;
        }
        if lod.triangles() == 0
            || probe.coverage(&lod.primitives, samplers) < LEAST_COVERAGE * coverage
        {
            break;
        }
        lods.push(lod);
    }
    lods
}

/// A `share` of the cards, grown until the crown `is_full` or they have the area of all.
fn thinned(
    foliage: &[Primitive],
    share: f32,
    is_full: impl Fn(&[Primitive]) -> bool,
) -> Vec<Primitive> {
    let thin = |it: &Primitive| (ThinnedFoliage::new(&it.surface, share), it.material);
    let kept: Vec<_> = foliage.iter().map(thin).collect();
    let grown = |growth: f32| {
        let grow = |(cards, material): &(ThinnedFoliage, usize)| Primitive {
            surface: cards.grown(libm::powf(cards.share, -0.5 * growth)),
            material: *material,
        };
        kept.iter().map(grow).collect::<Vec<_>>()
    };
    let (mut sparse, mut full) = (0.0_f32, 1.0);
    for _ in 0..GROWTH_BISECTIONS {
        let between = sparse.midpoint(full);
        if is_full(&grown(between)) {
            full = between;
        } else {
            sparse = between;
        }
    }
    grown(full)
}

/// The cards that stay are the outer ones, whose vertices are lighter than most.
fn tint(crown: &mut [Primitive], factor: Vec3) {
    for Primitive { surface, .. } in crown {
        let tinted = |vertex| vertex_color(color_at(surface, vertex) * factor.extend(1.0));
        surface.colors = (0..surface.colors.len() as u32).map(tinted).collect();
    }
}
