return function(test, t)
  test("a grid's options are set, and undone", function()
    t.open("a.dom", "D|\n")
    t.equal({ vim.wo.wrap, vim.wo.virtualedit, vim.bo.expandtab, vim.bo.autoindent }, { false, "all", true, false })
    vim.bo.filetype = "text"
    t.equal({ vim.wo.wrap, vim.o.virtualedit, vim.bo.expandtab, vim.bo.autoindent }, { true, "", false, true })
  end)

  test("the server restarts, and a setting turns hints off", function()
    t.open("a.dom", "D|A\n")
    vim.cmd("Topple restart")
    t.expect_hint(1, "#|#")
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    client:notify("workspace/didChangeConfiguration", { settings = { topple = { inlayHints = { domino = false } } } })
    t.eventually(function()
      t.equal(vim.lsp.inlay_hint.get({ bufnr = 0 }), {})
    end)
  end)

  test("subcommands complete, and the help has its tags", function()
    t.equal(vim.fn.getcompletion("Topple p", "cmdline"), { "pause", "play" })
    vim.cmd("help :Topple")
    t.matches(vim.api.nvim_buf_get_name(0), "topple.txt$")
  end)

  test("the health check passes, and names what is missing", function()
    local function report()
      vim.cmd("silent checkhealth topple")
      t.eventually(function()
        t.matches(table.concat(t.lines(), "\n"), "cards parser")
      end)
      return table.concat(t.lines(), "\n")
    end
    t.matches(report(), "OK topple %d.*OK The domino parser")
    local path = vim.env.PATH
    vim.env.PATH, vim.env.XDG_CACHE_HOME = "", vim.fn.tempname()
    local _, without = pcall(report)
    vim.env.PATH = path
    t.matches(without, "ERROR `topple` was not found.*no C compiler")
  end)
end
