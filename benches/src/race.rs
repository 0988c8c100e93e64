//! Times several ways of doing one piece of work.

use crate::{Bench, figure::median};
use cpu_time::ThreadTime;
use criterion::Criterion;
use std::collections::BTreeMap;
use std::hint::black_box;

/// One way to do a round of the work. It returns a checksum of the result.
pub struct Contestant {
    name: &'static str,
    round: Box<dyn FnMut() -> u32>,
}

impl Contestant {
    pub fn new(name: &'static str, round: impl FnMut() -> u32 + 'static) -> Self {
        let round = Box::new(round);
        Self { name, round }
    }
}

pub struct Race {
    pub name: &'static str,
    pub contestants: Vec<Contestant>,
    /// How many turns each contestant gets.
    pub turns: u32,
}

impl Race {
    /// Checks that all do the same work.
    pub fn checked(self) -> Self {
        self.checked_within(0.0)
    }

    /// The checksums may differ by this share.
    pub fn checked_within(mut self, tolerance: f64) -> Self {
        for _ in 0..3 {
            let sums: Vec<_> = self.contestants.iter_mut().map(|c| (c.round)()).collect();
            assert!(
                sums.iter()
                    .all(|&sum| f64::from(sum.abs_diff(sums[0])) <= tolerance * f64::from(sum)),
                "{}: {sums:?}",
                self.name
            );
        }
        self
    }

    fn bench(&mut self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(self.name);
        for Contestant { name, round } in &mut self.contestants {
            group.bench_function(*name, |bencher| bencher.iter(&mut *round));
        }
    }

    /// Prints and returns the median CPU seconds of each contestant's round. They take turns, so
    /// that other load on the machine falls on all alike.
    pub fn run(&mut self, bench: &mut Bench) -> BTreeMap<&'static str, f64> {
        if let Some(criterion) = &mut bench.criterion {
            self.bench(criterion);
        }
        let mut samples = vec![Vec::new(); self.contestants.len()];
        for _ in 0..self.turns {
            for (contestant, samples) in self.contestants.iter_mut().zip(&mut samples) {
                // The first round warms the caches.
                black_box((contestant.round)());
                let start = ThreadTime::now();
                black_box((contestant.round)());
                samples.push(start.elapsed().as_secs_f64());
            }
        }
        print!("{:<9}", self.name);
        let medians = self
            .contestants
            .iter()
            .zip(samples)
            .map(|(contestant, samples)| {
                let median = median(samples);
                print!("  {} {:.0} µs", contestant.name, median * 1e6);
                (contestant.name, median)
            });
        let medians = medians.collect();
        println!();
        medians
    }
}
