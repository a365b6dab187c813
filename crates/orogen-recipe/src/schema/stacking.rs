//! The order in which a grid's stages are fitted, with those that no recipe names.

use orogen_landscape::{Forecast, Settling};
use orogen_placement::{Grading, Placing};
use orogen_sculpt::layer::Layer;
use orogen_stage::Stage;
use orogen_validate::Place;

use super::grid::{Grid, items};

impl Grid {
    /// The stages that lie on the finished stack: with weathering, the shape is part of its source.
    ///
    /// The water is forecast for roads that follow other layers, and settles after them all. Pads
    /// wait for the end too, or else for the next `Keep`, so that freezing moves no ground.
    pub fn stacked_stages(&self) -> Vec<(Place, &dyn Stage)> {
        let mut stacking = Stacking {
            stages: match self.landscape {
                Some(_) => Vec::new(),
                None => self.shape_stages(),
            },
            has_water: self.water.is_some(),
            ..Stacking::default()
        };
        if let Some(water) = &self.water {
            stacking.push("water", water);
        }
        for (at, layer) in items("layers", &self.layers) {
            stacking.prepare_for(layer);
            stacking.stages.push((at, &**layer));
        }
        stacking.grade();
        if self.water.is_some() {
            stacking.push("water", &Settling);
        }
        let is_unpadded_row = |layer: &Layer| matches!(layer, Layer::Row(row) if !row.pad);
        if self.layers.iter().any(is_unpadded_row) {
            stacking.push("layers", &Placing);
        }
        stacking.stages
    }
}

/// The stages so far.
#[derive(Default)]
struct Stacking<'a> {
    stages: Vec<(Place, &'a dyn Stage)>,
    has_water: bool,
    /// Whether layers other than roads have changed the ground since the water was last found.
    is_water_stale: bool,
    /// Whether a pad waits to be levelled, and whether a row with pads waits to be laid out.
    has_waiting_pad: bool,
    has_waiting_row: bool,
}

impl<'a> Stacking<'a> {
    /// Adds the stages that must come before a layer.
    fn prepare_for(&mut self, layer: &Layer) {
        match layer {
            Layer::Prop(prop) => self.has_waiting_pad |= prop.pad,
            Layer::Row(row) => self.has_waiting_row |= row.pad,
            Layer::Road(_) => self.forecast(),
            Layer::Keep(_) => {
                self.grade();
                self.is_water_stale = true;
            }
            _ => self.is_water_stale = true,
        }
    }

    fn forecast(&mut self) {
        if self.has_water && self.is_water_stale {
            self.push("water", &Forecast);
        }
        self.is_water_stale = false;
    }

    fn grade(&mut self) {
        if self.has_waiting_row {
            self.forecast();
        }
        if self.has_waiting_row || self.has_waiting_pad {
            self.push("layers", &Grading);
        }
        (self.has_waiting_pad, self.has_waiting_row) = (false, false);
    }

    fn push(&mut self, field: &'static str, stage: &'a dyn Stage) {
        self.stages.push((Place::root().field(field), stage));
    }
}
