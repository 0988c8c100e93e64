//! Ways from one scene to the next.

use super::FRONT;
use crate::{Color, Data, Fx, Rect, cart, fade_to, frame, screen_size};

const SLATS: i32 = 8;

/// How a [`Transition`] covers the screen.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wipe {
    /// All at once, through the palette.
    #[default]
    Fade,
    /// With an edge that moves left.
    Left,
    /// With an edge that moves right.
    Right,
    /// With an edge that moves up.
    Up,
    /// With an edge that moves down.
    Down,
    /// With eight slats, as a blind closes.
    Blinds,
    /// With a frame that closes on the middle.
    Inward,
}

/// A fade or a wipe. Await [`cover`](Self::cover), change the scene, and await
/// [`uncover`](Self::uncover).
#[derive(Data, Clone, Copy)]
pub struct Transition {
    /// Its shape.
    pub wipe: Wipe,
    /// What it covers the screen with.
    pub color: Color,
    /// How long each half takes.
    pub frames: u32,
}

impl Transition {
    /// A fade through black, of a quarter of a second each way.
    pub const FADE: Transition = Transition {
        wipe: Wipe::Fade,
        color: Color::BLACK,
        frames: 15,
    };
}

#[cart]
impl Transition {
    /// Covers the screen, which then stays covered until something uncovers it or calls `fade_to`.
    pub async fn cover<Game>(self, game: &mut Game, behind: impl Fn(&mut Game) + 'static) {
        for age in 1..=self.frames.max(1) {
            behind(game);
            self.draw(self.share(age), false);
            frame().await;
        }
        fade_to(self.color, Fx::ONE);
    }

    /// Uncovers the screen. A wipe carries on the way that it came.
    pub async fn uncover<Game>(self, game: &mut Game, behind: impl Fn(&mut Game) + 'static) {
        fade_to(self.color, Fx::ZERO);
        for age in 0..self.frames.max(1) {
            behind(game);
            self.draw(Fx::ONE - self.share(age), true);
            frame().await;
        }
        fade_to(self.color, Fx::ZERO);
    }

    fn share(self, age: u32) -> Fx {
        Fx::ratio(age as i32, self.frames.max(1) as i32)
    }

    /// Covers `amount` of the screen, from 0 to 1, as on the way in or as it `is_leaving`. A wipe
    /// lasts a frame, and a fade until it is changed.
    pub fn draw(self, amount: Fx, is_leaving: bool) {
        let (width, height) = (screen_size().x.floor(), screen_size().y.floor());
        // The start and length of what is covered, on a line that is wiped forward or back.
        let span = |length: i32, is_forward: bool| {
            let covered = (amount.clamp(0, 1) * length).round();
            (
                if is_forward == is_leaving {
                    length - covered
                } else {
                    0
                },
                covered,
            )
        };
        let fill = |x, y, width, height| FRONT.rect(Rect::new(x, y, width, height), self.color);
        match self.wipe {
            Wipe::Fade => fade_to(self.color, amount),
            Wipe::Left | Wipe::Right => {
                let (x, covered) = span(width, self.wipe == Wipe::Right);
                fill(x, 0, covered, height);
            }
            Wipe::Up | Wipe::Down => {
                let (y, covered) = span(height, self.wipe == Wipe::Down);
                fill(0, y, width, covered);
            }
            Wipe::Blinds => {
                let (y, covered) = span(height / SLATS, true);
                for slat in 0..SLATS {
                    fill(0, slat * height / SLATS + y, width, covered);
                }
            }
            Wipe::Inward => {
                let (across, down) = (span(width / 2, true).1, span(height / 2, true).1);
                fill(0, 0, width, down);
                fill(0, height - down, width, down);
                fill(0, 0, across, height);
                fill(width - across, 0, across, height);
            }
        }
    }
}
