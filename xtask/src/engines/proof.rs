//! The project that every runtime is given, and `proof.json`, which says what to do with it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen::{Terrain, TerrainOptions};
use orogen_preview::viewer::{GROUNDLIGHT, HALF_FIELD, SKYLIGHT, SUNLIGHT, sun_for};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::engine_file;
use crate::workspace;

pub(super) const SIZE: [u32; 2] = [640, 360];
/// The runtimes draw in this share of the preview's light, so that nothing clips in 8 bits.
pub(super) const EXPOSURE: f32 = 0.5;
/// About the mean of the preview's sky.
const BACKGROUND: Vec3 = Vec3::new(0.42, 0.56, 0.86);
/// The preview's eye looks at a point at most so many metres over the ground.
const HIGHEST_AIM: f32 = 2.0;

/// Each looks downhill, where the preview aims straight at its target.
pub(super) const VIEWS: [View; 3] = [
    View::new("street", [345.0, 280.0], 1.7, [150.0, 281.0]),
    View::new("meadow", [436.0, 170.0], 1.7, [380.0, 290.0]),
    View::new("air", [190.0, 170.0], 60.0, [270.0, 320.0]),
];

pub(super) struct View {
    pub(super) name: &'static str,
    eye: Vec2,
    /// Metres over the ground.
    height: f32,
    toward: Vec2,
}

pub(super) struct Proof {
    /// The binary that built it.
    pub(super) orogen: PathBuf,
    /// Holds `proof.json`, `pipeline` and `assets`.
    pub(super) project: PathBuf,
}

impl Proof {
    /// Builds it anew under `target`. `village` is a recipe to draw in place of the project's own.
    pub(super) fn build(shell: &Shell, orogen: PathBuf, village: Option<PathBuf>) -> Result<Self> {
        let project = workspace::root().join("target/engines");
        let proof = Self { orogen, project };
        shell.remove_path(&proof.project)?;
        let _inside = shell.push_dir(shell.create_dir(&proof.project)?);
        let pipeline = shell.create_dir("pipeline")?;
        for recipe in shell.read_dir(engine_file("proof"))? {
            shell.copy_file(recipe, &pipeline)?;
        }
        if let Some(village) = village {
            shell.write_file("pipeline/village.ron", extension_of(&village, &pipeline)?)?;
        }
        shell
            .cmd(&proof.orogen)
            .args(["build", "village", "course"])
            .run()?;
        shell.write_file("proof.json", proof.description(shell)?.to_string())?;
        proof.preview(shell, "preview", "village")?;
        proof.preview(shell, "bare", "bare")?;
        Ok(proof)
    }

    /// The folder for the pictures that `author` draws. It exists.
    pub(super) fn pictures(&self, author: &str) -> PathBuf {
        let folder = self.project.join("pictures").join(author);
        // Whoever writes there reports a folder that is missing.
        let _ = std::fs::create_dir_all(&folder);
        folder
    }

    fn village(&self) -> Result<Terrain> {
        Ok(TerrainOptions::default().open(self.project.join("pipeline/village.ron"))?)
    }

    fn description(&self, shell: &Shell) -> Result<Value> {
        let village = self.village()?;
        let views: Result<Vec<Value>> = VIEWS.iter().map(|view| view.camera(&village)).collect();
        let course = shell.read_file("assets/terrain/course/course.json")?;
        let course: Value = serde_json::from_str(&course)?;
        let ways = course["ways"]
            .as_array()
            .context("the course has no ways")?;
        let roads = ways.iter().filter(|way| way["kind"] == "road");
        let has_bridge = |road: &Value| road["spans"][0]["kind"] == "bridge";
        ensure!(roads.clone().any(has_bridge), "the course has no bridge");
        let drive = |road: &Value| json!({ "terrain": "course", "points": road["points"] });
        Ok(json!({
            "width": SIZE[0],
            "height": SIZE[1],
            "fov_x": 2.0 * HALF_FIELD.atan().to_degrees(),
            "light": {
                "sun": EXPOSURE * SUNLIGHT,
                "sky": EXPOSURE * SKYLIGHT,
                "ground": EXPOSURE * GROUNDLIGHT,
                "background": EXPOSURE * BACKGROUND,
            },
            "views": views?,
            "drives": Vec::from_iter(roads.map(drive)),
        }))
    }

    fn preview(&self, shell: &Shell, author: &str, recipe: &str) -> Result<()> {
        let orogen = &self.orogen;
        for view in VIEWS {
            let picture = self.pictures(author).join(view.file());
            cmd!(shell, "{orogen} preview {recipe} --output {picture}")
                .arg(format!(
                    "--eye={},{},{}",
                    view.eye.x, view.eye.y, view.height
                ))
                .arg(format!("--toward={},{}", view.toward.x, view.toward.y))
                .arg(format!("--width={}", SIZE[0]))
                .quiet()
                .run()?;
        }
        Ok(())
    }
}

impl View {
    const fn new(name: &'static str, eye: [f32; 2], height: f32, toward: [f32; 2]) -> Self {
        Self {
            name,
            eye: Vec2::from_array(eye),
            height,
            toward: Vec2::from_array(toward),
        }
    }

    pub(super) fn file(&self) -> String {
        format!("{}.png", self.name)
    }

    fn camera(&self, terrain: &Terrain) -> Result<Value> {
        let over = |at: Vec2, metres: f32| {
            let ground = terrain.height(at.x, at.y).context("a view has no ground")?;
            anyhow::Ok(at.extend(ground + metres).xzy())
        };
        let position = over(self.eye, self.height)?;
        let target = over(self.toward, self.height.min(HIGHEST_AIM))?;
        ensure!(target.y <= position.y, "`{}` looks uphill", self.name);
        let sun = sun_for(self.toward - self.eye);
        Ok(json!({ "name": self.name, "position": position, "target": target, "sun": sun }))
    }
}

/// A recipe in `folder` that equals the one at `path`.
fn extension_of(path: &Path, folder: &Path) -> Result<String> {
    let relative = pathdiff::diff_paths(std::path::absolute(path)?, folder);
    let relative = relative.context("no path leads to that recipe")?;
    Ok(format!("Grid(extends: [{}])", ron::to_string(&relative)?))
}
