//! The kit's newer names are outside the prelude, so a game's own do not clash with them.

use vblank_harness::Harness;
use vblank_kit::prelude::*;

use own::*;

mod own {
    use vblank_kit::prelude::*;

    #[derive(Data, Default)]
    pub struct Grid {
        pub parts: (Menu, Text, Cell, Shell, Pointer, Slope, Theme),
    }

    pub type Menu = u8;
    pub type Text = u16;
    pub type Cell = u32;
    pub type Shell = i8;
    pub type Pointer = i16;
    pub type Slope = i32;
    pub type Theme = bool;

    #[cart]
    pub fn pointer(menu: Menu) -> Text {
        menu as Text + 41
    }
}

#[cart(main, id = "names")]
async fn run(grid: &mut Grid) {
    grid.parts.1 = pointer(1);
    frame().await;
}

#[test]
fn a_game_imports_its_own_grid_menu_and_text_beside_the_prelude() {
    let mut game = Harness::boot(&crate::routines::build(cartridge()));
    assert_eq!(game.step().int("parts.1"), 42);
    assert!(!game.console().rom().manifest().uses_pointer);
}
