//! The two kinds of image file that glTF holds.

/// How an image is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageFormat {
    /// Lossless, perhaps with alpha.
    Png,
    /// Lossy and opaque.
    Jpeg,
}

impl ImageFormat {
    /// The format of a file that is one of the two.
    pub fn of(file: &[u8]) -> Self {
        if file.starts_with(&[0xff, 0xd8]) {
            Self::Jpeg
        } else {
            Self::Png
        }
    }

    /// Its name in glTF.
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }

    /// What its files' names end with.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}
