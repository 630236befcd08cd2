// All the views but the source.

const countColumn = status => ({
    title: status[0].toUpperCase() + status.slice(1), isNumber: true,
    style: status === "checked" ? "" : ".wide",
    key: row => row.tally[status],
    cell: row => element(row.tally[status] > 0 ? `span.figure.${status}` : "span.zero", number(row.tally[status])),
});

const runsColumns = runsOf => report.isProfiled ? [
    {title: "Runs", isNumber: true, key: runsOf,
     cell: row => runsOf(row) === null ? element("span.zero", {title: "No profile counts it"}, "–")
                                       : element(runsOf(row) > 0 ? "span" : "span.zero", number(runsOf(row)))},
    {title: "Share of runs", style: ".wide", cell: row => runsGauge(runsOf(row))},
] : [];

const tallyColumns = [
    {title: "Share proved", isNumber: true, style: ".share", key: row => row.tally.shareProved,
     cell: ({tally}) => tally.obligations > 0 && gauge(tallyMeter(tally), tally.shareProved)},
    ...["proved", "checked", "tested", "failed", "trusted"]
        .filter(status => status !== "tested" || report.tally.tested > 0).map(countColumn),
    ...runsColumns(row => row.tally.runs).slice(0, 1),
];

const placeText = place => place ? `${place.file.path}:${place.line}` : "";
const named = (status, name, place) => element("div.named", badge(status), element("div", element("code", name),
    place && element("div.path.muted", element("span.wide", folderOf(place.file.path)),
                     placeText(place).slice(folderOf(place.file.path).length))));

const fileColumn = {
    title: "File", style: ".main", key: file => file.path,
    cell: file => named(file.tally.statuses[0], element("a", {href: routeToLine(file)}, file.path)),
};

const functionColumn = {
    title: "Function", style: ".main", key: each => each.name,
    cell: ({name, place, tally, isPredicate}) =>
        named(tally.statuses[0], [isPredicate && element("span.muted", "predicate "), placeLink(place, name)], place),
};

const longestCheck = 120;
const checkColumns = [
    {title: "Check", style: ".main", key: item => placeText(item.place),
     cell: ({place, text, copies}) => named("checked",
         [placeLink(place, text.length > longestCheck ? `${text.slice(0, longestCheck)}…` : text),
          copies > 1 && element("span.muted", ` ×${number(copies)}`)], place)},
    {title: "Kind", style: ".kind", key: item => item.label, cell: item => item.label},
    {title: "Function", style: ".wide.name", key: item => item.owner.name,
     cell: ({owner}) => element("code", placeLink(owner.place, owner.name))},
    ...runsColumns(item => item.runs),
];

const mostPressing = () => ({title: report.isProfiled ? "Runs" : "Checked"});
const firstChecks = () => ({title: report.isProfiled ? "Runs" : "Check"});

function section(title, link, ...contents) {
    return element("section", element("header", element("h2", title), link), contents);
}

const seeAll = (view, count, noun) => element("a", {href: route(view)}, count === 1 ? `The one ${noun}` : `All ${counted(count, noun)}`);

function totals() {
    const {tally} = report;
    const views = {proved: "functions", checked: "checks", tested: "claims", failed: "problems", trusted: "trusted"};
    const tile = ([status, view]) => (status !== "tested" || tally.tested > 0) &&
        element("a.tile", {href: route(view)},
            element("span.label", badge(status), status),
            element("strong", number(status === "trusted" ? report.trusted.length : tally[status])),
            element("span.muted", statuses[status].meaning));
    const functions = report.functions.filter(each => each.tally.obligations > 0);
    const proved = functions.filter(each => each.tally.isProved);
    return [
        element("h1", tally.obligations === 0 ? "There is nothing to prove"
            : `${percent(tally.shareProved)} of ${counted(tally.obligations, "obligation")} proved`),
        element("p.muted", `${counted(report.files.length, "file")}${report.root && ` in ${report.root}`}. `,
            functions.length > 0 && `Fully proved: ${number(proved.length)} of the ${counted(functions.length, "function")} with obligations.`),
        element("div.total", tallyMeter(tally)),
        element("div.tiles", Object.entries(views).map(tile)),
    ];
}

