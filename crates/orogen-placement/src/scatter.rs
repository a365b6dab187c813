//! The rules for placing things on the ground.

mod clump;
mod pattern;
mod sampler;
mod scattering;
mod stand;

use std::collections::HashMap;
use std::sync::Arc;

use orogen_core::{Lattice, Rect, Window};
use orogen_displace::Random;
use orogen_mask::{Mask, Scene, Waters};
use orogen_model::ModelSource;
use orogen_schema::{Describe, FARTHEST, SHORTEST};
use orogen_validate::{Place, Problem, Validator, closest};
use serde::{Deserialize, Serialize};

use crate::model_params::model_footprints;
use crate::obstacles::Obstacles;
use crate::placer::{PlacementKind, Placer};
use clump::Clump;
use pattern::{HECTARE, PointPattern};
use sampler::Sampler;
pub use scattering::{Placement, Scattering};
use stand::Stand;

/// The most placements of one rule in one tile.
const MOST_PLACEMENTS: f32 = 1e6;
/// The most samples of a tile that things are scattered on.
const MOST_SAMPLES: usize = 8193 * 8193;
/// The most samples that a radius spans.
const WIDEST_RADIUS: f32 = 256.0;
/// A wood's edge is so many times as deep as its trees stand apart.
const EDGE_DEPTH: f32 = 2.0;
/// The most that this is in metres, and in samples.
const WIDEST_EDGE: f32 = 20.0;
const WIDEST_EDGE_SAMPLES: f32 = 64.0;

/// A rule for placing one kind of thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// The game's name for it.
    #[schema(declares(Namespace::Scatter))]
    pub name: String,
    /// What stands there. Markers are for the game to read.
    #[schema(unset("markers"), suggested())]
    pub model: Option<ModelSource>,
    /// How many stand on 100 by 100 metres, where the mask is 1.
    #[schema(measured("/ha", 1e-4..=1e6), example(&[120.0]))]
    density: f32,
    /// Where they stand. They keep out of the water and off roads, unless this asks for those.
    #[schema(unset("everywhere"))]
    pub mask: Option<Mask>,
    /// The smallest and the largest scale. With a range, they are smaller and fewer at a wood's edge.
    #[schema(within(SHORTEST..=FARTHEST), ends(), default((1, 1)), example(&[0.7, 1.3]), suggested())]
    scale: Option<(f32, f32)>,
    /// The metres around each that no other of this rule or a later one comes into.
    #[serde(default)]
    #[schema(distance())]
    radius: f32,
    /// How far each leans with the ground.
    #[schema(share(), default(0))]
    align: Option<f32>,
    /// Gathers them into patches.
    clump: Option<Clump>,
    /// The name of another rule, along whose edges it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(mentions(&[Namespace::Scatter]))]
    edge_of: Option<String>,
    /// The name of a cave, on whose floor they stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(refers_to(&[Namespace::Cave]))]
    pub cave: Option<String>,
}

impl Scatter {
    /// The greatest factor on its model's size.
    pub fn largest_scale(&self) -> f32 {
        self.scale.map_or(1.0, |(_, largest)| largest)
    }

    /// Reports the values that cannot be used, apart from the mask's. It is one of `rules`.
    pub fn validate(&self, rules: &[Self], validator: &mut Validator, at: &Place) {
        if let Some(range) = self.scale {
            validator.range(&at.field("scale"), range);
        }
        if let Some(_align) = self.align {
            validator.require(
                self.cave.is_none(),
                &at.field("align"),
                "`align` is for things on the ground, and these are in a cave",
                "remove `align`",
            );
        }
        if let Some(name) = &self.edge_of {
            self.validate_wood(name, rules, validator, &at.field("edge_of"));
        }
        if validator.is_clean() {
            self.warn_if_crowded(validator, at);
        }
    }

    fn validate_wood(&self, name: &str, rules: &[Self], validator: &mut Validator, at: &Place) {
        let Some(wood) = self.wood(rules) else {
            let help = match closest(name, rules.iter().map(|rule| &*rule.name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "write the `name` of the rule that makes the wood".into(),
            };
            return validator.report(at.error(format!("no rule is named `{name}`"), help));
        };
        validator.require(
            wood.edge_of.is_none(),
            at,
            format!("`{name}` is an edge itself"),
            "name the rule that makes the wood",
        );
        validator.require(
            wood.mask.is_some() || wood.clump.is_some(),
            at,
            format!("`{name}` stands everywhere, so it has no edge"),
            "give that rule a `mask` or a `clump`",
        );
    }

    /// Its name and its model.
    pub fn placer(&self) -> Placer<'_> {
        Placer {
            name: &self.name,
            kind: PlacementKind::Scatter,
            model: self.model.as_ref(),
            cave: self.cave.as_deref(),
            has_pads: false,
            is_joined: false,
        }
    }

    fn warn_if_crowded(&self, validator: &mut Validator, at: &Place) {
        let most = PointPattern::densest(2.0 * self.radius) * self.cover();
        if self.density > most {
            validator.report(at.field("density").warning(
                format!("with this `radius` there is room for about {most:.1} on 100 × 100 m"),
                "lower `density` or `radius`",
            ));
        }
    }

