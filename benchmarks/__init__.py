"""Measurements beside other systems; `python -m benchmarks --help` describes the main one."""
