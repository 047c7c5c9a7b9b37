"""Everything but file access, through seccomp: a system call that is not listed here is refused."""

import ctypes
import errno
import mmap
import os
import signal
import struct
import sys
import tempfile

# Computing, memory, time, threads and signals within the process, and files (which Landlock or the
# jail restricts). Absent on purpose: sockets, exec, fork, ptrace, chmod, chown, truncate, locks.
_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 sendfile
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 ftruncate fsync fdatasync umask
    brk munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause
    setitimer getitimer alarm restart_syscall exit exit_group
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep
    poll ppoll select pselect6 recvfrom sendto
    getpid gettid getppid getuid geteuid getgid getegid getrusage getrlimit getrandom uname sysinfo
"""
_CLONE_THREAD = 0x10000
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 1, 22, 38, 2
_OWN_PID = 0x7E57_1D00  # stands for the worker's pid, unknown when the filter is compiled
_INSTRUCTION_SIZE = 8
_LIBC = ctypes.CDLL(None, use_errno=True) if sys.platform == "linux" else None


def available() -> bool:
    try:
        import pyseccomp  # noqa: F401
    except (ImportError, RuntimeError, OSError):  # the system lacks libseccomp
        return False
    return True


def die_with_parent(parent: int) -> None:
    if _LIBC:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:  # it died a moment ago
            os._exit(1)


class Filter:
    """Compiled once in the server. The binding would compile again in every worker."""

    def __init__(self) -> None:
        import pyseccomp as seccomp

        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        for name in _ALWAYS.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(seccomp.ALLOW, name)
        for name, argument, mask, value in _conditions():
            rules.add_rule(
                seccomp.ALLOW, name, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)
            )
        # Its flags are out of a filter's sight. Told that it does not exist, libc uses `clone`.
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            self._program = file.read()

    def enforce(self) -> tuple[str, ...]:
        program = self._program.replace(struct.pack("I", _OWN_PID), struct.pack("I", os.getpid()))
        instructions = ctypes.create_string_buffer(program)
        header = struct.pack(
            "HP", len(program) // _INSTRUCTION_SIZE, ctypes.addressof(instructions)
        )
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header)
        return ("seccomp",)


def _conditions() -> list[tuple[str, int, int, int]]:
    """Calls that are allowed where `arguments[i] & mask == value`, as (name, i, mask, value)."""
    import fcntl
    import termios

    integer, pointer = (1 << 32) - 1, (1 << 64) - 1
    commands = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
    requests = (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)
    # Before Landlock ABI 3, opening a file to read with O_TRUNC would empty it.
    modes = ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR))
    return [
        ("clone", 0, _CLONE_THREAD, _CLONE_THREAD),
        ("prlimit64", 2, pointer, 0),  # to read a limit, not to set one
        ("mmap", 3, mmap.MAP_SHARED, 0),  # shared anonymous memory escapes the memory limit
        ("mmap", 3, mmap.MAP_ANONYMOUS, 0),
        *((name, 0, integer, _OWN_PID) for name in ("kill", "tgkill")),
        *(("fcntl", 1, integer, command) for command in commands),
        *(("ioctl", 1, integer, request) for request in requests),
        *(("open", 1, *mode) for mode in modes),
        *(("openat", 2, *mode) for mode in modes),
    ]


def _prctl(option: int, value: int, pointer: bytes | None = None) -> None:
    assert _LIBC
    zero = ctypes.c_ulong(0)
    if _LIBC.prctl(option, ctypes.c_ulong(value), pointer, zero, zero):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")
