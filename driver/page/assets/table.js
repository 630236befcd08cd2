// Tables and lists that can be sorted and filtered, and that show a page of rows at a time.

const rowsOfPage = 100;
const collator = new Intl.Collator("en", {numeric: true});

// Adds the rows to `holder` a page at a time, and gives the button that asks for more.
function paged(holder, rows, show) {
    let shown = 0;
    const button = element("button.more", {click: showMore});
    function showMore() {
        const end = Math.min(Math.max(rowsOfPage, 2 * shown), shown + 10 * rowsOfPage, rows.length);
        holder.append(...rows.slice(shown, end).map(row => show(row)));
        shown = end;
        button.hidden = shown === rows.length;
        button.textContent = `Show more (${number(rows.length - shown)} left)`;
    }
    showMore();
    return button;
}

// A column has a `title`, a `cell`, and for sorting a `key`. Numbers sort downwards first.
function sorted(rows, {key, isNumber}, isReversed) {
    const compare = isNumber ? (a, b) => (b ?? -1) - (a ?? -1) : collator.compare;
    const sign = isReversed ? -1 : 1;
    return rows.map(row => [key(row), row]).sort((a, b) => sign * compare(a[0], b[0])).map(pair => pair[1]);
}

// `order` is the title of the column to sort by, and which way. A click on a heading changes it.
function table(allColumns, rows, order, limit) {
    const columns = allColumns.filter(Boolean);
    const frame = element("div.table");
    const styleOf = column => (column.isNumber ? ".number" : "") + (column.style ?? "");
    const sortBy = ({title}) => {
        Object.assign(order, {title, isReversed: order.title === title && !order.isReversed});
        draw();
        frame.querySelector("[aria-sort] button").focus();
    };
    const heading = column => element(`th${styleOf(column)}`, {
        scope: "col",
        "aria-sort": column.title !== order.title ? null
                   : Boolean(column.isNumber) === Boolean(order.isReversed) ? "ascending" : "descending",
    }, column.key && !limit ? element("button", {click: () => sortBy(column)}, column.title) : column.title);
    const line = row => element("tr", columns.map(column => element(`td${styleOf(column)}`, column.cell(row))));
    function draw() {
        const ordered = sorted(rows, columns.find(column => column.title === order.title), order.isReversed);
        const body = element("tbody");
        frame.replaceChildren(element("table", element("thead", element("tr", columns.map(heading))), body),
                              paged(body, ordered.slice(0, limit), line));
    }
    draw();
    return frame;
}

// Keeps the rows whose `textOf` has every word that is typed. The words are part of the page's address.
function filtered({view, query, rows, noun, textOf, show}) {
    const results = element("div");
    const count = element("span.muted", {role: "status"});
    const input = element("input", {
        type: "search", value: query, placeholder: "Filter", "aria-label": "Filter", spellcheck: "false",
        input: () => {
            replaceRoute(route(view, input.value.toWellFormed?.() ?? input.value));
            update();
        },
    });
    let texts;
    function update() {
        const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
        if (words.length > 0)
            texts ??= rows.map(row => textOf(row).toLowerCase());
        const kept = rows.filter((row, i) => words.every(word => texts[i].includes(word)));
        count.textContent = (kept.length < rows.length ? `${number(kept.length)} of ` : "") + counted(rows.length, noun);
        results.replaceChildren(kept.length > 0 ? show(kept) : element("p.muted", "Nothing matches."));
    }
    update();
    return rows.length > 0 ? [element("div.filter", input, count), results] : element("p.empty", "There are none.");
}
