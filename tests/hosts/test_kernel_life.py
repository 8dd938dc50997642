"""The kernel's protocol, its processes and its cache."""

import json
import os
import stat
import subprocess
import time
from pathlib import Path

import jupyter_kernel_test
import psutil
import pytest
from jupyter_client.session import Session
from support import Kernel, have_ended, irview


class TestConformance(jupyter_kernel_test.KernelTests):
    kernel_name = "irview"
    language_name = "Rust"
    file_extension = ".rs"
    code_hello_world = 'println!("hello, world");'
    code_stderr = 'eprintln!("oops");'
    code_generate_error = 'let x: u8 = "a";'
    code_execute_result = (
        {"code": "6 * 7", "result": "42"},
        {"code": "%%llvm\nret void", "result": "ret void"},
    )
    completion_samples = ({"text": "%%ml", "matches": {"mlir"}},)
    complete_code_samples = ("1 + 1", "%%llvm\nret void\n", "%%llvm --file a.ll")
    incomplete_code_samples = ("fn f() {", "%%llvm", "%%llvm\nret void")
    code_inspect_sample = "%%llvm"
    # These cover features that neither evcxr nor we have.
    test_pager = test_history = test_clear_output = test_display_data = None


@pytest.fixture
def env(tmp_path):
    return os.environ | {"IRVIEW_CACHE": str(tmp_path)}


def descendants(kernel):
    return psutil.Process(kernel.manager.provisioner.pid).children(recursive=True)


def evcxr(kernel):
    return next(process for process in descendants(kernel) if "--control_file" in process.cmdline())


@pytest.mark.alone
def test_counts_silence_and_queued_cells():
    with Kernel("irview") as kernel:
        assert "none yet" in kernel.error("%%llvm\n_")
        silent = kernel.run("%%llvm\nret void", silent=True)
        assert silent.reply["execution_count"] == 1 and len(silent.outputs) == 2
        assert kernel.run("%%llvm\nret void").of_type("execute_result")[0]["execution_count"] == 2

        # As with Run All, the first cell fails before the others are sent.
        for code in ["%%llvm --mistyped", *["%%llvm\nret void"] * 3]:
            kernel.client.execute(code)
            time.sleep(0.005)
        replies = [kernel.client.get_shell_msg(timeout=60)["content"] for _ in range(4)]
        outcomes = [(reply["status"], reply["execution_count"]) for reply in replies]
        assert outcomes == [("error", 3), *[("aborted", None)] * 3]
        assert kernel.run("%%llvm\nret void").reply["execution_count"] == 4


def test_a_badly_signed_message_is_ignored(tmp_path):
    with Kernel("irview") as kernel:
        for key in [b"wrong", b""]:
            content = {"code": f"%%text | touch {tmp_path}/ran"}
            Session(key=key).send(kernel.client.shell_channel.socket, "execute_request", content)
        assert kernel.run("%%llvm\nret void").reply["execution_count"] == 1
        assert not (tmp_path / "ran").exists()


def test_without_evcxr_ir_cells_work(env):
    with Kernel("irview", env=env | {"PATH": ""}) as kernel:
        assert "cargo install --locked evcxr_jupyter" in kernel.error("1 + 1")
        assert kernel.run("%%llvm\nret void").text == "ret void"


def test_if_evcxr_dies_the_cell_says_so_and_the_next_starts_it(env):
    with Kernel("irview", env=env) as kernel:
        code = 'println!("running"); std::thread::sleep(std::time::Duration::from_secs(600));'
        kill = lambda output: output["type"] == "stream" and evcxr(kernel).kill()
        assert "evcxr stopped" in kernel.error(code, on_output=kill)
        assert kernel.run("1 + 1").transcript == [("execute_result", "2")]

        between_cells = evcxr(kernel)
        between_cells.kill()
        # Its threads go on for a moment after it shows as a zombie.
        while between_cells.status() != "zombie" or between_cells.num_threads() > 1:
            time.sleep(0.1)
        cell = kernel.run("1 + 1")
        assert "started again" in cell.stderr and cell.text == "2"


