// Reads the data that page.cpp writes, and adds it up by file and by function.

const readBlock = id => JSON.parse(document.getElementById(id).textContent);

// From the worst. A line or a function takes the colour of the first that it has.
const statuses = {
    failed: {mark: "✗", meaning: "False, or demands a proof and has none"},
    checked: {mark: "?", meaning: "Left for the running program to check"},
    tested: {mark: "≈", meaning: "A claim about chance, accepted on samples"},
    trusted: {mark: "T", meaning: "Neither proved nor checked"},
    proved: {mark: "✓", meaning: "Holds in every run, so it has no check"},
};

class Tally {
    proved = 0; checked = 0; tested = 0; failed = 0; trusted = 0;
    builtIn = 0;
    boundaries = 0; // Checks that are no obligations.
    errors = 0; // Not each has a failed obligation in the same place.
    runs = null; // Of remaining checks; null if no profile counts any.
    kinds = new Map(); // Of remaining checks.

    add(item) {
        this[item.isBoundary ? "boundaries" : item.status] += item.copies;
        if (item.kind === "built-in")
            this.builtIn += item.copies;
        if (item.status !== "checked")
            return;
        this.kinds.set(item.label, (this.kinds.get(item.label) ?? 0) + item.copies);
        if (item.runs !== null)
            this.runs += item.runs;
    }

    addDiagnostic({severity}) { this.errors += severity === "error"; }

    // How many signs of the status it has earned.
    countOf(status) {
        return status === "failed" ? this.failed || this.errors
                                   : this[status] + (status === "checked" ? this.boundaries : 0);
    }

    get isProved() { return this.proved > 0 && ["failed", "checked", "tested"].every(each => this.countOf(each) === 0); }
    get obligations() { return this.proved + this.checked + this.tested + this.failed; }
    get shareProved() { return this.obligations > 0 ? this.proved / this.obligations : null; }

    // A call of the C library does not hide a proof.
    get statuses() {
        const present = Object.keys(statuses).filter(status => this.countOf(status) > 0);
        return this.trusted > this.builtIn ? present : present.sort((a, b) => (a === "trusted") - (b === "trusted"));
    }
}

function tallyOf(items, diagnostics = []) {
    const tally = new Tally();
    items.forEach(item => tally.add(item));
    diagnostics.forEach(each => tally.addDiagnostic(each));
    return tally;
}

function groupBy(list, keyOf) {
    const groups = new Map();
    for (const each of list) {
        const key = keyOf(each);
        (groups.get(key) ?? groups.set(key, []).get(key)).push(each);
    }
    return groups;
}

const folderOf = path => path.slice(0, path.lastIndexOf("/") + 1);

function commonFolder(paths) {
    let common = folderOf(paths[0] ?? "");
    for (const path of paths)
        while (!path.startsWith(common))
            common = folderOf(common.slice(0, -1));
    return common.startsWith("/") && common.length > 1 ? common : "";
}

function readReport() {
    const index = readBlock("index");
    const root = commonFolder(index.files.filter(file => file.isListed).map(file => file.path));
    const files = index.files.map(({path, isListed}, number) => ({
        path: path.startsWith(root) ? path.slice(root.length) : path,
        isListed, number, items: [], functions: [], diagnostics: [],
    }));
    const placeOf = row => row && {file: files[row[0]], line: row[1], column: row[2], from: row[3], to: row[4]};

    const functions = index.functions.map(([name, place, isPredicate]) =>
        ({name, place: placeOf(place), isPredicate, checks: [], tally: new Tally()}));
    functions.forEach(each => each.place?.file.functions.push(each));

    const items = readBlock("items").map(([place, owner, kindNumber, label, text, copies, runs, related, note]) => {
        const kind = index.words[kindNumber];
        const isBoundary = kind === "entry" || kind === "return";
        const item = {
            kind, isBoundary, copies, runs,
            status: isBoundary ? "checked" : kind === "built-in" ? "trusted" : kind,
            label: isBoundary ? `${index.words[label]} on ${kind}` : index.words[label],
            text: index.words[text],
            place: placeOf(place),
            owner: functions[owner],
            related: related && {place: placeOf(related), message: index.words[note]},
        };
        item.place?.file.items.push(item);
        if (item.status === "checked")
            item.owner.checks.push(item);
        item.owner?.tally.add(item);
        return item;
    });

    for (const each of [...index.claims, ...index.diagnostics, ...index.diagnostics.flatMap(one => one.notes)])
        each.place = placeOf(each.place);
    index.diagnostics.forEach(each => each.place?.file.diagnostics.push(each));
    for (const file of files) {
        file.tally = tallyOf(file.items, file.diagnostics);
        const onLine = groupBy(file.diagnostics, each => each.place.line);
        file.functions.forEach(({place, tally}) => onLine.get(place.line)?.forEach(each => tally.addDiagnostic(each)));
    }

    const tally = tallyOf(items);
    return {
        title: index.title, root, tally, functions, items,
        profiles: index.profiles,
        claims: index.claims,
        diagnostics: index.diagnostics,
        problems: index.diagnostics.filter(each => each.severity !== "remark"),
        files: files.filter(file => file.isListed),
        checks: items.filter(item => item.status === "checked"),
        trusted: [...groupBy(items.filter(item => item.status === "trusted"),
                             item => `${item.label}\n${item.text}`).values()],
        isProfiled: tally.runs !== null,
    };
}

const report = readReport();
