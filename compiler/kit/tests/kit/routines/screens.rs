//! Text, the interface, the ground and slopes.

use vblank_kit::input::{Click, Repeat, pointer};
use vblank_kit::prelude::*;
use vblank_kit::shell::{Initials, Records, Shell};
use vblank_kit::ui::*;
use vblank_kit::writing::Text;
use vblank_kit::{Perspective, Slope};

use super::{ANY, CLOSE, Probe};

const LINE: &str = "A hundred bytes of text is about what fits in a box of three lines across the larger of two screens.";
const AREA: Rect = Rect::new(10, 10, 300, 200);
const GRID: TileGrid = TileGrid::new(16, xy(32, 48), 8);
const SHELL: Shell = Shell::new(&Theme::DEFAULT);

asset!(TRACK: Map = TileMap::cut(&Picture::filled(64, 64, Color::WHITE), 16));
asset!(BRICK: Image = Picture::filled(8, 8, Color::WHITE));

#[derive(Data, Default)]
pub struct Screens {
    number: i32,
    flag: bool,
    size: Vec2,
    text: Text<32>,
    repeat: Repeat,
    eye: Perspective,
    mover: Mover,
    menu: Menu,
    dialogue: Dialogue,
    keyboard: NameEntry<8>,
    records: Records,
    pause: Script<Records, ()>,
    scores: Script<Records, u8>,
}

#[cart(main, id = "screens", frame_proof = "waived")]
async fn run(screens: &mut Screens) {
    Layer::BACK.show(TRACK, Style::SCREEN);
    screens.eye.horizon = 0;
    screens.pause = Script::new(async |records: &mut Records, _: &mut ()| {
        let mut volumes = records.volumes;
        SHELL.pause(records, |_| {}, &mut volumes).await;
    });
    screens.scores = Script::new(async |records: &mut Records, _: &mut u8| {
        let table = records.scores;
        SHELL.scores(records, |_| {}, table, None).await;
    });
    loop {
        run_probes(screens);
        frame().await;
    }
}

#[cart]
impl Screens {
    fn before_probe(&mut self) {
        self.text.clear();
    }

    fn after_probe(&mut self) {
        self.number += 1;
    }
}

probes! { Screens:
    text_write, "`write!` of a word and an `i32`, to a `Text`", ANY,
        |it| write!(it.text, "GOLD {}", it.number);
    pen_measure, "`Pen::measure`, 100 bytes", ANY, |it| it.size = Pen::at(0, 0).measure(LINE);
    paragraph_measure, "`Paragraph::measure`, 100 bytes", ANY,
        |it| it.size = Pen::at(0, 0).wrapped(AREA).measure(LINE).size;
    paragraph_draw, "`Paragraph::draw`, 100 bytes", ANY,
        |it| Pen::at(0, 0).wrapped(AREA).revealed(it.number as usize).draw(LINE);
    repeat_update, "`Repeat::update`", ANY, |it| it.flag = it.repeat.update(pad(0)).any_pressed();
    pointer_pressed, "`pointer().pressed`", CLOSE, |it| it.flag = pointer().pressed(Click::Left);
    panel_draw, "`Panel::draw`", CLOSE,
        |it| Theme::DEFAULT.panel.draw(AREA.moved(it.eye.position), Style::SCREEN);
    menu_update, "`Menu::update`", ANY, |it| it.flag = it.menu.update().is_some();
    menu_draw, "`Menu::draw`, 4 items of 8 bytes, and a heading of 80", ANY,
        |it| it.menu.draw(&["New game", "Continue", "Settings", "Farewell"]);
    dialogue_update, "`Dialogue::update`", ANY, |it| it.flag = it.dialogue.update();
    dialogue_draw, "`Dialogue::draw`, 100 bytes", ANY, |it| it.dialogue.draw(LINE);
    keyboard_update, "`NameEntry::update`", ANY, |it| it.flag = it.keyboard.update();
    keyboard_draw, "`NameEntry::draw`", ANY, |it| it.keyboard.draw();
    transition_draw, "`Transition::draw`, as blinds", ANY,
        |it| Transition { wipe: Wipe::Blinds, ..Transition::FADE }.draw(it.size.x, it.flag);
    shell_pause, "`Shell::pause`, a frame, with its options", ANY,
        |it| it.pause.resume(&mut it.records, &mut ());
    shell_scores, "`Shell::scores`, a frame of 5 lines", ANY,
        |it| it.scores.resume(&mut it.records, &mut 0);
    scores_add, "`ScoreTable::add`, 5 lines", ANY,
        |it| it.records.scores.add(Initials::new(), it.number as u32);
    layer_turn, "`Layer::turn`", CLOSE,
        |it| Layer::BACK.turn(it.size, it.eye.position, it.eye.heading, it.eye.height);
    layer_lay_flat, "`Layer::lay_flat`: a racer's ground", CLOSE, |it| Layer::BACK.lay_flat(it.eye);
    perspective_project, "`Perspective::project`", ANY,
        |it| it.size = it.eye.project(it.size).unwrap_or_default().0;
    image_get, "`Image::get`, into the backdrop", ANY, |it| set_backdrop(BRICK.get(it.number, it.number));
    mover_slopes, "`Mover::advance_on_slopes`, 32×48 at up to 8 pixels a frame", ANY,
        |it| it.mover.advance_on_slopes(
            GRID,
            &[],
            |_, row| if row > it.number { Terrain::Solid } else { Terrain::Open },
            |column, _| (column == it.number).then_some(Slope::new(0, 16)),
        );
}
