//! What the script relies on: the classes of names, and the parts of a web page.

use std::collections::BTreeMap;

use irview::{Format, View, WebPage, code};
use proptest::{prelude::*, test_runner::RngSeed};

fn page(view: &View) -> String {
    let mut html = Vec::new();
    let mut page = WebPage::start("<t>", &mut html).unwrap();
    page.add(view).unwrap();
    page.finish().unwrap();
    String::from_utf8(html).unwrap()
}

/// The mentions of each name in an output, with a `*` on those that define it.
fn groups(view: &View) -> Vec<String> {
    let (html, mut groups) = (view.to_bundle().unwrap().html, BTreeMap::new());
    for tag in html.split("<script").next().unwrap().split(" class=\"").skip(1) {
        let (class, rest) = tag.split_once("\">").unwrap();
        if let Some(id) = class.strip_prefix(['U', 'D']) {
            let star = if class.starts_with('D') { "*" } else { "" };
            let text = format!("{star}{}", rest.split('<').next().unwrap());
            groups.entry(u32::from_str_radix(id, 36).unwrap()).or_insert(Vec::new()).push(text);
        }
    }
    groups.into_values().map(|group| group.join(" ")).collect()
}

#[test]
fn a_name_is_linked_in_its_own_region() {
    let region =
        "  scf.if %c {\n    %0 = arith.constant 1 : i32\n    \"use\"(%0) : (i32) -> ()\n  }\n";
    let view = code("mlir", format!("func.func @f(%c: i1) {{\n{region}{region}}}\n"));
    assert_eq!(groups(&view), ["*@f", "*%c %c %c", "*%0 %0", "*%0 %0"]);
}

#[test]
fn a_diff_links_partners_and_not_namesakes() {
    let old = "%1 = load i32, ptr @x\nret i32 %1\n";
    let new = "%1 = call i32 @f()\n%2 = load i32, ptr @x\nstore i32 0, ptr %2\nret i64 %2\n";
    let linked = groups(&irview::diff(code("llvm", old), code("llvm", new)));
    assert_eq!(linked, ["*%1", "@f", "*%2 %1 %2 %2", "@x"]);
}

#[test]
fn stages_share_no_names_and_an_exact_diff_goes_by_spelling() {
    let stage = |name| (name, code("llvm", "%1 = load i8, ptr @x"));
    assert_eq!(groups(&irview::stages([stage("a"), stage("b")])), ["*%1", "@x", "*%1", "@x"]);
    let exact = irview::diff(code("llvm", "ret i8 %1\n"), code("llvm", "ret i9 %1\n")).exact();
    assert_eq!(groups(&exact), ["%1 %1"]);
}

#[test]
fn python_is_the_source_of_what_points_to_it() {
    let ir = "func.func @f() {\n  return loc(\"/x/k.py\":2:4)\n}\n";
    let stages = [("k.py", code("tvmscript", "def f():\n  pass\n")), ("k.mlir", code("mlir", ir))];
    assert_eq!(irview::stages(stages).to_bundle().unwrap().html.matches("class=\"S2\"").count(), 2);
}

#[test]
fn only_an_output_with_something_to_click_has_the_script() {
    let has_script = |text| code("llvm", text).to_bundle().unwrap().html.contains("<script");
    assert!(has_script("ret i32 %1") && !has_script("ret void"));
    assert!(!code("llvm", "ret i32 %1").to_html().contains("class=\"U"));
}

#[test]
fn no_two_functions_share_a_heading() {
    let long = "N".to_owned() + &"9namespace".repeat(12) + "1fE";
    let rust = ["0123456789abcdef", "fedcba9876543210"].map(|hash| format!("_ZN1a1b17h{hash}E"));
    let symbols = ["i", "d", "Pi"].map(|type_| format!("_Z{long}{type_}")).into_iter().chain(rust);
    let module = |result: &str| -> String {
        symbols
            .clone()
            .map(|name| format!("define i8 @{name}() {{\n  ret i8 {result}\n}}\n"))
            .collect()
    };
    for view in [code("llvm", module("0")), irview::diff(module("0"), module("1"))] {
        let html = page(&view);
        let links =
            html.split("<a href=\"#at-").skip(1).map(|link| link.split('"').nth(2).unwrap());
        let mut captions: Vec<_> = links.collect();
        assert!(captions[1].ends_with("[…double)]"), "{captions:?}");
        captions.sort();
        captions.dedup();
        assert_eq!(captions.len(), 5);
    }
}

#[test]
fn a_small_report_reads_with_no_script() {
    let html = page(&irview::passes([("first", "ret i32 0"), ("<second>", "ret i32 1")]));
    assert!(
        html.contains("&lt;second&gt;")
            && html.contains("&lt;t&gt;")
            && !html.contains("<noscript")
    );
}

#[test]
fn a_patch_stays_the_same_text() {
    let patch =
        "--- a.ll\n+++ b.ll\n@@ -1,2 +1 @@\n--- ret\n-ret i8 0\n+ret i8 1\n\\ No newline\né";
    let view = code("auto", patch);
    assert_eq!(view.to_string(), patch);
    assert_eq!(view.to_html().matches("display:block").count(), 3);
}

#[test]
fn paths_that_only_panic_or_unwind_fold() {
    let ir = "define void @f(i1 %c) {\n  br i1 %c, label %go, label %check\ngo:\n  invoke void @g() to label %done unwind label %pad\n\
              check:\n  br label %panic\npanic:\n  call void @p()\n  unreachable\npad:\n  br label %done\ndone:\n  ret void\n}";
    let listed = code("llvm", ir).cfg().fold_unwind().to_string();
    assert!(listed.contains("3 blocks, 2 edges; folded: 3 blocks"), "{listed}");
    assert!(listed.contains("check is folded") && listed.contains("pad is folded"));
}

/// The top of each block in the picture of a graph, and how many loops it is in.
fn places(targets: &[[usize; 2]]) -> Vec<(u32, usize)> {
    let block = |(at, [a, b]): (usize, &[usize; 2])| {
        format!("b{at}:\n  br i1 %c, label %b{a}, label %b{b}\n")
    };
    let blocks: String = targets.iter().enumerate().map(block).collect();
    let ir = format!("define void @f(i1 %c) {{\n{blocks}b{}:\n  ret void\n}}", targets.len());
    let svg = code("llvm", ir).cfg().render(Format::Svg);
    let after =
        |text: &str, start: &str| text.split_once(start)?.1.split('"').next()?.parse::<u32>().ok();
    let place = |block: &str| {
        (after(block, " y=\"").unwrap(), after(block, "\"depth-").unwrap_or(0) as usize)
    };
    svg.split("<g class=\"block").skip(1).map(place).collect()
}

#[test]
fn what_a_loop_exits_to_lies_below_it() {
    let places = places(&[[1, 1], [2, 5], [3, 4], [2, 2], [1, 1]]);
    assert_eq!(Vec::from_iter(places.iter().map(|own| own.1)), [0, 1, 2, 2, 1, 0]);
    assert!(places.is_sorted_by(|a, b| a.0 < b.0), "{places:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tangle_of_loops_is_drawn_from_its_entry(targets in prop::collection::vec([1..9usize, 1..9usize], 8)) {
        let places = places(&targets);
        prop_assert_eq!(places.len(), 9);
        prop_assert!(places.iter().all(|own| own.0 >= places[0].0) && places[0].1 == 0);
    }
}
