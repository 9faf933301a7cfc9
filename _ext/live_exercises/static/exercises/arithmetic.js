// The value of typed arithmetic. This is the twin of helpers/exercises/arithmetic.py,
// which supplies the rewriting rules. The text is parsed, and never run.
const RULES = JSON.parse(document.getElementById("marking-rules").textContent);

function evaluateArithmetic(text) {
  const constants = new Map([["e", Math.E], ["pi", Math.PI]]);
  const { sqrt, exp, log, log2, log10 } = Math;
  const functions = new Map(Object.entries({ sqrt, exp, ln: log, log, log2, log10 }));
  const rewritten = (text, rules) =>
    rules.reduce((t, [pattern, to]) => t.replace(new RegExp(pattern, "gsu"), to), text);

  if ([...text].length > RULES.longest) return null;
  const folded = rewritten(text, RULES.powers).normalize("NFKC").toLowerCase();
  const found = rewritten(folded, RULES.rewrites).match(new RegExp(RULES.token, "gu"));
  const tokens = [...(found ?? []), ""];

  const take = (...wanted) => (wanted.includes(tokens[0]) ? tokens.shift() : "");
  const refuse = () => {
    throw new RangeError("not arithmetic");
  };
  const finite = (value) => (Number.isFinite(value) ? value : refuse());

  function factorial(n) {
    if (!Number.isInteger(n) || n < 0 || n > 170) refuse();
    return n === 0 ? 1 : factorial(n - 1) * n;
  }
  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); )
      value = finite(value + (sign === "+" ? 1 : -1) * product());
    return value;
  }
  function product() {
    const implied = ["(", ...constants.keys(), ...functions.keys()];
    for (let value = signed(); ; ) {
      if (take("/")) {
        value = finite(value / signed());
        if (implied.includes(tokens[0])) refuse();
      } else if (take("*") || implied.includes(tokens[0])) value = finite(value * signed());
      else return value;
    }
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return (sign === "+" ? 1 : -1) * signed();
    let value = atom();
    for (let suffix; (suffix = take("%", "!")); )
      value = suffix === "%" ? value / 100 : factorial(value);
    return take("^") ? finite(value ** signed()) : value;
  }
  function atom() {
    if (take("(")) {
      const value = sum();
      return take(")") ? value : refuse();
    }
    if (constants.has(tokens[0])) return constants.get(tokens.shift());
    if (functions.has(tokens[0])) return finite(functions.get(tokens.shift())(atom()));
    return /^[.]?[0-9]/.test(tokens[0]) ? finite(Number(tokens.shift())) : refuse();
  }

  try {
    const value = sum();
    return tokens.length === 1 ? value : null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
