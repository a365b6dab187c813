//! Thread pools that each compute one result at a time.

use std::sync::{Mutex, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::locked;

/// A pool ends after a result of so many bytes. Its idle threads would keep the memory that they
/// freed from all others.
const LARGE_RESULT: usize = 4 << 20;

/// The idle ones.
#[derive(Default)]
pub(super) struct Pools(Mutex<Vec<ThreadPool>>);

impl Pools {
    /// Runs `work` on a pool of its own. Unlike `install`, it keeps this thread from other work
    /// meanwhile. `size` gives the bytes of the result.
    pub(super) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
        size: impl FnOnce(&T) -> usize,
    ) -> T {
        let idle = locked(&self.0).pop();
        let pool = idle.unwrap_or_else(|| {
            let builder = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            builder.build().expect("the system can start threads")
        });
        let (sender, receiver) = mpsc::channel();
        let result = pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work())));
            receiver.recv()
        });
        let result = result.expect("the scope passes on a panic");
        if size(&result) < LARGE_RESULT {
            locked(&self.0).push(pool);
        }
        result
    }
}
