//! What a grid's manifest says of its design.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Centreline, CentrelineKind, Stream, Waters};
use orogen_road::{RoadPart, Roadway};
use orogen_stage::{Feature, Fit, FrozenGround};

use super::road_materials::RoadMaterials;
use super::terrain::Terrain;
use crate::description::{Description, LakeEntry, Pad, PlacementEntry, Way};

/// A description without any of the files.
pub(crate) fn outline(grid: &Terrain) -> Description {
    let lattice = grid.stack.lattice();
    let control_points = grid.control_points.iter();
    let mut description = Description {
        kind: "grid".into(),
        resolution: Some(grid.stack.region().size().into()),
        spacing: Some(lattice.spacing().into()),
        tile_cells: grid.recipe.output.tile,
        sea_level: grid.recipe.sea_level(),
        control_points: control_points.map(|&point| point.into()).collect(),
        materials: grid.untinted_materials(),
        placements: PlacementEntry::all(grid),
        cover: grid.cover_rules(),
        navmesh: grid.recipe.output.navmesh,
        ..Description::default()
    };
    let waters = grid.scene.waters();
    add_waters(&mut description, &waters);
    for fit in grid.stack.fits() {
        add_feature(&mut description, fit, &waters, grid.stack.frozen());
    }
    add_road_materials(&mut description.ways, &grid.road_materials);
    if let Some(region) = grid.region() {
        keep_what_meets(&mut description, region);
    }
    description
}

/// A way, a lake or a pad that reaches into `region` is kept whole.
fn keep_what_meets(description: &mut Description, region: Rect) {
    let enters = |way: &Way| {
        let mut segments = way.points.windows(2);
        segments.any(|ends| ground_under(ends).grown(way.width / 2.0).meets(region))
    };
    let meets = |outline: &[[f32; 3]]| ground_under(outline).meets(region);
    let is_inside = |&[x, _, z]: &[f32; 3]| region.contains(Vec2::new(x, z));
    description.ways.retain(enters);
    description.lakes.retain(|lake| meets(&lake.outline));
    description.pads.retain(|pad| meets(&pad.outline));
    description.control_points.retain(is_inside);
}

fn ground_under(points: &[[f32; 3]]) -> Rect {
    Rect::around(points.iter().map(|&[x, _, z]| Vec2::new(x, z)))
}

fn add_road_materials(ways: &mut [Way], materials: &RoadMaterials) {
    let roads = ways
        .iter_mut()
        .filter(|way| way.kind == CentrelineKind::Road);
    for (road, way) in roads.enumerate() {
        let [paving, masonry] =
            [RoadPart::Paving, RoadPart::Masonry].map(|it| materials.get(road, it));
        way.surface = paving.surface_name();
        way.tint = way.surface.is_some().then(|| paving.factor.into());
        way.masonry = masonry.surface_name().filter(|_| !way.spans.is_empty());
    }
}

fn add_waters(description: &mut Description, waters: &Waters) {
    let lakes = waters.lakes().iter();
    description
        .lakes
        .extend(lakes.map(|lake| describe_lake(lake)));
    let streams = waters.streams().iter();
    for stream in streams.filter(|stream| stream.drawn.is_none()) {
        description.ways.push(describe_stream(stream));
    }
}

fn add_feature(description: &mut Description, fit: &Fit, waters: &Waters, frozen: &FrozenGround) {
    let Some(feature) = &fit.feature else {
        return;
    };
    match feature {
        Feature::Pad {
            name,
            outline,
            level,
            ..
        } => {
            let middle = Rect::around(outline.iter().copied()).center();
            let level = frozen.height(middle).unwrap_or(*level);
            description.pads.push(Pad {
                name: name.clone(),
                outline: outline.iter().map(|at| [at.x, level, at.y]).collect(),
            });
        }
        Feature::Line { .. } | Feature::Water(_) => {}
        Feature::Way { centreline, levels } => {
            let rivers = describe_river(centreline, waters);
            if !rivers.is_empty() {
                return description.ways.extend(rivers);
            }
            let mut way = describe_way(centreline, levels);
            if let Some(road) = Roadway::of(fit) {
                way.spans.clone_from(&road.spans);
                way.report = Some(road.report);
            }
            description.ways.push(way);
        }
    }
}

fn describe_way(centreline: &Centreline, levels: &[f32]) -> Way {
    let points = centreline.points().iter().zip(levels);
    Way {
        kind: centreline.kind(),
        name: centreline.name().map(str::to_owned),
        width: centreline.width(),
        widths: Vec::new(),
        points: points.map(|(at, &level)| [at.x, level, at.y]).collect(),
        closed: centreline.is_closed(),
        spans: Vec::new(),
        surface: None,
        tint: None,
        masonry: None,
        report: None,
    }
}

/// The water of a `River` layer, if it has any, in the order of its points.
fn describe_river(centreline: &Arc<Centreline>, waters: &Waters) -> Vec<Way> {
    let is_own = |stream: &&Arc<Stream>| {
        let drawn = stream.drawn.as_ref();
        drawn.is_some_and(|drawn| Arc::ptr_eq(&drawn.centreline, centreline))
    };
    let mut ways = Vec::new();
    for stream in waters.streams().iter().filter(is_own) {
        let mut way = Way {
            name: centreline.name().map(str::to_owned),
            widths: Vec::new(),
            ..describe_stream(stream)
        };
        if centreline.points().last() == Some(&stream.stations[0].at) {
            way.points.reverse();
        }
        ways.push(way);
    }
    ways
}

fn describe_stream(stream: &Stream) -> Way {
    let stations = stream.stations.iter();
    let widths: Vec<f32> = stations.clone().map(|station| station.width).collect();
    Way {
        kind: CentrelineKind::River,
        name: None,
        width: widths.iter().copied().fold(0.0, f32::max),
        widths,
        points: stations
            .map(|station| [station.at.x, station.level, station.at.y])
            .collect(),
        closed: false,
        spans: Vec::new(),
        surface: None,
        tint: None,
        masonry: None,
        report: None,
    }
}

fn describe_lake(lake: &orogen_mask::Lake) -> LakeEntry {
    let shore = lake.outline().iter();
    LakeEntry {
        name: lake.name.clone(),
        level: lake.level,
        outline: shore.map(|at| [at.x, lake.level, at.y]).collect(),
    }
}
