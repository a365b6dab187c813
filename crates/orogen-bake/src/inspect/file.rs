//! What an input file holds, and a recipe to start from.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use orogen_core::mesh::Mesh;
use orogen_import::heights::{self, Choice, HeightFile, Raster, Sidecars};
use orogen_import::mesh::{self, ImportedMesh, MeshFile, Up};
use orogen_import::{Fault, extension};

use super::choices::likeliest;
use super::inspection::Inspection;
use super::starter;

/// Inspects a height or mesh file. `read` takes `path`, as a recipe would write it, or one beside
/// it.
pub fn input(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Inspection, Fault> {
    if mesh::is_mesh(path) {
        return mesh_file(path, bytes, read);
    }
    height_file(path, bytes, read)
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
    let decode = |sheet: &HeightFile| {
        let described = sheet.with_sidecars(|path| read(path).ok());
        heights::decode(&described, &read(&sheet.path)?)
    };
    let join = |file: &HeightFile| heights::join(file, paths, decode);
    let of_first_sheet = || {
        let bytes = paths.first().and_then(|path| read(path).ok());
        heights::choices(&file, &bytes.unwrap_or_default())
    };
    let (raster, choices) = likeliest(&file, join, of_first_sheet)?;
    Ok(describe(pattern, &raster, choices))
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
    let mut file = MeshFile {
        path: path.into(),
        up: Up::Y,
    };
    let mut model = mesh::read(&file, bytes, &companion)?;
    if seems_z_up(path, &model) {
        file.up = Up::Z;
        model = mesh::read(&file, bytes, &companion)?;
    }
    let base = Mesh::weld(&model.faces);
    if base.triangles().is_empty() {
        return Err(Fault {
            message: "it has no faces".into(),
            help: "export at least one triangle with three different corners".into(),
        });
    }

    let (min, max) = model.bounds();
    let size = (max - min).xz().as_dvec2();
    Ok(Inspection {
        size: Some(size.into()),
        range: Some([min.y, max.y]),
        triangles: Some(base.triangles().len() as u64),
        notes: Some(model.conversion().into_iter().collect()),
        recipe: Some(starter::mesh(&file, &base, size)),
        ..Inspection::default()
    })
}

/// Whether a mesh that was read with Y up shows far more of itself along Z, as ground does from
/// above. glTF prescribes Y, so there it also takes a Y that can only be a northing.
fn seems_z_up(path: &str, model: &ImportedMesh) -> bool {
    let has_far_y = model.origin.is_some_and(|origin| origin.y != 0.0);
    if extension(path) != "obj" && !has_far_y {
        return false;
    }
    let mut seen_along = DVec3::ZERO;
    for face in &model.faces {
        let [a, b, c] = face.map(|corner| corner.position.as_dvec3());
        seen_along += (b - a).cross(c - a).abs();
    }
    seen_along.z > 1.5 * seen_along.y && seen_along.z > seen_along.x
}

fn height_file(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Inspection, Fault> {
    let file = HeightFile {
        path: path.into(),
        sidecars: Sidecars::of(path, read),
        ..HeightFile::default()
    };
    let decode = |file: &HeightFile| heights::decode(file, bytes);
    let (raster, choices) = likeliest(&file, decode, || heights::choices(&file, bytes))?;
    Ok(describe(path, &raster, choices))
}

fn describe(path: &str, raster: &Raster, choices: Option<Vec<Choice>>) -> Inspection {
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
        choices,
        notes: Some(notes(raster)),
        ..Inspection::default()
    };
    inspection.recipe = Some(starter::grid(path, raster, &inspection));
    inspection
}

fn notes(raster: &Raster) -> Vec<String> {
    let mut notes = raster.conversions.clone();
    notes.extend(raster.doubts.iter().map(Fault::to_string));
    notes
}
