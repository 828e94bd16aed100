#!/usr/bin/env bash
# Installs the plugin with the manual's lines for vim.pack.add, from a local git URL, and waits for the first hint.
# It needs Neovim 0.12 and `topple` on PATH. A stand-in for cargo copies that program, so that nothing is compiled.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p topple/editors bin config/nvim
cp -r "$root/plugin" "$root/grammar" topple
cp -r "$root/editors/nvim" topple/editors
git -C topple init --quiet
git -C topple add .
git -C topple -c user.name=test -c user.email=test@example.com commit --quiet --message=Plugin

printf '#!/bin/sh\nmkdir -p target/release && cp "%s" target/release\n' "$(command -v topple)" >bin/cargo
chmod +x bin/cargo
ln -s "$(command -v git)" bin/git
sed -n '/^-- vim.pack/,/^```/p' "$root/docs/editors.md" | sed "\$d; s|ADDRESS|file://$scratch/topple|" >config/nvim/init.lua
echo 'D|||' >first.dom
cat >wait.lua <<'LUA'
local has_hint = vim.wait(30000, function()
  vim.cmd("redraw!")
  return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
local program = vim.lsp.config.topple.cmd[1]
vim.cmd(has_hint and program:find("target/release") and "qall!" or "cquit!")
LUA
nvim=$(command -v nvim)
PATH=$scratch/bin:/usr/bin:/bin XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_STATE_HOME=$scratch/state \
  XDG_CACHE_HOME=$scratch/cache "$nvim" --headless first.dom -c 'luafile wait.lua'
