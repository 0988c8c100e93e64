//! That a map is what Tiled shows: first by figures, and then against Tiled itself.

use std::process::Command;

use fastrand::Rng;

use super::*;

const COLORS: [Color; 4] = [rgb(0xc83c28), rgb(0x3ca050), rgb(0x2850c8), rgb(0xf0c83c)];

/// Four squares of one colour each, two by two.
fn squares(side: i32) -> Picture {
    Picture::from_fn(2, 2, |x, y| COLORS[(2 * y + x) as usize]).scaled(side)
}

fn set(side: i32, attributes: &str, inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="{side}" tileheight="{side}" {attributes}><image source="t.png"/>{inside}</tileset>"#
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="2" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn folder(side: i32, parts: &[&str]) -> Folder {
    let map = format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="{side}" tileheight="{side}">{}</map>"#,
        parts.concat()
    );
    Folder::new()
        .with("m.tmx", map)
        .with("t.png", squares(side).to_png().unwrap())
}

fn level() -> TiledMap {
    tiled("m.tmx")
}

fn shown(side: i32, parts: &[&str]) -> Picture {
    folder(side, parts).load(|| level().merged().picture())
}

#[test]
fn tiles_are_any_multiple_of_four_and_are_counted_from_their_sheet() {
    let all = layer("", "1,2,3,4");
    for side in [4, 12, 24, 32] {
        assert_eq!(shown(side, &[&set(side, "", ""), &all]), squares(side));
    }
    assert_eq!(
        shown(8, &[&set(8, r#"tilecount="2" columns="2""#, ""), &all]),
        squares(8)
    );
    let oldest = r#"<layer width="2" height="2"><data><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="4"/></data></layer>"#;
    assert_eq!(shown(8, &[&set(8, "", ""), oldest]), squares(8));
    let widened = folder(8, &[&set(8, r#"columns="1""#, ""), &all]).make(|| level().merged());
    assert_mentions(
        &widened.warnings[0].message,
        &["t.png is now 2 tiles wide", "adjust"],
    );
}

const JSON_MAP: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "source": "t.tsj"}],
    "layers": [{"type": "group", "name": "g", "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [1, 2,
        3, 4]}]}, {"type": "objectgroup", "name": "b", "objects": [{"id": 1, "x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 5, "y": -1}],
        "properties": [{"name": "hp", "type": "int", "value": 7}, {"name": "gun", "type": "class", "value": {"range": 2.5}}]}]}]}"#;
const JSON_SET: &str = r#"{"type": "tileset", "name": "t", "image": "t.png", "tilewidth": 8, "tileheight": 8,
    "tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": true}]}]}"#;

#[test]
fn json_reads_as_xml_does() {
    let folder = folder(8, &[])
        .with("m.tmj", JSON_MAP)
        .with("t.tsj", JSON_SET);
    let map = folder.load(|| tiled("m.tmj").flag("solid", 2).layer("g/a"));
    assert_eq!(
        (map.picture(), map.flags(0, 0), map.flags(1, 0)),
        (squares(8), 0, 2)
    );
    let objects = folder.load(|| {
        tiled("m.tmj").read_objects(|it| (it.bounds(), it.int::<u8>("hp"), it.float("gun.range")))
    });
    assert_eq!(objects, [((1, 1, 5, 1), 7, 2.5)]);
}

