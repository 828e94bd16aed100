--- Plays a grid in place, with extmarks over the dominoes that can be seen.

---@class topple.GridTimeline
---@field rows string[]
---@field ticks integer[][]
---@field locks integer[][]

local ARROWS = { "→", "↘", "↓", "↙", "←", "↖", "↑", "↗" }
local LOCKED = 8

local namespace = vim.api.nvim_create_namespace("topple.play")

--- By row and column: the frame in which a domino falls or locks, times 16, plus which way.
---@param timeline topple.GridTimeline
---@return table<integer, table<integer, integer>>
local function fates(timeline)
  local rows = vim.defaulttable(function()
    return {}
  end)
  for frame, falls in ipairs(timeline.ticks) do
    for index = 1, #falls, 3 do
      rows[falls[index]][falls[index + 1]] = frame * 16 + falls[index + 2]
    end
  end
  for _, lock in ipairs(timeline.locks) do
    rows[lock[1]][lock[2]] = (lock[3] + 1) * 16 + LOCKED
  end
  return rows
end

---@param symbol string
---@param fate integer?
---@param frame integer
---@return [string, string]
local function look(symbol, fate, frame)
  if not fate or fate >= (frame + 1) * 16 then
    return { symbol, "ToppleStanding" }
  elseif fate % 16 == LOCKED then
    return { "×", "ToppleLocked" }
  end
  return fate >= frame * 16 and { ARROWS[fate % 16 + 1], "TopplePushed" } or { "#", "ToppleFallen" }
end

---@param buffer integer
---@param timeline topple.GridTimeline
---@return topple.Stage
return function(buffer, timeline)
  local rows = fates(timeline)

  local function clear()
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end

  ---@param frame integer
  local function draw_window(frame)
    local left, width = vim.fn.winsaveview().leftcol, vim.api.nvim_win_get_width(0)
    for row = vim.fn.line("w0") - 1, vim.fn.line("w$") - 1 do
      local line = vim.fn.getline(row + 1)
      for place, symbol in (timeline.rows[row + 1] or ""):sub(left + 1, left + width):gmatch("()(%S)") do
        local column = left + place - 1
        vim.api.nvim_buf_set_extmark(buffer, namespace, row, vim.str_byteindex(line, "utf-32", column, false), {
          virt_text = { look(symbol, rows[row][column], frame) },
          virt_text_pos = "overlay",
        })
      end
    end
  end

  ---@param frame integer
  local function draw(frame)
    clear()
    local tick = math.min(frame, #timeline.ticks) - 1
    vim.api.nvim_echo({ { tick < 0 and "" or ("Tick %d of %d"):format(tick, #timeline.ticks - 1) } }, false, {})
    for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
      vim.api.nvim_win_call(window, function()
        draw_window(frame)
      end)
    end
  end

  return { frames = #timeline.ticks + 1, pace = 140, stays = false, draw = draw, close = clear }
end
