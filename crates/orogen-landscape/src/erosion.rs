//! Erosion at every scale, after Schott and others: each level of subdivision is eroded before the
//! next is made, so the coarse levels set the main valleys and the fine ones cut gullies into them.

mod level;
mod rates;
mod river;
mod shape;
mod talus;

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Maps, Mask, Scene};
use orogen_stage::{Design, FitError, Source, Stack, Subdivision, Weathered, Weathering};
use orogen_validate::{Place, Problem, Validator};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint, Hashed};
use serde::{Deserialize, Serialize};

use crate::grids::{from_bytes, resampled, to_bytes};
use level::{Forces, Ground};
use shape::Reshaped;

/// Smaller grids have no room for a valley.
const FEWEST_SAMPLES: u32 = 17;
/// The most samples that are eroded.
const MOST_SAMPLES: usize = 4097 * 4097;

/// How water and gravity wear the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erosion {
    /// The last level that is eroded.
    pub level: u32,
    /// From 0 to 1.
    #[serde(default = "default_strength")]
    strength: f32,
    /// The slope above which rock slides, in degrees.
    #[serde(default = "default_talus")]
    talus: f32,
    /// The height at which rivers end. The ground below it is left alone.
    pub sea_level: Option<f32>,
    /// Where the rock resists: 1 is not eroded at all.
    hardness: Option<Mask>,
}

fn default_strength() -> f32 {
    0.5
}

fn default_talus() -> f32 {
    42.0
}

impl Weathering for Erosion {
    fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.share(&at.field("strength"), self.strength);
        validator.within(&at.field("talus"), self.talus, 5.0..=89.0);
        if let Some(height) = self.sea_level {
            validator.metres(&at.field("sea_level"), height);
        }
    }

    fn check_size(&self, at: &Place, control: Lattice, levels: u32) -> Result<(), Problem> {
        let at = at.field("level");
        if self.level > levels {
            return Err(at.error(
                format!("the grid has only {levels} levels"),
                format!("write at most {levels}, or raise `levels`"),
            ));
        }
        let fits = |&level: &u32| control.refined(level).whole().area() <= MOST_SAMPLES;
        let help = match (0..=self.level).rfind(fits) {
            Some(most) if most == self.level => return Ok(()),
            Some(most) => format!("write at most {most}; finer levels still add detail"),
            None => "use a smaller control grid".into(),
        };
        Err(at.error(
            "this level has more than the 4097×4097 samples that can be eroded",
            help,
        ))
    }

    fn masks(&self, at: &Place) -> Vec<(Place, &Mask)> {
        self.hardness
            .iter()
            .map(|mask| (at.field("hardness"), mask))
            .collect()
    }

    fn fit(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Weathered, FitError> {
        let shaped = self.shaped_levels(design, scene, evaluation)?;
        let subdivision = &design.subdivision;
        let forces = self.forces(scene);
        let key = self.fingerprint(subdivision, &shaped, &forces);
        let bytes = evaluation.remember(&key, &|| {
            let ground = self.erode(subdivision, &shaped, &forces, evaluation)?;
            let grids = [&ground.heights, &ground.flow, &ground.wear, &ground.deposit];
            to_bytes(&grids, evaluation.cancel())
        })?;

        let whole = subdivision.control_lattice().refined(self.level).whole();
        let map = |number: usize| -> Result<_, Cancelled> {
            evaluation.cancel().check()?;
            let values = from_bytes(&bytes, number, whole);
            Ok(Hashed::derived(values, &key.clone().with(&number)))
        };
        let maps = Maps {
            flow: map(1)?,
            wear: map(2)?,
            deposit: map(3)?,
        };
        let heights = from_bytes(&bytes, 0, whole);
        let eroded = subdivision.resumed(self.level, heights, maps.deposit.clone());
        let source: Arc<dyn Source> = match shaped.get(&self.level) {
            Some(coarse) if subdivision.levels() > self.level => {
                let fine = design.at_level(subdivision.levels(), scene, evaluation)?;
                let reshaped =
                    Reshaped::new(eroded, self.level, coarse, &fine, evaluation.cancel())?;
                Arc::new(reshaped)
            }
            _ => Arc::new(eroded),
        };
        Ok(Weathered { source, maps })
    }
}

