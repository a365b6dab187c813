//! Mesa's software Vulkan takes minutes for a frame with anisotropic filtering, so it gets none.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::content::SAMPLER_LABEL;

pub(crate) fn plugin(app: &mut App) {
    let is_llvmpipe =
        |adapter: Option<Res<RenderAdapterInfo>>| adapter.is_some_and(|it| it.driver == "llvmpipe");
    app.add_systems(Last, drop_anisotropy.run_if(is_llvmpipe));
}

/// It runs before the renderer takes the images that are new.
fn drop_anisotropy(
    mut events: MessageReader<AssetEvent<Image>>,
    mut images: ResMut<Assets<Image>>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } = *event
            && let Some(image) = images.get_mut_untracked(id)
            && let ImageSampler::Descriptor(sampler) = &mut image.sampler
            && sampler.label.as_deref() == Some(SAMPLER_LABEL)
        {
            sampler.anisotropy_clamp = 1;
        }
    }
}
