//! The last stage, which lays out rows on the finished ground and beside the settled water.

use std::sync::Arc;

use orogen_core::Rect;
use orogen_mask::{Context, Mask};
use orogen_stage::{Edit, Fit, FitError, Fitted, Site, Stage, Structure};
use orogen_validate::{Place, Validator};
use orogen_work::Purpose;

use crate::pending::Pending;
use crate::row::RowLayout;

/// The locked edges that are found under one rectangle.
const EDGES_AT_A_TIME: usize = 4;

/// Lays out the rows that have no pads. It changes no height, so a draft leaves it out.
#[derive(Clone, Copy, Debug)]
pub struct Placing;

impl Stage for Placing {
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        if site.evaluation.purpose() != Purpose::Build {
            return Ok(Fit::new(Pending::Nothing));
        }
        let waters = site.scene.waters();
        let mut layout = RowLayout::new(site, &waters);
        for pending in site.ground.fits().filter_map(Fit::downcast) {
            if let Pending::Row(row) = pending
                && !row.has_pads()
            {
                layout.add(row, 0.0)?;
            }
        }
        let runs = layout.locked_edges.chunks(EDGES_AT_A_TIME);
        let slack = site.ground.lattice().spacing().max_element();
        let rects = runs.map(|run| Rect::around(run.as_flattened().iter().copied()).grown(slack));
        let locked = LockedGround(rects.collect());
        Ok(Fit {
            structure: Arc::new(Structure {
                locked_edges: layout.locked_edges,
                instances: layout.pieces,
                ..Structure::default()
            }),
            warnings: layout.warnings,
            ..Fit::new(locked)
        })
    }
}

/// Where meshes must look for the locked edges.
#[derive(Debug)]
struct LockedGround(Vec<Rect>);

impl Fitted for LockedGround {
    fn footprint(&self) -> Vec<Rect> {
        self.0.clone()
    }

    fn near(self: Arc<Self>, _rect: Rect) -> Option<Arc<dyn Edit>> {
        None
    }
}
