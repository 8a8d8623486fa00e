import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

SCRIPT = Path(sysconfig.get_path("scripts")) / "rowgames"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and arguments")


@pytest.fixture(params=[[SCRIPT], [sys.executable, "-m", "rowgames"]], ids=["script", "module"])
def start(request):
    """Starts the command with pipes, and ends it after the test."""
    children = []

    def default_signals():
        # A test run that a script starts in the background ignores them.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)

    def started(*arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        before = default_signals if os.name == "posix" else None
        children.append(subprocess.Popen([*request.param, *arguments], preexec_fn=before, **pipes))
        return children[-1]

    yield started
    for child in children:
        with child:
            child.kill()


def finish(child, text=b""):
    output, errors = child.communicate(text, timeout=120)
    return child.returncode, output.decode(), errors.decode()


def test_answers_and_exit_codes(start):
    assert finish(start("zuma", "solve", "RRWWRRBBRR", "WB", "--format=plain")) == (0, "2\n", "")
    code, _, errors = finish(start("zuma", "solve", "RR7", "R"))
    assert (code, "'7' at position 3" in errors) == (2, True)
    hard = ["flip", "solve", "+" * 90, "--method=brute", "--time-limit=0.01", "--format=plain"]
    assert finish(start(*hard))[:2] == (3, "unknown\n")
    assert "Usage: rowgames" in finish(start("--help"))[1]


def test_standard_input(start):
    child = start("flip", "solve", "--input", "-", "--format=plain")
    assert finish(child, b"++++\n+\n") == (0, "true\nfalse\n", "")


@posix
def test_an_argument_that_is_not_utf_8(start):
    code, _, errors = finish(start("zuma", "solve", b"R\xff", "R"))
    assert (code, "Traceback" in errors) == (2, False)


@posix
def test_ctrl_c_leaves_no_traceback(start):
    child = start("flip", "solve", "--input", "-", "--format=plain")
    child.stdin.write(b"++++\n")
    child.stdin.flush()
    assert child.stdout.readline() == b"true\n"
    child.send_signal(signal.SIGINT)
    assert (child.wait(120), child.stderr.read()) == (130, b"")


@posix
def test_sigterm_saves_a_checkpoint(start, tmp_path):
    saved = tmp_path / "run.checkpoint"
    run = ["heaps", "period", "0.007", f"--checkpoint={saved}", "--checkpoint-interval=0"]

    def saves_after(seconds):
        child = start(*run, "--threads=1")
        time.sleep(seconds)
        child.send_signal(signal.SIGTERM)
        assert finish(child)[0] == -signal.SIGTERM
        resumed = finish(start(*run, "--time-limit=0.001"))[2]
        saved.unlink()
        return "resuming from" in resumed

    # The signal may come before any work is done, so each try waits longer.
    assert any(map(saves_after, [0.5, 3, 20]))


@posix
def test_a_closed_pipe_is_quiet(start):
    child = start("flip", "moves", "+" * 20_000, "--format=plain")
    child.stdout.readline()
    child.stdout.close()
    assert (child.wait(120), child.stderr.read()) == (0, b"")
