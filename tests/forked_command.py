"""Runs the command in a forked process, as a shell would have set it up. See conftest.py."""

import os
import sys

from spacy_keygames.cli.main import main


def run(arguments, cwd, streams, env, **_):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
    sys.stdin = os.fdopen(0, encoding="utf-8")
    sys.path.insert(0, str(cwd))
    sys.argv[1:] = arguments
    sys.exit(main())


run(**globals())
