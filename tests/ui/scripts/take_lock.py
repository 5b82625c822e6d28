"""Takes a lock with redis-py, waiting for it if need be, and holds it until stdin closes."""

import sys

import redis

url, name, token = sys.argv[1:]
lock = redis.Redis.from_url(url).lock(name, timeout=600)
if not lock.acquire(blocking=False, token=token):
    print("waiting", flush=True)
    lock.acquire(token=token)
print("acquired", flush=True)
sys.stdin.read()
