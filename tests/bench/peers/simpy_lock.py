"""The simulator's default scenario with operation = "none" as a plain SimPy model.

Usage: simpy_lock.py SECONDS. Prints commands per second of wall time, then operations per simulated second.
"""
import random
import sys
import time

import simpy

LATENCY, LEASE, TIMEOUT = 0.00025, 1.0, 10.0
locks = {}
totals = {"commands": 0, "completed": 0}


def client(env):
    while True:
        yield env.timeout(random.expovariate(100))
        key, token, deadline = random.randrange(10), random.getrandbits(128), env.now + TIMEOUT
        while env.now < deadline:
            totals["commands"] += 1
            yield env.timeout(LATENCY)
            granted = key not in locks or locks[key][1] <= env.now
            if granted:
                locks[key] = (token, env.now + LEASE)
            yield env.timeout(LATENCY)
            if granted:
                break
            yield env.timeout(random.uniform(0.025, 0.075))
        else:
            continue
        yield env.timeout(random.expovariate(100))
        totals["commands"] += 1
        yield env.timeout(LATENCY)
        if locks.get(key, (None,))[0] == token:
            del locks[key]
        yield env.timeout(LATENCY)
        totals["completed"] += 1


def main():
    seconds = float(sys.argv[1])
    random.seed(1)
    env = simpy.Environment()
    for _ in range(100):
        env.process(client(env))
    start = time.perf_counter()
    env.run(until=seconds)
    print(totals["commands"] / (time.perf_counter() - start), totals["completed"] / seconds)


main()
