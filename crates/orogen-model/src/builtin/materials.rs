//! The tiling materials of built-in models. SheetVertex colours tint them.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::Window;
use orogen_texture::{Image, smoothstep, to_srgb};

use super::noise::TilingNoise;
use super::random::RandomStream;
use crate::assembly::Assembly;
use crate::builder::MeshBuilder;
use crate::model::ModelMaterial;

/// A material whose images repeat.
#[derive(Clone, Copy)]
pub(super) struct TilingMaterial {
    pub(super) number: usize,
    /// The metres that its images span.
    pub(super) size: f32,
}

/// How a tiling material is stored.
pub(super) struct Swatch {
    pub(super) name: &'static str,
    /// The texels along a side, a power of two.
    pub(super) side: u32,
    /// The metres that it spans.
    pub(super) size: f32,
    pub(super) roughness: f32,
    /// The metres that a height of 1 stands for. With none it has no normal map.
    pub(super) relief: Option<f32>,
}

impl TilingMaterial {
    /// Adds a copy with this linear colour. A strong tint belongs here and not in the vertices, whose
    /// colours Godot's compatibility renderer takes for sRGB.
    pub(super) fn tinted(self, assembly: &mut Assembly, name: &str, color: Vec3) -> Self {
        Self {
            number: assembly.add_tinted(self.number, name, color),
            ..self
        }
    }

    pub(super) fn builder(self) -> MeshBuilder {
        MeshBuilder::tiled(self.number, self.size)
    }
}

impl Swatch {
    /// Adds it, with the linear colour and the height that `paint` gives for texture coordinates.
    pub(super) fn add_to(
        self,
        assembly: &mut Assembly,
        paint: impl Fn(Vec2) -> (Vec3, f32),
    ) -> TilingMaterial {
        let window = Window::whole(UVec2::splat(self.side));
        let painted = |at: UVec2| paint((at.as_vec2() + 0.5) / self.side as f32);
        let (colors, heights): (Vec<_>, Vec<_>) = window.samples().map(painted).unzip();
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let color = Image {
            size: window.size(),
            texels: to_srgb(&colors).into_iter().map(opaque).collect(),
        };
        let normals = self.relief.map(|relief| self.normal_map(&heights, relief));
        let material = ModelMaterial {
            color_image: Some(assembly.add_image(&color)),
            normal_image: normals.map(|image| assembly.add_image(&image)),
            roughness: self.roughness,
            ..ModelMaterial::matt(self.name)
        };
        TilingMaterial {
            number: assembly.add_material(material, Some(&color)),
            size: self.size,
        }
    }

    fn normal_map(&self, heights: &[f32], relief: f32) -> Image {
        let (side, last) = (self.side, self.side - 1);
        let height = |x: u32, y: u32| heights[((y & last) * side + (x & last)) as usize];
        let steepness = 0.5 * relief * side as f32 / self.size;
        Image::from_fn(UVec2::splat(side), |UVec2 { x, y }| {
            let leftward = height(x + last, y) - height(x + 1, y);
            let downward = height(x, y + 1) - height(x, y + last);
            let normal = (steepness * Vec2::new(leftward, downward)).extend(1.0);
            let bytes = (127.5 * normal.normalize() + 128.0).as_u8vec3();
            bytes.extend(u8::MAX).into()
        })
    }
}

/// Ridges that run up a trunk, with furrows between them.
pub(super) fn bark(assembly: &mut Assembly, color: Vec3) -> TilingMaterial {
    const LICHEN: Vec3 = Vec3::new(1.15, 1.45, 1.2);
    let random = &mut RandomStream::new("bark", 0);
    let [ridges, cracks, flakes, patches, grain] = [(16, 4), (32, 8), (16, 32), (4, 4), (64, 64)]
        .map(|(columns, rows)| TilingNoise::new(columns, rows, random));
    let swatch = Swatch {
        name: "bark",
        side: 128,
        size: 0.9,
        roughness: 0.95,
        relief: Some(0.016),
    };
    swatch.add_to(assembly, |uv| {
        let flake = flakes.at(uv);
        let wavy = uv + Vec2::new(0.008 * flake, 0.0);
        let ridge = smoothstep(0.0, 0.5, (ridges.at(wavy) + 0.5 * cracks.at(wavy)).abs());
        let shade = (0.45 + 0.75 * ridge) * (1.0 + 0.15 * flake + 0.2 * grain.at(uv));
        let tint = Vec3::ONE.lerp(LICHEN, ridge * smoothstep(0.1, 0.9, patches.at(uv)));
        (color * tint * shade, ridge + 0.2 * flake)
    })
}

/// Pale wood whose grain runs along the rows.
pub(super) fn timber(assembly: &mut Assembly) -> TilingMaterial {
    let random = &mut RandomStream::new("timber", 0);
    let [bands, fibres, splits, wander] = [(2, 16), (8, 128), (4, 64), (4, 8)]
        .map(|(columns, rows)| TilingNoise::new(columns, rows, random));
    let swatch = Swatch {
        name: "timber",
        side: 128,
        size: 0.8,
        roughness: 0.85,
        relief: None,
    };
    swatch.add_to(assembly, |uv| {
        let uv = uv + Vec2::new(0.0, 0.012 * wander.at(uv));
        let split = smoothstep(0.55, 0.9, splits.at(uv));
        let shade = 0.76 + 0.1 * bands.at(uv) + 0.14 * fibres.at(uv) - 0.3 * split;
        (Vec3::splat(shade), 0.0)
    })
}

/// Speckled grey rock with cracks and spots of lichen.
pub(super) fn granite(assembly: &mut Assembly) -> TilingMaterial {
    const GREY: Vec3 = Vec3::new(0.235, 0.225, 0.205);
    const RUST: Vec3 = Vec3::new(0.23, 0.195, 0.15);
    const LICHEN: Vec3 = Vec3::new(0.33, 0.34, 0.27);
    let random = &mut RandomStream::new("granite", 0);
    let [broad, joints, lumps, spots, pits, grain] =
        [4, 4, 16, 16, 64, 256].map(|cells| TilingNoise::new(cells, cells, random));
    let swatch = Swatch {
        name: "rock",
        side: 256,
        size: 1.8,
        roughness: 0.9,
        relief: Some(0.03),
    };
    swatch.add_to(assembly, |uv| {
        let (broad, lump, pit, grain) = (broad.at(uv), lumps.at(uv), pits.at(uv), grain.at(uv));
        let joint = joints.at(uv) + 0.2 * lump + 0.05 * pit;
        let ledge = smoothstep(-0.04, 0.04, joint) * smoothstep(-0.5, 0.5, broad);
        let crack = smoothstep(0.04, 0.0, joint.abs()) * smoothstep(-0.2, 0.5, broad);
        let lichen = smoothstep(
            0.35,
            0.65,
            0.6 * spots.at(uv) - 0.4 * lump + 0.35 * pit + 0.15 * grain,
        );
        let rock = GREY.lerp(RUST, smoothstep(-0.2, 1.0, broad + 0.4 * lump));
        let shade = 1.0 + 0.12 * lump + 0.14 * pit + 0.25 * grain - 0.4 * crack;
        let height = 0.6 * lump + 0.2 * pit + 0.06 * grain + 0.5 * ledge;
        (rock.lerp(LICHEN, 0.7 * lichen) * shade, height)
    })
}
