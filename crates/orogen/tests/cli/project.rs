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
    format!(
        "Grid(size: (64, 64), control: Heights([[0, 1, 0], [2, 9, 1], [0, 3, 0]]), levels: 4, {fields})"
    )
}

/// A 16-bit grey PNG of 2×2 pixels, the last of which has this value.
pub(crate) fn png(last: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder
        .write_header()
        .unwrap()
        .write_image_data([0, 0, 0, last].map(u16::to_be_bytes).as_flattened())
        .unwrap();
    bytes
}

pub(crate) fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn new(recipes: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        recipes
            .iter()
            .for_each(|(name, text)| project.save(name, text));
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

    pub(crate) fn remove(&self, name: &str) {
        fs::remove_file(self.path(name))
            .or_else(|_| fs::remove_dir_all(self.path(name)))
            .unwrap();
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orogen"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("NO_COLOR", "1");
        command
    }

    /// Runs a command that must exit with `code` and say `words`, and returns all that it said.
    #[track_caller]
    pub(crate) fn expect(&self, line: &str, code: i32, words: &str) -> String {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(code) && said.contains(words),
            "{}:\n{said}",
            output.status
        );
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
        self.write(
            &name,
            format!(
                "{body},\n  \"checksum\": \"{}\"\n}}\n",
                &blake3::hash(body.as_bytes()).to_hex()[..32]
            ),
        );
    }

    /// Copies a folder of the repository, with all below it, into the project.
    pub(crate) fn copy(&self, folder: &str, to: &str) {
        let from = repository().join(folder);
        for file in WalkDir::new(&from)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                &format!(
                    "{to}/{}",
                    file.path().strip_prefix(&from).unwrap().display()
                ),
                fs::read(file.path()).unwrap(),
            );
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
        let status = other
            .command("build --pipeline")
            .arg(self.path("pipeline"))
            .output()
            .unwrap()
            .status;
        assert!(status.success());
        other.assets()
    }

    fn survey<T>(&self, read: impl Fn(&Path) -> T) -> BTreeMap<String, T> {
        let out = self.path(OUT);
        let name = |path: &Path| {
            path.strip_prefix(&out)
                .unwrap()
                .display()
                .to_string()
                .replace('\\', "/")
        };
        let files = WalkDir::new(&out)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files
            .map(|entry| (name(entry.path()), read(entry.path())))
            .collect()
    }
}
