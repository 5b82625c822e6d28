"""The simulator's default scenario with operation = "none" as a plain SimPy model that keeps the same figures.

Usage: simpy_lock.py SECONDS. Prints commands per second of wall time, then operations per simulated second.
"""
import random
import sys
import time
from collections import Counter, defaultdict

import simpy

LATENCY, LEASE, TIMEOUT, SLICE = 0.00025, 1.0, 10.0, 0.2
locks = {}
totals = Counter()
series = defaultdict(Counter)
waits = []
grants = Counter()
inside = defaultdict(set)


def set_nx_px(now, key, token):
    if key in locks:
        if locks[key][1] > now:
            return False
        count(now, "expirations")
    locks[key] = (token, now + LEASE)
    return True


def compare_and_delete(now, key, token):
    if key in locks and locks[key][0] == token and locks[key][1] > now:
        del locks[key]


def count(now, name):
    totals[name] += 1
    series[int(now / SLICE)][name] += 1


def call(env, command, key, token):
    totals["commands"] += 1
    yield env.timeout(LATENCY)
    reply = command(env.now, key, token)
    yield env.timeout(LATENCY)
    return reply


def acquire(env, key, token):
    asked = env.now
    while env.now < asked + TIMEOUT:
        if (yield from call(env, set_nx_px, key, token)):
            waits.append(env.now - asked)
            return True
        count(env.now, "conflicts")
        yield env.timeout(random.uniform(0.025, 0.075))
    return False


def client(env, number):
    while True:
        yield env.timeout(random.expovariate(100))
        key, token = f"lock:{random.randrange(10)}", f"{random.getrandbits(128):032x}"
        if not (yield from acquire(env, key, token)):
            totals["gave_up"] += 1
            continue
        grants[number] += 1
        if inside[key]:
            totals["overlap"] += 1
        inside[key].add(number)
        yield env.timeout(random.expovariate(100))
        inside[key].remove(number)
        yield from call(env, compare_and_delete, key, token)
        count(env.now, "completed")


def main():
    seconds = float(sys.argv[1])
    random.seed(1)
    env = simpy.Environment()
    for number in range(100):
        env.process(client(env, number))
    start = time.perf_counter()
    env.run(until=seconds)
    print(totals["commands"] / (time.perf_counter() - start), totals["completed"] / seconds)


main()
