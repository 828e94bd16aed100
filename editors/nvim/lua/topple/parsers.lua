--- Builds each tree-sitter parser on first use, from the C file in Topple's `grammar` folder.
local M = {}

local here = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
local grammars = vim.fs.normalize(vim.fs.dirname(here) .. "/../../../../grammar")

--- Calls `on_done` with nothing once the parser is loaded, or else with the reason why not.
---@param language string
---@param on_done fun(problem: string?)
function M.load(language, on_done)
  local folder = ("%s/%s/src"):format(grammars, language)
  local source = io.open(folder .. "/parser.c", "rb")
  if not source then
    return on_done(folder .. "/parser.c is missing; install the whole repository, not only editors/nvim")
  end
  -- Named by its source, so that an update gets a new build.
  local library = ("%s/topple/%s-%s.so"):format(vim.fn.stdpath("cache"), language, vim.fn.sha256(source:read("*a")))
  source:close()

  local function add()
    local is_called, is_added, problem = pcall(vim.treesitter.language.add, language, { path = library })
    on_done(not (is_called and is_added) and tostring(problem or is_added) or nil)
  end
  if vim.uv.fs_stat(library) then
    return add()
  end
  local compiler = vim.split(vim.env.CC or "cc", " ", { trimempty = true })
  if vim.fn.executable(compiler[1] or "") == 0 then
    return on_done(("there is no C compiler `%s`"):format(compiler[1]))
  end
  pcall(vim.fn.mkdir, vim.fs.dirname(library), "p")
  -- Renamed when whole, since another Neovim may be building it too.
  local draft = ("%s.%d"):format(library, vim.uv.hrtime())
  local arguments = { "-shared", "-fPIC", "-Os", "-I", folder, folder .. "/parser.c", "-o", draft }
  vim.system(
    vim.list_extend(compiler, arguments),
    { text = true },
    vim.schedule_wrap(function(result)
      if result.code ~= 0 then
        return on_done("the build failed: " .. result.stderr)
      end
      vim.uv.fs_rename(draft, library)
      add()
    end)
  )
end

--- Without a parser the server still colours the buffer, and `:checkhealth` says what is wrong.
---@param buffer integer
function M.highlight(buffer)
  local language = vim.bo[buffer].filetype
  M.load(language, function(problem)
    if not problem and vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == language then
      vim.treesitter.start(buffer, language)
    end
  end)
end

return M
