//! GIF and WAV files, written a frame at a time so that a long run needs no memory.

use std::{
    fs::File,
    io::BufWriter,
    path::{Path, PathBuf},
};

use crate::{Error, Picture, files::make_folder_for};

fn create(path: &Path) -> Result<BufWriter<File>, Error> {
    make_folder_for(path)?;
    File::create(path)
        .map(BufWriter::new)
        .map_err(|cause| Error::cannot_write(path, cause))
}

/// Writes a looping GIF. Viewers slow down anything faster than 50 frames a second, so it keeps
/// every second frame.
pub struct GifWriter {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    width: usize,
    scale: usize,
    frames: u64,
}

impl GifWriter {
    /// Starts a file for frames of this width and height, enlarged by `scale`.
    pub fn create(
        path: &Path,
        (width, height): (usize, usize),
        scale: usize,
    ) -> Result<Self, Error> {
        let scale = scale.max(1);
        let side = |side| {
            u16::try_from(side * scale)
                .map_err(|_| Error::at(path, "this scale is too large for a GIF"))
        };
        let failed = |cause| Error::cannot_write(path, cause);
        let (scaled_width, scaled_height) = (side(width)?, side(height)?);
        let mut encoder =
            gif::Encoder::new(create(path)?, scaled_width, scaled_height, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self {
            path: path.into(),
            encoder,
            width,
            scale,
            frames: 0,
        })
    }

    /// Takes the console's next frame, as `0xRRGGBB`.
    pub fn push(&mut self, pixels: &[u32]) -> Result<(), Error> {
        /// How coarsely the colours of a frame that has more than 256 are sampled.
        const SPEED: i32 = 20;
        let frame = self.frames;
        self.frames += 1;
        if frame % 2 == 1 {
            return Ok(());
        }
        let picture = Picture::new(self.width, pixels.to_vec()).scaled(self.scale);
        let (width, height) = picture.size();
        let rgb: Vec<u8> = (picture.pixels().iter())
            .flat_map(|pixel| {
                let [_, r, g, b] = pixel.to_be_bytes();
                [r, g, b]
            })
            .collect();
        let mut image = gif::Frame::from_rgb_speed(width as u16, height as u16, &rgb, SPEED);
        // Delays are whole hundredths of a second, so they alternate to keep time.
        let hundredths = |frame: u64| frame * 100 / 60;
        image.delay = (hundredths(frame + 2) - hundredths(frame)) as u16;
        self.encoder
            .write_frame(&image)
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    /// Ends the file.
    pub fn finish(self) -> Result<(), Error> {
        let file = self
            .encoder
            .into_inner()
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        file.into_inner()
            .map(drop)
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }
}

/// Writes the console's sound as a WAV file.
pub struct WavWriter {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl WavWriter {
    /// Starts a file.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: vblank_rom::sound::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(create(path)?, format)
            .map_err(|cause| Error::cannot_write(path, cause))?;
        Ok(Self {
            path: path.into(),
            writer,
        })
    }

    /// Takes the next samples.
    pub fn push(&mut self, samples: &[[i16; 2]]) -> Result<(), Error> {
        // The header counts bytes in 32 bits, which lasts a little over six hours.
        const MOST_SAMPLES: u32 = 6 * 3600 * vblank_rom::sound::SAMPLE_RATE;
        if self.writer.duration() >= MOST_SAMPLES {
            return Err(Error::at(
                &self.path,
                "a WAV file holds at most six hours; run fewer frames",
            ));
        }
        (samples.as_flattened().iter())
            .try_for_each(|&sample| self.writer.write_sample(sample))
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    /// Ends the file.
    pub fn finish(self) -> Result<(), Error> {
        self.writer
            .finalize()
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }
}
