"""What the server asks of the operating system: enough open files, and a quiet end."""

import os
import shutil
import signal
import sys
from multiprocessing.util import get_temp_dir
from types import FrameType

OPEN_FILES = 10_240  # a visitor holds about ten; macOS may refuse more


def raise_open_file_limit() -> None:
    if sys.platform != "win32":  # which has no such limit on sockets
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def end_at_once_when_asked() -> None:
    """There is nothing to save, and uvicorn would wait for every visitor's experiment."""
    for request in (signal.SIGINT, signal.SIGTERM):
        uvicorn = getattr(signal.signal(request, _end), "__self__", None)
        if getattr(uvicorn, "should_exit", False):  # it was asked while the app was loading
            _end(request, None)


def _end(request: int, frame: FrameType | None) -> None:
    """The workers follow by themselves."""
    shutil.rmtree(get_temp_dir(), ignore_errors=True)  # it holds the fork server's socket
    os._exit(0)
