//! The stage that levels the pads of all props and rows at once, after the layers around them.

use std::sync::Arc;

use orogen_mask::{Context, Mask};
use orogen_stage::{Fit, FitError, Site, Stage, Structure};
use orogen_validate::{Place, Validator};

use crate::pad::{PadInspector, PadRequest, Pads};
use crate::pending::Pending;
use crate::row::RowLayout;

/// Lays out the rows that have pads, and levels those and the props' pads. It takes all that have
/// come since the last stage of its kind.
#[derive(Clone, Copy, Debug)]
pub struct Grading;

impl Stage for Grading {
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let fits: Vec<&Fit> = site.ground.fits().collect();
        let is_grading = |fit: &&Fit| fit.downcast::<Pads>().is_some();
        let latest = fits.rsplit(is_grading).next().unwrap_or_default();
        let waters = site.scene.water_to_cross().cloned();
        let waters = waters.unwrap_or_else(|| site.scene.waters());

        let mut layout = RowLayout::new(site, &waters);
        let mut requests = Vec::new();
        for pending in latest.iter().filter_map(|fit| fit.downcast()) {
            match pending {
                Pending::Pad(request) => requests.push(request.clone()),
                Pending::Row(row) if row.has_pads() => {
                    requests.extend(layout.add(row)?.iter().map(|piece| PadRequest {
                        at: row.at.clone(),
                        footprint: piece.footprint,
                        level: None,
                    }));
                }
                Pending::Row(_) | Pending::Nothing => {}
            }
        }

        let pads = Pads::fit(&requests, site, &waters)?;
        let outlines = requests.iter().flat_map(|pad| pad.footprint.sides());
        Ok(Fit {
            structure: Arc::new(Structure {
                locked_edges: outlines.collect(),
                instances: layout.pieces,
                inspector: Some(Box::new(PadInspector(requests))),
                ..Structure::default()
            }),
            warnings: layout.warnings,
            ..Fit::new(pads)
        })
    }
}
