// The frame of the page, its addresses and its keys.

const main = element("main");
const tabs = views.map(({name, title, count}) =>
    element("a", {href: route(name)}, title, count !== undefined && element("span.muted", number(count))));

const keys = [
    [`1 to ${views.length}`, "Go to a tab"], ["/", "Filter the table; Enter then goes to its first row"],
    ["n, p", "Next or previous line with a check or a problem"], ["j, k", "Next or previous line with anything"],
    ["Esc", "Close the details of the line"], ["?", "Show this"],
];
const help = element("dialog",
    element("form", {method: "dialog"}, element("header", element("h2", "Marks and keys"), element("button", "Close"))),
    element("dl", Object.entries(statuses).map(([status, {meaning}]) =>
        [element("dt", badge(status), status), element("dd", meaning)])),
    element("dl", keys.map(([key, effect]) => [element("dt", element("kbd", key)), element("dd", effect)])));

// Each view is kept as it was left, so that going back finds the same rows at the same place.
const kept = new Map();
let current = null;
let source = null;

function replaceRoute(hash) {
    history.replaceState(null, "", hash);
    if (current)
        current.hash = location.hash;
}

function decoded(text) {
    try {
        return decodeURIComponent(text);
    } catch {
        return text; // Someone has typed a lone `%`.
    }
}

function showSource(argument) {
    const [, path, line] = argument.match(/^(.*?)(?::(\d+))?$/s);
    const file = report.files.find(each => each.path === path);
    if (!file) {
        main.replaceChildren(element("div.view", element("h1", "No such file"), element("p", `This report has no ${path}.`)));
        return "No such file";
    }
    if (source?.file !== file)
        source = new SourceView(file);
    if (!source.element.isConnected)
        main.replaceChildren(source.element);
    source.show(Number(line ?? 0));
    return path;
}

function showView(view, argument) {
    current = kept.get(view);
    if (current?.hash !== location.hash) {
        const page = element("div.view", {tabindex: -1}, element("div.column", view.draw(argument)));
        kept.set(view, current = {hash: location.hash, page, scrollTop: 0});
    }
    main.replaceChildren(current.page);
    current.page.scrollTop = current.scrollTop;
    current.page.focus({preventScroll: true});
    return view.title;
}

function navigate() {
    if (current)
        current.scrollTop = current.page.scrollTop;
    current = null;
    const [, name, argument] = location.hash.match(/^#?([^/]*)\/?(.*)$/s);
    const view = name === "source" ? null : views.find(each => each.name === name) ?? views[0];
    const title = view ? showView(view, decoded(argument)) : showSource(decoded(argument));
    document.title = `${title} - ${report.title} - Gradus`;
    tabs.forEach((tab, i) => tab.setAttribute("aria-current", views[i] === view ? "page" : "false"));
    tabs[views.indexOf(view)]?.scrollIntoView({block: "nearest", inline: "nearest"});
}

function actionOf(key) {
    const inSource = source?.element.isConnected && {
        n: () => source.step(1, true), p: () => source.step(-1, true),
        j: () => source.step(1, false), k: () => source.step(-1, false),
        Escape: () => source.close(),
    }[key];
    const filter = main.querySelector("input");
    const tab = /^\d$/.test(key) && tabs[key - 1];
    return inSource || (tab && (() => tab.click())) || (key === "?" && (() => help.showModal())) ||
           (key === "/" && filter && (() => filter.select()));
}

addEventListener("keydown", event => {
    if (event.target instanceof HTMLInputElement && event.key === "Enter") {
        event.preventDefault();
        main.querySelector(".filter + div a")?.focus();
    }
    if (event.ctrlKey || event.metaKey || event.altKey || help.open || event.target instanceof HTMLInputElement)
        return;
    const action = actionOf(event.key);
    if (action) {
        event.preventDefault();
        action();
    }
});
addEventListener("hashchange", navigate);

document.body.prepend(
    element("header.top",
        element("a.brand", {href: route("summary")}, "Gradus", element("span", report.title)),
        element("nav", tabs),
        element("button", {title: "Marks and keys (?)", "aria-label": "Marks and keys", click: () => help.showModal()}, "Help")),
    main, help);
navigate();
