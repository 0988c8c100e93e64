//! Compiles each C workload four times: for the console, for Linux on RV32IM, for wasm32 and for the host.

use std::process::Command;
use vblank_rom::{Call, Manifest, memory::ROM};

fn main() {
    println!("cargo::rerun-if-changed=workloads/workload.h");
    println!("cargo::rerun-if-changed=workloads/rounds.c");
    let out = std::env::var("OUT_DIR").expect("cargo sets it");
    let data = Manifest::new("workload").stack_top();
    let script = format!(
        "SECTIONS {{ .bss {data:#x} : {{ *(.sbss* .bss*) }} \
         .text {:#x} : {{ *(.text.start) *(.text* .rodata* .srodata*) }} }}",
        ROM.start
    );
    std::fs::write(format!("{out}/console.ld"), script).expect("OUT_DIR is writable");
    for name in ["bullets", "sorting", "machine", "checksum"] {
        println!("cargo::rerun-if-changed=workloads/{name}.c");
        let compile = |command: &str, extension: &str, sources: &[&str]| {
            let flags = format!("-O2 -Wall -Wextra -Werror -ffreestanding -DWORKLOAD={name}");
            let file = format!("{name}.{extension}");
            let path = |name| format!("{}/workloads/{name}.c", env!("CARGO_MANIFEST_DIR"));
            run(
                &out,
                &format!("{command} {flags} -o {file}"),
                sources.iter().map(path),
            );
        };
        let riscv = "riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -nostdlib";
        let frame = Call::Frame.number();
        compile(
            &format!("{riscv} -T console.ld -DFRAME_CALL={frame}"),
            "elf",
            &[name],
        );
        run(
            &out,
            &format!("riscv64-unknown-elf-objcopy -O binary -j .text {name}.elf {name}.bin"),
            [],
        );
        // Nothing sets the global pointer, so nothing may be reached through it.
        compile(
            &format!("{riscv} -Wl,--no-relax"),
            "linux",
            &[name, "rounds"],
        );
        let wasm = "clang --target=wasm32 -nostdlib -Wl,--no-entry,--export=rounds";
        compile(wasm, "wasm", &[name, "rounds"]);
        compile("cc -c -fPIC", "o", &[name]);
        println!("cargo::rustc-link-arg={out}/{name}.o");
    }
}

fn run(folder: &str, command: &str, paths: impl IntoIterator<Item = String>) {
    let mut words = command.split(' ');
    let program = words.next().expect("a command has a program");
    let status = Command::new(program)
        .args(words)
        .args(paths)
        .current_dir(folder)
        .status();
    let status = status.unwrap_or_else(|error| {
        panic!("cannot run {program}: {error}. docs/performance.md lists what to install")
    });
    assert!(status.success(), "`{command}` failed");
}
