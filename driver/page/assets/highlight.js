// Colours C, and above all its annotations, a line at a time.

const commentsAndLiterals = /\/\*[^]*?(?:\*\/|$)|\/\/[^\n]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const tokens = new RegExp(`${commentsAndLiterals.source}|^\\s*#\\s*\\w+|\\w+`, "g");
const keywords = new Set(`auto bool break case char const continue default do double else enum extern float for goto
    if inline int long register restrict return short signed sizeof static struct switch typedef union unsigned void
    volatile while _Atomic _Bool`.split(/\s+/));
const longestColouredLine = 2000;

function styleOfToken(token) {
    if (token[0] === "/")
        return token[2] === "@" ? "annotation" : "comment";
    if (token[0] === '"' || token[0] === "'")
        return "literal";
    return keywords.has(token) || token.includes("#") ? "keyword" : "";
}

// For each line that begins inside a comment, the style of that comment.
function openComments(lines) {
    const styles = new Array(lines.length);
    let line = 0, start = 0;
    for (const {0: token, index} of lines.join("\n").matchAll(commentsAndLiterals))
        for (; start < index + token.length; start += lines[line++].length + 1)
            if (start > index)
                styles[line] = styleOfToken(token);
    return styles;
}

// Each of `marks` has a `from`, a `to` and a `style`. Later ones cover earlier ones.
function highlight(text, openComment, marks) {
    if (text.length > longestColouredLine)
        return text;
    const styles = new Array(text.length).fill("");
    const start = !openComment ? 0 : text.includes("*/") ? text.indexOf("*/") + 2 : text.length;
    styles.fill(openComment, 0, start);
    for (const {0: token, index} of text.slice(start).matchAll(tokens))
        styles.fill(styleOfToken(token), start + index, start + index + token.length);
    const underlines = new Array(text.length).fill("");
    marks.forEach(({from, to, style}) => underlines.fill(`.underline.${style}`, from, to));

    const parts = [];
    for (let from = 0, to = 1; to <= text.length; ++to) {
        if (styles[to] === styles[from] && underlines[to] === underlines[from])
            continue;
        const style = (styles[from] && `.${styles[from]}`) + underlines[from];
        parts.push(style ? element(`span${style}`, text.slice(from, to)) : text.slice(from, to));
        from = to;
    }
    return parts;
}
