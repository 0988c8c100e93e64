//! The files here are put together from the format's specification.

use super::*;

const VISIBLE: i64 = 1;
const R: [u8; 4] = [255, 0, 0, 255];
const G: [u8; 4] = [0, 255, 0, 255];
const B: [u8; 4] = [0, 0, 255, 255];

fn chunk(kind: i64, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [fields(&[(body.len() as i64 + 6, 4), (kind, 2)]), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&fields(&[(text.len() as i64, 2)]), text.as_bytes()].concat()
}

/// `kind` is 0 for an image layer, 1 for a group and 2 for a tilemap.
fn layer(flags: i64, kind: i64, depth: i64) -> Vec<u8> {
    blended("Body", [flags, kind, depth], 0, 255)
}

fn blended(name: &str, [flags, kind, depth]: [i64; 3], mode: i64, opacity: i64) -> Vec<u8> {
    let head = fields(&[(flags, 2), (kind, 2), (depth, 6), (mode, 2), (opacity, 4)]);
    chunk(0x2004, &[&head, &string(name), &[0; 4]])
}

fn cel_head(layer: i64, (x, y): (i64, i64), opacity: i64, kind: i64, z: i64) -> Vec<u8> {
    fields(&[
        (layer, 2),
        (x, 2),
        (y, 2),
        (opacity, 1),
        (kind, 2),
        (z, 2),
        (0, 5),
    ])
}

fn packed(head: Vec<u8>, (width, height): (i64, i64), pixels: &[u8]) -> Vec<u8> {
    chunk(
        0x2005,
        &[&head, &fields(&[(width, 2), (height, 2)]), &deflate(pixels)],
    )
}

fn cel(layer: i64, at: (i64, i64), size: (i64, i64), pixels: &[u8]) -> Vec<u8> {
    packed(cel_head(layer, at, 255, 2, 0), size, pixels)
}

/// Each tag is its name, first and last frames, direction and repeats.
fn tags(tags: &[(&str, i64, i64, i64, i64)]) -> Vec<u8> {
    let mut body = fields(&[(tags.len() as i64, 10)]);
    for &(name, from, to, direction, repeats) in tags {
        body.extend(fields(&[(from, 2), (to, 2), (direction, 1), (repeats, 12)]));
        body.extend(string(name));
    }
    chunk(0x2018, &[&body])
}

/// A square sprite whose transparent index is 1, and whose frames last 100 ms, 110 ms, and so on.
fn file(side: i64, bits: i64, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut body = Vec::new();
    for (i, chunks) in (0..).zip(frames) {
        let (count, bytes) = (chunks.len() as i64, chunks.concat());
        body.extend(fields(&[
            (bytes.len() as i64 + 16, 4),
            (0xf1fa, 2),
            (count, 2),
            (100 + 10 * i, 4),
            (count, 4),
        ]));
        body.extend(bytes);
    }
    let (size, count) = (body.len() as i64 + 128, frames.len() as i64);
    let head = fields(&[
        (size, 4),
        (0xa5e0, 2),
        (count, 2),
        (side, 2),
        (side, 2),
        (bits, 2),
    ]);
    [
        head,
        fields(&[(1, 4), (100, 10), (1, 4), (3, 2), (0x0101, 94)]),
        body,
    ]
    .concat()
}

fn load(bytes: &[u8]) -> Frames {
    Folder::new()
        .with("a.aseprite", bytes)
        .load(|| aseprite("a.aseprite"))
}

fn linked_sample() -> Vec<u8> {
    let first = vec![
        layer(VISIBLE, 0, 0),
        layer(VISIBLE, 0, 0),
        tags(&[("all", 0, 1, 0, 0)]),
        cel(0, (-1, -1), (2, 2), &[G, G, G, R].concat()),
        cel(1, (1, 1), (2, 2), &[B, G, G, G].concat()),
    ];
    let link = chunk(0x2005, &[&cel_head(1, (1, 1), 255, 1, 0), &[0, 0]]);
    file(2, 32, &[first, vec![link]])
}

#[test]
fn cels_may_be_linked_and_hang_off_the_canvas() {
    assert_eq!(
        load(&linked_sample()).pictures(),
        [grid("r.\n.b"), grid("..\n.b")]
    );
}

