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
    let head = fields(&[(flags, 2), (kind, 2), (depth, 2), (0, 6), (255, 4)]);
    chunk(0x2004, &[&head, &string("Body"), &[0; 4]])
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
    let entries = [R, G, B]
        .map(|color| [&[0, 0], &color[..]].concat())
        .concat();
    let palette = chunk(0x2019, &[&fields(&[(3, 4), (0, 4), (2, 12)]), &entries]);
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

#[test]
fn what_cannot_be_read_is_named() {
    let body = layer(VISIBLE, 0, 0);
    for (bytes, part) in [
        (
            file(1, 32, &[vec![layer(VISIBLE, 2, 0)]]),
            "\"Body\" is a tilemap",
        ),
        (file(60_000, 32, &[vec![]]), "60000×60000"),
        (
            file(
                1,
                32,
                &[vec![body.clone(), cel(0, (0, 0), (60_000, 60_000), &R)]],
            ),
            "a cel in frame 1",
        ),
        (
            file(1, 32, &[vec![body.clone(), cel(1, (0, 0), (1, 1), &R)]]),
            "in frame 1",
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
    let large = cel(0, (0, 0), (4096, 4096), &vec![0; 2 * 4096 * 4096]);
    let cels = [vec![body.clone()], vec![large; 5]].concat();
    for (frames, part) in [
        (vec![vec![vec![0; 16 << 20]]], "over 16 MiB"),
        (vec![vec![chunk(0x2017, &[]); 300_000]], "other parts"),
        (vec![vec![]; 4097], "over 4096 frames"),
        (vec![vec![body; 257]], "over 256 layers"),
        (vec![vec![tags(&[long; 1025])]], "over 1024 tags"),
        (vec![vec![tags(&[long; 1024])]], "steps in its tags"),
        (vec![cels], "pixels in its cels"),
    ] {
        Folder::new()
            .with("a.ase", file(1, 16, &frames))
            .refuses(|| aseprite("a.ase"), &["a.ase", part]);
    }
}

#[test]
fn damage_anywhere_gives_an_error_or_a_picture() {
    let mut folder = Folder::new();
    for whole in [linked_sample(), indexed_sample(VISIBLE)] {
        for at in 0..whole.len() {
            folder = folder.with("a.ase", &whole[..at]);
            folder.refuses(|| aseprite("a.ase"), &["a.ase"]);
            let mut changed = whole.clone();
            changed[at] ^= 0xff;
            folder = folder.with("a.ase", changed);
            if let Err(error) = folder.make(|| aseprite("a.ase")).result {
                assert_mentions(&error.message, &["a.ase"]);
            }
        }
    }
}
