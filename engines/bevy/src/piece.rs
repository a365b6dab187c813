//! Reads and decodes one piece, off the main thread.

use std::sync::Arc;

use bevy::prelude::*;

use crate::error::{Error, FileError};
use crate::model::{Look, Model};
use crate::scatter::Placements;
use crate::source::{Part, Source};
use crate::splat;
use crate::surface::Surface;

pub(crate) struct Piece {
    /// Where its vertices are measured from.
    pub(crate) origin: Vec3,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    /// A dry tile's water, or ground that is all hole.
    Nothing,
    /// One for each material.
    Drawn(Vec<Drawn>),
    Collider(Surface),
    Scatter(Placements),
}

pub(crate) struct Drawn {
    pub(crate) mesh: Mesh,
    pub(crate) look: Look,
    /// The splat maps, which take the place of the mesh's own colours.
    pub(crate) weights: Option<Image>,
    /// None for water and for masonry, on which nothing stands.
    pub(crate) surface: Option<Surface>,
}

pub(crate) async fn load(source: Arc<Source>, server: AssetServer) -> Result<Piece, FileError> {
    let files = &source.files;
    let mut contents = Contents {
        main: files.main.read(&server).await?,
        buffer: None,
        splats: Vec::new(),
    };
    if let Some(file) = &files.buffer {
        contents.buffer = Some(file.read(&server).await?);
    }
    for file in &files.splats {
        contents.splats.push(file.read(&server).await?);
    }
    decode(&source, contents, &server).map_err(|error| files.main.blame(error))
}

/// The bytes of a source's files.
struct Contents {
    main: Vec<u8>,
    buffer: Option<Vec<u8>>,
    splats: Vec<Vec<u8>>,
}

fn decode(source: &Source, contents: Contents, server: &AssetServer) -> Result<Piece, Error> {
    let mut origin = Vec3::ZERO;
    if source.piece.part == Part::Scatter {
        let content = Content::Scatter(Placements::parse(&contents.main)?);
        return Ok(Piece { origin, content });
    }
    let Some(model) = Model::parse(&contents.main, contents.buffer)? else {
        let content = Content::Nothing;
        return Ok(Piece { origin, content });
    };

    origin = model.origin();
    let is_collider = matches!(
        source.piece.part,
        Part::GroundCollider | Part::RoadsCollider
    );
    let content = if is_collider {
        let primitive = model.primitives().next();
        Content::Collider(model.surface(&primitive.ok_or(Error::Incomplete("triangles"))?)?)
    } else {
        let drawn = model
            .primitives()
            .map(|primitive| drawn(&model, &primitive, source, &contents.splats, server));
        Content::Drawn(drawn.collect::<Result<_, _>>()?)
    };
    Ok(Piece { origin, content })
}

fn drawn(
    model: &Model,
    primitive: &gltf::Primitive,
    source: &Source,
    splats: &[Vec<u8>],
    server: &AssetServer,
) -> Result<Drawn, Error> {
    let mut drawn = Drawn {
        mesh: model.mesh(primitive)?,
        look: model.look(primitive, &source.files.main.path, server)?,
        weights: splat::weights(splats)?,
        surface: None,
    };
    if drawn.weights.is_some() {
        drawn.mesh.remove_attribute(Mesh::ATTRIBUTE_COLOR);
        drawn.look.color = None;
    }
    let material = primitive.material();
    let is_masonry = material.name().is_some_and(|it| it.starts_with("masonry"));
    if source.piece.part != Part::Water && !is_masonry {
        drawn.surface = Some(model.surface(primitive)?);
    }
    Ok(drawn)
}
