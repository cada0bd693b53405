-- Does what MAME has no setting for. This is a plug-in and not an autoboot script,
-- since 0.251 can crash as it quits after running one of those.

local VOLUME_STEPS_DB = { KEYCODE_F9 = -1, KEYCODE_F10 = 1 }
local MUTE_DB = -32

local has_started, was_held, video = false, {}, nil
local first_slot, missing_slots = nil, {}

local function has_changed(name, is_held)
    local before = was_held[name] or false
    was_held[name] = is_held
    return is_held ~= before
end

local function follow_volume_keys(machine)
    for key, step in pairs(VOLUME_STEPS_DB) do
        local is_held = machine.input:code_pressed(machine.input:code_from_token(key))
        if has_changed(key, is_held) and is_held then
            local level = machine.sound.attenuation + step
            machine.sound.attenuation = math.max(MUTE_DB, math.min(0, level))
        end
    end
end

-- A game can have fewer coin slots than players. A coin for a missing slot goes in the first.
local function follow_missing_slots(machine)
    local is_held = false
    for _, slot in ipairs(missing_slots) do
        is_held = is_held or machine.ioport:type_pressed(slot, 0)
    end
    if has_changed("coin", is_held) then
        machine.ioport.ports[first_slot.port]:field(first_slot.mask):set_value(is_held and 1 or 0)
    end
end

local function find_slots(machine)
    local inputs = {}
    for tag, port in pairs(machine.ioport.ports) do
        for _, field in pairs(port.fields) do
            inputs[field.type] = { port = tag, mask = field.mask }
        end
    end
    first_slot, missing_slots = inputs[machine.ioport:token_to_input_type("COIN1")], {}
    for number = 2, 4 do
        local slot = machine.ioport:token_to_input_type("COIN" .. number)
        if first_slot and not inputs[slot] then missing_slots[#missing_slots + 1] = slot end
    end
end

-- A warning screen waits for a press, and would take the first coin as one. MAME shows none
-- with `-video none`. It has opened its window by now, so the option affects nothing else.
local function skip_warnings()
    video = manager.options.entries.video:value()
    manager.options.entries.video:value("none")
end

-- MAME ignores SIGTERM, and under `cabinet play` the cabinet has no keyboard to press ESC on.
local function follow_quit_file(machine)
    local file = io.open("quit")
    if file then
        file:close()
        machine:exit()
    end
end

local function on_reset()
    manager.options.entries.video:value(video)
    find_slots(manager.machine)
    if not has_started then
        -- MAME restores the volume that the game last had, in place of the one in its flags.
        manager.machine.sound.attenuation = manager.options.entries.volume:value()
    end
    has_started = true
end

local function on_frame()
    if has_started then
        follow_volume_keys(manager.machine)
        follow_missing_slots(manager.machine)
        follow_quit_file(manager.machine)
    end
end

return {
    name = "cabinet",
    startplugin = function()
        emu.register_before_load_settings(skip_warnings)
        emu.register_prestart(on_reset)
        emu.register_periodic(on_frame)
    end,
}
