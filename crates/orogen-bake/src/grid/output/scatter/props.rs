//! The props and the pieces of rows on one tile, each at its height on every level of detail.

use glam::Vec2;
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_mask::Holes;
use orogen_placement::{Contacts, Placement};
use orogen_solid::Solids;
use orogen_stage::{Anchor, PropInstance, Stack};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use crate::grid::output::draping::{DrapedTile, Foot};
use crate::grid::output::floors::Floors;
use crate::grid::part::Part;

/// A deck lies within so many metres of the height at a prop's origin, and this grade from there.
const DECK_STEP: f32 = 0.2;
const DECK_GRADE: f32 = 0.5;

/// All that the stages stand on a terrain.
pub(super) struct Props {
    stack: Stack,
    instances: Vec<PropInstance>,
    /// The number of each, under its origin.
    index: Index<usize>,
}

/// What the props of one tile stand on.
#[derive(Clone, Copy)]
pub(super) struct PropGround<'a> {
    /// They hold [`Props::window`], and the holes' margin.
    pub(super) heights: &'a Heights,
    pub(super) lattice: Lattice,
    pub(super) holes: &'a Holes,
    pub(super) solids: Option<&'a Solids>,
    pub(super) pavement: &'a Floors,
    pub(super) levels: &'a DrapedTile,
    pub(super) cancel: Cancel<'a>,
}

impl Props {
    pub(super) fn new(stack: &Stack) -> Self {
        let instances: Vec<PropInstance> = stack.instances().cloned().collect();
        let origin = |it: &PropInstance| Rect::around([home(it, stack.lattice())]);
        Self {
            stack: stack.clone(),
            index: Index::new(instances.iter().map(origin).zip(0..)),
            instances,
        }
    }

    /// Those of a tile, in order. Its far sides belong to the next, unless the world ends there.
    pub(super) fn on(&self, part: &Part) -> Vec<&PropInstance> {
        let rect = part.lattice.rect(part.window);
        let is_last = part.window.end.cmpeq(part.lattice.samples);
        let is_own = |it: &&PropInstance| (home(it, part.lattice).cmplt(rect.max) | is_last).all();
        let near = self.index.meeting(rect).into_iter();
        near.map(|it| &self.instances[it]).filter(is_own).collect()
    }

    /// The samples that some instances stand on, if there are any.
    pub(super) fn window(instances: &[&PropInstance], lattice: Lattice) -> Option<Window> {
        let cell = lattice.spacing().max_element();
        let under = |it: &&PropInstance| it.footprint.bounds().union(Rect::around([it.at]));
        let rect = instances.iter().map(under).reduce(Rect::union)?;
        Some(lattice.window(rect.grown(cell)))
    }

    /// Covers the instances of a tile, and the ground and the holes under them.
    pub(super) fn fingerprint(&self, part: &Part, holes: &Holes) -> Fingerprint {
        let instances = self.on(part);
        let Some(window) = Self::window(&instances, part.lattice) else {
            return Fingerprint::default();
        };
        let read = window.grown(holes.margin(), part.lattice.samples);
        let ground = self.stack.fingerprint(read);
        ground.with(&(instances, holes.near(window)))
    }
}

/// The point of the terrain that decides an instance's tile.
fn home(instance: &PropInstance, lattice: Lattice) -> Vec2 {
    let world = lattice.rect(lattice.whole());
    instance.at.clamp(world.min, world.max)
}

