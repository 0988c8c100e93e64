use super::*;

fn block(color: Color) -> Picture {
    Picture::filled(4, 4, color)
}

#[test]
fn a_typed_map_has_tiles_flags_and_marks() {
    let tiles = Tiles::new(4)
        .tile('#', block(RED))
        .flags(1)
        .tile("gem", block(BLUE))
        .empty("P")
        .flags(16);
    let map = tiles.map("\u{feff}\r\n  #.P \r\n  .#P\r\n");
    assert_eq!(map.picture(), grid("r..\n.r.").scaled(4));
    assert_eq!(
        [(0, 0), (1, 0), (2, 1), (-1, 0), (3, 0)].map(|(x, y)| map.flags(x, y)),
        [1, 0, 16, 0, 0]
    );
    assert_eq!(map.places_of('P'), [(2, 0), (2, 1)]);
    assert_eq!(
        map.tiles()[map.find_tile("gem").unwrap() as usize - 1],
        block(BLUE)
    );
    refuses(|| tiles.map("#.\n.?"), &["'?' at row 2, column 2"]);
    refuses(
        || Tiles::new(8).tile('#', block(RED)).map("#"),
        &["\"#\" is 4×4", "8×8"],
    );
    refuses(|| Tiles::new(18).map("."), &["multiple of 4"]);
    refuses(
        || Tiles::new(4).empty("x").flags(32).map("x"),
        &["five bits"],
    );
}

#[test]
fn terrain_has_edges_only_where_it_ends() {
    let ramp = Ramp::new(&[0x0000ff, 0x00ff00, 0xff0000, 0xffffff, 0]);
    let tiles = Tiles::new(4).terrain('#', |cell| cell.edged(&block(RED), ramp, ""));
    let picture = tiles.map("....\n.##.\n.##.").picture();
    assert_eq!(
        picture.cropped(4, 4, 8, 4),
        grid(".bbbbbb.\nb######b\nb#rrrrgb\nb#rrrrgb")
    );
}

#[test]
fn a_cut_picture_shares_its_tiles() {
    let art = grid("rg.\ngr.").scaled(8);
    let map = TileMap::from(art.clone());
    assert_eq!((map.tile_size(), map.cells()), (8, &[1, 2, 0, 2, 1, 0][..]));
    assert_eq!(map.picture(), art);
    refuses(
        || TileMap::cut(&art, 16),
        &["24×16", "8 pixels of its width"],
    );
}