    /// About how many it places on so many square metres, if its mask keeps them all.
    pub fn most_on(&self, area: f32) -> f32 {
        self.density * area / HECTARE
    }

    /// The share of the ground that it uses.
    fn cover(&self) -> f32 {
        self.clump.map_or(1.0, |clump| clump.cover)
    }

    /// Refuses a tile, which starts at the origin, that would take too many placements.
    pub fn check_size(&self, at: &Place, lattice: Lattice, tile: Window) -> Result<(), Problem> {
        let widest = WIDEST_RADIUS * lattice.spacing().min_element();
        if self.radius > widest {
            return Err(at.field("radius").error(
                format!("this `radius` spans more than {WIDEST_RADIUS} samples"),
                format!("write at most {widest}"),
            ));
        }
        if self.fits_in_one_piece(lattice, tile) {
            return Ok(());
        }
        Err(at.field("density").error(
            "this is too much to scatter in one piece",
            "lower `density`, or cut the terrain into smaller tiles",
        ))
    }

    fn fits_in_one_piece(&self, lattice: Lattice, tile: Window) -> bool {
        let density = self.density / self.cover();
        let hectares = lattice.rect(tile).max.element_product() / HECTARE;
        // A long, thin tile takes as many candidates as a wider one would.
        let along_a_side = (density / HECTARE).sqrt() * lattice.size.max_element();
        density * hectares <= MOST_PLACEMENTS
            && along_a_side <= MOST_PLACEMENTS / 10.0
            && tile.area() <= MOST_SAMPLES
    }

    /// The rule whose edge it hugs.
    fn wood<'a>(&self, rules: &'a [Self]) -> Option<&'a Self> {
        rules
            .iter()
            .find(|rule| Some(&rule.name) == self.edge_of.as_ref())
    }

    fn sampler(&self, rules: &[Self], lattice: Lattice, scene: &Scene) -> Sampler {
        let random = Random::new(scene.seed, &format!("scatter {}", self.name));
        let mut stand = self.stand(lattice, scene);
        if self
            .scale
            .is_none_or(|(smallest, largest)| smallest == largest)
        {
            stand.edge = 0.0;
        }
        Sampler {
            pattern: PointPattern::new(random, self.density / self.cover(), 2.0 * self.radius),
            stand,
            wood: self.wood(rules).map(|wood| wood.stand(lattice, scene)),
            radius: self.radius,
            waters: match self.cave {
                Some(_) => Arc::new(Waters::new(None, Vec::new())),
                None => scene.waters(),
            },
            reads_water: self.mask.as_ref().is_some_and(|mask| mask.reads_water()),
            lattice,
        }
    }

    fn stand(&self, lattice: Lattice, scene: &Scene) -> Stand {
        let mask = self.mask.as_ref();
        let apart = (HECTARE * self.cover() / self.density).sqrt();
        let widest = WIDEST_EDGE.min(WIDEST_EDGE_SAMPLES * lattice.spacing().min_element());
        let weights = mask.map(|mask| mask.fit(scene));
        Stand {
            mask: scene.paint.over_scatter(&self.name, weights),
            mask_margin: mask.map_or(0, |mask| mask.margin(lattice.spacing())),
            patches: self.clump.map(|clump| clump.fit(scene.seed)),
            edge: (EDGE_DEPTH * apart).min(widest),
            lattice,
        }
    }
}

/// Fits each rule to its terrain and to the rules before it.
pub fn fit_rules(
    rules: &[Scatter],
    lattice: Lattice,
    scene: &Scene,
    obstacles: &Obstacles,
) -> Vec<Scattering> {
    let is_oriented = rules.iter().any(|rule| rule.align.is_some());
    let girth = |footprint: Rect| footprint.min.abs().max(footprint.max.abs()).max_element();
    // Rules give way only to those on the same floor.
    let mut by_cave = HashMap::<_, Vec<Sampler>>::new();
    let mut fitted = Vec::new();
    for rule in rules {
        let earlier = by_cave.entry(&rule.cave).or_default();
        let own = rule.sampler(rules, lattice, scene);
        let footprints = model_footprints(rule.model.as_ref(), scene);
        fitted.push(Scattering {
            own: own.clone(),
            earlier: earlier.clone(),
            obstacles: match &rule.cave {
                Some(_) => obstacles.in_caves(),
                None => obstacles.for_mask(rule.mask.as_ref()),
            },
            girths: footprints.into_iter().map(girth).collect(),
            scale: rule.scale.unwrap_or((1.0, 1.0)),
            align: is_oriented.then(|| rule.align.unwrap_or(0.0)),
        });
        if rule.radius > 0.0 {
            earlier.push(own);
        }
    }
    fitted
}

