from concurrent.futures import ThreadPoolExecutor

import irview
import pytest
import tvm
from support import check_example
from tvm import relax, te
from tvm.ir.instrument import pass_instrument
from tvm.ir.transform import PassContext


def kernel():
    a = te.placeholder((64,), name="a")
    return te.create_prim_func([a, te.compute((64,), lambda i: a[i] * 2, name="b")])


def model():
    builder = relax.BlockBuilder()
    x = relax.Var("x", relax.TensorType((4,), "float32"))
    with builder.function("main", [x]):
        with builder.dataflow():
            constant = relax.op.exp(relax.const([1.0, 2.0, 3.0, 4.0]))
            y = builder.emit_output(relax.op.nn.relu(x + constant))
        builder.emit_func_output(y)
    return builder.get()


def test_threads_are_recorded_as_if_they_had_taken_turns():
    def steps(each):
        with irview.record("tvm") as run:
            list(each(lambda f: tvm.compile(f, target="llvm"), [kernel(), kernel()]))
        return [(step.name, step.stat) for step in run.all().steps()]

    with ThreadPoolExecutor(2) as pool:
        assert steps(pool.map) == steps(map)
        assert not pool.submit(lambda: len(PassContext.current().instruments)).result()


def test_cprint_prints_what_script_does(capsys):
    function, module = kernel(), model()
    for printable, options in [
        (module, {"indent_spaces": 2}),
        (function, {"show_meta": True}),
        (function, {"obj_to_underline": [function.body]}),
    ]:
        irview.cprint(printable, style="dark", **options)
        assert capsys.readouterr().out.rstrip() == printable.script(**options).rstrip()


def test_objects():
    assert str(irview.view(kernel())) == kernel().script()
    schedule = tvm.s_tir.Schedule(kernel())
    schedule.split(schedule.get_loops(schedule.get_sblock("b"))[0], [8, 8])
    assert "sch.split" in str(irview.view(schedule).stages["trace"])
    assert irview.view(tvm.compile(kernel(), "llvm")).language == "llvm"
    assert list(irview.view(tvm.compile(model(), "llvm")).stages) == ["vm", "llvm"]


def test_each_pass_is_credited_as_tvm_says():
    @pass_instrument
    class Truth:
        def run_before_pass(self, module, info):
            rows.append([info.name, module.script(), len(stack)])
            stack.append(rows[-1])

        def run_after_pass(self, module, info):
            stack.pop().append(module.script())

    rows, stack = [], []
    with irview.record("tvm") as run, PassContext(opt_level=3, instruments=[Truth()]):
        tvm.compile(relax.get_pipeline("zero")(model()), "llvm")

    steps = iter(run.all().steps())
    leaves = [
        row for row, next in zip(rows, [*rows[1:], rows[0]], strict=True) if next[2] <= row[2]
    ]
    assert len(leaves) > 50
    for name, before, _, after in leaves:
        step = next(step for step in steps if step.name == name)
        assert step.stat == irview.diff(before, after, "tvmscript").stat()
    assert "(unattributed)" not in {step.name for step in run.steps()}


def test_all_is_restored_after_an_exception():
    @tvm.transform.module_pass(opt_level=0, name="Broken")
    def broken(module, context):
        raise KeyError("broken")

    before = dict(vars(PassContext))
    with pytest.raises(KeyError), irview.record("tvm") as run:
        with pytest.raises(KeyError):
            broken(model())
        broken(relax.transform.LegalizeOps()(model()))
    assert dict(vars(PassContext)) == before and not PassContext.current().instruments
    assert run.ending() == "Broken did not get to its end."
    assert ("LegalizeOps", 0) in [(step.name, step.depth) for step in run.steps()]


def test_the_notebook():
    expected = [
        "R.matmul",
        "relu",
        "FuseTIR",
        "FuseTIR",
        "T.vectorized",
        "sch.split",
        "<8 x float>",
    ]
    check_example("tvm", expected)
