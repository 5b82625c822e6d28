<?php
// Usage: take_lock.php LIBRARY PORT. Prints "asking", waits for the lock, prints "held", and keeps it until killed.

[, $library, $port] = $argv;
const LEASE_SECONDS = 600;

function symfonyLock(int $port)
{
    require 'Symfony/Component/Lock/autoload.php';
    $redis = new Redis();
    $redis->connect('127.0.0.1', $port);
    $factory = new Symfony\Component\Lock\LockFactory(new Symfony\Component\Lock\Store\RedisStore($redis));
    $lock = $factory->createLock('pdf-export', LEASE_SECONDS);
    $lock->acquire(true);
    return $lock;
}

function laravelLock(int $port)
{
    require 'Illuminate/Cache/autoload.php';
    require 'Illuminate/Redis/autoload.php';
    $redis = new Illuminate\Redis\RedisManager(null, 'phpredis', [
        'options' => ['prefix' => 'laravel_database_'],
        'default' => ['host' => '127.0.0.1', 'port' => $port],
    ]);
    $lock = (new Illuminate\Cache\RedisStore($redis, 'laravel_cache'))->lock('order-7');
    $lock->block(LEASE_SECONDS);
    return $lock;
}

function sessionLock(int $port)
{
    ini_set('redis.session.locking_enabled', '1');
    ini_set('redis.session.lock_expire', (string) LEASE_SECONDS);
    ini_set('redis.session.lock_retries', '-1');
    session_id('k3v9q0m1x7c5t2r8w4n6b0z1ya');
    return session_start([
        'save_handler' => 'redis',
        'save_path' => "tcp://127.0.0.1:$port",
        'use_cookies' => 0,
        'cache_limiter' => '',
    ]);
}

// Not echo: a session cannot start once there has been output.
fwrite(STDOUT, "asking\n");
$lock = ($library . 'Lock')((int) $port);
fwrite(STDOUT, "held\n");
sleep(LEASE_SECONDS);
