// listing: static ROM

#[test]
fn a_bot_wins() {
    // listing: room_after
}
