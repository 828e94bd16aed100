--- Saves the picture of a grid or of the pegs as an SVG.
local server = require("topple.server")

local M = {}

--- Without a path, the picture goes beside the buffer's file.
---@param path string?
---@param is_animated boolean
function M.save(path, is_animated)
  local name = vim.api.nvim_buf_get_name(0)
  if not path and name == "" then
    return server.warn("this buffer has no file, so name one for the picture")
  end
  local file = path and vim.fs.normalize(path) or vim.fn.fnamemodify(name, ":r") .. ".svg"
  if vim.uv.fs_stat(file) and vim.fn.confirm(("Overwrite %s?"):format(file), "&Yes\n&No", 2) ~= 1 then
    return
  end
  local svg = server.wait_for("topple/picture", { isAnimated = is_animated })
  if type(svg) == "string" then
    local is_saved, failure = pcall(vim.fn.writefile, vim.split(svg, "\n"), file, "b")
    if is_saved then
      server.tell("saved " .. file)
    else
      server.warn(tostring(failure))
    end
  end
end

return M
