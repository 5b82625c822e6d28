-- Takes a lock when SET NX PX is not enough. Sending it twice does no more than sending it once.
--   KEYS  the lock; then the fence counter, if fenced; then the queue and its waiters' deadlines, if queued
--   ARGV  token; lease in ms or 0; depth of a reentrant lock or 0; 1 if fenced; a waiter's patience in ms or 0
-- A grant returns the fencing token, or 1. A refusal returns minus the ms until it is worth asking again, or 0.
local lock, token, lease, depth, patience = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[5]
local reentrant = depth ~= '0'

local ttl = redis.call('PTTL', lock)
local free = ttl == -2
local mine = not free and
    (reentrant and redis.pcall('HEXISTS', lock, token) == 1 or not reentrant and redis.pcall('GET', lock) == token)

-- A free lock that nobody waits for needs no place in line.
if patience ~= '0' and not mine and (not free or redis.call('EXISTS', KEYS[#KEYS]) == 1) then
    local queue, waiters = KEYS[#KEYS - 1], KEYS[#KEYS]
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    if redis.call('HSET', waiters, token, now + patience) == 1 then
        redis.call('RPUSH', queue, token)
    end
    redis.call('PEXPIRE', queue, patience)
    redis.call('PEXPIRE', waiters, patience)
    while free do
        local head = redis.call('LINDEX', queue, 0)
        if head and head ~= token then
            local deadline = tonumber(redis.call('HGET', waiters, head)) or 0
            if deadline > now then
                return now - deadline
            end
        end
        redis.call('LPOP', queue)
        redis.call('HDEL', waiters, head or token)
        if not head or head == token then
            break
        end
    end
end

if not (free or mine) then
    return -1 - ttl
end

if reentrant then
    redis.call('HSET', lock, token, depth)
else
    redis.call('SET', lock, token)
end
if lease ~= '0' then
    redis.call('PEXPIRE', lock, lease)
end
if ARGV[4] == '1' then
    return mine and tonumber(redis.call('HGET', KEYS[2], 'last')) or redis.call('HINCRBY', KEYS[2], 'last', 1)
end
return 1
