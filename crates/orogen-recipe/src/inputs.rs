//! The files that a recipe names.

use orogen_validate::{Input, Place};

use crate::schema::{Base, Control, Grid, Mesh, Recipe};

impl Recipe {
    /// The files that the recipe names.
    pub fn inputs(&self) -> Vec<Input<'_>> {
        match self {
            Self::Grid(grid) => grid.inputs(),
            Self::Mesh(mesh) => of_mesh(mesh),
            Self::Profile(profile) => profile.curve.inputs(&Place::root().field("curve")),
        }
    }
}

impl Grid {
    /// The files that it names.
    pub fn inputs(&self) -> Vec<Input<'_>> {
        let mut inputs = of_control(&self.control);
        if let Some(displace) = &self.displace {
            inputs.extend(displace.inputs(&Place::root().field("displace")));
        }
        if let Some(landscape) = &self.landscape {
            inputs.extend(landscape.inputs(&Place::root().field("landscape")));
        }
        for (_, at, mask) in self.used_masks() {
            inputs.extend(mask.inputs(&at));
        }
        for (at, stage) in self.stages() {
            inputs.extend(stage.inputs(&at));
        }
        for (_, at, mesh) in self.mesh_solids() {
            inputs.push(data_file(&at, &mesh.path));
        }
        for (at, _, model) in self.placed() {
            inputs.extend(model.and_then(|model| model.input(&at.field("model"))));
        }
        for (index, cover) in self.cover.iter().enumerate() {
            let at = Place::root().field("cover").item(index);
            inputs.extend(cover.model.input(&at.field("model")));
        }
        for (at, surface) in self.used_surfaces() {
            inputs.extend(surface.inputs(&at));
        }
        inputs
    }
}

fn of_control(control: &Control) -> Vec<Input<'_>> {
    let at = Place::root().field("control");
    match control {
        Control::File(file) => vec![data_file(&at, &file.path)],
        Control::Profile { curve, .. } => curve.inputs(&at.field("curve")),
        Control::Heights(_)
        | Control::Random { .. }
        | Control::Hills(_)
        | Control::Noise(_)
        | Control::Ifs(_)
        | Control::Growth(_)
        | Control::Continent(_) => Vec::new(),
    }
}

fn of_mesh(mesh: &Mesh) -> Vec<Input<'_>> {
    let mut inputs = match &mesh.base {
        Base::File(file) => vec![data_file(&Place::root().field("base"), &file.path)],
        Base::Inline { .. } => Vec::new(),
    };
    if let Some(displace) = &mesh.displace {
        inputs.extend(displace.inputs(&Place::root().field("displace")));
    }
    inputs
}

fn data_file<'a>(holder: &Place, path: &'a str) -> Input<'a> {
    Input {
        path,
        place: holder.field("path"),
        image: None,
    }
}
