"""The student's kernel, and the part of it that answers questions."""

import builtins
import json
import os
import sys
from functools import partial
from types import FrameType
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from IPython.core.error import StdinNotImplementedError
from traitlets.config import Config

from helpers.classroom.running.messages import DEPTH, TEXT, short

ENTRIES = 100_000  # in one array


def plain(value: Any, depth: int = DEPTH) -> Any:
    """`value` as numbers, short strings and lists, with None for a placeholder."""
    if hasattr(value, "items") or hasattr(value, "_asdict"):
        from helpers.exercises.reading import labelled  # which needs NumPy

        if depth == DEPTH and (entries := labelled(value)):
            return {short(k): plain(item, depth - 1) for k, item in entries.items()}
    if hasattr(value, "__array__"):
        if getattr(value, "size", 0) > ENTRIES:
            raise ValueError("the value is too large")
        value = value.__array__().tolist()
    if value is None or value is Ellipsis:
        return None
    if isinstance(value, list | tuple | range):
        if depth == 1 or len(value) > ENTRIES:
            raise ValueError("the value is too large")
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, str) and len(value) <= TEXT:
        return " ".join(value.split())
    if isinstance(value, int) and abs(value) < 2**63:
        return value
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"expected a number or numbers, not a {type(value).__name__}")


def call(function: Any, inputs: list[Any], reply: dict[str, Any]) -> Any:
    """What `function` returns, noting in `reply` whether it runs `helpers` code."""
    from helpers.exercises.calls import Failure, attempt  # only functions need NumPy

    def notice(frame: FrameType, event: str, argument: Any) -> None:
        if str(frame.f_globals.get("__name__")).startswith("helpers."):
            reply["used_helpers"] = True

    def watched(*arguments: Any) -> Any:
        sys.settrace(notice)
        try:
            return function(*arguments)
        except StdinNotImplementedError:
            raise RuntimeError("input() cannot be used in an answer") from None
        finally:
            sys.settrace(None)

    if function is None or function is Ellipsis:
        return None
    if not callable(function):
        raise TypeError("the answer should be the function itself, not its result")
    if isinstance(result := attempt(watched, inputs), Failure):
        reply.setdefault("error", short(result.message))
        return None
    return result


def answer(shell: Any, name: str, inputs: str) -> None:
    """Attach the reply to one question to the kernel's response, as JSON."""
    value, calls = shell.user_ns.get(name), json.loads(inputs)
    reply: dict[str, Any] = {}
    try:
        if calls is None:
            reply["values"] = [plain(value)]
        else:
            reply["values"] = [plain(call(value, each, reply)) for each in calls]
    except MemoryError:
        raise  # only a new kernel is sure to get the memory back
    except (Exception, SystemExit) as error:
        reply["error"] = short(f"{type(error).__name__}: {error}")
    shell.payload_manager.write_payload({"source": "reply", "json": json.dumps(reply)})


def serve(connection_file: str) -> None:
    """Be an IPython kernel until killed."""
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"
    config.InteractiveShell.cache_size = 0
    app = IPKernelApp.instance(
        config=config, connection_file=connection_file, capture_fd_output=False
    )
    app.initialize([])
    shell: Any = app.shell
    shell.ask_exit = sys.exit  # exit() ends the cell, not the kernel
    vars(builtins)["_answer_question"] = partial(answer, shell)
    needed = [(vars(module), dict(vars(module))) for module in (builtins, json)]
    needed.append((vars(sys), {"stdout": sys.stdout, "stderr": sys.stderr}))
    for names, originals in needed:  # put back after each cell, for the kernel's use
        shell.events.register("post_execute", partial(names.update, originals))
    os.dup2(1, 2)  # only faults in starting up are of interest to the grader
    app.start()
