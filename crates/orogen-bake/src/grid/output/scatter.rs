//! The placements of each scatter rule, prop and row, as JSON or in binary.

mod props;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Lattice, Openings, Rect};
use orogen_export::placements;
use orogen_mask::{Holes, KnownWeights};
use orogen_placement::{Obstacles, Placement, Scatter, Scattering, fit_rules};
use orogen_recipe::PlacementFormat;
use orogen_road::Ribbons;
use orogen_solid::Solids;
use orogen_stage::PropInstance;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::draping::{DrapedTile, Draping, Foot};
use super::floors::Floors;
use super::kind::{Output, OutputKind, Outputs, Scope};
use super::roads::ribbons;
use crate::description::{DataFile, Entry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;
use props::{PropGround, Props};

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: None,
    is_in_tile: true,
};

/// The least rise of the normal of a face of a road that things stand on.
const PAVING_RISE: f64 = 0.5;

type PlacementsByName = BTreeMap<String, Vec<Placement>>;

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let rules = &grid.recipe.scatter;
    let placers = grid.recipe.placers().len();
    if placers == 0 {
        return Ok(Vec::new());
    }
    let obstacles = Obstacles::new(&grid.stack, &grid.scene);
    let fitted = fit_rules(rules, grid.lattice(), &grid.scene, &obstacles);
    let asks_for_roads = |rule: &Scatter| {
        let mask = rule.mask.as_ref();
        mask.is_some_and(|mask| !mask.asked_roads().is_empty())
    };
    let is_scattered_on_roads = rules.iter().any(asks_for_roads);
    let needs_roads = is_scattered_on_roads || placers > rules.len();
    Ok(vec![Box::new(Placements {
        rules: rules.iter().map(|it| it.name.clone()).zip(fitted).collect(),
        caves: rules
            .iter()
            .filter_map(|it| Some((it.name.clone(), it.cave.clone()?)))
            .collect(),
        solids: grid.solids.clone(),
        models: models(grid),
        props: Props::new(&grid.stack),
        holes: Arc::clone(&grid.holes),
        draping: Draping::new(grid, evaluation)?,
        roads: needs_roads.then(|| ribbons(grid, evaluation)).transpose()?,
        is_scattered_on_roads,
        format: grid.recipe.output.placements,
    })])
}

fn models(grid: &Terrain) -> BTreeMap<String, String> {
    let placed = grid.recipe.placed().into_iter();
    let hashed =
        placed.filter_map(|(_, name, model)| Some((name.into(), grid.models.contents(model?))));
    hashed.collect()
}

struct Placements {
    /// Each with its name.
    rules: Vec<(String, Scattering)>,
    /// The cave of each rule that has one, by that one's name.
    caves: BTreeMap<String, String>,
    solids: Option<Arc<Solids>>,
    /// A hash of the model of each name that has one.
    models: BTreeMap<String, String>,
    props: Props,
    holes: Arc<Holes>,
    draping: Option<Draping>,
    /// The roads' meshes, if anything may stand on them.
    roads: Option<Arc<Ribbons>>,
    is_scattered_on_roads: bool,
    format: PlacementFormat,
}

impl Output for Placements {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![self.data_file(part).file]
    }

    fn margin(&self) -> Option<u32> {
        let of_rules = self.rules.iter().map(|(_, rule)| rule.margin());
        let of_meshes = self.draping.as_ref().map(Draping::margin);
        of_rules.chain([self.holes.margin()]).chain(of_meshes).max()
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let mut fingerprint = self.props.fingerprint(part, &self.holes);
        for (name, rule) in &self.rules {
            fingerprint = fingerprint
                .with(&(name, self.caves.get(name)))
                .with_part(&rule.fingerprint(part.window));
        }
        if let Some(draping) = &self.draping {
            fingerprint = fingerprint.with_part(&draping.fingerprint(part));
        }
        if let Some((roads, rect)) = self.roads_under(part, &self.props.on(part)) {
            let faces = roads.fingerprint(rect).with(&self.is_scattered_on_roads);
            fingerprint = fingerprint.with_part(&faces);
        }
        match self.holes.near(part.window) {
            Some(near) => fingerprint.with(&near),
            None => fingerprint,
        }
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let placed = self.place(part, ground)?;
        let mut data = self.data_file(part);
        sink.file(&data.file, &mut |out| match self.format {
            PlacementFormat::Json => Ok(serde_json::to_writer(out, &placed)?),
            PlacementFormat::Binary => {
                let lists = placed.iter().map(|(name, list)| (&**name, &**list));
                out.write_all(&placements::encode(part.origin(), lists))
            }
        })?;
        data.count = Some(placed.values().map(|list| list.len() as u64).sum());
        data.names = self.rules.iter().map(|(name, _)| name.clone()).collect();
        let props: Vec<String> = placed
            .into_keys()
            .filter(|it| !data.names.contains(it))
            .collect();
        data.names.extend(props);
        Ok(Entry::Data(vec![data]))
    }

    fn shows_from_afar(&self) -> bool {
        true
    }

    fn distant_fingerprint(&self, part: &Part) -> Fingerprint {
        let of_rules = self.rules.iter().map(|(name, _)| name.as_str());
        let names = of_rules.chain(self.props.on(part).into_iter().map(|it| &*it.name));
        Fingerprint::default().with(&Vec::from_iter(names.map(|name| self.models.get(name))))
    }

    fn add_to_distant(
        &self,
        part: &Part,
        ground: Ground,
        distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let mut scattered = match distant.placements.take() {
            Some(scattered) => scattered,
            None => self.scatter(part, &heights, ground.cancel)?,
        };
        scattered.retain(|name, _| !self.caves.contains_key(name));
        let mut instances = self.props.on(part);
        instances.retain(|instance| instance.cave.is_none());
        let levels = DrapedTile::default();
        distant.placements = Some(self.stand(scattered, &instances, part, &levels, ground)?);
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        tile.placements = self.place(part, ground)?;
        Ok(())
    }
}

