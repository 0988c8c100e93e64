//! Dampens flashes, by limiting how fast a large part of the picture can change in brightness.

use super::canvas::{Image, mix};

/// The most that the mean of one colour over a quarter of the picture moves in a frame, of 255.
const MOST_CHANGE: u32 = 4;

/// Brings `shown` a frame closer to `picture`. Movement changes no mean by much, and is left as it is.
pub fn dampen(shown: &mut Image, picture: &Image) {
    if (shown.width, shown.height) != (picture.width, picture.height) {
        *shown = Image::new(picture.width, picture.height);
    }
    let changes = means(shown)
        .into_iter()
        .flatten()
        .zip(means(picture).into_iter().flatten());
    let change = changes.map(|(old, new)| old.abs_diff(new)).max();
    match change.filter(|&it| it > MOST_CHANGE) {
        None => shown.pixels.copy_from_slice(&picture.pixels),
        Some(change) => (shown.pixels.iter_mut().zip(&picture.pixels))
            .for_each(|(old, &new)| *old = mix(*old, new, MOST_CHANGE * 256 / change)),
    }
}

/// Of each colour, in each quarter.
fn means(image: &Image) -> [[u32; 3]; 4] {
    let mut sums = [[0; 3]; 4];
    for (index, half_row) in image.pixels.chunks((image.width / 2).max(1)).enumerate() {
        let [red, green, blue] = &mut sums[index / image.height % 2 * 2 + index % 2];
        for pixel in half_row {
            *red += pixel >> 16 & 0xff;
            *green += pixel >> 8 & 0xff;
            *blue += pixel & 0xff;
        }
    }
    sums.map(|sums| sums.map(|sum| sum / (image.pixels.len() as u32 / 4).max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(colour: impl Fn(usize) -> u32) -> Image {
        let mut image = Image::new(128, 128);
        image.pixels = (0..128 * 128).map(colour).collect();
        image
    }

    #[test]
    fn a_strobe_is_flattened_and_a_cut_arrives_in_about_a_second() {
        let (mut shown, mut reds) = (Image::default(), Vec::new());
        for frame in 0..240 {
            dampen(&mut shown, &picture(|_| [0xff_0000, 0xff][frame / 3 % 2]));
            reds.push(shown.pixels[0] >> 16);
        }
        assert!(reds.windows(4).all(|it| it[0].abs_diff(it[3]) <= 15));
        let white = picture(|_| 0xff_ffff);
        (0..90).for_each(|_| dampen(&mut shown, &white));
        assert!(shown == white);
    }

    #[test]
    fn scrolling_is_left_as_it_is() {
        let stripes = |shift: usize| picture(|at| [0, 0xff_ffff][(at + shift) / 8 % 2]);
        let mut shown = stripes(0);
        dampen(&mut shown, &stripes(5));
        assert!(shown == stripes(5));
    }
}
