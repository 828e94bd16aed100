--- Edits of a grid as a plane. The server works each one out.
local cursor = require("topple.grid.cursor")
local server = require("topple.server")

local M = {}

M.STAMPS = { "and", "or", "xor", "not", "fork", "crossing", "delay" }
M.STEPS = { left = { 0, -1 }, right = { 0, 1 }, up = { -1, 0 }, down = { 1, 0 } }

--- As one undo step. Gives nothing if it cannot be done, and says why.
---@param operation table
---@return { stroke: topple.Cell[] }?
function M.apply(operation)
  local edited, client = server.wait_for("topple/edit", { operation = operation })
  if not edited or not client then
    return nil
  end
  -- Setting this option starts a new undo step.
  vim.go.undolevels = vim.go.undolevels
  local cell = cursor.at(".")
  vim.lsp.util.apply_text_edits(edited.edits, vim.api.nvim_get_current_buf(), client.offset_encoding)
  if type(edited.selection) == "table" then
    cursor.select(edited.selection)
  else
    cursor.go_to(cell)
  end
  return edited
end

---@param kind "move"|"copy"
---@param direction string
function M.shift(kind, direction)
  local selection, step = cursor.selection(), M.STEPS[direction]
  M.apply({ kind = kind, selection = selection, down = step[1], right = step[2] })
end

---@param name string
function M.transform(name)
  M.apply({ kind = "transform", selection = cursor.selection(), name = name })
end

---@param name string
function M.stamp(name)
  M.apply({ kind = "stamp", at = cursor.at("."), name = name })
end

--- The first call marks where the route starts, and the second lays it.
---@param ticks integer?
function M.route(ticks)
  local from, here = vim.b.topple_route_start, cursor.at(".")
  vim.b.topple_route_start = not from and here or nil
  if from then
    M.apply({ kind = "route", from = from, to = here, ticks = ticks })
  else
    vim.notify("Topple: now go to the domino that should fall, and route again")
  end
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
