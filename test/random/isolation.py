"""Work that may crash or hang runs in a forked process, which inherits glslang's tables of built-ins."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")

PATIENCE = 10  # seconds of processor time, so that a busy machine does not look like a hang


@dataclass(frozen=True)
class Death:
    cause: str

    def __str__(self) -> str:
        return self.cause


def restart_clock() -> None:
    """Gives isolated work its full time again."""
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)


def isolated(work: Callable[[], Result]) -> Result | Death:
    """An exception in the work is a fault of these scripts, and is raised here."""
    sys.stdout.flush()
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
        try:
            restart_clock()
            with open(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
            status = 0
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status > 0:
        raise ChildProcessError("isolated work raised an exception")
    if status == -signal.SIGPROF:
        return Death(f"does not finish in {PATIENCE} s")
    return Death(f"dies of {signal.Signals(-status).name}") if status else pickle.loads(answer)
