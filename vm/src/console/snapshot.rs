//! A console's whole state as bytes. `docs/formats.md` gives the layout.

use super::{Console, FrameStats, Totals};
use crate::cpu::CallStack;
use crate::sound::Sound;
use vblank_rom::ContentHash;
use vblank_rom::isa::Reg;
use vblank_rom::memory::WRITABLE;
use vblank_rom::sound::FRAME_SAMPLES;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH};
use xxhash_rust::xxh3::xxh3_64;

/// The version of the snapshot format that this console writes, and the newest that it reads.
pub const SNAPSHOT_VERSION: u32 = 1;

type Magic = [u8; 8];
const PACKED: &Magic = b"VBLKSNAP";
const RAW: &Magic = b"VBLKSRAW";
const HEADER_BYTES: usize = size_of::<Magic>() + 4 + 16;
const CHECKSUM_BYTES: usize = 8;
const PICTURE_BYTES: usize = 4 * (MAX_WIDTH * MAX_HEIGHT) as usize;
/// The registers, the program counter, the call stack, and whether a frame is in progress.
const WORDS: usize = Reg::COUNT + 1 + 1 + CallStack::CAPACITY + 1;
/// That frame's cycles, the last frame's figures, and the totals.
const FIGURES: usize = 1 + 5 + 6;
const STATE_BYTES: usize = 4 * WORDS
    + 8 * FIGURES
    + WRITABLE.size as usize
    + Sound::STATE_BYTES
    + 4 * FRAME_SAMPLES
    + PICTURE_BYTES;

/// Why a snapshot was not restored. The console is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It does not begin as a snapshot does.
    #[error("this is not a Vblank snapshot")]
    Foreign,
    /// It has this format version.
    #[error(
        "this snapshot has format version {0}, and this Vblank reads up to version \
         {SNAPSHOT_VERSION}; update Vblank"
    )]
    Newer(u32),
    /// It was taken with another ROM.
    #[error("this snapshot is of the ROM {needed}, not {loaded}; load that ROM to open it")]
    OtherRom {
        /// The ROM that it names.
        needed: ContentHash,
        /// The ROM in the console.
        loaded: ContentHash,
    },
    /// It is cut off, or its bytes have changed.
    #[error("this snapshot is damaged or cut off; use another copy")]
    Damaged,
}

/// The ROM that a snapshot of either form was taken with.
pub fn snapshot_rom_hash(snapshot: &[u8]) -> Result<ContentHash, SnapshotError> {
    let is_raw = snapshot.starts_with(RAW);
    Reader(snapshot).header(if is_raw { RAW } else { PACKED })
}

impl Console {
    /// The length of every [raw snapshot](Self::raw_snapshot).
    pub const RAW_SNAPSHOT_BYTES: usize = HEADER_BYTES + STATE_BYTES;

