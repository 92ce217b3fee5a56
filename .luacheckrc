std = "luajit"
max_line_length = 120
files["bindings/lua/example"] = { std = "+love" }
files["tests/bindings/love_keys.lua"] = { std = "+love" }
