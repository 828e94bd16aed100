return function(test, t)
  test("a grid's options are set, and undone", function()
    t.open("a.dom", "D|\n")
    t.equal({ vim.wo.wrap, vim.wo.virtualedit, vim.bo.expandtab, vim.bo.autoindent }, { false, "all", true, false })
    vim.bo.filetype = "text"
    t.equal({ vim.wo.wrap, vim.o.virtualedit, vim.bo.expandtab, vim.bo.autoindent }, { true, "", false, true })
  end)

  test("a tab and a shift move by one cell, whatever the user's options", function()
    vim.go.shiftwidth, vim.go.softtabstop = 4, 4
    t.open("a.dom", "D|\n")
    vim.go.shiftwidth, vim.go.softtabstop = 8, 0
    vim.cmd("normal! >>A\t|")
    t.equal(t.lines(), { " D| |" })
  end)

  test("unnamed buffers are told apart, and can be written", function()
    local function new(line)
      vim.cmd.new()
      vim.fn.setline(1, line)
      vim.bo.filetype = "hanoi"
      return vim.api.nvim_get_current_buf()
    end
    local first = new("A->A")
    t.expect_diagnostics({ "1:1 ERROR same-peg" })
    new({ "disks 1", "A->C" })
    t.expect_hint(2, "optimal")
    vim.lsp.buf.format()
    t.equal({ t.lines()[2], vim.fn.getbufline(first, 1)[1] }, { "A -> C", "A->A" })

    local path = vim.fn.tempname() .. ".hanoi"
    vim.cmd("silent write " .. path)
    t.eventually(function()
      t.equal({ vim.api.nvim_buf_get_name(0), vim.bo.modified }, { path, false })
    end)
    vim.fn.setline(2, "A -> A")
    vim.cmd("silent write")
    t.equal(vim.fn.readfile(path), { "disks 1", "A -> A" })
    t.expect_diagnostics({ "2:1 ERROR same-peg" })
  end)

  test("lenses come in order, and a label does nothing when it is run", function()
    t.example("../tests/data/gates/xor.dom")
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    local params = { textDocument = vim.lsp.util.make_text_document_params(0) }
    local lenses = client:request_sync("textDocument/codeLens", params, 10000, vim.fn.bufnr()).result
    local notify, notes = vim.notify, {}
    vim.notify = function(note)
      table.insert(notes, note)
    end
    for index, lens in ipairs(lenses) do
      local start, before = lens.range.start, index > 1 and lenses[index - 1].range.start
      assert(not before or before.line < start.line or before.character < start.character, "out of order")
      if lens.command.command == "" then
        client:exec_cmd(lens.command, { bufnr = 0 })
      end
    end
    vim.notify = notify
    t.equal({ #lenses > 3, notes }, { true, {} })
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
    t.equal(vim.fn.getcompletion("Topple p", "cmdline"), { "pause", "picture", "play", "previous" })
    t.equal(vim.fn.getcompletion("Topple stamp x", "cmdline"), { "xor" })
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
