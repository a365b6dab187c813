//! Files made by other people's tools, against the values that GDAL, pypng, OpenEXR and trimesh
//! read.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// The terrains, and folders of them, that must build in `recipes` beside the real files. The rest of
/// its folder `ship` spells out features that Orogen does not have yet.
pub(crate) const RECIPES: [&str; 19] = [
    "bank",
    "blockout",
    "downhill",
    "island",
    "landscape",
    "level",
    "mountain",
    "painted",
    "pass",
    "ship/cave",
    "ship/coast",
    "ship/continent",
    "ship/dressed",
    "ship/painted",
    "ship/village",
    "ship/walkable",
    "survey",
    "team",
    "world",
];

struct KnownGrid {
    file: &'static str,
    options: &'static str,
    /// Columns and rows.
    resolution: [u32; 2],
    /// The lowest and the highest value.
    range: [f64; 2],
    /// The value at the top left, where it is known.
    first: Option<f64>,
}

const GRIDS: [KnownGrid; 6] = [
    KnownGrid {
        file: "panda3d_heightfield.png",
        options: "range: (0, 65535)",
        resolution: [1024, 1024],
        range: [6312.0, 63555.0],
        first: None,
    },
    KnownGrid {
        file: "olinda_dem_utm25s.tif",
        options: "",
        resolution: [111, 111],
        range: [-1.0, 88.0],
        first: Some(38.0),
    },
    KnownGrid {
        file: "jacksboro.tif",
        options: "nodata: Nearest",
        resolution: [403, 344],
        range: [236.0, 1076.0],
        first: None,
    },
    KnownGrid {
        file: "hugo_site.asc",
        options: "nodata: Nearest",
        resolution: [76, 55],
        range: [1660.0, 1711.0],
        first: None,
    },
    KnownGrid {
        file: "volcano.csv",
        options: "",
        resolution: [61, 87],
        range: [94.0, 195.0],
        first: None,
    },
    KnownGrid {
        file: "mountain1.exr",
        options: "",
        resolution: [256, 256],
        range: [0.0, 1.004875],
        first: None,
    },
];

/// A PngSuite image, its options, and the sum of its first channel's stored samples.
const SUMS: [(&str, &str, f64); 8] = [
    ("basn0g01", "range: (0, 1)", 500.0),
    ("basn0g04", "range: (0, 15)", 7168.0),
    ("basn0g08", "range: (0, 255)", 130_056.0),
    ("basn0g16", "range: (0, 65535)", 37_857_070.0),
    ("basi0g16", "range: (0, 65535)", 37_857_070.0),
    ("basn4a16", "range: (0, 65535)", 33_242_928.0),
    ("g03n0g16", "range: (0, 65535)", 44_753_466.0),
    ("basn2c08", "range: (0, 255), channel: Red", 195_840.0),
];

/// A mesh, its triangles, and its lowest and highest Y.
const MESHES: [(&str, u64, [f64; 2]); 2] = [
    ("undulating.obj", 5202, [-4.0548, 6.8138]),
    ("Mountains.gltf", 25600, [-0.0856, 0.2493]),
];

/// A file that cannot be read as it is, its options, and what the error must say.
const REFUSALS: [(&str, &str, &str); 3] = [
    ("jacksboro.tif", "", "600 "),
    ("hugo_site.asc", "", "2028 "),
    ("pngsuite/basn2c08.png", "range: (0, 255)", "channel"),
];

pub(crate) fn check(shell: &Shell, orogen: &Path, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let _inside = shell.push_dir(scratch.path());
    let project = Project {
        shell,
        orogen,
        folder,
    };
    for grid in &GRIDS {
        project.check_grid(grid).context(grid.file)?;
    }
    for (name, options, sum) in SUMS {
        project.check_sum(name, options, sum).context(name)?;
    }
    for (file, triangles, range) in MESHES {
        project.check_mesh(file, triangles, range).context(file)?;
    }
    for (file, options, words) in REFUSALS {
        project.check_refusal(file, options, words).context(file)?;
    }
    println!("Every real file reads to its known values.");
    Ok(())
}

/// A project in the shell's current folder, with one terrain that reads a real file.
struct Project<'a> {
    shell: &'a Shell,
    orogen: &'a Path,
    /// Holds the real files.
    folder: &'a Path,
}

impl Project<'_> {
    fn check_grid(&self, grid: &KnownGrid) -> Result<()> {
        let manifest = self.build_grid(grid.file, grid.options)?;
        let resolution = &manifest["resolution"];
        ensure!(*resolution == Value::from(grid.resolution), "{resolution}");
        check_range(&manifest, grid.range)?;
        if let Some(first) = grid.first {
            ensure!(self.heights()?[0] == first, "the top left is wrong");
        }
        Ok(())
    }

    fn check_sum(&self, name: &str, options: &str, sum: f64) -> Result<()> {
        self.build_grid(&format!("pngsuite/{name}.png"), options)?;
        let found: f64 = self.heights()?.iter().sum();
        ensure!(found == sum, "the sum is {found}");
        Ok(())
    }

    fn check_mesh(&self, file: &str, triangles: u64, range: [f64; 2]) -> Result<()> {
        let path = self.folder.join(file);
        let recipe = format!("Mesh(base: File(path: {path:?}), stop: Levels(0))");
        let manifest = self.build(&recipe)?;
        let tiles = &manifest["tiles"];
        ensure!(tiles[0]["lods"][0]["triangles"] == triangles, "{tiles}");
        check_range(&manifest, range)
    }

    fn check_refusal(&self, file: &str, options: &str, words: &str) -> Result<()> {
        let Err(error) = self.build_grid(file, options) else {
            bail!("it was not refused");
        };
        ensure!(error.to_string().contains(words), "{error}");
        Ok(())
    }

    fn build_grid(&self, file: &str, options: &str) -> Result<Value> {
        let path = self.folder.join(file);
        self.build(&format!(
            "Grid(
                size: (1, 1),
                control: File(path: {path:?}, {options}),
                levels: 0,
                output: (lods: [], heightmaps: [R32]),
            )"
        ))
    }

    /// Returns the manifest.
    fn build(&self, recipe: &str) -> Result<Value> {
        let Self { shell, orogen, .. } = self;
        shell.write_file("pipeline/t.ron", recipe)?;
        let output = cmd!(shell, "{orogen} build")
            .quiet()
            .ignore_status()
            .output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{errors}");
        let manifest = shell.read_file("assets/terrain/t/t.json")?;
        Ok(serde_json::from_str(&manifest)?)
    }

    /// The heights of the grid that was built last.
    fn heights(&self) -> Result<Vec<f64>> {
        let path = "assets/terrain/t/t_height.r32";
        let bytes = self.shell.read_binary_file(path)?;
        let (words, _) = bytes.as_chunks();
        let heights = words.iter().map(|&word| f32::from_le_bytes(word));
        Ok(heights.map(f64::from).collect())
    }
}

fn check_range(manifest: &Value, [low, high]: [f64; 2]) -> Result<()> {
    let bounds = &manifest["bounds"];
    for (end, expected) in [("min", low), ("max", high)] {
        let found = bounds[end][1].as_f64().context("it has no bounds")?;
        ensure!((found - expected).abs() < 1e-4, "the bounds are {bounds}");
    }
    Ok(())
}
