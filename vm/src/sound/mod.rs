//! The sound unit: eight voices, the driver that plays scores on them, and an echo.
//!
//! Each frame the `driver` decides who has each voice and what its registers are. A `voice` then
//! turns those into ticks of a `wave`, through a `filter` and an `envelope`, onto the `mixer`.
//!
//! No register value, track byte or restored state is invalid: each is clamped where it is used.

mod driver;
mod envelope;
mod filter;
mod memory;
mod mixer;
mod pitch;
mod slot;
#[cfg(test)]
mod tests;
mod track;
mod voice;
mod wave;

use serde::{Deserialize, Serialize};
use vblank_rom::sound::{
    ECHO_DELAY, ECHO_FEEDBACK, FRAME_SAMPLES, FRAME_TICKS, REGISTER_BYTES, Voice,
};

use crate::engine::{Engine, Vectors, with_vectors};
use driver::Driver;
use memory::Memory;
use mixer::{Bus, Echo};

const TICK_SAMPLES: usize = FRAME_SAMPLES / FRAME_TICKS;

/// One tick of a wave. A tone swings by ±16,384 and a sample by twice that.
type Tick = [i16; TICK_SAMPLES];

/// The whole state of the sound unit. It needs no CPU, so tools can play a ROM's scores with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sound {
    driver: Driver,
    echo: Echo,
}

impl Sound {
    /// How many bytes [`Sound::to_bytes`] gives. Most are the echo's, and zero while it is quiet.
    pub const STATE_BYTES: usize = 48 * 1024;

    /// Acts on `registers`, updates them, and makes a frame of sound.
    ///
    /// `memory` gives the bytes from an address to the end of its region, or none if it is unmapped.
    pub fn run_frame<'m>(
        &mut self,
        registers: &mut [u8; REGISTER_BYTES],
        memory: &dyn Fn(u32) -> &'m [u8],
        out: &mut [[i16; 2]; FRAME_SAMPLES],
    ) {
        self.run_frame_with(Engine::preferred().vectors, registers, memory, Some(out));
    }

    /// With nowhere to put the sound, it follows only what the registers can show.
    pub(crate) fn run_frame_with<'m>(
        &mut self,
        vectors: Vectors,
        registers: &mut [u8; REGISTER_BYTES],
        memory: &dyn Fn(u32) -> &'m [u8],
        out: Option<&mut [[i16; 2]; FRAME_SAMPLES]>,
    ) {
        let Some(out) = out else {
            return self.driver.run_frame(registers, Memory(memory), None);
        };
        let mut bus = Bus::new(vectors);
        self.driver
            .run_frame(registers, Memory(memory), Some(&mut bus));
        let (delay, feedback) = (
            registers[ECHO_DELAY as usize],
            registers[ECHO_FEEDBACK as usize],
        );
        with_vectors!(vectors, _ => {
            self.echo.run_frame(delay, feedback, &mut bus);
            bus.finish(out);
        });
    }

    /// For each voice, the registers that are heard on it and its envelope's level in 255ths.
    pub fn voices(&self) -> impl Iterator<Item = (Voice, u8)> {
        self.driver.voices()
    }

    /// The state, for a snapshot.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; Self::STATE_BYTES];
        postcard::to_slice(self, &mut bytes).expect("the largest state fits");
        bytes
    }

    /// The state that [`Sound::to_bytes`] gave, or `None` if the bytes are not such a state.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let sound: Self = postcard::from_bytes(bytes).ok()?;
        (bytes.len() == Self::STATE_BYTES && sound.echo.is_whole()).then_some(sound)
    }
}

/// A voice's registers go into a snapshot as they lie in memory.
mod voice_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use vblank_rom::sound::Voice;

    pub fn serialize<S: Serializer>(voice: &Voice, out: S) -> Result<S::Ok, S::Error> {
        voice.to_bytes().serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Voice, D::Error> {
        Deserialize::deserialize(input).map(Voice::from_bytes)
    }
}