#[test]
fn hidden_layers_groups_references_and_cels_do_not_show() {
    const REFERENCE: i64 = 64;
    let mut chunks = vec![
        layer(VISIBLE, 0, 0),
        layer(0, 0, 0),
        layer(0, 1, 0),
        layer(VISIBLE, 0, 1),
        layer(VISIBLE | REFERENCE, 0, 0),
        layer(VISIBLE, 0, 0),
        layer(VISIBLE, 1, 0),
        layer(VISIBLE, 0, 1),
        cel(0, (0, 0), (1, 1), &R),
        packed(cel_head(5, (0, 0), 0, 2, 0), (1, 1), &G),
        cel(7, (1, 0), (1, 1), &B),
    ];
    chunks.extend([1, 3, 4].map(|layer| cel(layer, (0, 0), (2, 2), &[G; 4].concat())));
    assert_eq!(load(&file(2, 32, &[chunks])).pictures(), [grid("rb\n..")]);
}

#[test]
fn a_z_index_lifts_a_cel() {
    let lifted = packed(cel_head(0, (0, 0), 255, 2, 1), (1, 1), &R);
    let chunks = vec![
        layer(VISIBLE, 0, 0),
        layer(VISIBLE, 0, 0),
        lifted,
        cel(1, (0, 0), (1, 1), &G),
    ];
    assert_eq!(load(&file(1, 32, &[chunks])).pictures(), [grid("r")]);
}

fn indexed_sample(flags: i64) -> Vec<u8> {
    let palette = palette(0, &[R, G, B]);
    file(
        2,
        8,
        &[vec![
            palette,
            layer(flags, 0, 0),
            cel(0, (0, 0), (2, 2), &[0, 1, 2, 0]),
        ]],
    )
}

#[test]
fn indexed_and_grey_files_load() {
    const BACKGROUND: i64 = 8;
    assert_eq!(load(&indexed_sample(VISIBLE)).pictures(), [grid("r.\nbr")]);
    assert_eq!(
        load(&indexed_sample(VISIBLE | BACKGROUND)).pictures(),
        [grid("rg\nbr")]
    );
    let grey = file(
        1,
        16,
        &[vec![
            layer(VISIBLE, 0, 0),
            cel(0, (0, 0), (1, 1), &[255, 255]),
        ]],
    );
    assert_eq!(load(&grey).pictures(), [grid("#")]);
}

#[test]
fn tags_keep_their_times_directions_and_repeats() {
    let list = tags(&[
        ("a", 1, 2, 0, 0),
        ("b", 0, 2, 1, 1),
        ("c", 0, 2, 2, 0),
        ("d", 0, 2, 3, 2),
    ]);
    let key = fields(&[(0, 4), (1, 4), (0, 4), (1, 4), (1, 4), (2, 4), (5, 4)]);
    let slice = chunk(0x2022, &[&fields(&[(1, 4), (2, 8)]), &string("feet"), &key]);
    let frames = load(&file(1, 32, &[vec![list, slice], vec![], vec![]]));
    assert_eq!(frames.tags()[0].steps, [(1, 110), (2, 120)]);
    let order = |tag: &Tag| (tag.steps.iter().map(|step| step.0).collect(), tag.loops);
    let orders: Vec<(Vec<usize>, bool)> = frames.tags()[1..].iter().map(order).collect();
    assert_eq!(
        orders,
        [
            (vec![2, 1, 0], false),
            (vec![0, 1, 2, 1], true),
            (vec![2, 1, 0, 1, 2], false)
        ]
    );
    assert_eq!(frames.pivot_of(&frames.pictures()[0]), (3, 5));
}

fn dot(layer: i64, x: i64, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    cel(layer, (x, 0), (1, 1), &[red, green, blue, 255])
}

