//! Feeds one reader, named by the first three bytes: `cargo fuzz run --sanitizer none readers`.

#![no_main]

use orogen_import::heights::{self, HeightFile, Nodata, Sidecars};
use orogen_import::mesh::{self, MeshFile};
use orogen_recipe::SourceFile;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((extension, bytes)) = input.split_at_checked(3) else {
        return;
    };
    let path = format!("t.{}", String::from_utf8_lossy(extension));
    match extension {
        b"ron" => read_recipe(path, bytes),
        b"obj" | b"glb" => read_mesh(path, bytes),
        b"exr" | b"jpg" | b"png" => read_pictures(path, bytes),
        _ => read_heights(path, bytes),
    }
});

fn read_recipe(path: String, bytes: &[u8]) {
    let diagnostics = match SourceFile::new(path, bytes).recipe() {
        Ok((_, warnings)) => warnings,
        Err(errors) => errors,
    };
    for diagnostic in diagnostics {
        assert!(!diagnostic.to_string().is_empty());
    }
}

fn read_mesh(path: String, bytes: &[u8]) {
    let file = MeshFile {
        path,
        ..MeshFile::default()
    };
    let model = mesh::read(&file, bytes, &|_| &[1; 256]).unwrap_or_default();
    for corner in model.faces.iter().flatten() {
        assert!(corner.position.is_finite());
    }

    let control = HeightFile {
        path: file.path,
        resample: Some((9, 7)),
        nodata: Some(Nodata::Nearest),
        ..HeightFile::default()
    };
    if let Ok((heights, _)) = heights::read_surface(&control, bytes, &|_| &[1; 256]) {
        assert!(heights.values().iter().all(|height| height.is_finite()));
    }
}

fn read_pictures(path: String, bytes: &[u8]) {
    if let Ok((image, _)) = heights::read_image(&path.as_str().into(), bytes) {
        assert!(image.values().iter().all(|grey| (0.0..=1.0).contains(grey)));
    }
    let file = HeightFile {
        path,
        ..HeightFile::default()
    };
    for choice in heights::choices(&file, bytes) {
        assert!(choice.range[0] <= choice.range[1]);
    }
    read_heights(file.path, bytes);
}

fn read_heights(path: String, bytes: &[u8]) {
    let has_sidecars = !Sidecars::paths(&path).is_empty();
    // What stands before a zero byte is both the `.hdr` and the `.prj`.
    let (sidecar, bytes) = match bytes.iter().position(|&byte| byte == 0) {
        Some(end) if has_sidecars => (Some(&bytes[..end]), &bytes[end + 1..]),
        _ => (None, bytes),
    };
    let fills = [Nodata::Nearest, Nodata::Smooth];
    let file = HeightFile {
        sidecars: Sidecars::of(&path, |_| sidecar),
        path,
        range: Some((0.0, 1.0)),
        nodata: Some(fills[bytes.len() % 2]),
        ..HeightFile::default()
    };
    if let Ok((heights, _)) = heights::read(&file, bytes) {
        assert!(heights.values().iter().all(|height| height.is_finite()));
    }
}
