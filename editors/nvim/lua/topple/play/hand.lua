--- The keys with which disks are moved in the split with the pegs.
local edit = require("topple.grid.edit")
local server = require("topple.server")

local M = {}

M.HELP = "In this window, two keys such as 1 3 move a disk, and u takes a move back."

--- Each peg's key is its number from the left.
---@param buffer integer
---@param labels string[]
---@param change fun(edit: fun()) Makes an edit in the script, and shows what comes of it.
function M.map_keys(buffer, labels, change)
  ---@type integer?
  local lifted

  ---@param key string
  ---@param act fun(from: integer?)
  local function map(key, act)
    vim.keymap.set("n", key, function()
      local from = lifted
      lifted = nil
      server.tell("")
      act(from)
    end, { buffer = buffer, nowait = true })
  end

  for peg, label in ipairs(labels) do
    map(tostring(peg), function(from)
      if not from then
        lifted = peg
        server.tell(("from %s to which peg?"):format(label))
      elseif from ~= peg then
        change(function()
          edit.apply({ kind = "play", from = from - 1, to = peg - 1 })
        end)
      end
    end)
  end
  for key, command in pairs({ u = "silent undo", ["<C-r>"] = "silent redo" }) do
    map(key, function()
      change(function()
        vim.cmd(command)
      end)
    end)
  end
  map("<Esc>", function() end)
end

return M
