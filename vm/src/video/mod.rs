//! The video unit.
//!
//! A frame call only latches a [`Scene`], which is enough to count the fill. Pixels are made when
//! someone asks for them.

mod batch;
mod canvas;
mod descriptor;
mod extras;
mod geometry;
mod images;
mod layers;
mod palette;
mod scene;
mod shapes;
mod sine;
mod span;
mod style;
mod turned;
mod turned_layer;

use crate::engine::{Vectors, with_vectors};
use crate::memory::Memory;
use canvas::{Canvas, Sheet, Target};
use fearless_simd::Simd;
use palette::Palette;
use scene::{Item, Load, Scene};
use style::Style;
use vblank_rom::Screen;
use vblank_rom::video::{self, PRIORITY_COUNT, style as bits};

#[derive(Clone)]
pub(crate) struct Video {
    scene: Scene,
    sheet: Box<Sheet>,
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
            sheet: Box::default(),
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
        for (pixel, held) in self.sheet.picture(self.scene.screen).iter_mut().zip(pixels) {
            *pixel = held;
        }
        self.freshness = Freshness::Drawn;
    }

    pub fn picture(&mut self, memory: &Memory, vectors: Vectors) -> &[u32] {
        self.catch_up(memory);
        if self.freshness == Freshness::Latched {
            with_vectors!(vectors, simd => self.draw(simd, memory));
            self.freshness = Freshness::Drawn;
        }
        self.sheet.picture(self.scene.screen)
    }

    fn catch_up(&mut self, memory: &Memory) {
        if self.freshness == Freshness::Unlatched {
            self.latch(memory);
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, memory: &Memory) {
        let Self { scene, sheet, .. } = self;
        let palette = Palette::new(simd, scene.palette(memory));
        let canvas = &mut Canvas::new(sheet, &palette, scene.screen, scene.backdrop(memory));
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
        canvas.finish();
    }
}

impl Part<'_> {
    /// Out of line, so that the loop over plain sprites stays small.
    #[inline(never)]
    fn compose<S: Simd>(
        self,
        style: Style,
        scene: &Scene,
        memory: &Memory,
        canvas: &mut Canvas<S>,
    ) {
        match style.blend() {
            bits::BLEND_OPAQUE if canvas.is_indexed() => self.draw(scene, memory, canvas.indexed()),
            blend => self.draw(scene, memory, canvas.blended(blend)),
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(self, scene: &Scene, memory: &Memory, target: impl Target<S>) {
        let simd = target.simd();
        // Each kind of part gets a function of its own, which holds the target in registers.
        macro_rules! apart {
            ($draw:path: $($argument:expr),*) => {
                simd.vectorize(
                    #[inline(always)]
                    move || $draw($($argument),*, &mut { target }),
                )
            };
        }
        match self {
            Self::Bitmap(style) => apart!(layers::draw_bitmap: style, scene, memory),
            Self::Layer(number) => apart!(layers::draw_tiles: scene.layer(number), scene, memory),
            Self::Item(item) if item.style.kind() != bits::KIND_IMAGE => {
                apart!(shapes::draw: item, scene.entry(item), memory)
            }
            Self::Item(item) if item.style.has(bits::TRANSFORM) => {
                apart!(turned::draw: item, scene.entry(item), memory)
            }
            Self::Item(item) => apart!(images::draw: item, memory),
        }
    }
}
