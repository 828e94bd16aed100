require("topple.buffer").setup({ commentstring = "# %s" })
