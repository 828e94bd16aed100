return function(test, t)
  local function text()
    return table.concat(t.lines(), "\n") .. "\n"
  end

  test("the tutorial is replayed key by key", function()
    local manual, select, steps = vim.fn.readfile(t.root .. "/docs/tutorial.md"), vim.ui.select, 0
    t.open("or.dom", "")
    for number, line in ipairs(manual) do
      local keys = line:match("^|.*| `([^`]*)` |$")
      local before, choice = (keys or ""):match("^(gra)(%d)<CR>$")
      if choice then
        -- The list comes later than the keys, which a script cannot wait for.
        vim.ui.select = function(items, _, choose)
          choose(items[tonumber(choice)])
        end
        t.expect_diagnostics({ "1:10 ERROR table-mismatch" })
      end
      if keys then
        t.keys(before or keys)
        steps = steps + 1
      elseif line == "```text or.dom" then
        t.eventually(function()
          t.equal(text(), table.concat(manual, "\n", number + 1):match("^(.-)```"))
        end)
      end
    end
    vim.ui.select = select
    -- With all inputs on, the XOR locks, as it should.
    t.expect_diagnostics({ "6:21 INFO conflict-lock" })
    assert(steps > 10, "few steps were found")
  end)

  --- A plain model of the text: its dominoes by "line:column", and its comments.
  local function read(lines)
    local cells, comments = {}, {}
    for number, line in ipairs(lines) do
      for column, glyph in line:match("^[^;@]*"):gmatch("()(%S)") do
        cells[number .. ":" .. column] = glyph
      end
      table.insert(comments, line:match(";.*"))
    end
    return cells, comments
  end

  local function with(cells, added, down, right)
    for place, glyph in pairs(added) do
      local line, column = place:match("(%d+):(%d+)")
      cells[(line + down) .. ":" .. (column + right)] = glyph
    end
    return cells
  end

  --- Each gives its keys, and what then holds unless it is refused.
  local STEPS = {
    function(cells, line, column)
      return ":Topple draw<CR>\\<Esc>", with(cells, { ["0:0"] = "\\" }, line, column)
    end,
    function(cells, line, column)
      cells[line .. ":" .. column] = nil
      return ":Topple draw<CR><Del><Esc>", cells
    end,
    function(cells, line, column)
      return ":Topple stamp or<CR>", with(cells, read({ "|||/", "    ||||", "|||\\" }), line - 1, column - 1)
    end,
    function(cells)
      return ":Topple draw<CR>3J2L<Esc>", cells
    end,
    function(cells, line, column)
      cells[line .. ":" .. column], cells[line .. ":" .. (column + 1)] = nil, nil
      return ":Topple draw<CR>l<Esc>", cells, "at least"
    end,
    function(cells)
      t.go_to(6, 8)
      return ":Topple route<CR>13G0f|:Topple route<CR>", cells, "at least"
    end,
    function(cells)
      local moved = {}
      for place, glyph in pairs(cells) do
        if place:find("^13:") then
          moved[place], cells[place] = glyph, nil
        end
      end
      return ":13Topple move right<CR><Esc>", with(cells, moved, 0, 1)
    end,
    function(cells)
      return ":Topple input 1<CR>:silent write<CR>", cells
    end,
    function(cells)
      return "2GA <Esc>u<C-r>", cells
    end,
  }

  local function lenses_and_hints(buffer)
    local client, answers = vim.lsp.get_clients({ bufnr = buffer })[1], {}
    local range = { start = { line = 0, character = 0 }, ["end"] = { line = 99, character = 0 } }
    for _, method in ipairs({ "textDocument/codeLens", "textDocument/inlayHint" }) do
      local params = { textDocument = vim.lsp.util.make_text_document_params(buffer), range = range }
      for _, item in ipairs(client:request_sync(method, params, 10000, buffer).result) do
        table.insert(answers, item.label or item.command.title)
      end
    end
    return answers
  end

  local function assert_fresh()
    local buffer, now = vim.api.nvim_get_current_buf(), text()
    vim.cmd.new()
    t.open("fresh.dom", now)
    t.equal(lenses_and_hints(buffer), lenses_and_hints(vim.api.nvim_get_current_buf()))
    vim.cmd("bwipeout!")
  end

  test("a random walk follows a plain model, and is undone text by text", function()
    local causes = table.concat(vim.fn.readfile(t.root .. "/docs/drawing.md"), "\n"):match("## Refusals(.-)## ")
    local start = "; gates\n@table 0,1,1,1\n@inputs 11\n\n|||/      ; a\n    ||||\n|||\\\n\n\n\n; more\n\n   |||\n"
    t.open("walk.dom", start)
    math.randomseed(7)
    local seen, made = { [0] = start }, 0
    for _ = 1, 60 do
      local line, column, before = math.random(4, 16), math.random(1, 30), text()
      local cells, comments = read(t.lines())
      local keys, expected, is_partial = STEPS[math.random(#STEPS)](cells, line, column)
      if not keys:find("route") then
        t.go_to(line, column)
      end
      local refusal = t.messages(function()
        t.keys(keys)
      end)
      local now, comments_now = read(t.lines())
      t.equal(comments_now, comments)
      if refusal == "" then
        t.equal(is_partial and vim.tbl_extend("force", now, expected) or expected, now)
        made = made + (text() == before and 0 or 1)
      else
        local is_listed = vim.iter(causes:gmatch('"(.-)"')):any(function(cause)
          return refusal:find(cause, 1, true) ~= nil
        end)
        assert(is_listed, keys .. ": " .. refusal)
      end
      seen[vim.fn.changenr()] = text()
      assert_fresh()
    end
    assert(made > 15, "few steps were made")
    while vim.fn.changenr() > 0 do
      vim.cmd("silent undo")
      t.equal(text(), seen[vim.fn.changenr()])
    end
    t.equal(text(), start)
  end)
end
