//! A project in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) const OUT: &str = "assets/terrain";

/// A small grid, with more fields.
pub(crate) fn hill(fields: &str) -> String {
    let control = "Heights([[0, 1, 0], [2, 9, 1], [0, 3, 0]])";
    format!("Grid(size: (64, 64), control: {control}, levels: 4, {fields})")
}

/// A [`hill`] with a coast, a house, a fence, a cave, paint, scatter, cover and a navmesh.
pub(crate) fn dressed_hill(seed: u32) -> String {
    hill(&format!(
        r#"seed: {seed}, displace: (amplitude: 0.5), water: (sea_level: 0.6),
        layers: [
            Coast(cliff: 1, beach: 4),
            Prop(name: "inn", model: House, at: (30, 24), pad: true),
            Row(name: "pen", model: Fence, points: [(20, 40), (44, 42)]),
        ],
        solids: [Cave(points: [(8, -9, 30), (50, -10, 30)], width: 4)],
        materials: [(name: "a", color: (1, 2, 3)), (name: "b", color: (9, 9, 9))],
        scatter: [(name: "rock", model: Boulder, density: 60, scale: (0.2, 0.4))],
        cover: [(name: "grass", model: Tuft, density: 900)],
        paint: [(material: "b", points: [(4, 40), (60, 44)], radius: 3)],
        output: (tile: 16, color: Splat, placements: Binary, navmesh: ())"#
    ))
}

/// A 16-bit grey PNG of 2×2 pixels, the last of which has this value.
pub(crate) fn png(last: u16) -> Vec<u8> {
    let pixels = [0, 0, 0, last].map(u16::to_be_bytes);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_depth(png::BitDepth::Sixteen);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    bytes
}

pub(crate) fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn new(recipes: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in recipes {
            project.save(name, text);
        }
        project
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn save(&self, terrain: &str, text: &str) {
        self.write(&format!("pipeline/{terrain}.ron"), text);
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Replaces some words wherever they stand in a file.
    pub(crate) fn replace(&self, name: &str, from: &str, to: &str) {
        self.write(name, self.text(name).replace(from, to));
    }

    pub(crate) fn remove(&self, name: &str) {
        let path = self.path(name);
        if path.is_dir() {
            fs::remove_dir_all(path).unwrap();
        } else {
            fs::remove_file(path).unwrap();
        }
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orogen"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env("NO_COLOR", "1");
        command
    }

    /// Runs a command that must exit with `code` and say `words`, and returns all that it said.
    #[track_caller]
    pub(crate) fn expect(&self, line: &str, code: i32, words: &str) -> String {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{said}");
        assert!(said.contains(words), "`{words}` is not in:\n{said}");
        said
    }

    /// Runs a command that must succeed, and returns its JSON messages of one kind.
    #[track_caller]
    pub(crate) fn events(&self, line: &str, kind: &str) -> Vec<Value> {
        let said = self.expect(&format!("{line} --message-format json"), 0, "");
        said.lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .filter(|event| event["event"] == kind)
            .collect()
    }

    pub(crate) fn manifest(&self, terrain: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{OUT}/{terrain}/{terrain}.json"))).unwrap()
    }

    /// Edits a manifest, and gives it the checksum that Orogen would.
    pub(crate) fn forge_manifest(&self, terrain: &str, from: &str, to: &str) {
        let name = format!("{OUT}/{terrain}/{terrain}.json");
        let text = self.text(&name).replace(from, to);
        let (body, _) = text.split_once(",\n  \"checksum\"").unwrap();
        let checksum = &blake3::hash(body.as_bytes()).to_hex()[..32];
        let forged = format!("{body},\n  \"checksum\": \"{checksum}\"\n}}\n");
        self.write(&name, forged);
    }

    /// Copies a folder of the repository, with all below it, into the project.
    pub(crate) fn copy(&self, folder: &str, to: &str) {
        for (name, path) in files_below(&repository().join(folder)) {
            self.write(&format!("{to}/{name}"), fs::read(path).unwrap());
        }
    }

    /// The hash of every file in the asset folder, hidden ones too.
    pub(crate) fn assets(&self) -> BTreeMap<String, blake3::Hash> {
        self.survey(|path| blake3::hash(&fs::read(path).unwrap()))
    }

    pub(crate) fn times(&self) -> BTreeMap<String, SystemTime> {
        self.survey(|path| path.metadata().unwrap().modified().unwrap())
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.survey(|_| ()).into_keys().collect()
    }

    /// The assets that a first build of the same recipes gives.
    pub(crate) fn clean_assets(&self) -> BTreeMap<String, blake3::Hash> {
        let other = Self::new(&[]);
        let output = other
            .command("build --pipeline")
            .arg(self.path("pipeline"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        other.assets()
    }

    fn survey<T>(&self, read: impl Fn(&Path) -> T) -> BTreeMap<String, T> {
        files_below(&self.path(OUT))
            .into_iter()
            .map(|(name, path)| (name, read(&path)))
            .collect()
    }
}

/// The path of every file below a folder, by its name from there with forward slashes.
fn files_below(folder: &Path) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder).into_iter().flatten() {
        if entry.file_type().is_file() {
            let relative = entry.path().strip_prefix(folder).unwrap();
            let name = relative.display().to_string().replace('\\', "/");
            files.insert(name, entry.into_path());
        }
    }
    files
}
