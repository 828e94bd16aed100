--- Sets a buffer up, and keeps what the server draws in it current.
local server = require("topple.server")

local M = {}

--- Beyond this, a syntax tree for the whole buffer makes typing slow.
local MOST_PARSED_BYTES = 256 * 1024

---@param buffer integer
---@return integer
local function bytes(buffer)
  return vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
end

--- Calls `action` once things have been quiet for a moment.
---@param buffer integer
---@param action fun()
---@return fun()
local function debounced(buffer, action)
  local calls = 0
  return function()
    calls = calls + 1
    local call = calls
    vim.defer_fn(function()
      if call == calls and vim.api.nvim_buf_is_loaded(buffer) then
        action()
      end
    end, 80)
  end
end

--- In a huge file the server answers for a window of lines, which should be the visible ones.
---@param buffer integer
local function report_view(buffer)
  local client, window = server.client(buffer), vim.fn.bufwinid(buffer)
  window = vim.api.nvim_get_current_buf() == buffer and vim.api.nvim_get_current_win() or window
  if client and window ~= -1 then
    local middle = math.floor((vim.fn.line("w0", window) + vim.fn.line("w$", window)) / 2)
    ---@diagnostic disable-next-line: param-type-mismatch
    client:notify("topple/focus", {
      textDocument = vim.lsp.util.make_text_document_params(buffer),
      position = { line = middle - 1, character = 0 },
    })
  end
end

--- For a file type's plugin.
---@param options table<string, string|integer|boolean>
function M.setup(options)
  local buffer, undo = vim.api.nvim_get_current_buf(), { "setlocal" }
  for name, value in pairs(options) do
    vim.api.nvim_set_option_value(name, value, { scope = "local" })
    table.insert(undo, name .. "<")
  end
  vim.b.undo_ftplugin = table.concat(undo, " ") .. " | call v:lua.vim.treesitter.stop()"

  require("topple.unnamed").adopt(buffer)
  if bytes(buffer) <= MOST_PARSED_BYTES then
    require("topple.parsers").highlight(buffer)
  end
  local program = server.program()
  if program and vim.fn.executable(program) == 0 then
    vim.notify_once(("Topple: `%s` was not found. %s"):format(program, server.INSTALL), vim.log.levels.WARN)
  end
end

---@param buffer integer
function M.attach(buffer)
  local group = vim.api.nvim_create_augroup("topple.buffer." .. buffer, {})
  ---@param events string[]
  ---@param action fun()
  local function on(events, action)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = debounced(buffer, action) })
    action()
  end

  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  on({ "CursorMoved" }, require("topple.grid.cursor").follow)
  on({ "WinScrolled", "CursorMoved", "BufEnter" }, function()
    report_view(buffer)
  end)
  on({ "TextChanged", "TextChangedI", "BufWritePost" }, function()
    if bytes(buffer) > MOST_PARSED_BYTES then
      vim.treesitter.stop(buffer)
    end
    if not vim.lsp.codelens.enable then
      -- Neovim 0.11 never asks for lenses by itself.
      ---@diagnostic disable-next-line: deprecated
      vim.lsp.codelens.refresh({ bufnr = buffer })
    end
  end)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

return M
