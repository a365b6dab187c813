//! Validation of `output`.

use orogen_import::extension;
use orogen_mesh::{Detail, Mapping, Seams};
use orogen_normals::Normals;

use orogen_validate::Validator;

use crate::limits::{GRID_SIDE, LODS};
use crate::{Color, Output, Place};

fn field(name: &'static str) -> Place {
    Place::root().field("output").field(name)
}

pub(super) fn validate_grid_output(validator: &mut Validator, output: &Output) {
    validate_mappings(
        validator,
        output,
        Mapping::Source,
        "a grid has no texture coordinates of its own",
    );
    output
        .tile
        .inspect(|&cells| validator.within(&field("tile"), cells, 1..=GRID_SIDE as u32));
    validator.at_most(&field("lods"), output.lods().len(), LODS);
    validator.each(
        &field("lods"),
        output.lods().iter().copied(),
        validate_detail,
    );
    output
        .collider
        .inspect(|&detail| validate_detail(validator, &field("collider"), detail));
    validator.once_each(&field("erosion_maps"), &output.erosion_maps);
    validate_textures(validator, output);
    validator.once_each(&field("heightmaps"), &output.heightmaps);
    validator.once_each(&field("tile_heightmaps"), &output.tile_heightmaps);
    if let Some(range) = output.height_range {
        validator.range(&field("height_range"), range);
        validator.require(
            range.0 != range.1,
            &field("height_range"),
            "this range is empty",
            "give a lowest and a highest height",
        );
    }
    let needs = [
        (
            "tile_heightmaps",
            output.tile_heightmaps.is_empty() || output.tile.is_some(),
            "tile: 256",
        ),
        (
            "seams",
            output.seams == Seams::Shared || output.tile.is_some(),
            "tile: 256",
        ),
        (
            "godot_collider",
            !output.godot_collider || output.collider.is_some(),
            "collider: MaxError(0.5)",
        ),
    ];
    for (name, holds, other) in needs {
        validator.require(
            holds,
            &field(name),
            format!("`{name}` does nothing alone"),
            format!("add a field such as `{other}`"),
        );
    }
    let has_texels =
        !output.is_baked() || output.mappings(Mapping::Terrain).contains(&Mapping::Baked);
    validator.require(
        has_texels,
        &field("uv2"),
        "baked images need a set of texture coordinates",
        "write `Baked`, or leave `uv2` out",
    );
    let is_smooth = !output.normal_map || output.normals != Normals::Flat;
    validator.require(
        is_smooth,
        &field("normal_map"),
        "a normal map would undo `Flat` normals",
        "leave one of the two out",
    );
}

/// For a recipe that is not a grid.
pub(super) fn validate_surface_output(validator: &mut Validator, output: &Output) {
    validate_mappings(
        validator,
        output,
        Mapping::Baked,
        "only a `Grid` has baked images",
    );
    validator.require(
        output.color != Color::Baked,
        &field("color"),
        "only a `Grid` has materials to bake",
        "leave `color` out",
    );
    validate_textures(validator, output);
    let given = [
        ("splat_maps", output.splat_maps.is_some()),
        ("erosion_maps", !output.erosion_maps.is_empty()),
        ("tile", output.tile.is_some()),
        ("lods", output.lods() != [Detail::Step(1)]),
        ("seams", output.seams != Seams::Shared),
        ("normal_map", output.normal_map),
        ("collider", output.collider.is_some()),
        ("godot_collider", output.godot_collider),
        ("heightmaps", !output.heightmaps.is_empty()),
        ("tile_heightmaps", !output.tile_heightmaps.is_empty()),
        ("height_range", output.height_range.is_some()),
    ];
    for (name, is_given) in given {
        validator.require(
            !is_given,
            &field(name),
            format!("only a `Grid` has `{name}`"),
            format!("leave `{name}` out"),
        );
    }
}

fn validate_detail(validator: &mut Validator, at: &Place, detail: Detail) {
    match detail {
        Detail::Step(step) => validator.within(&at.item(0), step, 1..=GRID_SIDE as u32),
        Detail::MaxError(metres) => validator.distance(&at.item(0), metres),
        Detail::Triangles(budget) => validator.within(&at.item(0), budget, 2..=1 << 27),
    }
}

fn validate_textures(validator: &mut Validator, output: &Output) {
    let Color::Textures { color, normal } = &output.color else {
        return;
    };
    for (name, path) in [("color", Some(color)), ("normal", normal.as_ref())] {
        let is_usable = |path: &String| {
            !path.starts_with(['/', '\\'])
                && !path.contains(':')
                && matches!(&*extension(path), "png" | "jpg" | "jpeg")
        };
        let help = "name a PNG or JPEG by its path from the terrain's folder, as in `\"../../textures/grass.png\"`";
        validator.require(
            path.is_none_or(is_usable),
            &field("color").field(name),
            "glTF cannot refer to this image",
            help,
        );
    }
}

fn validate_mappings(validator: &mut Validator, output: &Output, refused: Mapping, why: &str) {
    for (at, mapping) in [(field("uv"), output.uv), (field("uv2"), output.uv2)] {
        validator.require(
            mapping != Some(refused),
            &at,
            why,
            "write `Terrain` or `Repeat(metres)`",
        );
        if let Some(Mapping::Repeat(metres)) = mapping {
            validator.length(&at.item(0), metres);
        }
    }
}
