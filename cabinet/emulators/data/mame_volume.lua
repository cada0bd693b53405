-- MAME has no volume keys. This makes F9 and F10 change the volume by 1 dB.

if _G.cabinet_volume_keys then return end -- a reset runs the script again
_G.cabinet_volume_keys = true

local input, sound = manager.machine.input, manager.machine.sound
local steps, held = { KEYCODE_F9 = -1, KEYCODE_F10 = 1 }, {}

-- MAME restores the volume that the game last had, in place of the one on its command line.
sound.attenuation = manager.options.entries.volume:value()

emu.register_periodic(function()
    for key, step in pairs(steps) do
        local is_held = input:code_pressed(input:code_from_token(key))
        if is_held and not held[key] then
            sound.attenuation = math.max(-32, math.min(0, sound.attenuation + step))
        end
        held[key] = is_held
    end
end)
