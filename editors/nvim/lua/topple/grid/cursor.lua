--- The cursor and the selection, as cells. A cell may lie beyond the end of its line.
local M = {}

--- Counted from 0, in characters.
---@alias topple.Cell { line: integer, column: integer }
---@alias topple.Selection { from: topple.Cell, to: topple.Cell, isBox: boolean }

local BLOCK = vim.keycode("<C-v>")

---@param mark string
---@return topple.Cell
function M.at(mark)
  local _, line, column, beyond = unpack(vim.fn.getcharpos(mark))
  return { line = line - 1, column = column - 1 + beyond }
end

--- Adds lines to the buffer if the cell lies below them.
---@param cell topple.Cell
function M.go_to(cell)
  while vim.fn.line("$") <= cell.line do
    vim.fn.append("$", "")
  end
  local length = vim.fn.strchars(vim.fn.getline(cell.line + 1))
  local inside = math.min(cell.column, length)
  vim.fn.setcursorcharpos({ cell.line + 1, inside + 1, cell.column - inside, cell.column + 1 })
end

--- The visual selection, or else the last one.
---@return topple.Selection
function M.selection()
  if vim.fn.mode():match("^[vV" .. BLOCK .. "]") then
    vim.cmd("normal! \27")
  end
  local mode, from, to = vim.fn.visualmode(), M.at("'<"), M.at("'>")
  if mode == "V" then
    from, to = { line = from.line, column = 0 }, { line = to.line + 1, column = 0 }
  elseif mode == "v" then
    to.column = to.column + 1
  end
  return { from = from, to = to, isBox = mode == BLOCK }
end

---@param selection topple.Selection
function M.select(selection)
  M.go_to(selection.from)
  vim.cmd("normal! " .. BLOCK)
  M.go_to(selection.to)
end

--- Neovim asks for the code actions of a visual block as if nothing were selected.
---@param client vim.lsp.Client
function M.send_blocks(client)
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field, inject-field
  client.request = function(self, method, params, ...)
    if method == "textDocument/codeAction" and vim.fn.mode() == BLOCK then
      local first, last = unpack(vim.fn.sort({ vim.fn.line("v"), vim.fn.line(".") }, "n"))
      local range = { start = { line = first - 1, character = 0 }, ["end"] = { line = last, character = 0 } }
      params = vim.tbl_extend("force", params, { range = range })
    end
    return request(self, method, params, ...)
  end
end

return M
