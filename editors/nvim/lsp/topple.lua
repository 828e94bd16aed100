---@type vim.lsp.Config
return {
  cmd = { "topple", "lsp" },
  filetypes = { "domino", "hanoi", "cards" },
  init_options = { player = true },
  commands = {
    ["topple.play"] = function(_, context)
      require("topple.play").start(context.bufnr)
    end,
  },
}
