//! Tells an RV32IM executable from everything else.

use crate::RomError;
use crate::text::lossy_name;
use goblin::elf::header::{self, Header};

const FLAG_COMPRESSED: u32 = 0x1;
const FLAGS_FLOAT_ABI: u32 = 0x6;
const FLAG_EMBEDDED: u32 = 0x8;

const COMPRESSED: &str = "compressed instructions";
const FLOAT: &str = "floating-point instructions";

/// The type of the section in which a compiler names the extensions that it used.
pub(super) const ATTRIBUTES_SECTION: u32 = 0x7000_0003;

/// Checks the ELF header.
pub(super) fn check_header(header: &Header) -> Result<(), RomError> {
    if header.e_machine != header::EM_RISCV
        || header.e_ident[header::EI_DATA] != header::ELFDATA2LSB
    {
        return Err(RomError::Foreign(
            "it is a program for another kind of processor",
        ));
    }
    let lacking = [
        (
            header.e_ident[header::EI_CLASS] != header::ELFCLASS32,
            "RV64",
        ),
        (header.e_flags & FLAG_COMPRESSED != 0, COMPRESSED),
        (header.e_flags & FLAGS_FLOAT_ABI != 0, FLOAT),
        (
            header.e_flags & FLAG_EMBEDDED != 0,
            "the RV32E calling convention",
        ),
    ];
    if let Some((_, feature)) = lacking.into_iter().find(|(used, _)| *used) {
        return Err(RomError::WrongArchitecture(feature.into()));
    }
    if header.e_type != header::ET_EXEC {
        return Err(RomError::Foreign(
            "it is an object file or a library, not a linked program",
        ));
    }
    Ok(())
}

/// Checks an architecture string such as `rv32i2p1_m2p0`. The header shows float instructions only
/// if the calling convention uses them too, and other extensions not at all.
pub(super) fn check_attributes(section: &[u8]) -> Result<(), RomError> {
    let Some(start) = section.windows(5).position(|text| text == b"\x05rv32") else {
        return Ok(());
    };
    for versioned in lossy_name(&section[start + 5..]).split('_') {
        let is_digit = |c: char| c.is_ascii_digit();
        let name = versioned
            .trim_end_matches(is_digit)
            .trim_end_matches('p')
            .trim_end_matches(is_digit);
        let feature = match name {
            // Compilers list the last three by default, but emit nothing outside RV32IM for them.
            "i" | "m" | "zmmul" | "zicsr" | "zifencei" => continue,
            "c" | "zca" => COMPRESSED.into(),
            "f" | "d" | "q" | "zfinx" => FLOAT.into(),
            _ => format!("the `{name}` extension"),
        };
        return Err(RomError::WrongArchitecture(feature));
    }
    Ok(())
}
