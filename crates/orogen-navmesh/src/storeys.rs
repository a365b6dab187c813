//! The floors of a block and its apron, as one image for each storey.

use glam::IVec2;

use crate::grid::CellRect;
use crate::mesh::Area;

/// Floors under more storeys than this are left out.
pub(crate) const MOST_STOREYS: usize = 16;

/// The first storey is under the sky, the second under that, and so on.
pub(crate) struct Storeys {
    pub(crate) rect: CellRect,
    /// The most by which the floors of neighbouring cells differ if they are joined. It is under
    /// half the agent's height, so a floor joins at most one in each cell.
    pub(crate) max_rise: f32,
    pub(crate) all: Vec<Storey>,
}

/// Each list has one value for each cell.
pub(crate) struct Storey {
    /// NaN where there is no floor. A floor that is too near an edge keeps its height.
    pub(crate) heights: Vec<f32>,
    pub(crate) marks: Vec<Mark>,
}

/// What one cell of a storey has. Of two areas, the later wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    None,
    /// Ground that can at best be stepped over.
    Steep,
    Ground,
    Road,
    Shallows,
}

/// One cell of one storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    pub(crate) storey: usize,
    pub(crate) cell: IVec2,
}

impl Mark {
    pub(crate) fn is_floor(self) -> bool {
        self >= Self::Ground
    }

    pub(crate) fn area(self) -> Option<Area> {
        match self {
            Self::None | Self::Steep => None,
            Self::Ground => Some(Area::Ground),
            Self::Road => Some(Area::Road),
            Self::Shallows => Some(Area::Shallows),
        }
    }
}

impl Storey {
    pub(crate) fn empty(rect: CellRect) -> Self {
        Self {
            heights: vec![f32::NAN; rect.area()],
            marks: vec![Mark::None; rect.area()],
        }
    }
}

impl Storeys {
    pub(crate) fn height(&self, floor: Floor) -> f32 {
        self.all[floor.storey].heights[self.rect.index(floor.cell)]
    }

    pub(crate) fn mark(&self, floor: Floor) -> Mark {
        self.all[floor.storey].marks[self.rect.index(floor.cell)]
    }

    pub(crate) fn remove(&mut self, floor: Floor) {
        self.all[floor.storey].marks[self.rect.index(floor.cell)] = Mark::None;
    }

    /// The floor that an agent steps onto in the next cell along X or Z.
    pub(crate) fn neighbour(&self, floor: Floor, direction: IVec2) -> Option<Floor> {
        let cell = floor.cell + direction;
        if !self.rect.contains(cell) {
            return None;
        }
        let (height, index) = (self.height(floor), self.rect.index(cell));
        let is_joined = |storey: &Storey| (storey.heights[index] - height).abs() <= self.max_rise;
        let storey = self.all.iter().position(is_joined)?;
        Some(Floor { storey, cell })
    }

    /// The four floors around one of a floor's corners, first row first, if all are joined. A corner
    /// has the coordinates of the last of them.
    pub(crate) fn around(&self, floor: Floor, corner: IVec2) -> Option<[Floor; 4]> {
        let towards = 2 * (corner - floor.cell) - 1;
        let (along_x, along_z) = (towards.with_y(0), towards.with_x(0));
        let beside = self.neighbour(floor, along_x)?;
        let ahead = self.neighbour(floor, along_z)?;
        let opposite = self.neighbour(beside, along_z)?;
        if self.neighbour(ahead, along_x)? != opposite {
            return None;
        }
        let mut floors = [floor; 4];
        for floor in [beside, ahead, opposite] {
            let place = floor.cell - corner + 1;
            floors[(2 * place.y + place.x) as usize] = floor;
        }
        Some(floors)
    }

    /// The height of the corner between four floors.
    pub(crate) fn mean_height(&self, floors: [Floor; 4]) -> f32 {
        let [a, b, c, d] = floors.map(|floor| self.height(floor));
        ((a + b) + (c + d)) / 4.0
    }
}

/// The places of the flags that are set. It is quick where few are.
pub(crate) fn flagged(flags: &[bool]) -> impl Iterator<Item = usize> {
    const RUN: usize = 32;
    let has_any = |(_, run): &(usize, &[bool])| run.iter().fold(false, |any, &flag| any | flag);
    let runs = flags.chunks(RUN).enumerate().filter(has_any);
    runs.flat_map(|(number, run)| {
        let places = (number * RUN..).zip(run);
        places.filter_map(|(place, &flag)| flag.then_some(place))
    })
}
