-- Gives KEYS[1] a new lease of ARGV[2] ms if the token ARGV[1] still holds it. ARGV[3] is 1 for a reentrant lock.
-- It never recreates a missing key: someone else may have held the lock in between.
local lock, token, reentrant = KEYS[1], ARGV[1], ARGV[3] == '1'
if reentrant and redis.pcall('HEXISTS', lock, token) == 1 or not reentrant and redis.pcall('GET', lock) == token then
    return redis.call('PEXPIRE', lock, ARGV[2])
end
return 0
