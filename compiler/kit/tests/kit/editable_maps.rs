//! Editable maps that cannot be in video memory together are refused when the game is built.

use vblank_kit::BuildOptions;
use vblank_kit::prelude::*;

asset!(CAVE: Map = Tiles::new(4).map_from_fn(200, 200, |_, _| '.').editable());
asset!(WOOD: Map = Tiles::new(4).map_from_fn(200, 190, |_, _| '.').editable());
asset!(SKY: Map = Tiles::new(4).map_from_fn(200, 200, |_, _| '.'));

#[derive(Data, Default)]
struct Game {}

#[cart]
fn show(layer: Layer, map: Map) {
    layer.show(map, Style::SCREEN);
}

#[cart]
fn is_pressed() -> bool {
    pad(0).pressed(Button::A)
}

macro_rules! games {
    ($($name:ident fits: $fits:literal $body:block)*) => {$(
        mod $name {
            use super::*;

            #[cart(main, id = "maps")]
            async fn run(_game: &mut Game) $body

            #[test]
            fn is_judged_rightly() {
                let error = cartridge().build(&BuildOptions::default()).err();
                let error = error.map(|it| it.to_string()).unwrap_or_default();
                assert_eq!(error.is_empty(), $fits, "{error}");
                assert_eq!(error.contains("come to 78,000 cells"), !$fits, "{error}");
            }
        }
    )*};
}

games! {
    together fits: false {
        show(Layer::BACK, CAVE);
        frame().await;
        if is_pressed() {
            Layer::FRONT.show(WOOD, Style::SCREEN);
        }
        Layer::BACK.hide();
    }

    never_hidden fits: false {
        loop {
            if is_pressed() { show(Layer::BACK, CAVE) } else { show(Layer::FRONT, WOOD) }
            frame().await;
        }
    }

    in_turn fits: true {
        show(Layer::MIDDLE, SKY);
        loop {
            show(Layer::BACK, CAVE);
            show(Layer::BACK, WOOD);
            let swaps = is_pressed();
            if swaps {
                Layer::BACK.hide();
            }
            frame().await;
            if swaps {
                show(Layer::FRONT, CAVE);
                Layer::FRONT.hide();
            }
        }
    }
}
