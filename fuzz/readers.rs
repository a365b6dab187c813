//! Feeds one reader, named by the first three bytes: `cargo fuzz run --sanitizer none readers`.

#![no_main]

use orogen_import::heights::{self, HeightFile, Nodata};
use orogen_import::mesh::{self, MeshFile};
use orogen_recipe::Source;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((extension, bytes)) = input.split_at_checked(3) else {
        return;
    };
    let path = format!("t.{}", String::from_utf8_lossy(extension));
    match extension {
        b"ron" => {
            let found = Source::new(path, bytes)
                .recipe()
                .map_or_else(|all| all, |(_, all)| all);
            assert!(
                found
                    .iter()
                    .all(|diagnostic| !diagnostic.to_string().is_empty())
            );
        }
        b"obj" | b"glb" => {
            let file = MeshFile {
                path,
                ..MeshFile::default()
            };
            let faces = mesh::read(&file, bytes, &|_| &[1; 256]).unwrap_or_default();
            assert!(
                faces
                    .iter()
                    .flatten()
                    .all(|corner| corner.position.is_finite())
            );
        }
        _ => {
            let (range, nodata) = (Some((0.0, 1.0)), Some(Nodata::Nearest));
            let file = HeightFile {
                path,
                range,
                nodata,
                ..HeightFile::default()
            };
            if let Ok((heights, _)) = heights::read(&file, bytes) {
                assert!(heights.values().iter().all(|height| height.is_finite()));
            }
        }
    }
});
