// report_test.cpp adds this to a page. It uses the page as a person would, and leaves only what it saw.
const seen = {errors: []};
addEventListener("error", event => seen.errors.push(event.message));
addEventListener("securitypolicyviolation", event => seen.errors.push(event.blockedURI));

const all = selector => [...document.querySelectorAll(selector)];
const textsOf = selector => all(selector).map(each => each.textContent);
const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const going = act => new Promise(arrive => {
    addEventListener("hashchange", arrive, {once: true});
    act();
});

async function use() {
    seen.linked = textsOf(".selected .line-number, .selected .chip, .selected .underline");
    seen.isInSight = document.querySelector(".selected").getBoundingClientRect().bottom < innerHeight;
    seen.drawnLines = all(".line").length;
    press("n");
    seen.failed = textsOf(".selected.failed .chip");
    press("n");
    seen.next = [location.hash, ...textsOf(".details .diagnostic > p b, .details .counterexample, .details .items code")];
    seen.odd = textsOf(".line[data-line='1'] code");

    await going(() => press("1"));
    seen.totals = textsOf(".tile strong");
    await going(() => press("3"));
    const names = () => textsOf("tbody td:first-child code");
    seen.ranked = names();
    all("th button")[0].click();
    seen.sorted = names();
    press("/");
    document.activeElement.value = "FAILED";
    document.activeElement.dispatchEvent(new Event("input"));
    await going(() => all("tbody a")[0].click());
    await going(() => history.back());
    seen.filtered = names();

    for (const tab of all("nav a"))
        await going(() => tab.click());
    seen.thresholds = textsOf(".plot .reference + text");
}

use().catch(error => seen.errors.push(error.stack))
     .then(() => document.documentElement.textContent = JSON.stringify(seen));
