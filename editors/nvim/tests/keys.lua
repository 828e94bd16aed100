return function(test, t)
  local cursor = require("topple.grid.cursor")

  test("a key that changes nothing still moves, and moving adds no undo step", function()
    t.open("a.dom", "D|||\n")
    t.keys(":Topple draw<CR>l|l<Tab> 3J<CR>")
    t.equal({ cursor.cell(), t.lines(), vim.fn.undotree().seq_last }, { { line = 4, column = 5 }, { "D|||" }, 0 })
    t.keys("4K4H<Del><Esc>")
    t.equal(t.lines(), { "D ||" })
  end)

  test("Backspace takes back only the mode's own steps", function()
    t.open("a.dom", "D|\n")
    t.keys("A|<Esc>:Topple draw<CR>l:undo<CR>")
    t.matches(
      t.messages(function()
        t.keys("<BS><Esc>")
      end),
      "no step of the draw mode"
    )
    t.equal(t.lines(), { "D||" })
    t.keys("<C-r>")
    t.equal(t.lines(), { "D|||" })
  end)

  test("the draw mode gives the buffer's own mappings back, also after :bdelete", function()
    t.open("a.dom", "D|\n")
    vim.keymap.set("n", "K", "<Nop>", { buffer = true, desc = "own" })
    t.keys(":Topple draw<CR><Esc>")
    t.equal(vim.fn.maparg("K", "n", false, true).desc, "own")
    local path = vim.api.nvim_buf_get_name(0)
    t.keys(":Topple draw<CR>:bdelete!<CR>")
    vim.cmd.edit(path)
    t.keys(":Topple draw<CR>")
    t.matches(t.drawn("topple.draw")[1], "DRAW")
    t.keys("<Esc>")
    t.equal(vim.fn.maparg("l", "n"), "")
  end)

  test("a block with $, an exclusive selection and a range each take what they show", function()
    t.open("a.dom", "D|||/\n -\n")
    t.keys("<C-v>j$:Topple move right<CR><Esc>")
    t.equal(t.lines(), { " D|||/", "  -" })
    vim.o.selection = "exclusive"
    t.keys("gg0lv2l:Topple move left<CR><Esc>")
    vim.o.selection = "inclusive"
    t.equal(t.lines(), { "D| ||/", "  -" })
    t.keys(":2Topple move right<CR><Esc>")
    t.equal(t.lines(), { "D| ||/", "   -" })
  end)

  test("no selection, and a buffer that cannot be changed, are said in plain words", function()
    t.open("a.dom", "D|\n")
    t.matches(
      t.messages(function()
        vim.cmd("Topple mirror")
        vim.bo.modifiable = false
        vim.cmd("Topple insert row")
      end),
      "^select some dominoes first.*\nthis buffer cannot be changed"
    )
  end)

  test("a route's start follows its domino", function()
    t.open("a.dom", "D|   ||\n")
    t.keys("l:Topple route<CR>O<Esc>j05l:Topple route<CR>")
    t.equal(t.lines(), { "", "D||||||" })
  end)
end
