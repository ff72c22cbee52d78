"""The files that hooks share with the worker."""
