//! Guessing which name was meant.

/// The name among `names` that is most like `word`.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    names.into_iter().min_by_key(|name| {
        let name = name.to_lowercase();
        let related = name.contains(&word) || (name.len() > 2 && word.contains(&name));
        let distance = strsim::osa_distance(&word, &name);
        // In thousandths of the longer name, so that a short name is not near everything.
        let difference = distance * 1000 / word.len().max(name.len()).max(1);
        if related { difference / 2 } else { difference }
    })
}

/// The [`nearest`] name, if `word` could be a slip of the fingers for it.
pub fn slip_for<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (word, most_slips) = (word.to_lowercase(), (word.len() / 3).min(2));
    let is_close = |name: &&str| {
        let name = name.to_lowercase();
        // The first test keeps a very long word from costing much.
        name.chars().count().abs_diff(word.chars().count()) <= most_slips
            && strsim::osa_distance(&word, &name) <= most_slips
    };
    nearest(&word, names.into_iter().filter(is_close))
}
