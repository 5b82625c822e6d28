// 64 clients in one process that lock and unlock with redis-semaphore's Mutex, over one auto-pipelined connection.
// Usage: redis_semaphore_lock.js PORT SECONDS own|shared. On the shared lock each thinks and works for 2 ms.
// Prints pairs per second, then the p99 wait in ms.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const Redis = require('ioredis');
const { Mutex } = require('redis-semaphore');

const [port, seconds] = process.argv.slice(2, 4).map(Number);
const shared = process.argv[4] === 'shared';
const server = new Redis({ host: '127.0.0.1', port, enableAutoPipelining: true });
const waits = [];

async function client(number, end) {
  while (performance.now() < end) {
    if (shared) await sleep(2);
    const mutex = new Mutex(server, `js:${shared ? 0 : number}`, { refreshInterval: 0, acquireTimeout: 60000 });
    const asked = performance.now();
    await mutex.acquire();
    waits.push(performance.now() - asked);
    if (shared) await sleep(2);
    await mutex.release();
  }
}

server.once('ready', async () => {
  const start = performance.now();
  await Promise.all(Array.from({ length: 64 }, (_, number) => client(number, start + 1000 * seconds)));
  const rate = (1000 * waits.length) / (performance.now() - start);
  console.log(rate, waits.sort((a, b) => a - b)[Math.floor(0.99 * waits.length)]);
  server.disconnect();
});
