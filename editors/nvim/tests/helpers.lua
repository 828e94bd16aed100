local M = {}

M.root = vim.fs.normalize(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h") .. "/../../..")

--- The working folder of the tests.
M.folder = vim.fn.tempname()
vim.fn.mkdir(M.folder)

function M.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

function M.matches(text, pattern)
  assert(tostring(text):find(pattern), ("expected %s in %s"):format(pattern, vim.inspect(text)))
end

--- Retries an assertion, since the server answers in its own time. Hints only exist once drawn.
function M.eventually(check)
  local function holds()
    vim.cmd("redraw!")
    return (pcall(check))
  end
  if not vim.wait(30000, holds, 50) then
    check()
  end
end

function M.open(name, text)
  local path = vim.fn.tempname() .. name
  vim.fn.writefile(vim.split(text, "\n"), path, "b")
  vim.cmd.edit({ args = { vim.fn.fnameescape(path) }, bang = true })
  M.eventually(function()
    M.equal(#vim.lsp.get_clients({ bufnr = 0 }), 1)
  end)
end

function M.example(name)
  M.open(vim.fs.basename(name), table.concat(vim.fn.readfile(M.root .. "/examples/" .. name), "\n") .. "\n")
end

function M.keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), "tx", false)
end

function M.go_to(line, column)
  require("topple.grid.cursor").go_to({ line = line - 1, column = column - 1 })
end

--- What Topple says while `work` runs.
function M.messages(work)
  local server, said = require("topple.server"), {}
  local warn = server.warn
  server.warn = function(message)
    table.insert(said, message)
  end
  local passed, problem = pcall(work)
  server.warn = warn
  assert(passed, problem)
  return table.concat(said, "\n")
end

function M.lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, false)
end

--- The virtual text that a namespace draws, by line from 1.
function M.drawn(namespace)
  local lines = {}
  local id = vim.api.nvim_create_namespace(namespace)
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, id, 0, -1, { details = true })) do
    for _, chunk in ipairs(mark[4].virt_text or {}) do
      lines[mark[2] + 1] = (lines[mark[2] + 1] or "") .. chunk[1]
    end
  end
  return lines
end

function M.expect_hint(line, pattern)
  M.eventually(function()
    M.matches(M.drawn("nvim.lsp.inlayhint")[line], pattern)
  end)
end

--- Each as "LINE:COLUMN SEVERITY CODE".
function M.expect_diagnostics(expected)
  M.eventually(function()
    local found = vim.tbl_map(function(it)
      return ("%d:%d %s %s"):format(it.lnum + 1, it.col + 1, vim.diagnostic.severity[it.severity], it.code)
    end, vim.diagnostic.get(0))
    M.equal(found, expected)
  end)
end

function M.expect_hover(pattern)
  vim.lsp.buf.hover()
  M.eventually(function()
    local float = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
    M.matches(table.concat(vim.api.nvim_buf_get_lines(float, 0, -1, false), "\n"), pattern)
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end

--- Takes the completion that a menu would show first.
function M.complete()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local result = client:request_sync("textDocument/completion", params, 10000, vim.fn.bufnr()).result
  local items = result.items or result
  table.sort(items, function(a, b)
    return a.sortText < b.sortText
  end)
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
end

function M.apply_action(pattern)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(pattern) ~= nil
    end,
  })
end

return M
