import sys
import threading

import pytest


@pytest.fixture
def lets_other_threads_run():
    """A function that says whether another thread gets to run during a call."""

    def check(call):
        go, ran = threading.Event(), []
        thread = threading.Thread(target=lambda: ran.append(go.wait()))
        # The first call may import a module, which lets go of the GIL too.
        call()
        # With so long an interval, the other thread runs only if this one lets go.
        sys.setswitchinterval(1000)
        thread.start()
        go.set()
        for _ in range(1000):
            call()
            if ran:
                return True
        return False

    interval = sys.getswitchinterval()
    yield check
    sys.setswitchinterval(interval)
