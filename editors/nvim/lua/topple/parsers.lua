--- Builds each tree-sitter parser on first use, from the C file in Topple's `grammar` folder.
local M = {}

local here = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
local grammars = vim.fs.normalize(vim.fs.dirname(here) .. "/../../../../grammar")

--- For each library that is being built, who waits for it.
---@type table<string, fun(problem: string?)[]>
local waiting = {}

---@param folder string
---@param library string
---@param on_built fun(problem: string?)
local function build(folder, library, on_built)
  local compiler = vim.split(vim.env.CC or "cc", " ", { trimempty = true })
  if vim.fn.executable(compiler[1] or "") == 0 then
    return on_built(("there is no C compiler `%s`"):format(compiler[1]))
  elseif waiting[library] then
    return table.insert(waiting[library], on_built)
  end
  waiting[library] = { on_built }
  pcall(vim.fn.mkdir, vim.fs.dirname(library), "p")
  -- Renamed when whole, since another Neovim may be loading it.
  local draft = ("%s.%d"):format(library, vim.uv.os_getpid())
  ---@param result vim.SystemCompleted
  local function finish(result)
    local callbacks = waiting[library]
    waiting[library] = nil
    local is_built = result.code == 0 and vim.uv.fs_rename(draft, library)
    for _, callback in ipairs(callbacks) do
      callback(not is_built and "the build failed: " .. result.stderr or nil)
    end
  end
  local arguments = { "-shared", "-fPIC", "-Os", "-I", folder, folder .. "/parser.c", "-o", draft }
  vim.system(vim.list_extend(compiler, arguments), { text = true }, vim.schedule_wrap(finish))
end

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

  ---@param problem string?
  local function add(problem)
    if problem then
      return on_done(problem)
    end
    local is_called, is_added, reason = pcall(vim.treesitter.language.add, language, { path = library })
    on_done(not (is_called and is_added) and tostring(reason or is_added) or nil)
  end
  if vim.uv.fs_stat(library) then
    return add()
  end
  build(folder, library, add)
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
