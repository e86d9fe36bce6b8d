vim.filetype.add({ extension = { rules = "rulelang" } })
vim.lsp.config("rulelang", { cmd = { "rulelang", "lsp" }, filetypes = { "rulelang" } })
vim.lsp.enable("rulelang")
