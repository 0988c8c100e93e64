//! Asks cargo about a game's crate.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{ProjectError, cargo, files::digest, toolchain::Kit};

/// What the runner needs to know of a game's crate. Paths are absolute.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub workspace: PathBuf,
    /// Where cargo keeps what it compiles for this workspace.
    pub builds: PathBuf,
    pub kit: Kit,
    /// What the game's manifest calls the kit.
    pub kit_name: String,
    /// The kit's features that the game or its tests ask for.
    pub kit_features: Vec<String>,
    pub uses_harness: bool,
    has_examples: bool,
    /// The folders of the author's other crates that the game uses.
    pub own_libraries: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    workspace_root: PathBuf,
    build_directory: PathBuf,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    rename: Option<String>,
    /// `None` for a plain dependency.
    kind: Option<String>,
    path: Option<PathBuf>,
    features: Vec<String>,
    uses_default_features: bool,
}

impl Package {
    /// The name and folder of each member of the workspace around `folder`.
    pub fn members(folder: &Path) -> Option<Vec<(String, PathBuf)>> {
        let arguments = ["metadata", "--no-deps", "--format-version=1"];
        let output = cargo::command(folder).args(arguments).output().ok()?;
        let metadata: Metadata = serde_json::from_slice(&output.stdout).ok()?;
        let describe = |member: Member| Some((member.name, member.manifest_path.parent()?.into()));
        metadata.packages.into_iter().map(describe).collect()
    }

    pub fn describe(folder: &Path) -> Result<Self, ProjectError> {
        let unsuitable = |problem: &str| ProjectError::unsuitable(folder, problem);
        let output = cargo::command(folder)
            .args(["metadata", "--no-deps", "--format-version=1"])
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
        let kits = || ours.iter().filter(|used| used.name == "vblank-kit");
        let kit = kits().find(|used| used.kind.is_none());
        let Some((kit, kit_folder)) = kit.and_then(|kit| Some((kit, kit.path.as_ref()?))) else {
            return Err(unsuitable(
                "this crate has no path dependency on vblank-kit, so it is not a game; \
                 start one with `vblank new DIR`",
            ));
        };
        let default = kits()
            .any(|kit| kit.uses_default_features)
            .then(|| "default".into());
        let kit_features = kits().flat_map(|kit| kit.features.clone()).chain(default);
        let mut kinds = member.targets.iter().flat_map(|target| &target.kind);
        let (workspace, mut builds) = (metadata.workspace_root, metadata.build_directory);
        // In a folder that workspaces share, cargo would take two games of one name for each other.
        if !builds.starts_with(&workspace) {
            builds.push(format!(
                "vblank-{}",
                digest(workspace.as_os_str().as_encoded_bytes())
            ));
        }
        Ok(Self {
            name: member.name,
            folder: member.manifest_path.parent().unwrap_or(folder).into(),
            workspace,
            builds,
            kit: Kit::read(kit_folder)?,
            kit_name: kit.rename.as_ref().unwrap_or(&kit.name).clone(),
            kit_features: kit_features.collect(),
            uses_harness: ours.iter().any(|used| used.name == "vblank-harness"),
            has_examples: kinds.any(|kind| kind == "example"),
            own_libraries: others.into_iter().filter_map(|used| used.path).collect(),
        })
    }

    /// Cargo's arguments for building the library. Asking for examples, where there are none,
    /// gives each crate the features that `cargo test` will, which then compiles none again.
    pub fn build_arguments(&self) -> impl Iterator<Item = &str> {
        let as_for_tests = (!self.has_examples).then_some("--examples");
        ["build", "--lib", "--message-format=json"]
            .into_iter()
            .chain(as_for_tests)
    }

    /// Where we keep our own files about this workspace.
    pub fn scratch(&self) -> PathBuf {
        self.builds.join("vblank")
    }
}
