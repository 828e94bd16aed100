-- nvim --clean --headless -l editors/nvim/tests/latency.lua CIRCUIT, with `topple` on PATH.
-- Prints the median time from a key to the hint that shows its effect.
local folder = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h")
local t = dofile(folder .. "/helpers.lua")
vim.o.swapfile = false
vim.opt.runtimepath:append(t.root .. "/editors/nvim")
vim.cmd("filetype plugin on | runtime ftdetect/topple.lua | runtime plugin/topple.lua")

local ROUNDS, LINE, COLUMN = 21, 9, 3

local circuit = table.concat(vim.fn.readfile(arg[1]), "\n"):gsub("/", "C", 1):gsub("\n|", "\nD")
t.open("circuit.dom", circuit)
t.expect_hint(LINE, "│###")
vim.fn.cursor(LINE, COLUMN)

local function hint()
  vim.cmd("redraw")
  return t.drawn("nvim.lsp.inlayhint")[LINE]
end

local times = {}
for round = 1, ROUNDS do
  vim.wait(400)
  local before, start = hint(), vim.uv.hrtime()
  vim.cmd("normal! r" .. (round % 2 == 1 and "-" or "|"))
  assert(vim.wait(10000, function()
    local now = hint()
    return now ~= nil and now ~= before
  end, 1))
  table.insert(times, (vim.uv.hrtime() - start) / 1e6)
end
table.sort(times)
io.write(("From the key to the hint: %.0f ms\n"):format(times[(ROUNDS + 1) / 2]))
vim.cmd("qall!")
