def test_every_method_gives_the_recorded_lists(python, root):
    record = root / "tests/fixtures/recorded_outputs.json.gz"
    assert python(root / "scripts/compare_outputs.py", "compare", record).stdout.startswith(
        "0 of 3"
    )
