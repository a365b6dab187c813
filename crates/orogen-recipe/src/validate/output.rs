//! Validation of `output`.

use orogen_import::extension;
use orogen_mesh::{Detail, Mapping, Seams};
use orogen_normals::Normals;
use orogen_validate::{Place, Validator};

use crate::limits::LODS;
use crate::output::{Color, Output, PlacementFormat};

pub(super) fn validate_grid_output(validator: &mut Validator, output: &Output) {
    let why = "a grid has no texture coordinates of its own";
    validate_mappings(validator, output, Mapping::Source, why);
    validate_meshes(validator, output);
    validator.once_each(&field("erosion_maps"), &output.erosion_maps);
    validate_textures(validator, output.color());
    validate_heightmaps(validator, output);
    refuse_lone_fields(validator, output);
    validate_baking(validator, output);
    warn_of_second_set(validator, output);
}

/// For a recipe that is not a grid.
pub(super) fn validate_surface_output(validator: &mut Validator, output: &Output) {
    let why = "only a `Grid` has baked images";
    validate_mappings(validator, output, Mapping::Baked, why);
    validator.require(
        !matches!(output.color(), Color::Baked | Color::Splat),
        &field("color"),
        "only a `Grid` has materials to bake",
        "leave `color` out",
    );
    if output.tangents {
        refuse_without_coordinates(validator, output, "tangents", "tangents");
    }
    validate_textures(validator, output.color());
    refuse_grid_fields(validator, output);
}

fn field(name: &'static str) -> Place {
    Place::root().field("output").field(name)
}

/// `refused` is the mapping that this kind of recipe cannot have, and `why` says so.
fn validate_mappings(validator: &mut Validator, output: &Output, refused: Mapping, why: &str) {
    for (name, mapping) in [("uv", output.uv), ("uv2", output.uv2)] {
        let at = field(name);
        if mapping == Some(refused) {
            validator.report(at.error(why, "write `Terrain` or `Repeat(metres)`"));
        }
    }
    if output.uv2 == Some(Mapping::Off) {
        let message = "only `uv` can be `Off`";
        validator.report(field("uv2").error(message, "leave `uv2` out"));
    } else if output.uv2.is_some() {
        refuse_without_coordinates(validator, output, "uv2", "those of `uv2`");
    }
    if let Color::Textures { .. } = output.color() {
        refuse_without_coordinates(validator, output, "color", "`Textures`");
    }
}

/// Reports the field `name` under `uv: Off`. `users` is a plural for what it asks for.
fn refuse_without_coordinates(
    validator: &mut Validator,
    output: &Output,
    name: &'static str,
    users: &str,
) {
    validator.require(
        output.uv != Some(Mapping::Off),
        &field(name),
        format!("{users} need a first set of texture coordinates, and `uv` is `Off`"),
        format!("leave out `uv` or `{name}`"),
    );
}

fn validate_meshes(validator: &mut Validator, output: &Output) {
    let lods = output.lods();
    validator.at_most(&field("lods"), lods.len(), LODS);
    if let Some(agent) = output.navmesh {
        agent.validate(validator, &field("navmesh"));
    }
}

fn validate_textures(validator: &mut Validator, color: &Color) {
    match color {
        Color::Textures { color, normal } => {
            validate_texture(validator, &field("color").field("color"), color);
            if let Some(normal) = normal {
                validate_texture(validator, &field("color").field("normal"), normal);
            }
        }
        Color::Vertices | Color::Baked | Color::Splat | Color::Plain => {}
    }
}

fn validate_texture(validator: &mut Validator, at: &Place, path: &str) {
    let is_relative = !path.starts_with(['/', '\\']) && !path.contains(':');
    let is_readable = matches!(extension(path).as_str(), "png" | "jpg" | "jpeg");
    if !is_relative || !is_readable {
        let help = "name a PNG or JPEG by its path from the terrain's folder, \
            as in `\"../../textures/grass.png\"`";
        validator.report(at.error("glTF cannot refer to this image", help));
    }
}

fn validate_heightmaps(validator: &mut Validator, output: &Output) {
    validator.once_each(&field("heightmaps"), &output.heightmaps);
    validator.once_each(&field("tile_heightmaps"), &output.tile_heightmaps);
    validator.once_each(&field("weight_maps"), &output.weight_maps);
    if let Some((low, high)) = output.height_range {
        let at = field("height_range");
        validator.range(&at, (low, high));
        if low == high {
            validator.report(at.error("this range is empty", "give a lowest and a highest height"));
        }
    }
}

