"""Runs the scanner that lies beside this file, with its pinned libraries."""

import runpy
import sys

import packages

sys.path.insert(1, str(packages.scanner_libraries()))
runpy.run_module("kage_scanner", run_name="__main__", alter_sys=True)
