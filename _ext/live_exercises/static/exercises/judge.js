// Look a typed number up in the intervals that helpers/exercises/intervals.py made.
function judgePart(text, intervals, verdicts) {
  if ([...text].every((letter) => RULES.blank.includes(letter)))
    return { status: "not attempted" };
  const value = evaluateArithmetic(text);
  if (value === null) return RULES.unreadable;
  const holding = intervals.find(
    ([low, high]) => (low ?? -Infinity) <= value && value <= (high ?? Infinity),
  );
  const plain = Number(text) === value;
  const readAs = plain ? "" : String(Number(value.toPrecision(6)));
  return { ...(holding ? verdicts[holding[2]] : RULES.unknown), readAs };
}

// The verdict on a whole answer, from a list of [name, verdict] for its parts.
function combineParts(parts) {
  if (parts.length === 1) return parts[0][1];
  const statuses = new Set(parts.map(([, verdict]) => verdict.status));
  const worst = RULES.worstFirst.find((status) => statuses.has(status));
  if (statuses.size === 1 && ["correct", "not attempted"].includes(worst)) return { status: worst };
  return { status: worst === "not attempted" ? "incomplete" : worst, parts };
}
