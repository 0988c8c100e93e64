//! Proofs and failures as text.

use super::{Bound, Failure, FalseClaim, Limited, Proof, Subject};
use crate::{FrameProof, Grouped, cycles, limits, video};
use std::fmt;

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven(bound) | Self::Assumed(bound) => Grouped(*bound).fmt(f),
            Self::NotProven(_) => f.pad("not proven"),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![("each frame", &self.frame, cycles::PER_FRAME, "cycles")];
        for routine in &self.routines {
            rows.extend(
                routine
                    .budget
                    .map(|budget| (&*routine.name, &routine.bound, budget, "cycles")),
            );
        }
        rows.push(("the stack", &self.stack, self.stack_size, "bytes"));
        let width = rows
            .iter()
            .map(|row| row.0.chars().count())
            .max()
            .unwrap_or_default();

        writeln!(f, "{:width$}  {:>11}  {:>11}", "", "bound", "budget")?;
        for (name, bound, budget, unit) in rows {
            let budget = u64::from(budget);
            write!(
                f,
                "{name:width$}  {bound:>11}  {:>11} {unit:6}  ",
                Grouped(budget)
            )?;
            match bound {
                Bound::Proven(figure) | Bound::Assumed(figure) => {
                    let percent = figure.saturating_mul(100).div_ceil(budget.max(1));
                    let note = if *figure > budget { "  over" } else { "" };
                    let trust = if bound.is_assumed() { "  assumed" } else { "" };
                    writeln!(f, "{:>3}%{note}{trust}", Grouped(percent))?;
                }
                Bound::NotProven(obstacle) => writeln!(f, "{obstacle}")?,
            }
        }
        if let Some(bound) = &self.sprites {
            let row = |name: &str, most: u32, room: u32, unit: &str| {
                let (most, room) = (u64::from(most), u64::from(room));
                format!(
                    "{name:width$}  {:>11}  {:>11} {unit:6}  {:>3}%{}  by the compiler's count",
                    Grouped(most),
                    Grouped(room),
                    Grouped((most * 100).div_ceil(room)),
                    if most > room { "  over" } else { "" },
                )
            };
            writeln!(f, "{}", row("sprites", bound.most, video::MAX_SPRITES, ""))?;
            for step in &bound.path {
                let indent = 2 * limits::PROOF_DEPTH.min(step.depth as usize);
                let sprites = Grouped(step.sprites.into());
                writeln!(
                    f,
                    "{:width$}  {sprites:>11}  {:indent$}`{}`",
                    "", "", step.routine
                )?;
            }
            write!(
                f,
                "{}",
                row("fill", bound.fill, video::FILL_LIMIT, "pixels")
            )?;
            match Grouped(bound.of_unknown_size.into()) {
                Grouped(0) => writeln!(f)?,
                others => writeln!(f, ", without {others} of unknown size")?,
            }
        }
        let tallies = [("loop", &self.loops), ("block size", &self.blocks)].map(|(noun, tally)| {
            let (verified, assumed) = (tally.verified.len(), tally.assumed.len());
            let plural = if verified == 1 { "" } else { "s" };
            format!("{verified} {noun}{plural} verified, {assumed} assumed")
        });
        writeln!(f, "{}", tallies.join("; "))?;
        f.write_str(match (self.failures().is_empty(), self.frame_proof) {
            _ if !self.false_claims.is_empty() => {
                "not proven: the code does not keep to the ROM's notes"
            }
            (true, FrameProof::Required) if self.assumes() => {
                "not proven: every budget holds, but only if the assumed bounds are true"
            }
            (true, FrameProof::Required) => {
                "proven: no frame can lag, and the stack cannot overflow"
            }
            (true, FrameProof::Waived) => "not proven: the ROM waives the frame proof",
            (false, _) => "not proven: a budget may be broken",
        })
    }
}

impl Failure<'_> {
    /// One line that gives the bound and the limit, or why there is no bound.
    pub fn headline(&self) -> String {
        let (subject, verb, unit, limit) = match self.subject {
            Subject::Routine(routine) => {
                (format!("`{}`", routine.name), "take", "cycles", "budget")
            }
            Subject::Claim(claim) => return claim.to_string(),
            Subject::Frame => ("a frame".into(), "take", "cycles", "budget"),
            Subject::Stack(_) => ("the stack".into(), "grow to", "bytes", "size"),
        };
        let most = Grouped(self.limit.into());
        match self.bound {
            Bound::Proven(bound) | Bound::Assumed(bound) => format!(
                "{subject} can {verb} {} {unit}, and its {limit} is {most}",
                Grouped(*bound)
            ),
            Bound::NotProven(obstacle) => {
                format!("{subject} is not proven to keep within {most} {unit}: {obstacle}")
            }
        }
    }
}

impl fmt::Display for FalseClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, unit) = match self.limited {
            Limited::Loop => ("loop", "trips"),
            Limited::Block => ("copy or fill", "bytes"),
        };
        match &self.place {
            Some(place) => write!(f, "the {subject} at {place}")?,
            None => write!(f, "the {subject} at {:#x}", self.address)?,
        }
        write!(
            f,
            " is said to keep within {} {unit}, but ",
            Grouped(self.claimed.into())
        )?;
        match self.found.figure() {
            Some(most) => write!(f, "its code allows {}", Grouped(most)),
            None => f.write_str("its code sets no limit that can be verified"),
        }
    }
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        for step in self.path {
            write!(f, "\n{:indent$}{step}", "", indent = 2 * (step.depth + 1))?;
        }
        if let Subject::Stack(calls) = self.subject {
            for call in calls {
                write!(f, "\n  `{}`: {} bytes", call.routine, Grouped(call.bytes))?;
            }
        }
        Ok(())
    }
}
