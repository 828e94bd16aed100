--- The subcommands of `:Topple`.
local cursor = require("topple.grid.cursor")
local edit = require("topple.grid.edit")
local play = require("topple.play")
local project = require("topple.project")
local server = require("topple.server")

local M = {}

--- Runs the lens that `choose` picks from those that do something.
---@param choose fun(commands: lsp.Command[], run: fun(command: lsp.Command?))
local function with_lenses(choose)
  local buffer = vim.api.nvim_get_current_buf()
  server.ask(buffer, "textDocument/codeLens", function(lenses, client)
    local commands = {}
    for _, lens in ipairs(lenses or {}) do
      if lens.command.command ~= "" then
        table.insert(commands, lens.command)
      end
    end
    choose(commands, function(command)
      if command then
        client:exec_cmd(command, { bufnr = buffer })
      end
    end)
  end)
end

---@type table<string, fun(argument: any, selection: topple.Selection?)>
local subcommands = {
  pause = play.pause,
  stop = play.stop,
  cancel = require("topple.progress").cancel,
  restart = server.restart,
  draw = require("topple.grid.draw").toggle,
  rename = project.rename,
  stale = project.build_stale,
}

--- What each subcommand's argument may be. Without one, `rotate` and `mirror` take the first.
local CHOICES = {
  move = { "left", "right", "up", "down" },
  copy = { "left", "right", "up", "down" },
  rotate = { "clockwise", "anticlockwise" },
  mirror = { "leftRight", "topBottom" },
  insert = { "row", "column" },
  delete = { "row", "column" },
}

subcommands.rotate, subcommands.mirror = edit.transform, edit.transform

for _, kind in ipairs({ "move", "copy" }) do
  subcommands[kind] = function(direction, selection)
    edit.shift(kind, direction, selection)
  end
end

for _, kind in ipairs({ "insert", "delete" }) do
  subcommands[kind] = function(line)
    edit.apply({ kind = kind .. line:gsub("^.", string.upper), at = cursor.cell() })
  end
end

function subcommands.route(ticks)
  if ticks and not ticks:match("^%d+$") then
    return server.warn("`route` takes a number of ticks, or nothing")
  end
  edit.route(ticks and tonumber(ticks) --[[@as integer?]])
end

---@param name string?
function subcommands.stamp(name)
  if not name then
    return server.warn(("`stamp` takes one of %s, or the path of a grid"):format(table.concat(edit.STAMPS, ", ")))
  end
  edit.stamp(name)
end

for name, is_animated in pairs({ picture = false, animation = true }) do
  subcommands[name] = function(path)
    require("topple.picture").save(path, is_animated)
  end
end

function subcommands.select()
  edit.apply({ kind = "select", at = cursor.cell() })
end

function subcommands.next()
  edit.follow(true)
end

function subcommands.previous()
  edit.follow(false)
end

function subcommands.ticks()
  server.wait_for("topple/toggleTicks", {})
  vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
end

function subcommands.play()
  play.start(vim.api.nvim_get_current_buf())
end

function subcommands.step(argument)
  if not (argument or "1"):match("^[-+]?%d+$") then
    return server.warn("`step` takes a whole number, such as 5 or -1")
  end
  play.step(tonumber(argument or "1") --[[@as integer]])
end

function subcommands.hints()
  vim.lsp.inlay_hint.enable(not vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), { bufnr = 0 })
end

function subcommands.lens()
  with_lenses(function(commands, run)
    if #commands == 0 then
      return server.warn("there is nothing to run here")
    end
    ---@param command lsp.Command
    local function title(command)
      return command.title
    end
    vim.ui.select(commands, { prompt = "Topple", format_item = title }, run)
  end)
end

function subcommands.input(argument)
  if not (argument or ""):match("^[1-9]%d?%d?%d?%d?$") then
    return server.warn("`input` takes the number of an input, from the top, in a grid with `@table` or `@inputs`")
  end
  edit.apply({ kind = "switch", input = tonumber(argument) - 1 })
end

---@param values string?
function subcommands.inputs(values)
  if not values then
    return server.warn("`inputs` takes values by name, such as a=9 b=5, or a bit for each input")
  end
  edit.apply({ kind = "inputs", values = values })
end

---@return string[]
local function names()
  local all = vim.tbl_keys(subcommands)
  table.sort(all)
  return all
end

--- The lines of a command's range, unless it has none or that is the visual selection.
---@param command vim.api.keyset.create_user_command.command_args
---@return topple.Selection?
local function lines_of(command)
  local is_visual = command.line1 == vim.fn.line("'<") and command.line2 == vim.fn.line("'>")
  -- The same lines may also have been typed, as in `:%Topple mirror`.
  local typed = vim.fn.histget(":")
  local is_typed = typed:match("^[%d%%.$]") and vim.endswith(typed, command.args)
  return command.range > 0 and (is_typed or not is_visual) and cursor.lines(command.line1, command.line2) or nil
end

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local arguments = command.fargs
  local subcommand = subcommands[arguments[1]]
  if not subcommand then
    return server.warn(("`%s` is not one of %s"):format(arguments[1], table.concat(names(), ", ")))
  end
  local choices = CHOICES[arguments[1]]
  local argument = arguments[2] or (subcommand == edit.transform and choices[1] or nil)
  if vim.list_contains({ "inputs", "rename", "stamp", "picture", "animation" }, arguments[1]) and argument then
    argument = table.concat(arguments, " ", 2)
  end
  if choices and not vim.list_contains(choices, argument) then
    return server.warn(("`%s` takes one of %s"):format(arguments[1], table.concat(choices, ", ")))
  end
  local lines = lines_of(command)
  if lines then
    cursor.go_to({ line = lines.from.line, column = cursor.cell().column })
  end
  subcommand(argument, lines)
end

---@param typed string
---@param line string
---@return string[]
function M.complete(typed, line)
  local subcommand = line:match("^%s*%S+%s+(%S+)%s")
  local choices = subcommand and (CHOICES[subcommand] or {}) or names()
  if vim.list_contains({ "rename", "picture", "animation" }, subcommand) then
    return vim.fn.getcompletion(typed, "file")
  elseif subcommand == "stamp" then
    choices = vim.list_extend(vim.deepcopy(edit.STAMPS), project.own_stamps())
  end
  return vim.tbl_filter(function(name)
    return vim.startswith(name, typed)
  end, choices)
end

return M
