//! From a design and its styles to a grown terrain.

use orogen_core::{Heights, Lattice};
use orogen_mask::{Maps, Mask, Scene};
use orogen_stage::{Design, FitError, Stack, in_bands};
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed, Host};

use crate::grids::{from_bytes, to_bytes};
use crate::lines::line_marks;
use crate::model::character::Character;
use crate::model::geology::Geology;
use crate::model::grid::Grid;
use crate::model::growth::{Drawing, Schedule, grow};
use crate::model::land::Land;
use crate::model::maths::{ease, lerp, log2, max};
use crate::model::terrain::Terrain;
use crate::model::tier::Tier;

/// A style's edge is softened over this share of the largest landform, however sharp its mask is.
const SOFTEST_JOIN: f32 = 0.1;
/// The wear map shows as one half a depth of this share of the largest landform's width.
const HALF_WORN: f32 = 0.04;

/// One style, and where it lies.
pub(crate) struct Paint<'a> {
    pub(crate) character: Character,
    /// Otherwise the largest landform shrinks to suit the terrain.
    pub(crate) is_landform_given: bool,
    pub(crate) mask: Option<&'a Mask>,
    pub(crate) hardness: Option<&'a Mask>,
}

/// Grows the whole tiers, unless the host remembers them. There must be at least one style.
pub(crate) fn grow_terrain(
    design: &Design,
    paints: &[Paint],
    sea: Option<f32>,
    scene: &Scene,
    host: &dyn Host,
) -> Result<(Terrain, Maps), FitError> {
    let cancel = host.cancel();
    let control = design.subdivision.control_lattice();
    let levels = design.subdivision.levels() as i32;
    let characters: Vec<Character> = paints.iter().map(|paint| fitted(paint, design)).collect();
    let schedule = Schedule::new(control, scene.seed, &characters);
    let grown = schedule
        .last_whole
        .at_level(schedule.last_whole.level.min(levels));

    // The design is always read at one tier, so that the number of levels cannot change it.
    let read = schedule
        .last_whole
        .at_level(schedule.last_whole.level.max(0));
    let stack = design.at_level(read.level as u32, scene, host)?;
    let heights = stack.heights(read.whole(), cancel)?;
    let weigh = |mask: &Mask| weights(mask, &heights, read.lattice, scene, cancel);
    let mut geology = geology(paints, &characters, sea, schedule, weigh)?;
    if geology.most(|character| character.plateau) > 0.0 {
        geology.tops = Some(Hashed::grid(tops(&heights, scene.size, schedule.landform)));
    }
    let drawing = Drawing {
        tier: read,
        heights: Grid::of(&heights, read.whole()),
        marks: line_marks(&stack, read),
    };
    drop(heights);

    let key = Fingerprint::new("landscape")
        .with(&(scene.seed, control, grown.level, &geology))
        .with_part(&stack.fingerprint(read.whole()))
        .with_part(&drawing.marks.fingerprint());
    let mut designs = Vec::new();
    for level in grown.level + 1..=levels {
        designs.push(match u32::try_from(level) {
            Ok(level) => design.at_level(level, scene, host)?,
            Err(_) => drawing.at_level(level).into_stack(),
        });
    }

    let drawing = drawing.at_level(schedule.last_whole.level);
    let bytes = host.remember(&key, &|| {
        let plain = plain_design(design, read, schedule.last_whole, cancel)?;
        let drawing =
            drawing
                .clone()
                .with_basins(plain.as_ref(), schedule.landform, sea, cancel)?;
        let land = grow(drawing.at_level(grown.level), &geology, schedule, host)?;
        let grids = [land.heights, land.design, land.area, land.sediment];
        to_bytes(
            &grids.map(|grid| grid.to_heights(grown.whole())).each_ref(),
            cancel,
        )
    })?;
    let [heights, design, area, sediment] = [0, 1, 2, 3]
        .map(|number| Grid::of(&from_bytes(&bytes, number, grown.whole()), grown.whole()));
    let land = Land {
        heights,
        design,
        area,
        sediment,
    };
    let maps = maps(&land, grown, schedule.landform, &key);
    Ok((
        Terrain {
            geology,
            grown,
            land,
            designs,
            origin: key,
        },
        maps,
    ))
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

fn weights(
    mask: &Mask,
    heights: &Heights,
    lattice: Lattice,
    scene: &Scene,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let mask = mask.fit(scene);
    in_bands(lattice.whole(), cancel, |band| {
        mask.of_window(heights, lattice, band)
    })
}

fn geology(
    paints: &[Paint],
    characters: &[Character],
    sea: Option<f32>,
    schedule: Schedule,
    weigh: impl Fn(&Mask) -> Result<Heights, Cancelled>,
) -> Result<Geology, Cancelled> {
    let size = schedule.first.at_level(0).lattice.size;
    let mut geology = Geology {
        sea,
        ..Geology::plain(characters[0], size)
    };
    let mut hardness = paints[0].hardness.map(&weigh).transpose()?;
    for (paint, &character) in paints.iter().zip(characters).skip(1) {
        let Some(mask) = paint.mask else { continue };
        let weights = softened(&weigh(mask)?, size, SOFTEST_JOIN * schedule.landform);
        let own = paint.hardness.map(&weigh).transpose()?;
        if own.is_some() || hardness.is_some() {
            let value = |map: &Option<Heights>, at| map.as_ref().map_or(0.0, |map| map.at(at));
            let painted = |at| lerp(value(&hardness, at), value(&own, at), weights.at(at));
            hardness = Some(Heights::from_fn(weights.window(), painted));
        }
        geology.others.push((character, Hashed::grid(weights)));
    }
    geology.hardness = hardness.map(Hashed::grid);
    Ok(geology)
}

/// 1 where the design is no lower than the ground around it.
fn tops(design: &Heights, size: glam::Vec2, landform: f32) -> Heights {
    let around = softened(design, size, 0.5 * landform);
    Heights::from_fn(design.window(), |at| ease(-0.02 * landform, 0.0, design.at(at) - around.at(at)))
}

fn softened(weights: &Heights, size: glam::Vec2, metres: f32) -> Heights {
    let whole = weights.window();
    let spacing = Lattice {
        size,
        samples: whole.size(),
    }
    .spacing();
    crate::model::scaling::blurred(&Grid::of(weights, whole), metres / spacing).to_heights(whole)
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
    let plain = Stack::new(std::sync::Arc::new(
        design.subdivision.up_to(read.level as u32),
    ));
    let heights = Grid::of(&plain.heights(read.whole(), cancel)?, read.whole());
    Ok(Some(
        Drawing::unmarked(read, heights)
            .at_level(wanted.level)
            .heights,
    ))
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
