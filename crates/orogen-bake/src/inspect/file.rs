//! What an input file holds, and a recipe to start from.

use std::collections::HashMap;

use glam::DVec2;
use orogen_core::mesh::Mesh;
use orogen_import::heights::{self, HeightFile, Raster};
use orogen_import::mesh::{self, MeshFile};
use orogen_import::{Fault, extension};

use super::inspection::Inspection;

/// A suggested mesh is subdivided up to so many triangles.
const SUGGESTED_TRIANGLES: u64 = 500_000;
/// A suggested grid with more samples a side is cut into tiles.
const LONGEST_UNTILED: u32 = 1025;
/// A file's highest value is taken for metres if it lies in this range.
const LIKELY_SUMMITS: std::ops::Range<f32> = 1.1..9000.0;

/// Inspects a height or mesh file. `read` takes `path`, as a recipe would write it, or one beside
/// it.
pub fn input(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Inspection, Fault> {
    match &*extension(path) {
        "obj" | "gltf" | "glb" => mesh_file(path, bytes, read),
        _ => height_file(path, bytes),
    }
}

/// Inspects the sheets at `paths`, which `pattern` matches. `read` takes each of those.
pub fn sheets(
    pattern: &str,
    paths: &[String],
    read: impl Fn(&str) -> Result<Vec<u8>, Fault>,
) -> Result<Inspection, Fault> {
    let file = HeightFile {
        path: pattern.into(),
        ..HeightFile::default()
    };
    let decode = |sheet: &HeightFile| heights::decode(sheet, &read(&sheet.path)?);
    Ok(describe(pattern, &heights::join(&file, paths, decode)?))
}

fn mesh_file(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Inspection, Fault> {
    let mut companions = HashMap::new();
    for name in mesh::companions(path, || Some(bytes.to_vec())) {
        let contents = read(&name).unwrap_or_default();
        companions.insert(name, contents);
    }
    let companion = |name: &str| companions.get(name).map_or(&[][..], Vec::as_slice);
    let file = MeshFile {
        path: path.into(),
        ..MeshFile::default()
    };
    let base = Mesh::weld(&mesh::read(&file, bytes, &companion)?.faces);

    let faces = base.triangles().len() as u64;
    let amplitude = f64::from(base.longest_edge()) / 20.0;
    let levels = (SUGGESTED_TRIANGLES / faces.max(1)).max(1).ilog(4);
    let recipe = [
        "Mesh(".into(),
        format!("    base: File(path: {path:?}),"),
        format!("    stop: Levels({levels}),"),
        format!("    displace: (amplitude: {amplitude:.3}),"),
        ")".into(),
    ];
    let (min, max) = base.into_surface(Vec::new()).bounds();
    Ok(Inspection {
        size: (faces > 0).then_some([max.x - min.x, max.z - min.z].map(f64::from)),
        range: (faces > 0).then_some([min.y, max.y]),
        triangles: Some(faces),
        recipe: Some(recipe.join("\n")),
        ..Inspection::default()
    })
}

fn height_file(path: &str, bytes: &[u8]) -> Result<Inspection, Fault> {
    let raster = heights::decode(
        &HeightFile {
            path: path.into(),
            ..HeightFile::default()
        },
        bytes,
    )?;
    Ok(describe(path, &raster))
}

fn describe(path: &str, raster: &Raster) -> Inspection {
    let samples = raster.values.window().size();
    let values = raster.values.values();
    let known = || values.iter().copied().filter(|value| !value.is_nan());
    let range = known().reduce(f32::min).zip(known().reduce(f32::max));
    let cell = raster.cell_size.map(DVec2::from);
    let cell = cell.filter(|cell| cell.is_finite() && cell.min_element() > 0.01);
    let mut inspection = Inspection {
        resolution: Some(samples.into()),
        spacing: cell.map(Into::into),
        size: cell.map(|cell| (cell * (samples - 1).as_dvec2()).into()),
        range: range.map(Into::into),
        nodata: Some(values.len() - known().count()),
        ..Inspection::default()
    };
    inspection.recipe = Some(grid_recipe(path, raster, &inspection));
    inspection
}

fn grid_recipe(path: &str, raster: &Raster, found: &Inspection) -> String {
    let samples = raster.values.window().size();
    let size = found.size.map_or((samples - 1).as_dvec2(), DVec2::from);
    let mut size_line = format!("    size: ({:.1}, {:.1}),", size.x, size.y);
    if found.size.is_none() {
        size_line += " // A guess: set the metres that it covers.";
    }

    let mut fields = format!("path: {path:?}");
    let mut notes = String::new();
    let is_no_metres = |[low, high]: [f32; 2]| low >= 0.0 && !LIKELY_SUMMITS.contains(&high);
    if raster.needs_range || found.range.is_some_and(is_no_metres) {
        fields += &format!(", range: (0, {:.0})", (size.max_element() / 8.0).ceil());
        notes += " // `range` is a guess.";
    }
    if found.nodata != Some(0) {
        fields += ", nodata: Nearest";
    }
    if matches!(&*extension(path), "raw" | "r16" | "r32") {
        notes += " // If it comes out as noise, add `byte_order: Big`.";
    }

    let mut lines = vec![
        "Grid(".into(),
        size_line,
        format!("    control: File({fields}),{notes}"),
        "    levels: 0,".into(),
    ];
    if samples.max_element() > LONGEST_UNTILED {
        lines.push("    output: (tile: 256),".into());
    }
    lines.join("\n") + "\n)"
}
