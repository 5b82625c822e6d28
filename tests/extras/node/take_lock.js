// Usage: take_lock.js LIBRARY PORT. Prints "asking", waits for the lock, prints "held", and keeps it until killed.
'use strict';

const Redis = require('ioredis');

const [library, port] = process.argv.slice(2);
const connection = { host: '127.0.0.1', port: Number(port) };
const leaseMs = 600000;
const patience = { lockTimeout: leaseMs, acquireTimeout: leaseMs };

const takers = {
  redlock() {
    const Redlock = require('redlock');
    return new Redlock([new Redis(connection)], { retryCount: -1 }).lock('locks:account:7', leaseMs);
  },
  async redlock5() {
    const { default: Redlock } = require('redlock5');
    const redlock = new Redlock([new Redis(connection)], { retryCount: -1 });
    const lock = await redlock.acquire(['locks:account:7'], leaseMs);
    await lock.extend(leaseMs);
  },
  mutex() {
    const { Mutex } = require('redis-semaphore');
    return new Mutex(new Redis(connection), 'stock', patience).acquire();
  },
  semaphore() {
    const { MultiSemaphore } = require('redis-semaphore');
    return new MultiSemaphore(new Redis(connection), 'uploads', 3, 2, patience).acquire();
  },
  async bullmq() {
    const { Queue, Worker } = require('bullmq');
    await new Queue('mail', { connection }).add('send', {}, { jobId: 'only' });
    const options = { connection, name: 'mailer', lockDuration: leaseMs, stalledInterval: 200 };
    await new Promise((started) => {
      new Worker('mail', () => new Promise(() => started()), options);
    });
  },
};

console.log('asking');
takers[library]().then(() => console.log('held'));
