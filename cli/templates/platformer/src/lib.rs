//! Run to the flag. Gather acorns, and land on the beetles.
//!
//! The level is `maps/meadow.tmx`, which Tiled edits, and the hero is `art/hero.aseprite`. The
//! kit's shell supplies the title's menu, the demo, pause, options and the table of scores.

mod art;
mod hero;
mod level;

use art::{ACORN, BEETLE, CHEER, FLAG, GOLD, HEART, HILLS, INK, LOGO, MUNCH, SKY, SPARK, SQUASH};
use art::{THEME, TUNE, WOODS};
use hero::Hero;
use level::{GRID, GROUND, Kind, THINGS, Thing};
use vblank_kit::prelude::*;
use vblank_kit::shell::{Arcade, Records, Scene, Shell};

const SHELL: Shell = Shell { idle_frames: 8 * 60, ..Shell::new(&THEME) };
const ACTORS: Style = Style::WORLD.priority(3);
/// The clock starts here, and what is left of it is added to the score.
const SECONDS: u32 = 90;
const ENDING_FRAMES: u32 = 100;
const MOST_THINGS: usize = 96;

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    #[watch]
    score: u32,
    #[watch]
    lives: u8,
    #[watch]
    has_won: bool,
    hero: Hero,
    things: Pool<Thing, MOST_THINGS>,
    /// Where the hero comes back: the last flag that was passed.
    checkpoint: Vec2,
    age: u32,
    /// The frames since the game was won or lost.
    ended_for: u32,
    camera: Camera,
    sparks: Particles<(), 48>,
    records: Records,
}

#[cart(main, id = "{{id}}", title = "{{title}}")]
async fn run(game: &mut Game) {
    set_backdrop_lines(&SKY);
    Layer::BACK.show(HILLS, Style::SCREEN);
    Layer::BACK.repeat(true, false);
    Layer::MIDDLE.show(WOODS, Style::SCREEN);
    Layer::MIDDLE.repeat(true, false);
    Layer::FRONT.show(GROUND, Style::WORLD.priority(2));
    SHELL.run(game).await;
}

#[cart]
impl Arcade for Game {
    fn records(&mut self) -> &mut Records {
        &mut self.records
    }

    fn enter(&mut self, scene: Scene) {
        self.scene = scene;
        if scene == Scene::Title {
            self.begin();
            TUNE.keep_playing();
        }
    }

    fn begin(&mut self) {
        self.things.clear();
        self.things.extend(THINGS.items().iter().copied());
        self.checkpoint = self.things[0].feet;
        self.hero = Hero::new(self.checkpoint);
        (self.score, self.lives, self.has_won) = (0, 3, false);
        (self.age, self.ended_for) = (0, 0);
        self.camera = Camera::new(screen_size(), Rect { pos: Vec2::ZERO, size: GROUND.size() });
        self.camera.look_at(self.checkpoint);
        self.sparks.clear();
    }

    fn update(&mut self, pad: Pad) -> bool {
        self.sparks.update();
        self.camera.update();
        if self.has_won || self.lives == 0 {
            self.ended_for += 1;
            return self.ended_for < ENDING_FRAMES;
        }
        self.age += 1;
        self.hero.update(pad);
        let is_hit = self.meet_things();
        if (is_hit || self.hero.is_on_thorns()) && self.hero.safe_for == 0 || self.hero.has_fallen()
        {
            self.lose_a_life();
        }
        self.camera.follow(self.hero.feet() + xy(30, -30), xy(12, 30), fx(0.15));
        true
    }

    /// The demo runs right, and jumps at whatever is in its way.
    fn demo(&self, pad: Pad) -> Option<Pad> {
        let (body, ahead) = (self.hero.body, self.hero.feet() + xy(4, 0));
        let is_gap = !GRID.any_under(Rect { pos: ahead, size: xy(1, 32) }, level::is_floor);
        let is_beetle = |it: &Thing| it.kind == Kind::Beetle && it.feet.near(ahead + xy(24, 0), 16);
        let (column, row) = GRID.tile_at(ahead + xy(20, -8));
        let is_in_danger =
            is_gap || level::has_thorns(column, row) || self.things.iter().any(is_beetle);
        let jumps = body.contacts.ground && (body.contacts.right || is_in_danger);
        Some(pad.with(Button::Right, true).with(Button::A, jumps || body.vel.y < 0))
    }