impl Placements {
    fn data_file(&self, part: &Part) -> DataFile {
        let ending = match self.format {
            PlacementFormat::Json => "scatter.json",
            PlacementFormat::Binary => "scatter.bin",
        };
        part.data_file("scatter", ending)
    }

    fn place(&self, part: &Part, ground: Ground) -> Result<PlacementsByName, Failure> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let placed = self.scatter(part, &heights, ground.cancel)?;
        (ground.distant).offer(|it| it.placements = Some(placed.clone()));
        let instances = self.props.on(part);
        if instances.is_empty() && placed.values().all(Vec::is_empty) {
            return Ok(placed);
        }
        let levels = match &self.draping {
            Some(draping) => draping.on(part, &heights, ground)?,
            None => DrapedTile::default(),
        };
        Ok(self.stand(placed, &instances, part, &levels, ground)?)
    }

    /// Stands what the rules have `placed` on some `levels`, and adds the props and rows of `instances`.
    fn stand(
        &self,
        mut placed: PlacementsByName,
        instances: &[&PropInstance],
        part: &Part,
        levels: &DrapedTile,
        ground: Ground,
    ) -> Result<PlacementsByName, Cancelled> {
        let roads = self.roads_under(part, instances);
        let pavement = roads.map(|(all, rect)| Floors::new(all.triangles(rect), PAVING_RISE));
        let pavement = pavement.unwrap_or_default();
        let under_scatter = self.is_scattered_on_roads.then_some(&pavement);
        self.stand_scatter(&mut placed, levels, under_scatter, ground.cancel)?;

        if let Some(window) = Props::window(instances, part.lattice) {
            let read = window.grown(self.holes.margin(), part.lattice.samples);
            let under_props = PropGround {
                heights: &*ground.covering(read)?,
                lattice: part.lattice,
                holes: &self.holes,
                solids: self.solids.as_deref(),
                pavement: &pavement,
                levels,
                cancel: ground.cancel,
            };
            for (name, placement) in under_props.place(instances)? {
                placed.entry(name.into()).or_default().push(placement);
            }
        }
        Ok(placed)
    }

    /// What each rule places, on the full surface or on its cave's floor.
    fn scatter(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<PlacementsByName, Cancelled> {
        let openings = self.holes.gaps(heights, part.window, cancel)?;
        let known = KnownWeights::default();
        let mut placed = BTreeMap::new();
        for (name, rule) in &self.rules {
            let mut placements = rule.place(heights, part.window, &known, cancel)?;
            if let Some((cave, solids)) = self.caves.get(name).zip(self.solids.as_ref()) {
                placements.retain_mut(|placement| {
                    let floor = solids.floor(cave, spot(placement));
                    floor.map(|floor| placement.position[1] = floor).is_some()
                });
            } else if let Some(openings) = &openings {
                placements.retain(|placement| !is_in_hole(placement, openings, part.lattice));
            }
            placed.insert(name.clone(), placements);
        }
        Ok(placed)
    }

    /// The roads, with the ground on which a tile's scatter or its `instances` may stand on them.
    fn roads_under(&self, part: &Part, instances: &[&PropInstance]) -> Option<(&Ribbons, Rect)> {
        let of_scatter = self.is_scattered_on_roads.then_some(part.window);
        let windows = Props::window(instances, part.lattice)
            .into_iter()
            .chain(of_scatter);
        let rect = windows
            .map(|it| part.lattice.rect(it))
            .reduce(Rect::union)?;
        Some((self.roads.as_deref()?, rect))
    }

    /// Moves scattered placements to the meshes, or onto a road that covers them.
    fn stand_scatter(
        &self,
        placed: &mut PlacementsByName,
        levels: &DrapedTile,
        pavement: Option<&Floors>,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        let mut feet = Vec::new();
        for (name, placements) in placed.iter_mut() {
            let is_in_cave = self.caves.contains_key(name);
            let foot = |placement: &Placement| Foot {
                at: spot(placement),
                height: placement.position[1],
                is_in_cave,
            };
            placements.retain(|it| !is_in_cave || levels.has_rock_under(foot(it)));
            feet.extend(placements.iter().map(foot));
        }
        let heights = levels.heights(&feet, cancel)?;
        for (number, placement) in placed.values_mut().flatten().enumerate() {
            let foot = feet[number];
            let road = pavement
                .filter(|_| !foot.is_in_cave)
                .and_then(|it| it.top(foot.at));
            let road = road.filter(|&top| top >= foot.height);
            let own = heights.iter().map(|level| road.unwrap_or(level[number]));
            levels.stand(placement, own);
        }
        Ok(())
    }
}

fn spot(placement: &Placement) -> Vec2 {
    Vec3::from(placement.position).xz()
}

fn is_in_hole(placement: &Placement, openings: &Openings, lattice: Lattice) -> bool {
    openings.is_open((spot(placement) / lattice.spacing()).as_uvec2())
}
