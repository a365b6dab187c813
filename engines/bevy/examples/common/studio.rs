//! An app that draws without a window. It needs a graphics driver, and Mesa's software Vulkan will do.

use std::sync::mpsc;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

/// Add the rest, and then call [`start`].
pub(crate) fn app(assets: AssetPlugin) -> App {
    let windows = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let rendering = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(assets)
        .set(windows)
        .set(rendering)
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

/// Gives an image for a camera to draw to.
pub(crate) fn start(app: &mut App, size: UVec2, format: TextureFormat) -> Handle<Image> {
    app.finish();
    app.cleanup();
    let target = Image::new_target_texture(size.x, size.y, format, None);
    app.world_mut().resource_mut::<Assets<Image>>().add(target)
}

/// The next frame comes through the receiver, a few frames later.
pub(crate) fn order_screenshot(app: &mut App, target: &Handle<Image>) -> mpsc::Receiver<Image> {
    let (sender, receiver) = mpsc::channel();
    let keep = move |taken: On<ScreenshotCaptured>| {
        sender
            .send(taken.image.clone())
            .expect("the receiver waits")
    };
    app.world_mut()
        .spawn(Screenshot::image(target.clone()))
        .observe(keep);
    receiver
}

/// Drawing in software is slow, so `camera` draws one frame and then has no layers. Give it
/// [`RenderLayers::none`] from the start.
pub(crate) fn screenshot(app: &mut App, camera: Entity, target: &Handle<Image>) -> Image {
    app.world_mut()
        .entity_mut(camera)
        .insert(RenderLayers::default());
    let receiver = order_screenshot(app, target);
    loop {
        app.update();
        app.world_mut()
            .entity_mut(camera)
            .insert(RenderLayers::none());
        if let Ok(picture) = receiver.try_recv() {
            return picture;
        }
    }
}
