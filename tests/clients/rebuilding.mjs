// For each line of `{entries, you}`, prints the view after each entry, or why there is none.
import { createInterface } from "node:readline";
import { rebuild, viewsOf } from "../../clients/javascript/src/rebuild/view.js";

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { entries, you } = frozen(JSON.parse(line));
  try {
    const earlier = Array.from(viewsOf(entries.slice(0, -1), you), (view) => JSON.stringify(view));
    console.log(`[${[...earlier, JSON.stringify(rebuild(entries, you))]}]`);
  } catch (error) {
    console.log(JSON.stringify(error.message));
  }
}
