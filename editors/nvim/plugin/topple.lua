if vim.g.loaded_topple then
  return
end
vim.g.loaded_topple = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Topple needs Neovim 0.11 or later", vim.log.levels.ERROR)
  return
end

local group = vim.api.nvim_create_augroup("topple", {})

local function define_highlights()
  local links = {
    fallen = "DiagnosticOk",
    standing = "Comment",
    locked = "DiagnosticError",
    pushed = "DiagnosticWarn",
    peg = "Function",
    disk = "Number",
    wasted = "DiagnosticWarn",
  }
  for token, link in pairs(links) do
    local name = "Topple" .. token:gsub("^.", string.upper)
    vim.api.nvim_set_hl(0, name, { link = link, default = true })
    vim.api.nvim_set_hl(0, "@lsp.type." .. token, { link = name, default = true })
  end
  -- The queries are shared with Helix, which has no `@number`.
  for _, language in ipairs({ "domino", "cards" }) do
    vim.api.nvim_set_hl(0, "@constant.numeric." .. language, { link = "@number", default = true })
  end
end
define_highlights()
vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = define_highlights })

vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "topple" then
      require("topple.buffer").attach(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd("LspProgress", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "topple" then
      require("topple.progress").show(client, event.data.params.token, event.data.params.value)
    end
  end,
})

vim.api.nvim_create_user_command("Topple", function(command)
  require("topple.commands").run(command)
end, {
  nargs = "+",
  range = true,
  desc = "Draw, play, or change what Topple shows",
  complete = function(typed, line)
    return require("topple.commands").complete(typed, line)
  end,
})

local mappings = { play = "play", pause = "pause", step = "step", back = "step -1", stop = "stop" }
for name, arguments in pairs(vim.tbl_extend("error", mappings, { hints = "hints", lens = "lens", draw = "draw" })) do
  vim.keymap.set("n", "<Plug>(topple-" .. name .. ")", "<Cmd>Topple " .. arguments .. "<CR>")
end

vim.lsp.enable("topple")
