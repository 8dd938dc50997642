import os
import re
import subprocess
import sys

import irview
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax._src import compiler
from support import check_example

X = jnp.ones((4, 256))


def layer(x):
    return jnp.tanh(x) * 2 + 1


def test_each_stage():
    traced = jax.jit(layer).trace(X)
    lowered = traced.lower()
    for subject, language, text in [
        (traced, "jaxpr", "tanh a"),
        (jax.make_jaxpr(layer)(X), "jaxpr", "tanh a"),
        (lowered, "mlir", "stablehlo.tanh"),
        (lowered.compiler_ir(), "mlir", "stablehlo.tanh"),
        (lowered.compiler_ir("hlo"), "hlo", "tanh("),
        (jax.export.export(jax.jit(layer))(X), "mlir", "stablehlo.tanh"),
        (lowered.compile(), "hlo", "fusion("),
    ]:
        view = irview.view(subject)
        assert view.language == language and text in str(view) and "loc(" not in str(view)
        assert "tanh" in view.dataflow().render("dot")
    assert "return jnp.tanh(x) * 2 + 1" in str(irview.view(lowered, source=True))
    with pytest.raises(TypeError, match=r"\.trace"):
        irview.view(jax.jit(layer))


def test_large_constants_are_folded_and_still_compared():
    weights = np.arange(256 * 256, dtype="float32").reshape(256, 256)
    changed = weights.copy()
    changed[100, 100] = 0
    old, new = (jax.jit(lambda x, w=w: x @ w).lower(X) for w in (weights, changed))
    assert len(str(irview.view(old))) < 2000 and "1 long constant folded" in str(irview.view(old))
    assert str(irview.view(old, unfold=True)) == old.as_text(debug_info=True)
    assert "loc(" in str(irview.diff(old, new, unfold=True))
    assert irview.diff(old, new).stat() == (1, 1)


def test_passes_are_those_of_xlas_own_dump(tmp_path):
    original = compiler.compile_or_get_cached
    with irview.record("jax") as run:
        jax.jit(lambda x: layer(x))(X)
    assert compiler.compile_or_get_cached is original
    assert {step.unit for step in run.steps()} == {"jit__lambda"}

    flags = f"--xla_dump_to={tmp_path} --xla_dump_hlo_pass_re=.* --xla_dump_hlo_module_re=lambda"
    script = "import jax.numpy as n, jax; jax.jit(lambda x: n.tanh(x) * 2 + 1)(n.ones((4, 256)))"
    subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"XLA_FLAGS": flags}, check=True
    )
    ours, theirs = (
        [(step.name, step.stat) for step in view.no_debug().steps()]
        for view in (run, irview.passes(tmp_path))
    )
    assert ours == theirs and "fusion" in [step.name for step in run.adding("kind=kLoop").steps()]


def test_blame_keeps_two_compilations_apart():
    with irview.record("jax") as run:
        jax.jit(lambda x: jnp.sin(x) * 2)(X)
        jax.jit(lambda x: jnp.cos(x) * 2)(X)
    first, second = (step.index for step in run.adding("kind=kLoop").steps())
    makers = re.findall(r"(?m)^(\d+) fusion +│.* (sine|cosine|constant)\(", str(run.blame()))
    expected = [(first, "sine"), (first, "constant"), (second, "cosine"), (second, "constant")]
    assert [(int(index), opcode) for index, opcode in makers] == expected


def test_a_compilation_with_its_own_dump_folder_is_recorded(tmp_path):
    lowered = jax.jit(lambda x: layer(x)).lower(X)
    with pytest.warns(UserWarning, match="dumps nothing to"), irview.record("jax") as run:
        lowered.compile(compiler_options={"xla_dump_to": str(tmp_path)})
    assert "fusion" in [step.name for step in run.steps()]


def test_a_failure_before_any_pass_is_not_blamed_on_a_cache():
    with pytest.raises(ZeroDivisionError), irview.record("jax") as run:
        jax.jit(lambda x: x + 1 / 0)(X)
    with pytest.raises(irview.Error, match="before the block raised ZeroDivisionError"):
        run.steps()


def test_a_cached_function_is_explained():
    function = jax.jit(layer)
    function(X)
    with pytest.warns(UserWarning, match="clear_caches"), irview.record("jax") as run:
        function(X)
    with pytest.raises(irview.Error, match="no pass ran"):
        run.steps()


def test_the_notebook():
    expected = ["tanh", "jnp.tanh(h)", "fusion", "fusion", "def layer", "main"]
    check_example("jax", expected)
