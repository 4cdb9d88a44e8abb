"""A reader for each format, registered under the format's name.

A reader takes a `Source`, and yields a `Row` or a `Prose` for each document in it. It imports
its parser only when it is called.
"""
