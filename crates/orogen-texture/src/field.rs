//! A number for each texel of an image that repeats.

use glam::{IVec2, UVec2, Vec2, Vec3};

use crate::image::Image;

/// The standard deviation of every surface's heights, on a scale from 0 to 1.
const HEIGHT_DEVIATION: f32 = 0.18;

/// Its last column is next to its first, and so is its last row.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) size: UVec2,
    /// Top row first.
    pub(crate) values: Vec<f32>,
}

impl Field {
    pub(crate) fn filled(size: UVec2, value: f32) -> Self {
        let values = vec![value; size.element_product() as usize];
        Self { size, values }
    }

    pub(crate) fn from_fn(size: UVec2, mut value: impl FnMut(IVec2) -> f32) -> Self {
        let mut values = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y as i32 {
            values.extend((0..size.x as i32).map(|x| value(IVec2::new(x, y))));
        }
        Self { size, values }
    }

    pub(crate) fn of_image(image: &Image, value: impl Fn([u8; 4]) -> f32) -> Self {
        Self {
            size: image.size,
            values: image.texels.iter().copied().map(value).collect(),
        }
    }

    /// The value of a texel of any repeat.
    #[inline]
    pub(crate) fn at(&self, texel: IVec2) -> f32 {
        let size = self.size.as_ivec2();
        let is_inside = texel.as_uvec2().cmplt(self.size).all();
        let texel = if is_inside {
            texel
        } else {
            texel.rem_euclid(size)
        };
        self.values[(texel.y * size.x + texel.x) as usize]
    }

    /// The rise from one texel to the next, along the rows and down the columns.
    #[inline]
    pub(crate) fn gradient(&self, texel: IVec2) -> Vec2 {
        let rise = |step| 0.5 * (self.at(texel + step) - self.at(texel - step));
        Vec2::new(rise(IVec2::X), rise(IVec2::Y))
    }

    /// Under a tent that reaches twice `radius` texels either way.
    pub(crate) fn blurred(&self, radius: u32) -> Self {
        let down = self.box_down(radius).box_down(radius).transposed();
        down.box_down(radius).box_down(radius).transposed()
    }

    /// With the mean 0 and the standard deviation 1, or 0 all over if it is even.
    pub(crate) fn standardized(mut self) -> Self {
        let count = self.values.len() as f64;
        let values = || self.values.iter().copied().map(f64::from);
        let mean = values().sum::<f64>() / count;
        let squares: f64 = values().map(|value| (value - mean) * (value - mean)).sum();
        let deviation = (squares / count).sqrt() as f32;
        let factor = if deviation > 0.0 {
            1.0 / deviation
        } else {
            0.0
        };
        for value in &mut self.values {
            *value = (*value - mean as f32) * factor;
        }
        self
    }

    /// The normal map of heights, of which the length of a texel is `texel`.
    pub(crate) fn normal_map(&self, texel: f32) -> Image {
        Image::from_fn(self.size, |at| {
            let slope = self.gradient(at.as_ivec2()) / texel;
            // Rows run down, and green points up.
            encode_normal(Vec3::new(-slope.x, slope.y, 1.0))
        })
    }

    /// Heights beside a roughness. All surfaces get one mean and one spread of heights, so that
    /// none wins every blend.
    pub(crate) fn height_roughness_map(self, roughness: &Self) -> Image {
        let size = self.size;
        let heights = self.standardized().values;
        let texel = |(height, &roughness): (f32, _)| {
            let height = 0.5 + HEIGHT_DEVIATION * height;
            [to_byte(height), to_byte(roughness), 0, u8::MAX]
        };
        let texels = heights.into_iter().zip(&roughness.values).map(texel);
        Image {
            size,
            texels: texels.collect(),
        }
    }

    /// The mean of `radius` rows either way, as a running sum.
    fn box_down(&self, radius: u32) -> Self {
        let (width, reach) = (self.size.x as usize, radius as i32);
        let row =
            |y: i32| &self.values[y.rem_euclid(self.size.y as i32) as usize * width..][..width];
        let mut sums = vec![0.0; width];
        for y in -reach..=reach {
            for (sum, value) in sums.iter_mut().zip(row(y)) {
                *sum += value;
            }
        }
        let share = 1.0 / (2 * radius + 1) as f32;
        let mut values = Vec::with_capacity(self.values.len());
        for y in 0..self.size.y as i32 {
            values.extend(sums.iter().map(|sum| share * sum));
            let changes = row(y + reach + 1).iter().zip(row(y - reach));
            for (sum, (entering, leaving)) in sums.iter_mut().zip(changes) {
                *sum += entering - leaving;
            }
        }
        Self {
            size: self.size,
            values,
        }
    }

    pub(crate) fn transposed(&self) -> Self {
        let width = self.size.x as i32;
        let size = UVec2::new(self.size.y, self.size.x);
        Self::from_fn(size, |at| self.values[(at.x * width + at.y) as usize])
    }
}

/// The texel of a normal map for a direction of any length.
pub(crate) fn encode_normal(direction: Vec3) -> [u8; 4] {
    let values = 0.5 * direction.normalize_or(Vec3::Z) + 0.5;
    values.extend(1.0).to_array().map(to_byte)
}

/// The direction that a texel of a normal map holds.
pub(crate) fn decode_normal([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from)) / 127.5 - 1.0
}

/// A value from 0 to 1.
pub(crate) fn to_byte(value: f32) -> u8 {
    (255.0 * value + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blurred_point_is_a_tent_that_crosses_the_sides() {
        let point = |at| if at == IVec2::ZERO { 81.0 } else { 0.0 };
        let blurred = Field::from_fn(UVec2::new(7, 9), point).blurred(1);
        let row = [-3, -2, -1, 0, 1, 2].map(|x| blurred.at(IVec2::new(x, -1)).round());
        assert_eq!(row, [0.0, 2.0, 4.0, 6.0, 4.0, 2.0]);
    }

    #[test]
    fn ground_that_rises_to_the_right_and_down_faces_left_and_up() {
        let ramp = Field::from_fn(UVec2::splat(4), |at| (2 * at.x + 2 * at.y) as f32);
        // (-2, 2, 1) / 3.
        let normal = decode_normal(ramp.normal_map(1.0).at(UVec2::ONE));
        assert!(normal.abs_diff_eq(Vec3::new(-2.0, 2.0, 1.0) / 3.0, 0.005));
    }
}
