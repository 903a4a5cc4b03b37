"""Runs a Python solution once a request, in a fork of a ready interpreter.

Usage: warm.py [--check] SOLUTION
The protocol is in harness/subject/subject.h.
With --check it only compiles the solution and prints the interpreter's path.
"""

import atexit
import gc
import os
import sys
import traceback
from types import CodeType, ModuleType
from typing import NoReturn

REQUESTS, REPLIES = 3, 4

# Imported once here if the solution names them. `random` and `threading` do
# work at every fork, so no module is loaded without need.
COMMON_MODULES = (
    "bisect", "collections", "copy", "dataclasses", "functools", "heapq", "io",
    "itertools", "math", "operator", "pprint", "queue", "random", "re",
    "threading", "time", "typing",
)


def execute(code: CodeType, module: ModuleType) -> int:
    """Returns the exit status that the interpreter would give."""
    try:
        exec(code, vars(module))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def run_one_board(code: CodeType) -> NoReturn:
    status = 1
    try:
        module = ModuleType("__main__")
        module.__file__ = code.co_filename
        sys.modules["__main__"] = module
        outcome = execute(code, module)
        # What the interpreter does on its way out, without its slow clean-up.
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream and not stream.closed:
                stream.flush()
        vars(module).clear()
        status = outcome
    finally:
        os._exit(status)


def serve(code: CodeType, text: str) -> None:
    for name in set(text.replace(",", " ").split()) & set(COMMON_MODULES):
        __import__(name)
    sys.argv = [code.co_filename]
    sys.path[0] = os.path.dirname(code.co_filename)
    if hasattr(gc, "freeze"):  # PyPy has none
        gc.freeze()  # or a collection in the fork would copy every page

    reply = (0, 0, 0)
    while os.write(REPLIES, b"%d %d %d\n" % reply) and os.read(REQUESTS, 1):
        child = os.fork()
        if child == 0:
            run_one_board(code)
        _, status, used = os.wait4(child, 0)
        microseconds = int((used.ru_utime + used.ru_stime) * 1e6)
        reply = (status, microseconds, used.ru_maxrss)


def main() -> None:
    path = sys.argv[-1]
    with open(path, encoding="utf-8") as file:
        text = file.read()
    try:
        code = compile(text, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    if "--check" in sys.argv:
        print(sys.executable)
    else:
        serve(code, text)


if __name__ == "__main__":
    main()
