"""The commands' work on files: in this process, in a pool or on Dask, and resumably."""
