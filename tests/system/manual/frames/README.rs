const MOST_BULLETS: usize = 2_048;

// listing: id = "storm"
