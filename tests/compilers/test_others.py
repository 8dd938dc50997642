"""Triton, Numba, llvmlite and xDSL. Triton compiles with no GPU."""

import os
import re
import subprocess
import sys

import irview
import numba
import pytest
import triton
import triton.language as tl
from bs4 import BeautifulSoup
from llvmlite import binding, ir
from support import LOOP
from triton.backends.compiler import GPUTarget
from xdsl.dialects import arith, builtin


@triton.jit
def increment(source, target):
    at = tl.arange(0, 128)
    tl.store(target + at, tl.load(source + at) + 1)


def compile_increment(target=("cuda", 80, 32)):
    source = triton.compiler.ASTSource(increment, {"source": "*fp32", "target": "*fp32"})
    return triton.compile(source, target=GPUTarget(*target))


def total(n):
    sum = 0
    for i in range(n):
        sum += i * i
    return sum


def linked_stages(view, line):
    """How many stages have a line that lights up with this one of the source."""
    stages = BeautifulSoup(view._repr_mimebundle_()["text/html"], "html.parser").select(
        ".irview-stage"
    )
    [origin] = [
        name
        for row in stages[0].select("[class]")
        if line in row.get_text()
        for name in row["class"]
        if re.fullmatch("S[0-9a-z]+", name)
    ]
    return sum(bool(stage.select(f".{origin}")) for stage in stages[1:])


@pytest.mark.parametrize(
    ("target", "last"), [(("cuda", 80, 32), "ptx"), (("hip", "gfx942", 64), "amdgcn")]
)
def test_a_triton_kernel_has_linked_stages(target, last):
    view = irview.view(compile_increment(target))
    assert list(view.stages) == ["test_others.py", "ttir", "ttgir", "llir", last]
    assert linked_stages(view, "tl.store") == 4
    assert "tt.load" in view.stages["ttir"].dataflow().render("dot")


def test_triton_is_recorded_each_time_and_restored(capfd):
    environment = dict(os.environ)
    for _ in range(2):
        with irview.record("triton") as run:
            kernel = compile_increment()
        steps = run.all().steps()
        assert len(steps) > 40 and any(
            step.name.startswith("LLVMDIScope") and step.stat for step in steps
        )
        # Triton prints nothing after a pass that runs inside another.
        assert all("InlinerPass: inline" in step.suspects for step in steps if step.suspects)
        assert "ConvertTritonToTritonGPU" in run.adding("#blocked").steps()[0].name
    assert kernel.asm["ptx"] == compile_increment().asm["ptx"]
    assert dict(os.environ) == environment and "IR Dump" not in capfd.readouterr().err


def test_a_dispatcher_has_linked_stages():
    dispatcher = numba.njit(total, debug=True)
    with pytest.raises(irview.Error, match="call it first"):
        irview.view(dispatcher)
    dispatcher(3)
    assert linked_stages(irview.view(dispatcher), "for i in") == 2
    plain = numba.njit(total)
    plain(3)
    assert "only with debug=True" in str(irview.view(plain))
    assert "blocks" in str(irview.view(plain).stages["llvm"].cfg())


def test_numba_is_recorded_with_what_it_calls():
    inner = numba.njit(total)
    with irview.record("numba") as run:
        assert numba.njit(lambda n: inner(n) + 1)(3) == 6
    assert [(step.name, step.unit) for step in run.adding("phi(").steps()] == [
        ("reconstruct_ssa", "total")
    ]
    assert any(step.name == "LLVM's module passes" for step in run.steps())
    assert "reconstruct_ssa" in str(run.function("total").blame())
    assert all(start in str(run.blame()) for start in ["│ def total(", "│ define "])


def test_llvmlite_and_xdsl():
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), []), "f")
    ir.IRBuilder(function.append_basic_block()).ret_void()
    constant = builtin.ModuleOp([arith.ConstantOp.from_int_and_width(1, 32)])
    parsed = binding.parse_assembly(LOOP)
    for subject in module, function, parsed, next(parsed.functions), constant:
        assert str(irview.view(subject)) == str(subject)
    assert irview.view(constant).language == "mlir"


def test_no_compiler_is_imported_and_a_late_one_is_named():
    script = """import irview, sys, llvmlite.ir
irview.view(llvmlite.ir.Module())
assert not {"tvm", "jax", "triton", "numba", "IPython", "pygments"} & set(sys.modules)
import numba
with irview.record():
    import jax
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "jax was not recorded; import it before record()" in ran.stderr
