//! The system's SDL2, as a software blitter.

use std::ffi::{c_int, c_void};
use std::ptr::null;

#[link(name = "libSDL2-2.0.so.0", modifiers = "+verbatim")]
unsafe extern "C" {
    fn SDL_CreateRGBSurfaceFrom(
        pixels: *mut u32,
        width: c_int,
        height: c_int,
        depth: c_int,
        pitch: c_int,
        red: u32,
        green: u32,
        blue: u32,
        alpha: u32,
    ) -> *mut c_void;
    fn SDL_SetColorKey(surface: *mut c_void, enabled: c_int, key: u32) -> c_int;
    fn SDL_SetSurfaceRLE(surface: *mut c_void, enabled: c_int) -> c_int;
    fn SDL_SetSurfaceBlendMode(surface: *mut c_void, mode: c_int) -> c_int;
    fn SDL_CreateSoftwareRenderer(surface: *mut c_void) -> *mut c_void;
    fn SDL_CreateTextureFromSurface(renderer: *mut c_void, surface: *mut c_void) -> *mut c_void;
    fn SDL_RenderCopyEx(
        renderer: *mut c_void,
        texture: *mut c_void,
        part: *const [c_int; 4],
        place: *const [c_int; 4],
        degrees: f64,
        centre: *const [c_int; 2],
        flip: c_int,
    ) -> c_int;
    fn SDL_RenderFlush(renderer: *mut c_void) -> c_int;
    fn SDL_UpperBlit(
        from: *mut c_void,
        part: *const [c_int; 4],
        to: *mut c_void,
        place: *mut [c_int; 4],
    ) -> c_int;
}

/// A 32-bit surface. It and its pixels are never freed, which keeps every pointer here valid.
pub struct Surface {
    surface: *mut c_void,
    pixels: *mut [u32],
}

impl Surface {
    /// If it is keyed, black is transparent, and it is run-length encoded: SDL's fastest way.
    pub fn new(pixels: Vec<u32>, width: usize, keyed: bool) -> Self {
        let (width, height) = (width as c_int, (pixels.len() / width) as c_int);
        let pixels = Box::into_raw(pixels.into_boxed_slice());
        // SAFETY: the sizes are those of the pixels.
        unsafe {
            let surface = SDL_CreateRGBSurfaceFrom(
                pixels.cast(),
                width,
                height,
                32,
                4 * width,
                0xff_0000,
                0xff00,
                0xff,
                0,
            );
            assert!(!surface.is_null());
            if keyed {
                assert_eq!(SDL_SetColorKey(surface, 1, 0), 0);
                assert_eq!(SDL_SetSurfaceRLE(surface, 1), 0);
            }
            Self { surface, pixels }
        }
    }

    /// Makes it add to what it is drawn on.
    pub fn additive(self) -> Self {
        const ADD: c_int = 2;
        // SAFETY: the surface is live.
        assert_eq!(unsafe { SDL_SetSurfaceBlendMode(self.surface, ADD) }, 0);
        self
    }

    pub fn draw(&mut self, source: &Self, x: i32, y: i32) {
        // SAFETY: both surfaces are live, and SDL clips.
        unsafe { SDL_UpperBlit(source.surface, null(), self.surface, &mut [x, y, 0, 0]) };
    }

    pub fn pixels(&self) -> &[u32] {
        // SAFETY: SDL writes them only in `draw` and in `Turner::draw`, which need `&mut`.
        unsafe { &*self.pixels }
    }
}

/// A screen with SDL's software renderer, which is the only part of it that can turn an image.
pub struct Turner {
    pub screen: Surface,
    renderer: *mut c_void,
    textures: Vec<*mut c_void>,
}

impl Turner {
    pub fn new(screen: Surface, images: &[Surface]) -> Self {
        // SAFETY: the surfaces are live, and nothing that is made here is ever freed.
        let (renderer, textures) = unsafe {
            let renderer = SDL_CreateSoftwareRenderer(screen.surface);
            let texture = |image: &Surface| SDL_CreateTextureFromSurface(renderer, image.surface);
            (renderer, Vec::from_iter(images.iter().map(texture)))
        };
        assert!(!renderer.is_null() && !textures.iter().any(|it| it.is_null()));
        Self {
            screen,
            renderer,
            textures,
        }
    }

    /// Draws an image in a rectangle, turned clockwise about its middle.
    pub fn draw(&mut self, image: usize, place: [c_int; 4], degrees: f64) {
        let texture = self.textures[image];
        // SAFETY: the renderer and the texture are live, and SDL clips.
        unsafe {
            SDL_RenderCopyEx(self.renderer, texture, null(), &place, degrees, null(), 0);
            SDL_RenderFlush(self.renderer);
        }
    }
}
