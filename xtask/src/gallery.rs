//! The manual's pictures, drawn by `orogen preview` and stored as small JPEG files.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use jpeg_encoder::{ColorType, Encoder};
use xshell::{Shell, cmd};

const QUALITY: u8 = 84;

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let (orogen, scratch) = (crate::binary(shell)?, tempfile::tempdir()?);
    let scheme = |scheme: &str| -> Result<String> {
        let shape = "seed: 6, size: (900, 900), control: Random(points: (6, 6), range: (0, 170)), displace: (amplitude: 3)";
        let path = scratch.path().join(format!("{scheme}.ron"));
        shell.write_file(&path, format!("Grid({shape}, scheme: {scheme})"))?;
        Ok(path.display().to_string())
    };
    let (midpoint, four_point) = (scheme("Midpoint")?, scheme("FourPoint()")?);
    let pictures: [(&str, usize, &str, &[&str]); 5] = [
        ("alps", 1, "--width=1100", &["alps"]),
        (
            "examples",
            3,
            "--width=520",
            &["island", "canyon", "farmland"],
        ),
        ("schemes", 2, "--width=560", &[&midpoint, &four_point]),
        (
            "shapes",
            3,
            "--width=400",
            &[
                "shapes/downs",
                "shapes/ridges",
                "shapes/valley",
                "shapes/spiral",
                "shapes/massif",
                "stack",
            ],
        ),
        ("seeds", 1, "--seeds=1..6", &["island"]),
    ];
    for (name, columns, flag, terrains) in pictures {
        let file = scratch.path().join("panel.png");
        let draw = |terrain: &&str| {
            cmd!(shell, "{orogen} preview {terrain} {flag} --output {file}")
                .ignore_stdout()
                .run()?;
            Panel::read(&shell.read_binary_file(&file)?)
        };
        let panels: Vec<Panel> = terrains.iter().map(draw).collect::<Result<_>>()?;
        save(
            &panels,
            columns,
            &shell.create_dir("docs/images")?.join(format!("{name}.jpg")),
        )?;
    }
    Ok(())
}

struct Panel {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Panel {
    fn read(png: &[u8]) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels)?;
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels,
        })
    }
}

/// Lays out panels of one size in full rows.
fn save(panels: &[Panel], columns: usize, path: &Path) -> Result<()> {
    let Panel { width, height, .. } = panels[0];
    let mut pixels = Vec::new();
    for row in panels.chunks(columns) {
        for line in 0..height {
            row.iter().for_each(|panel| {
                pixels.extend_from_slice(&panel.pixels[3 * width * line..][..3 * width])
            });
        }
    }
    Ok(Encoder::new_file(path, QUALITY)?.encode(
        &pixels,
        (columns * width) as u16,
        (panels.len() / columns * height) as u16,
        ColorType::Rgb,
    )?)
}
