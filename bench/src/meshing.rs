//! Adaptive meshes and triangle subdivision.

use std::cell::Cell;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use orogen_core::mesh::{Border, Corner, Mesh, Scheme};

use crate::measure::{Cost, at_least, at_most, call, race};
use crate::peers::Python;
use crate::project::Project;
use crate::recipes::{HEIGHTS_ONLY, world};

pub(crate) fn adaptive(orogen: &Path) -> Result<()> {
    let python = Python::install()?;
    let source = Project::new(orogen, &world(2049, HEIGHTS_ONLY))?;
    source.build(&[])?;
    let heights = source.output("t_height.r32");
    let peer_triangles = Cell::new(0.0);
    let peer = || {
        let start = Instant::now();
        peer_triangles.set(python.figure("delatin", &[&heights])?);
        Ok(Cost::since(start))
    };
    let project = Project::new(orogen, &world(2049, "output: (lods: [MaxError(0.5)])"))?;
    let [ours, peer] = race(
        3,
        [
            ("orogen, 2049² within 0.5 m", &|| project.build(&[])),
            ("pydelatin", &peer),
        ],
    )?;
    let mesh = &project.manifest()?["tiles"][0]["lods"][0];
    let our_triangles = mesh["triangles"].as_f64().context("no mesh")?;
    let growth = our_triangles / peer_triangles.get();
    at_most("times the triangles", growth, 1.05);
    at_least("times as fast", peer.seconds / ours.seconds, 10.0);
    Ok(())
}

pub(crate) fn triangles(_: &Path) -> Result<()> {
    let python = Python::install()?;
    let base = pyramid();
    let ours = || Ok(call(|| subdivide_ten_times(&base)));
    let peer = || python.figure("subdivide", &[]).map(Cost::of_time);
    let [ours, peer] = race(
        5,
        [("orogen, to 4,194,304 faces", &ours), ("trimesh", &peer)],
    )?;
    at_least("times as fast", peer.seconds / ours.seconds, 10.0);
    Ok(())
}

fn pyramid() -> Mesh {
    let vertices = [
        [0.0, 0.0, 0.0],
        [9.0, 0.0, 0.0],
        [9.0, 0.0, 9.0],
        [0.0, 0.0, 9.0],
        [4.0, 3.0, 4.0],
    ];
    let faces = [[0, 4, 1], [1, 4, 2], [2, 4, 3], [3, 4, 0]];
    let corner = |vertex: usize| Corner {
        position: vertices[vertex].into(),
        uv: None,
    };
    Mesh::weld(&faces.map(|face| face.map(corner)))
}

fn subdivide_ten_times(base: &Mesh) -> Mesh {
    let mut mesh = base.clone();
    for _ in 0..10 {
        mesh = mesh.subdivide(Scheme::Midpoint, Border::Free, |_| ());
    }
    mesh
}
