//! What caves share where they meet: daylight from one's mouth, and the sea that runs into it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Index, Rect};
use orogen_work::Cancelled;

use crate::cave::Station;
use crate::site::Site;
use crate::solid::Solid;

/// All the caves of a terrain.
pub(crate) struct CaveSystem {
    /// Those of each solid, of which only caves have any.
    pub(crate) stations: Vec<Vec<Station>>,
    /// The places at which they are open to the sky.
    openings: Vec<Vec3>,
}

impl CaveSystem {
    pub(crate) fn new(
        solids: &[Solid],
        site: Site,
        sea_level: Option<f32>,
    ) -> Result<Self, Cancelled> {
        let of_solid = |solid: &Solid| match solid {
            Solid::Cave(cave) => cave.stations(),
            Solid::Arch(_) | Solid::Crags(_) | Solid::Mesh(_) => Vec::new(),
        };
        let mut system = Self {
            stations: solids.iter().map(of_solid).collect(),
            openings: Vec::new(),
        };
        let sea = sea_level.unwrap_or(f32::MIN);
        for stations in system.stations.iter_mut().filter(|it| !it.is_empty()) {
            let plan: Vec<Vec2> = stations.iter().map(|station| station.at.xz()).collect();
            for (station, ground) in stations.iter_mut().zip(site.heights(&plan)?) {
                if station.is_open(ground) {
                    system.openings.push(station.at);
                    station.is_flooded = ground.max(station.at.y) < sea;
                }
            }
        }
        system.light();
        system.flood(sea);
        Ok(system)
    }

    fn light(&mut self) {
        let places = self.openings.iter().map(|at| Rect::around([at.xz()]));
        let index = Index::new(places.zip(0..));
        for station in self.stations.iter_mut().flatten() {
            station.light_from(&index, &self.openings);
        }
    }

    /// The sea spreads from each flooded station to those under its level that touch it.
    fn flood(&mut self, sea: f32) {
        let all = self.stations.iter_mut().flatten();
        let mut low: Vec<&mut Station> = all.filter(|it| it.at.y < sea).collect();
        let index = Index::new(low.iter().map(|it| it.surroundings()).zip(0..));
        let mut spreading: Vec<usize> = (0..low.len()).filter(|&it| low[it].is_flooded).collect();
        while let Some(number) = spreading.pop() {
            let source = *low[number];
            for (_, other) in index.entries_meeting(source.surroundings()) {
                let station: &mut Station = low[other];
                if !station.is_flooded && station.touches(source) {
                    station.is_flooded = true;
                    spreading.push(other);
                }
            }
        }
    }
}
