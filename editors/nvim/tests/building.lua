return function(test, t)
  --- The newest news of each kind from the server's searches.
  local function listen()
    local news = {}
    vim.api.nvim_create_autocmd("LspProgress", {
      group = vim.api.nvim_create_augroup("topple.test", {}),
      callback = function(event)
        news[event.data.params.value.kind] = event.data.params.value
      end,
    })
    return news
  end

  test("a table is built, and a circuit is shrunk", function()
    t.open("not.dom", "; not\n@table 1,0\n")
    t.expect_diagnostics({ "2:1 ERROR invalid-setting" })
    t.apply_action("^Build")
    t.eventually(function()
      t.matches(t.lines()[3], "^/+$")
    end)

    t.open("wire.dom", "@table 0,1\n||||||||| ; wire\n")
    t.expect_hint(2, "│#########$")
    t.apply_action("^Shrink")
    t.eventually(function()
      t.equal(t.lines(), { "@table 0,1", "||  ; wire" })
    end)
  end)

  test("a build shows progress, lets another buffer be edited, and is cancelled", function()
    local news, table = listen(), "@table " .. ("011,101,110,000,111,010,"):rep(10) .. "001,100,010,111"
    -- Without a screen, Neovim would wait for ever for the answer to "Use it" or "Discard it".
    local question
    local inputlist, select = vim.fn.inputlist, vim.ui.select
    vim.fn.inputlist = function(lines)
      question = lines[1]
      return 0
    end
    vim.ui.select = function(_, options, answer)
      question = options.prompt
      answer(nil)
    end
    t.open("slow.dom", table .. "\n")
    local slow = vim.api.nvim_get_current_buf()
    t.expect_diagnostics({ "1:1 ERROR invalid-setting" })
    t.apply_action("^Build")
    t.eventually(function()
      t.matches(news.report.message, "dominoes so far")
    end)
    t.open("other.dom", "D|\n")
    vim.cmd("normal! A||")
    t.expect_hint(1, "│####$")
    t.equal(news["end"], nil)
    vim.cmd("Topple cancel")
    t.eventually(function()
      t.equal(news["end"].kind, "end")
      t.matches(question, "The best so far")
    end)
    vim.fn.inputlist, vim.ui.select = inputlist, select
    t.equal(vim.api.nvim_buf_get_lines(slow, 0, -1, false), { table })
  end)
end
