--- Neovim calls every unnamed buffer `file://`, so a server cannot tell them apart.
--- Each gets a name of its own here, until it is first written.
local server = require("topple.server")

local M = {}

local PREFIX = "untitled://topple/"

---@param buffer integer
---@return boolean
local function is_untitled(buffer)
  return vim.startswith(vim.api.nvim_buf_get_name(buffer), PREFIX)
end

--- The server must close the document under its old name, and open it under the new one.
---@param buffer integer
---@param group integer
local function follow_renames(buffer, group)
  local client
  vim.api.nvim_create_autocmd("BufFilePre", {
    group = group,
    buffer = buffer,
    callback = function()
      client = server.client(buffer)
      if client then
        vim.lsp.buf_detach_client(buffer, client.id)
      end
    end,
  })
  vim.api.nvim_create_autocmd("BufFilePost", {
    group = group,
    buffer = buffer,
    callback = function()
      if client then
        vim.lsp.buf_attach_client(buffer, client.id)
      end
    end,
  })
end

--- As in any unnamed buffer, `:write FILE` gives it that name, and `:write` alone is refused.
---@param buffer integer
---@param group integer
local function name_on_write(buffer, group)
  vim.api.nvim_create_autocmd("BufWriteCmd", {
    group = group,
    pattern = PREFIX .. buffer,
    callback = function()
      vim.notify("E32: No file name", vim.log.levels.ERROR)
    end,
  })
  vim.api.nvim_create_autocmd("BufWritePost", {
    group = group,
    buffer = buffer,
    nested = true,
    callback = function(event)
      if is_untitled(buffer) and not vim.startswith(event.file, PREFIX) then
        vim.cmd("silent keepalt saveas! " .. vim.fn.fnameescape(event.file))
        local written = vim.b[buffer].changedtick
        -- Neovim puts back the state from before the write, once these commands have run.
        vim.schedule(function()
          if vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == written then
            vim.bo[buffer].modified = false
          end
        end)
      end
    end,
  })
end

---@param buffer integer
function M.adopt(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= "" or vim.bo[buffer].buftype ~= "" then
    return
  end
  local group = vim.api.nvim_create_augroup("topple.unnamed." .. buffer, {})
  follow_renames(buffer, group)
  name_on_write(buffer, group)
  vim.api.nvim_buf_set_name(buffer, PREFIX .. buffer)
end

return M
