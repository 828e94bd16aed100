--- Finds the language server, and asks it things.
local M = {}

local NOT_ATTACHED = "no server is attached to this buffer; see :checkhealth topple"
--- In milliseconds.
local PATIENCE = 60000

local repository = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")

M.INSTALL = ("Run `cargo build --release --locked` in %s and start Neovim again, or put it on PATH."):format(repository)

--- The program on PATH, or else the one that a plugin manager's build step has made.
---@return string
function M.find()
  local built = vim.fn.exepath(repository .. "/target/release/topple")
  return vim.fn.executable("topple") == 0 and built ~= "" and built or "topple"
end

--- Messages that pile up, or one that wraps, would stop the user with a prompt.
---@param message string
---@param level integer
local function notify(message, level)
  vim.cmd.redraw()
  if vim.fn.strdisplaywidth(message) > vim.v.echospace and #vim.api.nvim_list_uis() > 0 then
    vim.lsp.util.open_floating_preview({ message }, "", { focusable = false })
    message = vim.fn.strcharpart(message, 0, vim.v.echospace - 1) .. "…"
  end
  vim.notify(message, level)
end

---@param message string
function M.warn(message)
  notify("Topple: " .. message, vim.log.levels.WARN)
end

--- An empty message takes the last one off the screen.
---@param message string
function M.tell(message)
  if message ~= "" then
    notify("Topple: " .. message, vim.log.levels.INFO)
  elseif #vim.api.nvim_list_uis() > 0 then
    vim.api.nvim_echo({ { "" } }, false, {})
  end
end

--- `nil` if the user's configuration starts it in a way of its own.
---@return string?
function M.program()
  local cmd = (vim.lsp.config.topple or {}).cmd
  return type(cmd) == "table" and cmd[1] or nil
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "topple" })[1]
end

---@param buffer integer
---@param method string
---@param on_result fun(result: any, client: vim.lsp.Client)
function M.ask(buffer, method, on_result)
  local client = M.client(buffer)
  if not client then
    return M.warn(NOT_ATTACHED)
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request(method --[[@as any]], params, function(failure, result)
    if not vim.api.nvim_buf_is_loaded(buffer) then
      return
    elseif not failure then
      on_result(result, client)
    elseif failure.code ~= vim.lsp.protocol.ErrorCodes.ContentModified then
      M.warn(failure.message)
    end
  end, buffer)
end

--- For the current buffer. It waits, so that keys typed in a row act in order, and CTRL-C gives up.
---@param method string
---@param params table
---@return any result, vim.lsp.Client? client
function M.wait_for(method, params)
  local buffer = vim.api.nvim_get_current_buf()
  local client = M.client(buffer)
  if not client then
    return M.warn(NOT_ATTACHED)
  end
  params.textDocument = vim.lsp.util.make_text_document_params(buffer)
  local reply, failure = client:request_sync(method --[[@as any]], params, PATIENCE, buffer)
  if not reply or reply.err then
    return M.warn(reply and reply.err.message or failure or "the server did not answer")
  end
  return reply.result, client
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = "topple" })) do
    client:stop(true)
  end
  vim.wait(2000, function()
    return #vim.lsp.get_clients({ name = "topple" }) == 0
  end)
  local config = assert(vim.lsp.config.topple, "lsp/topple.lua is not on the runtimepath")
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.list_contains(config.filetypes, vim.bo[buffer].filetype) then
      vim.lsp.start(config, { bufnr = buffer })
    end
  end
end

return M
