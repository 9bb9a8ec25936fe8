-- Exercises each part of the interpreter. What it prints is the same on every run.
local function show(...) print(string.format(...)) end

local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
show("%d %d %d %s", fib(22), 7 // -2, math.mininteger % -1, math.maxinteger + 1 == math.mininteger)
show("%.14g %a %s %s %x", 2 ^ 0.5, 1 / 3, 1e308 * 10, math.tointeger(2 ^ 53), ~0 >> 4 ~ 0xf0 << 8)
print(tonumber("0x1p-2"), tonumber("z", 36), tonumber("1e"), 3 == 3.0, 2 ^ 63 > math.maxinteger, -7 % 2.5)

math.randomseed(11)
local list = {}
for i = 1, 5000 do list[i] = math.random(100000) end
table.sort(list, function(a, b) return a > b end)
print(table.concat(list, ",", 1, 5), #list, select("#", table.unpack(list, 1, 200)))

print(("hello world from lua"):gsub("(%w+) (%w+)", "%2 %1"))
print(("f(a(b)c)d"):match("%b()"), ("x"):rep(3, "-"), ("%q"):format("a\n\0"), utf8.char(8364):byte(1, -1))
print(string.unpack("<i3 d z", string.pack("<i3 d z", -2, 1.5, "end")))

local Vector = {}
Vector.__index = Vector
Vector.__add = function(a, b) return setmetatable({ x = a.x + b.x }, Vector) end
Vector.__tostring = function(v) return "<" .. v.x .. ">" end
print(setmetatable({ x = 1 }, Vector) + { x = 2.5 })

local squares = coroutine.wrap(function()
  for i = 1, 3 do pcall(coroutine.yield, i * i) end
  error({ code = 7 })
end)
print(squares(), squares(), squares(), select(2, pcall(squares)).code)
print(pcall(function() return #nil end))
print(select(2, pcall(function() local function deep() return 1 + deep() end return deep() end)):match("stack overflow"))

do
  local _ <close> = setmetatable({}, { __close = function() print("closed") end })
end
print(load(string.dump(function(a, ...) return a * select("#", ...) end), "dumped", "b")(6, nil, nil))
print(load("return 1 +"))

for _, mode in ipairs({ "generational", "incremental" }) do
  collectgarbage(mode)
  local weak, finalised = setmetatable({}, { __mode = "v" }), 0
  for i = 1, 20000 do weak[i] = setmetatable({ tostring(i) }, { __gc = function() finalised = finalised + 1 end }) end
  collectgarbage()
  collectgarbage()
  print(mode, next(weak), finalised)
end

local file = io.tmpfile()
file:write("12 0x10 rest\n", 3.5):seek("set")
print(file:read("n", "n", "l", "a"))
print(os.date("!%F %T", 86400 * 365))
