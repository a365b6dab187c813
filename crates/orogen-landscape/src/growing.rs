//! From a design and its styles to a grown terrain.

use std::sync::Arc;

use orogen_core::{Heights, Window};
use orogen_mask::{Maps, Scene};
use orogen_stage::{Design, FitError, Stack};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint, Hashed};

use crate::grids::{from_bytes, to_bytes};
use crate::lines::line_marks;
use crate::model::basins::Basins;
use crate::model::character::Character;
use crate::model::drawing::Drawing;
use crate::model::grid::Grid;
use crate::model::growth::grow;
use crate::model::land::Land;
use crate::model::maths::{log2, max};
use crate::model::schedule::Schedule;
use crate::model::terrain::Terrain;
use crate::model::tier::Tier;
use crate::paint::{Paint, Painter};

/// The wear map shows as one half a depth of this share of the largest landform's width.
const HALF_WORN: f32 = 0.04;

/// Grows the whole tiers, unless the store has them. There must be at least one style.
pub(crate) fn grow_terrain(
    design: &Design,
    paints: &[Paint],
    sea: Option<f32>,
    scene: &Scene,
    evaluation: &Evaluation,
) -> Result<(Terrain, Maps), FitError> {
    let cancel = evaluation.cancel();
    let control = design.subdivision.control_lattice();
    let levels = design.subdivision.levels() as i32;
    let characters: Vec<Character> = paints.iter().map(|paint| fitted(paint, design)).collect();
    let schedule = Schedule::new(control, scene.seed, &characters);
    let last_whole = schedule.last_whole;
    let grown = last_whole.at_level(last_whole.level.min(levels));

    // The design is always read at one tier, so that the number of levels cannot change it.
    let read = last_whole.at_level(last_whole.level.max(0));
    let stack = design.at_level(read.level as u32, scene, evaluation)?;
    let heights = drawn_heights(&stack, design, evaluation)?;
    let painter = Painter {
        heights: &heights,
        lattice: read.lattice,
        landform: schedule.landform,
        scene,
        cancel,
    };
    let geology = painter.geology(paints, &characters, sea)?;
    let drawing = Drawing {
        tier: read,
        heights: Grid::of(&heights, read.whole()),
        marks: line_marks(&stack, read),
    };
    drop(heights);

    let designs = finer_designs(design, &drawing, grown, scene, evaluation)?;
    let mut key = Fingerprint::new("landscape")
        .with(&(scene.seed, control, grown.level, &geology))
        .with_part(&stack.fingerprint(read.whole()))
        .with_part(&drawing.marks.fingerprint());
    let bytes = evaluation.remember(&key, &|| {
        let whole = with_basins(&drawing, design, schedule, sea, cancel)?.at_level(grown.level);
        let land = grow(whole, &geology, schedule, evaluation)?;
        land_to_bytes(land, cancel)
    })?;
    let mut land = land_from_bytes(&bytes, grown.whole());
    if grown.level == levels && levels < read.level {
        // What is left alone must be the design itself, and not a finer one that was scaled down.
        let own = design.at_level(levels as u32, scene, evaluation)?;
        land.design = Grid::of(&own.heights(grown.whole(), cancel)?, grown.whole());
        key = key.with_part(&own.fingerprint(grown.whole()));
    }
    let maps = maps(&land, grown, schedule.landform, &key);
    for design in &designs {
        key = key.with_part(&design.fingerprint(design.lattice().whole()));
    }
    let terrain = Terrain {
        geology,
        grown,
        land,
        designs,
        origin: key,
    };
    Ok((terrain, maps))
}

/// The whole of `stack`. The store keeps a shaped design, which every edit reads again.
fn drawn_heights(
    stack: &Stack,
    design: &Design,
    evaluation: &Evaluation,
) -> Result<Heights, Cancelled> {
    let whole = stack.lattice().whole();
    let cancel = evaluation.cancel();
    if design.shape.is_empty() {
        return stack.heights(whole, cancel);
    }
    let key = Fingerprint::new("design").with_part(&stack.fingerprint(whole));
    let bytes = evaluation.remember(&key, &|| {
        to_bytes(&[&stack.heights(whole, cancel)?], cancel)
    })?;
    Ok(from_bytes(&bytes, 0, whole))
}

