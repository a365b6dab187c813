//! Baking without a file system.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor};
use std::sync::Mutex;

use glam::{Vec2, Vec3};
use orogen_bake::description::{Description, Entry};
use orogen_bake::{Cancel, Evaluation, Failure, Inputs, Plan, Prepared, Sink, Terrain, WriteSeek};
use orogen_core::{Heights, Window};
use orogen_recipe::{Recipe, SourceFile};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

/// The outputs of a terrain called `t`.
#[derive(PartialEq)]
pub(crate) struct Baked {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    pub(crate) description: Description,
}

pub(crate) fn bake(text: &str) -> Baked {
    let (recipe, inputs) = load(text);
    bake_with(&recipe, &inputs)
}

pub(crate) fn bake_with(recipe: &Recipe, inputs: &Inputs) -> Baked {
    let prepared = prepare(recipe, inputs).unwrap();
    let jobs = prepared.jobs();
    let all: Vec<usize> = (0..jobs.len()).collect();
    let Outputs { files, entries } = run(&prepared, &all).unwrap();

    let mut promised: Vec<&String> = jobs.iter().flat_map(|job| &job.files).collect();
    promised.sort();
    assert!(files.keys().eq(promised), "{:?}", files.keys());

    let entries = entries.into_values().collect();
    let bytes = |file: &str| files[file].len() as u64;
    let description = prepared.describe(entries, &bytes).unwrap();
    Baked { files, description }
}

pub(crate) fn prepare<'a>(recipe: &'a Recipe, inputs: &'a Inputs) -> Result<Prepared<'a>, Failure> {
    Plan::new("t", recipe, inputs)?.prepare(&Evaluation::default())
}

/// What some jobs made.
pub(crate) struct Outputs {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// By the index of the job.
    pub(crate) entries: BTreeMap<usize, Entry>,
}

pub(crate) fn run(prepared: &Prepared, jobs: &[usize]) -> Result<Outputs, Failure> {
    let sink = Memory::default();
    let entries = Mutex::new(BTreeMap::new());
    let done = |job, entry| {
        entries.lock().unwrap().insert(job, entry);
    };
    prepared.run(jobs, &sink, &done)?;
    let entries = entries.into_inner().unwrap();
    assert!(entries.keys().eq(jobs), "{:?}", entries.keys());
    Ok(Outputs {
        files: sink.0.into_inner().unwrap(),
        entries,
    })
}

#[derive(Default)]
struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Sink for Memory {
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn WriteSeek) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        content(&mut bytes)?;
        let mut files = self.0.lock().unwrap();
        files.insert(name.into(), bytes.into_inner());
        Ok(())
    }
}

pub(crate) fn field(text: &str) -> Terrain {
    let (recipe, inputs) = load(text);
    Terrain::new(&recipe, &inputs, &Evaluation::default()).unwrap()
}

pub(crate) fn window_of(terrain: &Terrain, window: Window) -> Heights {
    terrain.heights(window, Cancel::NEVER).unwrap()
}

/// All of a grid's heights.
pub(crate) fn heights(text: &str) -> Heights {
    let field = field(text);
    window_of(&field, field.lattice().whole())
}

/// A recipe, with its inputs taken from `fixtures/recipes`.
pub(crate) fn load(text: &str) -> (Recipe, Inputs) {
    let read = |path: &str| fs::read(format!("{FIXTURES}/recipes/{path}"));
    let (recipe, _) = SourceFile::new("t.ron", text.as_bytes())
        .resolve(|path| Ok(SourceFile::new(path, &read(path)?)))
        .recipe()
        .unwrap_or_else(|errors| panic!("{}", errors[0]));
    let inputs = Inputs::gather(&recipe, read).unwrap();
    (recipe, inputs)
}

/// The plane y = x / 2 on 129 by 129 samples a metre apart, with more fields.
pub(crate) fn ramp(fields: &str) -> String {
    format!("Grid(size: (128, 128), control: Heights([[0, 64], [0, 64]]), levels: 7, {fields})")
}

/// The name and text of each recipe in `fixtures/recipes`, which between them use every feature.
pub(crate) fn fixtures() -> BTreeMap<String, String> {
    recipes_in("recipes")
}

