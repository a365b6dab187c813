//! The library gives what the binary does.

use std::io::Cursor;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use orogen::{Error, Event, HeightField, Observer, Terrain, TerrainOptions, TileMesh};

use crate::project::{Project, hill, png};

const FIELDS: &str = r#"
    displace: (amplitude: 2, mask: Image(path: "maps/m.png")),
    landscape: Hills(),
    output: (heightmaps: [R32]),
"#;

#[test]
fn a_window_in_memory_holds_the_bits_of_the_built_heightmap() {
    let project = Project::new(&[("a", &hill(FIELDS))]);
    project.write("pipeline/maps/m.png", png(60000));
    project.expect("build", 0, "");
    let built = project.bytes("assets/terrain/a/a_height.r32");

    let field = HeightField::open(project.path("pipeline/a.ron")).unwrap();
    let window = field.window(20..30, 31..32).unwrap();
    let bytes: Vec<u8> = window.into_iter().flat_map(f32::to_le_bytes).collect();
    let first_sample = 31 * 33 + 20;
    assert_eq!(bytes, built[4 * first_sample..][..40]);
    assert_eq!(field.window(20..34, 0..1), None);
    assert_eq!(field.spacing(), [2.0, 2.0]);
}

#[test]
fn a_recipe_in_memory_names_the_input_that_it_cannot_read() {
    let error = HeightField::parse(&hill(FIELDS)).unwrap_err();
    assert!(error.to_string().contains("cannot read `maps/m.png`"));
}

/// Four tiles, with some of everything that a tile holds.
const LEVEL: &str = r#"Grid(
    seed: 1, size: (256, 256), control: Heights([[30, 40], [-10, 20]]), levels: 6,
    displace: (amplitude: 5),
    landscape: Hills(),
    water: (sea_level: 0, lakes: [(area: Circle(center: (180, 80), radius: 25), depth: 3)]),
    layers: [Road(points: [(20, 100), (130, 140), (240, 200)], width: 6, mesh: true)],
    holes: [Circle(center: (60, 40), radius: 10)],
    materials: [
        (name: "grass", color: (90, 120, 60)),
        (name: "rock", color: (120, 110, 100), mask: Slope(above: 15, blend: 10)),
    ],
    scatter: [(name: "tree", density: 70)],
    output: (tile: 32, lods: [Step(1), MaxError(1)], collider: MaxError(0.5), tangents: true),
)"#;

/// Holds a mesh to its file, as another reader finds it.
fn assert_same_mesh(mesh: &TileMesh, glb: &[u8], file: &str) {
    let glb = gltf::Gltf::from_slice(glb).unwrap();
    let Some(node) = glb.nodes().find(|node| node.mesh().is_some()) else {
        return assert!(mesh.triangles.is_empty(), "{file}");
    };
    let primitive = node.mesh().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| glb.blob.as_deref());
    let indices = reader.read_indices().unwrap().into_u32();
    let normals = reader.read_normals().into_iter().flatten();
    let tangents = reader.read_tangents().into_iter().flatten();
    let colors = reader.read_colors(0).map(|colors| colors.into_rgba_u16());
    let uvs = (0..).map_while(|set| reader.read_tex_coords(set));
    let uvs: Vec<Vec<_>> = uvs.map(|set| set.into_f32().collect()).collect();

    assert_eq!(node.transform().decomposed().0, mesh.origin, "{file}");
    assert!(
        reader.read_positions().unwrap().eq(mesh.positions.clone()),
        "{file}"
    );
    assert!(indices.eq(mesh.triangles.concat()), "{file}");
    assert!(normals.eq(mesh.normals.clone()), "{file}");
    assert!(tangents.eq(mesh.tangents.clone()), "{file}");
    assert!(
        colors.into_iter().flatten().eq(mesh.colors.clone()),
        "{file}"
    );
    assert!(uvs == mesh.uvs, "{file}");
}

fn texels(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut texels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut texels).unwrap();
    texels
}

#[test]
fn tiles_made_on_many_threads_equal_the_files_of_the_same_seed() {
    let project = Project::new(&[("a", LEVEL)]);
    project.expect("build --seed 5", 0, "");
    let mut options = TerrainOptions::default();
    options.seed = Some(5);
    let terrain = options.parse(LEVEL).unwrap();
    assert_eq!(terrain.tiles(), [2, 2]);

    let check_tile = |x, z| {
        let tile = terrain.tile(x, z).unwrap();
        let file = |ending: &str| format!("assets/terrain/a/a_x{x}_z{z}{ending}");
        assert!(tile.lods[1].error > 0.0 && tile.lods[1].error <= 1.0);
        let meshes = [
            (".glb", tile.lods.first()),
            ("_lod1.glb", tile.lods.get(1)),
            ("_collider.glb", tile.collider.as_ref()),
            ("_water.glb", tile.water.as_ref()),
            ("_roads.glb", tile.roads.as_ref()),
            ("_roads_collider.glb", tile.roads_collider.as_ref()),
        ];
        for (ending, mesh) in meshes {
            let file = file(ending);
            assert_eq!(mesh.is_some(), project.path(&file).exists(), "{file}");
            if let Some(mesh) = mesh {
                assert_same_mesh(mesh, &project.bytes(&file), &file);
            }
        }
        assert!(tile.splat_maps[0].concat() == texels(&project.bytes(&file("_splat0.png"))));
        let placements = serde_json::to_string(&tile.placements).unwrap();
        assert!(placements == project.text(&file("_scatter.json")));
        usize::from(tile.roads.is_some())
    };
    let tiles_with_roads: usize = std::thread::scope(|scope| {
        let threads =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| scope.spawn(move || check_tile(x, z)));
        threads.map(|thread| thread.join().unwrap()).iter().sum()
    });
    assert!(tiles_with_roads >= 2);
    assert!(matches!(terrain.tile(2, 0), Err(Error::Usage(_))));
}

