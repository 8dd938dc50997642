use irview::{Format, View, code};
use proptest::{prelude::*, sample::select};

use crate::{
    programs::{LANGUAGES, programs},
    properties::seeded,
};

/// Each as `from>to:label`, with `!` for a back edge.
fn edges(view: View) -> Vec<String> {
    let edge = |line: &str| {
        let parts: Vec<_> = line.split('"').collect();
        let back = if line.contains("penwidth") { "!" } else { "" };
        format!("{}>{}:{}{back}", parts[1], parts[3], parts.get(5).unwrap_or(&""))
    };
    view.cfg()
        .render(Format::Dot)
        .lines()
        .filter(|line| line.contains("\" -> \""))
        .map(edge)
        .collect()
}

/// The left, top, right and bottom of each block.
fn boxes(svg: &str) -> Vec<[f32; 4]> {
    let corners = |rect: &str| {
        let [x, y, width, height] =
            [2, 4, 6, 8].map(|at| rect.split('"').nth(at).unwrap().parse::<f32>().unwrap());
        [x, y, x + width, y + height]
    };
    svg.split("<g class=\"block").skip(1).map(corners).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_branch_is_an_edge_and_no_boxes_overlap(language in select(&LANGUAGES[..5]), program in programs()) {
        let view = code(language, program.print(language));
        let dot = view.clone().cfg().render(Format::Dot);
        let names: Vec<_> = dot.lines().filter(|line| line.ends_with("\\l\"];")).map(|line| line.split('"').nth(1).unwrap()).collect();
        let branches = program.0.iter().zip(&names).flat_map(|(block, from)| block.targets.iter().map(|to| format!("{from}>{}", names[*to])).collect::<Vec<_>>());
        let found = edges(view.clone()).into_iter().map(|edge| edge.split(':').next().unwrap().to_owned());
        prop_assert_eq!(found.collect::<Vec<_>>(), branches.collect::<Vec<_>>());

        let boxes = boxes(&view.cfg().render(Format::Svg));
        prop_assert_eq!(boxes.len(), program.0.len());
        for (index, a) in boxes.iter().enumerate() {
            prop_assert!(a[0] >= 0.0 && boxes[..index].iter().all(|b| a[2] < b[0] || b[2] < a[0] || a[3] < b[1] || b[3] < a[1]));
        }
    }
}

