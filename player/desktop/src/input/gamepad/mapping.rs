//! Which of a gamepad's numbered buttons and axes is which control, in the words of SDL's mappings.

use std::fmt;
use std::str::FromStr;

use crate::input::GamepadControl::{self, *};

/// SDL's name for each control. Half a stick's axis has a sign.
const NAMES: [(GamepadControl, &str); 21] = [
    (South, "a"),
    (East, "b"),
    (West, "x"),
    (North, "y"),
    (L1, "leftshoulder"),
    (R1, "rightshoulder"),
    (L2, "lefttrigger"),
    (R2, "righttrigger"),
    (L3, "leftstick"),
    (R3, "rightstick"),
    (Select, "back"),
    (Start, "start"),
    (Home, "guide"),
    (DpadUp, "dpup"),
    (DpadDown, "dpdown"),
    (DpadLeft, "dpleft"),
    (DpadRight, "dpright"),
    (StickUp, "-lefty"),
    (StickDown, "+lefty"),
    (StickLeft, "-leftx"),
    (StickRight, "+leftx"),
];

/// Something on a gamepad that is either down or up, as the gamepad numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A button.
    Button(u32),
    /// The low end of an axis.
    Low(u32),
    /// The high end of an axis.
    High(u32),
    /// A hat, and one of its directions: 1, 2, 4 or 8, clockwise from up.
    Hat(u32, u8),
}

impl Source {
    pub(super) fn ends_of(axis: u32) -> [Self; 2] {
        [Self::Low(axis), Self::High(axis)]
    }

    /// What a word stands for and, if that is a whole axis, its other end.
    fn parse(word: &str) -> Option<(Self, Option<Self>)> {
        let (kind, number) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        if kind == "h" {
            let (hat, direction) = number.split_once('.')?;
            return Some((Self::Hat(hat.parse().ok()?, direction.parse().ok()?), None));
        }
        let is_inverted = number.ends_with('~');
        let number = number.trim_end_matches('~').parse().ok()?;
        let [low, high] = Self::ends_of(number);
        Some(match kind {
            "b" => (Self::Button(number), None),
            "-a" => (low, None),
            "+a" => (high, None),
            "a" if is_inverted => (low, Some(high)),
            "a" => (high, Some(low)),
            _ => return None,
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Button(number) => write!(f, "b{number}"),
            Self::Low(number) => write!(f, "-a{number}"),
            Self::High(number) => write!(f, "+a{number}"),
            Self::Hat(number, direction) => write!(f, "h{number}.{direction}"),
        }
    }
}

/// What each source is. As text it is like `a:b0,dpup:h0.1,leftx:a0`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping(pub Vec<(Source, GamepadControl)>);

impl Mapping {
    pub fn controls(&self, source: Source) -> impl Iterator<Item = GamepadControl> {
        let pairs = self.0.iter().filter(move |(it, _)| *it == source);
        pairs.map(|&(_, control)| control)
    }
}

impl FromStr for Mapping {
    type Err = String;

    /// SDL names more than the console has a use for, and those are passed over.
    fn from_str(text: &str) -> Result<Self, String> {
        let control = |name: &str| Some(NAMES.iter().find(|(_, it)| *it == name)?.0);
        let mut pairs = Vec::new();
        for field in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let wrong = || format!("`{}` is not like `a:b0`", field.escape_debug());
            let (name, word) = field.split_once(':').ok_or_else(wrong)?;
            let high = control(name).or_else(|| control(&format!("+{name}")));
            if let Some(high) = high.filter(|_| !word.is_empty()) {
                let (source, other_end) = Source::parse(word).ok_or_else(wrong)?;
                pairs.push((source, high));
                pairs.extend(other_end.zip(control(&format!("-{name}"))));
            }
        }
        Ok(Self(pairs))
    }
}

impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter())
            .try_for_each(|&(source, control)| write!(f, "{}:{source},", NAMES[control as usize].1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_every_control_is_written_back() {
        let text = "a:b1, dpup:h0.1,dpleft:-a0,lefty:a1~,lefttrigger:a2,b:,misc1:b4,crc:e86c,";
        let expected = "a:b1,dpup:h0.1,dpleft:-a0,+lefty:-a1,-lefty:+a1,lefttrigger:+a2,";
        assert_eq!(text.parse::<Mapping>().unwrap().to_string(), expected);
        let all = Mapping(Vec::from_iter(
            (0..).map(Source::Button).zip(NAMES.map(|(it, _)| it)),
        ));
        assert_eq!(all.to_string().parse(), Ok(all));
        let problem = "a:c1".parse::<Mapping>().unwrap_err();
        assert_eq!(problem, "`a:c1` is not like `a:b0`");
    }
}
