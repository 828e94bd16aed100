--- The draw mode: keys that lay a chain, mapped in one buffer until Escape.
local cursor = require("topple.grid.cursor")
local edit = require("topple.grid.edit")
local server = require("topple.server")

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

--- Where the cursor was before a step, the stroke of then, and whether the step changed the text.
---@alias topple.Step { cell: topple.Cell, stroke: topple.Cell[], has_edited: boolean }

---@class topple.Pen
---@field stroke topple.Cell[]
---@field steps topple.Step[]
---@field tick integer The buffer's `changedtick` after the mode's own last step.
---@field keys [string, string][] The modes and keys that it has mapped.
---@field hidden table[] The buffer's own mappings of those keys.

---@type table<integer, topple.Pen>
local pens = {}

local function show_mode()
  local cell = cursor.cell()
  vim.api.nvim_buf_clear_namespace(0, namespace, 0, -1)
  vim.api.nvim_buf_set_extmark(0, namespace, vim.fn.line(".") - 1, 0, {
    virt_text = { { ("-- DRAW %d:%d -- Esc leaves"):format(cell.line + 1, cell.column + 1), "ModeMsg" } },
    virt_text_pos = "right_align",
  })
end

---@param down integer
---@param right integer
---@return topple.Cell
local function beside(down, right)
  local cell = cursor.cell()
  return { line = cell.line + down, column = cell.column + right }
end

---@param down integer
---@param right integer
local function go(down, right)
  local cell = beside(down, right)
  cursor.go_to({ line = math.max(cell.line, 0), column = math.max(cell.column, 0) })
end

--- Once anything else has changed the text, an undo would no longer take back a step of the mode.
---@param pen topple.Pen
local function forget_if_edited(pen)
  if pen.tick ~= vim.b.changedtick then
    pen.stroke, pen.steps, pen.tick = {}, {}, vim.b.changedtick
  end
end

---@param pen topple.Pen
---@param operation table
---@param next_cell topple.Cell
---@return boolean is_refused
local function take_step(pen, operation, next_cell)
  local cell = cursor.cell()
  local edited = edit.apply(operation)
  if edited then
    table.insert(pen.steps, { cell = cell, stroke = pen.stroke, has_edited = pen.tick ~= vim.b.changedtick })
    pen.stroke, pen.tick = edited.stroke, vim.b.changedtick
    cursor.go_to(next_cell)
  end
  return not edited
end

---@param pen topple.Pen
---@param next_cell topple.Cell
---@return boolean is_refused
local function lay(pen, next_cell)
  local cell = cursor.cell()
  if vim.deep_equal(pen.stroke[#pen.stroke], cell) then
    return take_step(pen, { kind = "draw", stroke = pen.stroke, path = { next_cell } }, next_cell)
  end
  return take_step(pen, { kind = "draw", stroke = {}, path = { cell, next_cell } }, next_cell)
end

---@param pen topple.Pen
---@return boolean is_refused
local function take_back(pen)
  local step = table.remove(pen.steps)
  if not step then
    server.warn("the last change was no step of the draw mode; <Esc>u takes it back")
    return true
  elseif step.has_edited then
    vim.cmd("silent undo")
  end
  pen.stroke, pen.tick = step.stroke, vim.b.changedtick
  cursor.go_to(step.cell)
  return false
end

---@param pen topple.Pen
---@param text string
---@return boolean is_refused
local function paste(pen, text)
  forget_if_edited(pen)
  return take_step(pen, { kind = "put", at = cursor.cell(), text = text }, cursor.cell())
end

--- Makes a paste from the terminal overwrite in the buffers that are drawn in.
local function take_over_pasting()
  local insert, chunks = vim.paste, {}
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.paste = function(lines, phase)
    local pen = pens[vim.api.nvim_get_current_buf()]
    if not pen or vim.fn.mode() ~= "n" then
      return insert(lines, phase)
    end
    table.insert(chunks, table.concat(lines, "\n"))
    if phase == -1 or phase == 3 then
      paste(pen, table.concat(chunks))
      chunks = {}
    end
    return true
  end
end

local has_taken_over_pasting = false

---@param buffer integer
local function leave(buffer)
  local pen = pens[buffer]
  pens[buffer] = nil
  vim.api.nvim_del_augroup_by_name("topple.draw." .. buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, key in ipairs(pen.keys) do
    pcall(vim.keymap.del, key[1], key[2], { buffer = buffer })
  end
  vim.api.nvim_buf_call(buffer, function()
    for _, mapping in ipairs(pen.hidden) do
      vim.fn.mapset(mapping)
    end
  end)
end

local function enter()
  local buffer = vim.api.nvim_get_current_buf()
  ---@type topple.Pen
  local pen = { stroke = {}, steps = {}, tick = vim.b.changedtick, keys = {}, hidden = {} }
  pens[buffer] = pen
  if not has_taken_over_pasting then
    has_taken_over_pasting = true
    take_over_pasting()
  end
  local group = vim.api.nvim_create_augroup("topple.draw." .. buffer, {})
  vim.api.nvim_create_autocmd("CursorMoved", { group = group, buffer = buffer, callback = show_mode })
  vim.api.nvim_create_autocmd("BufUnload", {
    group = group,
    buffer = buffer,
    callback = function()
      leave(buffer)
    end,
  })

  --- A count repeats the action, until that says that it was refused.
  ---@param mode string
  ---@param key string
  ---@param action fun(): boolean?
  local function map(mode, key, action)
    local own = vim.fn.maparg(key, mode, false, true)
    if own.buffer == 1 then
      table.insert(pen.hidden, own)
    end
    table.insert(pen.keys, { mode, key })
    vim.keymap.set(mode, key, function()
      forget_if_edited(pen)
      for _ = 1, vim.v.count1 do
        if action() or not pens[buffer] then
          break
        end
      end
      return pens[buffer] and show_mode()
    end, { buffer = buffer, nowait = true })
  end

  for _, direction in ipairs(DIRECTIONS) do
    for _, name in ipairs({ direction[1], direction[2] }) do
      map("n", name, function()
        return lay(pen, beside(direction[3], direction[4]))
      end)
    end
  end
  for key, direction in pairs(MOVES) do
    map("n", key, function()
      go(unpack(edit.STEPS[direction]))
    end)
    map("x", key, function()
      edit.shift("move", direction)
    end)
  end
  for glyph in TYPED:gmatch(".") do
    map("n", vim.fn.keytrans(glyph), function()
      local next_cell = beside(0, glyph:match("%a") and 0 or 1)
      return take_step(pen, { kind = "put", at = cursor.cell(), text = glyph }, next_cell)
    end)
  end
  for _, key in ipairs({ "p", "P" }) do
    map("n", key, function()
      return paste(pen, vim.fn.getreg(vim.v.register) --[[@as string]])
    end)
  end
  map("n", "<CR>", function()
    go(1, 0)
  end)
  map("n", "<Tab>", function()
    go(0, 1)
  end)
  map("n", "<Del>", function()
    return take_step(pen, { kind = "erase", cells = { cursor.cell() } }, cursor.cell())
  end)
  map("n", "<BS>", function()
    return take_back(pen)
  end)
  map("n", "<Esc>", function()
    leave(buffer)
  end)
  show_mode()
end

function M.toggle()
  local buffer = vim.api.nvim_get_current_buf()
  if pens[buffer] then
    leave(buffer)
  elseif vim.bo.filetype == "domino" then
    enter()
  else
    server.warn("only a grid can be drawn in")
  end
end

return M
