import json
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent
FORKED_COMMAND = ROOT / "tests" / "forked_command.py"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def text():
    return (
        "Heat pumps and gas boilers\n\n"
        "Heat pumps outsold gas boilers in Norway last year. A heat pump draws warmth from the "
        "outside air, using a third of the energy that a gas boiler needs. A government grant "
        "covers part of the installation cost, although older houses may need larger radiators. "
        "Installers in Oslo say that the government grant has doubled the waiting list, and that "
        "electricity prices matter more than loft insulation or smart thermostats."
    )


@pytest.fixture(scope="session")
def labelled():
    """Model-written, model-labelled texts of many kinds."""
    lines = (ROOT / "labels" / "everyday.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture(scope="session")
def texts(labelled):
    return [row["text"] for row in labelled[::4]]


@pytest.fixture(scope="session")
def small_model():
    return spacy.load("en_core_web_sm")


@pytest.fixture
def jsonl(tmp_path):
    def write(name, rows):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    return write


@pytest.fixture
def python(tmp_path):
    """Runs Python in a process of its own, in a scratch folder."""

    def run(*arguments, check=True, cwd=tmp_path, **options):
        command = [sys.executable, *map(str, arguments)]
        options.setdefault("input", "")
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def forks():
    """Starts processes that have spaCy imported already, which is most of a short run's time."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return None
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["spacy_keygames"])
    return context


def run_forked(forks, arguments, cwd, input=""):
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_bytes(input.encode())
        call = {"arguments": arguments, "cwd": cwd, "streams": streams, "env": dict(os.environ)}
        process = forks.Process(target=runpy.run_path, args=(str(FORKED_COMMAND), call))
        process.start()
        process.join()
        output = [path.read_text(encoding="utf-8") for path in streams[1:]]
    return subprocess.CompletedProcess(arguments, process.exitcode, *output)


@pytest.fixture
def keygames(python, forks, tmp_path):
    """Runs the command in a process of its own. `fresh` makes it a new interpreter too."""

    def run(*arguments, status=0, cwd=tmp_path, fresh=False, **options):
        if fresh or forks is None or set(options) - {"input"}:
            done = python("-m", "spacy_keygames", *arguments, check=False, cwd=cwd, **options)
        else:
            done = run_forked(forks, list(map(str, arguments)), cwd, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and the processes that tests start would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
