--- The clock of a playback. What falls or moves comes from the server's timeline.
local server = require("topple.server")

local M = {}

--- Draws one timeline. Frame 0 is the start, before anything happens.
---@class topple.Stage
---@field frames integer The last frame.
---@field pace integer Milliseconds for each frame.
---@field stays boolean Whether it stays open at the end.
---@field draw fun(frame: integer)
---@field close fun()
---@field follow? fun(timeline: table) Takes the timeline of a changed text. Only the pegs can.

--- A long run skips frames to fit in this many milliseconds.
local LONGEST = 60000

---@type { buffer: integer, stage: topple.Stage, frame: integer, timer: uv.uv_timer_t, tick: integer }?
local playback

function M.stop()
  local ended = playback
  playback = nil
  if ended then
    vim.api.nvim_del_augroup_by_name("topple.play")
    ended.timer:close()
    ended.stage.close()
  end
end

--- An edit ends the playback, unless it was made through `M.change`.
local function stop_if_outdated()
  local is_loaded = playback and vim.api.nvim_buf_is_loaded(playback.buffer)
  if not playback or not is_loaded or vim.b[playback.buffer].changedtick ~= playback.tick then
    M.stop()
  end
end

---@param frames integer
local function advance(frames)
  if playback then
    playback.frame = math.max(0, math.min(playback.frame + frames, playback.stage.frames))
    playback.stage.draw(playback.frame)
  end
end

local function resume()
  local started = assert(playback, "nothing is playing")
  local stage = started.stage
  local pace = math.max(40, math.min(stage.pace, math.floor(LONGEST / math.max(stage.frames, 1))))
  local linger = 1500
  local function tick()
    if playback ~= started or not started.timer:is_active() then
      return
    elseif started.frame < stage.frames then
      advance(math.ceil(stage.frames * pace / LONGEST))
    elseif stage.stays then
      started.timer:stop()
    else
      linger = linger - pace
      return linger <= 0 and M.stop()
    end
  end
  started.timer:start(pace, pace, vim.schedule_wrap(tick))
end

---@param buffer integer
---@param on_ready fun()
local function open(buffer, on_ready)
  server.ask(buffer, "topple/timeline", function(timeline)
    if not timeline then
      return server.warn("only grids and pegs can be played")
    end
    M.stop()
    local stage = require("topple.play." .. timeline.kind)(buffer, timeline)
    local timer = assert(vim.uv.new_timer())
    playback = { buffer = buffer, stage = stage, frame = 0, timer = timer, tick = vim.b[buffer].changedtick }
    local group = vim.api.nvim_create_augroup("topple.play", {})
    local ends = { "TextChanged", "TextChangedI", "BufUnload" }
    vim.api.nvim_create_autocmd(
      ends,
      { group = group, buffer = buffer, callback = vim.schedule_wrap(stop_if_outdated) }
    )
    vim.api.nvim_create_autocmd("WinScrolled", {
      group = group,
      callback = function()
        advance(0)
      end,
    })
    advance(0)
    on_ready()
  end)
end

---@param buffer integer
function M.start(buffer)
  -- In the split that shows the pegs, this plays their script again.
  open(playback and vim.bo[buffer].buftype == "nofile" and playback.buffer or buffer, resume)
end

--- Edits the text that is being played, and shows the end of its new timeline.
---@param edit fun()
function M.change(edit)
  local changed = playback
  if not changed or not changed.stage.follow then
    return
  end
  changed.timer:stop()
  vim.api.nvim_buf_call(changed.buffer, function()
    edit()
    changed.tick = vim.b.changedtick
    local timeline = server.wait_for("topple/timeline", {})
    if timeline then
      changed.stage.follow(timeline)
    end
  end)
  advance(changed.stage.frames)
end

--- Pauses, or goes on after a pause.
function M.pause()
  if playback and playback.timer:is_active() then
    playback.timer:stop()
  elseif playback then
    resume()
  end
end

---@param frames integer
function M.step(frames)
  if not playback then
    return open(vim.api.nvim_get_current_buf(), function()
      advance(frames)
    end)
  end
  playback.timer:stop()
  advance(frames)
end

return M