    fn show(&mut self) {
        self.show_world();
        let pen = Pen::at(0, 6).outline(INK);
        for life in 0..self.lives.min(3) as i32 {
            Style::SCREEN.priority(7).draw(HEART, xy(14 + 14 * life, 10));
        }
        text!(pen.moved(160, 0).centered(), "{:>2}", self.seconds_left());
        text!(pen.moved(312, 0).right_aligned().color(GOLD), "{:05}", self.score);
        if self.ended_for > 0 && self.scene == Scene::Play {
            let news = if self.has_won { "Home in time for tea!" } else { "Game over" };
            text!(pen.moved(160, 70).centered(), "{}", news);
        }
    }

    fn show_title(&mut self) {
        self.show_world();
        Style::SCREEN.priority(7).draw(LOGO, xy(160, 52));
        text!(Pen::at(160, 88).centered().outline(INK), "Left and right to run, A to jump");
    }

    fn score(&self) -> u32 {
        self.score
    }
}

#[cart]
impl Game {
    fn seconds_left(&self) -> u32 {
        SECONDS.saturating_sub(self.age / 60)
    }

    /// Moves each thing and lets the hero touch it. Says whether a beetle got him.
    fn meet_things(&mut self) -> bool {
        let (mut is_hit, mut burst, bonus) = (false, None, 10 * self.seconds_left());
        self.things.retain(|thing| {
            thing.update();
            if !thing.body().hits(self.hero.body.rect) {
                return true;
            }
            match thing.kind {
                Kind::Acorn => {
                    self.score += 10;
                    play(MUNCH);
                }
                Kind::Beetle if self.hero.body.vel.y > 0 => {
                    self.score += 50;
                    self.hero.bounce();
                    play(SQUASH);
                }
                Kind::Beetle => {
                    is_hit = true;
                    return true;
                }
                Kind::Checkpoint => {
                    self.checkpoint = thing.feet;
                    return true;
                }
                Kind::Goal => {
                    (self.score, self.has_won) = (self.score + bonus, true);
                    play(CHEER);
                    return true;
                }
            }
            burst = Some(thing.body().center());
            false
        });
        // Outside the loop, so that the proof charges for one burst and not one for each thing.
        if let Some(place) = burst {
            self.sparks.emit(place, Burst::SPARKS, ());
        }
        is_hit
    }

    fn lose_a_life(&mut self) {
        self.lives -= 1;
        self.camera.shake(4, 12);
        self.sparks.emit(self.hero.body.rect.center(), Burst::SPARKS, ());
        play(art::OUCH);
        if self.lives > 0 {
            self.hero = Hero::new(self.checkpoint);
            self.hero.safe_for = 90;
        }
    }

    fn show_world(&self) {
        let origin = self.camera.origin();
        Viewport::WORLD.look_from(origin);
        Layer::BACK.scroll(vec2(origin.x / 6, 0));
        Layer::MIDDLE.scroll(vec2(origin.x / 3, 0));
        for thing in &self.things {
            let look = match thing.kind {
                Kind::Acorn => ACORN.tag("bob"),
                Kind::Beetle => BEETLE.tag("crawl"),
                Kind::Checkpoint if thing.feet.x > self.checkpoint.x => FLAG.tag("furled"),
                Kind::Checkpoint => FLAG.tag("raised"),
                Kind::Goal => FLAG.tag("goal"),
            };
            ACTORS.flip_x(thing.heading < 0).draw(look, thing.feet);
        }
        if self.lives > 0 {
            self.hero.show(ACTORS);
        }
        for spark in self.sparks.iter() {
            ACTORS.draw(SPARK.frame(spark.stage(3)), spark.pos);
        }
    }
}
