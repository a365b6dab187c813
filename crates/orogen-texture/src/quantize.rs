//! Few colours for an image, so that its file takes under a byte a texel.
//!
//! The colours are the leaves of a k-d tree. It grows by halving, at its mean, whichever leaf of a
//! sample of the texels has the largest squared error along one channel.

use glam::{UVec3, Vec3};

use crate::image::Image;

/// One in so many texels is in the sample. It is prime, so that it meets every column.
const SAMPLE_STRIDE: usize = 23;

/// Replaces each texel by the mean of those like it, so that at most `colors` are left.
pub(crate) fn quantize(image: &mut Image, colors: usize) {
    let sample = image.texels.iter().copied().step_by(SAMPLE_STRIDE);
    let tree = Tree::grow(sample.collect(), colors);
    let leaves: Vec<u16> = image.texels.iter().map(|texel| tree.leaf(texel)).collect();

    let mut sums = vec![(UVec3::ZERO, 0); tree.nodes.len()];
    for (texel, &leaf) in image.texels.iter().zip(&leaves) {
        let (sum, count) = &mut sums[usize::from(leaf)];
        *sum += channels(texel);
        *count += 1;
    }
    let mean = |(sum, count): (UVec3, u32)| {
        let rounded = (sum + count / 2) / count.max(1);
        rounded.extend(255).to_array().map(|value| value as u8)
    };
    let means: Vec<[u8; 4]> = sums.into_iter().map(mean).collect();
    for (texel, leaf) in image.texels.iter_mut().zip(leaves) {
        *texel = means[usize::from(leaf)];
    }
}

struct Tree {
    /// The root is first. A leaf has no split.
    nodes: Vec<Option<Split>>,
}

#[derive(Clone, Copy)]
struct Split {
    channel: u8,
    /// Texels with more go to the second child.
    limit: u8,
    first_child: u16,
}

/// A leaf of a growing tree, and how it would be split.
struct Cluster {
    node: usize,
    texels: Vec<[u8; 4]>,
    channel: usize,
    limit: u8,
    error: f32,
}

impl Tree {
    fn grow(sample: Vec<[u8; 4]>, leaves: usize) -> Self {
        let mut nodes = vec![None];
        let mut clusters = vec![Cluster::new(0, sample)];
        while clusters.len() < leaves {
            clusters.sort_by(|one, other| one.error.total_cmp(&other.error));
            let Some(worst) = clusters.pop_if(|cluster| cluster.error > 0.0) else {
                break;
            };
            nodes[worst.node] = Some(Split {
                channel: worst.channel as u8,
                limit: worst.limit,
                first_child: nodes.len() as u16,
            });
            let is_low = |texel: &[u8; 4]| texel[worst.channel] <= worst.limit;
            let (low, high) = worst.texels.into_iter().partition(is_low);
            for texels in [low, high] {
                clusters.push(Cluster::new(nodes.len(), texels));
                nodes.push(None);
            }
        }
        Self { nodes }
    }

    fn leaf(&self, texel: &[u8; 4]) -> u16 {
        let mut node = 0;
        while let Some(split) = self.nodes[usize::from(node)] {
            node = split.first_child + u16::from(texel[usize::from(split.channel)] > split.limit);
        }
        node
    }
}

impl Cluster {
    fn new(node: usize, texels: Vec<[u8; 4]>) -> Self {
        let sum: UVec3 = texels.iter().map(channels).sum();
        let mean = sum.as_vec3() / texels.len().max(1) as f32;
        let offsets = texels.iter().map(|texel| channels(texel).as_vec3() - mean);
        let errors: Vec3 = offsets.map(|offset| offset * offset).sum();
        let channel = errors.max_position();
        Self {
            node,
            texels,
            channel,
            limit: mean[channel] as u8,
            error: errors[channel],
        }
    }
}

fn channels(&[red, green, blue, _]: &[u8; 4]) -> UVec3 {
    [red, green, blue].map(u32::from).into()
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    #[test]
    fn an_even_ramp_is_cut_into_even_steps() {
        let ramp = Image::from_fn(UVec2::new(256, 23), |at| [7, at.x as u8, 9, 255]);
        let mut image = ramp.clone();
        quantize(&mut image, 16);
        for (old, new) in ramp.texels.into_iter().zip(image.texels) {
            assert_eq!(new, [7, old[1] / 16 * 16 + 8, 9, 255]);
        }
    }
}
