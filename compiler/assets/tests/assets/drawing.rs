use super::*;

const CLAY: Ramp = Ramp::of(0xc06040);
const MOSS: Ramp = Ramp::of(0x409050);

fn filled(width: i32, height: i32, shape: Shape) -> Picture {
    Picture::new(width, height)
        .fill(shape, Color::WHITE)
        .clone()
}

#[test]
fn grids_read_the_same_however_they_are_saved() {
    let clean = grid("r.\n.g");
    assert_eq!(clean.pixels(), [RED, Color::CLEAR, Color::CLEAR, GREEN]);
    for text in [
        "\u{feff}r.\r\n.g\r\n",
        "\n\t r.  \n   .g \t\n\n",
        "r.\r.g",
        "r.\u{a0}\n.g",
    ] {
        assert_eq!(grid(text), clean, "{text:?}");
        let legend = Legend::new().color('r', RED).color('g', GREEN);
        assert_eq!(
            Picture::grids(text, legend),
            std::slice::from_ref(&clean),
            "{text:?}"
        );
    }
}

#[test]
fn bad_grids_name_the_place() {
    let key = Legend::new().color('r', RED);
    refuses(
        || Picture::grid("rr\nrx", key),
        &["'x' at row 2, column 2", "legend"],
    );
    refuses(|| Picture::grid("rr\nré", key), &["'é' at row 2, column 2"]);
    refuses(
        || Picture::grid("r\nrr\nrr", key),
        &["row 1", "is 1 long and others are 2"],
    );
    refuses(|| Picture::grid("rr\nrr\nr", key), &["row 3"]);
    refuses(|| Picture::grid(" \n", key), &["empty"]);
    refuses(|| Picture::grids(" \n", key), &["empty"]);
    refuses(|| Picture::grids("r r\nr", key), &["row 2 has 1 grids"]);
    refuses(
        || Picture::new(1 << 20, 1 << 20),
        &["cannot be 1048576×1048576"],
    );
}

#[test]
fn ramps_rise_with_cool_shadows_and_warm_lights() {
    for hex in [
        0xc06040, 0x409050, 0x3060d0, 0xf0c030, 0x808080, 0x202030, 0xe0e0e8,
    ] {
        let ramp = Ramp::of(hex);
        assert_eq!(ramp.base(), rgb(hex));
        let rises = ramp
            .colors()
            .is_sorted_by(|a, b| a.brightness() < b.brightness());
        assert!(rises, "{ramp:?}");
    }
    let warmth = |c: Color| f64::from(c.channels()[0]) / f64::from(c.channels()[2]);
    assert!(warmth(MOSS.at(1)) < warmth(MOSS.base()) && warmth(MOSS.base()) < warmth(MOSS.at(3)));
}

#[test]
fn pictures_turn_and_gain_outlines() {
    let art = grid("rg\nb.");
    assert_eq!(art.quarter_turned(1), grid("br\n.g"));
    assert_eq!(art.quarter_turned(-1), grid("g.\nrb"));
    assert_eq!(art.turned(90), art.quarter_turned(1));
    assert_eq!(grid("r").outlined(BLUE), grid(".b.\nbrb\n.b."));
    assert_eq!(grid("r").shadowed(2, 2, BLUE), grid("r..\n.b.\n..b"));
    assert_eq!(grid("rrr\nrgr\nrrr").despeckled(), grid("rrr\nrrr\nrrr"));
    assert_eq!(art.padded(3).trimmed(), art);
}

#[test]
fn shapes_cover_the_pixels_they_should() {
    let disc = grid(".###.\n#####\n#####\n#####\n.###.");
    assert_eq!(filled(5, 5, Shape::circle((2.5, 2.5), 2.5)), disc);
    let ring = Shape::rect((0, 0), 3, 3).minus(Shape::rect((1, 1), 1, 1));
    assert_eq!(filled(3, 3, ring), grid("###\n#.#\n###"));
    assert_eq!(
        filled(3, 3, Shape::line([(0, 0), (2, 2)])),
        grid("#..\n.#.\n..#")
    );
    let path = Shape::path("m1,0 h2 v2 L1 2z");
    assert_eq!(filled(3, 3, path), grid(".##\n.##\n..."));
    let hung = Shape::rect((0, 0), 2, 1).on(Joint::at(1, 0).turn(90));
    assert_eq!(filled(2, 2, hung), grid("#.\n#."));
    refuses(
        || Shape::path("M0 0 L4"),
        &["command 2 of the path is wrong"],
    );
    refuses(
        || Shape::path("M0 0 T1 1"),
        &["command 2 of the path is T", "M, L"],
    );
}