#[test]
fn a_seed_on_the_command_line_builds_and_draws_what_that_seed_in_the_recipe_does() {
    let flagged = Project::new(&[("a", LEVEL)]);
    let written = Project::new(&[("a", &LEVEL.replace("seed: 1", "seed: 5"))]);
    flagged.expect("build --seed 5", 0, "");
    written.expect("build", 0, "");
    assert!(flagged.assets() == written.assets());
    flagged.expect("build --check --seed 5", 0, "");
    flagged.expect("build --check", 1, "`seed`");

    flagged.expect("preview a --view map --width 64 --seed 5", 0, "");
    written.expect("preview a --view map --width 64", 0, "");
    assert!(flagged.bytes("a_preview.png") == written.bytes("a_preview.png"));
}

#[test]
fn a_point_has_the_height_normal_material_and_water_of_its_plane() {
    // The ground is y = 3x/4 - 12, so its normal is (-0.6, 0.8, 0).
    let shore = Terrain::parse(
        r#"Grid(
            size: (64, 64), control: Heights([[-12, 36], [-12, 36]]), levels: 5,
            water: (sea_level: 0),
            holes: [Circle(center: (50, 50), radius: 5)],
            materials: [
                (name: "sand", color: (200, 190, 140)),
                (name: "grass", color: (90, 120, 60), mask: Height(above: 10)),
            ],
        )"#,
    )
    .unwrap();
    assert_eq!(shore.height(21.0, 7.5), Some(3.75));
    assert_eq!(shore.height(64.0, 64.0), Some(36.0));
    let normal = shore.normal(21.0, 7.5).unwrap();
    for (found, expected) in normal.into_iter().zip([-0.6, 0.8, 0.0]) {
        assert!((found - expected).abs() < 1e-6, "{normal:?}");
    }
    assert_eq!(shore.material(21.0, 7.5), Some("sand"));
    assert_eq!(shore.material(41.0, 7.5), Some("grass"));
    assert_eq!(shore.water_depth(5.0, 7.5), Some(8.25));
    assert_eq!(shore.water_depth(21.0, 7.5), Some(0.0));
    for [x, z] in [[50.0, 50.0], [-0.1, 5.0], [5.0, 64.1], [f32::NAN, 5.0]] {
        assert_eq!(shore.height(x, z), None);
    }
}

#[test]
fn a_lake_is_as_deep_as_its_level_lies_over_its_bed() {
    let terrain = Terrain::parse(&LEVEL.replace("depth: 3", "depth: 3, level: 20")).unwrap();
    let depth = terrain.water_depth(181.0, 79.0).unwrap();
    assert!((terrain.height(181.0, 79.0).unwrap() + depth - 20.0).abs() < 1e-4);
    assert!(depth > 2.0);
}

#[test]
fn warnings_have_their_place_in_the_recipe() {
    let terrain = Terrain::parse(&hill("holes: [Circle(center: (900, 0), radius: 1)]")).unwrap();
    let [warning] = terrain.warnings() else {
        panic!("{:?}", terrain.warnings())
    };
    let shown = warning.to_string();
    assert!(
        shown.contains("opens nothing") && shown.contains("recipe:"),
        "{shown}"
    );
}

/// Notes the tasks that it hears of, and can stop at the first.
#[derive(Default)]
struct Listener {
    tasks: Mutex<Vec<String>>,
    stops: bool,
    has_heard: AtomicBool,
}

impl Observer for Listener {
    fn event(&self, event: Event) {
        if let Event::Task { task, .. } = event {
            self.tasks.lock().unwrap().push(task);
            self.has_heard.store(true, Ordering::Relaxed);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.stops && self.has_heard.load(Ordering::Relaxed)
    }
}

#[test]
fn a_builds_cache_spares_the_landscape_whose_progress_is_shown_without_it() {
    let project = Project::new(&[("a", LEVEL)]);
    project.expect("build", 0, "");
    let grows = |cache| {
        let listener = Listener::default();
        let mut options = TerrainOptions::default();
        options.cache = cache;
        options.observer = Some(&listener);
        let height = options.parse(LEVEL).unwrap().height(9.0, 9.0);
        let tasks = listener.tasks.into_inner().unwrap();
        (tasks.contains(&"landscape".into()), height)
    };
    let (has_grown, height) = grows(None);
    assert!(has_grown);
    assert_eq!(grows(Some(project.path(".orogen-cache"))), (false, height));
}

#[test]
fn a_terrain_and_a_tile_can_be_cancelled() {
    let listener = Listener {
        stops: true,
        ..Listener::default()
    };
    let mut options = TerrainOptions::default();
    options.observer = Some(&listener);
    assert!(matches!(options.parse(LEVEL), Err(Error::Cancelled)));

    let terrain = Terrain::parse(LEVEL).unwrap();
    assert!(matches!(
        terrain.tile_unless(0, 0, &|| true),
        Err(Error::Cancelled)
    ));
    assert!(terrain.tile(0, 0).is_ok());
}
