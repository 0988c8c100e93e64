-- bullets.c, with one array for each field, which is Lua's fastest layout.
local BULLETS <const> = 2048
local STEPS <const> = 10
local WIDTH <const> = 320 << 8
local HEIGHT <const> = 224 << 8

---@type integer[], integer[], integer[], integer[]
local all_x, all_y, all_dx, all_dy = {}, {}, {}, {}
---@type integer[], integer[], integer[]
local sprite_x, sprite_y, sprite_image = {}, {}, {}
local state, rounds = 0, 0

---@return integer
local function random_word()
    state = (state * 1664525 + 1013904223) & 0xffffffff
    return state >> 8
end

---@param ship_x integer
---@param ship_y integer
---@param image integer
---@return integer hits
local function step(ship_x, ship_y, image)
    local xs, ys, dxs, dys = all_x, all_y, all_dx, all_dy
    local out_x, out_y, out_image = sprite_x, sprite_y, sprite_image
    local hits = 0
    for i = 1, BULLETS do
        local x, y = xs[i] + dxs[i], ys[i] + dys[i]
        if x < 0 then x = x + WIDTH elseif x >= WIDTH then x = x - WIDTH end
        if y < 0 then y = y + HEIGHT elseif y >= HEIGHT then y = y - HEIGHT end
        xs[i], ys[i] = x, y
        x, y = x >> 8, y >> 8
        local across, down = x - ship_x, y - ship_y
        if across * across + down * down < 64 then hits = hits + 1 end
        out_x[i], out_y[i], out_image[i] = x, y, image
    end
    return hits
end

for i = 1, BULLETS do
    all_x[i] = random_word() % WIDTH
    all_y[i] = random_word() % HEIGHT
    all_dx[i] = random_word() % 1024 - 512
    all_dy[i] = random_word() % 1024 - 512
end

---@return integer checksum
return function()
    rounds = rounds + 1
    local sum = 0
    for i = 0, STEPS - 1 do sum = sum + step(100 + i, rounds % 200, rounds) end
    local i = rounds % BULLETS + 1
    return sum + sprite_x[i] + sprite_y[i] + sprite_image[i]
end