#[test]
fn layers_have_offsets_tints_opacity_and_images() {
    let (tiles, ground) = (set(16, "", ""), layer("", "1,1,1,1"));
    let moved = Picture::filled(32, 32, COLORS[0]).with(&Picture::filled(16, 16, COLORS[2]), 8, 4);
    assert_eq!(
        shown(
            16,
            &[
                &tiles,
                &ground,
                &layer(r#"offsetx="8" offsety="4""#, "3,0,0,0")
            ]
        ),
        moved
    );
    let props =
        set(16, "", r#"<tileoffset x="8" y="4"/>"#).replace("firstgid=\"1\"", "firstgid=\"5\"");
    assert_eq!(
        shown(16, &[&tiles, &props, &ground, &layer("", "7,0,0,0")]),
        moved
    );

    let water = layer(r#"name="water" opacity="0.5""#, "0,3,0,0");
    assert_eq!(
        shown(16, &[&tiles, &ground, &water]).get(24, 8),
        Color::new(120, 70, 120)
    );
    let alone = folder(16, &[&tiles, &water]);
    alone.refuses(
        || level().merged(),
        &["cell (1, 0)", "\"water\" is see-through", ".opaque()"],
    );
    assert_eq!(
        alone
            .load(|| level().opaque().merged().picture())
            .get(24, 8),
        COLORS[2]
    );
    let tinted = layer(r##"tintcolor="#ff9933""##, "4,0,0,0");
    assert_eq!(
        shown(16, &[&tiles, &tinted]).get(8, 8),
        Color::new(240, 120, 12)
    );

    let sky = r#"<imagelayer name="sky"><image source="t.png"/></imagelayer>"#;
    assert_eq!(shown(16, &[sky]), squares(16));
    let beyond = folder(16, &[&sky.replace("name=", "offsetx=\"1\" name=")]);
    beyond.refuses(
        || level().merged(),
        &["\"sky\" is drawn beyond", ".clipped()"],
    );
    assert_eq!(
        beyond.load(|| level().clipped().merged().picture()),
        squares(16).cropped(-1, 0, 32, 32)
    );
    assert!(
        beyond
            .load(|| level().without("sky").merged())
            .tiles()
            .is_empty()
    );
}

#[test]
fn what_one_map_cannot_show_is_refused_with_the_call_that_leaves_it_out() {
    let steps = |id, first, second| {
        format!(
            r#"<tile id="{id}"><animation><frame tileid="0" duration="{first}"/><frame tileid="1" duration="{second}"/></animation></tile>"#
        )
    };
    let tiles = set(
        4,
        "",
        &[steps(1, 100, 0), steps(2, 1000, 1), steps(3, 1002, 1)].concat(),
    );
    type Call = fn(TiledMap) -> TiledMap;
    let faults: [(&str, &str, &str, Call); 4] = [
        (
            r#"parallaxx="0.5""#,
            "1",
            ".without_parallax()",
            TiledMap::without_parallax,
        ),
        (r#"mode="multiply""#, "1", ".opaque()", TiledMap::opaque),
        (
            "",
            "2",
            ".without_animations()",
            TiledMap::without_animations,
        ),
        (
            "",
            "4",
            ".without_animations()",
            TiledMap::without_animations,
        ),
    ];
    for (attributes, tile, remedy, call) in faults {
        let folder = folder(
            4,
            &[
                &tiles,
                &layer("", "3,0,0,0"),
                &layer(attributes, &format!("{tile},0,0,0")),
            ],
        );
        folder.refuses(|| level().merged(), &["m.tmx", remedy]);
        folder.load(|| call(level()).merged());
    }
}

#[test]
fn an_objects_box_is_the_one_that_the_editor_shows() {
    let objects = [
        (
            r#"x="40" y="32"><polygon points="0,0 24,-16 40,24 -8,16"/>"#,
            (32, 16, 48, 40),
        ),
        (
            r#"x="16" y="96"><polyline points="0,0 32,-16 64,8"/>"#,
            (16, 80, 64, 24),
        ),
        (
            r#"x="48" y="16" width="32" height="8" rotation="90">"#,
            (40, 16, 8, 32),
        ),
        (
            r#"x="80" y="64" width="16" height="16" gid="1" rotation="90">"#,
            (80, 64, 16, 16),
        ),
        (r#"x="32" y="48" gid="1">"#, (32, 32, 16, 16)),
        (
            r#"x="0" y="0" width="20" height="20" rotation="45"><ellipse/>"#,
            (-10, 4, 20, 20),
        ),
        (r#"x="5" y="6"><point/>"#, (5, 6, 0, 0)),
    ];
    let text: String = objects
        .iter()
        .map(|it| format!("<object {}</object>", it.0))
        .collect();
    let folder = folder(
        16,
        &[&set(16, "", ""), "<objectgroup>", &text, "</objectgroup>"],
    );
    assert_eq!(
        folder.load(|| level().read_objects(Object::bounds)),
        objects.map(|it| it.1)
    );
}

#[test]
fn tile_objects_are_drawn_unless_they_are_hidden_or_left_out() {
    let objects = r#"<objectgroup name="props">
        <object id="1" gid="2" x="2" y="7" width="4" height="2"/>
        <object id="2" gid="3" x="0" y="0" width="6" height="4" rotation="90"/>
        <object id="3" gid="4" x="0" y="8" visible="0"/><object id="4" x="1" y="1" width="4" height="4"/></objectgroup>"#;
    let scene = |objects: &str| folder(4, &[&set(4, "", ""), &layer("", "1,1,1,1"), objects]);
    let (ground, folder) = (Picture::filled(8, 8, COLORS[0]), scene(objects));
    let (low, turned) = (
        Picture::filled(4, 2, COLORS[1]),
        Picture::filled(4, 6, COLORS[2]),
    );
    let on = |under: &Picture| under.with(&turned, 0, 0).with(&low, 2, 5);
    assert_eq!(folder.load(|| level().merged().picture()), on(&ground));
    assert_eq!(
        folder.load(|| level().layer("props").picture()),
        on(&Picture::new(8, 8))
    );
    let (bare, pictures) = folder.load(|| {
        let level = level().without("props");
        let pictures = level.read_layer("props", |it| (it.id < 3).then(|| level.picture_of(it)));
        (level.merged().picture(), pictures)
    });
    assert_eq!(
        (bare, pictures),
        (ground, vec![Some(low), Some(turned), None, None])
    );
    folder.refuses(
        || level().picture_of(&level().objects()[3]),
        &["object 4", "no picture"],
    );
    for (from, to, parts) in [
        (
            r#"x="2""#,
            r#"x="5""#,
            [
                "object 1 of the layer \"props\" is drawn beyond",
                ".clipped()",
            ],
        ),
        (
            "/></objectgroup>",
            "><text>Hi</text></object></objectgroup>",
            [
                "object 4 of the layer \"props\" is text",
                ".without(\"props\")",
            ],
        ),
        (
            r#"width="4" height="2""#,
            r#"width="99999" height="99999""#,
            ["object 1", "too large"],
        ),
    ] {
        scene(&objects.replace(from, to)).refuses(|| level().merged(), &parts);
    }
}

#[test]
fn a_collision_shape_gives_its_flags_to_every_cell_that_it_reaches() {
    let shape = r#"<tile id="0" type="wall"><objectgroup><object x="5" y="-2" width="2" height="2"/></objectgroup></tile>"#;
    let scene = |csv: &str| folder(4, &[&set(4, "", shape), &layer("", csv)]);
    let flags = |csv: &str| {
        let map = scene(csv).load(|| level().flag("wall", 1).merged());
        [0, 1, 2, 3].map(|cell| map.flags(cell % 2, cell / 2))
    };
    assert_eq!(flags("0,0,1,0"), [0, 1, 1, 0]);
    // Mirrored, flipped, and with its axes exchanged.
    assert_eq!(flags("0,0,0,2147483649"), [1, 0, 0, 1]);
    assert_eq!(flags("1073741825,0,0,0"), [1, 0, 0, 1]);
    assert_eq!(flags("0,536870913,0,0"), [0, 1, 1, 0]);
    let beyond = scene("1,0,0,0");
    beyond.refuses(
        || level().merged(),
        &["cell (0, 0)", "collision shape beyond", ".clipped()"],
    );
    beyond.load(|| level().clipped().merged());
}

#[test]
fn a_see_through_layer_blends_with_the_maps_background() {
    let folder = folder(
        4,
        &[
            &set(4, "", ""),
            &layer(r#"name="water" opacity="0.5""#, "3,0,0,0"),
        ],
    );
    let text = std::fs::read_to_string(folder.0.path().join("m.tmx")).unwrap();
    let folder = folder.with(
        "m.tmx",
        text.replace("<map", r##"<map backgroundcolor="#c83c28""##),
    );
    let picture = folder.load(|| level().merged().picture());
    assert_eq!(
        [picture.get(0, 0), picture.get(4, 0)],
        [Color::new(120, 70, 120), Color::CLEAR]
    );
    // By itself, a layer may be shown in front of anything.
    folder.refuses(|| level().layer("water"), &["see-through", ".opaque()"]);
}

#[test]
fn a_palette_that_blending_fills_names_the_call_that_leaves_it_out() {
    let stripes = Picture::from_fn(64, 32, |x, y| match x < 32 {
        true => Color::new(8 * x as u8, 0, 0),
        false => Color::new(0, 8 * y as u8, 0),
    });
    let layers = [layer("", "1,0,0,0"), layer(r#"opacity="0.5""#, "2,0,0,0")];
    let folder =
        folder(32, &[&set(32, "", ""), &layers.concat()]).with("t.png", stripes.to_png().unwrap());
    let lay_out = |map: TileMap| Block::map("A", &map, &mut PaletteBuilder::default()).err();
    let problem = lay_out(folder.load(|| level().merged())).unwrap();
    assert_mentions(&problem, &["too many colours", "layers of A", ".opaque()"]);
    assert_eq!(lay_out(folder.load(|| level().opaque().merged())), None);
    let painted = Picture::from_fn(32, 32, |x, y| Color::new(x as u8, y as u8, 0));
    assert!(!lay_out(painted.into()).unwrap().contains("opaque"));
}

#[test]
fn a_lists_items_are_read_by_their_numbers() {
    let list = r#"<properties><property name="loot" type="list"><item type="int" value="3"/><item value="key"/></property></properties>"#;
    let json = JSON_MAP.replace(
        r#""tilesets""#,
        r#""properties": [{"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "string", "value": "key"}]}], "tilesets""#,
    );
    let folder = folder(8, &[list])
        .with("m.tmj", json)
        .with("t.tsj", JSON_SET);
    for name in ["m.tmx", "m.tmj"] {
        let level = folder.load(|| tiled(name));
        let map = level.whole();
        assert_eq!(
            (
                map.int::<u8>("loot.0"),
                map.text("loot.1"),
                map.has("loot.2")
            ),
            (3, "key", false)
        );
    }
}

#[test]
fn object_types_may_be_xml_or_json() {
    for types in [
        r#"<objecttypes><objecttype name="guard"><property name="sight" type="int" default="48"/></objecttype></objecttypes>"#,
        r##"[{"name": "guard", "color": "#ffa0a0a4", "properties": [{"name": "sight", "type": "int", "value": 48}]}]"##,
    ] {
        let folder = folder(4, &[r#"<objectgroup><object type="guard"/></objectgroup>"#])
            .with("a.tiled-project", r#"{"objectTypesFile": "types"}"#)
            .with("types", types);
        assert_eq!(
            folder.load(|| level().read_objects(|it| it.int::<u8>("sight"))),
            [48]
        );
    }
}

const PROJECT: &str = r#"{"folders": ["."], "propertyTypes": [
    {"type": "enum", "name": "side", "values": ["left", "right"]},
    {"type": "class", "name": "gun", "members": [{"name": "range", "type": "int", "value": 3}, {"name": "rate", "type": "int", "value": 4}]},
    {"type": "class", "name": "guard", "members": [{"name": "armed", "type": "bool", "value": true},
        {"name": "sight", "type": "int", "value": 48}, {"name": "gun", "type": "class", "propertyType": "gun", "value": {"rate": 5}}]},
    {"type": "class", "name": "wall", "members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;

#[test]
fn classes_take_their_defaults_from_the_project() {
    let guards = r#"<objectgroup><object type="guard"/><object type="guard"><properties>
        <property name="sight" type="int" value="80"/></properties></object></objectgroup>"#;
    let parts = [
        &set(4, "", r#"<tile id="0" type="wall"/>"#),
        &layer("", "1,2,0,0"),
        guards,
    ];
    let folder = folder(4, &parts).with("game.tiled-project", PROJECT);
    let read = |it: &Object| {
        (
            it.bool("armed"),
            ["sight", "gun.range", "gun.rate"].map(|name| it.int::<i32>(name)),
        )
    };
    assert_eq!(
        folder.load(|| level().read_objects(read)),
        [(true, [48, 3, 5]), (true, [80, 3, 5])]
    );
    let map = folder.load(|| level().flag("solid", 1).merged());
    assert_eq!([map.flags(0, 0), map.flags(1, 0)], [1, 0]);
    let looped = folder.with(
        "game.tiled-project",
        PROJECT.replace("\"propertyType\": \"gun\"", "\"propertyType\": \"guard\""),
    );
    looped.refuses(level, &["game.tiled-project", "holds itself"]);
}

#[test]
fn a_map_that_asks_for_too_much_drawing_is_refused() {
    let sky = r#"<imagelayer repeatx="1" repeaty="1"><image source="t.png"/></imagelayer>"#;
    let map = format!(
        r#"<map orientation="orthogonal" width="1100" height="1100" tilewidth="4" tileheight="4">{sky}</map>"#
    );
    let picture = Picture::filled(4099, 1031, RED).to_png().unwrap();
    let folder = Folder::new().with("m.tmx", map).with("t.png", picture);
    folder.refuses(
        || level().merged(),
        &["m.tmx", "over 1048576 different piles"],
    );
}

/// A map with something of everything that Tiled 1.8 draws, and where its first cell is in Tiled's picture.
fn random_map(rng: &mut Rng) -> (Folder, (i32, i32)) {
    let tile = *rng
        .choice(&[
            (4, 4),
            (8, 8),
            (12, 12),
            (16, 16),
            (24, 24),
            (32, 32),
            (16, 8),
            (12, 20),
        ])
        .unwrap();
    let (columns, rows) = (rng.i32(2..7), rng.i32(2..6));
    let is_infinite = rng.u8(..3) == 0;
    let corner = [(); 2].map(|()| rng.i32(-3..3) * i32::from(is_infinite));
    let (mut folder, mut text) = (Folder::new(), String::new());
    let mut picture = |name: &str, width, height, holes: bool, rng: &mut Rng| {
        let mut pixel = |_| {
            let alpha = if holes {
                [0, rng.u8(..), 255, 255][rng.usize(..4)]
            } else {
                255
            };
            [rng.u8(..), rng.u8(..), rng.u8(..), alpha]
        };
        let (pixels, mut png): (Vec<u8>, _) = (
            (0..width * height).flat_map(&mut pixel).collect(),
            Vec::new(),
        );
        let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&pixels)
            .unwrap();
        folder = std::mem::replace(&mut folder, Folder::new()).with(name, png);
        format!(r#"<image source="{name}" width="{width}" height="{height}"/>"#)
    };
    // Six tiles in each set: the ground's, then larger or smaller ones, then a collection.
    for (number, (width, height)) in [(0, tile), (1, (rng.i32(3..40), rng.i32(3..40)))] {
        let (margin, spacing) = (rng.i32(0..3), rng.i32(0..3));
        let size = (
            2 * margin + 3 * width + 2 * spacing,
            2 * margin + 2 * height + spacing,
        );
        let image = picture(&format!("{number}.png"), size.0, size.1, number == 1, rng);
        let offset = [(); 2].map(|()| number * rng.i32(-9..10));
        let counts = *rng
            .choice(&[
                "",
                r#"tilecount="3" columns="3""#,
                r#"tilecount="6" columns="3""#,
            ])
            .unwrap();
        text += &format!(
            r#"<tileset firstgid="{}" name="{number}" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{spacing}" {counts}>
            <tileoffset x="{}" y="{}"/>{image}<tile id="1"><animation><frame tileid="4" duration="100"/><frame tileid="2" duration="50"/>
            </animation></tile></tileset>"#,
            1 + 6 * number,
            offset[0],
            offset[1]
        );
    }
    text += r#"<tileset firstgid="13" name="2" tilewidth="30" tileheight="30" columns="0">"#;
    for id in 0..6 {
        text += &format!(
            r#"<tile id="{id}">{}</tile>"#,
            picture(
                &format!("c{id}.png"),
                rng.i32(1..30),
                rng.i32(1..30),
                true,
                rng
            )
        );
    }
    text += "</tileset>";
    let mut reach = (0, 0);
    for number in 0..4 {
        let look = |rng: &mut Rng| {
            let (x, y) = (
                rng.i32(-9..10) * i32::from(number > 0),
                rng.i32(-9..10) * i32::from(number > 0),
            );
            let opacity = if number > 0 && rng.u8(..3) == 0 {
                f64::from(rng.u8(..100)) / 100.0
            } else {
                1.0
            };
            let tint = if rng.u8(..3) == 0 {
                format!(r##"tintcolor="#{:06x}""##, rng.u32(..1 << 24))
            } else {
                String::new()
            };
            (
                format!(r#"offsetx="{x}" offsety="{y}" opacity="{opacity}" {tint}"#),
                x,
                y,
            )
        };
        let ((outer, x, y), (inner, dx, dy)) = (look(rng), look(rng));
        reach = (reach.0.max(-x - dx), reach.1.max(-y - dy));
        let mut gid = |_| match number {
            0 => rng.u32(1..7) | rng.u32(..4) << 30,
            _ => (rng.u32(1..19) | rng.u32(..8) << 29) * u32::from(rng.bool()),
        };
        let cells: Vec<String> = (0..columns * rows)
            .map(&mut gid)
            .map(|it| it.to_string())
            .collect();
        let layer = match number {
            2 => {
                let image = picture(
                    "sky.png",
                    rng.i32(1..columns * tile.0),
                    rng.i32(1..rows * tile.1),
                    true,
                    rng,
                );
                format!(
                    r#"<imagelayer name="sky" {inner} repeatx="{}" repeaty="{}">{image}</imagelayer>"#,
                    rng.u8(..2),
                    rng.u8(..2)
                )
            }
            _ if is_infinite => format!(
                r#"<layer name="l" width="9" height="9" {inner}><data encoding="csv"><chunk x="{}" y="{}" width="{columns}" height="{rows}">{}</chunk></data></layer>"#,
                corner[0],
                corner[1],
                cells.join(",")
            ),
            _ => format!(
                r#"<layer name="l" width="{columns}" height="{rows}" {inner}><data encoding="csv">{}</data></layer>"#,
                cells.join(",")
            ),
        };
        text += &format!("<group {outer}>{layer}</group>");
    }
    text += &format!(
        r#"<objectgroup draworder="{}">"#,
        rng.choice(["index", "topdown"]).unwrap()
    );
    for id in 1..5 {
        text += &format!(
            r#"<object id="{id}" gid="{}" x="{}" y="{}" width="{}" height="{}" rotation="{}" visible="{}"/>"#,
            rng.u32(1..7) | rng.u32(..4) << 30,
            corner[0] * tile.0 + rng.i32(0..columns * tile.0),
            corner[1] * tile.1 + rng.i32(0..rows * tile.1),
            tile.0 * rng.i32(1..3),
            tile.1 * rng.i32(1..3),
            90 * rng.i32(0..4),
            rng.u8(..4).min(1),
        );
    }
    text += "</objectgroup>";
    // Tiled draws an infinite map in whole blocks of 16 cells.
    reach.0 += corner[0].rem_euclid(16) * tile.0;
    reach.1 += corner[1].rem_euclid(16) * tile.1;
    let order = rng
        .choice(["right-down", "right-up", "left-down", "left-up"])
        .unwrap();
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" renderorder="{order}" infinite="{}" width="{columns}" height="{rows}" tilewidth="{}" tileheight="{}">{text}</map>"#,
        u8::from(is_infinite),
        tile.0,
        tile.1
    );
    (folder.with("m.tmx", map), reach)
}

#[test]
#[ignore = "needs Tiled"]
fn generated_maps_are_what_tiled_draws() {
    let (mut wrong, mut compared, mut off_by_one) = (Vec::new(), 0, 0);
    for seed in 0..40 {
        let (folder, (left, top)) = random_map(&mut Rng::with_seed(seed));
        let run = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command
                .args(arguments)
                .current_dir(folder.0.path())
                .env("QT_QPA_PLATFORM", "offscreen");
            let output = command
                .env("XDG_CONFIG_HOME", folder.0.path())
                .output()
                .expect(program);
            assert!(output.status.success(), "{output:?}");
        };
        // Tiled 1.8 forgets that an image repeats when it reads JSON, so it always draws the XML.
        let mut compare = |name: &str, millis: u32| {
            let time = millis.to_string();
            run(
                "tmxrasterizer",
                &[
                    "--no-smoothing",
                    "--advance-animations",
                    &time,
                    "m.tmx",
                    "tiled.png",
                ],
            );
            let ours = folder.load(|| tiled(name).clipped().merged().picture_at(millis));
            let theirs = folder.load(|| load_picture("tiled.png"));
            let theirs = theirs.cropped(left, top, ours.width(), ours.height());
            let gap = |(ours, theirs): (&Color, &Color)| {
                let [a, b] = [ours, theirs].map(|it| it.hex().to_le_bytes());
                let most = (0..3).map(|it| a[it].abs_diff(b[it])).max();
                most.filter(|_| ours.is_clear() == theirs.is_clear())
                    .unwrap_or(u8::MAX)
            };
            let mut pairs = ours.pixels().iter().zip(theirs.pixels());
            compared += pairs.len();
            off_by_one += pairs.clone().filter(|&pair| gap(pair) == 1).count();
            let first = pairs.find(|&pair| gap(pair) > 1);
            wrong.extend(
                first.map(|first| format!("seed {seed}, {name} at {millis} ms: {first:?}")),
            );
        };
        // The second step, and the first again.
        for millis in [0, 120, 170] {
            compare("m.tmx", millis);
        }
        if seed % 4 == 0 {
            // Tiled writes each tile set to a JSON file of its own, and then the map that names them.
            let path = |name: &str| folder.0.path().join(name);
            let mut text = std::fs::read_to_string(path("m.tmx")).unwrap();
            for first in [1, 7, 13] {
                let (tag, name) = (
                    format!(r#"<tileset firstgid="{first}""#),
                    format!("{first}.tsj"),
                );
                let start = text.find(&tag).unwrap();
                let end = start + text[start..].find("</tileset>").unwrap() + "</tileset>".len();
                std::fs::write(path("t.tsx"), text[start..end].replace(&tag, "<tileset")).unwrap();
                run("tiled", &["--export-tileset", "json", "t.tsx", &name]);
                text.replace_range(start..end, &format!(r#"{tag} source="{name}"/>"#));
            }
            std::fs::write(path("apart.tmx"), text).unwrap();
            for (from, to) in [("m.tmx", "m.tmj"), ("apart.tmx", "apart.tmj")] {
                run("tiled", &["--export-map", "json", from, to]);
                compare(to, 120);
            }
            assert!(
                std::fs::read_to_string(path("apart.tmj"))
                    .unwrap()
                    .contains("13.tsj")
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    // The last bit of what Tiled's painter blends depends on the processor.
    assert!(off_by_one * 1000 < compared, "{off_by_one} of {compared}");
}

#[test]
fn damaged_maps_give_errors_or_maps() {
    const VALUES: [&str; 9] = [
        "0",
        "1",
        "-1",
        "4",
        "255",
        "65535",
        "16777216",
        "4294967295",
        "1e30",
    ];
    let rng = &mut Rng::with_seed(24);
    for round in 0..12 {
        let mut folder = random_map(rng)
            .0
            .with("t.png", squares(8).to_png().unwrap());
        folder = folder
            .with("t.tsj", JSON_SET)
            .with("a.tiled-project", PROJECT)
            .with("m.tmj", JSON_MAP);
        let (name, map) = [
            ("m.tmx", "m.tmx"),
            ("m.tmj", "m.tmj"),
            ("m.tmx", "m.tmx"),
            ("t.tsj", "m.tmj"),
        ][round % 4];
        let whole = std::fs::read_to_string(folder.0.path().join(name)).unwrap();
        let numbers: Vec<usize> = whole
            .match_indices(|it: char| it.is_ascii_digit())
            .map(|it| it.0)
            .collect();
        for _ in 0..30 {
            let at = *rng.choice(&numbers).unwrap();
            let changed = [&whole[..at], rng.choice(VALUES).unwrap(), &whole[at + 1..]]
                .concat()
                .into_bytes();
            folder = folder.with(
                name,
                if rng.bool() {
                    changed
                } else {
                    damaged(changed, rng)
                },
            );
            if let Err(error) = folder.make(|| tiled(map).clipped().merged()).result {
                assert_mentions(&error.message, &[map, "; "]);
            }
        }
    }
}
