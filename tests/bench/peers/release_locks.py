"""Frees locks with redis-py as a careful script would: read each, log it, compare and delete, and log the result.

Usage: release_locks.py URL LOG COUNT BATCH. The keys are lock:0 and so on. Prints the seconds taken.
"""
import json
import os
import sys
import time

import redis


def log(file, records):
    file.write("".join(json.dumps(record) + "\n" for record in records))
    file.flush()
    os.fdatasync(file.fileno())


def main():
    url, path, count, batch = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
    client = redis.Redis.from_url(url, decode_responses=True)
    sha = client.script_load("return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0")
    start = time.perf_counter()
    with open(path, "a") as file:
        for first in range(0, count, batch):
            keys = [f"lock:{index}" for index in range(first, min(count, first + batch))]
            pipeline = client.pipeline(transaction=False)
            for key in keys:
                pipeline.get(key).pttl(key)
            facts = pipeline.execute()
            owners = facts[::2]
            log(file, ({"key": k, "owner": o, "ttl_ms": t} for k, o, t in zip(keys, owners, facts[1::2])))
            for key, owner in zip(keys, owners):
                pipeline.evalsha(sha, 1, key, owner)
            log(file, ({"key": k, "released": r} for k, r in zip(keys, pipeline.execute())))
    print(time.perf_counter() - start)


main()
