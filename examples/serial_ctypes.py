"""Read and mend PHP's serialized data from Python, through the C API of tusk::serial.

cmake --build build --target tusk_serial_shared
python3 examples/serial_ctypes.py build/libtusk-serial.so
"""

import ctypes
import json
import sys


class Serial:
    """The functions of libtusk-serial.so that take data and flags."""

    def __init__(self, path: str) -> None:
        self._library = library = ctypes.CDLL(path)
        library.tusk_serial_error.argtypes = [ctypes.c_void_p]
        library.tusk_serial_error.restype = ctypes.c_char_p
        library.tusk_serial_output.argtypes = [ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t)]
        library.tusk_serial_output.restype = ctypes.c_void_p
        library.tusk_serial_free.argtypes = [ctypes.c_void_p]
        library.tusk_serial_free.restype = None

    def loads(self, data: bytes) -> object:
        return json.loads(self._call("tusk_serial_to_json", data))

    def dumps(self, value: object) -> bytes:
        return self._call("tusk_serial_from_json", json.dumps(value).encode())

    def repair(self, data: bytes) -> bytes:
        return self._call("tusk_serial_repair", data)

    def _call(self, name: str, data: bytes) -> bytes:
        function = self._library[name]
        function.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint]
        function.restype = ctypes.c_void_p
        result = function(data, len(data), 0)
        if not result:
            raise MemoryError
        try:
            if error := self._library.tusk_serial_error(result):
                raise ValueError(error.decode(errors="replace"))
            size = ctypes.c_size_t()
            output = self._library.tusk_serial_output(result, ctypes.byref(size))
            return ctypes.string_at(output, size.value)
        finally:
            self._library.tusk_serial_free(result)


def main() -> None:
    serial = Serial(sys.argv[1] if len(sys.argv) > 1 else "build/libtusk-serial.so")
    data = serial.dumps({"home": "http://example.com", "columns": 3})
    print("serialized:", data.decode())

    broken = data.replace(b"http:", b"https:")
    try:
        serial.loads(broken)
    except ValueError as error:
        print("after a blind replace:", error)
    print("repaired:", serial.loads(serial.repair(broken)))


if __name__ == "__main__":
    main()