#[cfg(test)]
mod tests {
    use glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
    use orogen_core::Heights;
    use orogen_work::Cancel;
    use ron::extensions::Extensions;

    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(128.0),
        samples: UVec2::splat(129),
    };

    fn parse(list: &str) -> Vec<Scatter> {
        let options = ron::Options::default().with_default_extension(
            Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES,
        );
        options.from_str(&format!("[{list}]")).unwrap()
    }

    /// The placements of each rule in a window of the ramp y = x / 2.
    fn placed_in(window: Window, rules: &str) -> Vec<Vec<Placement>> {
        let scene = Scene {
            size: LATTICE.size,
            ..Scene::default()
        };
        let place = |rule: &Scattering| {
            let around = window.grown(rule.margin(), LATTICE.samples);
            let ground = Heights::from_fn(around, |at| at.x as f32 / 2.0);
            rule.place(&ground, window, &Default::default(), Cancel::NEVER)
                .unwrap()
        };
        fit_rules(&parse(rules), LATTICE, &scene, &Obstacles::default())
            .iter()
            .map(place)
            .collect()
    }

    fn placed(rules: &str) -> Vec<Vec<Placement>> {
        placed_in(LATTICE.whole(), rules)
    }

    fn spot(placement: &Placement) -> Vec2 {
        Vec3::from(placement.position).xz()
    }

    fn least_distance(some: &[Placement], others: &[Placement]) -> f32 {
        let pairs = some
            .iter()
            .flat_map(|one| others.iter().map(move |other| (one, other)));
        let distinct = pairs.filter(|(one, other)| one != other);
        let distances = distinct.map(|(one, other)| spot(one).distance(spot(other)));
        distances.fold(f32::INFINITY, f32::min)
    }

    fn per_hectare(placements: &[Placement]) -> f32 {
        placements.len() as f32 * HECTARE / LATTICE.size.element_product()
    }

    #[test]
    fn placements_have_their_density_and_stand_on_the_ground() {
        let pines = &placed(r#"(name: "pine", density: 2000)"#)[0];
        assert!((per_hectare(pines) / 2000.0 - 1.0).abs() < 0.05);
        for pine in pines {
            assert!((pine.position[1] - pine.position[0] / 2.0).abs() < 1e-4);
            assert_eq!(pine.orientation, None);
        }
    }

    const CROWD: &str = r#"
        (name: "rock", density: 30, radius: 4, mask: Height(above: 20, blend: 9)),
        (name: "pine", density: 900, radius: 1.5, align: 0.3, clump: (size: 20)),
        (name: "tuft", density: 1000),
    "#;

    #[test]
    fn later_rules_keep_clear_of_earlier_ones_and_each_of_itself() {
        let [rocks, pines, tufts] = &placed(CROWD)[..] else {
            panic!("there are three rules")
        };
        assert!(rocks.len() > 20 && pines.len() > 50 && tufts.len() > 900);
        assert!(least_distance(rocks, rocks) >= 8.0);
        assert!(least_distance(pines, pines) >= 3.0);
        assert!(least_distance(pines, rocks) >= 5.5);
        assert!((4.0..4.2).contains(&least_distance(tufts, rocks)));
        assert!(least_distance(tufts, pines) >= 1.5);
    }

    #[test]
    fn a_tile_has_the_placements_that_the_whole_has_there() {
        let tile = Window::square(UVec2::new(64, 32), 33);
        let is_on_tile = |placement: &Placement| LATTICE.rect(tile).contains(spot(placement));
        for (mut whole, alone) in placed(CROWD).into_iter().zip(placed_in(tile, CROWD)) {
            whole.retain(is_on_tile);
            assert_eq!(whole, alone);
        }
    }

    #[test]
    fn align_leans_a_placement_its_share_of_the_way_to_the_normal() {
        for share in [0.0, 0.5, 1.0] {
            let (sine, cosine) = (share * 0.5_f32.atan()).sin_cos();
            for rock in &placed(&format!(r#"(name: "rock", density: 9, align: {share})"#))[0] {
                let orientation = Quat::from_array(rock.orientation.unwrap());
                let upright = Quat::from_rotation_y(-rock.rotation.to_radians());
                assert!((orientation * Vec3::Y).abs_diff_eq(Vec3::new(-sine, cosine, 0.0), 1e-5));
                // The lean is about Z, so undoing the rotation leaves that axis where it was.
                assert!((orientation * upright * Vec3::Z).abs_diff_eq(Vec3::Z, 1e-5));
            }
        }
    }

    #[test]
    fn clumps_keep_the_density_and_leave_glades() {
        let rule = r#"(name: "pine", density: 3000, clump: (size: 8, cover: 0.3))"#;
        let pines = &placed(rule)[0];
        assert!(
            (per_hectare(pines) / 3000.0 - 1.0).abs() < 0.15,
            "{}",
            per_hectare(pines)
        );

        // Without clumps, nearly every square of 4 m would hold some.
        let mut is_wooded = [[false; 32]; 32];
        for square in pines.iter().map(|pine| (spot(pine) / 4.0).as_uvec2()) {
            is_wooded[square.y as usize][square.x as usize] = true;
        }
        let glades = is_wooded.as_flattened().iter().filter(|&&is| !is).count();
        assert!(glades > 1024 / 4, "{glades}");
    }
}
