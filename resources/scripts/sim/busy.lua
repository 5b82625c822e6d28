-- Keeps the server busy for ARGV[1] microseconds, as a long computation would.
local wanted = tonumber(ARGV[1])
if rawget(redis, 'spend') then
    -- Only the virtual world has this: its clock stands still while a script runs.
    redis.spend(wanted)
    return 1
end

local start = redis.call('TIME')
-- Bounded, because some servers freeze TIME during a script too. A call takes at least a quarter of a microsecond.
for _ = 1, wanted * 4 do
    local time = redis.call('TIME')
    if (time[1] - start[1]) * 1000000 + time[2] - start[2] >= wanted then
        break
    end
end
return 1
