-- nvim --clean --headless -l editors/nvim/tests/run.lua, with `topple` on PATH.
local folder = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h")
local t = dofile(folder .. "/helpers.lua")
vim.env.XDG_CACHE_HOME = vim.fn.tempname()
vim.o.swapfile = false
vim.cmd("filetype plugin on")

-- The server takes the working folder for its project, and the checkout is none.
vim.fn.chdir(t.folder)
dofile(t.root .. "/plugin/topple.lua")

local failures = 0
for _, file in ipairs({ "grids", "drawing", "keys", "jobs", "building", "circuits", "project", "scripts", "plugin" }) do
  local function test(name, body)
    local passed, problem = xpcall(body, debug.traceback)
    io.write(passed and "ok    " or "FAIL  ", name, "\n", passed and "" or problem .. "\n")
    failures = failures + (passed and 0 or 1)
    vim.cmd("Topple stop")
    vim.cmd("silent! %bwipeout!")
  end
  dofile(("%s/%s.lua"):format(folder, file))(test, t)
end
vim.cmd(failures == 0 and "qall!" or "cquit!")
