--- `:checkhealth topple`.
local server = require("topple.server")

local M = {}

local function check_server()
  local program = server.program()
  if not program then
    return vim.health.info("The server is started by a function in your configuration")
  elseif vim.fn.executable(program) == 0 then
    return vim.health.error(("`%s` was not found"):format(program), server.INSTALL)
  end
  local result = vim.system({ program, "--version" }, { text = true }):wait(5000)
  if result.code == 0 and result.stdout:match("^topple ") then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(("%s does not run as Topple: %s"):format(vim.fn.exepath(program), result.stderr), server.INSTALL)
  end
end

---@param language string
local function check_parser(language)
  local is_done, problem = false, "the build takes too long" ---@type boolean, string?
  require("topple.parsers").load(language, function(reason)
    is_done, problem = true, reason
  end)
  vim.wait(30000, function()
    return is_done
  end)
  if problem then
    vim.health.warn(("No %s parser: %s"):format(language, problem), "All but tree-sitter highlighting still works.")
  else
    vim.health.ok(("The %s parser loads"):format(language))
  end
end

function M.check()
  vim.health.start("Topple")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  if vim.g.loaded_topple and vim.filetype.match({ filename = "a.dom" }) == "domino" then
    vim.health.ok("The plugin and its file types are loaded")
  else
    vim.health.error("plugin/topple.lua or ftdetect/topple.lua was not sourced", "See :help topple-install")
  end
  check_server()
  for _, language in ipairs(vim.lsp.config.topple.filetypes) do
    check_parser(language)
  end
end

return M
