//! The order in which Aseprite plays a tag, with the tags inside it and their repeats.

use std::collections::BTreeMap;

use super::document::Tag;
use crate::files::allowance::Allowance;

pub struct Playback<'a> {
    /// The tags that start or end at each frame, longest first.
    edges: BTreeMap<usize, Vec<&'a Tag>>,
    steps: Allowance,
}

impl<'a> Playback<'a> {
    pub fn new(tags: &'a [Tag]) -> Playback<'a> {
        let mut sorted: Vec<&Tag> = tags.iter().filter(|tag| tag.first <= tag.last).collect();
        sorted.sort_by_key(|tag| std::cmp::Reverse(tag.last - tag.first));
        let mut edges = BTreeMap::<usize, Vec<&Tag>>::new();
        for tag in sorted {
            edges.entry(tag.first).or_default().push(tag);
            edges.entry(tag.last).or_default().push(tag);
        }
        Playback {
            edges,
            steps: Allowance::new(1 << 20, "steps in its tags"),
        }
    }

    /// A tag's frames. One that gives no number of passes goes round once.
    pub fn order(&mut self, tag: &Tag) -> Result<Vec<usize>, String> {
        let mut order = self.play(tag, false)?;
        // Going round, its first frame follows.
        if tag.passes == 0 && tag.bounces && order.len() > 1 && order.first() == order.last() {
            order.pop();
        }
        Ok(order)
    }

    /// A tag that is played backward plays those inside it backward too.
    fn play(&mut self, tag: &Tag, within_backward: bool) -> Result<Vec<usize>, String> {
        let (bounces, is_backward) = (
            tag.bounces && tag.first < tag.last,
            tag.is_reversed != within_backward,
        );
        let passes = if tag.passes == 0 {
            1 + u16::from(bounces)
        } else {
            tag.passes
        };
        let there = self.pass(tag, is_backward)?;
        let back = if bounces && passes > 1 {
            self.pass(tag, !is_backward)?
        } else {
            Vec::new()
        };
        let mut order = Vec::new();
        for pass in 0..passes {
            let mut frames = if bounces && pass % 2 == 1 {
                &back[..]
            } else {
                &there
            };
            // The frame at which it turns is shown once.
            if bounces && order.last() == frames.first() {
                frames = &frames[1..];
            }
            self.steps.spend(frames.len() as u64)?;
            order.extend(frames);
        }
        Ok(order)
    }

    fn pass(&mut self, tag: &Tag, is_backward: bool) -> Result<Vec<usize>, String> {
        let (mut order, mut done, count) =
            (Vec::new(), 0, (tag.last + 1).saturating_sub(tag.first));
        while done < count {
            let frame = if is_backward {
                tag.last - done
            } else {
                tag.first + done
            };
            let near = self.edges.get(&frame).map_or(&[][..], Vec::as_slice);
            self.steps.spend(near.len() as u64 / 64)?;
            let inner = near.iter().copied().find(|inner| {
                let is_inside = tag.first <= inner.first
                    && inner.last <= tag.last
                    && inner.last - inner.first + 1 < count;
                is_inside && frame == if is_backward { inner.last } else { inner.first }
            });
            match inner {
                Some(inner) => order.extend(self.play(inner, is_backward)?),
                None => order.push(frame),
            }
            done += inner.map_or(1, |inner| inner.last - inner.first + 1);
        }
        Ok(order)
    }
}
