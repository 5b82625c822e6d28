-- Frees a lock, or a place in its queue, and tells whoever is next. Sending it twice does no more than sending it once.
--   KEYS  the lock; then the queue and its waiters' deadlines, if queued
--   ARGV  token; depth of a reentrant lock or 0; channel
-- Returns 1 if the lock was freed, 2 if an outer hold remains, and 0 if it was not this token's.
local lock, queue, waiters, token, depth = KEYS[1], KEYS[2], KEYS[3], ARGV[1], tonumber(ARGV[2])
local mine = depth > 0 and redis.pcall('HEXISTS', lock, token) == 1 or depth == 0 and redis.pcall('GET', lock) == token

if mine and depth > 1 then
    redis.call('HSET', lock, token, depth - 1)
    return 2
end

if mine then
    redis.call('DEL', lock)
elseif queue and redis.call('HDEL', waiters, token) == 1 then
    redis.call('LREM', queue, 1, token)
end

if queue then
    local head = redis.call('LINDEX', queue, 0)
    if head and (mine or redis.call('EXISTS', lock) == 0) then
        redis.call('PUBLISH', ARGV[3], head)
    end
elseif mine then
    redis.call('PUBLISH', ARGV[3], '0')
end
return mine and 1 or 0
