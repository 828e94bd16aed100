--- The draw mode: keys that lay a chain, mapped in one buffer until Escape.
local cursor = require("topple.grid.cursor")
local edit = require("topple.grid.edit")

local M = {}

local namespace = vim.api.nvim_create_namespace("topple.draw")

--- Two keys for each direction, and its rows down and columns to the right.
---@type [string, string, integer, integer][]
local DIRECTIONS = {
  { "h", "<Left>", 0, -1 },
  { "l", "<Right>", 0, 1 },
  { "k", "<Up>", -1, 0 },
  { "j", "<Down>", 1, 0 },
  { "y", "<Home>", -1, -1 },
  { "u", "<PageUp>", -1, 1 },
  { "b", "<End>", 1, -1 },
  { "n", "<PageDown>", 1, 1 },
}
local MOVES = { H = "left", L = "right", K = "up", J = "down" }
local TYPED = "|/-\\ QWEADZXCqweadzxc"

--- Where the cursor was before a step, with the stroke and the undo state of then.
---@alias topple.Step { cell: topple.Cell, stroke: topple.Cell[], undo: integer }
---@alias topple.Pen { stroke: topple.Cell[], steps: topple.Step[], keys: [string, string][] }

---@type table<integer, topple.Pen>
local pens = {}

local function show_mode()
  vim.api.nvim_buf_clear_namespace(0, namespace, 0, -1)
  vim.api.nvim_buf_set_extmark(0, namespace, vim.fn.line(".") - 1, 0, {
    virt_text = { { "-- DRAW -- Esc leaves", "ModeMsg" } },
    virt_text_pos = "right_align",
  })
end

---@param down integer
---@param right integer
---@return topple.Cell
local function beside(down, right)
  local cell = cursor.at(".")
  return { line = math.max(cell.line + down, 0), column = math.max(cell.column + right, 0) }
end

---@param pen topple.Pen
---@param operation table
---@param next_cell topple.Cell
local function take_step(pen, operation, next_cell)
  local step = { cell = cursor.at("."), stroke = pen.stroke, undo = vim.fn.changenr() }
  local edited = edit.apply(operation)
  if edited then
    table.insert(pen.steps, step)
    pen.stroke = edited.stroke
    cursor.go_to(next_cell)
  end
end

---@param pen topple.Pen
---@param next_cell topple.Cell
local function lay(pen, next_cell)
  local cell = cursor.at(".")
  if vim.deep_equal(pen.stroke[#pen.stroke], cell) then
    take_step(pen, { kind = "draw", stroke = pen.stroke, path = { next_cell } }, next_cell)
  else
    take_step(pen, { kind = "draw", stroke = {}, path = { cell, next_cell } }, next_cell)
  end
end

---@param pen topple.Pen
local function take_back(pen)
  local step = table.remove(pen.steps)
  if step then
    vim.cmd("silent undo " .. step.undo)
    pen.stroke = step.stroke
    cursor.go_to(step.cell)
  end
end

function M.leave()
  local buffer = vim.api.nvim_get_current_buf()
  for _, key in ipairs(pens[buffer].keys) do
    pcall(vim.keymap.del, key[1], key[2], { buffer = buffer })
  end
  pens[buffer] = nil
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

local function enter()
  local buffer, pen = vim.api.nvim_get_current_buf(), { stroke = {}, steps = {}, keys = {} }
  pens[buffer] = pen
  ---@param mode string
  ---@param key string
  ---@param action fun()
  local function map(mode, key, action)
    table.insert(pen.keys, { mode, key })
    vim.keymap.set(mode, key, function()
      for _ = 1, vim.v.count1 do
        action()
      end
      return pens[buffer] and show_mode()
    end, { buffer = buffer, nowait = true })
  end

  for _, direction in ipairs(DIRECTIONS) do
    for _, name in ipairs({ direction[1], direction[2] }) do
      map("n", name, function()
        lay(pen, beside(direction[3], direction[4]))
      end)
    end
  end
  for key, direction in pairs(MOVES) do
    map("n", key, function()
      cursor.go_to(beside(unpack(edit.STEPS[direction])))
    end)
    map("x", key, function()
      edit.shift("move", direction)
    end)
  end
  for glyph in TYPED:gmatch(".") do
    map("n", vim.fn.keytrans(glyph), function()
      take_step(pen, { kind = "put", at = cursor.at("."), text = glyph }, beside(0, glyph:match("%a") and 0 or 1))
    end)
  end
  map("n", "<CR>", function()
    cursor.go_to(beside(1, 0))
  end)
  map("n", "<BS>", function()
    take_back(pen)
  end)
  map("n", "<Esc>", M.leave)
  show_mode()
end

function M.toggle()
  if pens[vim.api.nvim_get_current_buf()] then
    M.leave()
  elseif vim.bo.filetype == "domino" then
    enter()
  else
    require("topple.server").warn("only a grid can be drawn in")
  end
end

return M
