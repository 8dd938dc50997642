//! Printing from trees: layout beside the `pretty` crate, and SIL beside highlighting.

use anyhow::{Result, ensure};
use irview::{IrDisplay, doc::*, sil};
use pretty::{Arena, DocAllocator, DocBuilder};

use crate::{
    corpus::Corpus,
    measure::{seconds, table, use_cores},
};

const WIDTH: usize = 100;

/// A call, `hang(name, sep(arguments))`, as most of a functional program is.
struct Call {
    name: &'static str,
    arguments: Vec<Call>,
}

impl Call {
    /// An irregular tree of `size` nodes.
    fn new(size: usize, seed: &mut u64) -> Self {
        let mut random = |below: usize| {
            *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            (*seed >> 33) as usize % below
        };
        let name = ["x", "map", "fold", "zipWith", "backpermute"][random(5)];
        let (mut left, mut sizes) = (size - 1, Vec::new());
        while left > 0 {
            sizes.push(if sizes.len() == 2 { left } else { 1 + random(left) });
            left -= sizes[sizes.len() - 1];
        }
        Self { name, arguments: sizes.into_iter().map(|size| Self::new(size, seed)).collect() }
    }

    fn pretty<'a>(&self, arena: &'a Arena<'a>) -> DocBuilder<'a, Arena<'a>> {
        let name = arena.text(self.name);
        if self.arguments.is_empty() {
            return name;
        }
        let arguments = self.arguments.iter().map(|argument| argument.pretty(arena));
        let sep = arena.intersperse(arguments, arena.line()).group().align();
        name.append(arena.line().append(sep).nest(2)).group().align().parens()
    }
}

impl Print for Call {
    fn print(&self, doc: &mut Doc) {
        match &self.arguments[..] {
            [] => doc.put(self.name),
            arguments => doc.put(parens(hang(self.name, sep(arguments)))),
        }
    }
}

pub fn run(corpus: &Corpus) -> Result<()> {
    table(
        "Building a document and laying it out, in ms",
        "Nodes | Output, KB | pretty | irview | Ratio",
    );
    for size in [100, 10_000, 100_000, 1_000_000] {
        let tree = Call::new(size, &mut 1);
        // `pretty` has no ribbon, and is given an arena, its fastest allocator.
        let ours = || Doc::of(&tree).width(WIDTH).ribbon(usize::MAX).to_string();
        let theirs = || -> Result<_> {
            let mut text = String::new();
            tree.pretty(&Arena::new()).render_fmt(WIDTH, &mut text)?;
            Ok(text)
        };
        ensure!(ours().split_whitespace().eq(theirs()?.split_whitespace()));
        let (kilobytes, theirs, ours) =
            (ours().len() / 1000, seconds(theirs)?, seconds(|| Ok(ours()))?);
        println!(
            "| {size} | {kilobytes} | {:.3} | {:.3} | {:.1} |",
            theirs * 1e3,
            ours * 1e3,
            theirs / ours
        );
    }

    table("SIL to HTML, in ms", "Input | Cores | Highlight | Parse and print | Ratio");
    let sets = corpus.languages.iter().filter(|set| set.language == "sil");
    for (label, samples) in sets.flat_map(|set| set.groups()) {
        let texts = samples.iter().map(|sample| &sample.text);
        let texts: Vec<_> = texts.filter(|text| text.parse::<sil::Module>().is_ok()).collect();
        let time = |to_html: fn(&str) -> Result<String>| {
            seconds(|| texts.iter().map(|text| to_html(text)).collect::<Result<Vec<_>>>())
                .map(|s| s * 1e3)
        };
        for cores in [1, 2] {
            use_cores(cores)?;
            let highlight = time(|text| Ok(irview::code("sil", text).to_html()))?;
            let print = time(|text| Ok(text.parse::<sil::Module>()?.view().to_html()))?;
            println!(
                "| {label} | {cores} | {highlight:.1} | {print:.1} | {:.1} |",
                highlight / print
            );
        }
    }
    Ok(())
}
