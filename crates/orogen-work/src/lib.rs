//! What long work needs: a name for its result, a place to keep that, and a way to be stopped.
//!
//! Nothing here touches a file. The caller's [`Host`] does.

mod bulk;
mod cancel;
mod fingerprint;
mod hashed;
mod host;

pub use bulk::Bulk;
pub use cancel::{Cancel, Cancelled};
pub use fingerprint::Fingerprint;
pub use hashed::Hashed;
pub use host::{Compute, Forgetful, Host, Unattended};
