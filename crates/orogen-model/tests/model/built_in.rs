//! What every built-in model promises.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Rect;
use orogen_model::ModelSource::{self, *};
use orogen_model::{Alpha, Model, Variation, built_in};
use orogen_texture::to_linear;

static MODELS: LazyLock<Vec<(ModelSource, Model)>> = LazyLock::new(|| {
    let sources = [
        Conifer, Broadleaf, Palm, Bush, Cactus, Tuft, Boulder, Pebbles, House, Fence,
    ];
    let with_model = |source| {
        let model = built_in(&source).unwrap().decoded();
        (source, model)
    };
    sources.map(with_model).into()
});

fn model(source: &ModelSource) -> &'static Model {
    &MODELS.iter().find(|(own, _)| own == source).unwrap().1
}

fn variations() -> impl Iterator<Item = (&'static ModelSource, &'static Variation)> {
    let of_model = |(source, model): &'static (ModelSource, Model)| {
        model
            .variations
            .iter()
            .map(move |variation| (source, variation))
    };
    MODELS.iter().flat_map(of_model)
}

/// Where its finest level's solid edges pass through a height, in X and Z.
fn crossings(model: &Model, variation: &Variation, height: f32) -> Vec<Vec2> {
    let mut points = Vec::new();
    for primitive in &variation.lods[0].primitives {
        let is_solid = model.materials[primitive.material].alpha == Alpha::Opaque;
        for &[a, b, c] in primitive.surface.triangles.iter().filter(|_| is_solid) {
            for ends in [[a, b], [b, c], [c, a]] {
                let [from, to] = ends.map(|vertex| primitive.surface.positions[vertex as usize]);
                if from.y < height && height <= to.y {
                    points.push(from.lerp(to, (height - from.y) / (to.y - from.y)).xz());
                }
            }
        }
    }
    points
}

#[test]
fn each_has_three_different_variations_that_reach_under_the_ground() {
    for (source, model) in MODELS.iter() {
        let [a, b, c] = &model.variations[..] else {
            panic!("{source:?}");
        };
        assert_eq!(source.variations(), 3);
        assert!(a.lods != b.lods && b.lods != c.lods && c.lods != a.lods);
        assert!(
            [a, b, c].iter().all(|it| it.bounds().0.y < -0.01),
            "{source:?}"
        );
    }
}

#[test]
fn levels_grow_coarser_down_to_a_few_triangles() {
    for (source, variation) in variations() {
        let lods = &variation.lods;
        assert_eq!(lods[0].error, 0.0);
        assert!(lods[0].triangles() <= 5000, "{source:?}");
        assert!(lods[lods.len() - 1].triangles() <= 32, "{source:?}");
        for [finer, coarser] in lods.array_windows() {
            let is_coarser = coarser.error > finer.error && coarser.triangles() < finer.triangles();
            assert!(is_coarser, "{source:?}");
        }
    }
}

#[test]
fn the_stated_footprints_are_those_of_the_meshes() {
    for (source, model) in MODELS.iter() {
        for (number, variation) in (0..).zip(&model.variations) {
            let stated = source.footprint(number).unwrap();
            assert_eq!(variation.footprint, stated);
            let (min, max) = variation.bounds();
            let whole = Rect::around([min.xz(), max.xz()]);
            let (measured, shares) = match source {
                House => (Rect::around(crossings(model, variation, 0.45)), 0.97..1.03),
                Conifer | Broadleaf | Palm | Cactus => {
                    (Rect::around(crossings(model, variation, 0.5)), 0.75..1.15)
                }
                Boulder | Fence => (whole, 0.999..1.001),
                Pebbles => (whole, 0.3..1.0),
                // Leaves overhang the ground that they need.
                _ => (whole, 1.0..3.0),
            };
            let share = (measured.max - measured.min) / (stated.max - stated.min);
            let fits = shares.contains(&share.x) && shares.contains(&share.y);
            assert!(fits, "{source:?} {number}: {share}");
        }
    }
}

#[test]
fn colliders_are_closed_and_face_outwards() {
    for (source, Variation { collider, .. }) in variations() {
        assert_eq!(
            collider.triangles.is_empty(),
            matches!(source, Tuft | Pebbles)
        );
        let sides = |&[a, b, c]: &[u32; 3]| [[a, b], [b, c], [c, a]];
        let edges: Vec<_> = collider.triangles.iter().flat_map(sides).collect();
        assert!(
            edges.iter().all(|&[a, b]| edges.contains(&[b, a])),
            "{source:?}"
        );
        let volume = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|vertex| collider.positions[vertex as usize]);
            a.dot(b.cross(c))
        };
        assert!(
            collider.triangles.iter().map(volume).sum::<f32>() >= 0.0,
            "{source:?}"
        );
    }
}

#[test]
fn a_house_fills_its_collider_and_has_its_steps_towards_z() {
    let model = model(&House);
    for house in &model.variations {
        let (min, max) = house.collider.bounds();
        assert!(min.xz().abs_diff_eq(house.footprint.min, 1e-4));
        assert!(max.xz().abs_diff_eq(house.footprint.max, 1e-4));
        let beyond = |at: &Vec2| !house.footprint.grown(0.01).contains(*at);
        let steps = Rect::around(crossings(model, house, 0.1).into_iter().filter(beyond));
        assert!(!steps.is_empty() && steps.min.y > house.footprint.max.y);
    }
}

#[test]
fn any_two_spans_of_fence_meet() {
    let end = |span: &Variation, x: f32| {
        let positions = span.lods[0].primitives[0].surface.positions.iter();
        let section = positions
            .filter(|at| (at.x - x).abs() < 1e-5)
            .map(|at| at.zy());
        Rect::around(section)
    };
    let spans = &model(&Fence).variations;
    let first = end(&spans[0], spans[0].footprint.min.x);
    assert!(first.max.y > 1.0);
    for span in spans {
        assert_eq!(span.footprint, spans[0].footprint);
        assert_eq!(
            [span.footprint.min.x, span.footprint.max.x].map(|x| end(span, x)),
            [first; 2]
        );
    }
}

#[test]
fn no_far_stand_in_is_all_hole_in_its_last_mipmap() {
    for source in [Conifer, Broadleaf, Palm, Bush] {
        let model = model(&source);
        for variation in &model.variations {
            let cards = &variation.lods[variation.lods.len() - 1].primitives[0];
            let material = &model.materials[cards.material];
            let texels = &model.images[material.color_image.unwrap()].texels;
            let alpha: f32 = texels.iter().map(|texel| f32::from(texel[3]) / 255.0).sum();
            let mean = alpha / texels.len() as f32;
            assert!(
                matches!(material.alpha, Alpha::Mask(cutoff) if cutoff < mean),
                "{source:?}"
            );
        }
    }
}

#[test]
fn a_tuft_has_the_colour_and_the_light_of_a_meadow() {
    let tuft = model(&Tuft);
    let blades = tuft.images[0].texels.iter().filter(|texel| texel[3] > 127);
    let light = |texel: &[u8; 4]| Vec3::from([0, 1, 2].map(|channel| to_linear(texel[channel])));
    let mean = blades.clone().map(light).sum::<Vec3>() / blades.count() as f32;
    let share = mean / light(&[96, 124, 62, 255]);
    assert!(share.abs_diff_eq(Vec3::ONE, 0.12), "{share}");
    for lod in tuft.variations.iter().flat_map(|it| &it.lods) {
        assert!(lod.triangles() <= 16);
        assert!(
            lod.primitives[0]
                .surface
                .normals
                .iter()
                .all(|&it| it == Vec3::Y)
        );
    }
}
