//! Files made by other people's tools, against the values that GDAL, pypng, OpenEXR and trimesh read.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// A file, its options, its columns and rows, and its lowest and highest value.
const GRIDS: [(&str, &str, [u32; 2], [f64; 2]); 6] = [
    (
        "panda3d_heightfield.png",
        "range: (0, 65535)",
        [1024, 1024],
        [6312.0, 63555.0],
    ),
    ("olinda_dem_utm25s.tif", "", [111, 111], [-1.0, 88.0]),
    (
        "jacksboro.tif",
        "nodata: Nearest",
        [403, 344],
        [236.0, 1076.0],
    ),
    (
        "hugo_site.asc",
        "nodata: Nearest",
        [76, 55],
        [1660.0, 1711.0],
    ),
    ("volcano.csv", "", [61, 87], [94.0, 195.0]),
    ("mountain1.exr", "", [256, 256], [0.0, 1.004875]),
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

pub(crate) fn check(shell: &Shell, orogen: &Path, real: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let _inside = shell.push_dir(scratch.path());
    let build = |recipe: String| -> Result<Value> {
        shell.write_file("pipeline/t.ron", recipe)?;
        let output = cmd!(shell, "{orogen} build")
            .quiet()
            .ignore_status()
            .output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(serde_json::from_str(
            &shell.read_file("assets/terrain/t/t.json")?,
        )?)
    };
    let grid = |file: &str, options: &str| {
        let control = format!("File(path: {:?}, {options})", real.join(file));
        build(format!(
            "Grid(size: (1, 1), control: {control}, levels: 0, output: (lods: [], heightmaps: [R32]))"
        ))
    };
    let heights = || -> Result<Vec<f64>> {
        let bytes = shell.read_binary_file("assets/terrain/t/t_height.r32")?;
        Ok(bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| f32::from_le_bytes(word).into())
            .collect())
    };

    for (file, options, resolution, range) in GRIDS {
        let manifest = grid(file, options)?;
        ensure!(
            manifest["resolution"] == Value::from(resolution),
            "{file}: {}",
            manifest["resolution"]
        );
        spans(&manifest, range).context(file)?;
        ensure!(
            !file.starts_with("olinda") || heights()?[0] == 38.0,
            "{file}: the top left is wrong"
        );
    }
    for (name, options, sum) in SUMS {
        grid(&format!("pngsuite/{name}.png"), options)?;
        ensure!(
            heights()?.iter().sum::<f64>() == sum,
            "{name}: the sum is wrong"
        );
    }
    for (file, triangles, range) in MESHES {
        let manifest = build(format!(
            "Mesh(base: File(path: {:?}), stop: Levels(0))",
            real.join(file)
        ))?;
        ensure!(
            manifest["tiles"][0]["lods"][0]["triangles"] == triangles,
            "{file}: {}",
            manifest["tiles"]
        );
        spans(&manifest, range).context(file)?;
    }
    for (file, options, words) in REFUSALS {
        let error = grid(file, options)
            .err()
            .with_context(|| format!("{file} was not refused"))?;
        ensure!(error.to_string().contains(words), "{file}: {error}");
    }
    println!("Every real file reads to its known values.");
    Ok(())
}

fn spans(manifest: &Value, expected: [f64; 2]) -> Result<()> {
    let found = ["min", "max"].map(|end| manifest["bounds"][end][1].as_f64().unwrap_or(f64::NAN));
    ensure!(
        (0..2).all(|end| (found[end] - expected[end]).abs() < 1e-4),
        "heights span {found:?}"
    );
    Ok(())
}
