//! What a stage yields besides heights, in terms that any stage can use.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_mask::Bore;
use orogen_validate::Problem;
use orogen_work::Cancelled;

use crate::stage::Site;
use crate::transect::Transect;

/// How something that is built meets the ground, its meshes and those who walk on it.
#[derive(Debug, Default)]
pub struct Structure {
    /// Space that must be clear. A cell whose ground passes through it becomes a hole.
    pub holes: Vec<Bore>,
    /// Lines that can be walked over or under the ground, and are entered only at their ends.
    pub passages: Vec<Vec<Vec3>>,
    /// Lines whose cells every mesh of the ground keeps as they are.
    pub locked_edges: Vec<[Vec2; 2]>,
    /// Where later stages must leave the ground as this one has made it.
    pub contacts: Contacts,
}

/// Points that should lie on the finished ground.
#[derive(Debug, Default)]
pub struct Contacts {
    /// Those outside the terrain do not count.
    pub points: Vec<Vec3>,
    /// What a warning calls the thing that they belong to.
    pub noun: &'static str,
    /// What that warning advises.
    pub help: &'static str,
}

impl Contacts {
    /// A warning if one is buried or afloat. The site's ground is the finished one.
    pub fn check(&self, site: Site) -> Result<Option<Problem>, Cancelled> {
        if self.points.is_empty() {
            return Ok(None);
        }
        let lattice = site.ground.lattice();
        let terrain = lattice.rect(lattice.whole());
        let tolerance = 1.0 + lattice.spacing().max_element() / 4.0;
        let places: Vec<Vec2> = self.points.iter().map(|point| point.xz()).collect();
        let ground = site
            .evaluation
            .query(&Transect::new(site.ground, &places))?;

        let pairs = self.points.iter().zip(ground.iter());
        let gaps = pairs.map(|(point, ground)| (point.xz(), (ground - point.y).abs()));
        let counted = gaps.filter(|&(at, gap)| gap > tolerance && terrain.contains(at));
        let Some((at, gap)) = counted.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Ok(None);
        };
        let message = format!(
            "at ({:.0}, {:.0}) the finished ground is {gap:.1} m off this {}",
            at.x, at.y, self.noun
        );
        Ok(Some(site.at.warning(message, self.help)))
    }
}
