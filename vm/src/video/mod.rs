//! The video unit.
//!
//! A frame call only latches a [`Scene`], which is enough to count the fill. Pixels are made when
//! someone asks for them.

mod canvas;
mod descriptor;
mod extras;
mod geometry;
mod images;
mod layers;
mod scene;
mod shapes;
mod sine;
mod style;

use crate::memory::Memory;
use canvas::{Canvas, Target};
use scene::{Item, Load, Scene};
use style::Style;
use vblank_rom::Screen;
use vblank_rom::video::{self, PRIORITY_COUNT, style as bits};

#[derive(Clone)]
pub(crate) struct Video {
    scene: Scene,
    canvas: Canvas,
    picture: Vec<u32>,
    freshness: Freshness,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freshness {
    /// The host has changed memory since the frame call.
    Unlatched,
    Latched,
    Drawn,
}

/// One step in drawing a picture.
#[derive(Clone, Copy)]
enum Part<'a> {
    Bitmap(Style),
    Layer(u32),
    Item(&'a Item),
}

impl Video {
    pub fn new(screen: Screen, memory: &mut Memory) -> Self {
        let (width, height) = (screen.width(), screen.height());
        memory.set_device(video::SCREEN_WIDTH, &(width as u16).to_le_bytes());
        memory.set_device(video::SCREEN_HEIGHT, &(height as u16).to_le_bytes());
        Self {
            scene: Scene::new(screen),
            canvas: Canvas::default(),
            picture: vec![0; (width * height) as usize],
            freshness: Freshness::Drawn,
        }
    }

    /// Takes the state at a frame call.
    pub fn latch(&mut self, memory: &Memory) -> Load {
        self.freshness = Freshness::Latched;
        self.scene.latch(memory)
    }

    /// Notes that memory has changed between frames.
    pub fn invalidate(&mut self) {
        self.freshness = Freshness::Unlatched;
    }

    /// Empties the sprite table as the game resumes.
    pub fn begin_frame(&mut self, memory: &mut Memory) {
        self.catch_up(memory);
        memory.set_device(video::SPRITE_COUNT, &[0; 4]);
        memory.set_device(video::POINT_COUNT, &[0; 4]);
    }

    /// Shows these pixels until the next frame call.
    pub fn hold(&mut self, pixels: impl Iterator<Item = u32>) {
        for (pixel, held) in self.picture.iter_mut().zip(pixels) {
            *pixel = held;
        }
        self.freshness = Freshness::Drawn;
    }

    pub fn picture(&mut self, memory: &Memory) -> &[u32] {
        self.catch_up(memory);
        if self.freshness == Freshness::Latched {
            self.draw(memory);
            self.freshness = Freshness::Drawn;
        }
        &self.picture
    }

    fn catch_up(&mut self, memory: &Memory) {
        if self.freshness == Freshness::Unlatched {
            self.latch(memory);
        }
    }

    fn draw(&mut self, memory: &Memory) {
        let Self { scene, canvas, .. } = self;
        canvas.begin(scene.screen, scene.palette(memory), scene.backdrop(memory));
        for priority in 0..PRIORITY_COUNT {
            if let Some(style) = scene.bitmap().filter(|style| style.priority() == priority) {
                Part::Bitmap(style).compose(style, scene, memory, canvas);
            }
            for number in 0..video::LAYER_COUNT {
                let style = Style(scene.layer(number).word(video::layer::STYLE));
                if style.priority() == priority {
                    Part::Layer(number).compose(style, scene, memory, canvas);
                }
            }
            for item in scene.items(priority) {
                let is_simple = !item.style.has(bits::KIND_MASK | bits::BLEND_MASK);
                if !(is_simple
                    && canvas.is_indexed()
                    && images::draw_column(item, memory, &mut canvas.indexed()))
                {
                    Part::Item(item).compose(item.style, scene, memory, canvas);
                }
            }
        }
        canvas.finish(&mut self.picture);
    }
}

impl Part<'_> {
    #[inline(never)]
    fn compose(self, style: Style, scene: &Scene, memory: &Memory, canvas: &mut Canvas) {
        match style.blend() {
            bits::BLEND_OPAQUE if canvas.is_indexed() => {
                self.draw(scene, memory, &mut canvas.indexed())
            }
            blend => self.draw(scene, memory, &mut canvas.blended(blend)),
        }
    }

    #[inline]
    fn draw(self, scene: &Scene, memory: &Memory, target: &mut impl Target) {
        match self {
            Self::Bitmap(style) => layers::draw_bitmap(style, scene, memory, target),
            Self::Layer(number) => layers::draw_tiles(scene.layer(number), scene, memory, target),
            Self::Item(item) => match item.style.kind() {
                bits::KIND_IMAGE => images::draw(item, scene, memory, target),
                _ => shapes::draw(item, scene.entry(item), memory, target),
            },
        }
    }
}
