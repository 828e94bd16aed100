--- Shows how far the server's searches are, and cancels them. Neovim does neither by itself.
local server = require("topple.server")

local M = {}

--- The title and the client of each search that is running, by its token.
---@type table<lsp.ProgressToken, { title: string, client: vim.lsp.Client }>
local running = {}

---@param client vim.lsp.Client
---@param token lsp.ProgressToken
---@param news { kind: string, title: string?, message: string?, percentage: integer? }
function M.show(client, token, news)
  local line = ""
  if news.kind == "begin" then
    running[token] = { title = news.title or "", client = client }
  elseif news.kind == "end" then
    running[token] = nil
  end
  if running[token] then
    local detail = news.message and ", " .. news.message or ""
    line = ("%s: %d%%%s (:Topple cancel)"):format(running[token].title, news.percentage or 0, detail)
  end
  -- A line that wraps would stop the user with a prompt.
  if vim.fn.mode() ~= "c" then
    vim.cmd.redraw()
    vim.api.nvim_echo({ { line:sub(1, vim.v.echospace) } }, false, {})
  end
end

--- Says which searches have ended with their server.
---@param client_id integer
function M.report_ended(client_id)
  for token, search in pairs(running) do
    if search.client.id == client_id then
      running[token] = nil
      server.warn(search.title .. ": stopped, since the server has ended")
    end
  end
end

function M.cancel()
  if next(running) == nil then
    return server.warn("there is no search to cancel")
  end
  for token, search in pairs(running) do
    search.client:notify("window/workDoneProgress/cancel", { token = token })
  end
end

return M
