//! Validation of erosion, layers, materials and scatter.

use glam::Vec2;
use orogen_core::Rect;
use orogen_displace::mask::{Area, Rectangle};
use orogen_sculpt::layer::Layer;

use orogen_validate::Validator;

use super::mask::{validate_area, validate_masks};
use crate::limits::{LAYERS, LEVELS, MATERIALS, SHORTEST};
use crate::{Color, Grid, Place};

pub(super) fn validate_sculpting(validator: &mut Validator, grid: &Grid) {
    let root = Place::root();
    if let Some(erosion) = &grid.erosion {
        let at = root.field("erosion");
        validator.within(&at.field("level"), erosion.level, 0..=LEVELS);
        validator.share(&at.field("strength"), erosion.strength);
        validator.within(&at.field("talus"), erosion.talus, 5.0..=89.0);
        erosion
            .sea_level
            .inspect(|&height| validator.metres(&at.field("sea_level"), height));
    }
    validator.at_most(&root.field("layers"), grid.layers.len(), LAYERS);
    validator.each(
        &root.field("layers"),
        &grid.layers,
        |validator, at, layer| validate_layer(validator, at, layer, grid.size.into()),
    );
    validate_materials(validator, grid);
    validate_names(
        validator,
        &root.field("scatter"),
        grid.scatter.iter().map(|rule| &rule.name).collect(),
    );
    validator.each(
        &root.field("scatter"),
        &grid.scatter,
        |validator, at, rule| {
            validator.within(&at.field("density"), rule.density, 1e-4..=1e6);
            rule.scale
                .inspect(|&range| validator.lengths(&at.field("scale"), range));
        },
    );
    validate_masks(validator, grid);
    let has_maps = grid.erosion.is_some() || grid.output.erosion_maps.is_empty();
    validator.require(
        has_maps,
        &root.field("output").field("erosion_maps"),
        "there is no erosion to map",
        "add `erosion: (level: 5)` to the recipe",
    );
}

fn validate_names(validator: &mut Validator, at: &Place, names: Vec<&String>) {
    validator.at_most(at, names.len(), MATERIALS);
    validator.once_each(at, &names[..names.len().min(MATERIALS)]);
}

fn validate_materials(validator: &mut Validator, grid: &Grid) {
    let (at, output) = (
        Place::root().field("materials"),
        Place::root().field("output"),
    );
    validate_names(
        validator,
        &at,
        grid.materials
            .iter()
            .map(|material| &material.name)
            .collect(),
    );
    for (index, material) in grid.materials.iter().enumerate() {
        match (index, &material.mask) {
            (0, Some(_)) => validator.report(at.item(0).field("mask").error(
                "the first material lies wherever no other does",
                "leave its `mask` out, or put a base material before it",
            )),
            (1.., None) => validator.report(at.item(index).error(
                "this material would cover all before it",
                "give it a `mask`",
            )),
            _ => {}
        }
    }
    for (name, is_given) in [
        ("color", grid.output.color == Color::Baked),
        ("splat_maps", grid.output.splat_maps == Some(true)),
    ] {
        let help = "add `materials: [(name: \"grass\", color: (90, 120, 60))]` to the recipe";
        validator.require(
            !is_given || !grid.materials.is_empty(),
            &output.field(name),
            "there are no materials",
            help,
        );
    }
}

fn validate_layer(validator: &mut Validator, at: &Place, layer: &Layer, size: Vec2) {
    match *layer {
        Layer::Noise(ref noise) => noise.validate(validator, at),
        Layer::Hills(ref hills) => hills.validate(validator, at),
        Layer::Raise { height, .. } => validator.metres(&at.field("height"), height),
        Layer::Stamp {
            center,
            size,
            height,
            turn,
            blend,
            ..
        } => {
            validate_area(
                validator,
                at,
                &Area::Rectangle(Rectangle {
                    center,
                    size,
                    turn,
                    blend,
                }),
            );
            validator.metres(&at.field("height"), height);
        }
        Layer::Terraces {
            height, flatness, ..
        } => {
            validator.length(&at.field("height"), height);
            validator.within(&at.field("flatness"), flatness, 0.0..=0.99);
        }
        Layer::Curve { ref points, .. } => validator.curve_points(&at.field("points"), points),
        Layer::Smooth { radius, .. } => validator.length(&at.field("radius"), radius),
        Layer::Flatten {
            ref area,
            height,
            blend,
            ..
        } => {
            validate_area(validator, &at.field("area"), area);
            height.inspect(|&height| validator.metres(&at.field("height"), height));
            validator.distance(&at.field("blend"), blend);
            validate_on_terrain(validator, &at.field("area"), area.reach(blend), size);
        }
        Layer::Road {
            ref points,
            width,
            blend,
            max_slope,
            ..
        } => {
            validate_way(validator, at, points, [width, blend], size);
            validator.within(&at.field("max_slope"), max_slope, 0.0..=80.0);
        }
        Layer::River {
            ref points,
            width,
            depth,
            blend,
            ..
        } => {
            validate_way(validator, at, points, [width, blend], size);
            validator.distance(&at.field("depth"), depth);
        }
    }
}

fn validate_way(
    validator: &mut Validator,
    at: &Place,
    points: &[(f32, f32)],
    [width, blend]: [f32; 2],
    size: Vec2,
) {
    validator.line(&at.field("points"), points, 2);
    validator.length(&at.field("width"), width);
    validator.within(&at.field("blend"), blend, 0.0..=(100.0 * width).max(100.0));
    if let Some(index) = points
        .windows(2)
        .position(|ends| Vec2::from(ends[0]).distance(ends[1].into()) < SHORTEST)
    {
        validator.report(at.field("points").item(index + 1).error(
            "this point is the same as the one before it",
            "remove one of them",
        ));
    }
    validate_on_terrain(
        validator,
        &at.field("points"),
        Rect::around(points.iter().map(|&point| point.into())),
        size,
    );
}

fn validate_on_terrain(validator: &mut Validator, at: &Place, rect: Rect, size: Vec2) {
    if validator.is_clean()
        && !rect.meets(Rect {
            min: Vec2::ZERO,
            max: size,
        })
    {
        validator.report(at.warning(
            "this lies outside the terrain",
            format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y),
        ));
    }
}
