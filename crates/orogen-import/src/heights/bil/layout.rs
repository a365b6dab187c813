//! What either kind of header says of a binary grid.

use crate::Fault;
use crate::heights::header::TextHeader;
use crate::heights::options::ByteOrder;
use crate::heights::prj::MapUnits;
use crate::heights::raster::MapCorner;

pub(super) struct BilLayout {
    pub(super) columns: u64,
    pub(super) rows: u64,
    pub(super) bands: u64,
    pub(super) sample: Sample,
    pub(super) order: Option<ByteOrder>,
    /// The bytes before the first row.
    pub(super) skipped: u64,
    /// The bytes from one row to the next, if rows may be padded.
    pub(super) stride: Option<u64>,
    pub(super) mark: Option<f64>,
    pub(super) corner: Option<MapCorner>,
    pub(super) units: MapUnits,
}

impl BilLayout {
    pub(super) fn row_bytes(&self) -> u64 {
        let packed = self.columns * self.sample.bytes as u64;
        packed.max(self.stride.unwrap_or(0))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NumberKind {
    Unsigned,
    Signed,
    Float,
}

/// The type of a stored value.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    kind: NumberKind,
    pub(super) bytes: usize,
}

impl Sample {
    pub(super) fn new(kind: NumberKind, bits: u64) -> Result<Self, Fault> {
        let is_known =
            matches!(bits, 32 | 64) || (kind != NumberKind::Float && matches!(bits, 8 | 16));
        if !is_known {
            return Err(unsupported(format!("values of {bits} bits")));
        }
        let bytes = bits as usize / 8;
        Ok(Self { kind, bytes })
    }

    pub(super) fn value(self, bytes: &[u8], order: ByteOrder) -> f64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = match order {
            ByteOrder::Big => bytes.iter().fold(0, push),
            ByteOrder::Little => bytes.iter().rfold(0, push),
        };
        match self.kind {
            NumberKind::Unsigned => bits as f64,
            NumberKind::Signed => ((bits << self.spare_bits()) as i64 >> self.spare_bits()) as f64,
            NumberKind::Float if self.bytes == 4 => f32::from_bits(bits as u32).into(),
            NumberKind::Float => f64::from_bits(bits),
        }
    }

    pub(super) fn full_scale(self) -> f64 {
        match self.kind {
            NumberKind::Unsigned => (u64::MAX >> self.spare_bits()) as f64,
            NumberKind::Signed => (i64::MAX >> self.spare_bits()) as f64,
            NumberKind::Float => 1.0,
        }
    }

    fn spare_bits(self) -> usize {
        64 - 8 * self.bytes
    }
}

pub(super) fn required(header: &TextHeader, key: &str) -> Result<u64, Fault> {
    header.count(key).ok_or_else(|| {
        Fault::new(
            format!("its .hdr gives no number for `{key}`"),
            "export or copy it again, with its .hdr",
        )
    })
}

pub(super) fn unsupported(what: String) -> Fault {
    Fault::new(
        format!("its .hdr describes {what}, which Orogen cannot read"),
        "convert it with `gdal_translate IN OUT.tif`",
    )
}
