"""Fits glibc's allocator to a program that makes and drops large pictures all the time."""

import ctypes
import gc
import platform
from functools import cache

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h
PICTURE_BYTES = 8_000_000  # room for 1080p in colour


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back() -> None:
    """Returns the gaps in the heap to the system. Pictures leave them between small things that live longer."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def collect() -> None:
    """An earlier game is full of cycles, so its pictures would stay until Python next thought a collection due."""
    gc.collect()
    give_back()


def tune() -> None:
    if (glibc := _glibc()) is None:
        return
    mallopt = glibc.mallopt
    # With a heap for each thread, each would hold on to the largest pictures that it ever saw.
    mallopt(M_ARENA_MAX, 1)
    # Memory that goes back to the system after each picture has to be cleared again for the next.
    mallopt(M_MMAP_THRESHOLD, PICTURE_BYTES)
    mallopt(M_TRIM_THRESHOLD, 3 * PICTURE_BYTES)
