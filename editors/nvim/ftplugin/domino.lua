-- A cell's place is its line and column, so nothing may wrap, indent or widen a row.
require("topple.buffer").setup({
  commentstring = "; %s",
  wrap = false,
  virtualedit = "all",
  expandtab = true,
  tabstop = 1,
  shiftwidth = 1,
  softtabstop = 0,
  autoindent = false,
  smartindent = false,
  cindent = false,
  indentexpr = "",
  textwidth = 0,
})

-- Neovim's own CTRL-] needs a word under the cursor, and a domino is none.
vim.keymap.set("n", "<C-]>", vim.lsp.buf.definition, { buffer = true })
vim.b.undo_ftplugin = vim.b.undo_ftplugin .. " | silent! execute 'nunmap <buffer> <C-]>'"
