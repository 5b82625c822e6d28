-- Locks, changes the data and releases in one atomic call.
--   KEYS  the lock; the data
--   ARGV  token; lease in ms or 0; 1 to release; the initial value; the change;
--         then, if idempotent, client and operation number
-- Returns 0 if the lock is taken, 1 if this operation has been applied before, {value, version} after a write, and an
-- empty list if there was nothing to write.
local lock, data, change, client = KEYS[1], KEYS[2], tonumber(ARGV[5]), ARGV[6]
if client and tonumber(redis.call('HGET', data, client) or 0) >= tonumber(ARGV[7]) then
    return 1
end
if not redis.call('SET', lock, ARGV[1], 'NX') then
    return 0
end
if ARGV[2] ~= '0' then
    redis.call('PEXPIRE', lock, ARGV[2])
end

local result = {}
if change ~= 0 then
    local value = (redis.call('HGET', data, 'value') or ARGV[4]) + change
    if value >= 0 then
        redis.call('HSET', data, 'value', value)
        if client then
            redis.call('HSET', data, client, ARGV[7])
        end
        result = {value, redis.call('HINCRBY', data, 'version', 1)}
    end
end

if ARGV[3] == '1' then
    redis.call('DEL', lock)
end
return result
