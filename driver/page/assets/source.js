// One file's source. Its lines come in blocks, and a block is plain text until it is nearly in sight. So a file of
// any length opens at once, and the browser can still search all of it.

const linesOfBlock = 100;

class SourceView {
    #lines; #openComments; #items; #diagnostics; #functions;
    #blocks = [];
    #stops; // The lines that have anything, in order.
    #line = 0;
    #details = element("aside.details", {"aria-live": "polite"});
    #scroller;

    constructor(file) {
        this.file = file;
        this.#lines = linesOf(file);
        this.#openComments = openComments(this.#lines);
        this.#items = groupBy(file.items, item => item.place.line);
        this.#diagnostics = groupBy(file.diagnostics, each => each.place.line);
        this.#functions = file.functions.slice().sort((a, b) => a.place.line - b.place.line);
        this.#stops = [...new Set([...this.#items.keys(), ...this.#diagnostics.keys()])].sort((a, b) => a - b);
        this.#scroller = this.#listing();
        this.element = element("section.source", this.#toolbar(), this.#scroller, this.#details);
    }

    // It must be in the document. Line 0 is none.
    show(line) {
        this.#select(Math.min(line, this.#lines.length));
        if (this.#line > 0)
            this.#rowOf(this.#line).scrollIntoView({block: "center", inline: "start"});
        this.#scroller.focus({preventScroll: true});
    }

    // Goes on to the next line that has anything, or with `isOpen` anything that is left to do.
    step(direction, isOpen) {
        const wants = line => !isOpen || this.#diagnostics.get(line)?.some(each => each.severity !== "remark") ||
            this.#items.get(line)?.some(item => item.status === "checked" || item.status === "failed");
        const stops = direction > 0 ? this.#stops : this.#stops.slice().reverse();
        const from = this.#line || Math.floor(this.#scroller.scrollTop / this.#scroller.scrollHeight * this.#lines.length);
        const next = stops.find(line => (line - from) * direction > 0 && wants(line)) ?? stops.find(wants);
        if (next)
            this.#goTo(next);
    }

    close() { this.#goTo(0); }

    #goTo(line) {
        replaceRoute(routeToLine(this.file, line));
        this.show(line);
    }

    #toolbar() {
        const {tally, path} = this.file;
        const button = (text, title, direction) =>
            element("button", {title, "aria-label": title, click: () => this.step(direction, true)}, text);
        return element("div.toolbar",
            element("h1.path", path),
            element("ul.legend", tally.statuses.map(status =>
                element("li", badge(status), number(tally.countOf(status)), element("span.word", status)))),
            element("span.steps", button("↑", "Previous check or problem (p)", -1), button("↓", "Next check or problem (n)", 1)));
    }

    #listing() {
        const widest = this.#lines.reduce((most, line) => Math.max(most, line.length), 0);
        const sheet = element("div.sheet", {
            style: `--digits: ${String(this.#lines.length).length}ch; --widest: ${widest}ch`,
            click: event => this.#clicked(event),
        });
        sheet.classList.toggle("profiled", report.isProfiled);
        const scroller = element("div.listing", {tabindex: 0, role: "region", "aria-label": "Source"}, sheet);
        const observer = new IntersectionObserver(
            entries => entries.forEach(entry => entry.isIntersecting && this.#fill(this.#blocks.indexOf(entry.target))),
            {root: scroller, rootMargin: "1500px"});
        for (let first = 0; first < this.#lines.length; first += linesOfBlock) {
            const lines = this.#lines.slice(first, first + linesOfBlock);
            const block = element("div.block.plain", {style: `--lines: ${lines.length}`}, lines.join("\n"));
            this.#blocks.push(sheet.appendChild(block));
            observer.observe(block);
        }
        return scroller;
    }

    #fill(number) {
        const block = this.#blocks[number];
        if (block.classList.contains("plain")) {
            const first = number * linesOfBlock;
            block.classList.remove("plain");
            block.replaceChildren(...this.#lines.slice(first, first + linesOfBlock).map((_, i) => this.#row(first + i + 1)));
        }
        return block;
    }

    #rowOf(line) {
        return this.#fill(Math.floor((line - 1) / linesOfBlock)).children[(line - 1) % linesOfBlock];
    }

    #row(line) {
        const items = this.#items.get(line) ?? [];
        const problems = this.#diagnostics.get(line)?.filter(each => each.severity !== "remark") ?? [];
        const problem = problems.find(each => each.severity === "error") ?? problems[0];
        const tally = tallyOf(items, problems);
        const present = tally.statuses;
        const marks = ["checked", "failed"].flatMap(style =>
            items.filter(item => item.status === style).map(({place}) => ({...place, style})));
        const chip = each => {
            const count = tally.countOf(each);
            return element(`span.chip.${each}`, {title: `${count} ${each}`},
                           statuses[each].mark, count > 1 && (count > 99 ? "++" : String(count)));
        };
        const heat = Math.log1p(tally.runs) / Math.log1p(report.tally.runs || 1);
        return element(`div.line${present[0] ? "." + present[0] : ""}`, {"data-line": line},
            element("span.gutter",
                element("a.line-number", {href: routeToLine(this.file, line), tabindex: -1}, String(line)),
                element("span.chips", present.slice(0, 2).map(chip)),
                report.isProfiled && element("span.count", {style: `--heat: ${heat}`},
                                             tally.runs !== null && compactFormat.format(tally.runs))),
            element("code", highlight(this.#lines[line - 1], this.#openComments[line - 1], marks)),
            problem && element(`span.aside.${problem.severity}`, `${problem.severity}: ${problem.message}`));
    }

    #clicked(event) {
        const row = event.target.closest(".line");
        if (!row || event.ctrlKey || event.metaKey || !getSelection().isCollapsed)
            return;
        event.preventDefault();
        replaceRoute(routeToLine(this.file, row.dataset.line));
        this.#select(Number(row.dataset.line));
    }

    #select(line) {
        this.#scroller.querySelector(".selected")?.classList.remove("selected");
        this.#line = line;
        if (line > 0)
            this.#rowOf(line).classList.add("selected");
        this.#details.classList.toggle("idle", line === 0);
        this.#details.replaceChildren(element("div", line > 0 ? this.#ofLine(line) : this.#outline()));
        this.#details.scrollTop = 0;
    }

    #ofLine(line) {
        const items = this.#items.get(line) ?? [];
        const defined = this.#functions.filter(each => each.place.line === line);
        const owners = new Set([...defined, ...items.map(item => item.owner).filter(Boolean)]);
        return [
            element("header", element("h2", `Line ${number(line)}`),
                    element("button", {"aria-label": "Close", title: "Close (Esc)", click: () => this.close()}, "×")),
            lineDetails({items, diagnostics: this.#diagnostics.get(line) ?? []}),
            [...owners].slice(0, 5).map(functionDetails),
        ];
    }

    #outline() {
        const list = element("ul.outline");
        const more = paged(list, this.#functions, ({name, place, tally}) =>
            element("li", badge(tally.statuses[0]), element("code", placeLink(place, name))));
        return [element("p.muted", "Choose a line to see its obligations, or press n for the next check."),
                this.#functions.length > 0 && element("h3", "Functions"), list, more];
    }
}
