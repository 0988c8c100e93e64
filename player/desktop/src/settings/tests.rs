//! Settings as people type them.

use minifb::Key;

use super::*;

fn read(text: &str) -> (Settings, Vec<String>) {
    Settings::default()
        .overlaid(DEFAULTS)
        .0
        .overlaid(&decode_text(text.as_bytes()))
}

fn target(settings: &Settings, key: Key) -> Option<Target> {
    let mut bindings = settings.bindings.iter();
    bindings
        .find(|(control, _)| *control == Control::Key(key))
        .map(|&(_, target)| target)
}

#[test]
fn the_defaults_bind_everything_and_no_key_that_moves_between_layouts() {
    let (settings, problems) = read(DEFAULTS);
    assert_eq!(problems, [""; 0]);
    for (action, ..) in Action::ALL {
        assert!(
            settings
                .bindings
                .iter()
                .any(|&(_, t)| t == Target::Action(action))
        );
    }
    for key in [Key::A, Key::Q, Key::W, Key::Y, Key::Z, Key::Key1] {
        assert_eq!(target(&settings, key), None);
    }
}

#[test]
fn a_binding_replaces_its_default_and_takes_the_key_from_any_other() {
    let (settings, problems) = read("\u{feff}[Keyboard]\r\nA = “p”\r\n[keyboard-2]\r\nup = 'w'");
    assert_eq!(problems, [""; 0]);
    assert_eq!(
        target(&settings, Key::P),
        Some(Target::Button(0, Button::A))
    );
    assert_eq!(target(&settings, Key::X), None);
    assert_eq!(
        target(&settings, Key::W),
        Some(Target::Button(1, Button::Up))
    );
}

#[test]
fn each_bad_line_is_named_and_the_good_ones_still_count() {
    let text =
        "volume = 300\nmute = true\n[keyboard]\nstart = \"Entr\"\nb = J\nx = \"V\"\ny = \"V\"";
    let (settings, problems) = read(text);
    let lines: Vec<_> = problems.iter().map(|problem| &problem[..2]).collect();
    assert_eq!(lines, ["1:", "4:", "5:", "7:"]);
    assert_eq!(
        problems[1],
        "4: there is no key `Entr`; the nearest name is `Enter`"
    );
    assert_eq!((settings.volume, settings.mute), (100, true));
    assert_eq!(
        target(&settings, Key::Enter),
        Some(Target::Button(0, Button::Start))
    );
    assert_eq!(
        target(&settings, Key::V),
        Some(Target::Button(0, Button::X))
    );
}

#[test]
fn no_bad_line_costs_another() {
    for bad in [
        "volume: 80",
        "volume 80",
        "a = [\"X\",",
        "a = {",
        "a = \"\"\"X",
        "= 5",
        "// a remark",
        "\u{1}",
    ] {
        let text = format!(
            "{bad}\nmute = true\n[keyboard]\n{bad}\na = [\n\"J\", # ]\n]\n[keyboard]\nb = [\"V\"]"
        );
        let (settings, problems) = read(&text);
        let lines: Vec<_> = problems.iter().map(|problem| &problem[..2]).collect();
        assert_eq!((settings.mute, lines), (true, vec!["1:", "4:"]), "{bad}");
        let bound = [Key::J, Key::V].map(|key| target(&settings, key));
        assert_eq!(
            bound,
            [Button::A, Button::B].map(|it| Some(Target::Button(0, it)))
        );
    }
}

#[test]
fn the_lines_under_a_bad_heading_do_not_join_the_section_before() {
    let (settings, problems) = read("[keyboard]\n[keyboard-2\nup = 'W'\n[keybord-3]\nup = 'I'");
    let lines: Vec<_> = problems.iter().map(|problem| &problem[..2]).collect();
    assert_eq!(lines, ["2:", "4:", "5:"]);
    let bound = [Key::W, Key::I].map(|key| target(&settings, key));
    assert_eq!(bound, [Some(Target::Button(1, Button::Up)), None]);
}

#[test]
fn a_change_of_volume_is_kept_however_the_file_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for (before, after) in [
        ("Volume = 50 # quiet\r\n", "Volume = 70 # quiet\r\n"),
        ("volume = 1\nVOLUME\u{a0}= 2", "volume = 1\nVOLUME = 70"),
        ("a: b\rvolume = 5\r# “c”", "a: b\rvolume = 70\r# “c”"),
        ("volume: 80\r\n", "volume = 70\r\nvolume: 80\r\n"),
        (
            "[hotkeys]\nvolume = 1",
            "volume = 70\n[hotkeys]\nvolume = 1",
        ),
    ] {
        std::fs::write(&path, before).unwrap();
        remember(&path, "volume", "70").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), after);
        assert_eq!(Settings::load(&path).0.volume, 70);
    }
}

#[test]
fn newer_settings_are_refused_by_name() {
    let (settings, problems) = read("version = 2\nvolume = 5");
    assert_eq!(settings.volume, 100);
    assert!(problems[0].contains("version 2"));
}
