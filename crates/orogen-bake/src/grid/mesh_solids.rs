//! The triangles of a grid's `Mesh` solids, from mesh files and from `Mesh` recipes.

use std::cell::RefCell;
use std::io;

use glam::Vec3;
use orogen_import::{extension, mesh};
use orogen_recipe::{Diagnostic, Grid, Place, Problem, Recipe, SourceFile, beside, first_error};
use orogen_solid::{MeshSolid, Triangles};
use orogen_work::Cancel;

use crate::inputs::Inputs;
use crate::job::Failure;
use crate::mesh::MeshPlan;
use crate::name::Name;

/// A recipe is subdivided no further than to so many triangles, which is finer than its voxels.
const REFINED_TRIANGLES: usize = 1 << 17;

pub(super) fn load(recipe: &Grid, inputs: &Inputs) -> Result<Triangles, Problem> {
    let mut all = Triangles::new();
    for (number, at, solid) in recipe.mesh_solids() {
        let triangles = triangles(solid, &at.field("path"), inputs)?;
        solid.check_size(&triangles, &at)?;
        all.insert(number, triangles.into());
    }
    Ok(all)
}

/// The other files that the file at `path` needs, if it is a recipe. `read` gives those that exist.
pub(crate) fn recipe_files(path: &str, read: &dyn Fn(&str) -> Option<Vec<u8>>) -> Vec<String> {
    if extension(path) != "ron" {
        return Vec::new();
    }
    let asked = RefCell::new(Vec::new());
    let note_and_read = |file: &str| {
        asked.borrow_mut().push(file.to_owned());
        read(file).ok_or(io::ErrorKind::NotFound.into())
    };
    if let Ok(recipe @ Recipe::Mesh(_)) = parse(path, &note_and_read) {
        // Whoever fetches them reports one that is missing.
        let _ = Inputs::gather(&recipe, |file| note_and_read(&beside(path, file)));
    }
    let mut files = asked.into_inner();
    files.retain(|file| file != path);
    files
}

fn triangles(solid: &MeshSolid, at: &Place, inputs: &Inputs) -> Result<Vec<[Vec3; 3]>, Problem> {
    let path = &solid.path;
    let Some(file) = solid.file() else {
        return refined(path, inputs).map_err(|cause| {
            let line = cause
                .location
                .map(|it| format!(", line {} of `{}`", it.line, it.file));
            let message = format!(
                "cannot use `{path}`: {}{}",
                cause.message,
                line.unwrap_or_default()
            );
            at.error(message, cause.help.unwrap_or_default())
        });
    };
    let read = |bytes: &[u8]| mesh::read(&file, bytes, &|path| inputs.bytes(path));
    let faces = inputs.decode(path, at, read)?.faces;
    Ok(faces
        .iter()
        .map(|face| face.map(|it| it.position))
        .collect())
}

fn refined(path: &str, inputs: &Inputs) -> Result<Vec<[Vec3; 3]>, Diagnostic> {
    let read = |file: &str| {
        inputs
            .find(file)
            .map(Vec::from)
            .ok_or(io::ErrorKind::NotFound.into())
    };
    let recipe = parse(path, &read)?;
    let Recipe::Mesh(mesh) = &recipe else {
        let help = "name a recipe that starts with `Mesh(`";
        return Err(Diagnostic::error("it is no `Mesh` recipe").with_help(help));
    };
    let make = || -> Result<_, Failure> {
        let own = Inputs::gather(&recipe, |file| read(&beside(path, file)))?;
        let (images, _) = own.images(recipe.inputs())?;
        MeshPlan::new(Name::of_terrain(path), mesh, &own, &images)?
            .refine(REFINED_TRIANGLES, Cancel::NEVER)
    };
    let mesh = make().map_err(|failure| match failure {
        Failure::Recipe(problem) => Diagnostic::error(problem.message).with_help(problem.help),
        Failure::Sink(_) | Failure::Cancelled => {
            unreachable!("it writes nothing, and is never cancelled")
        }
    })?;
    let corners = |triangle: &[u32; 3]| triangle.map(|it| mesh.positions()[it as usize]);
    Ok(mesh.triangles().iter().map(corners).collect())
}

/// `read` takes paths from the grid's folder, as `path` is.
fn parse(path: &str, read: &dyn Fn(&str) -> io::Result<Vec<u8>>) -> Result<Recipe, Diagnostic> {
    let open = |file: &str| Ok(SourceFile::new(file, &read(file)?));
    let source = open(path).map_err(|error: io::Error| Diagnostic::error(error.to_string()))?;
    let source = source.resolve(|part| open(&beside(path, part)));
    source
        .recipe()
        .map(|(recipe, _)| recipe)
        .map_err(first_error)
}