impl Erosion {
    fn forces(&self, scene: &Scene) -> Forces {
        Forces {
            seed: scene.seed,
            strength: self.strength,
            talus: libm::tanf(self.talus.to_radians()),
            sea: self.sea_level.unwrap_or(f32::NEG_INFINITY),
            hardness: self.hardness.as_ref().map(|mask| mask.fit(scene)),
        }
    }

    /// Covers all that [`Self::erode`] reads.
    fn fingerprint(
        &self,
        design: &Subdivision,
        shaped: &BTreeMap<u32, Stack>,
        forces: &Forces,
    ) -> Fingerprint {
        let last = design.up_to(self.level);
        let hardness = forces.hardness.as_ref();
        let hardness = hardness.map(|mask| mask.near(Rect::EVERYWHERE));
        let mut key = last
            .fingerprint(last.lattice().whole())
            .with(&(forces.seed, self, hardness));
        for stack in shaped.values() {
            key = key.with_part(&stack.fingerprint(stack.lattice().whole()));
        }
        key
    }

    /// If the design has a shape, the design at each level that is eroded, and at least the last.
    fn shaped_levels(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<BTreeMap<u32, Stack>, FitError> {
        let mut shaped = BTreeMap::new();
        if design.shape.is_empty() {
            return Ok(shaped);
        }
        for level in 0..=self.level {
            let lattice = design.subdivision.control_lattice().refined(level);
            if has_room_for_valleys(lattice) || level == self.level {
                shaped.insert(level, design.at_level(level, scene, evaluation)?);
            }
        }
        Ok(shaped)
    }

    fn erode(
        &self,
        design: &Subdivision,
        shaped: &BTreeMap<u32, Stack>,
        forces: &Forces,
        evaluation: &Evaluation,
    ) -> Result<Ground, Cancelled> {
        let blank = || Heights::filled(design.start().window(), 0.0);
        let mut ground = Ground {
            heights: design.start().clone(),
            flow: blank(),
            wear: blank(),
            deposit: blank(),
        };
        for level in 0..=self.level {
            evaluation.report("erosion", level as usize, self.level as usize + 1);
            if level > 0 {
                ground = refined(ground, design, shaped, level, evaluation.cancel())?;
            }
            let lattice = design.control_lattice().refined(level);
            if let Some((&first, stack)) = shaped.first_key_value()
                && first == level
            {
                ground.heights = stack.heights(lattice.whole(), evaluation.cancel())?;
            }
            if has_room_for_valleys(lattice) {
                forces.erode(&mut ground, lattice, evaluation.cancel())?;
            }
        }
        Ok(ground)
    }
}

fn has_room_for_valleys(lattice: Lattice) -> bool {
    lattice.samples.max_element() >= FEWEST_SAMPLES
}

/// The ground at `level`, from that at the level before.
fn refined(
    coarse: Ground,
    design: &Subdivision,
    shaped: &BTreeMap<u32, Stack>,
    level: u32,
    cancel: Cancel,
) -> Result<Ground, Cancelled> {
    // This subdivision is used at once and never fingerprinted.
    let deposit = Hashed::derived(coarse.deposit, &Fingerprint::default());
    let once = design
        .resumed(level - 1, coarse.heights, deposit.clone())
        .up_to(level);
    let whole = once.lattice().whole();
    let source: Arc<dyn Source> = match shaped.get(&(level - 1)) {
        Some(before) => Arc::new(Reshaped::new(
            once,
            level - 1,
            before,
            &shaped[&level],
            cancel,
        )?),
        None => Arc::new(once),
    };
    Ok(Ground {
        heights: Stack::new(source).heights(whole, cancel)?,
        flow: resampled(&coarse.flow, whole.size(), cancel)?,
        wear: resampled(&coarse.wear, whole.size(), cancel)?,
        deposit: resampled(&deposit, whole.size(), cancel)?,
    })
}