#[test]
fn every_blend_mode_follows_its_formula() {
    // Each mode's number, a colour, and what that makes of (190, 90, 50).
    let modes = [
        (1, [102, 153, 255], [76, 54, 50]),
        (2, [102, 153, 255], [216, 189, 255]),
        (3, [102, 153, 255], [177, 108, 100]),
        (4, [102, 153, 255], [102, 90, 50]),
        (5, [102, 153, 255], [190, 153, 255]),
        (6, [102, 153, 0], [255, 225, 50]),
        (7, [195, 153, 255], [170, 0, 50]),
        (8, [102, 153, 255], [152, 123, 255]),
        (9, [60, 149, 229], [164, 100, 100]),
        (10, [102, 153, 255], [88, 63, 205]),
        (11, [102, 153, 255], [140, 135, 205]),
        (12, [49, 111, 210], [68, 122, 208]),
        (13, [108, 130, 160], [143, 106, 91]),
        (14, [69, 150, 110], [63, 144, 104]),
        (15, [119, 150, 180], [218, 118, 78]),
        (16, [102, 153, 0], [255, 243, 50]),
        (17, [102, 153, 0], [88, 0, 50]),
        (18, [102, 153, 255], [255, 150, 50]),
    ];
    for (mode, top, expected) in modes {
        let chunks = vec![
            layer(VISIBLE, 0, 0),
            blended("Top", [VISIBLE, 0, 0], mode, 255),
            dot(0, 0, [190, 90, 50]),
            dot(1, 0, top),
        ];
        assert_eq!(
            load(&file(1, 32, &[chunks])).pictures()[0]
                .get(0, 0)
                .channels(),
            expected,
            "mode {mode}"
        );
    }
}

#[test]
fn a_group_is_drawn_by_itself_and_then_blended() {
    let grouped = |mode, opacity, top| {
        let chunks = vec![
            layer(VISIBLE, 0, 0),
            blended("Arm", [VISIBLE, 1, 0], mode, opacity),
            layer(VISIBLE, 0, 1),
            blended("Hand", [VISIBLE, 0, 1], 0, 255),
            cel(0, (0, 0), (2, 1), &[[200, 60, 40, 255]; 2].concat()),
            cel(2, (0, 0), (2, 1), &[[40, 80, 200, 255]; 2].concat()),
            dot(3, 1, top),
        ];
        let mut bytes = file(2, 32, &[chunks]);
        // The header's flag for groups that blend.
        bytes[14] |= 2;
        Folder::new().with("a.ase", bytes)
    };
    let row = |frames: Frames| [0, 1].map(|x| frames.pictures()[0].get(x, 0).channels());
    let faded = grouped(0, 102, [240, 200, 60]);
    assert_eq!(
        row(faded.load(|| aseprite("a.ase"))),
        [[136, 68, 104], [216, 116, 48]]
    );
    assert_eq!(
        row(grouped(1, 255, [102, 153, 255]).load(|| aseprite("a.ase")))[1],
        [80, 36, 40]
    );

    assert_eq!(
        row(faded.load(|| aseprite_layer("a.ase", "Arm"))),
        [[40, 80, 200], [240, 200, 60]]
    );
    assert_eq!(
        faded
            .load(|| aseprite_layer("a.ase", "Arm/Body"))
            .pictures()[0]
            .get(1, 0),
        rgb(0x2850c8)
    );
    assert_eq!(
        faded.load(|| aseprite_layer("a.ase", "Hand")).pictures()[0].bounds(),
        (1, 0, 1, 1)
    );
    faded.refuses(
        || aseprite_layer("a.ase", "Hnad"),
        &["a.ase has no layer", "did you mean \"Hand\""],
    );
    faded.refuses(|| aseprite_layer("a.ase", "Body"), &["several layers"]);
}

#[test]
fn a_layer_that_is_too_faint_to_show_is_named() {
    let faint = file(
        1,
        32,
        &[vec![
            blended("Shadow", [VISIBLE, 0, 0], 0, 100),
            dot(0, 0, [1, 2, 3]),
        ]],
    );
    let made = Folder::new()
        .with("a.ase", faint)
        .make(|| aseprite("a.ase"));
    assert_mentions(
        &made.warnings[0].message,
        &["\"Shadow\" is see-through", "aseprite_layer"],
    );
}

#[test]
fn pixels_that_are_painted_faint_are_named_as_they_are_left_out() {
    let warnings = |alpha| {
        let pixels = [R, R, R, [9, 9, 9, alpha]].concat();
        let art = file(
            2,
            32,
            &[vec![layer(VISIBLE, 0, 0), cel(0, (0, 0), (2, 2), &pixels)]],
        );
        Folder::new()
            .with("a.ase", art)
            .make(|| aseprite("a.ase"))
            .warnings
    };
    assert_mentions(
        &warnings(127)[0].message,
        &["frame 1 of a.ase", "left out, the first at (1, 1)"],
    );
    assert!(warnings(128).is_empty() && warnings(0).is_empty());
}

