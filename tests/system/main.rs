//! Whole-system tests: the `vblank` command and the harness, used as an author would use them.

mod assets;
mod bad_input;
mod bundled_games;
mod checking;
mod debugging;
mod explaining;
mod false_passes;
mod finding_bugs;
mod harness;
mod installing;
mod large_suites;
mod manual;
mod mutants;
mod newcomer_mistakes;
mod outputs;
mod playing;
mod projects;
mod replay_text;
mod running;
mod shipping;
mod small_rom;
mod strangers;
mod support;
mod testing;
mod testing_projects;
mod toolchains;
