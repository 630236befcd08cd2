// Small parts of the page. The user's text enters only as text nodes and as values of attributes.

// `element("a.place", {href}, "text", child)`. The attributes may be left out, and so may any child.
function element(selector, ...children) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElement(tag);
    if (classes.length > 0)
        node.className = classes.join(" ");
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function")
            node.addEventListener(name, value);
        else if (value !== null)
            node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity))
        if (child)
            node.append(child);
    return node;
}

const numberFormat = new Intl.NumberFormat("en");
const compactFormat = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});
const number = value => numberFormat.format(value);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// Nothing short of all is 100%, and nothing above none is 0%.
function percent(share) {
    const tenths = Math.round(share * 1000);
    return share === 0 || share === 1 ? `${share * 100}%`
         : tenths === 0 ? "<0.1%" : `${(Math.min(tenths, 999) / 10).toFixed(1)}%`;
}

const route = (view, argument) => `#${view}${argument ? "/" + encodeURI(argument).replaceAll("#", "%23") : ""}`;
const routeToLine = (file, line) => route("source", line ? `${file.path}:${line}` : file.path);

function placeLink(place, text) {
    if (!place)
        return text;
    const words = text ?? `${place.file.path}:${place.line}`;
    return element(place.file.isListed ? "a" : "span",
                   {href: place.file.isListed ? routeToLine(place.file, place.line) : null}, words);
}

function badge(status) {
    return status ? element(`span.badge.${status}`, {role: "img", "aria-label": status, title: status},
                            statuses[status].mark)
                  : element("span.badge");
}

function meter(parts, label) {
    return element("span.meter", {role: "img", "aria-label": label, title: label},
        parts.map(([style, share]) => share > 0 && element(`span.${style}`, {style: `width: ${share * 100}%`})));
}

function tallyMeter(tally) {
    const shown = ["proved", "tested", "checked", "failed"].filter(status => tally[status] > 0);
    return meter(shown.map(status => [status, tally[status] / tally.obligations]),
                 shown.map(status => `${number(tally[status])} ${status}`).join(", "));
}

const gauge = (bar, share, unit) => element("span.gauge", bar, element("span", percent(share), unit));

function runsGauge(runs) {
    const share = runs / report.tally.runs;
    return runs > 0 && gauge(meter([["runs", share]], `${percent(share)} of the runs of all checks`), share);
}

function kindsLeft(tally) {
    return [...tally.kinds].sort((a, b) => b[1] - a[1]).map(([kind, count]) => `${number(count)} ${kind}`).join(", ");
}

const linesOfFiles = new Map();

function linesOf(file) {
    if (!linesOfFiles.has(file))
        linesOfFiles.set(file, readBlock(`text-${file.number}`).split("\n").slice(0, -1));
    return linesOfFiles.get(file);
}

// The line of a place, or the part around it of a long one.
function excerpt(place) {
    const text = place?.file.isListed && linesOf(place.file)[place.line - 1];
    if (!text)
        return null;
    const context = 100;
    const before = text.slice(Math.max(place.from - context, 0), place.from).trimStart();
    const end = Math.min(place.to, place.from + 4 * context);
    return element("pre.excerpt", before, element("mark", text.slice(place.from, end)), text.slice(end, end + context));
}

function diagnosticCard({severity, id, message, place, notes}, showsPlace = true) {
    const noteOf = note => element("li",
        element(`b.${note.kind}`, `${note.kind}: `), note.message,
        note.place && [" (", placeLink(note.place), ")", excerpt(note.place)]);
    return element(`article.diagnostic.${severity}`,
        element("p", element("b", `${severity}: `), message, " ", id && element("span.muted", `[${id}]`)),
        showsPlace && place && [element("p.path", placeLink(place)), excerpt(place)],
        notes.length > 0 && element("ul", notes.map(noteOf)));
}
