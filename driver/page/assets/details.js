// What is known of one line.

// What usually turns a check of each kind into a proof.
const remedies = {
    ownership: "Name this memory with acc or readable, in requires and in the invariants of the loops around it.",
    free: "Add freeable, and acc of the whole block, to requires.",
    index: "Bound the index, in requires or in a loop invariant.",
    overflow: "Bound the operands, in requires or in a loop invariant.",
    division: "Say in requires that the divisor is positive.",
    shift: "Bound the amount of the shift in requires.",
    requires: "Give the caller a contract or an invariant that implies it.",
    ensures: "Spell out the ? of requires, and give each loop on the way an invariant that implies it.",
    invariant: "Add what it needs to requires, or to the invariant itself.",
    assert: "Add what it needs to requires, or to the invariants of the loops before it.",
    "requires on entry": "It runs for callers that have not seen the contract, or that call through a pointer. " +
                         "Put the contract in a header that they include.",
    "ensures on return": "It runs because the body is not built by Gradus with this contract, in the same " +
                         "executable or library.",
};

function runsOf(item) {
    if (item.runs === null)
        return item.status === "checked" && report.isProfiled && "not counted";
    return item.status === "checked" ? `ran ${counted(item.runs, "time")}` : `reached ${counted(item.runs, "time")}`;
}

function itemCard(item) {
    const label = item.status === "trusted" ? item.label.replace(/ in$/, "") : item.label;
    return element("li", badge(item.status), element("div",
        element("p", element("b", item.status), ` ${label}`, item.copies > 1 && ` ×${number(item.copies)}`,
                element("span.muted.runs", runsOf(item))),
        element("code", item.text),
        item.related && element("p.muted", `${item.related.message} (`, placeLink(item.related.place), ")")));
}

function lineDetails({items, diagnostics}) {
    const ranks = Object.keys(statuses);
    const ordered = items.slice().sort((a, b) => ranks.indexOf(a.status) - ranks.indexOf(b.status) || b.runs - a.runs);
    const list = element("ul.items");
    const more = paged(list, ordered, itemCard);
    const kinds = [...tallyOf(items).kinds.keys()].filter(kind => remedies[kind]);
    return [
        diagnostics.slice(0, rowsOfPage).map(each => diagnosticCard(each, false)),
        list, more,
        items.length + diagnostics.length === 0 && element("p.muted", "This line has no obligation."),
        items.some(item => item.label === "passert") && element("p", element("a", {href: route("claims")}, "See its plots")),
        kinds.length > 0 && [
            element("h3", "To prove it"),
            kinds.map(kind => element("p.remedy", element("b", `${kind}: `), remedies[kind]))],
    ];
}

function functionDetails({name, place, isPredicate, tally, checks}) {
    const hottest = checks.filter(item => item.runs > 0).sort((a, b) => b.runs - a.runs).slice(0, 8);
    const ofCheck = ({place, text, runs}) =>
        element("li", element("code", placeLink(place, text)), element("span.muted", compactFormat.format(runs)));
    return element("div.owner",
        element("h3", isPredicate ? "Predicate " : "Function ", element("code", placeLink(place, name))),
        tally.obligations > 0 && gauge(tallyMeter(tally), tally.shareProved, " proved"),
        tally.kinds.size > 0 && element("p.muted", `Checks left: ${kindsLeft(tally)}.`,
            tally.runs > 0 && ` They make ${percent(tally.runs / report.tally.runs)} of all runs.`),
        element("ul.hottest", hottest.map(ofCheck)));
}
