//! A mistake in a map fails the build, and names the map and the object.

use std::{fs, panic};

/// What the build says of a level once the first `right` in its map is changed to `wrong`.
fn complaint(number: usize, right: &str, wrong: &str) -> String {
    let maps = concat!(env!("CARGO_MANIFEST_DIR"), "/maps");
    let text = fs::read_to_string(format!("{maps}/{number}.tmx")).unwrap();
    assert!(text.contains(right), "level {number} has no {right}");
    let text = (text.replacen(right, wrong, 1)).replace("\"tiles/", &format!("\"{maps}/tiles/"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.tmx").display().to_string();
    fs::write(&path, text).unwrap();
    let error = panic::catch_unwind(|| dojo::check_map(&path, number)).expect_err(wrong);
    *error.downcast::<String>().expect("a message")
}

#[track_caller]
fn refused(number: usize, (right, wrong): (&str, &str), words: &[&str]) {
    let said = complaint(number, right, wrong);
    for word in words.iter().chain(&["edited.tmx"]) {
        assert!(said.contains(word), "no \"{word}\" in: {said}");
    }
}

#[test]
fn an_unknown_object_is_named() {
    let edit = (r#"type="jar""#, r#"name="urn" type="jug""#);
    refused(1, edit, &["object", "\"urn\" (jug, at", "does not know"]);
}

#[test]
fn a_door_with_no_key_is_named() {
    let edit = (r#"type="key""#, r#"type="coin""#);
    refused(1, edit, &["\"gatehouse\" (door", "has no key"]);
}

#[test]
fn gongs_need_a_clue_and_an_order() {
    refused(
        1,
        (r#"type="clue""#, r#"type="coin""#),
        &["\"shrine\" (door", "no clue"],
    );
    let edit = (
        r#""order" type="int" value="2""#,
        r#""order" type="int" value="1""#,
    );
    refused(1, edit, &["(gong", "another gong"]);
}

#[test]
fn an_enemy_may_be_neither_astray_nor_missing() {
    let edit = (r#"type="static dummy""#, r#"type="samurai""#);
    refused(1, edit, &["(samurai", "levels [6]"]);
    refused(
        4,
        (r#"type="sensei""#, r#"type="student""#),
        &["has no \"sensei\""],
    );
}

#[test]
fn a_level_has_one_start_and_it_is_on_a_floor() {
    refused(
        1,
        (r#"type="exit""#, r#"type="start""#),
        &["(start", "already"],
    );
    let edit = (r#"type="start" x="64""#, r#"type="start" x="336""#);
    refused(1, edit, &["(start", "must stand on a floor"]);
}

#[test]
fn a_wrong_property_is_named() {
    refused(
        2,
        (r#""cracked""#, r#""craked""#),
        &["(slab", "\"craked\"", "\"cracked\""],
    );
    refused(
        1,
        (r#"name="period""#, r#"name="perod""#),
        &["(hanging plank", "\"period\""],
    );
    let edit = (
        r#""period" type="int" value="240""#,
        r#""period" type="int" value="0""#,
    );
    refused(1, edit, &["(hanging plank", "from 120"]);
}

#[test]
fn a_level_holds_three_cranes_and_a_door_one_target() {
    let edit = (r#"type="coin""#, r#"type="crane""#);
    refused(1, edit, &["(crane", "holds 3 cranes"]);
    let edit = (r#"type="key""#, r#"type="target""#);
    refused(1, edit, &["(target", "\"stroke\""]);
}

#[test]
fn a_maze_is_whole_tiles() {
    let edit = (r#"type="maze" x="64""#, r#"type="maze" x="60""#);
    refused(2, edit, &["(maze", "whole tiles"]);
}
