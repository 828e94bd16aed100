# What the linter should know of Neovim's Lua.
base: lua51
globals:
  vim:
    any: true
