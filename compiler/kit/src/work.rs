//! Work that is too much for one frame, written as plain loops.
//!
//! ```
//! use vblank_kit::prelude::*;
//! use vblank_kit::work::{pause, spread};
//!
//! #[derive(Data)]
//! struct Game {
//!     cave: [[bool; 80]; 50],
//!     dice: Rng,
//! }
//!
//! #[cart]
//! async fn dig(game: &mut Game) {
//!     for y in 0..50 {
//!         for x in 0..80 {
//!             game.cave[y][x] = game.dice.range(0..100) < 45;
//!             pause().await;
//!         }
//!     }
//! }
//!
//! #[cart]
//! async fn new_level(game: &mut Game) {
//!     // Eight frames, each of which is charged for 500 cells.
//!     spread(game, 500, dig).await;
//! }
//! ```

use crate::cart;
use crate::script::frame;
use std::task::Poll;

/// Ends a step of the work that [`spread`] is running. Anywhere else, it waits for a frame.
#[cart]
#[intrinsic]
pub async fn pause() {
    frame().await;
}

/// Runs a script to its end, `steps` steps in each frame. A step ends wherever the script waits.
///
/// A frame is charged for that many of the dearest step. Steps are counted, and not cycles, so a
/// replay does not depend on how fast the code is.
#[cart]
#[intrinsic]
pub async fn spread<Game>(
    game: &mut Game,
    steps: u32,
    work: impl AsyncFnOnce(&mut Game) + 'static,
) {
    in_steps(steps, work(game)).await;
}

async fn in_steps(steps: u32, work: impl Future<Output = ()>) {
    assert!(steps > 0, "`spread` was given no steps");
    let mut work = std::pin::pin!(work);
    std::future::poll_fn(|context| {
        match (0..steps).any(|_| work.as_mut().poll(context).is_ready()) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    })
    .await;
}
