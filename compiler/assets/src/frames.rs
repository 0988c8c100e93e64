//! The frames and tags that become a sprite sheet.

use crate::recipe::choices;
use crate::{Figure, Picture, reject};

/// The longest that one pass through a tag can last.
const LONGEST_TAG_MILLIS: u64 = 600_000;

/// Numbered pictures, and tags that play them.
#[derive(Clone, Debug, Default)]
pub struct Frames {
    pictures: Vec<Picture>,
    tags: Vec<Tag>,
    pivot: Pivot,
    pub(crate) slices: Vec<Slice>,
}

/// A named box, which can change from frame to frame.
#[derive(Clone, Debug)]
pub(crate) struct Slice {
    pub name: String,
    /// From each of these frames on, in order: its x, y, width and height, if it is there.
    pub keys: Vec<(usize, Option<[i32; 4]>)>,
}

/// The last of some keys that a frame has reached.
fn key_at<T: Copy>(keys: &[(usize, T)], frame: usize) -> Option<T> {
    let reached = keys.partition_point(|key| key.0 <= frame);
    keys[..reached].last().map(|key| key.1)
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// What cart code calls it.
    pub name: String,
    /// Each step's frame number and milliseconds. There is at least one.
    pub steps: Vec<(usize, u32)>,
    /// Whether it starts over at its end, or stays on its last step.
    pub loops: bool,
}

#[derive(Clone, Debug, Default)]
enum Pivot {
    #[default]
    Center,
    Feet,
    /// From each of these frames on, in order. The first serves those before it too.
    Keyed(Vec<(usize, (i32, i32))>),
}

impl Frames {
    /// No frames yet.
    pub fn new() -> Frames {
        Frames::default()
    }

    /// Adds some frames, and a tag that loops through them at `millis` each.
    #[track_caller]
    pub fn animation<P: Into<Picture>>(
        mut self,
        name: &str,
        millis: u32,
        pictures: impl IntoIterator<Item = P>,
    ) -> Frames {
        let first = self.pictures.len();
        self.pictures.extend(pictures.into_iter().map(Into::into));
        let added = first..self.pictures.len();
        self.tag(name, millis, added)
    }

    /// Adds one frame, and a tag that shows it.
    #[track_caller]
    pub fn still(self, name: &str, picture: impl Into<Picture>) -> Frames {
        self.animation(name, 100, [picture])
    }

    /// Adds a tag that loops through existing frames, by number, at `millis` each.
    #[track_caller]
    pub fn tag(self, name: &str, millis: u32, frames: impl IntoIterator<Item = usize>) -> Frames {
        self.with_tag(Tag {
            name: name.to_owned(),
            steps: frames.into_iter().map(|frame| (frame, millis)).collect(),
            loops: true,
        })
    }

    #[track_caller]
    fn with_tag(mut self, tag: Tag) -> Frames {
        if let Err(problem) = self.add_tag(tag) {
            reject(problem);
        }
        self
    }

    pub(crate) fn add_tag(&mut self, tag: Tag) -> Result<(), String> {
        let (name, count) = (&tag.name, self.pictures.len());
        let total: u64 = tag.steps.iter().map(|&(_, ms)| u64::from(ms)).sum();
        if self.tags.iter().any(|other| other.name == *name) {
            Err(format!("two tags are called \"{name}\"; rename one"))
        } else if tag.steps.is_empty() {
            Err(format!("the tag \"{name}\" has no frames; give it one"))
        } else if let Some((frame, _)) = tag.steps.iter().find(|&&(frame, _)| frame >= count) {
            Err(format!(
                "the tag \"{name}\" shows frame {frame}, but there are {count} frames, numbered from 0"
            ))
        } else if tag.steps.iter().any(|&(_, ms)| ms == 0) || total > LONGEST_TAG_MILLIS {
            Err(format!(
                "the tag \"{name}\" lasts {total} ms; give each step at least 1 ms, and the \
                 whole at most {LONGEST_TAG_MILLIS}"
            ))
        } else {
            self.tags.push(tag);
            Ok(())
        }
    }

    #[track_caller]
    fn pop_tag(&mut self) -> Tag {
        let Some(tag) = self.tags.pop() else {
            reject("there is no tag yet to change; add one first");
        };
        tag
    }

    /// Makes the latest tag stop on its last step.
    #[track_caller]
    pub fn once(mut self) -> Frames {
        let tag = self.pop_tag();
        self.with_tag(Tag {
            loops: false,
            ..tag
        })
    }

    /// Gives each step of the latest tag its own time, in milliseconds.
    #[track_caller]
    pub fn timed(mut self, millis: &[u32]) -> Frames {
        let mut tag = self.pop_tag();
        if millis.len() != tag.steps.len() {
            let (name, steps, times) = (&tag.name, tag.steps.len(), millis.len());
            reject(format!(
                "the tag \"{name}\" has {steps} steps, but there are {times} times; give one for each"
            ));
        }
        for (step, &millis) in tag.steps.iter_mut().zip(millis) {
            step.1 = millis;
        }
        self.with_tag(tag)
    }

    /// Puts the pivot, the point that is drawn at a sprite's position, at (x, y) of every frame.
    /// It starts at each frame's centre.
    pub fn pivot(mut self, x: i32, y: i32) -> Frames {
        self.set_pivots(vec![(0, (x, y))]);
        self
    }

    pub(crate) fn set_pivots(&mut self, keys: Vec<(usize, (i32, i32))>) {
        self.pivot = Pivot::Keyed(keys);
    }

