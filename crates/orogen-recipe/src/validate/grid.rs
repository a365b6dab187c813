//! Validation of a `Grid`.

use orogen_core::grid::Scheme;
use orogen_mask::{Context, MaterialMask, Moment, validate_mask};
use orogen_material::validate_base;
use orogen_placement::validate_shared_names;
use orogen_sculpt::layer::Layer;
use orogen_validate::{Place, Validator};

use super::control::validate_control;
use super::output::validate_grid_output;
use super::solids::{validate_caves_of_placers, validate_solids};
use super::weight_maps::validate_file_names;
use crate::limits::{HOLES, LAYERS, LEVELS, MATERIALS, grid_levels};
use crate::output::Color;
use crate::schema::Grid;
use crate::version;

pub(super) fn validate_grid(validator: &mut Validator, grid: &Grid) {
    let root = Place::root();
    let stages = grid.stages();
    let centrelines: Vec<_> = stages
        .iter()
        .filter_map(|(_, stage)| stage.centreline_label())
        .collect();
    let context = Context {
        size: grid.size.into(),
        centrelines: &centrelines,
        is_weathered: grid.landscape.is_some(),
        has_water: grid.water.is_some(),
        moment: Moment::AfterWeathering,
        is_optional: false,
    };

    version::validate(validator, grid.version);
    link_masks(validator, grid, context);
    if let Some(region) = grid.region {
        region.validate(validator, &root.field("region"), grid.size);
    }
    let points = validate_control(validator, grid, context);
    validate_scheme(validator, grid.scheme);
    if let Some(landscape) = &grid.landscape {
        landscape.validate(validator, &root.field("landscape"));
    }
    validator.at_most(&root.field("shape"), grid.shape.len(), LAYERS);
    validator.at_most(&root.field("layers"), grid.layers.len(), LAYERS);
    for (at, stage) in &stages {
        stage.validate(validator, at, context);
    }
    validator.at_most(&root.field("holes"), grid.holes.len(), HOLES);
    validate_solids(validator, grid, context);
    validate_sea(validator, grid);
    validate_materials(validator, grid);
    validate_scatter(validator, grid);
    validate_cover(validator, grid);
    validate_paint(validator, grid);
    validate_props(validator, grid);
    validate_caves_of_placers(validator, grid);
    for (moment, at, mask) in grid.used_masks() {
        validate_mask(&**mask, validator, &at, Context { moment, ..context });
    }
    validate_output_sources(validator, grid);
    validate_grid_output(validator, &grid.output);

    let levels = validate_levels(validator, grid, points);
    if let Some(displace) = &grid.displace {
        displace.validate_heights(validator, &root.field("displace"), levels);
    }
}

fn link_masks(validator: &mut Validator, grid: &Grid, context: Context) {
    let uses = grid.used_masks().into_iter();
    let uses: Vec<_> = uses.map(|(_, at, mask)| (at, mask)).collect();
    let materials = grid.materials.iter().map(|material| MaterialMask {
        name: material.name.clone(),
        mask: material.mask.as_ref(),
    });
    let materials: Vec<_> = materials.collect();
    grid.masks.link(&uses, &materials, validator, context);
}

fn validate_scheme(validator: &mut Validator, scheme: Scheme) {
    if let Scheme::FourPoint { omega, lambda: _ } = scheme {
        let at = Place::root().field("scheme");
        validator.omega(&at.field("omega"), omega);
    }
}

fn validate_sea(validator: &mut Validator, grid: &Grid) {
    let of_water = grid.water.as_ref().and_then(|water| water.sea_level);
    if let (Some(of_water), Some(weathered)) = (of_water, grid.weathered_sea_level()) {
        validator.require(
            of_water == weathered,
            &Place::root().field("water").field("sea_level"),
            format!("the ground is weathered for a sea at {weathered}"),
            "write the same `sea_level` in both places, or in only one",
        );
    }
}

