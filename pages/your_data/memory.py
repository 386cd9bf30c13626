"""Return memory to the system. The allocators would keep the room of every copy of a table."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD = -3


def release() -> None:
    pyarrow.default_memory_pool().release_unused()
    if GLIBC:
        GLIBC.malloc_trim(0)


@contextmanager
def releasing() -> Iterator[None]:
    yield
    release()


def release_large_blocks_at_once() -> None:
    """For the server, where `release` cannot reach the heaps of the visitors' threads."""
    if GLIBC:
        GLIBC.mallopt(M_MMAP_THRESHOLD, 2**20)
