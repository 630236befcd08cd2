-- A user's session in Neovim, with the set-up and the file of docs/editors.md. It writes what it sees to seen.json.
local function await(what, find)
  local found
  assert(vim.wait(120000, function()
    found = find()
    return found
  end, 5), 'no ' .. what)
  return found
end

local function diagnostics_on(lines)
  return await('diagnostics on lines ' .. lines, function()
    local found, messages = {}, {}
    local all = vim.diagnostic.get(0)
    table.sort(all, function(a, b) return a.lnum < b.lnum end)
    for _, each in ipairs(all) do
      found[each.lnum + 1] = true
      table.insert(messages, each.message)
    end
    local numbers = vim.tbl_keys(found)
    table.sort(numbers)
    return table.concat(numbers, ',') == lines and messages
  end)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), 'mx', false)
end

local function hover_at(text)
  assert(vim.fn.search(text, 'w') > 0)
  press('K')
  local window = await('hover', function() return vim.api.nvim_list_wins()[2] end)
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return lines
end

local function fix_at(text, title)
  vim.ui.select = function(items, options, choose)
    choose(vim.tbl_filter(function(item) return options.format_item(item):find(title, 1, true) end, items)[1])
  end
  assert(vim.fn.search(text, 'w') > 0)
  local before = vim.b.changedtick
  press('gra')
  await('fix ' .. title, function() return vim.b.changedtick ~= before end)
end

local function session()
  local seen = {}
  vim.cmd('edit account.c')
  seen.marks = diagnostics_on('7,9')
  seen.hovers = { hover_at('-= amount'), hover_at('a->balance = 0') }

  press('Goint get(int *a, int n) /* é😀 */ /*@ require n > 0; @*/ { return a[n - 1]; }<Esc>')
  seen.slip = diagnostics_on('11')
  fix_at('require n', "'requires'")
  seen.error = diagnostics_on('7,9,11')
  fix_at('a\\[n', 'readable')
  diagnostics_on('7,9')

  press('Goint first(int *p) { return *p; }<Esc>')
  diagnostics_on('7,9,12')
  fix_at('\\*p;', 'Infer')
  diagnostics_on('7,9')
  seen.text = vim.api.nvim_buf_get_lines(0, 10, -1, false)

  vim.cmd('saveas saved.c')
  press('ggOint second(int *p) { return p[1]; }<Esc>')
  diagnostics_on('1,8,10')
  vim.cmd('file named.c')
  press('ggO<Esc>')
  press('ggOint third(int *p) { return p[2]; }<Esc>')
  diagnostics_on('1,3,10,12')
  vim.cmd('enew!')
  press('iint fourth(int *p) { return p[3]; }<Esc>')
  vim.cmd('write written.c')
  diagnostics_on('1')
  return seen
end

local is_done, seen = pcall(session)
vim.fn.writefile({ vim.json.encode(is_done and seen or { failure = seen }) }, 'seen.json')
vim.cmd('qall!')
