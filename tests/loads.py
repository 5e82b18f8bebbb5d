"""Programs with known loads and known faults, for the monitor to watch. Run one by its name."""

import hashlib
import os
import sys
import threading
import time

DATA = bytes(1 << 16)


def burn(seconds=float("inf")):
    """Hashing lets go of the GIL."""
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        hashlib.sha512(DATA)


def start(count, work=burn):
    threads = [threading.Thread(target=work, daemon=True) for _ in range(count)]
    for thread in threads:
        thread.start()
    return threads


def pinned_to(core):
    def work():
        os.sched_setaffinity(0, [core])
        burn()

    return work


CORES = sorted(os.sched_getaffinity(0))


def oversubscribed():
    start(4 * len(CORES))


def pinned():
    start(3, pinned_to(CORES[0]))


def unbalanced():
    start(1)
    start(3, threading.Event().wait)


def healthy():
    start(min(len(CORES), 4))


def healthy_and_pinned():
    for core in CORES[:4]:
        start(1, pinned_to(core))


def serial():
    start(1)


def light():
    def work():
        while True:
            burn(0.0005)
            time.sleep(0.05)

    start(30, work)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    print("ready", flush=True)
    sys.stdin.read()
