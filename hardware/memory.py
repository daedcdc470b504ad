"""glibc keeps the memory that camera frames have used, about 100 MB, unless it is told otherwise."""

import ctypes

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
_libc = ctypes.CDLL(None)


def be_thrifty() -> None:
    """Before any thread starts."""
    if hasattr(_libc, "mallopt"):
        _libc.mallopt(M_MMAP_THRESHOLD, 1 << 20)
        _libc.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    if hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)
