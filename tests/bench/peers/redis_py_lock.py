"""64 clients in one process that lock and unlock with redis-py's Lock.

Usage: redis_py_lock.py PORT SECONDS own|shared. On the shared lock each thinks and works for 2 ms.
Prints pairs per second, then the p99 wait in ms.
"""
import sys
import threading
import time

import redis

port, seconds, shared = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3] == "shared"
server = redis.Redis(host="127.0.0.1", port=port)
waits = []


def client(number):
    lock = server.lock("py:0" if shared else f"py:{number}", timeout=10)
    while time.perf_counter() < start + seconds:
        if shared:
            time.sleep(0.002)
        asked = time.perf_counter()
        lock.acquire()
        waits.append(time.perf_counter() - asked)
        if shared:
            time.sleep(0.002)
        lock.release()


start = time.perf_counter()
threads = [threading.Thread(target=client, args=(number,)) for number in range(64)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(len(waits) / (time.perf_counter() - start), 1000 * sorted(waits)[int(0.99 * len(waits))])
