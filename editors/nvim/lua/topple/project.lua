--- What reaches several files: a rename, and the build of the stale ones.
local server = require("topple.server")

local M = {}

--- Renames the buffer's file, and keeps each `@use` right. Neovim does not ask the server about that by itself.
---@param path string?
function M.rename(path)
  local old = vim.api.nvim_buf_get_name(0)
  if not path or not vim.uv.fs_stat(old) then
    return server.warn("`rename` takes the new path of a file that has been saved")
  end
  local new = vim.fs.normalize(vim.fn.fnamemodify(path, ":p"))
  if vim.endswith(path, "/") or vim.fn.isdirectory(new) == 1 then
    new = vim.fs.joinpath(new, vim.fs.basename(old))
  end
  if vim.uv.fs_stat(new) then
    return server.warn(("there is a file %s already"):format(new))
  end
  local files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } }
  local edit, client = server.wait_for("workspace/willRenameFiles", { files = files })
  if not client then
    return
  end
  local was_modified = {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    was_modified[buffer] = vim.bo[buffer].modified
  end
  if type(edit) == "table" then
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
  end
  -- A file whose only change is a path is saved, so that the project on the disk stays whole.
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].modified and not was_modified[buffer] then
      vim.api.nvim_buf_call(buffer, function()
        vim.cmd("silent update")
      end)
    end
  end
  vim.lsp.util.rename(old, new)
end

function M.build_stale()
  local client = server.client(vim.api.nvim_get_current_buf())
  if not client then
    return server.warn("open a grid of the project first")
  end
  client:exec_cmd({ title = "Build all stale files again", command = "topple.buildStale" }, { bufnr = 0 })
end

--- The grids in and below the buffer's folder, by their paths from it.
---@return string[]
function M.own_stamps()
  local paths = {}
  for path in vim.fs.dir(vim.fn.expand("%:p:h"), { depth = 2 }) do
    table.insert(paths, vim.endswith(path, ".dom") and path ~= vim.fn.expand("%:t") and path or nil)
  end
  return paths
end

return M
