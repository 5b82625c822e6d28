-- Removes the named members of a lock if every one of them is still there, then runs the steps that go with that.
-- KEYS: the lock, then the keys of the steps.
-- ARGV: its type; its marker, which goes with the last holder; the number of members; the members;
--       then for each step "always" or "if-free", its number of words, and the words.
-- Returns nothing if a member is missing. Otherwise 1 if the key is gone or 0 if it is not, then each step's reply.
local key, kind, marker, count = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local members = { unpack(ARGV, 4, 3 + count) }

local function isSet(command)
    return function(member)
        local reply = redis.call(command, key, member)
        return reply and reply ~= 0
    end
end

local function isValue(member)
    return redis.call('GETRANGE', key, 0, #member) == member
end

local queued
local function isQueued(member)
    if not queued then
        queued = {}
        for _, waiter in ipairs(redis.call('LRANGE', key, 0, 999)) do
            queued[waiter] = true
        end
    end
    return queued[member]
end

local storage = ({
    string = { has = isValue },
    list = { has = isQueued },
    hash = { has = isSet('HEXISTS'), size = 'HLEN', remove = 'HDEL' },
    zset = { has = isSet('ZSCORE'), size = 'ZCARD', remove = 'ZREM' },
    set = { has = isSet('SISMEMBER'), size = 'SCARD', remove = 'SREM' },
})[kind]

if redis.call('TYPE', key).ok ~= kind then
    return false
end
for _, member in ipairs(members) do
    if not storage.has(member) then
        return false
    end
end

local free = kind == 'string'
if storage.size then
    local markers = marker ~= '' and storage.has(marker) and 1 or 0
    free = redis.call(storage.size, key) <= count + markers
end
if free then
    redis.call('DEL', key)
elseif storage.remove then
    redis.call(storage.remove, key, unpack(members))
else
    for _, member in ipairs(members) do
        redis.call('LREM', key, 0, member)
    end
end

-- The lock is already gone, so a step that fails is reported instead of ending the script.
local replies = { free and 1 or 0 }
local at = 4 + count
while ARGV[at] do
    local last = at + 1 + tonumber(ARGV[at + 1])
    local due = free or ARGV[at] == 'always'
    replies[#replies + 1] = due and redis.pcall(unpack(ARGV, at + 2, last))
    at = last + 1
end
return replies