function profileNote() {
    if (!report.isProfiled)
        return element("p.muted", "To rank checks by how often they run, build with ", element("kbd", "--profile"),
                       ", run the program, and give ", element("kbd", "gradus report"), " the profile.");
    const spared = report.items.reduce((sum, item) => sum + (item.status === "proved" ? item.runs : 0), 0);
    const idle = report.checks.reduce((sum, item) => sum + (item.runs === 0 ? item.copies : 0), 0);
    return element("p.muted",
        `By ${report.profiles.length > 3 ? counted(report.profiles.length, "profile") : report.profiles.join(", ")}, `,
        `the remaining checks ran ${counted(report.tally.runs, "time")}`,
        idle > 0 && `; ${number(idle)} did not run at all`, ". ",
        spared > 0 && `Proofs spare another ${counted(spared, "run")}. `,
        "A check that walks a structure counts once, however long the walk.");
}

function whatNext() {
    const limit = 8;
    const isRanked = report.tally.runs > 0;
    const functions = report.functions.filter(({tally}) => isRanked ? tally.runs > 0 : tally.kinds.size > 0);
    const columns = [functionColumn, {title: "Checks left", style: ".wide.muted", cell: each => kindsLeft(each.tally)},
                     !isRanked && countColumn("checked"), ...runsColumns(each => each.tally.runs)];
    return [
        section("What to specify next", seeAll("functions", report.functions.length, "function"), profileNote(),
                table(columns, functions, {title: isRanked ? "Runs" : "Checked"}, limit)),
        isRanked && section("The checks that ran most", element("a", {href: route("checks")}, "The whole ranking"),
                            table(checkColumns, report.checks.filter(item => item.runs > 0), firstChecks(), limit)),
        section("Checks by kind", null, kindsTable()),
    ];
}

function kindsTable() {
    const rows = [...groupBy(report.checks, item => item.label)].map(([kind, items]) => ({kind, tally: tallyOf(items)}));
    const count = row => row.tally.kinds.get(row.kind);
    return table([
        {title: "Kind", style: ".kind", cell: ({kind}) => element("a", {href: route("checks", `[${kind}]`)}, kind)},
        {title: "To prove one", style: ".wide.main.muted", cell: ({kind}) => remedies[kind]},
        {title: "Checked", isNumber: true, key: count, cell: row => number(count(row))},
        ...runsColumns(row => row.tally.runs),
    ], rows, mostPressing(), rows.length);
}

function summaryView() {
    const errors = report.problems.filter(each => each.severity === "error");
    return [
        totals(),
        report.problems.filter(each => each.id === "profile").map(each => diagnosticCard(each)),
        errors.length > 0 && section(counted(errors.length, "error"), seeAll("problems", report.problems.length, "problem"),
                                     errors.slice(0, 3).map(each => diagnosticCard(each))),
        report.checks.length > 0 && whatNext(),
        report.files.length > 0 && section("Files", seeAll("files", report.files.length, "file"),
                                           table([fileColumn, ...tallyColumns], report.files, mostPressing(), 10)),
    ];
}

function filesView(query) {
    const order = {title: "File"};
    const folders = [...groupBy(report.files, file => folderOf(file.path))]
        .map(([path, files]) => ({
            path: path || "./",
            tally: tallyOf(files.flatMap(file => file.items), files.flatMap(file => file.diagnostics)),
        }));
    const folderColumn = {
        title: "Folder", style: ".main", key: folder => folder.path,
        cell: ({path, tally}) => named(tally.statuses[0], element("a", {href: route("files", `[${path}]`)}, path)),
    };
    return [
        element("h1", "Files"),
        !query && folders.length > 1 && folders.length < report.files.length && element("details",
            element("summary", `By folder (${number(folders.length)})`),
            table([folderColumn, ...tallyColumns], folders, {title: "Folder"})),
        filtered({view: "files", query, rows: report.files, noun: "file",
                  textOf: file => `${file.path} [${folderOf(file.path) || "./"}] ${file.tally.statuses[0] ?? ""}`,
                  show: rows => table([fileColumn, ...tallyColumns], rows, order)}),
    ];
}

function functionsView(query) {
    const order = mostPressing();
    return [
        element("h1", "Functions"),
        filtered({view: "functions", query, rows: report.functions, noun: "function",
                  textOf: each => `${each.name} ${placeText(each.place)} ${each.tally.statuses[0] ?? ""}`,
                  show: rows => table([functionColumn, ...tallyColumns], rows, order)}),
    ];
}

