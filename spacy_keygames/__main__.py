"""`python -m spacy_keygames` is the `keygames` command."""

from .cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
