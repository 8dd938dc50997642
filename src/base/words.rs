//! The wording of messages: counts, lists, and the "did you mean" for a misspelt name.

/// `1,200`.
pub(crate) fn with_commas(count: usize) -> String {
    let mut digits = count.to_string();
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

/// `1 line` or `1,200 lines`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", with_commas(count))
}

/// The first few `names` in quotes, and how many more there are.
pub(crate) fn some_of(names: &[String]) -> String {
    const FEW: usize = 8;
    let mut list = String::new();
    for name in names.iter().take(FEW) {
        let comma = if list.is_empty() { "" } else { ", " };
        list += &format!("{comma}`{}`", &name[..name.floor_char_boundary(120)]);
    }
    match names.len().saturating_sub(FEW) {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

/// A question that offers the `near` names, if there are any.
pub(crate) fn did_you_mean(near: &[String]) -> Option<String> {
    (!near.is_empty()).then(|| format!("did you mean `{}`?", near.join("` or `")))
}

/// Up to three of the `known` names that resemble `name`, closest first.
pub(crate) fn near_names(name: &str, known: &[String]) -> Vec<String> {
    let name = name.to_lowercase();
    let mut near: Vec<(f64, &String)> = Vec::new();
    for known in known {
        let likeness = strsim::jaro_winkler(&name, &known.to_lowercase());
        if likeness > 0.8 && near.iter().all(|(_, other)| *other != known) {
            let closer = near.iter().filter(|other| (-other.0, other.1) < (-likeness, known));
            near.insert(closer.count(), (likeness, known));
            near.truncate(3);
        }
    }
    near.into_iter().map(|(_, known)| known.clone()).collect()
}

/// Adds `word` to `words`, unless it is there already.
pub(crate) fn push_new(words: &mut Vec<String>, word: &str) {
    if !words.iter().any(|known| known == word) {
        words.push(word.into());
    }
}

/// So that `loop-vectorize` finds `LoopVectorizePass`.
pub(crate) fn comparable(pass: &str) -> String {
    pass.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