    /// The whole state, compressed and with a checksum, for a file. It includes save RAM, but not
    /// the log or the watchdog's setting.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = self.header(PACKED);
        let raw = self.raw_snapshot();
        bytes.extend(lz4_flex::block::compress(&raw[HEADER_BYTES..]));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Goes to the state that [`snapshot`](Self::snapshot) gave.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let mut reader = self.open(snapshot, PACKED)?;
        let packed = reader.bytes(reader.0.len().saturating_sub(CHECKSUM_BYTES))?;
        let checksum = u64::from_le_bytes(reader.array()?);
        if checksum != xxh3_64(&snapshot[..snapshot.len() - CHECKSUM_BYTES]) {
            return Err(SnapshotError::Damaged);
        }
        let mut state = vec![0; STATE_BYTES];
        let size = lz4_flex::block::decompress_into(packed, &mut state);
        self.load(&state[..size.map_err(|_| SnapshotError::Damaged)?])
    }

    /// The same state with everything at a fixed offset, so that neighbouring frames differ in few
    /// bytes. It is for rewinding and libretro, and has no checksum.
    pub fn raw_snapshot(&self) -> Vec<u8> {
        let mut bytes = self.header(RAW);
        bytes.reserve_exact(STATE_BYTES);
        let words = (self.registers().into_iter())
            .chain([self.cpu.pc, self.cpu.calls.depth])
            .chain(self.cpu.calls.sites)
            .chain([self.progress.is_some().into()]);
        bytes.extend(words.flat_map(u32::to_le_bytes));
        let (last, totals) = (self.last_frame, self.totals);
        let figures: [u64; FIGURES] = [
            self.cycles_in_frame(),
            last.cycles,
            last.lag_frames,
            last.sprites.into(),
            last.fill.into(),
            last.dropped_sprites.into(),
            totals.frames,
            totals.lag_frames,
            totals.peak_cycles,
            totals.peak_sprites.into(),
            totals.peak_fill.into(),
            totals.dropped_sprites,
        ];
        bytes.extend(figures.into_iter().flat_map(u64::to_le_bytes));
        bytes.extend_from_slice(&self.memory.writable[..]);
        bytes.extend(self.sound.to_bytes());
        let samples = self.samples.as_flattened().iter();
        bytes.extend(samples.flat_map(|sample| sample.to_le_bytes()));
        // After a frame call, memory holds all that the picture is made from.
        if !self.is_after_frame_call() {
            let mut video = self.video.clone();
            let pixels = video.picture(&self.memory, self.engine.vectors).iter();
            bytes.extend(pixels.flat_map(|pixel| pixel.to_le_bytes()));
        }
        bytes.resize(Self::RAW_SNAPSHOT_BYTES, 0);
        bytes
    }

    /// Goes to the state that [`raw_snapshot`](Self::raw_snapshot) gave.
    pub fn restore_raw(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let state = self.open(snapshot, RAW)?.0;
        self.load(state)
    }

    fn header(&self, magic: &Magic) -> Vec<u8> {
        let (version, hash) = (SNAPSHOT_VERSION, self.rom.hash().0);
        [&magic[..], &version.to_le_bytes(), &hash.to_le_bytes()].concat()
    }

    fn open<'a>(&self, snapshot: &'a [u8], magic: &Magic) -> Result<Reader<'a>, SnapshotError> {
        let mut reader = Reader(snapshot);
        let (needed, loaded) = (reader.header(magic)?, self.rom.hash());
        if needed != loaded {
            return Err(SnapshotError::OtherRom { needed, loaded });
        }
        Ok(reader)
    }

    /// Reads everything before it changes anything.
    fn load(&mut self, state: &[u8]) -> Result<(), SnapshotError> {
        let mut reader = Reader(state);
        let mut cpu = self.cpu.clone();
        for register in Reg::all() {
            cpu.set(register, reader.word()?);
        }
        (cpu.pc, cpu.calls.depth) = (reader.word()?, reader.word()?);
        for site in &mut cpu.calls.sites {
            *site = reader.word()?;
        }
        let progress = match (reader.word()?, reader.figure()?) {
            (0, 0) => None,
            (1, cycles) => Some(cycles),
            _ => return Err(SnapshotError::Damaged),
        };
        let last_frame = FrameStats {
            cycles: reader.figure()?,
            lag_frames: reader.figure()?,
            sprites: reader.figure()?,
            fill: reader.figure()?,
            dropped_sprites: reader.figure()?,
        };
        let totals = Totals {
            frames: reader.figure()?,
            lag_frames: reader.figure()?,
            peak_cycles: reader.figure()?,
            peak_sprites: reader.figure()?,
            peak_fill: reader.figure()?,
            dropped_sprites: reader.figure()?,
        };
        let memory = reader.bytes(WRITABLE.size as usize)?;
        let sound = Sound::from_bytes(reader.bytes(Sound::STATE_BYTES)?);
        let samples = reader.bytes(4 * FRAME_SAMPLES)?.as_chunks().0;
        let pixels = reader.bytes(PICTURE_BYTES)?.as_chunks().0;
        let sound = sound.filter(|_| reader.0.is_empty());

        self.sound = sound.ok_or(SnapshotError::Damaged)?;
        self.cpu = cpu;
        self.cpu.guard.forget();
        self.dropped_essentials = 0;
        (self.progress, self.last_frame, self.totals) = (progress, last_frame, totals);
        self.memory.writable.copy_from_slice(memory);
        for (sample, bytes) in self.samples.as_flattened_mut().iter_mut().zip(samples) {
            *sample = i16::from_le_bytes(*bytes);
        }
        if self.is_after_frame_call() {
            self.video.invalidate();
        } else {
            let colour = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes) & 0x00ff_ffff;
            self.video.hold(pixels.iter().map(colour));
        }
        Ok(())
    }
}

/// The bytes that are left.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn header(&mut self, magic: &Magic) -> Result<ContentHash, SnapshotError> {
        self.0 = self.0.strip_prefix(magic).ok_or(SnapshotError::Foreign)?;
        match self.word()? {
            SNAPSHOT_VERSION => Ok(ContentHash(u128::from_le_bytes(self.array()?))),
            0 => Err(SnapshotError::Damaged),
            newer => Err(SnapshotError::Newer(newer)),
        }
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], SnapshotError> {
        self.0.split_off(..count).ok_or(SnapshotError::Damaged)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], SnapshotError> {
        let bytes = self.bytes(N)?;
        bytes.try_into().map_err(|_| SnapshotError::Damaged)
    }

    fn word(&mut self) -> Result<u32, SnapshotError> {
        self.array().map(u32::from_le_bytes)
    }

    /// A count, which is stored in 64 bits whatever its type.
    fn figure<T: TryFrom<u64>>(&mut self) -> Result<T, SnapshotError> {
        let figure = u64::from_le_bytes(self.array()?);
        figure.try_into().map_err(|_| SnapshotError::Damaged)
    }
}