fn validate_materials(validator: &mut Validator, grid: &Grid) {
    let at = Place::root().field("materials");
    let names = grid.materials.iter().map(|material| &*material.name);
    validate_names(validator, &at, names.collect());
    for (index, material) in grid.materials.iter().enumerate() {
        material.validate(validator, &at.item(index));
    }
    validate_base(&grid.materials, validator, &at);
    validate_file_names(validator, grid);
}

fn validate_scatter(validator: &mut Validator, grid: &Grid) {
    let at = Place::root().field("scatter");
    let names = grid.scatter.iter().map(|rule| &*rule.name);
    validate_names(validator, &at, names.collect());
    for (index, rule) in grid.scatter.iter().enumerate() {
        rule.validate(&grid.scatter, validator, &at.item(index));
    }
}

fn validate_props(validator: &mut Validator, grid: &Grid) {
    for (index, layer) in grid.shape.iter().enumerate() {
        validator.require(
            layer.placer().is_none(),
            &Place::root().field("shape").item(index),
            "props and rows stand on the finished ground, so they are no part of its `shape`",
            "move this to `layers`",
        );
        validator.require(
            !matches!(layer, Layer::Coast(_)),
            &Place::root().field("shape").item(index),
            "waves shape the land after it has weathered, so a coast is no part of its `shape`",
            "move this to `layers`",
        );
    }
    if validator.is_clean() {
        validate_shared_names(&grid.placers(), validator);
    }
}

fn validate_cover(validator: &mut Validator, grid: &Grid) {
    let at = Place::root().field("cover");
    let names = grid.cover.iter().map(|cover| &*cover.name);
    validate_names(validator, &at, names.collect());
    for (index, cover) in grid.cover.iter().enumerate() {
        cover.validate(validator, &at.item(index));
    }
}

fn validate_paint(validator: &mut Validator, grid: &Grid) {
    let names = grid.paint_names();
    let at = Place::root().field("paint");
    validator.each(&at, &grid.paint, |validator, at, stroke| {
        stroke.validate(validator, at, &names);
    });
}

fn validate_names(validator: &mut Validator, at: &Place, mut names: Vec<&str>) {
    validator.at_most(at, names.len(), MATERIALS);
    names.truncate(MATERIALS);
    validator.once_each(at, &names);
}

/// Reports outputs that the rest of the recipe gives nothing to show.
fn validate_output_sources(validator: &mut Validator, grid: &Grid) {
    let at = Place::root().field("output");
    if grid.materials.is_empty() {
        let help = "add `materials: [(name: \"grass\", color: (90, 120, 60))]` to the recipe";
        let lacking = |field| at.field(field).error("there are no materials", help);
        if matches!(grid.output.color(), Color::Baked | Color::Splat) {
            validator.report(lacking("color"));
        }
        if grid.output.splat_maps == Some(true) {
            validator.report(lacking("splat_maps"));
        }
        if !grid.output.weight_maps.is_empty() {
            validator.report(lacking("weight_maps"));
        }
    }
    validator.require(
        grid.landscape.is_some() || grid.output.erosion_maps.is_empty(),
        &at.field("erosion_maps"),
        "there is no landscape to map",
        "add `landscape: Mountains()` to the recipe",
    );
}

/// Returns the number of levels, if it can be told without the input files.
fn validate_levels(
    validator: &mut Validator,
    grid: &Grid,
    points: Option<(u32, u32)>,
) -> Option<u32> {
    if !validator.is_clean() {
        return grid.levels;
    }
    match (points.map(|points| grid_levels(grid, points)), grid.levels) {
        (Some(Ok(levels)), _) => return Some(levels),
        (Some(Err(problem)), _) => validator.report(problem),
        (None, Some(levels)) => {
            validator.within(&Place::root().field("levels"), levels, 0..=LEVELS)
        }
        (None, None) => {}
    }
    grid.levels
}
