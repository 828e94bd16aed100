--- The cursor and the selection, as cells. A cell may lie beyond the end of its line.
local M = {}

--- Counted from 0, in characters.
---@alias topple.Cell { line: integer, column: integer }
---@alias topple.Selection { from: topple.Cell, to: topple.Cell, isBox: boolean }

local BLOCK = vim.keycode("<C-v>")

local namespace = vim.api.nvim_create_namespace("topple.cursor")

--- The real cursor cannot go below the last line. It then waits at `real`, and a mark shows the cell.
---@type { buffer: integer, real: topple.Cell, cell: topple.Cell }?
local below

---@param mark string
---@return topple.Cell
local function cell_of(mark)
  local _, line, column, beyond = unpack(vim.fn.getcharpos(mark))
  return { line = line - 1, column = column - 1 + beyond }
end

--- Forgets a cell below the text once the cursor has gone elsewhere.
function M.follow()
  if below and not (below.buffer == vim.api.nvim_get_current_buf() and vim.deep_equal(below.real, cell_of("."))) then
    pcall(vim.api.nvim_buf_clear_namespace, below.buffer, namespace, 0, -1)
    below = nil
  end
end

---@return topple.Cell
function M.cell()
  M.follow()
  return below and below.cell or cell_of(".")
end

--- It changes no text, so it adds no undo step.
---@param cell topple.Cell
function M.go_to(cell)
  local line = math.min(cell.line, vim.fn.line("$") - 1)
  local inside = math.min(cell.column, vim.fn.strchars(vim.fn.getline(line + 1)))
  vim.fn.setcursorcharpos({ line + 1, inside + 1, cell.column - inside, cell.column + 1 })
  vim.api.nvim_buf_clear_namespace(0, namespace, 0, -1)
  below = line < cell.line and { buffer = vim.api.nvim_get_current_buf(), real = cell_of("."), cell = cell } or nil
  if below then
    local lines = vim.fn["repeat"]({ { { "" } } }, cell.line - line - 1)
    table.insert(lines, { { (" "):rep(cell.column) }, { " ", "TermCursor" } })
    vim.api.nvim_buf_set_extmark(0, namespace, line, 0, { virt_lines = lines, virt_lines_overflow = "scroll" })
  end
end

---@param first integer
---@param last integer
---@return topple.Selection
function M.lines(first, last)
  return { from = { line = first - 1, column = 0 }, to = { line = last, column = 0 }, isBox = false }
end

--- The visual selection, or else the last one, if there has been one.
---@return topple.Selection?
function M.selection()
  if not vim.fn.mode():match("^[vV" .. BLOCK .. "]") then
    if vim.fn.line("'<") == 0 or vim.fn.line("'<") > vim.fn.line("$") then
      return nil
    end
    vim.cmd("normal! gv")
  end
  local mode, reaches_ends = vim.fn.mode(), vim.fn.winsaveview().curswant == vim.v.maxcol
  local from, to = cell_of("v"), cell_of(".")
  vim.cmd("normal! \27")
  if to.line < from.line or (to.line == from.line and to.column < from.column) then
    from, to = to, from
  end
  local is_exclusive = vim.o.selection == "exclusive"
  if mode == "V" then
    return M.lines(from.line + 1, to.line + 1)
  elseif mode == "v" then
    to.column = to.column + (is_exclusive and not vim.deep_equal(from, to) and 0 or 1)
  elseif reaches_ends then
    from.column, to.column = math.min(from.column, to.column), 0
    for _, line in ipairs(vim.api.nvim_buf_get_lines(0, from.line, to.line + 1, false)) do
      to.column = math.max(to.column, from.column, vim.fn.strchars(line) - 1)
    end
  elseif is_exclusive and from.column < to.column then
    to.column = to.column - 1
  end
  return { from = from, to = to, isBox = mode == BLOCK }
end

---@param box topple.Selection
function M.select(box)
  local is_end_left_out = vim.o.selection == "exclusive" and box.from.column < box.to.column
  M.go_to(box.from)
  vim.cmd("normal! " .. BLOCK)
  M.go_to({ line = box.to.line, column = box.to.column + (is_end_left_out and 1 or 0) })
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
