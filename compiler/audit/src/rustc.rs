//! Runs rustc on an author's crate again, and keeps what it writes until the crate changes.

use crate::Refusal;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use vblank_tree::origin::{AUDIT_FLAG, Compilation};
use xxhash_rust::xxh3::Xxh3;

/// Unoptimised, every call is still there, with its place and its callee's full name.
const FLAGS: [&str; 9] = [
    AUDIT_FLAG,
    "--emit=llvm-ir,mir,dep-info",
    "--cap-lints=allow",
    "-Ccodegen-units=1",
    "-Ccollapse-macro-debuginfo=no",
    "-Cdebuginfo=line-tables-only",
    "-Cno-prepopulate-passes",
    "-Coverflow-checks=off",
    "-Csymbol-mangling-version=v0",
];

/// How much of a crate is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// What its main scripts reach.
    Mains,
    /// All that is not generic, for a crate that a game uses.
    All,
}

impl Part {
    /// The extension of the folder that has rustc's output.
    fn extension(self) -> &'static str {
        match self {
            Self::Mains => "audit",
            Self::All => "audit-all",
        }
    }
}

/// What rustc wrote about a crate.
pub(crate) struct Output {
    pub crate_name: String,
    pub llvm_ir: String,
    pub mir: String,
}

pub(crate) fn output(compilation: &str, part: Part) -> Result<Output, Box<Refusal>> {
    let read = || {
        let job = Job::start(compilation, part)?;
        job.update(false)?;
        io::Result::Ok(Output {
            llvm_ir: fs::read_to_string(job.product("ll"))?,
            mir: fs::read_to_string(job.product("mir"))?,
            crate_name: job.compilation.crate_name,
        })
    };
    read().map_err(Refusal::unchecked)
}

/// Gets the next audit of a game ready while cargo compiles it. `metadata` is the `.rmeta` file of
/// a build that has been audited. If the guess is wrong, the audit does the work itself.
pub fn prepare_again(metadata: &Path) -> Option<()> {
    let stem = metadata.file_stem()?.to_str()?.strip_prefix("lib")?;
    let folder = (metadata.with_file_name(stem)).with_added_extension(Part::Mains.extension());
    let compilation = fs::read_to_string(folder.join("compilation")).ok()?;
    Job::start(&compilation, Part::Mains)
        .ok()?
        .update(true)
        .ok()
}

/// One crate's files, which no other process touches meanwhile.
struct Job<'a> {
    text: &'a str,
    compilation: Compilation,
    part: Part,
    folder: PathBuf,
    /// The variables that the crate read with `env!`.
    variables: Vec<(String, String)>,
    _turn: File,
}

impl<'a> Job<'a> {
    fn start(text: &'a str, part: Part) -> io::Result<Self> {
        let compilation = Compilation::parse(text);
        let compilation =
            compilation.ok_or_else(|| io::Error::other("cargo did not compile it"))?;
        let stem = Path::new(&compilation.folder).join(&compilation.stem);
        let (inputs, folder) = (
            stem.with_added_extension("d"),
            stem.with_added_extension(part.extension()),
        );
        let inputs = fs::read_to_string(&inputs).map_err(about(&inputs))?;
        fs::create_dir_all(&folder).map_err(about(&folder))?;
        let turn = File::create(folder.join("turn")).map_err(about(&folder))?;
        turn.lock()?;
        Ok(Self {
            text,
            compilation,
            part,
            folder,
            variables: variables(&inputs),
            _turn: turn,
        })
    }

    fn product(&self, extension: &str) -> PathBuf {
        (self.folder.join(&self.compilation.crate_name)).with_extension(extension)
    }

    /// Where the author `is_editing`, rustc keeps what will speed up its next run.
    fn update(&self, is_editing: bool) -> io::Result<()> {
        let receipt = self.folder.join("inputs");
        let digest = |since| self.digest(since).map(u64::to_le_bytes);
        if digest(None).is_some_and(|now| fs::read(&receipt).is_ok_and(|last| last == now)) {
            return Ok(());
        }
        fs::write(&receipt, "")?;
        fs::write(self.folder.join("compilation"), self.text)?;
        let started = receipt.metadata()?.modified()?;
        self.compile(is_editing)?;
        digest(Some(started)).map_or(Ok(()), |digest| fs::write(receipt, digest))
    }

    /// Sums up all that the last run read, unless any of it has changed `since` that began.
    fn digest(&self, since: Option<SystemTime>) -> Option<u64> {
        let home = Path::new(&self.compilation.folder);
        let modified = |path: &Path| {
            let time = path.metadata().ok()?.modified().ok()?;
            since.is_none_or(|since| time < since).then_some(time)
        };
        let mut digest = Xxh3::new();
        (self.text, &self.variables).hash(&mut digest);
        for line in fs::read_to_string(self.product("d")).ok()?.lines() {
            if let Some(source) = line.strip_suffix(':').filter(|_| !line.starts_with('#')) {
                let source = home.join(source.replace("\\ ", " "));
                fs::read(&source).ok()?.hash(&mut digest);
                modified(&source)?;
            }
        }
        for library in self.compilation.libraries() {
            modified(&home.join(library))?.hash(&mut digest);
        }
        Some(digest.finish())
    }

    fn compile(&self, is_editing: bool) -> io::Result<()> {
        let compilation = &self.compilation;
        let mut rustc = Command::new(&compilation.rustc);
        (rustc.args(&compilation.arguments).args(FLAGS))
            .arg("--out-dir")
            .arg(&self.folder)
            .args((self.part == Part::All).then_some("-Clink-dead-code"))
            .current_dir(&compilation.folder)
            .envs(self.variables.iter().cloned())
            .env("CARGO_MANIFEST_DIR", &compilation.package_folder)
            .env("CARGO_PKG_NAME", &compilation.package_name)
            .stdin(Stdio::null());
        if !compilation.arguments.iter().any(|it| it == "--test") {
            // Such a crate exports only its main scripts, so rustc lists only what they reach.
            rustc.args(["--crate-type=cdylib", "-Cpanic=abort"]);
        }
        if is_editing {
            let mut flag = OsString::from("-Cincremental=");
            flag.push(self.folder.join("incremental"));
            rustc.arg(flag);
        }
        let ran = rustc.output().map_err(about(compilation.rustc.as_ref()))?;
        if !ran.status.success() {
            let said = String::from_utf8_lossy(&ran.stderr);
            return Err(io::Error::other(format!("it failed\n{}", said.trim_end())));
        }
        Ok(())
    }
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", path.display()))
}

/// The variables that a `.d` file lists.
fn variables(inputs: &str) -> Vec<(String, String)> {
    let unescape = |value: &str| {
        let parts = value.split("\\\\");
        let parts = parts.map(|part| part.replace("\\n", "\n").replace("\\r", "\r"));
        parts.collect::<Vec<_>>().join("\\")
    };
    (inputs.lines())
        .filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='))
        .map(|(name, value)| (name.to_owned(), unescape(value)))
        .collect()
}
