use crate::structure::*;

pub(in crate::languages) static STRUCTURE: Structure = Structure {
    lexicon: Lexicon::new("#", ""),
    functions: |text| {
        Functions { header, leads: |line| line.starts_with('@'), extent: Extent::Indented }
            .find(text)
    },
    log: Some(LogFormat {
        banner,
        claims: |_| false,
        length: |text| length_while(text, belongs),
        is_whole_fragment: |_| true,
        module: |_| Some(""),
        normalise: |_| None,
    }),
    ..Structure::PLAIN
};

fn header(line: &str) -> Option<&str> {
    line.strip_prefix("def ")?.split(['(', '[']).next()
}

/// `After Running Pass: transform.PassInfo(opt_level=0, name="FuseOps", …)`, from `PrintAfterAll`.
/// Older versions write `… pass name: FuseOps, opt_level: 0`.
fn banner(line: &str) -> Option<Banner<'_>> {
    let (info, event) = match line.strip_prefix("Before Running Pass:") {
        Some(info) => (info, Event::Before),
        None => (line.strip_prefix("After Running Pass:")?, Event::After),
    };
    let name = info.split_once("name=\"").or(info.split_once("pass name: "));
    let pass = name.and_then(|(_, name)| name.split(['"', ',']).next()).unwrap_or(info.trim());
    Some(Banner { event, pass, unit: None, owner: None })
}

fn belongs(line: &str) -> bool {
    let is_assignment = line.split(' ').nth(1) == Some("=");
    is_assignment || starts_with_any(line, &["#", "@", "class ", "def ", "from ", "import "])
}
