"""The command, with the standard library made to refuse what it refuses on Windows."""

MAIN = "from spacy_keygames.cli.main import main\nraise SystemExit(main())"
# The first folder under the working one is the drive.
DRIVES = """
import ntpath, os
import spacy_keygames
relpath = os.path.relpath

def on_a_drive(path):
    drive, _, rest = relpath(path).partition("/")
    return f"{drive}:/{rest}"

os.path.relpath = lambda path, start: ntpath.relpath(on_a_drive(path), on_a_drive(start))
"""
# Only the modules that size a pool are told, since the others would go on to call Windows.
POOL_LIMIT = """
import concurrent.futures.process, sys, types
from spacy_keygames.jobs import executors
windows = types.SimpleNamespace(**vars(sys) | {"platform": "win32"})
concurrent.futures.process.sys = executors.sys = windows
"""


def test_input_and_output_may_be_on_different_drives(python, jsonl, tmp_path):
    def extract(folder):
        return python("-c", DRIVES + MAIN, "extract", folder, "--output", "E/out/").stderr

    for drive in "CD":
        jsonl(f"{drive}/in/part.jsonl", [{"id": drive, "text": "heat pump"}])
        extract(f"{drive}/in")
    assert len(list(tmp_path.glob("E/out/*.jsonl"))) == 2
    assert "1 of 1 file(s) were up to date" in extract("C/in")


def test_more_workers_than_windows_allows(python, text):
    done = python("-c", POOL_LIMIT + MAIN, "extract", "--workers", "64", input=text)
    assert "Heat pumps" in done.stdout
