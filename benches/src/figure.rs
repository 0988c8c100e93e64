//! A measurement beside its target.

use std::fmt;

pub struct Figure {
    name: String,
    value: f64,
    target: Target,
}

enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// It is there to compare with.
    None,
}

impl Figure {
    pub fn at_most(most: f64, name: impl Into<String>, value: f64) -> Self {
        let (name, target) = (name.into(), Target::AtMost(most));
        Self {
            name,
            value,
            target,
        }
    }

    pub fn at_least(least: f64, name: impl Into<String>, value: f64) -> Self {
        let (name, target) = (name.into(), Target::AtLeast(least));
        Self {
            name,
            value,
            target,
        }
    }

    pub fn beside(name: impl Into<String>, value: f64) -> Self {
        let (name, target) = (name.into(), Target::None);
        Self {
            name,
            value,
            target,
        }
    }

    pub fn is_met(&self) -> bool {
        match self.target {
            Target::AtMost(most) => self.value <= most,
            Target::AtLeast(least) => self.value >= least,
            Target::None => true,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, .. } = self;
        write!(f, "{name:<42}{value:>8.2}")?;
        let target = match self.target {
            Target::None => return Ok(()),
            Target::AtMost(most) => format!("at most {most}"),
            Target::AtLeast(least) => format!("at least {least}"),
        };
        let verdict = if self.is_met() { "met" } else { "MISSED" };
        write!(f, "   {target:<13}{verdict}")
    }
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs = Vec::from_iter(values.into_iter().map(f64::ln));
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
