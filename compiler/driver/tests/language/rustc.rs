//! Compiles a test's own source with the rustc and the kit that compiled the tests.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;
use vblank_data::Encoder;
use vblank_data::twin::{Callee, named, slot};
use vblank_kit::cart;
use vblank_tree::origin::Compilation;

/// The variable that names the `.rlib` of another kit, such as an older release's.
const OTHER_KIT: &str = "VBLANK_TEST_KIT";

#[cart]
#[allow(dead_code, reason = "only its twin is asked")]
trait Witness {
    fn it() {}
}

#[cart]
impl Witness for () {}

fn our_compilation() -> Compilation {
    let twin = slot();
    named(twin, <()>::it__twin);
    let definition = (Callee::of(twin).define)(&mut Encoder::default());
    Compilation::parse(definition.compilation).unwrap()
}

/// A folder of crates, whose name is as awkward as an author's.
pub struct Crates(TempDir);

impl Crates {
    pub fn new() -> Self {
        Self(TempDir::with_prefix_in("crates à moi ", env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Compiles a crate as a shipped game is compiled, or gives rustc's errors.
    pub fn compile(&self, name: &str, source: &str, flags: &[&str]) -> Result<(), String> {
        let (ours, file) = (our_compilation(), format!("{name}.rs"));
        let mut libraries = ours.libraries();
        let our_kit = libraries.find(|it| it.contains("libvblank_kit-")).unwrap();
        let kit = PathBuf::from(env::var_os(OTHER_KIT).unwrap_or(our_kit.into()));
        let searched = ours.arguments.iter().filter(|it| it.starts_with("-L"));
        fs::write(self.path(&file), source).unwrap();
        let ran = Command::new(&ours.rustc)
            .args([&file, "--crate-name", name, "--edition=2024", "--out-dir=."])
            .args(["--emit=dep-info,link", "-Cdebug-assertions=off", "-L."])
            .arg(format!("--extern=vblank_kit={}", kit.display()))
            .arg(format!("-Ldependency={}", kit.parent().unwrap().display()))
            .args(searched)
            .args(flags)
            .current_dir(self.0.path())
            .env("CARGO_MANIFEST_DIR", self.0.path())
            .env("CARGO_PKG_NAME", name)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&ran.stderr).into_owned();
        ran.status.success().then_some(()).ok_or(said)
    }

    /// Runs a program that was compiled here, and gives what it printed.
    pub fn run(&self, name: &str) -> String {
        let mut program = Command::new(self.path(name));
        let ran = program.current_dir(self.0.path()).output().unwrap();
        let [out, err] = [ran.stdout, ran.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(ran.status.success(), "{err}");
        out
    }
}