impl PropGround<'_> {
    /// The placement of each instance that no hole displaces.
    pub(super) fn place<'a>(
        self,
        instances: &[&'a PropInstance],
    ) -> Result<Vec<(&'a str, Placement)>, Cancelled> {
        let mut standing = Vec::new();
        for &instance in instances {
            let contacts = self.contacts(instance);
            if !(instance.avoids_holes && self.has_hole_under(instance, &contacts)?) {
                standing.push((instance, contacts));
            }
        }
        let mut feet = Vec::new();
        for (instance, contacts) in &standing {
            feet.extend(contacts.points.iter().map(|&at| self.foot(instance, at)));
        }
        let levels = self.levels.heights(&feet, self.cancel)?;

        let mut first = 0;
        let mut placed = Vec::new();
        for (instance, contacts) in standing {
            let own = first..first + contacts.points.len();
            first = own.end;
            let levels = levels.iter().map(|level| &level[own.clone()]);
            placed.push((&*instance.name, self.placement(instance, &contacts, levels)));
        }
        Ok(placed)
    }

    fn foot(self, instance: &PropInstance, at: Vec2) -> Foot {
        let floor = |at| self.solids?.floor(instance.cave.as_deref()?, at);
        let floor = floor(at).or_else(|| floor(instance.at));
        Foot {
            at,
            height: floor.unwrap_or_else(|| self.height(at)),
            is_in_cave: floor.is_some(),
        }
    }

    /// `levels` has the ground's heights at the contacts, on each level of detail.
    fn placement<'a>(
        self,
        instance: &PropInstance,
        contacts: &Contacts,
        levels: impl Iterator<Item = &'a [f32]>,
    ) -> Placement {
        let on_deck = self.deck(instance).and_then(|deck| {
            let heights = contacts.points.iter().map(|&at| deck(at));
            contacts.resting_height(heights).or(deck(instance.at))
        });
        let on_ground = |level: &[f32]| contacts.resting_height(level.iter().copied().map(Some));
        let height = |level| match instance.anchor {
            Anchor::Fixed { height, .. } => height,
            Anchor::Surface { lift, .. } => lift + on_deck.or(on_ground(level)).unwrap_or(0.0),
        };
        let orientation = match instance.anchor {
            Anchor::Fixed { orientation, .. } => orientation,
            Anchor::Surface { .. } => contacts.orientation,
        };
        let mut placement = Placement {
            position: [instance.at.x, 0.0, instance.at.y],
            rotation: instance.rotation,
            scale: instance.scale,
            orientation: orientation.map(|it| it.to_array()),
            variation: instance.variation,
            heights: Default::default(),
        };
        self.levels.stand(&mut placement, levels.map(height));
        placement
    }

    fn contacts(self, instance: &PropInstance) -> Contacts {
        let align = match instance.anchor {
            Anchor::Surface { align, .. } => align,
            Anchor::Fixed { .. } => 0.0,
        };
        let deck = self.deck(instance);
        let surface = |at| match &deck {
            Some(deck) => deck(at).or(deck(instance.at)).unwrap_or(0.0),
            None => self.height(at),
        };
        Contacts::new(instance, align, self.lattice, surface)
    }

    /// The height of the road that an instance's origin is on, wherever that road is.
    fn deck(self, instance: &PropInstance) -> Option<impl Fn(Vec2) -> Option<f32>> {
        let origin = instance.at;
        let top = self.pavement.top(origin)?;
        let is_same_road = move |at: Vec2, height: f32| {
            (height - top).abs() <= DECK_STEP + DECK_GRADE * at.distance(origin)
        };
        let deck = move |at| self.pavement.top(at).filter(|&it| is_same_road(at, it));
        (instance.cave.is_none() && top >= self.height(origin)).then_some(deck)
    }

    fn has_hole_under(
        self,
        instance: &PropInstance,
        contacts: &Contacts,
    ) -> Result<bool, Cancelled> {
        let window = self.lattice.window(instance.footprint.bounds());
        let openings = self.holes.gaps(self.heights, window, self.cancel)?;
        let cell = |&at: &Vec2| (at / self.lattice.spacing()).as_uvec2();
        let mut cells = contacts.points.iter().map(cell);
        Ok(openings.is_some_and(|openings| cells.any(|cell| openings.is_open(cell))))
    }

    fn height(self, at: Vec2) -> f32 {
        self.heights.on_surface(at / self.lattice.spacing())
    }
}
