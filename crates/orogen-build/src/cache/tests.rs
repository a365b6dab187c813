use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::*;

/// The Fibonacci number `n`, from an entry that asks for the two before it.
fn fibonacci(cache: &Cache, n: u8, computed: &AtomicUsize) -> u8 {
    let compute = || {
        computed.fetch_add(1, Ordering::Relaxed);
        if n < 2 {
            return Ok(vec![n]);
        }
        let sum = fibonacci(cache, n - 1, computed) + fibonacci(cache, n - 2, computed);
        Ok(vec![sum])
    };
    cache
        .remember(&n.to_string(), &compute, Cancel::NEVER)
        .unwrap()[0]
}

#[test]
fn commands_that_run_together_compute_each_nested_entry_once() {
    let folder = tempfile::tempdir().unwrap();
    let computed = AtomicUsize::new(0);
    let start = Barrier::new(4);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let cache = Cache::new(folder.path());
                start.wait();
                assert_eq!(fibonacci(&cache, 12, &computed), 144);
            });
        }
    });
    assert_eq!(computed.into_inner(), 13);
    assert_eq!(files::entries(folder.path()).count(), 13);
}

#[test]
fn a_forced_command_computes_each_entry_once_more() {
    let folder = tempfile::tempdir().unwrap();
    fibonacci(&Cache::new(folder.path()), 12, &AtomicUsize::new(0));
    let mut forced = Cache::new(folder.path());
    forced.distrust();
    let computed = AtomicUsize::new(0);
    assert_eq!(fibonacci(&forced, 12, &computed), 144);
    assert_eq!(computed.into_inner(), 13);
}

#[test]
fn parallel_work_inside_and_around_shared_entries_comes_to_an_end() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let computed = AtomicUsize::new(0);
    let sum_of_ten = || {
        let numbers = (0..10).into_par_iter();
        Ok(vec![numbers.map(|n| fibonacci(&cache, n, &computed)).sum()])
    };
    let pool = ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| {
        (0..64).into_par_iter().for_each(|task| {
            let key = format!("sum{}", task % 3);
            assert_eq!(
                cache.remember(&key, &sum_of_ten, Cancel::NEVER),
                Ok(vec![88])
            );
        });
    });
}

#[test]
fn the_wait_for_a_locked_entry_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let _held = cache.lock("a", Cancel::NEVER).unwrap().unwrap();
    let looks = AtomicUsize::new(0);
    let after_a_while = || looks.fetch_add(1, Ordering::Relaxed) > 3;
    let compute = || panic!("another holds the lock");
    assert_eq!(
        cache.remember("a", &compute, Cancel::when(&after_a_while)),
        Err(Cancelled)
    );
}

#[test]
fn pruning_removes_the_entries_used_longest_ago_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let key = "0123456789abcdef".repeat(2);
    let oldest_first = [
        "notes.txt".into(),
        "notes.cached".into(),
        format!("a{key}.erosion"),
        format!("b{key}.cached"),
        format!("c{key}.erosion"),
        format!("d{key}.cached"),
    ];
    for (day, name) in (1..).zip(&oldest_first) {
        let file = File::create(folder.path().join(name)).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86_400);
        file.set_modified(time).unwrap();
    }
    prune(folder.path(), 2 * LEAST_ENTRY_BYTES, Cancel::NEVER).unwrap();
    let are_kept = oldest_first.map(|name| folder.path().join(name).exists());
    assert_eq!(are_kept, [true, true, false, false, true, true]);
}