/// The name and text of each recipe in a folder of `fixtures`.
pub(crate) fn recipes_in(folder: &str) -> BTreeMap<String, String> {
    let mut recipes = BTreeMap::new();
    for entry in fs::read_dir(format!("{FIXTURES}/{folder}")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            let name = path.file_stem().unwrap().display().to_string();
            recipes.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    recipes
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

impl Baked {
    pub(crate) fn model(&self, file: &str) -> Model {
        self.primitives(file).swap_remove(0)
    }

    pub(crate) fn primitives(&self, file: &str) -> Vec<Model> {
        Model::read(&self.files[file])
    }

    /// The pixels of the last image that a mesh names.
    pub(crate) fn image_of(&self, file: &str) -> Vec<u8> {
        let glb = gltf::Gltf::from_slice(&self.files[file]).unwrap();
        let gltf::image::Source::Uri { uri, .. } = glb.images().last().unwrap().source() else {
            panic!("{file} embeds an image");
        };
        pixels(&self.files[uri])
    }

    pub(crate) fn json(&self, file: &str) -> serde_json::Value {
        serde_json::from_slice(&self.files[file]).unwrap()
    }

    pub(crate) fn floats(&self, file: &str) -> Vec<f32> {
        let (words, _) = self.files[file].as_chunks();
        words.iter().copied().map(f32::from_le_bytes).collect()
    }
}

/// A GLB's contents, in world coordinates.
pub(crate) struct Model {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) tangents: Vec<[f32; 4]>,
    pub(crate) uvs: Vec<Vec<Vec2>>,
    pub(crate) colors: Vec<Vec3>,
    pub(crate) triangles: Vec<[usize; 3]>,
    pub(crate) index_bytes: usize,
}

impl Model {
    /// One for each primitive.
    fn read(bytes: &[u8]) -> Vec<Self> {
        let glb = gltf::Gltf::from_slice(bytes).unwrap();
        let node = glb.nodes().next().unwrap();
        let (translation, _, _) = node.transform().decomposed();
        let primitives = node.mesh().unwrap().primitives();
        let read = |primitive| Self::of_primitive(&glb, &primitive, translation.into());
        primitives.map(read).collect()
    }

    fn of_primitive(glb: &gltf::Gltf, primitive: &gltf::Primitive, origin: Vec3) -> Self {
        let reader = primitive.reader(|_| glb.blob.as_deref());

        let positions = reader.read_positions().unwrap();
        let normals = reader.read_normals().into_iter().flatten();
        let colors = reader.read_colors(0).map(|colors| colors.into_rgb_f32());
        let mut uvs = Vec::new();
        while let Some(set) = reader.read_tex_coords(uvs.len() as u32) {
            uvs.push(set.into_f32().map(Vec2::from).collect());
        }
        let indices = reader.read_indices().unwrap().into_u32();
        let indices: Vec<usize> = indices.map(|index| index as usize).collect();
        Self {
            positions: positions.map(|at| origin + Vec3::from(at)).collect(),
            normals: normals.map(Vec3::from).collect(),
            tangents: reader.read_tangents().into_iter().flatten().collect(),
            uvs,
            colors: colors.into_iter().flatten().map(Vec3::from).collect(),
            triangles: indices.as_chunks().0.to_vec(),
            index_bytes: primitive.indices().unwrap().size(),
        }
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| self.positions[vertex]))
    }
}

/// Holds a number to less than `tolerance` from the one that is expected.
#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    let is_near = (found - expected).abs() < tolerance;
    assert!(is_near, "{found} is not within {tolerance} of {expected}");
}

/// The normal of a triangle, twice as long as its area.
pub(crate) fn area_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// A position in a form that compares exactly and sorts.
pub(crate) fn bits(position: &Vec3) -> [u32; 3] {
    position.to_array().map(f32::to_bits)
}

pub(crate) fn pixels(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// The message with which a valid recipe is refused when it is fitted.
pub(crate) fn refusal(text: &str) -> String {
    let (recipe, inputs) = load(text);
    match prepare(&recipe, &inputs) {
        Err(Failure::Recipe(problem)) => problem.message,
        _ => panic!("it was not refused: {text}"),
    }
}
