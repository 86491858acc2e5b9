-- Runs one batch (see base.py). Operation i has the key KEYS[i], and its verb and two arguments in ARGV.
-- Returns a result for each operation, or nil if an expectation fails.
--
-- Redis rolls nothing back, so nothing may fail after the first write. Expectations come first, and a full or
-- read-only Redis refuses a script's first write or none.
local call, results = redis.call, {}
for i, key in ipairs(KEYS) do
  local verb, first, second, result = ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i], false
  if verb == 'get' then
    result = call('GET', key)
  elseif verb == 'expect' then
    if (call('GET', key) or '') ~= first then return false end
  elseif verb == 'tail' then
    result = call('LRANGE', key, first ~= '' and call('LPOS', key, first, 'RANK', -1) or 0, -1)
  elseif verb == 'since' then
    local start = first == '' and 0 or call('LPOS', key, first, 'RANK', -1)
    result = start and call('LRANGE', key, start, -1) or {}
  elseif verb == 'push' then
    call('RPUSH', key, first)
  elseif verb == 'put' then
    if second == '0' then call('SET', key, first) else call('SET', key, first, 'EX', second) end
  elseif verb == 'append' then
    result = call('RPUSH', key, first)
  elseif verb == 'count' then
    result = call('INCR', key)
    if result == 1 then call('EXPIRE', key, second) end
  elseif verb == 'add' then
    call('ZADD', key, 0, first)
  elseif verb == 'drop' then
    call('ZREM', key, first)
  elseif verb == 'page' then
    result = call('ZRANGEBYLEX', key, '(' .. first, '+', 'LIMIT', 0, second)
  elseif verb == 'delete' then
    call('UNLINK', key)
  elseif verb == 'remove' then
    call('LREM', key, call('LINDEX', key, 0) == first and 1 or -1, first)
  elseif verb == 'lifetime' then
    result = math.ceil(math.max(call('PTTL', key), 0) / 1000)
  elseif verb == 'squash' then
    local position = call('LPOS', key, first)
    if position then
      call('LSET', key, position, second)
      call('LTRIM', key, position, -1)
    end
  end
  results[i] = result
end
return results