fn palette(first: i64, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<u8> = colors
        .iter()
        .flat_map(|color| [&[0, 0], &color[..]].concat())
        .collect();
    let end = first + colors.len() as i64;
    chunk(
        0x2019,
        &[&fields(&[(end, 4), (first, 4), (end - 1, 12)]), &entries],
    )
}

#[test]
fn a_palette_has_any_size_and_can_change_in_each_frame() {
    let pixels = || cel(0, (0, 0), (2, 1), &[0, 2]);
    let first = vec![palette(0, &[R; 257]), layer(VISIBLE, 0, 0), pixels()];
    let frames = [
        first,
        vec![palette(2, &[G]), pixels()],
        vec![palette(0, &[B; 3]), pixels()],
    ];
    assert_eq!(
        load(&file(2, 8, &frames)).pictures(),
        ["rr\n..", "rg\n..", "bb\n.."].map(grid)
    );
    let old = chunk(0x0011, &[&[1, 0, 2, 1, 0, 63, 0]]);
    assert_eq!(
        load(&file(2, 8, &[vec![old, layer(VISIBLE, 0, 0), pixels()]])).pictures(),
        [grid(".g\n..")]
    );
}

/// A tilemap with a plain, an empty, a mirrored and a diagonally flipped cell.
fn tiled_sample(flags: i64) -> Vec<u8> {
    let tiles = deflate(&[[[0; 4]; 4], [R, G, B, [0; 4]]].concat().concat());
    let head = fields(&[(0, 4), (2 | 4, 4), (2, 4), (2, 2), (2, 2), (1, 16)]);
    let set = chunk(
        0x2023,
        &[
            &head,
            &string(""),
            &fields(&[(tiles.len() as i64, 4)]),
            &tiles,
        ],
    );
    let masks = fields(&[
        (2, 2),
        (2, 2),
        (32, 2),
        (0x1fff_ffff, 4),
        (1 << 31, 4),
        (1 << 30, 4),
        (1 << 29, 14),
    ]);
    let cells = deflate(&fields(&[
        (1, 4),
        (0, 4),
        (1 | 1 << 31, 4),
        (1 | 1 << 29, 4),
    ]));
    let map = chunk(0x2005, &[&cel_head(0, (0, 0), 255, 3, 0), &masks, &cells]);
    file(4, 32, &[vec![set, layer(flags, 2, 0), map]])
}

#[test]
fn a_tilemap_shows_its_tiles_unless_it_is_hidden() {
    assert_eq!(
        load(&tiled_sample(VISIBLE)).pictures(),
        [grid("rg..\nb...\ngrrb\n.bg.")]
    );
    assert_eq!(load(&tiled_sample(0)).pictures(), [Picture::new(4, 4)]);
}

