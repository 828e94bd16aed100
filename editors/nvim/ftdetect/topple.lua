local pattern = {}
for extension, filetype in pairs({ dom = "domino", hanoi = "hanoi", cards = "cards" }) do
  local any_case = extension:gsub(".", function(letter)
    return "[" .. letter .. letter:upper() .. "]"
  end)
  pattern[".*%." .. any_case] = filetype
end
vim.filetype.add({ pattern = pattern })
