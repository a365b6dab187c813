//! Validation of erosion, layers, materials and scatter.

use glam::Vec2;
use orogen_core::Rect;
use orogen_displace::mask::{Area, Rectangle};
use orogen_sculpt::layer::Layer;

use super::Validator;
use crate::limits::{LAYERS, LEVELS, MATERIALS, SHORTEST};
use crate::{Color, Grid, Place};

impl Validator {
    pub(super) fn sculpting(&mut self, grid: &Grid) {
        let root = Place::root();
        if let Some(erosion) = &grid.erosion {
            let at = root.field("erosion");
            self.within(&at.field("level"), erosion.level, 0..=LEVELS);
            self.share(&at.field("strength"), erosion.strength);
            self.within(&at.field("talus"), erosion.talus, 5.0..=89.0);
            erosion
                .sea_level
                .inspect(|&height| self.metres(&at.field("sea_level"), height));
        }
        self.at_most(&root.field("layers"), grid.layers.len(), LAYERS);
        self.each(
            &root.field("layers"),
            &grid.layers,
            |validator, at, layer| validator.layer(at, layer, grid.size.into()),
        );
        self.materials(grid);
        self.names(
            &root.field("scatter"),
            grid.scatter.iter().map(|rule| &rule.name).collect(),
        );
        self.each(
            &root.field("scatter"),
            &grid.scatter,
            |validator, at, rule| {
                validator.within(&at.field("density"), rule.density, 1e-4..=1e6);
                rule.scale
                    .inspect(|&range| validator.lengths(&at.field("scale"), range));
            },
        );
        self.masks(grid);
        let has_maps = grid.erosion.is_some() || grid.output.erosion_maps.is_empty();
        self.require(
            has_maps,
            &root.field("output").field("erosion_maps"),
            "there is no erosion to map",
            "add `erosion: (level: 5)` to the recipe",
        );
    }

    fn names(&mut self, at: &Place, names: Vec<&String>) {
        self.at_most(at, names.len(), MATERIALS);
        self.once_each(at, &names[..names.len().min(MATERIALS)]);
    }

    fn materials(&mut self, grid: &Grid) {
        let (at, output) = (
            Place::root().field("materials"),
            Place::root().field("output"),
        );
        self.names(
            &at,
            grid.materials
                .iter()
                .map(|material| &material.name)
                .collect(),
        );
        for (index, material) in grid.materials.iter().enumerate() {
            match (index, &material.mask) {
                (0, Some(_)) => self.report(at.item(0).field("mask").error(
                    "the first material lies wherever no other does",
                    "leave its `mask` out, or put a base material before it",
                )),
                (1.., None) => self.report(at.item(index).error(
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
            self.require(
                !is_given || !grid.materials.is_empty(),
                &output.field(name),
                "there are no materials",
                help,
            );
        }
    }

    fn layer(&mut self, at: &Place, layer: &Layer, size: Vec2) {
        match *layer {
            Layer::Noise(ref noise) => self.noise(at, noise),
            Layer::Hills(ref hills) => self.hills(at, hills),
            Layer::Raise { height, .. } => self.metres(&at.field("height"), height),
            Layer::Stamp {
                center,
                size,
                height,
                turn,
                blend,
                ..
            } => {
                self.area(
                    at,
                    &Area::Rectangle(Rectangle {
                        center,
                        size,
                        turn,
                        blend,
                    }),
                );
                self.metres(&at.field("height"), height);
            }
            Layer::Terraces {
                height, flatness, ..
            } => {
                self.length(&at.field("height"), height);
                self.within(&at.field("flatness"), flatness, 0.0..=0.99);
            }
            Layer::Curve { ref points, .. } => self.curve_points(&at.field("points"), points),
            Layer::Smooth { radius, .. } => self.length(&at.field("radius"), radius),
            Layer::Flatten {
                ref area,
                height,
                blend,
                ..
            } => {
                self.area(&at.field("area"), area);
                height.inspect(|&height| self.metres(&at.field("height"), height));
                self.distance(&at.field("blend"), blend);
                self.on_terrain(&at.field("area"), area.reach(blend), size);
            }
            Layer::Road {
                ref points,
                width,
                blend,
                max_slope,
                ..
            } => {
                self.way(at, points, [width, blend], size);
                self.within(&at.field("max_slope"), max_slope, 0.0..=80.0);
            }
            Layer::River {
                ref points,
                width,
                depth,
                blend,
                ..
            } => {
                self.way(at, points, [width, blend], size);
                self.distance(&at.field("depth"), depth);
            }
        }
    }

    fn way(&mut self, at: &Place, points: &[(f32, f32)], [width, blend]: [f32; 2], size: Vec2) {
        self.line(&at.field("points"), points, 2);
        self.length(&at.field("width"), width);
        self.within(&at.field("blend"), blend, 0.0..=(100.0 * width).max(100.0));
        if let Some(index) = points
            .windows(2)
            .position(|ends| Vec2::from(ends[0]).distance(ends[1].into()) < SHORTEST)
        {
            self.report(at.field("points").item(index + 1).error(
                "this point is the same as the one before it",
                "remove one of them",
            ));
        }
        self.on_terrain(
            &at.field("points"),
            Rect::around(points.iter().map(|&point| point.into())),
            size,
        );
    }

    fn on_terrain(&mut self, at: &Place, rect: Rect, size: Vec2) {
        if self.is_clean()
            && !rect.meets(Rect {
                min: Vec2::ZERO,
                max: size,
            })
        {
            self.report(at.warning(
                "this lies outside the terrain",
                format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y),
            ));
        }
    }
}