function checksView(query) {
    const order = firstChecks();
    return [
        element("h1", "Remaining checks"),
        report.checks.length > 0 && profileNote(),
        filtered({view: "checks", query, rows: report.checks, noun: "row",
                  textOf: item => `${item.text} [${item.label}] ${item.owner.name} ${placeText(item.place)}`,
                  show: rows => table(checkColumns, rows, order)}),
    ];
}

function problemsView(query) {
    const show = rows => {
        const list = element("div");
        return element("div", list, paged(list, rows, diagnosticCard));
    };
    return [
        element("h1", "Errors and warnings"),
        filtered({view: "problems", query, noun: "problem", show,
                  rows: report.problems.slice().sort((a, b) => (b.severity === "error") - (a.severity === "error")),
                  textOf: each => `${each.severity} [${each.id}] ${each.message} ${placeText(each.place)}`}),
    ];
}

function claimCard({place, text, status, figures}) {
    const figureOf = ({title, caption, svg}, i) => {
        const picture = element("div");
        picture.innerHTML = svg; // The program has escaped the text in it.
        return element("figure", element("h3", i === 0 ? title : ["Distribution of ", element("code", title)]), picture,
            i > 0 && svg && element("ul.legend", element("li", element("span.swatch.holds"), "the claim holds"),
                                    element("li", element("span.swatch.breaks"), "it breaks")),
            element("figcaption.muted", caption));
    };
    const [evidence, ...histograms] = figures.map(figureOf);
    const said = place.file.diagnostics.filter(each => each.place.line === place.line && each.place.column === place.column);
    return element("section.claim",
        element("header", element("h2", badge(status), status, element("code", text)), element("span.path", placeLink(place))),
        element("div.figures", element("div", said.map(each => diagnosticCard(each, false)), evidence), histograms));
}

function claimsView() {
    const list = element("div");
    return [element("h1", "Claims about chance"), list, paged(list, report.claims, claimCard)];
}

function trustedView(query) {
    const order = {title: "Why"};
    const mostPlaces = 4;
    const placesOf = items => items.filter(item => item.owner);
    const links = items => items.flatMap(item => [element("code", placeLink(item.place, item.owner.name)), " "]);
    const usesCell = items => {
        const uses = [...groupBy(placesOf(items), item => item.owner).values()].map(group => group[0]);
        const rest = element("details", element("summary", `${number(uses.length - mostPlaces)} more`));
        rest.addEventListener("toggle", () => rest.append(...links(uses.slice(mostPlaces))), {once: true});
        return [links(uses.slice(0, mostPlaces)), uses.length > mostPlaces && rest];
    };
    const columns = [
        {title: "What", style: ".name", key: ([item]) => item.text,
         cell: ([item]) => named("trusted", placeLink(item.place, item.text), !item.owner && item.place)},
        {title: "Why", key: ([item]) => `${Number(item.kind === "built-in")} ${item.label}`,
         cell: ([item]) => item.label.endsWith(" in") ? "not modelled" : item.label},
        {title: "Uses", isNumber: true, key: items => placesOf(items).length, cell: items => number(placesOf(items).length)},
        {title: "Used in", style: ".wide.main.uses", cell: usesCell},
    ];
    return [
        element("h1", "What is trusted"),
        element("p.muted", "The verdicts rest on this code, which is neither proved nor checked."),
        filtered({view: "trusted", query, rows: report.trusted, noun: "item",
                  textOf: items => [items[0].text, items[0].label, ...items.map(item => item.owner?.name)].join(" "),
                  show: rows => table(columns, rows, order)}),
    ];
}

// In the order of their tabs.
const views = [
    {name: "summary", title: "Summary", draw: summaryView},
    {name: "files", title: "Files", draw: filesView, count: report.files.length},
    {name: "functions", title: "Functions", draw: functionsView, count: report.functions.length},
    {name: "checks", title: "Checks", draw: checksView, count: report.tally.checked},
    {name: "problems", title: "Problems", draw: problemsView, count: report.problems.length},
    {name: "trusted", title: "Trusted", draw: trustedView, count: report.trusted.length},
    report.claims.length > 0 && {name: "claims", title: "Claims", draw: claimsView, count: report.claims.length},
].filter(Boolean);
