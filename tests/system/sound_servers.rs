//! The player's sound, through a private PipeWire. How soon it comes back is counted in frames by the
//! player's own tests, and timed by `benches/steady-player restart`.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::support::desktop::{Desktop, Running, eventually};

const SERVER: &str = include_str!("support/pipewire.conf");

/// Makes a command use the test's server, and nothing of the user's.
fn private(desktop: &Desktop, mut command: Command) -> Command {
    for name in [
        "HOME",
        "XDG_RUNTIME_DIR",
        "PIPEWIRE_RUNTIME_DIR",
        "XDG_STATE_HOME",
    ] {
        command.env(name, desktop.scratch.path(""));
    }
    command
        .env_remove("PIPEWIRE_REMOTE")
        .env_remove("DBUS_SESSION_BUS_ADDRESS");
    command
}

fn program(desktop: &Desktop, name: &str, arguments: &[&str]) -> Command {
    let mut command = private(desktop, Command::new(name));
    command.args(arguments).stderr(Stdio::null());
    command
}

/// The server, and what links its clients to the speaker.
fn start_server(desktop: &Desktop) -> [Running; 2] {
    let settings = desktop
        .scratch
        .write("server.conf", SERVER)
        .path("server.conf");
    let server = Running::start(program(desktop, "pipewire", &["-c"]).arg(settings));
    let is_up = || {
        program(desktop, "pw-cli", &["info", "0"])
            .output()
            .unwrap()
            .status
            .success()
    };
    eventually(|| is_up().then_some(()));
    [
        server,
        Running::start(&mut program(desktop, "wireplumber", &["-c", "policy.conf"])),
    ]
}

/// Waits until the speaker has played a second's worth of samples that are not silence.
fn listen(desktop: &Desktop) {
    let arguments = [
        "--target",
        "speaker",
        "-P",
        "{stream.capture.sink=true}",
        "-",
    ];
    let mut recorder = None;
    eventually(|| {
        // It gives up if it comes before the speaker is ready.
        recorder.take_if(|it: &mut Running| it.0.try_wait().unwrap().is_some());
        recorder.get_or_insert_with(|| {
            let file = File::create(desktop.scratch.path("heard")).unwrap();
            Running::start(program(desktop, "pw-record", &arguments).stdout(file))
        });
        let heard = desktop.wait_for("heard");
        let sounding = heard.as_chunks::<4>().0.iter().filter(|it| **it != [0; 4]);
        (sounding.count() > 48_000).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, PipeWire with its ALSA plugin, and WirePlumber"]
fn sound_reaches_a_device_of_192_khz_and_comes_back_after_its_server_restarts() {
    let desktop = Desktop::new();
    let device = "pcm.!default { type pipewire; playback_node speaker; rate 192000 }";
    desktop.scratch.write("alsa.conf", device);
    let play = desktop.vblank("play game.rom --scale 1");
    let server = start_server(&desktop);
    let _player = Running::start(&mut private(&desktop, play));
    listen(&desktop);
    drop(server);
    let _server = start_server(&desktop);
    listen(&desktop);
}
