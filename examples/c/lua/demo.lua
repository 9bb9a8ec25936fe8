-- Coroutines, errors, files, strings, dates and the collector.
local primes = coroutine.wrap(function()
  local found = {}
  for n = 2, math.huge do
    local is_prime = true
    for _, p in ipairs(found) do is_prime = is_prime and n % p ~= 0 end
    if is_prime then found[#found + 1] = n; coroutine.yield(n) end
  end
end)

local log = assert(io.open("primes.txt", "w"))
for at = 1, 25 do log:write(at, " ", primes(), "\n") end
log:close()

local sum = 0
for line in io.lines("primes.txt") do sum = sum + tonumber(line:match("%d+$")) end
print(_VERSION, "the primes below 100 add up to", sum)
print(os.remove("primes.txt"), (io.open("primes.txt")))

print(pcall(error, { code = 7 }) == false, select(2, pcall(string.rep)))
print(("%.6f %5d %s"):format(math.sin(1) * 2 ^ 0.5, 42, math.maxinteger), 1 / 4)
print(os.date("!%Y-%m-%d %H:%M", 1700000000))

for round = 1, 2000 do local _ = { round, tostring(round):rep(20) } end
collectgarbage()
print(collectgarbage("count") < 64)
