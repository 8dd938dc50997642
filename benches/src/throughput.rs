//! Speed and size, inside a process that is already set up.

use anyhow::Result;

use crate::{
    corpus::{Corpus, Sample},
    measure::{figure, geometric_mean, seconds, stdout_of, table, use_cores},
    peers,
};

fn bytes(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.text.len()).sum::<usize>() as f64
}

/// Megabytes a second. Each file is a call of its own, which shares nothing with the others.
fn rate<T>(samples: &[Sample], mut work: impl FnMut(&Sample) -> Result<T>) -> Result<f64> {
    let seconds = seconds(|| samples.iter().map(&mut work).collect::<Result<Vec<_>>>())?;
    Ok(bytes(samples) / seconds / 1e6)
}

pub fn speed(corpus: &Corpus) -> Result<()> {
    table(
        "Text to HTML, in MB/s",
        "Input | tree-sitter | syntect | Pygments | bat (ANSI) | irview, 1 core | 2 cores | \
         ANSI, 1 core | Ratio, 1 core | 2 cores",
    );
    for group in 0..2 {
        let mut ratios = [Vec::new(), Vec::new()];
        for set in &corpus.languages {
            let (language, (label, samples)) = (set.language, set.groups()[group]);
            let view = |sample: &Sample| irview::code(language, &sample.text);
            let peer = |peer: Option<peers::ToHtml>| {
                peer.map(|mut to_html| rate(samples, |sample| to_html(&sample.text))).transpose()
            };
            let bat = |sample: &Sample| {
                peers::bat(language, sample).map(|mut bat| stdout_of(&mut bat)).transpose()
            };

            use_cores(1)?;
            let others = [
                peer(peers::tree_sitter(language)?)?,
                peer(peers::syntect(language)?)?,
                peers::pygments(language, samples)?
                    .map(|(seconds, _)| bytes(samples) / seconds / 1e6),
                peers::common_name(language).map(|_| rate(samples, bat)).transpose()?,
            ];
            let one = rate(samples, |sample| Ok(view(sample).to_html()))?;
            let ansi = rate(samples, |sample| Ok(view(sample).to_ansi()))?;
            use_cores(2)?;
            let two = rate(samples, |sample| Ok(view(sample).to_html()))?;

            let fastest = others.iter().flatten().copied().reduce(f64::max);
            let ratio = [one, two].map(|ours| fastest.map(|fastest| ours / fastest));
            ratios.iter_mut().zip(ratio).for_each(|(all, ratio)| all.extend(ratio));
            let figures = others.into_iter().chain([one, two, ansi].map(Some)).chain(ratio);
            let figures: Vec<_> = figures.map(|value| figure(value, 1)).collect();
            println!("| {language}, {label} | {} |", figures.join(" | "));
        }
        let [one, two] = ratios.map(|ratios| geometric_mean(&ratios));
        println!("| geometric mean | | | | | | | | **{one:.1}** | **{two:.1}** |");
    }
    Ok(())
}

pub fn size(corpus: &Corpus) -> Result<()> {
    table("Bytes of HTML for each byte of IR", "Input | Pygments | irview | Share");
    for set in &corpus.languages {
        for (label, samples) in set.groups() {
            let html =
                samples.iter().map(|sample| irview::code(set.language, &sample.text).to_html());
            let ours = html.map(|html| html.len()).sum::<usize>() as f64 / bytes(samples);
            let theirs =
                peers::pygments(set.language, samples)?.map(|(_, html)| html / bytes(samples));
            let share = figure(theirs.map(|theirs| ours / theirs), 2);
            println!("| {}, {label} | {} | {ours:.1} | {share} |", set.language, figure(theirs, 1));
        }
    }
    Ok(())
}
