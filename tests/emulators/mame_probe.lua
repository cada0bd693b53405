-- A MAME plug-in that keeps a file up to date with the inputs that the game sees, and the volume.

local function report()
    local machine, lines = manager.machine, {}
    if not machine or machine.time.seconds < 1 then return end
    for _, port in pairs(machine.ioport.ports) do
        for _, field in pairs(port.fields) do
            local is_input = field.type_class == "controller" or field.type_class == "misc"
            local token = machine.ioport:input_type_to_token(field.type, field.player)
            local is_named = token:match("^P%d_") or token:match("^%u+%d$")
            if is_input and is_named and (port:read() ~ field.defvalue) & field.mask ~= 0 then
                lines[#lines + 1] = token
            end
        end
    end
    local path = os.getenv("HOME") .. "/probe.txt"
    local file = io.open(path .. ".new", "w")
    file:write(machine.sound.attenuation, " ", table.concat(lines, " "))
    file:close()
    os.rename(path .. ".new", path)
end

return { name = "probe", startplugin = function() emu.register_periodic(report) end }
