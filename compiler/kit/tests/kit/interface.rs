//! Menus, dialogue, name entry and transitions, worked by pad and by pointer.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::input::pointer;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Shell, Volumes};
use vblank_kit::ui::*;
use vblank_kit::writing::Text;

use crate::routines::build;

const GRASS: u32 = 0x30_7040;
const PLAIN: &Theme = &Theme::DEFAULT;
const TALE: &str = "Long ago, before the river had a name, a ferryman kept a lantern burning on the \
                    far bank. Nobody ever saw him light it, and nobody ever saw it go out.";

fn tile() -> Picture {
    Picture::from_fn(9, 7, |x, y| rgb((0x10_0000 * x + 0x1000 * y + 0xff) as u32))
}

asset!(TILED: Panel = NineSlice::new(tile(), 2));
asset!(FACE: Image = Picture::gradient(28, 28, Ramp::of(0xd08050)));

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Show {
    #[default]
    Nothing,
    Menu,
    LongMenu,
    Tale,
    Question,
    Name,
    Cover,
    Uncover,
    Panel,
    Options,
}

#[derive(Data, Default)]
struct Game {
    show: Show,
    answer: Option<usize>,
    name: Text<4>,
    wipe: Wipe,
    size: Vec2,
    volumes: Volumes,
    /// It shows the tale, and then a word.
    kept: Option<Dialogue>,
    is_told: bool,
    keeps_one: bool,
    /// The presses of A that the game itself has seen.
    presses: u32,
    is_pointed_at: bool,
}

#[cart]
fn behind(game: &mut Game) {
    set_backdrop(rgb(GRASS));
    game.is_pointed_at = pointer().is_over();
}

#[cart(main, id = "interface")]
async fn run(game: &mut Game) {
    loop {
        let way = Transition {
            wipe: game.wipe,
            color: Color::WHITE,
            frames: 8,
        };
        let ferryman = Dialogue::new(PLAIN).speaker("Ferryman").portrait(FACE);
        match game.show {
            Show::Menu => {
                let menu = Menu::new(PLAIN).at(xy(20, 20)).heading("Battle");
                game.answer = menu
                    .choose(game, behind, &["Fight", "Item", "Run away"])
                    .await;
            }
            Show::LongMenu => {
                let mut numbers = Pool::<u32, 40>::default();
                numbers.extend(100..130);
                game.answer = Menu::new(PLAIN)
                    .at(xy(900, 900))
                    .choose(game, behind, numbers)
                    .await;
            }
            Show::Tale => ferryman.say(game, behind, TALE).await,
            Show::Question => {
                game.answer = Some(
                    ferryman
                        .ask(game, behind, "Cross?", ["Yes", "Maybe", "No"])
                        .await,
                );
            }
            Show::Name => game.name = NameEntry::new(PLAIN, "Your name").enter(game, behind).await,
            Show::Cover => way.cover(game, behind).await,
            Show::Uncover => way.uncover(game, behind).await,
            Show::Panel => TILED.draw(
                Rect {
                    pos: Vec2::ZERO,
                    size: game.size,
                },
                Style::SCREEN,
            ),
            Show::Options => {
                let mut volumes = game.volumes;
                Shell::new(PLAIN).options(game, behind, &mut volumes).await;
                game.volumes = volumes;
            }
            Show::Nothing => {}
        }
        if game.keeps_one {
            let kept = game.kept.get_or_insert(ferryman);
            game.is_told |= kept.update();
            kept.draw(if game.is_told { "Well?" } else { TALE });
        }
        game.show = Show::Nothing;
        game.presses += pad(0).pressed(Button::A) as u32;
        behind(game);
        frame().await;
    }
}

fn showing(show: &str) -> Harness {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| build(cartridge()));
    let mut game = Harness::boot(&ROM);
    game.step().set("show", show);
    game
}

/// What was chosen, once it has closed without the game seeing the press.
#[track_caller]
fn answer(game: &mut Harness) -> Option<i64> {
    game.step().expect("show == Nothing").expect("presses == 0");
    game.get("answer.0").map(|_| game.int("answer.0"))
}

fn letters(game: &Harness) -> usize {
    let is_letter = |it: &&vblank_harness::Sprite| it.flash;
    // Each has a shadow.
    game.sprites().iter().filter(is_letter).count() / 2
}

#[test]
fn a_menu_wraps_repeats_and_answers_any_pad() {
    assert_eq!(answer(showing("Menu").step().tap("up").tap("a")), Some(2));
    assert_eq!(
        answer(showing("Menu").step().tap("| | down").tap("| start")),
        Some(1)
    );
    assert_eq!(answer(showing("Menu").step().tap("down").tap("b")), None);
    assert_eq!(
        answer(showing("LongMenu").step().press("down", 29).tap("a")),
        Some(4)
    );
    // The press that opens it chooses nothing.
    showing("Menu").press("a", 40).expect("show == Menu");
}

#[test]
fn a_menu_follows_the_pointer() {
    assert_eq!(answer(showing("Menu").step().click(60, 66)), Some(1));
    assert_eq!(answer(showing("Menu").step().tap("@60,80 click")), Some(2));
    assert_eq!(answer(showing("Menu").step().tap("@0,0 right-click")), None);
    showing("Menu")
        .step()
        .click(200, 66)
        .click(60, 35)
        .run(2)
        .expect("show == Menu");
    // One that rests on an item leaves the pad in charge.
    assert_eq!(
        answer(
            showing("Menu")
                .step()
                .point_at(60, 66)
                .step()
                .tap("down")
                .tap("a")
        ),
        Some(2)
    );
}

