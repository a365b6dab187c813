//! Surfaces: their files, their entries in the manifest, and what an edit of one rebuilds.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use orogen_bake::{Evaluation, Failure, Inputs, Terrain};
use orogen_recipe::{Recipe, SourceFile};

use crate::support::{assert_near, bake, bake_with, load, prepare, ramp, run};

type Files<'a> = &'a [(&'a str, Vec<u8>)];

const OWN: &str = r#"(name: "a", surface: Files(color: "art/wall.png", size: 2))"#;

fn tiled(materials: &str) -> String {
    let output = "(tile: 64, lods: [Step(16)], color: Plain)";
    ramp(&format!("materials: [{materials}], output: {output}"))
}

/// An RGB image of one row.
fn png(pixels: &[[u8; 3]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    file
}

fn colors(file: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgb);
    bytes.as_chunks().0.to_vec()
}

fn load_with(text: &str, files: Files) -> (Recipe, Inputs) {
    let read = |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        io::Result::Ok(file.ok_or(io::ErrorKind::NotFound)?.1.clone())
    };
    let source = SourceFile::new("t.ron", text.as_bytes());
    let source = source.resolve(|path| Ok(SourceFile::new(path, &read(path)?)));
    let (recipe, _) = source
        .recipe()
        .unwrap_or_else(|errors| panic!("{}", errors[0]));
    let inputs = Inputs::gather(&recipe, read).unwrap();
    (recipe, inputs)
}

/// The files whose fingerprints differ between two recipes with their inputs.
fn rebuilt(versions: [(Recipe, Inputs); 2]) -> Vec<String> {
    let [old, new] = versions.map(|(recipe, inputs)| {
        let jobs = prepare(&recipe, &inputs).unwrap().jobs().to_vec();
        BTreeMap::from_iter(jobs.into_iter().map(|job| (job.files, job.fingerprint)))
    });
    let changed = new
        .into_iter()
        .filter(|(files, fingerprint)| old.get(files) != Some(fingerprint));
    changed.flat_map(|(files, _)| files).collect()
}

#[test]
fn materials_that_share_a_surface_share_its_files_and_differ_in_tint() {
    let baked = bake(&tiled(
        r#"(name: "lawn", surface: Grass),
        (name: "hay", surface: Grass, color: (255, 124, 62), mask: Value(0.5)),
        (name: "paint", color: (1, 2, 3), texture: "paint.dds", mask: Value(0.5))"#,
    ));
    let written = baked.files.keys().filter(|name| name.contains("surface"));
    let maps = ["color", "height_roughness", "normal"];
    assert!(
        written
            .cloned()
            .eq(maps.map(|map| format!("t_surface_grass_{map}.png")))
    );

    let [lawn, hay, paint] = &baked.description.materials[..] else {
        panic!("{:?}", baked.description.materials);
    };
    assert_eq!((lawn.color, lawn.tint), ([96, 124, 62], Some([1.0; 3])));
    assert_eq!(hay.surface.as_deref(), Some("grass"));
    // The sRGB byte 96 is 0.117 of white.
    assert_near(hay.tint.unwrap()[0], 1.0 / 0.117, 0.01);
    assert_eq!((&paint.surface, paint.tint), (&None, None));
    assert_eq!(paint.texture.as_deref(), Some("paint.dds"));
}

#[test]
fn a_terrain_in_memory_has_the_texels_and_the_materials_of_a_build() {
    let (recipe, inputs) = load(&tiled(r#"(name: "a", surface: Sand, color: (90, 80, 70))"#));
    let baked = bake_with(&recipe, &inputs);
    let evaluation = Evaluation::default();
    let terrain = Terrain::new(&recipe, &inputs, &evaluation).unwrap();
    assert_eq!(
        terrain.materials(&evaluation).unwrap(),
        baked.description.materials
    );

    let (sand, entry) = (
        &terrain.surface_textures(&evaluation).unwrap()[0],
        &baked.description.surfaces[0],
    );
    let maps = [
        (&sand.color, &entry.color),
        (&sand.normal, &entry.normal),
        (&sand.height_roughness, &entry.height_roughness),
    ];
    for (texels, file) in maps {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let written = colors(&baked.files[file]).into_iter().map(opaque);
        assert!(written.eq(texels.iter().copied()), "{file}");
    }
}

#[test]
fn a_material_without_a_colour_has_those_of_its_image() {
    // Too many for a palette: half are black in red, and half are full.
    let pixel = |index: usize| [255 * (index / 256) as u8, index as u8, 40];
    let pixels: Vec<_> = (0..512).map(pixel).collect();
    let (recipe, inputs) = load_with(&tiled(OWN), &[("art/wall.png", png(&pixels))]);
    let baked = bake_with(&recipe, &inputs);
    assert_eq!(colors(&baked.files["t_surface_wall_color.png"]), pixels);
    let (material, surface) = (
        &baked.description.materials[0],
        &baked.description.surfaces[0],
    );
    assert_eq!(
        (material.color, material.tint),
        (surface.mean, Some([1.0; 3]))
    );
    assert_eq!([surface.mean[0], surface.mean[2]], [188, 40]);
    assert_eq!((surface.size, surface.resolution), (2.0, [512, 1]));
}

#[test]
fn a_changed_image_rebuilds_no_mesh_and_no_splat_map() {
    let version = |red| load_with(&tiled(OWN), &[("art/wall.png", png(&[[red, 0, 0]]))]);
    let rebuilt = rebuilt([10, 200].map(version));
    assert!(rebuilt.contains(&"t_surface_wall_color.png".into()));
    let is_of_ground = |file: &String| file.ends_with(".glb") || file.contains("splat");
    assert!(!rebuilt.iter().any(is_of_ground), "{rebuilt:?}");
}

#[test]
fn a_changed_colour_rewrites_no_texture() {
    let version = |red| {
        load(&tiled(&format!(
            r#"(name: "a", surface: Dirt, color: ({red}, 9, 9))"#
        )))
    };
    let rebuilt = rebuilt([10, 200].map(version));
    assert!(
        !rebuilt.iter().any(|file| file.contains("surface")),
        "{rebuilt:?}"
    );
}

#[test]
fn surfaces_whose_names_collide_are_numbered_and_a_built_in_one_keeps_its_own() {
    let materials = r#"(name: "a", surface: Files(color: "Rock.png")),
        (name: "b", surface: Rock, mask: Value(0.5)),
        (name: "c", surface: Files(color: "old/rock_diff.png"), mask: Value(0.5))"#;
    let files = ["Rock.png", "old/rock_diff.png"].map(|path| (path, png(&[[9; 3]])));
    let (recipe, inputs) = load_with(&tiled(materials), &files);
    let evaluation = Evaluation::default();
    let terrain = Terrain::new(&recipe, &inputs, &evaluation).unwrap();
    let materials = terrain.materials(&evaluation).unwrap().into_iter();
    let names = materials.map(|material| material.surface.unwrap());
    assert_eq!(Vec::from_iter(names), ["rock_2", "rock", "rock_3"]);
}

#[test]
fn the_paths_of_a_part_start_from_its_own_folder() {
    let part = format!("Part(materials: [{OWN}])");
    let files = [
        ("parts/look.ron", part.into_bytes()),
        ("parts/art/wall.png", png(&[[9; 3]])),
    ];
    let (recipe, _) = load_with(&ramp(r#"extends: ["parts/look.ron"]"#), &files);
    assert_eq!(recipe.inputs()[0].path, "parts/art/wall.png");
}

#[test]
fn a_bad_image_is_an_error_at_its_own_field() {
    let material = r#"(name: "a", surface: Files(color: "a.png", normal: "n.png"))"#;
    let sound = png(&[[9; 3]; 99]);
    let cases = [
        (
            b"version https://git-lfs.github.com/spec/v1".to_vec(),
            "LFS",
        ),
        (b"II*\0".to_vec(), "neither a PNG nor a JPEG"),
        (sound[..sound.len() - 24].to_vec(), "not a whole, valid PNG"),
    ];
    for (bytes, cause) in cases {
        let files = [("a.png", sound.clone()), ("n.png", bytes)];
        let (recipe, inputs) = load_with(&tiled(material), &files);
        let outcome = prepare(&recipe, &inputs)
            .and_then(|prepared| run(&prepared, &Vec::from_iter(0..prepared.jobs().len())));
        let Err(Failure::Recipe(problem)) = outcome else {
            panic!("{cause} is accepted");
        };
        assert_eq!(problem.place.name(), "normal");
        assert!(problem.message.starts_with("cannot use `n.png`"));
        assert!(problem.message.contains(cause), "{}", problem.message);
    }
}

#[test]
fn a_material_needs_a_colour_or_a_surface() {
    let source = SourceFile::new("t.ron", tiled(r#"(name: "a")"#).as_bytes());
    let errors = source.recipe().unwrap_err();
    assert!(
        errors[0]
            .message
            .contains("neither a `color` nor a `surface`")
    );
}
