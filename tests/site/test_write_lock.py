import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from divozviri_site.sqlite.write_lock import WriteLock


def test_a_thread_gives_up_after_its_timeout():
    lock = WriteLock()
    assert lock.acquire(timeout=1)
    assert not lock.acquire(timeout=0.01)
    lock.release()
    assert lock.acquire(timeout=1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has one worker")
def test_workers_that_share_a_file_take_turns(tmp_path):
    first, second = WriteLock(), WriteLock()
    for lock in (first, second):
        lock.share(tmp_path / "writers.lock")
    first.acquire(timeout=1)
    with ThreadPoolExecutor(1) as other_worker:
        waiting = other_worker.submit(second.acquire, timeout=1)
        has_gone_ahead = wait([waiting], timeout=0.1).done
        first.release()
        assert not has_gone_ahead
        assert waiting.result(timeout=10)