#[test]
fn a_long_menu_scrolls_and_stays_on_the_screen() {
    let mut game = showing("LongMenu");
    assert_eq!(letters(game.step()), 14 * 3);
    let is_on_screen =
        |it: &vblank_harness::Sprite| (0..320).contains(&it.x) && (0..224).contains(&it.y);
    assert!(game.sprites().iter().all(is_on_screen));
    game.press("@0,0 wheel 7", 3).step();
    assert_eq!(answer(game.clone().click(300, 24)), Some(8));
    assert_eq!(answer(game.click(300, 219).tap("a")), Some(22));
}

#[test]
fn dialogue_appears_letter_by_letter_and_shows_every_page() {
    let (mut game, name) = (showing("Tale"), "Ferryman".len());
    assert_eq!(letters(game.run(1 + 16)) - name, "Longago,be".len());
    let mut read = 0;
    for _ in 0..2 {
        read += letters(game.tap("a")) - name;
        game.run(100).expect("show == Tale").click(5, 5);
    }
    assert_eq!(
        (read, answer(&mut game)),
        (TALE.replace(' ', "").len(), None)
    );
}

#[test]
fn a_question_waits_for_an_answer() {
    let mut game = showing("Question");
    game.step().tap("a").expect("show == Question");
    assert_eq!(answer(game.clone().tap("down").tap("a")), Some(1));
    assert_eq!(answer(game.tap("b").tap("b").tap("a")), Some(2));
}

#[test]
fn a_name_is_typed_erased_and_never_empty() {
    let name = |game: &mut Harness| {
        answer(game);
        String::from_iter(game.items("name").map(|it| it.int("") as u8 as char))
    };
    let mut game = showing("Name");
    game.step().tap("start").expect("show == Name");
    game.tap("a")
        .tap("left")
        .tap("a")
        .tap("down")
        .tap("a")
        .tap("b");
    assert_eq!(name(game.clone().tap("start")), "AJ");
    // A full name moves the cursor to "Done".
    assert_eq!(name(game.clone().tap("a").tap("a").tap("a")), "AJTT");
    assert_eq!(
        name(game.click(100, 160).click(105, 143).click(220, 160)),
        "A1"
    );
}

#[test]
fn every_wipe_covers_more_and_more_and_then_gives_it_all_back() {
    for wipe in ["Fade", "Left", "Right", "Up", "Down", "Blinds", "Inward"] {
        let red = |game: &mut Harness| {
            let picture = game.step().picture();
            picture
                .pixels()
                .iter()
                .map(|pixel| pixel >> 16)
                .sum::<u32>()
        };
        let (mut game, [bare, white]) = (
            showing("Cover"),
            [GRASS >> 16, 255].map(|it| it * 320 * 224),
        );
        game.set("wipe", wipe);
        let rising = Vec::from_iter((0..10).map(|_| red(&mut game)));
        assert!(
            rising[0] > bare && rising[..8].is_sorted_by(|a, b| a < b),
            "{wipe}"
        );
        assert_eq!(rising[7..], [white; 3], "{wipe}");
        game.set("show", "Uncover");
        let falling = Vec::from_iter((0..9).map(|_| red(&mut game)));
        assert!(falling.is_sorted_by(|a, b| a > b), "{wipe}");
        assert_eq!([falling[0], falling[8]], [white, bare], "{wipe}");
    }
}

#[test]
fn a_panel_keeps_its_corners_and_repeats_the_rest() {
    for (width, height) in [(4, 4), (9, 7), (119, 118), (120, 119), (320, 224)] {
        let mut game = showing("Panel");
        let picture = game
            .set("size.x", width)
            .set("size.y", height)
            .step()
            .picture();
        let source = |at: usize, length: usize, side: usize| match at {
            0..2 => at,
            _ if at + 2 >= length => at + side - length,
            _ => 2 + (at - 2) % (side - 4),
        };
        for (at, &pixel) in picture.pixels().iter().enumerate() {
            let (x, y) = (at % 320, at / 320);
            let expected = match x < width && y < height {
                true => {
                    (0x10_0000 * source(x, width, 9) + 0x1000 * source(y, height, 7) + 0xff) as u32
                }
                false => GRASS,
            };
            assert_eq!(pixel, expected, "({x}, {y}) of {width}×{height}");
        }
    }
}

#[test]
fn a_kept_dialogue_starts_afresh_on_its_next_text() {
    let mut game = showing("Nothing");
    game.set("keeps_one", true)
        .step()
        .tap("b")
        .tap("b")
        .tap("b")
        .tap("b");
    assert_eq!(letters(game.run(20)), "FerrymanWell?".len());
}

#[test]
fn a_volume_follows_only_a_drag_that_began_on_its_bar() {
    let levels = |game: &mut Harness| {
        game.tap("b").run(2).expect("show == Nothing");
        [game.int("volumes.music"), game.int("volumes.effects")]
    };
    let opened = || {
        showing("Options")
            .press("@170,120 click", 3)
            .press("@171,120 click", 3)
            .step()
            .clone()
    };
    assert_eq!(levels(&mut opened()), [10, 10]);
    assert_eq!(
        levels(
            opened()
                .press("@200,120 click", 2)
                .press("@10,106 click", 2)
        ),
        [10, 0]
    );
}
