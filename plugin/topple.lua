-- A plugin manager puts this repository on the runtimepath, but the plugin lies in editors/nvim.
local folder = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h") .. "/editors/nvim"
vim.opt.runtimepath:append(folder)
dofile(folder .. "/ftdetect/topple.lua")
dofile(folder .. "/plugin/topple.lua")