/// The design of each tier after the one that is `grown` whole, up to the recipe's last level.
fn finer_designs(
    design: &Design,
    drawing: &Drawing,
    grown: Tier,
    scene: &Scene,
    evaluation: &Evaluation,
) -> Result<Vec<Stack>, FitError> {
    let levels = design.subdivision.levels() as i32;
    let mut designs = Vec::new();
    for level in grown.level + 1..=levels {
        designs.push(match u32::try_from(level) {
            Ok(level) => design.at_level(level, scene, evaluation)?,
            Err(_) => drawing.at_level(level).into_stack(),
        });
    }
    Ok(designs)
}

/// The drawing on the last whole tier, with the bottoms and the rims of its basins marked.
fn with_basins(
    drawing: &Drawing,
    design: &Design,
    schedule: Schedule,
    sea: Option<f32>,
    cancel: Cancel,
) -> Result<Drawing, Cancelled> {
    let mut whole = drawing.at_level(schedule.last_whole.level);
    let plain = plain_design(design, drawing.tier, schedule.last_whole, cancel)?;
    let basins = Basins::find(&whole, plain.as_ref(), schedule.landform, sea, cancel)?;
    if let Some(basins) = basins {
        whole.marks.sinks = basins.bottoms;
        whole.marks.ridges = whole.marks.ridges.zip(&basins.rims, max);
    }
    Ok(whole)
}

fn land_to_bytes(land: Land, cancel: Cancel) -> Result<Vec<u8>, Cancelled> {
    let grids = [land.heights, land.design, land.area, land.sediment];
    let grids = grids.map(|grid| grid.to_heights(grid.window()));
    to_bytes(&grids.each_ref(), cancel)
}

fn land_from_bytes(bytes: &[u8], whole: Window) -> Land {
    let grid = |number| Grid::of(&from_bytes(bytes, number, whole), whole);
    Land {
        heights: grid(0),
        design: grid(1),
        area: grid(2),
        sediment: grid(3),
    }
}

/// A style's character, with a largest landform that suits the terrain.
fn fitted(paint: &Paint, design: &Design) -> Character {
    let mut character = paint.character;
    if !paint.is_landform_given {
        let control = design.subdivision.control_lattice();
        character.landform =
            Schedule::landform_for(character.landform, control, design.is_control_drawn);
    }
    character
}

/// The design without its shape, if it has one.
fn plain_design(
    design: &Design,
    read: Tier,
    wanted: Tier,
    cancel: Cancel,
) -> Result<Option<Grid>, Cancelled> {
    if design.shape.is_empty() {
        return Ok(None);
    }
    let plain = Stack::new(Arc::new(design.subdivision.up_to(read.level as u32)));
    let heights = Grid::of(&plain.heights(read.whole(), cancel)?, read.whole());
    let drawing = Drawing::unmarked(read, heights).at_level(wanted.level);
    Ok(Some(drawing.heights))
}

fn maps(land: &Land, tier: Tier, landform: f32, key: &Fingerprint) -> Maps {
    let whole = tier.whole();
    let per_cell = 1.0 / (tier.cell() * tier.cell());
    let most = log2(whole.area() as f32);
    let flow = land
        .area
        .map(|area| (log2(area * per_cell) / most).clamp(0.0, 1.0));
    let wear = land.design.zip(&land.heights, |design, height| {
        let depth = max(design - height, 0.0);
        depth / (depth + HALF_WORN * landform)
    });
    let deposit = land.sediment.map(|sediment| sediment.clamp(0.0, 1.0));
    let map =
        |name: &str, grid: Grid| Hashed::derived(grid.to_heights(whole), &key.clone().with(name));
    Maps {
        flow: map("flow", flow),
        wear: map("wear", wear),
        deposit: map("deposit", deposit),
    }
}
