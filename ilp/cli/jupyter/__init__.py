"""Prolog in Jupyter and IPython: `%load_ext ilp`."""
