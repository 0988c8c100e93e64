//! The two screen modes.

use std::fmt;

/// The size of the picture, which a ROM chooses once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// 320×224.
    #[default]
    Wide,
    /// 128×128.
    Square,
}

impl Screen {
    /// Both modes.
    pub const ALL: [Self; 2] = [Self::Wide, Self::Square];

    /// Pixels across.
    pub const fn width(self) -> u32 {
        match self {
            Self::Wide => 320,
            Self::Square => 128,
        }
    }

    /// Pixels down.
    pub const fn height(self) -> u32 {
        match self {
            Self::Wide => 224,
            Self::Square => 128,
        }
    }

    /// The mode that is written like this: `320x224` or `128x128`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|screen| screen.to_string() == name)
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}
