//! Settings as people type them.

use minifb::Key;
use vblank_rom::Button;

use super::*;
use crate::input::Action;

fn read(text: &str) -> (Settings, Vec<String>) {
    Settings::read(&decode_text(text.as_bytes()), &Layout::default())
}

/// A file's text after a change.
fn changed(before: &str, layout: &Layout, how: impl Fn(&mut Settings)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, before).unwrap();
    change(&path, layout, how).unwrap();
    std::fs::read_to_string(&path).unwrap()
}

fn target(settings: &Settings, key: Key) -> Option<Target> {
    let mut bindings = settings.bindings.iter();
    bindings
        .find(|(control, _)| *control == Control::Key(key))
        .map(|&(_, target)| target)
}

#[test]
fn the_defaults_bind_every_hotkey_and_two_whole_pads() {
    let (settings, problems) = read(DEFAULTS);
    assert_eq!(problems, [""; 0]);
    for section in [Section::Hotkeys, Section::Keyboard(0), Section::Keyboard(1)] {
        for (name, target) in section.targets() {
            assert!(settings.controls(section, target).count() > 0, "{name}");
        }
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
    let (settings, problems) = read("[keyboard]\n[keyboard-2\nup = 'W'\n[keybord-3]\nup = 'J'");
    let lines: Vec<_> = problems.iter().map(|problem| &problem[..2]).collect();
    assert_eq!(lines, ["2:", "4:", "5:"]);
    let bound = [Key::W, Key::J].map(|key| target(&settings, key));
    assert_eq!(bound, [Some(Target::Button(1, Button::Up)), None]);
}

#[test]
fn a_change_of_volume_is_kept_however_the_file_is_typed() {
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
        let text = changed(before, &Layout::default(), |it| it.volume = 70);
        assert_eq!((&*text, read(&text).0.volume), (after, 70));
    }
}

#[test]
fn newer_settings_are_refused_by_name() {
    let (settings, problems) = read("version = 3\nvolume = 5");
    assert_eq!(settings.volume, 100);
    assert!(problems[0].contains("version 3"));
}

#[test]
fn a_new_binding_changes_only_its_lines() {
    let bind = |it: &mut Settings| {
        let up = Target::Button(2, Button::Up);
        it.bind(Section::Keyboard(2), up, &[Control::Key(Key::J)]);
        let pause = Target::Action(Action::Pause);
        it.bind(Section::Hotkeys, pause, &[Control::Key(Key::V)]);
    };
    let before = "version = 2\r\n[Keyboard]\r\nA = 'j' # mine\r\n[hotkeys] # these\r\n# end";
    let after = "version = 2\r\n[Keyboard]\r\nA = [] # mine\r\n[hotkeys] # these\r\npause = \"V\"\r\n# end\r\n\
        [keyboard-3]\r\nup = \"J\"\r\n";
    assert_eq!(changed(before, &Layout::default(), bind), after);
}

#[cfg(target_os = "linux")]
#[test]
fn version_1_means_the_keys_that_type_its_names_and_still_does_as_version_2() {
    let first = "[keyboard]\na = 'A'\nb = ['1', 'Comma']\n[keyboard-2]\nup = 'Z'\n";
    let [a, b] = [Button::A, Button::B].map(|it| Target::Button(0, it));
    let (up, mute) = (Target::Button(1, Button::Up), Target::Action(Action::Mute));
    let cases = [
        (
            Layout::french(),
            [Key::Q, Key::Key1, Key::M, Key::W, Key::Semicolon],
        ),
        (
            Layout::russian(),
            [Key::A, Key::Key1, Key::Comma, Key::Z, Key::M],
        ),
    ];
    for (layout, keys) in cases {
        let second = changed(first, &layout, |it| it.scaling = Scaling::Fill);
        assert!(second.starts_with("version = 2\n"), "{second}");
        for (text, layout) in [(first, &layout), (&second, &Layout::default())] {
            let (settings, problems) = Settings::read(text, layout);
            let bound = keys.map(|key| target(&settings, key).unwrap());
            assert_eq!((bound, problems), ([a, b, b, up, mute], vec![]), "{text}");
        }
    }
}
