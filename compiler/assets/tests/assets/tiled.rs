use std::io::Write;

use base64::Engine;

use super::*;

const SET: &str = r#"name="ground" tilewidth="4" tileheight="4" tilecount="2" columns="2" margin="1" spacing="2">
  <image source="../art/tiles.png" trans="ff00ff" width="12" height="6"/>
  <tile id="0" type="wall"><properties><property name="life" type="int" value="9"/></properties></tile>
  <tile id="1"><properties><property name="deadly" type="bool" value="true"/></properties></tile>
</tileset>"#;

/// Tile 1, which no flip or turn leaves the same.
fn corner() -> Picture {
    grid("rg\nb.").scaled(2)
}

fn dot() -> Picture {
    Picture::new(4, 4).with(&grid("#"), 0, 0)
}

fn map_text(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" \
         tilewidth=\"4\" tileheight=\"4\" {attributes}>\n<tileset firstgid=\"1\" \
         source=\"../sets/ground.tsx\"/>\n{body}\n</map>"
    )
}

fn folder(text: &str) -> Folder {
    let sheet = Picture::filled(12, 6, rgb(0xff00ff))
        .with(&corner(), 1, 1)
        .with(&dot(), 7, 1);
    (Folder::new().with("art/tiles.png", sheet.to_png().unwrap()))
        .with("sets/ground.tsx", format!("<tileset {SET}"))
        .with("maps/1.tmx", text)
}

