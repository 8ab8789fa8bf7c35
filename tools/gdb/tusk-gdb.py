"""GDB loads this with the tusk binary. docs/inspecting.md describes the printers and commands."""

import os
import sys

import gdb

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))

from tusk_gdb import commands, printers

printers.register(gdb.current_objfile() or gdb.current_progspace())
commands.register()
# GDB takes code without debugging information for C, in which the engine's types cannot be named.
gdb.execute("set language c++")
