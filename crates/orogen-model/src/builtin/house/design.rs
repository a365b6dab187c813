//! What the three houses are made of, and where their windows are.

use glam::Vec3;

/// Metres under and over the ground.
pub(super) const PLINTH_DEPTH: f32 = 2.5;
pub(super) const PLINTH_HEIGHT: f32 = 0.4;

/// Lengths are metres, and colours tint the fabrics.
pub(super) struct HouseDesign {
    /// Whether the door is in a gable.
    pub(super) has_gable_in_front: bool,
    /// The height at which the walls meet the roof.
    pub(super) eaves: f32,
    /// The roof's rise for each metre.
    pub(super) pitch: f32,
    pub(super) walling: Walling,
    /// The height of the middle of each storey's windows.
    pub(super) storeys: &'static [f32],
    /// From the middle of each long wall and of each gable wall, to the middles of its windows.
    pub(super) long_bays: &'static [f32],
    pub(super) gable_bays: &'static [f32],
    /// The bay of the front wall that has the door.
    pub(super) door: usize,
    /// Along the ridge from its middle.
    pub(super) chimney: f32,
    pub(super) plaster: Vec3,
    pub(super) tiles: Vec3,
    pub(super) timber: Vec3,
    /// Of the door and the shutters.
    pub(super) paint: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walling {
    /// With stones at the corners, and shutters.
    Plastered,
    /// Plaster between posts, rails and braces.
    HalfTimbered,
    /// Rubble under plastered gables, with shutters.
    Stone,
}

pub(super) const DESIGNS: [HouseDesign; 3] = [
    HouseDesign {
        has_gable_in_front: false,
        eaves: 3.3,
        pitch: 0.9,
        walling: Walling::Plastered,
        storeys: &[1.85],
        long_bays: &[-2.7, 0.0, 2.7],
        gable_bays: &[0.0],
        door: 1,
        chimney: 2.6,
        plaster: Vec3::new(0.92, 0.88, 0.78),
        tiles: Vec3::new(0.46, 0.155, 0.08),
        timber: Vec3::new(0.15, 0.09, 0.05),
        paint: Vec3::new(0.11, 0.24, 0.16),
    },
    HouseDesign {
        has_gable_in_front: false,
        eaves: 5.4,
        pitch: 1.0,
        walling: Walling::HalfTimbered,
        storeys: &[1.85, 4.3],
        long_bays: &[-2.6, 0.0, 2.6],
        gable_bays: &[-1.4, 1.4],
        door: 0,
        chimney: -1.6,
        plaster: Vec3::new(0.95, 0.8, 0.55),
        tiles: Vec3::new(0.34, 0.125, 0.07),
        timber: Vec3::new(0.105, 0.058, 0.032),
        paint: Vec3::new(0.34, 0.11, 0.08),
    },
    HouseDesign {
        has_gable_in_front: true,
        eaves: 3.4,
        pitch: 1.05,
        walling: Walling::Stone,
        storeys: &[1.85],
        long_bays: &[-1.7, 1.7],
        gable_bays: &[-1.45, 1.4],
        door: 1,
        chimney: 1.9,
        plaster: Vec3::new(0.9, 0.87, 0.8),
        tiles: Vec3::new(0.15, 0.16, 0.18),
        timber: Vec3::new(0.17, 0.11, 0.065),
        paint: Vec3::new(0.15, 0.26, 0.38),
    },
];