fn two_cells(body: &str) -> String {
    map_text(r#"width="2" height="1""#, body)
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="2" height="1" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn level() -> TiledMap {
    tiled("maps/1.tmx")
}

fn both() -> Picture {
    Picture::new(8, 4).with(&corner(), 0, 0).with(&dot(), 4, 0)
}

fn packed_layer(compression: &str, bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = format!("<data encoding=\"base64\" {compression}>\n   {text}\n  </data>");
    two_cells(&format!(
        r#"<layer name="a" width="2" height="1">{data}</layer>"#
    ))
}

#[test]
fn every_encoding_and_way_of_saving_loads() {
    let raw = fields(&[(1, 4), (2, 4)]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    let csv = two_cells(&layer(r#"name="a""#, "\n1,2\n"));
    for text in [
        packed_layer("", &raw),
        packed_layer(r#"compression="zlib""#, &deflate(&raw)),
        packed_layer(r#"compression="gzip""#, &gzip.finish().unwrap()),
        packed_layer(
            r#"compression="zstd""#,
            &ruzstd::encoding::compress_to_vec(
                &raw[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
        ),
        format!("\u{feff}{}", csv.replace('\n', "  \r\n")),
        csv.replace("source=\"../sets/ground.tsx\"/>", SET),
        csv.replace("../sets/", "..\\sets\\"),
        csv,
    ] {
        assert_eq!(
            folder(&text).load(|| level().layer("a").picture()),
            both(),
            "{text}"
        );
    }
}

#[test]
fn every_file_read_is_reported() {
    let folder = folder(&two_cells(&layer("", "1,2")));
    let files = ["maps/1.tmx", "sets/ground.tsx", "art/tiles.png"].map(|f| folder.0.path().join(f));
    assert_eq!(folder.make(|| level().merged()).files, files);
}

#[test]
fn all_eight_flips_show_as_in_tiled() {
    // By the bits horizontal, vertical and diagonal. 0b101 is Tiled's "rotate right".
    let looks = [
        "rg\nb.", "rb\ng.", "b.\nrg", "g.\nrb", "gr\n.b", "br\n.g", ".b\ngr", ".g\nbr",
    ];
    for (bits, look) in (0u32..).zip(looks) {
        let folder = folder(&two_cells(&layer("", &format!("{},0", bits << 29 | 1))));
        let picture = folder.load(|| level().merged().picture());
        assert_eq!(
            picture.cropped(0, 0, 4, 4),
            grid(look).scaled(2),
            "{bits:03b}"
        );
    }
}

#[test]
fn groups_merge_what_is_visible_and_flags_add_up() {
    let inner = [
        layer(r#"name="a""#, "1,0"),
        layer(r#"name="b""#, "2,0"),
        layer(r#"name="c" visible="0""#, "0,1"),
    ];
    let body = format!(
        r#"<group name="near">{}</group><group name="far" visible="0">{}</group>"#,
        inner.concat(),
        layer(r#"name="a""#, "0,2")
    );
    let folder = folder(&two_cells(&body));
    let flags = |pick: fn(TiledMap) -> TileMap| {
        let map = folder.load(|| pick(level().flag("wall", 1).flag("deadly", 4)));
        [map.flags(0, 0), map.flags(1, 0)]
    };
    assert_eq!(flags(|map| map.merged()), [5, 0]);
    assert_eq!(flags(|map| map.layer("near")), [5, 0]);
    assert_eq!(flags(|map| map.layer("c")), [0, 1]);
    assert_eq!(flags(|map| map.layer("far/a")), [0, 4]);
    let merged = folder.load(|| level().merged());
    assert_eq!(
        merged.picture().cropped(0, 0, 4, 4),
        corner().with(&dot(), 0, 0)
    );
    assert_eq!(
        merged.tiles()[merged.find_tile("wall").unwrap() as usize - 1],
        corner()
    );
    folder.refuses(
        || level().layer("neer"),
        &["maps/1.tmx", "did you mean \"near\""],
    );
}

#[test]
fn an_infinite_map_is_cropped_and_its_objects_follow() {
    let body = r#"<layer name="a" width="30" height="20"><data encoding="csv">
        <chunk x="-2" y="-17" width="2" height="1">0,1</chunk><chunk x="0" y="-17" width="2" height="1">2,0</chunk>
        </data></layer><objectgroup><object id="1" x="1" y="-66"/></objectgroup>"#;
    let folder = folder(&map_text(r#"width="30" height="20" infinite="1""#, body));
    assert_eq!(folder.load(|| level().merged().picture()), both());
    assert_eq!(
        folder.load(|| level().read_objects(|o| (o.x, o.y))),
        [(5, 2)]
    );
}

#[derive(Debug, PartialEq)]
enum Spawn {
    Guard {
        path: Vec<(i32, i32)>,
        speed: u8,
        armed: bool,
    },
    Wall {
        corner: (i32, i32),
        life: i32,
    },
    Door {
        key: String,
    },
    Key,
}

fn spawns() -> Vec<Spawn> {
    let level = level();
    level.read_layer("cast", |object| match object.class() {
        "guard" => Spawn::Guard {
            path: object.points().to_vec(),
            speed: object.int("speed"),
            armed: object.bool("armed"),
        },
        "wall" => Spawn::Wall {
            corner: (object.x, object.y),
            life: object.int("life"),
        },
        "door" if !object.has("key") => object.reject("this door has no key"),
        "door" => Spawn::Door {
            key: level.linked(object, "key").name().into(),
        },
        "key" => Spawn::Key,
        _ => object.unknown(),
    })
}

const CAST: &str = r#"<group offsetx="100"><objectgroup name="cast">
    <object id="1" name="Bo" type="guard" x="10" y="20"><properties>
      <property name="speed" type="int" value="3"/><property name="armed" type="bool" value="true"/>
      <property name="_note" value="slow him?"/></properties><polyline points="0,0 30,-4.6"/></object>
    <object id="2" gid="1" x="8" y="12" width="4" height="4"/>
    <object id="3" class="door" x="0" y="0"><properties><property name="key" type="object" value="4"/></properties></object>
    <object id="4" template="key.tx" x="0" y="0"/>
    </objectgroup></group>"#;

fn cast(text: &str) -> Folder {
    folder(&two_cells(text)).with(
        "maps/key.tx",
        r#"<template><object name="brass" type="key"/></template>"#,
    )
}

#[test]
fn objects_become_the_games_own_values() {
    let expected = [
        Spawn::Guard {
            path: vec![(110, 20), (140, 15)],
            speed: 3,
            armed: true,
        },
        Spawn::Wall {
            corner: (108, 8),
            life: 9,
        },
        Spawn::Door {
            key: "brass".into(),
        },
        Spawn::Key,
    ];
    assert_eq!(cast(CAST).load(spawns), expected);
}

#[test]
fn a_bad_object_is_named_with_its_map() {
    let guard = "object 1 \"Bo\"";
    for (from, to, object, part) in [
        (
            "\"guard\"",
            "\"gaurd\"",
            guard,
            "(gaurd, at 10, 20): the game does not know",
        ),
        ("\"speed\"", "\"sped\"", guard, "did you mean \"sped\""),
        (
            "value=\"3\"",
            "value=\"300\"",
            guard,
            "is 300; make it an int that fits u8",
        ),
        (
            "\"armed\"",
            "\"armd\"",
            guard,
            "does not read its property \"armd\"",
        ),
        (
            "name=\"key\" type",
            "name=\"_key\" type",
            "object 3",
            "this door has no key",
        ),
        (
            "value=\"4\"",
            "value=\"0\"",
            "object 3",
            "points to no object",
        ),
    ] {
        cast(&CAST.replace(from, to))
            .refuses(spawns, &["maps/1.tmx, layer \"cast\"", object, part]);
    }
}

#[test]
fn what_cannot_be_taken_is_named_with_a_remedy() {
    let good = two_cells(&layer(r#"name="a""#, "1,2"));
    let change = |from, to| good.replace(from, to);
    let bomb = packed_layer(r#"compression="zlib""#, &deflate(&[0; 1 << 20]));
    for (text, parts) in [
        (
            change("orthogonal", "isometric"),
            ["line 2: the map is isometric", "Orientation"],
        ),
        (
            change("ground.tsx", "gone.tsx"),
            ["needs a tile set", "no file sets/gone.tsx"],
        ),
        (change("1,2", "1"), ["line 4", "\"a\" has too few cells"]),
        (change("1,2", "1,x"), ["line 4", "\"x\" for cell 2"]),
        (
            change("1,2", "1,3"),
            ["cell (1, 0) of the layer \"a\"", "no such tile"],
        ),
        (
            change("firstgid=\"1\"", "firstgid=\"2\""),
            ["line 4", "in no tile set"],
        ),
        (
            change("tilewidth=\"4\"", "tilewidth=\"18\""),
            ["cannot be 18×4", "Map Properties"],
        ),
        (
            change("name=\"a\"", "name=\"a\" offsetx=\"-3\""),
            ["\"a\" is drawn beyond", ".clipped()"],
        ),
        (change("csv", "hex"), ["unknown format", "CSV"]),
        (change("</map>", ""), ["line 4", "cut short"]),
        (
            change(
                "width=\"2\" height=\"1\"",
                "width=\"60000\" height=\"60000\"",
            ),
            ["60000×60000", "smaller"],
        ),
        (bomb, ["line 4", "too many cells"]),
        (two_cells(&"<group>".repeat(9999)), ["nested", "ungroup"]),
        (
            "{ \"type\": \"tileset\" }".into(),
            ["is a tileset", "a map"],
        ),
        ("{\n\"type\": map }".into(), ["line 2", "mend it"]),
    ] {
        folder(&text).refuses(|| level().merged(), &["maps/1.tmx", parts[0], parts[1]]);
    }
    for (from, to, parts) in [
        (
            "tiles.png",
            "lost.png",
            ["\"ground\"", "no file art/lost.png"],
        ),
        (
            "spacing=\"2\"",
            "spacing=\"4000000000\"",
            ["sets/ground.tsx, line 1", "spacing"],
        ),
        ("margin=\"1\"", "margin=\"3\"", ["no such tile", "restore"]),
    ] {
        let folder = folder(&good).with(
            "sets/ground.tsx",
            format!("<tileset {}", SET.replace(from, to)),
        );
        folder.refuses(|| level().merged(), &parts);
    }
    let looped = cast(CAST).with(
        "maps/key.tx",
        r#"<template><object template="key.tx"/></template>"#,
    );
    looped.refuses(spawns, &["maps/key.tx", "no template of its own"]);
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let objects = format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(140_000));
    let chunk = r#"<chunk x="0" y="0" width="3000" height="3000">0</chunk>"#;
    let wide = format!(r#"<layer name="a"><data encoding="csv">{chunk}</data></layer>"#);
    for (text, part) in [
        (two_cells(&" ".repeat(16 << 20)), "over 16 MiB"),
        (two_cells(&"<layer/>".repeat(1025)), "over 1024 layers"),
        (two_cells(&objects), "over 131072 objects"),
        (map_text(r#"infinite="1""#, &wide), "over 4194304 cells"),
    ] {
        folder(&text).refuses(level, &["maps/1.tmx", part]);
    }
}
