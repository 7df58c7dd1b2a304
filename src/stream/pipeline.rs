//! Work on all cores, with results in the order of the input.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose data stays sound even if another thread panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Progress<E> {
    /// How many pieces are done.
    finished: u64,
    error: Option<E>,
}

struct Order<E> {
    progress: Mutex<Progress<E>>,
    advanced: Condvar,
}

/// A piece's place in the order.
pub struct Turn<'a, E> {
    order: &'a Order<E>,
    number: u64,
}

impl<E> Turn<'_, E> {
    /// Waits until every earlier piece is done. False if one of them failed.
    pub fn wait(&self) -> bool {
        let progress = self
            .order
            .advanced
            .wait_while(lock(&self.order.progress), |progress| progress.finished < self.number);
        progress.unwrap_or_else(PoisonError::into_inner).error.is_none()
    }
}

/// The number of threads to use: `NUMBITS_THREADS`, or else the number of cores.
fn thread_count() -> usize {
    let asked = std::env::var("NUMBITS_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Runs `work` on each piece that `next` puts into a thread's own state, and returns the first
/// error in their order. Only one thread at a time is in `next`, and a single piece starts no
/// thread.
pub fn run<S, E: Send>(
    max_threads: usize,
    new_state: impl Fn() -> S + Sync,
    next: impl FnMut(&mut S) -> bool + Send,
    work: impl Fn(&mut S, &Turn<E>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let source = Mutex::new((next, 0));
    let order = Order {
        progress: Mutex::new(Progress { finished: 0, error: None }),
        advanced: Condvar::new(),
    };
    let work_through = |on_third: &mut dyn FnMut()| {
        let mut state = new_state();
        loop {
            let mut source = lock(&source);
            if lock(&order.progress).error.is_some() || !source.0(&mut state) {
                return;
            }
            let turn = Turn { order: &order, number: source.1 };
            source.1 += 1;
            drop(source);
            // The last piece of a stream only finds its end, so the third is the first sign of a
            // long one.
            if turn.number == 2 {
                on_third();
            }
            let result = work(&mut state, &turn);
            turn.wait();
            let mut progress = lock(&order.progress);
            progress.finished += 1;
            progress.error = progress.error.take().or(result.err());
            order.advanced.notify_all();
        }
    };
    std::thread::scope(|scope| {
        work_through(&mut || {
            for _ in 1..thread_count().min(max_threads) {
                // With fewer threads, the same work is only slower.
                let _ =
                    std::thread::Builder::new().spawn_scoped(scope, || work_through(&mut || {}));
            }
        });
    });
    order.progress.into_inner().unwrap_or_else(PoisonError::into_inner).error.map_or(Ok(()), Err)
}
