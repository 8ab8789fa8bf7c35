"""C++ objects as gdb.Values. The types come from src/inspect/debug_types.cpp."""

import functools
from collections.abc import Iterator

import gdb


@functools.cache
def type_of(name: str) -> gdb.Type:
    return gdb.lookup_type(f"tusk::{name}")


def at(name: str, address: int) -> gdb.Value:
    return gdb.Value(address).cast(type_of(name).pointer()).dereference()


def address_of(value: gdb.Value) -> int:
    if value.address is None:
        raise gdb.GdbError("That value is not in memory.")
    return int(value.address)


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def enum_name(value: gdb.Value) -> str:
    return str(value).rpartition("::")[2]


def vector(value: gdb.Value) -> Iterator[gdb.Value]:
    first = value["_M_impl"]["_M_start"]
    return (first[i] for i in range(int(value["_M_impl"]["_M_finish"] - first)))


def vector_at(value: gdb.Value, index: int) -> gdb.Value:
    return value["_M_impl"]["_M_start"][index]


def span(value: gdb.Value) -> Iterator[gdb.Value]:
    return (value["_M_ptr"][i] for i in range(int(value["_M_extent"]["_M_extent_value"])))


def view(value: gdb.Value) -> str:
    return read(int(value["_M_str"]), int(value["_M_len"])).decode(errors="backslashreplace")


def text(string: gdb.Value, most: int = 1 << 16) -> str:
    """The bytes of a tusk::String."""
    size = min(int(string["size_"]), most)
    return read(address_of(string) + type_of("String").sizeof, size).decode(errors="backslashreplace")


def name_of(declaration: gdb.Value) -> str:
    """That of an anonymous class ends before its NUL."""
    return text(declaration["name"].dereference()).partition("\0")[0]


def engine() -> gdb.Value:
    """The one that the selected thread runs."""
    if gdb.selected_thread() is None:
        raise gdb.GdbError("The program is not running.")
    address = int(gdb.parse_and_eval("tusk::running_engine"))
    if not address:
        raise gdb.GdbError("This thread runs no PHP engine.")
    return at("Engine", address)
