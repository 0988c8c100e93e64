//! Asks cargo about a game's crate.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde::Deserialize;

use crate::ProjectError;

/// What the runner needs to know of a game's crate. Paths are absolute.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub workspace: PathBuf,
    pub target: PathBuf,
    pub kit: PathBuf,
    /// The folders of the author's other crates that the game uses.
    pub own_libraries: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    path: Option<PathBuf>,
}

/// A command that runs cargo: the one that started us, if one did.
pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

impl Package {
    pub fn describe(folder: &Path) -> Result<Self, ProjectError> {
        let unsuitable = |problem: &str| ProjectError::unsuitable(folder, problem);
        let output = cargo()
            .args([
                "metadata",
                "--no-deps",
                "--format-version=1",
                "--color=never",
            ])
            .current_dir(folder)
            .output()
            .map_err(ProjectError::no_cargo)?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(unsuitable(&format!(
                "cargo cannot read Cargo.toml\n{}",
                said.trim_end()
            )));
        }
        let metadata: Metadata = serde_json::from_slice(&output.stdout)
            .map_err(|error| unsuitable(&format!("cargo's description is unreadable: {error}")))?;

        let manifest = fs::canonicalize(folder.join("Cargo.toml")).ok();
        let member = (metadata.packages.into_iter())
            .find(|member| fs::canonicalize(&member.manifest_path).ok() == manifest)
            .ok_or_else(|| unsuitable("this is a workspace; give the folder of one game in it"))?;
        let (ours, others): (Vec<_>, Vec<_>) =
            (member.dependencies.into_iter()).partition(|used| used.name.starts_with("vblank-"));
        let kit = (ours.into_iter().find(|used| used.name == "vblank-kit"))
            .and_then(|kit| kit.path)
            .ok_or_else(|| {
                unsuitable(
                    "this crate has no path dependency on vblank-kit, so it is not a game; \
                     start one with `vblank new DIR`",
                )
            })?;
        Ok(Self {
            name: member.name,
            folder: member.manifest_path.parent().unwrap_or(folder).into(),
            workspace: metadata.workspace_root,
            target: metadata.target_directory,
            kit,
            own_libraries: others.into_iter().filter_map(|used| used.path).collect(),
        })
    }
}
