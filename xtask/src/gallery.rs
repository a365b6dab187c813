//! The manual's pictures, drawn by `orogen preview` and stored as small JPEG files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::Result;
use jpeg_encoder::{ColorType, Encoder};
use xshell::{Shell, cmd};

use crate::workspace;

const QUALITY: u8 = 84;

/// The recipes in `pipeline/styles`, which get a picture each.
const STYLES: [&str; 5] = ["mountains", "hills", "mesas", "badlands", "mix"];

/// Previews of some terrains, side by side.
struct Picture<'a> {
    name: &'a str,
    columns: usize,
    flag: &'a str,
    terrains: &'a [&'a str],
}

pub(crate) fn run(shell: &Shell, orogen: Option<PathBuf>) -> Result<()> {
    let orogen = match orogen {
        Some(path) => std::path::absolute(path)?,
        None => workspace::binary(shell)?,
    };
    let scratch = tempfile::tempdir()?;
    let midpoint = write_scheme_recipe(shell, scratch.path(), "Midpoint")?;
    let four_point = write_scheme_recipe(shell, scratch.path(), "FourPoint()")?;
    let pictures = [
        Picture {
            name: "alps",
            columns: 1,
            flag: "--width=1100",
            terrains: &["alps"],
        },
        Picture {
            name: "examples",
            columns: 3,
            flag: "--width=520",
            terrains: &["island", "canyon", "farmland"],
        },
        Picture {
            name: "schemes",
            columns: 2,
            flag: "--width=560",
            terrains: &[&midpoint, &four_point],
        },
        Picture {
            name: "shapes",
            columns: 3,
            flag: "--width=400",
            terrains: &[
                "shapes/downs",
                "shapes/ridges",
                "shapes/valley",
                "shapes/spiral",
                "shapes/massif",
                "stack",
            ],
        },
        Picture {
            name: "seeds",
            columns: 1,
            flag: "--seeds=1..6",
            terrains: &["island"],
        },
    ];
    for picture in pictures {
        draw(shell, &orogen, &picture, scratch.path())?;
    }
    for style in STYLES {
        let picture = Picture {
            name: style,
            columns: 1,
            flag: "--width=800",
            terrains: &[&format!("styles/{style}")],
        };
        draw(shell, &orogen, &picture, scratch.path())?;
    }
    Ok(())
}

/// Returns the path of the recipe.
fn write_scheme_recipe(shell: &Shell, folder: &Path, scheme: &str) -> Result<String> {
    let recipe = format!(
        "Grid(
            seed: 6,
            size: (900, 900),
            control: Random(points: (6, 6), range: (0, 170)),
            displace: (amplitude: 3),
            scheme: {scheme},
        )"
    );
    let path = folder.join(format!("{scheme}.ron"));
    shell.write_file(&path, recipe)?;
    Ok(path.display().to_string())
}

fn draw(shell: &Shell, orogen: &Path, picture: &Picture, scratch: &Path) -> Result<()> {
    let file = scratch.join("panel.png");
    let mut panels = Vec::new();
    for terrain in picture.terrains {
        cmd!(shell, "{orogen} preview {terrain} --output {file}")
            .arg(picture.flag)
            .ignore_stdout()
            .run()?;
        panels.push(Panel::read(&shell.read_binary_file(&file)?)?);
    }
    let folder = shell.create_dir("docs/images")?;
    let path = folder.join(format!("{}.jpg", picture.name));
    save(&panels, picture.columns, &path)
}

/// An RGB image.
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

    fn line(&self, y: usize) -> &[u8] {
        let length = 3 * self.width;
        &self.pixels[y * length..][..length]
    }
}

/// Lays out panels of one size in full rows.
fn save(panels: &[Panel], columns: usize, path: &Path) -> Result<()> {
    let first = &panels[0];
    let mut pixels = Vec::new();
    for row in panels.chunks(columns) {
        for y in 0..first.height {
            for panel in row {
                pixels.extend_from_slice(panel.line(y));
            }
        }
    }
    let width = u16::try_from(columns * first.width)?;
    let height = u16::try_from(panels.len() / columns * first.height)?;
    Encoder::new_file(path, QUALITY)?.encode(&pixels, width, height, ColorType::Rgb)?;
    Ok(())
}