def test_two_kernels_a_kill_and_a_restart(env, tmp_path):
    crate = tmp_path / "crate"
    subprocess.run(["cargo", "new", "--lib", "--name=mine", "--vcs=none", crate], check=True)
    dep = f':dep mine = {{ path = "{crate}" }}'

    def build_time():
        [library] = tmp_path.glob("kernels/0/builds/**/libmine*.rlib")
        return library.stat().st_mtime_ns

    # A kernel that runs no Rust takes no build folder.
    with (
        Kernel("irview", env=env),
        Kernel("irview", env=env) as first,
        Kernel("irview", env=env) as second,
    ):
        for kernel in [first, second]:
            kernel.run(dep)
        assert (
            first.run("mine::add(1, 2)").text == "3" and second.run("mine::add(2, 2)").text == "4"
        )
        connection_file = Path(evcxr(first).cmdline()[-1])
        assert stat.S_IMODE(connection_file.stat().st_mode) == 0o600
        built, family = build_time(), descendants(first)

        psutil.Process(first.manager.provisioner.pid).kill()
        assert have_ended(family)
        first.manager.restart_kernel(now=True)
        first.client.wait_for_ready()
        first.run(dep)
        assert first.run("mine::add(1, 2)").text == "3" and build_time() == built
        family = descendants(first) + descendants(second)
    assert have_ended(family) and not list(tmp_path.glob("sessions/*/session"))

    (tmp_path / "kernels/0/toolchain").write_text("another")
    with Kernel("irview", env=env) as kernel:
        kernel.run(dep)
        assert build_time() != built
    with Kernel("irview", env=env | {"IRVIEW_CACHE_MB": "0"}) as kernel:
        kernel.run("1")
        assert not list(tmp_path.glob("kernels/**/libmine*"))


def test_an_unusable_cache_is_no_obstacle():
    with Kernel("irview", env=os.environ | {"IRVIEW_CACHE": "/dev/null"}) as kernel:
        assert kernel.run("1 + 1").text == "2"


def test_install_and_uninstall_leave_other_kernels_alone(tmp_path):
    kernels = tmp_path / "kernels"
    (kernels / "rust").mkdir(parents=True)

    def run(command):
        env = os.environ | {"JUPYTER_DATA_DIR": str(tmp_path)}
        return irview("kernel", command, env=env).returncode

    assert run("install") == 0
    assert json.loads((kernels / "irview/kernel.json").read_text())["argv"][1:3] == [
        "kernel",
        "start",
    ]
    assert (run("uninstall"), run("uninstall")) == (0, 2)
    assert os.listdir(kernels) == ["rust"]


def test_an_empty_data_folder_is_no_folder(tmp_path):
    env = {"HOME": str(tmp_path / "home"), "JUPYTER_DATA_DIR": ""}
    assert irview("kernel", "install", env=env, cwd=tmp_path).returncode == 0
    assert os.listdir(tmp_path) == ["home"]


def test_other_clients(tmp_path):
    (tmp_path / "cell").write_text("%%llvm\nret void")
    command = ["jupyter", "run", "--kernel", "irview", tmp_path / "cell"]
    assert "ret void" in subprocess.run(command, capture_output=True, text=True, check=True).stdout

    with Kernel("irview") as kernel:
        reply = kernel.run("%%llvm\nret void", user_expressions={"a": "1"}).reply
        assert reply["user_expressions"]["a"]["status"] == "error"
        info = json.loads(Path(kernel.manager.connection_file).read_text())
    (tmp_path / "k.json").write_text(json.dumps(info | {"signature_scheme": "hmac-md5"}))
    assert "hmac-md5" in irview("kernel", "start", tmp_path / "k.json", timeout=60).stderr
