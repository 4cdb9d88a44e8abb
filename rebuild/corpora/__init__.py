"""Turns downloaded corpora into the JSONL files that training and the benchmarks read."""
