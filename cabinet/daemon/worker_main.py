"""The AI worker process: runs each job that it is sent, and exits when the daemon does."""

import ctypes
import mmap
import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from cabinet.store.content import FaultTolerantContentStore
from games.kit.thinking import Answer, JobContext

FLAG = struct.Struct("I")
"""Each of the two numbers in shared memory, at the offsets below."""
STOP_OFFSET = 0
"""Every job up to this number must stop."""
CHECKED_OFFSET = FLAG.size
"""The worker sets this to 1 whenever its job checks whether to stop, and the daemon clears it."""
_PR_SET_PDEATHSIG = 1


class ReplyKind:
    """The kinds of message that the worker sends back.

    They are plain strings because this module is `__main__` in the worker, so an enum would not
    unpickle in the daemon.
    """

    NOTE = "note"
    ANSWER = "answer"
    FAILURE = "failure"


def serve(connection: Connection, flags: mmap.mmap, state_dir: Path) -> None:
    daemon_pid = os.getppid()

    def work(number: int, game: str, pickled_job: bytes) -> None:
        def stopped() -> bool:
            FLAG.pack_into(flags, CHECKED_OFFSET, 1)
            return FLAG.unpack_from(flags, STOP_OFFSET)[0] >= number or os.getppid() != daemon_pid

        context = JobContext(
            stopped,
            note=lambda note: connection.send((ReplyKind.NOTE, Answer.of(note).value)),
            library=FaultTolerantContentStore(state_dir, game),
        )
        try:
            reply = (ReplyKind.ANSWER, pickle.loads(pickled_job).run(context).value)
        except BaseException:  # sys.exit() too
            reply = (ReplyKind.FAILURE, traceback.format_exc())
        connection.send(reply)

    while True:
        work(*connection.recv())


def subordinate_to_daemon() -> None:
    """Run at low priority, be killed first if memory runs out, and be killed with the daemon."""
    os.nice(10)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("500")


if __name__ == "__main__":
    daemon_pid, socket_fd, flags_fd = map(int, sys.argv[1:4])
    subordinate_to_daemon()
    if os.getppid() == daemon_pid:  # or it died before the kernel was asked to watch it
        with suppress(EOFError, OSError):
            serve(Connection(socket_fd), mmap.mmap(flags_fd, 0), Path(sys.argv[4]))
