//! How large a base mesh may be.

use crate::Fault;

const MOST_TRIANGLES: usize = 1 << 23;

pub(super) fn check_count(triangles: usize) -> Result<(), Fault> {
    if triangles > MOST_TRIANGLES {
        let message = format!("it has more than {MOST_TRIANGLES} triangles");
        return Err(Fault::new(message, "export a coarser mesh"));
    }
    Ok(())
}
