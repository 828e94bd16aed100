return function(test, t)
  local function write(name, text)
    vim.fn.writefile(vim.split(text, "\n"), name, "b")
  end

  local function topple(...)
    local result = vim.system({ "topple", ... }):wait()
    return result.stdout .. result.stderr
  end

  local function edit(name)
    vim.cmd.edit(name)
    t.eventually(function()
      t.equal(#vim.lsp.get_clients({ bufnr = 0 }), 1)
    end)
  end

  test("a part is moved and changed, the change is brought everywhere, and a broken copy is restored", function()
    write("wire.dom", "@in a\n@out y\n||||\n")
    for name, part in vim.spairs({ ["middle.dom"] = "wire.dom", ["top.dom"] = "middle.dom" }) do
      write(name, ("@use part %s\n@let inner = part(a)\n@spec y = inner\n"):format(part))
      topple("build", name, "-o", name, "--effort", "20")
    end
    edit("wire.dom")
    vim.cmd("Topple rename parts/")
    t.matches(topple("check", "top.dom"), "proved")

    edit("parts/wire.dom")
    vim.api.nvim_buf_set_lines(0, 2, 3, false, { "||||||/", "       /", "        ||||||||||||||" })
    t.eventually(function()
      t.equal(vim.diagnostic.get(vim.fn.bufnr("top.dom"))[1].code, "stale-part")
    end)
    vim.cmd("Topple stale")
    t.eventually(function()
      vim.cmd("silent wall")
      t.matches(topple("check", "top.dom"), "proved")
    end)

    edit("middle.dom")
    local whole = t.lines()
    local line = vim.fn.search(" |\\{14}")
    t.keys("5lr-")
    t.eventually(function()
      t.matches(vim.diagnostic.get(0)[1].message, "the copy `inner` differs .* at line " .. line)
    end)
    t.apply_action("^Restore")
    t.eventually(function()
      t.equal(t.lines(), whole)
    end)
    vim.cmd("silent! %bwipeout!")
    vim.fn.delete("top.dom")
    vim.fn.delete("middle.dom")
  end)
end
