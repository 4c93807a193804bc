"""Runs inside a Python application, and writes each uncaught exception to dart-ci's fault file."""

import os
import struct
import sys
import threading
from types import TracebackType
from typing import Any

MAX_FRAMES = 64
STANDARD_LIBRARY = os.path.dirname(os.path.realpath(os.__file__)) + os.sep
BINDINGS = ("gi", "wx", "PyQt5", "PyQt6", "PySide2", "PySide6")


def encode_text(text: str) -> bytes:
    data = text.encode(errors="replace")
    return struct.pack("=I", len(data)) + data


def encode_frame(entry: TracebackType) -> bytes:
    code = entry.tb_frame.f_code
    module = str(entry.tb_frame.f_globals.get("__name__", ""))
    is_file = not code.co_filename.startswith("<")
    path = os.path.realpath(code.co_filename) if is_file else ""
    is_standard = path.startswith(STANDARD_LIBRARY) and "-packages" not in path
    is_own = is_file and not is_standard and module.split(".")[0] not in BINDINGS
    texts = (getattr(code, "co_qualname", code.co_name), module, path)
    return b"".join(map(encode_text, texts)) + struct.pack("=i?", entry.tb_lineno or 0, is_own)


def install_hooks(fault_file: str, message_kind: int) -> None:
    def report_exception(kind: "type[BaseException]", entry: "TracebackType | None") -> None:
        if not issubclass(kind, Exception):
            return
        frames = []
        while entry is not None:
            frames.append(encode_frame(entry))
            entry = entry.tb_next
        try:
            with open(fault_file, "xb") as file:
                file.write(bytes([message_kind]) + encode_text(kind.__name__) + b"".join(frames[::-1][:MAX_FRAMES]))
        except OSError:
            pass  # An earlier fault of this step has created the file.

    # This event is raised even if the application has replaced sys.excepthook.
    def on_audit_event(event: str, arguments: "tuple[Any, ...]") -> None:
        if event == "sys.excepthook":
            report_exception(arguments[1], arguments[3])

    def on_thread_exception(arguments: "threading.ExceptHookArgs") -> None:
        report_exception(arguments.exc_type, arguments.exc_traceback)
        previous_hook(arguments)

    sys.addaudithook(on_audit_event)
    previous_hook = threading.excepthook
    threading.excepthook = on_thread_exception
