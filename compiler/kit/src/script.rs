//! Scripts: `async fn`s that run a little on each frame.

use crate::cart;
use crate::hardware::console_only;
use std::marker::PhantomData;
use std::task::Poll;
use vblank_data::twin::any;
use vblank_data::{Constant, Data, Encoder, Form};

/// Has rustc compile a script that never runs natively, so that the audit finds its calls.
pub fn list_script<F: Future>(start: impl FnOnce() -> F) {
    if std::hint::black_box(false) {
        let _ = std::pin::pin!(start()).poll(any());
    }
}

/// Stops the script until its next resume. In the main script, that ends the frame.
#[cart]
#[intrinsic]
pub async fn frame() {
    let mut has_waited = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Lets this many frames pass.
///
/// `wait(0)` lets none pass, so in an endless loop, write `wait(n.max(1))` where `n` is a variable.
#[cart]
#[track_caller]
pub async fn wait(frames: u32) {
    for _ in 0..frames {
        frame().await;
    }
}

/// Room for one script that is lent a `&mut Me` and a `&mut World` each time that it is resumed.
///
/// It is plain data: where the script has got to, and its locals. Its size, and the proven cost of
/// a resume, are those of the largest script that the game starts in a `Script` of the same two
/// types. By default it is idle.
pub struct Script<Me, World>(PhantomData<fn(&mut Me, &mut World)>);

impl<Me, World> Default for Script<Me, World> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Me, World> Clone for Script<Me, World> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Me, World> Copy for Script<Me, World> {}

impl<Me, World> Data for Script<Me, World> {
    fn __form() -> Form {
        Form::Script
    }

    fn __encode(&self, _: &mut Encoder) -> Constant {
        Constant::Zero
    }

    fn __blank() -> Self {
        Self::default()
    }
}

#[cart]
impl<Me, World> Script<Me, World> {
    /// A script that will start at its first resume: `Script::new(attack)`, or with arguments,
    /// `Script::new(async move |me, world| attack(me, world, speed).await)`.
    #[intrinsic]
    pub fn new(script: impl AsyncFnOnce(&mut Me, &mut World) + 'static) -> Self {
        list_script(|| script(any(), any()));
        console_only()
    }

    /// Runs the script up to its next `frame().await`, or to its end. An idle one does nothing.
    #[intrinsic]
    pub fn resume(&mut self, _me: &mut Me, _world: &mut World) {
        console_only()
    }

    /// Whether it has been given a script that has not ended.
    #[intrinsic]
    pub fn is_running(&self) -> bool {
        console_only()
    }
}

/// Runs two scripts together until both have ended. On each frame, `first` runs first.
#[cart]
#[intrinsic]
pub async fn all<Me, World>(
    _me: &mut Me,
    _world: &mut World,
    first: impl AsyncFnOnce(&mut Me, &mut World) + 'static,
    second: impl AsyncFnOnce(&mut Me, &mut World) + 'static,
) {
    list_script(|| first(any(), any()));
    list_script(|| second(any(), any()));
    console_only()
}

/// Runs two scripts together until one ends. If `first` ends, `second` does not run in that frame.
#[cart]
#[intrinsic]
pub async fn race<Me, World>(
    _me: &mut Me,
    _world: &mut World,
    first: impl AsyncFnOnce(&mut Me, &mut World) + 'static,
    second: impl AsyncFnOnce(&mut Me, &mut World) + 'static,
) {
    list_script(|| first(any(), any()));
    list_script(|| second(any(), any()));
    console_only()
}

/// [`all`], for scripts that are lent one value.
#[cart]
#[intrinsic]
pub async fn both<Game>(
    _game: &mut Game,
    first: impl AsyncFnOnce(&mut Game) + 'static,
    second: impl AsyncFnOnce(&mut Game) + 'static,
) {
    list_script(|| first(any()));
    list_script(|| second(any()));
    console_only()
}

/// [`race`], for scripts that are lent one value.
#[cart]
#[intrinsic]
pub async fn either<Game>(
    _game: &mut Game,
    first: impl AsyncFnOnce(&mut Game) + 'static,
    second: impl AsyncFnOnce(&mut Game) + 'static,
) {
    list_script(|| first(any()));
    list_script(|| second(any()));
    console_only()
}