#[test]
fn shapes_that_are_empty_or_absurd_do_no_harm() {
    let none: [(i32, i32); 0] = [];
    let shapes = [
        Shape::polygon(none),
        Shape::blob(none),
        Shape::stroke(none, 1, 1),
        Shape::line(none),
        Shape::circle((f64::NAN, 0), 3),
        Shape::circle((1e30, -1e30), 3),
        Shape::rect((2, 2), 0, 0),
    ];
    for shape in shapes {
        assert_eq!(
            Figure::new(4, 4).part(shape, CLAY).picture(),
            Picture::new(4, 4)
        );
    }
    assert_eq!(filled(1, 1, Shape::circle((0, 0), 1e4)), grid("#"));
}

#[test]
fn a_ball_is_banded_from_the_top_left_and_outlined() {
    let mut figure = Figure::new(32, 32);
    let ball = figure
        .part(Shape::circle((16, 16), 14), Paint::shiny(CLAY))
        .picture();
    let steps = [(9, 7), (12, 13), (17, 17), (24, 24), (30, 16)].map(|(x, y)| ball.get(x, y));
    assert_eq!(steps, [4, 3, 2, 1, 0].map(|step| CLAY.at(step)));
    assert!(
        ball.pixels()
            .iter()
            .all(|c| c.is_clear() || CLAY.colors().contains(c))
    );
    assert_eq!(ball.despeckled(), ball);
}

#[test]
fn parts_cast_contact_shadows_and_marks_keep_shading() {
    let mut figure = Figure::new(12, 12);
    figure.part(Shape::rect((1, 1), 10, 10), Paint::flat(CLAY));
    figure.part(Shape::rect((4, 4), 3, 3), Paint::bevel(CLAY, 1));
    figure.mark(Shape::rect((0, 0), 12, 5), MOSS);
    let column = [3, 4, 5, 7, 8].map(|y| figure.picture().get(5, y));
    assert_eq!(
        column,
        [CLAY.at(2), MOSS.at(3), CLAY.at(2), CLAY.at(1), CLAY.at(2)]
    );
}

#[test]
fn joints_carry_limbs() {
    let near =
        |joint: Joint, x: f64, y: f64| (joint.point.x - x).abs() + (joint.point.y - y).abs() < 1e-9;
    assert!(near(Joint::at(1, 1).swing(90, 4).swing(-90, 2), 5.0, 3.0));
    assert!(near(Joint::at(0, 0).bend_to((0, 8), 5), 3.0, 4.0));
    assert_eq!(pose_at(&[[0.0], [8.0]], 0.875), [2.0]);
}

#[test]
fn sheets_check_their_tags() {
    let two = || Frames::from([grid("r"), grid("g")]);
    let frames = two()
        .animation("go", 80, [grid("b")])
        .once()
        .tag("back", 50, [2, 0])
        .timed(&[5, 7]);
    assert_eq!(frames.tags()[0].steps, [(2, 80)]);
    assert_eq!(frames.tags()[1].steps, [(2, 5), (0, 7)]);
    assert_eq!([0, 1].map(|i| frames.tags()[i].loops), [false, true]);
    assert_mentions(
        &frames.find_tag("bakc").unwrap_err(),
        &["did you mean \"back\""],
    );
    refuses(|| two().tag("a", 1, [2]), &["frame 2", "there are 2"]);
    refuses(|| two().tag("a", 0, [1]), &["at least 1 ms"]);
    refuses(|| two().tag("a", 1, [1]).tag("a", 1, [0]), &["two tags"]);
}

#[test]
fn built_in_fonts_cover_ascii_with_even_digits() {
    for (face, digit) in [(Typeface::small(), 3), (Typeface::large(), 6)] {
        let glyphs: Vec<Picture> = (' '..='`').map(|c| face.picture_of(c).unwrap()).collect();
        let different: std::collections::HashSet<_> = glyphs.iter().collect();
        assert_eq!(different.len(), glyphs.len());
        assert!(('a'..='~').all(|c| face.picture_of(c).is_some()));
        assert!(('0'..='9').all(|c| face.picture_of(c).unwrap().width() == digit));
    }
    let own = Typeface::new().typed("AB", "#. ##\n## .#").spaced(1, 0);
    assert_eq!(own.lettering("ab\nB"), grid("#..##\n##..#\n.##..\n..#.."));
    refuses(|| own.lettering("AC"), &["no 'C'"]);
    refuses(
        || Typeface::new().typed("AB", "#"),
        &["1 pictures for the 2 characters"],
    );
}
