//! Baking without a file system.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::sync::Mutex;

use glam::{Vec2, Vec3};
use orogen_bake::description::Description;
use orogen_bake::{Field, Inputs, Plan, Sink, Stream, Unattended};
use orogen_core::Heights;
use orogen_recipe::{Recipe, Source};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

#[derive(Default)]
struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Sink for Memory {
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Stream) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        content(&mut bytes)?;
        self.0
            .lock()
            .unwrap()
            .insert(name.into(), bytes.into_inner());
        Ok(())
    }
}

/// A recipe, with its inputs taken from `fixtures/recipes`.
fn load(text: &str) -> (Recipe, Inputs) {
    let (recipe, _) = Source::new("t.ron", text.as_bytes())
        .recipe()
        .unwrap_or_else(|errors| panic!("{}", errors[0]));
    let inputs =
        Inputs::gather(&recipe, |path| std::fs::read(format!("{FIXTURES}/{path}"))).unwrap();
    (recipe, inputs)
}

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/recipes");

/// The name and text of each recipe in `fixtures/recipes`, which between them use every feature.
pub(crate) fn fixtures() -> BTreeMap<String, String> {
    recipes_in("recipes")
}

/// The name and text of each recipe in a folder of `fixtures`.
pub(crate) fn recipes_in(folder: &str) -> BTreeMap<String, String> {
    let entries = std::fs::read_dir(format!("{FIXTURES}/../{folder}")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let recipes = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
    recipes
        .map(|path| {
            (
                path.file_stem().unwrap().display().to_string(),
                std::fs::read_to_string(path).unwrap(),
            )
        })
        .collect()
}

pub(crate) fn field(text: &str) -> Field {
    let (recipe, inputs) = load(text);
    Field::of(&recipe, &inputs, &Unattended).unwrap()
}

/// The outputs of a terrain called `t`.
#[derive(PartialEq)]
pub(crate) struct Baked {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    pub(crate) description: Description,
}

pub(crate) fn bake(text: &str) -> Baked {
    let ((recipe, inputs), sink) = (load(text), Memory::default());
    let plan = Plan::new("t", &recipe, &inputs).unwrap();
    let plan = plan.prepare(&Unattended).unwrap();
    let all: Vec<usize> = (0..plan.jobs().len()).collect();
    let entries = Mutex::new(BTreeMap::new());
    let done = |job, entry| {
        entries.lock().unwrap().insert(job, entry);
    };
    plan.run(&all, &sink, &done).unwrap();
    let entries = entries.into_inner().unwrap().into_values().collect();
    let description = plan.describe(entries, &|_| 0).unwrap();
    let files = sink.0.into_inner().unwrap();
    let mut promised: Vec<&String> = plan.jobs().iter().flat_map(|job| &job.files).collect();
    promised.sort();
    assert!(files.keys().eq(promised), "{:?}", files.keys());
    Baked { files, description }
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

impl Baked {
    pub(crate) fn model(&self, file: &str) -> Model {
        let glb = gltf::Gltf::from_slice(&self.files[file]).unwrap();
        let node = glb.nodes().next().unwrap();
        let primitive = node.mesh().unwrap().primitives().next().unwrap();
        let reader = primitive.reader(|_| glb.blob.as_deref());
        let origin = Vec3::from(node.transform().decomposed().0);
        let indices: Vec<usize> = reader
            .read_indices()
            .unwrap()
            .into_u32()
            .map(|index| index as usize)
            .collect();
        Model {
            positions: reader
                .read_positions()
                .unwrap()
                .map(|at| origin + Vec3::from(at))
                .collect(),
            normals: reader
                .read_normals()
                .into_iter()
                .flatten()
                .map(Vec3::from)
                .collect(),
            tangents: reader.read_tangents().into_iter().flatten().collect(),
            uvs: (0..)
                .map_while(|set| {
                    Some(
                        reader
                            .read_tex_coords(set)?
                            .into_f32()
                            .map(Vec2::from)
                            .collect(),
                    )
                })
                .collect(),
            colors: reader
                .read_colors(0)
                .into_iter()
                .flat_map(|colors| colors.into_rgb_f32())
                .map(Vec3::from)
                .collect(),
            triangles: indices.as_chunks().0.to_vec(),
            index_bytes: primitive.indices().unwrap().size(),
        }
    }

    pub(crate) fn embedded_image(&self, file: &str) -> Vec<u8> {
        let glb = gltf::Gltf::from_slice(&self.files[file]).unwrap();
        let view = glb.views().last().unwrap();
        pixels(&glb.blob.as_ref().unwrap()[view.offset()..][..view.length()])
    }

    pub(crate) fn floats(&self, file: &str) -> Vec<f32> {
        self.files[file]
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_le_bytes)
            .collect()
    }
}

impl Model {
    pub(crate) fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| self.positions[vertex]))
    }
}

pub(crate) fn pixels(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// All of a grid's heights.
pub(crate) fn heights(text: &str) -> Heights {
    let field = field(text);
    field.heights(field.lattice().whole())
}

/// The plane y = x / 2 on 129 by 129 samples a metre apart, with more fields.
pub(crate) fn ramp(fields: &str) -> String {
    format!("Grid(size: (128, 128), control: Heights([[0, 64], [0, 64]]), levels: 7, {fields})")
}
