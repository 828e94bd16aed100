---@type vim.lsp.Config
return {
  cmd = { require("topple.server").find(), "lsp" },
  filetypes = { "domino", "hanoi", "cards" },
  init_options = { player = true, drawing = true },
  -- One server has all the buffers, and its project is the folder that Neovim is working in.
  before_init = function(params)
    local folder = vim.fs.root(vim.fn.getcwd(), ".git") or vim.fn.getcwd()
    if type(params.workspaceFolders) ~= "table" then
      params.workspaceFolders = { { uri = vim.uri_from_fname(folder), name = folder } }
    end
  end,
  on_init = function(client)
    require("topple.grid.cursor").send_blocks(client)
  end,
  on_exit = vim.schedule_wrap(function(_, _, client_id)
    require("topple.progress").report_ended(client_id)
  end),
  handlers = {
    ["window/showMessage"] = function(_, params)
      require("topple.server").warn(params.message)
    end,
    -- Neovim's own handler keeps the old hints if the screen is drawn before the new ones arrive.
    ["workspace/inlayHint/refresh"] = function(_, _, context)
      for buffer in pairs(vim.lsp.get_client_by_id(context.client_id).attached_buffers) do
        if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
          vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
        end
      end
      return vim.NIL
    end,
  },
  commands = {
    -- A lens that is only a label has no command, and Neovim would report that as an error.
    [""] = function() end,
    ["topple.transform"] = function(command)
      require("topple.grid.edit").transform(command.arguments[1] --[[@as string]])
    end,
    ["topple.play"] = function(_, context)
      require("topple.play").start(context.bufnr)
    end,
  },
}
