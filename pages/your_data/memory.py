"""Return memory to the system. The allocators would keep the room of every copy of a table."""

import ctypes
import platform
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import pyarrow

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD = -3
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def release() -> None:
    pyarrow.default_memory_pool().release_unused()
    if GLIBC:
        GLIBC.malloc_trim(0)


def releasing(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    @wraps(function)
    def then_release(*arguments: Arguments.args, **named: Arguments.kwargs) -> Returned:
        returned = function(*arguments, **named)
        release()
        return returned

    return then_release


def release_large_blocks_at_once() -> None:
    """For the server, where `release` cannot reach the heaps of the visitors' threads."""
    if GLIBC:
        GLIBC.mallopt(M_MMAP_THRESHOLD, 2**20)
