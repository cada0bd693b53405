-- Runs in MAME with every game, and adds two things that it has no setting for.

if _G.cabinet_script_has_run then return end -- a reset runs the script again
_G.cabinet_script_has_run = true

local machine = manager.machine

-- F9 and F10 change the volume by 1 dB.
local function follow_volume_keys()
    local steps, held = { KEYCODE_F9 = -1, KEYCODE_F10 = 1 }, {}
    -- MAME restores the volume that the game last had, in place of the one on its command line.
    machine.sound.attenuation = manager.options.entries.volume:value()
    emu.register_periodic(function()
        for key, step in pairs(steps) do
            local is_held = machine.input:code_pressed(machine.input:code_from_token(key))
            if is_held and not held[key] then
                local level = machine.sound.attenuation + step
                machine.sound.attenuation = math.max(-32, math.min(0, level))
            end
            held[key] = is_held
        end
    end)
end

-- A game can have fewer coin slots than players. A coin for a missing slot goes in the first.
local function share_first_coin_slot()
    local fields, missing, was_held = {}, {}, false
    for _, port in pairs(machine.ioport.ports) do
        for _, field in pairs(port.fields) do fields[field.type] = field end
    end
    local first = fields[machine.ioport:token_to_input_type("COIN1")]
    for slot = 2, 4 do
        local coin = machine.ioport:token_to_input_type("COIN" .. slot)
        if first and not fields[coin] then missing[#missing + 1] = coin end
    end
    emu.register_periodic(function()
        local is_held = false
        for _, coin in ipairs(missing) do
            is_held = is_held or machine.ioport:type_pressed(coin, 0)
        end
        if is_held ~= was_held then first:set_value(is_held and 1 or 0) end
        was_held = is_held
    end)
end

share_first_coin_slot()
follow_volume_keys()
