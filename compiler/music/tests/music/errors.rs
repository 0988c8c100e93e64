use crate::*;

#[test]
fn an_error_has_its_file_line_caret_and_remedy() {
    let error = try_music("tempo 90\r\nlead: @flte c\r\n").unwrap_err();
    let expected = "there is no instrument called `flte`\n --> a.txt:2:7\n2 | lead: @flte c\n  \
                    |       ^^^^^\n  = help: did you mean `flute`?";
    assert_eq!(error.render("a.txt"), expected);
}

#[test]
fn each_slip_is_named_at_its_place() {
    for (text, column, expected) in [
        ("c h", 3, "`h` means nothing"),
        ("c \x1b[2J", 3, r"`\u{1b}` means nothing"),
        ("c \u{202e}", 3, r"`\u{202e}` means nothing"),
        ("c eb", 3, "a flat is `-`"),
        ("C4", 1, "notes are in lower case"),
        ("c5 d7", 5, "7 is not a length"),
        ("c d e |", 7, "bar 1 is too short by 1/4"),
        ("c1 d16 |", 8, "bar 1 is too long by 1/16"),
        ("tempoo 90", 1, "start a line with `tempo`"),
        ("tempo 9000", 7, "from 20 to 900"),
        ("decay=20ms c", 9, "leave out the unit"),
        ("[c d", 1, "does not end"),
        ("c & r d", 3, "does not join"),
        ("a: c loop d; b: e2", 17, "held across the loop"),
        ("c256", 1, "shorter than a frame"),
        ("o9 > c", 6, "outside the console's range"),
        ("echo 1 30; c", 6, "510 ms"),
        ("@v = \"v.wav\"", 6, "`v.wav` is missing"),
        ("$p = c $p; x: $p", 8, "uses itself"),
        ("[[[[v1]999]999]999]999 c", 5, "1000000 commands"),
        ("[[c1]999]999", 2, "20 minutes"),
        ("# nothing", 1, "nothing to play"),
    ] {
        let error = try_music(text).expect_err(text);
        assert!(error.to_string().contains(expected), "{error}");
        assert!(
            error.column == column || expected.contains("commands"),
            "{error}"
        );
    }
}

#[test]
fn a_short_channel_is_warned_of() {
    let (_, warnings) = try_music("lead: c1 d1; bass: c1 c2").unwrap();
    assert_eq!(
        warnings[0].message,
        "`bass` has 1.5 bars and the longest channel has 2"
    );
}
