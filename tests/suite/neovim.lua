-- Uses the language server on game.bas through Neovim's own commands, for editing.rs.

local function wait_for(what, condition)
    assert(vim.wait(30000, condition, 10), "waited in vain for " .. what)
end

local function row(number)
    return vim.fn.getline(number)
end

vim.cmd.edit("game.bas")
wait_for("diagnostics", function() return #vim.diagnostic.get(0) > 0 end)
local warning = vim.diagnostic.get(0)[1]
assert(warning.code == "missing-line" and warning.lnum == 1 and warning.col == 12)

vim.fn.cursor(2, 10)
vim.lsp.buf.definition()
wait_for("the jump", function() return vim.fn.line(".") == 3 end)

vim.fn.cursor(1, #row(1))
vim.lsp.buf.rename("die")
wait_for("the rename", function() return row(1):find("LET die") ~= nil end)

vim.lsp.buf.hover()
wait_for("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
local shown = vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, "$")
assert(table.concat(shown):find("an integer from 0 to 5"), table.concat(shown, "\n"))

vim.lsp.buf.code_action({ context = { only = { "source" } }, apply = true })
wait_for("the renumbering", function() return row(3) == "30 RETURN" end)
vim.cmd.write()
