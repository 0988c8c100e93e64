//! GIF and WAV files, written a frame at a time so that a long run needs no memory.

use std::{
    fs::File,
    io::{BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use crate::{
    Error, Format, Picture, gif_frame,
    output::{Draft, open_new},
    seal::GIF_END,
};

/// Writes a looping GIF. Viewers slow down anything faster than 50 frames a second, so it keeps
/// every second frame, and of that only what has changed.
pub struct GifWriter {
    path: PathBuf,
    /// Absent if the frames go straight into the file.
    draft: Option<Draft>,
    encoder: gif::Encoder<BufWriter<File>>,
    size: (usize, usize),
    scale: usize,
    frames: u64,
    last: Option<Picture>,
}

impl GifWriter {
    /// Starts a file for frames of this width and height, enlarged by `scale`. It appears at
    /// [`finish`](Self::finish), and replaces only a GIF that Vblank wrote and nobody has changed.
    pub fn create(path: &Path, size: (usize, usize), scale: usize) -> Result<Self, Error> {
        let draft = Draft::new(path, Format::Gif)?;
        Self::start(path, draft.handle()?, Some(draft), size, scale)
    }

    /// Starts a file where there is none, for play that cannot be had again. It is whole after
    /// every frame, so it outlives a crash.
    pub fn create_live(path: &Path, size: (usize, usize), scale: usize) -> Result<Self, Error> {
        Self::start(path, open_new(path)?, None, size, scale)
    }

    fn start(
        path: &Path,
        file: File,
        draft: Option<Draft>,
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
        let mut encoder = gif::Encoder::new(BufWriter::new(file), scaled_width, scaled_height, &[])
            .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self {
            path: path.into(),
            draft,
            encoder,
            size: (width, height),
            scale,
            frames: 0,
            last: None,
        })
    }

    /// Takes the console's next frame, as `0xRRGGBB`.
    pub fn push(&mut self, pixels: &[u32]) -> Result<(), Error> {
        let frame = self.frames;
        self.frames += 1;
        if frame % 2 == 1 {
            return Ok(());
        }
        let picture = Picture::new(self.size.0, pixels.to_vec());
        let mut image = gif_frame::changes(self.last.as_ref(), &picture, self.scale);
        self.last = Some(picture);
        // Delays are whole hundredths of a second, so they alternate to keep time.
        let hundredths = |frame: u64| frame * 100 / 60;
        image.delay = (hundredths(frame + 2) - hundredths(frame)) as u16;
        self.encoder
            .write_lzw_pre_encoded_frame(&image)
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        // The next frame overwrites the ending.
        let file = self.encoder.get_mut();
        (file.write_all(GIF_END))
            .and_then(|()| file.flush())
            .and_then(|()| file.seek_relative(-(GIF_END.len() as i64)))
            .map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    /// Ends the file. If it has no frame it gets a black one, as viewers refuse an empty GIF.
    pub fn finish(mut self) -> Result<(), Error> {
        if self.frames == 0 {
            self.push(&vec![0; self.size.0 * self.size.1])?;
        }
        let file = self
            .encoder
            .into_inner()
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        file.into_inner()
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        self.draft.map_or(Ok(()), Draft::finish)
    }
}

/// Writes the console's sound as a WAV file.
pub struct WavWriter {
    path: PathBuf,
    draft: Draft,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl WavWriter {
    /// Starts a file. It appears at [`finish`](Self::finish), and replaces only a WAV that Vblank
    /// wrote and nobody has changed.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: vblank_rom::sound::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let draft = Draft::new(path, Format::Wav)?;
        let writer = hound::WavWriter::new(BufWriter::new(draft.handle()?), format)
            .map_err(|cause| Error::cannot_write(path, cause))?;
        Ok(Self {
            path: path.into(),
            draft,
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
            .map_err(|cause| Error::cannot_write(&self.path, cause))?;
        self.draft.finish()
    }
}
