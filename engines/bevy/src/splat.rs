//! The ground's material: Bevy's standard one, coloured by a tile's splat maps.

use bevy::asset::RenderAssetUsages;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor,
    TextureViewDimension,
};
use bevy::shader::ShaderRef;

use crate::error::Error;
use crate::manifest::MOST_MATERIALS;
use crate::model::{Texels, decode_png, tiling_sampler};
use crate::palette::Palette;

const SHADER: &str = "embedded://bevy_orogen/splat.wgsl";
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub(crate) type SplatMaterial = ExtendedMaterial<StandardMaterial, Splat>;

/// The bindings of `splat.wgsl`, which says what each holds.
#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
pub(crate) struct Splat {
    #[uniform(100)]
    paints: [Vec4; MOST_MATERIALS],
    #[uniform(100)]
    corner: Vec2,
    #[uniform(100)]
    size: Vec2,
    #[uniform(100)]
    origin: Vec3,
    #[uniform(100)]
    texture_size: f32,
    #[texture(101, dimension = "2d_array")]
    #[sampler(102)]
    weights: Handle<Image>,
    #[texture(103)]
    texture_a: Option<Handle<Image>>,
    #[texture(104)]
    texture_b: Option<Handle<Image>>,
    #[texture(105)]
    texture_c: Option<Handle<Image>>,
    #[texture(106)]
    texture_d: Option<Handle<Image>>,
    #[texture(107)]
    texture_e: Option<Handle<Image>>,
    #[texture(108)]
    texture_f: Option<Handle<Image>>,
    #[texture(109)]
    texture_g: Option<Handle<Image>>,
    #[texture(110)]
    texture_h: Option<Handle<Image>>,
}

impl Splat {
    pub(crate) fn new(weights: Handle<Image>, area: Rect, origin: Vec3, palette: &Palette) -> Self {
        let mut splat = Self {
            weights,
            corner: area.min - origin.xz(),
            size: area.size(),
            origin,
            ..default()
        };
        splat.paint(palette);
        splat
    }

    fn paint(&mut self, palette: &Palette) {
        self.paints = palette.paints;
        self.texture_size = palette.texture_size;
        [
            self.texture_a,
            self.texture_b,
            self.texture_c,
            self.texture_d,
            self.texture_e,
            self.texture_f,
            self.texture_g,
            self.texture_h,
        ] = palette.textures.clone();
    }
}

impl MaterialExtension for Splat {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn deferred_fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// Passes a changed palette on to the tiles that are already there.
pub(crate) fn repaint(
    terrains: Query<(&Palette, &Children), Changed<Palette>>,
    grounds: Query<&MeshMaterial3d<SplatMaterial>>,
    mut materials: ResMut<Assets<SplatMaterial>>,
) {
    for (palette, pieces) in &terrains {
        for ground in grounds.iter_many(pieces) {
            if let Some(mut material) = materials.get_mut(ground) {
                material.extension.paint(palette);
            }
        }
    }
}

/// A tile's splat maps as the layers of one image, if it has any.
pub(crate) fn weights(pngs: &[Vec<u8>]) -> Result<Option<Image>, Error> {
    let decoded = pngs.iter().map(|png| decode_png(png, Texels::Linear));
    let layers = decoded.collect::<Result<Vec<_>, _>>()?;
    let Some(size) = layers.first().map(Image::size) else {
        return Ok(None);
    };
    let fits = |layer: &Image| layer.size() == size && layer.texture_descriptor.format == FORMAT;
    if !layers.iter().all(fits) {
        return Err(Error::Incomplete("RGBA splat maps of one size"));
    }

    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: layers.len() as u32,
    };
    let texels: Vec<_> = layers.into_iter().filter_map(|layer| layer.data).collect();
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new(extent, TextureDimension::D2, texels.concat(), FORMAT, usage);
    // The game's textures share this sampler, so that they repeat however they were loaded.
    image.sampler = tiling_sampler();
    image.texture_view_descriptor = Some(TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2Array),
        ..default()
    });
    Ok(Some(image))
}
