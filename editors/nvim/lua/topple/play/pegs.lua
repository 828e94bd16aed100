--- Plays a Hanoi script in a split, and marks each move's line in the source.

---@class topple.PegsTimeline
---@field pegs string[]
---@field disks integer
---@field start integer[][]
---@field goal integer[][]
---@field numbers integer[]
---@field moves string
---@field lines integer[][]
---@field summary string
---@field phases string|vim.NIL
---@field doomed integer|vim.NIL

local hand = require("topple.play.hand")

local namespace = vim.api.nvim_create_namespace("topple.play")

---@param text string
---@param width integer
---@return string
local function centred(text, width)
  local room = math.max(0, width - vim.fn.strdisplaywidth(text))
  return (" "):rep(math.floor(room / 2)) .. text .. (" "):rep(math.ceil(room / 2))
end

--- What a peg should hold in the end.
---@param timeline topple.PegsTimeline
---@param peg integer
---@return string
local function goal_of(timeline, peg)
  local numbers = {}
  for _, disk in ipairs(timeline.goal[peg]) do
    table.insert(numbers, timeline.numbers[disk])
  end
  if #numbers == 0 then
    return ""
  end
  return #numbers == timeline.disks and "goal" or "goal: " .. table.concat(numbers, " ")
end

---@param timeline topple.PegsTimeline
---@param stacks integer[][]
---@param window integer
---@return string[]
local function picture(timeline, stacks, window)
  local width = math.min(math.max(2 * timeline.disks + 5, 11), math.floor(vim.fn.winwidth(window) / #stacks))
  local lines, labels, goals = {}, "", ""
  for height = timeline.disks, 1, -1 do
    local line = ""
    for _, stack in ipairs(stacks) do
      local disk = stack[height]
      local half = disk and ("■"):rep(math.min(disk, math.ceil(disk * (width - 4) / 2 / timeline.disks)))
      line = line .. centred(disk and half .. timeline.numbers[disk] .. half or "│", width)
    end
    table.insert(lines, line)
  end
  for peg, label in ipairs(timeline.pegs) do
    labels = labels .. centred(label, width)
    goals = goals .. centred(goal_of(timeline, peg), width)
  end
  return vim.list_extend(lines, { ("─"):rep(width * #stacks), labels, goals })
end

---@param timeline topple.PegsTimeline
---@param move integer From 1.
---@return integer?
local function line_of(timeline, move)
  for _, run in ipairs(timeline.lines) do
    if move <= run[2] then
      return move > 0 and run[1] + (move - 1) * run[3] or nil
    end
    move = move - run[2]
  end
end

--- The verdict on each phase so far, or else how to play.
---@param timeline topple.PegsTimeline
---@return string
local function progress(timeline)
  if type(timeline.doomed) == "number" then
    return ("After move %d, the budget can no longer be met. u takes a move back."):format(timeline.doomed)
  end
  return type(timeline.phases) == "string" and tostring(timeline.phases) or hand.HELP
end

---@param height integer
---@return integer buffer, integer window
local function open_split(height)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  local window = vim.api.nvim_open_win(buffer, false, { split = "below", height = height, style = "minimal" })
  vim.wo[window][0].wrap = false
  for key, name in pairs({ ["<Space>"] = "pause", l = "step", h = "back", q = "stop" }) do
    vim.keymap.set("n", key, "<Plug>(topple-" .. name .. ")", { buffer = buffer, nowait = true })
  end
  vim.api.nvim_create_autocmd("BufWipeout", {
    buffer = buffer,
    callback = function()
      -- Unless it is the playback that is closing the split.
      return vim.b[buffer].topple_is_closing or vim.schedule(require("topple.play").stop)
    end,
  })
  return buffer, window
end

---@param source integer
---@param timeline topple.PegsTimeline
---@return topple.Stage
return function(source, timeline)
  local stacks, played = vim.deepcopy(timeline.start), 0
  local buffer, window = open_split(math.min(timeline.disks + 5, math.floor(vim.o.lines * 0.6)))
  hand.map_keys(buffer, timeline.pegs, require("topple.play").change)

  ---@param move integer
  ---@return integer[] from, integer[] to
  local function pegs_of(move)
    local from, to = timeline.moves:byte(2 * move - 1, 2 * move)
    return stacks[from - ("0"):byte() + 1], stacks[to - ("0"):byte() + 1]
  end

  ---@param frame integer
  local function draw(frame)
    for move = played + 1, frame do
      local from, to = pegs_of(move)
      table.insert(to, table.remove(from))
    end
    for move = played, frame + 1, -1 do
      local from, to = pegs_of(move)
      table.insert(from, table.remove(to))
    end
    played = frame
    if vim.api.nvim_win_is_valid(window) then
      local status = ("Move %d of %d · %s"):format(frame, #timeline.moves / 2, timeline.summary)
      local lines = vim.list_extend(picture(timeline, stacks, window), { status, progress(timeline) })
      vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
      vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(buffer), 0 })
    end
    vim.api.nvim_buf_clear_namespace(source, namespace, 0, -1)
    local line = line_of(timeline, frame)
    if line then
      vim.api.nvim_buf_set_extmark(source, namespace, line, 0, { line_hl_group = "Visual", strict = false })
    end
  end

  local function close()
    if vim.api.nvim_buf_is_valid(source) then
      vim.api.nvim_buf_clear_namespace(source, namespace, 0, -1)
    end
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.b[buffer].topple_is_closing = true
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
  end

  local stage = { frames = #timeline.moves / 2, pace = 500, stays = true, draw = draw, close = close }
  ---@param changed topple.PegsTimeline
  function stage.follow(changed)
    timeline, stacks, played, stage.frames = changed, vim.deepcopy(changed.start), 0, #changed.moves / 2
  end
  return stage
end