#[test]
fn edges_say_when_they_are_taken() {
    let cases = [
        (
            "llvm",
            "define void @f(i8 %0) {\n  switch i8 %0, label %a [\n    i8 -1, label %\"b c\"\n  ]\na:\n  invoke void @g()\n    to label %a unwind label %\"b c\"\n\"b c\":\n  unreachable\n}",
            "1>a:default 1>b c:-1 a>a:normal! a>b c:unwind",
        ),
        (
            "mlir",
            "func.func @f() {\n  x.y {\n  ^bb0:\n    cf.br ^bb1\n  ^bb1:\n  }\n  cf.switch %a : i8, [\n    default: ^bb1,\n    -4: ^bb2\n  ]\n^bb1:\n  cf.cond_br %c, ^bb1, ^bb2\n^bb2:\n  return\n}",
            "^bb0>^bb1:default ^bb0>^bb2:-4 ^bb1>^bb1:true! ^bb1>^bb2:false",
        ),
        (
            "sil",
            "sil @f : $() -> () {\nentry:\n  switch_enum %0 : $E, case #E.some!enumelt: bb1, default exit\nbb1:\n  try_apply %1() : $F, normal exit, error bb1\nexit:\n  return %0\n}",
            "entry>bb1:some entry>exit:default bb1>exit:normal bb1>bb1:error!",
        ),
        (
            "mir",
            "fn f() -> () {\n    bb0: {\n        _1 = g() -> [return: bb0, unwind: bb1];\n    }\n    bb1 (cleanup): {\n        resume;\n    }\n}",
            "bb0>bb0:return! bb0>bb1:unwind",
        ),
        (
            "clif",
            "function %f() {\nblock0:\n    br_table v0, block1, [block0, block1(v2)]\nblock1 cold:\n    trap user1\n}",
            "block0>block1:default block0>block0:0! block0>block1:1",
        ),
        (
            "llvm-mir",
            "# Machine code for function f: X\n0B\tbb.0 (%ir-block.1):\n\t  successors: %bb.1(0x80000000); %bb.1(100%)\n16B\tbb.1.exit:\n# End machine code",
            "bb.0>bb.1:",
        ),
        (
            "llvm-mir",
            "name: f\nbody: |\n  bb.0:\n    BLR %0, csr_aarch64_aapcs\n  bb.1:\n    %1 = PHI %0, %bb.0\n    JCC_1 %bb.3, 4\n  bb.2:\n    RET 0\n  bb.3:\n    JMP_1 %bb.1\n  bb.4:\n...",
            "bb.0>bb.1: bb.1>bb.3: bb.1>bb.2: bb.3>bb.1:!",
        ),
        ("sil", "sil @f : $() -> () {\n  br bb1\nbb1:\n  unreachable\n}", "bb0>bb1:"),
        ("sil", "sil @f : $() -> () {\n[global: ]\nbb0:\n  br bb0\n}", "bb0>bb0:!"),
        (
            "mlir",
            "func.func @f() {\n  cf.br ^bb0\n^bb0:\n  cf.br ^bb0\n}",
            "(entry)>^bb0: ^bb0>^bb0:!",
        ),
    ];
    for (language, text, expected) in cases {
        assert_eq!(edges(code(language, text)).join(" "), expected, "{language}");
    }
}

#[test]
fn functions_of_one_name_are_picked_by_their_place() {
    let [first, second] = [0, 1]
        .map(|n| format!("fn f() -> () {{\n    bb{n}: {{\n        goto -> bb{n};\n    }}\n}}\n"));
    let twins = code("mir", format!("{first}{second}"));
    let error = twins.clone().function("f").cfg().check().unwrap_err();
    assert!(error.to_string().contains("`f#2` is the second"), "{error}");
    assert_eq!(edges(twins.clone().function("f#2")), ["bb1>bb1:!"]);
    assert!(twins.function("f#3").check().is_err());
    assert_eq!(edges(code("mir", format!("{first}\n// MIR FOR CTFE\n{second}"))), ["bb0>bb0:!"]);
}

#[test]
fn text_stays_text_in_the_picture() {
    let view =
        code("llvm", "define void @\"<f>\"() {\n  call void asm \"</text>&\x01\u{ffff}\"()\n}")
            .cfg()
            .title("<t>");
    let svg = view.render(Format::Svg);
    assert!(svg.contains("&lt;/text&gt;&amp;␁�") && svg.contains("&lt;t&gt;"), "{svg}");
    assert!(view.to_html().contains("alt=\"&lt;f&gt;: 1 block, 0 edges\""));
}

#[test]
fn what_cannot_be_drawn_says_why() {
    let error = |view: View| view.write(Format::Svg, &mut Vec::new()).unwrap_err().to_string();
    assert!(error(code("hlo", "").cfg()).contains("these do: llvm, mlir"));
    assert!(error(code("llvm", "ret void").cfg()).contains("no function has a body"));
    assert!(
        error(code("llvm", "define void @a() {\n}\ndefine void @b() {\n}").cfg())
            .contains("one of `a`, `b`")
    );
    assert!(error(code("llvm", "ret void")).contains("only a graph"));

    let chain = |blocks: usize| {
        let blocks: String =
            (0..blocks).map(|block| format!("b{block}:\n  br label %b{}\n", block + 1)).collect();
        code("llvm", format!("define void @f() {{\n{blocks}}}")).cfg()
    };
    assert_eq!(boxes(&chain(5000).render(Format::Svg)).len(), 5000);
    assert!(error(chain(5001)).contains("too large to draw") && edges(chain(5001)).len() == 5000);
}