    /// Puts the pivot at the middle of each frame's bottom edge.
    pub fn pivot_at_feet(mut self) -> Frames {
        self.pivot = Pivot::Feet;
        self
    }

    /// With every frame replaced by `change(frame)`.
    pub fn each(mut self, change: impl FnMut(&Picture) -> Picture) -> Frames {
        self.pictures = self.pictures.iter().map(change).collect();
        self
    }

    /// The frames, in order.
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The tags, in the order they were added.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The number of the tag called `name`, or the end of a sentence that says what there is.
    pub fn find_tag(&self, name: &str) -> Result<usize, String> {
        find("tag", name, self.tags.iter().map(|tag| tag.name.as_str()))
    }

    /// A slice's x, y, width and height in each frame that has it, from that frame's pivot; or the
    /// end of a sentence that says what slices there are.
    pub fn slice_boxes(&self, name: &str) -> Result<Vec<Option<[i32; 4]>>, String> {
        let slice =
            &self.slices[find("slice", name, self.slices.iter().map(|it| it.name.as_str()))?];
        let placed = |frame: usize| {
            let ([x, y, width, height], pivot) =
                (key_at(&slice.keys, frame)??, self.pivot_at(frame));
            Some([
                x.saturating_sub(pivot.0),
                y.saturating_sub(pivot.1),
                width,
                height,
            ])
        };
        Ok((0..self.pictures.len()).map(placed).collect())
    }

    /// Where the pivot of one of the frames is.
    pub fn pivot_of(&self, frame: &Picture) -> (i32, i32) {
        let number = self
            .pictures
            .iter()
            .position(|own| std::ptr::eq(own, frame));
        self.pivot_in(frame, number.unwrap_or(0))
    }

    pub(crate) fn pivot_at(&self, number: usize) -> (i32, i32) {
        self.pivot_in(&self.pictures[number], number)
    }

    fn pivot_in(&self, frame: &Picture, number: usize) -> (i32, i32) {
        match &self.pivot {
            Pivot::Center => (frame.width() / 2, frame.height() / 2),
            Pivot::Feet => (frame.width() / 2, frame.height()),
            Pivot::Keyed(keys) => key_at(keys, number).unwrap_or(keys[0].1),
        }
    }
}

fn find<'a>(
    kind: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    names.clone().position(|own| own == name).ok_or_else(|| {
        let second = format!("{name}#2");
        match names.clone().any(|own| own == second) {
            true => format!("has several {kind}s called \"{name}\"; write \"{name}#1\" or \"{second}\", or rename one"),
            false => format!("has no {kind} \"{name}\"; {}", choices(name, names)),
        }
    })
}

impl<P: Into<Picture>> FromIterator<P> for Frames {
    fn from_iter<I: IntoIterator<Item = P>>(pictures: I) -> Frames {
        Frames {
            pictures: pictures.into_iter().map(Into::into).collect(),
            ..Frames::default()
        }
    }
}

impl From<Picture> for Frames {
    fn from(picture: Picture) -> Frames {
        Frames::from_iter([picture])
    }
}

impl From<Figure> for Frames {
    fn from(figure: Figure) -> Frames {
        Frames::from_iter([figure])
    }
}

impl<P: Into<Picture>> From<Vec<P>> for Frames {
    fn from(pictures: Vec<P>) -> Frames {
        Frames::from_iter(pictures)
    }
}

impl<P: Into<Picture>, const N: usize> From<[P; N]> for Frames {
    fn from(pictures: [P; N]) -> Frames {
        Frames::from_iter(pictures)
    }
}

/// The pictures of a cycle: `pose(phase)` for `count` phases, evenly spaced from 0 up to 1.
pub fn poses<P: Into<Picture>>(count: u32, mut pose: impl FnMut(f64) -> P) -> Vec<Picture> {
    let phases = (0..count).map(|step| f64::from(step) / f64::from(count));
    phases.map(|phase| pose(phase).into()).collect()
}

impl Picture {
    /// Cut into frames of one size, numbered row by row.
    #[track_caller]
    pub fn cut(&self, width: i32, height: i32) -> Frames {
        self.cut_spaced(width, height, 0, 0)
    }

    /// As [`Picture::cut`], for a sheet with a margin round it and spacing between its frames.
    #[track_caller]
    pub fn cut_spaced(&self, width: i32, height: i32, margin: i32, spacing: i32) -> Frames {
        let count = |whole: i32, frame: i32, side: &str| {
            let (room, pitch) = (whole - 2 * margin + spacing, frame + spacing);
            if frame > 0 && margin >= 0 && spacing >= 0 && room >= pitch && room % pitch == 0 {
                return Ok(room / pitch);
            }
            let over = if pitch > 0 { room % pitch } else { room };
            Err(format!(
                "{} is {}×{}, which does not divide into {width}×{height} frames: {over} pixels \
                 of its {side} are left over; check the frame size, margin and spacing, or crop it",
                self.name(),
                self.width(),
                self.height(),
            ))
        };
        let across = count(self.width(), width, "width");
        let (columns, rows) = match (across, count(self.height(), height, "height")) {
            (Ok(columns), Ok(rows)) => (columns, rows),
            (Err(problem), _) | (_, Err(problem)) => reject(problem),
        };
        Frames::from_iter((0..columns * rows).map(|i| {
            let x = margin + i % columns * (width + spacing);
            self.cropped(x, margin + i / columns * (height + spacing), width, height)
        }))
    }

    /// A sheet of one frame, whose pivot is at (x, y).
    pub fn pivot(self, x: i32, y: i32) -> Frames {
        Frames::from(self).pivot(x, y)
    }
}
