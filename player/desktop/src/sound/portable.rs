//! Sound through `cpal`, on Windows and macOS.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::Stereo;
use super::feeder::Device;

#[derive(Default)]
struct Queue {
    samples: VecDeque<Stereo>,
    failure: Option<String>,
}

/// What the feeder and the system's callback share.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Queue>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An open playback device.
pub struct Output {
    shared: Shared,
    rate: u32,
    _stream: Stream,
}

/// Opens the default device, at its own rate.
pub fn open() -> io::Result<Output> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or_else(|| io::Error::other("there is no sound device"))?;
    let supported = device.default_output_config().map_err(io::Error::other)?;
    let format = supported.sample_format();
    let config = StreamConfig::from(supported);
    let (rate, shared) = (config.sample_rate, Shared::default());
    let stream = match format {
        SampleFormat::I16 => stream::<i16>(&device, config, &shared),
        SampleFormat::I32 => stream::<i32>(&device, config, &shared),
        _ => stream::<f32>(&device, config, &shared),
    };
    Ok(Output {
        shared,
        rate,
        _stream: stream.map_err(io::Error::other)?,
    })
}

fn stream<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: StreamConfig,
    shared: &Shared,
) -> Result<Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let (source, failures) = (shared.clone(), shared.clone());
    let fill = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut queue = source.lock();
        for speakers in output.chunks_mut(channels) {
            let [left, right] = queue.samples.pop_front().unwrap_or_default();
            speakers.fill(T::EQUILIBRIUM);
            match speakers {
                [first, second, ..] => [*first, *second] = [left, right].map(T::from_sample),
                _ => speakers.fill(T::from_sample(left.midpoint(right))),
            }
        }
    };
    let fail = move |error: cpal::Error| match error.kind() {
        // Any other, a change of the default device too, has the device opened afresh.
        ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        _ => failures.lock().failure = Some(error.to_string()),
    };
    let stream = device.build_output_stream(config, fill, fail, None)?;
    stream.play()?;
    Ok(stream)
}

impl Device for Output {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn queued(&mut self) -> io::Result<Option<usize>> {
        let mut queue = self.shared.lock();
        match queue.failure.take() {
            Some(failure) => Err(io::Error::other(failure)),
            None => Ok(Some(queue.samples.len()).filter(|&count| count > 0)),
        }
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        self.shared.lock().samples.extend(samples);
        Ok(())
    }
}
