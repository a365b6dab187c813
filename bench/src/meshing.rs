//! Adaptive meshes and triangle subdivision.

use std::cell::Cell;
use std::path::Path;

use anyhow::{Context, Result};
use orogen_core::mesh::{Border, Corner, Mesh, Scheme};

use crate::measure::{Cost, at_least, at_most, call, race};
use crate::peers;
use crate::project::{Project, world};

pub(crate) fn adaptive(orogen: &Path) -> Result<()> {
    let (source, python) = (
        Project::new(orogen, &world(7, "output: (lods: [], heightmaps: [R32])"))?,
        peers::python()?,
    );
    source.build(&[])?;
    let project = Project::new(orogen, &world(7, "output: (lods: [MaxError(0.5)])"))?;
    let (heights, triangles) = (
        source.path("assets/terrain/t/t_height.r32"),
        Cell::new(Ok(0.0)),
    );
    let peer = || {
        Ok(call(|| {
            triangles.set(peers::figure(python("delatin", &[&heights])))
        }))
    };
    let [ours, peer] = race(
        3,
        [
            ("orogen, 2049² within 0.5 m", &|| project.build(&[])),
            ("pydelatin", &peer),
        ],
    )?;
    let count = project.manifest()?["tiles"][0]["lods"][0]["triangles"]
        .as_f64()
        .context("no mesh")?;
    at_most("times the triangles", count / triangles.into_inner()?, 1.15);
    at_least("times as fast", peer.seconds / ours.seconds, 5.0);
    Ok(())
}

pub(crate) fn triangles(_: &Path) -> Result<()> {
    let python = peers::python()?;
    let vertices = [
        [0.0, 0.0, 0.0],
        [9.0, 0.0, 0.0],
        [9.0, 0.0, 9.0],
        [0.0, 0.0, 9.0],
        [4.0, 3.0, 4.0],
    ];
    let corner = |vertex: usize| Corner {
        position: vertices[vertex].into(),
        uv: None,
    };
    let base =
        Mesh::weld(&[[0, 4, 1], [1, 4, 2], [2, 4, 3], [3, 4, 0]].map(|face| face.map(corner)));
    let ours = || {
        Ok(call(|| {
            (0..10).fold(base.clone(), |mesh, _| {
                mesh.subdivide(Scheme::Midpoint, Border::Free, |_| ())
            })
        }))
    };
    let peer = || {
        Ok(Cost {
            seconds: peers::figure(python("subdivide", &[]))?,
            megabytes: None,
        })
    };
    let [ours, peer] = race(
        5,
        [("orogen, to 4,194,304 faces", &ours), ("trimesh", &peer)],
    )?;
    at_least("times as fast", peer.seconds / ours.seconds, 10.0);
    Ok(())
}