/// Reports the fields that do nothing without another.
fn refuse_lone_fields(validator: &mut Validator, output: &Output) {
    if !output.tile_heightmaps.is_empty() && output.tile.is_none() {
        report_lone(validator, "tile_heightmaps", "tile: 256");
    }
    if output.seams != Seams::Shared && output.tile.is_none() {
        report_lone(validator, "seams", "tile: 256");
    }
    if output.far_tiles == Some(true) && output.tile.is_none() {
        report_lone(validator, "far_tiles", "tile: 256");
    } else if output.far_tiles == Some(true) && output.lods().is_empty() {
        report_lone(validator, "far_tiles", "lods: [MaxError(0.2)]");
    }
    if output.scene && output.lods().is_empty() {
        report_lone(validator, "scene", "lods: [MaxError(0.2)]");
    }
    if output.navmesh.is_some() && output.lods().is_empty() && output.collider.is_none() {
        report_lone(validator, "navmesh", "collider: MaxError(0.2)");
    }
    if output.godot_collider && output.collider.is_none() {
        report_lone(validator, "godot_collider", "collider: MaxError(0.5)");
    }
}

fn report_lone(validator: &mut Validator, name: &'static str, example: &str) {
    let message = format!("`{name}` does nothing alone");
    let help = format!("add a field such as `{example}`");
    validator.report(field(name).error(message, help));
}

fn validate_baking(validator: &mut Validator, output: &Output) {
    let mappings = output.mappings(Mapping::Terrain);
    if output.normal_map {
        refuse_without_coordinates(validator, output, "normal_map", "normal maps");
    }
    validator.require(
        *output.color() != Color::Splat || output.splat_maps != Some(false),
        &field("splat_maps"),
        "`color: Splat` takes its colours from the splat maps",
        "leave `splat_maps` out, or write `color: Baked`",
    );
    if output.is_baked() && !mappings.is_empty() && !mappings.contains(&Mapping::Baked) {
        let message = "baked images need a set of texture coordinates";
        validator.report(field("uv2").error(message, "write `Baked`, or leave `uv2` out"));
    }
    if output.normal_map && output.normals == Normals::Flat {
        let message = "a normal map would undo `Flat` normals";
        validator.report(field("normal_map").error(message, "leave one of the two out"));
    }
}

/// Godot lays colour and normal images on by the first set of texture coordinates.
fn warn_of_second_set(validator: &mut Validator, output: &Output) {
    let has_coarse_level = output.lods().iter().any(|&lod| lod != Detail::Step(1));
    let has_images = *output.color() == Color::Baked || (output.normal_map && has_coarse_level);
    let mappings = output.mappings(Mapping::Terrain);
    let baked_set = mappings.iter().position(|&set| set == Mapping::Baked);
    if !has_images || baked_set != Some(1) {
        return;
    }
    let message = "Godot may not show the baked images, which use the second set of texture \
        coordinates";
    let reorder = "for Godot, write `uv: Baked` and give any other mapping as `uv2`";
    let (name, help) = if matches!(output.color(), Color::Textures { .. }) {
        (
            "normal_map",
            "for Godot, leave out `normal_map` or `Textures`",
        )
    } else if output.uv.is_some() {
        ("uv", reorder)
    } else {
        ("uv2", reorder)
    };
    validator.report(field(name).warning(message, help));
}

fn refuse_grid_fields(validator: &mut Validator, output: &Output) {
    // Every field is named, so that a new one has to be allowed or refused here.
    let Output {
        format: _,
        quantize: _,
        compress: _,
        normals: _,
        tangents: _,
        uv: _,
        uv2: _,
        color: _,
        splat_maps,
        placements,
        erosion_maps,
        tile,
        lods: _,
        far_tiles,
        seams,
        normal_map,
        collider,
        godot_collider,
        navmesh,
        scene,
        horizon,
        heightmaps,
        tile_heightmaps,
        weight_maps,
        height_range,
    } = output;
    let fields = [
        ("splat_maps", splat_maps.is_some()),
        ("placements", *placements != PlacementFormat::Json),
        ("erosion_maps", !erosion_maps.is_empty()),
        ("tile", tile.is_some()),
        ("lods", output.lods() != [Detail::Step(1)]),
        ("far_tiles", far_tiles.is_some()),
        ("seams", *seams != Seams::Shared),
        ("normal_map", *normal_map),
        ("collider", collider.is_some()),
        ("godot_collider", *godot_collider),
        ("navmesh", navmesh.is_some()),
        ("horizon", horizon.is_some()),
        ("scene", *scene),
        ("heightmaps", !heightmaps.is_empty()),
        ("tile_heightmaps", !tile_heightmaps.is_empty()),
        ("weight_maps", !weight_maps.is_empty()),
        ("height_range", height_range.is_some()),
    ];
    for (name, is_given) in fields {
        if is_given {
            let message = format!("only a `Grid` has `{name}`");
            validator.report(field(name).error(message, format!("leave `{name}` out")));
        }
    }
}
