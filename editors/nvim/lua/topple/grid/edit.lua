--- Edits of a grid as a plane. The server works each one out.
local cursor = require("topple.grid.cursor")
local server = require("topple.server")

local M = {}

local namespace = vim.api.nvim_create_namespace("topple.route")

M.STAMPS = { "and", "or", "xor", "not", "fork", "crossing", "delay" }
M.STEPS = { left = { 0, -1 }, right = { 0, 1 }, up = { -1, 0 }, down = { 1, 0 } }

--- As one undo step. Gives nothing if it cannot be done, and says why.
---@param operation table
---@return { stroke: topple.Cell[] }?
function M.apply(operation)
  if not vim.bo.modifiable and operation.kind ~= "select" then
    return server.warn("this buffer cannot be changed, since 'modifiable' is off")
  end
  local edited, client = server.wait_for("topple/edit", { operation = operation })
  if type(edited) ~= "table" or not client then
    return nil
  end
  server.tell("")
  -- Setting this option starts a new undo step.
  vim.go.undolevels = vim.go.undolevels
  local cell = cursor.cell()
  for _, edit in ipairs(edited.edits) do
    -- Below the last line, Neovim would take the last line end for the start of one more line.
    if edit.range.start.line >= vim.api.nvim_buf_line_count(0) then
      edit.newText = edit.newText:gsub("\r?\n$", "")
    end
  end
  vim.lsp.util.apply_text_edits(edited.edits, vim.api.nvim_get_current_buf(), client.offset_encoding)
  if type(edited.selection) == "table" then
    cursor.select(edited.selection)
  else
    -- A new `@inputs` line moves the cursor down with its row, which is as it should be.
    cursor.go_to((operation.kind == "switch" or operation.kind == "inputs") and cursor.cell() or cell)
  end
  return edited
end

---@param operation table
---@param selection topple.Selection? The visual one, unless this is given.
local function apply_to_selection(operation, selection)
  operation.selection = selection or cursor.selection()
  if not operation.selection then
    return server.warn("select some dominoes first; `:Topple select` takes a whole gate")
  end
  -- A selection that could not go one way can still go another.
  if not M.apply(operation) and operation.selection.isBox then
    vim.cmd("normal! gv")
  end
end

---@param kind "move"|"copy"
---@param direction string
---@param selection topple.Selection?
function M.shift(kind, direction, selection)
  local step = M.STEPS[direction]
  apply_to_selection({ kind = kind, down = step[1], right = step[2] }, selection)
end

---@param name string
---@param selection topple.Selection?
function M.transform(name, selection)
  apply_to_selection({ kind = "transform", name = name }, selection)
end

---@param name string
function M.stamp(name)
  M.apply({ kind = "stamp", at = cursor.cell(), name = name })
end

---@param buffer integer
local function drop_route_start(buffer)
  vim.on_key(nil, namespace)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  end
end

--- The first call marks where the route starts, and the second lays it. The mark follows edits.
---@param ticks integer?
function M.route(ticks)
  local mark, here = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {})[1], cursor.cell()
  local buffer = vim.api.nvim_get_current_buf()
  if mark then
    local column = vim.fn.strchars(vim.fn.getline(mark[2] + 1):sub(1, mark[3]))
    local is_laid = M.apply({ kind = "route", from = { line = mark[2], column = column }, to = here, ticks = ticks })
    -- If a number of ticks is refused, the start stays for the next try.
    if is_laid or not ticks then
      drop_route_start(buffer)
    end
    return
  end
  local line = vim.fn.getline(here.line + 1)
  if not vim.fn.strcharpart(line, here.column, 1):match("%S") then
    return server.warn("there is no domino here to start a route from")
  end
  local byte = vim.fn.byteidx(line, here.column)
  vim.api.nvim_buf_set_extmark(0, namespace, here.line, byte, { end_col = byte + 1, hl_group = "Search" })
  vim.on_key(function(_, typed)
    if typed == vim.keycode("<Esc>") and vim.fn.mode() == "n" then
      drop_route_start(buffer)
    end
  end, namespace)
  server.tell("now go to the domino that should fall, and route again; <Esc> drops the start")
end

---@param is_forwards boolean
function M.follow(is_forwards)
  local client = server.client(vim.api.nvim_get_current_buf())
  local encoding = client and client.offset_encoding or "utf-16"
  local params = vim.lsp.util.make_position_params(0, encoding)
  local stop = server.wait_for("topple/follow", { position = params.position, isForwards = is_forwards })
  if stop then
    vim.cmd("normal! m'")
    vim.fn.cursor(stop.line + 1, vim.str_byteindex(vim.fn.getline(stop.line + 1), encoding, stop.character) + 1)
  end
end

return M