#[test]
fn tags_nest_and_may_share_a_name() {
    let list = tags(&[
        ("attack", 0, 3, 0, 0),
        ("shake", 1, 2, 0, 3),
        ("Loop", 0, 3, 1, 0),
        ("Loop", 3, 3, 0, 0),
    ]);
    let frames = load(&file(1, 32, &[vec![list], vec![], vec![], vec![]]));
    let order = |name| {
        frames.tags()[frames.find_tag(name).unwrap()]
            .steps
            .iter()
            .map(|it| it.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(order("attack"), [0, 1, 2, 1, 2, 1, 2, 3]);
    assert_eq!(
        (order("Loop#1"), order("Loop#2")),
        (vec![3, 2, 1, 2, 1, 2, 1, 0], vec![3])
    );
    assert_mentions(
        &frames.find_tag("Loop").unwrap_err(),
        &["several tags", "\"Loop#2\""],
    );
}

fn sliced_sample() -> Vec<u8> {
    let slice = |name, flags, keys: &[&[i64]]| {
        let figures: Vec<_> = keys.concat().into_iter().map(|it| (it, 4)).collect();
        chunk(
            0x2022,
            &[
                &fields(&[(keys.len() as i64, 4), (flags, 8)]),
                &string(name),
                &fields(&figures),
            ],
        )
    };
    let hit = slice("hit", 0, &[&[1, 10, 4, 3, 2], &[2, 0, 0, 0, 0]]);
    let feet = slice("feet", 2, &[&[0, 0, 8, 8, 8, 4, 8], &[1, 8, 4, 8, 8, 4, 8]]);
    file(
        16,
        32,
        &[
            vec![hit, feet, tags(&[("all", 0, 2, 2, 3)])],
            vec![],
            vec![],
        ],
    )
}

#[test]
fn pivots_and_slices_follow_their_keys() {
    let frames = load(&sliced_sample());
    let pivots: Vec<_> = frames
        .pictures()
        .iter()
        .map(|it| frames.pivot_of(it))
        .collect();
    assert_eq!(pivots, [(4, 16), (12, 12), (12, 12)]);
    assert_eq!(
        frames.slice_boxes("hit").unwrap(),
        [None, Some([-2, -8, 3, 2]), None]
    );
    assert_mentions(
        &frames.slice_boxes("hti").unwrap_err(),
        &["did you mean \"hit\""],
    );
}

#[test]
fn wide_pixels_stay_wide() {
    let mut bytes = file(
        1,
        32,
        &[vec![layer(VISIBLE, 0, 0), cel(0, (0, 0), (1, 1), &R)]],
    );
    bytes[34] = 2;
    assert_eq!(load(&bytes).pictures(), [grid("rr")]);
}

#[test]
fn what_cannot_be_read_is_named() {
    let body = layer(VISIBLE, 0, 0);
    for (bytes, part) in [
        (
            file(1, 32, &[vec![blended("Glow", [VISIBLE, 0, 0], 19, 255)]]),
            "\"Glow\" has an unknown blend mode",
        ),
        (file(60_000, 32, &[vec![]]), "60000×60000"),
        (
            file(
                1,
                32,
                &[vec![body.clone(), cel(0, (0, 0), (60_000, 60_000), &R)]],
            ),
            "pixels in a cel",
        ),
        (
            file(1, 32, &[vec![body.clone(), cel(1, (0, 0), (1, 1), &R)]]),
            "frame 1 is damaged",
        ),
        (
            file(2, 32, &[vec![body, cel(0, (0, 0), (2, 2), &R)]]),
            "layer \"Body\"",
        ),
        (
            file(1, 32, &[vec![tags(&[("far", 0, 3, 0, 0)])]]),
            "\"far\" shows frame 1",
        ),
        (grid("r").to_png().unwrap(), "not an Aseprite file"),
    ] {
        Folder::new()
            .with("a.ase", bytes)
            .refuses(|| aseprite("a.ase"), &["a.ase", part]);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let (body, long) = (layer(VISIBLE, 0, 0), ("long", 0, 0, 0, 65_535));
    let large = cel(0, (0, 0), (4096, 4096), &[]);
    let cels = vec![vec![body.clone(), large]; 33];
    for (frames, part) in [
        (vec![vec![vec![0; 16 << 20]]], "over 16 MiB"),
        (vec![vec![chunk(0x2017, &[]); 300_000]], "other parts"),
        (vec![vec![]; 4097], "over 4096 frames"),
        (vec![vec![body; 257]], "over 256 layers"),
        (vec![vec![tags(&[long; 1025])]], "over 1024 tags"),
        (
            vec![vec![tags(&[("long", 0, 99, 0, 65_535)])]],
            "steps in its tags",
        ),
        (cels, "pixels in the cels"),
    ] {
        Folder::new()
            .with("a.ase", file(1, 16, &frames))
            .refuses(|| aseprite("a.ase"), &["a.ase", part]);
    }
}

#[test]
fn damage_anywhere_gives_an_error_or_a_picture() {
    let (mut folder, rng) = (Folder::new(), &mut fastrand::Rng::with_seed(24));
    for whole in [
        linked_sample(),
        indexed_sample(VISIBLE),
        tiled_sample(VISIBLE),
        sliced_sample(),
    ] {
        for at in 0..whole.len() {
            folder = folder.with("a.ase", &whole[..at]);
            folder.refuses(|| aseprite("a.ase"), &["a.ase"]);
            let mut changed = whole.clone();
            changed[at] ^= 0xff;
            for changed in [changed, damaged(whole.clone(), rng)] {
                folder = folder.with("a.ase", changed);
                if let Err(error) = folder.make(|| aseprite("a.ase")).result {
                    assert_mentions(&error.message, &["a.ase"]);
                }
            }
        }
    }
}
