// What is being played now, and how the nodes are doing.
import { link } from "../core/controls.js";
import { html } from "../core/page.js";
import { every } from "../core/persistence.js";
import { language } from "../words/index.js";
import { ask } from "./api.js";
import { matchTable } from "./matches.js";
import { code, panel, screen, table, when } from "./parts.js";
import { w } from "./words.js";

const REFRESH_MS = 5_000;

/** @returns {Promise<[Schema["ServerStatus"], Schema["AllMatchPage"]]>} */
const read = () =>
  Promise.all([
    ask("GET", "/v1/admin/status"),
    ask("GET", "/v1/admin/matches", { status: "playing", limit: 20 }),
  ]);

export async function openOverview() {
  let [status, playing] = await read();
  every(REFRESH_MS, async () => ([status, playing] = await read()));
  return screen(
    () => w().now,
    () => [
      drawCounts(status),
      status.jobs.length > 0 ? panel(w().troubledJobs, drawJobs(status)) : [],
      panel(w().beingPlayed, matchTable(playing.items)),
      panel(w().nodes, drawNodes(status)),
      panel(w().lag, drawLag(status)),
    ],
  );
}

/** @param {Schema["ServerStatus"]} status */
function drawCounts({ players, matches }) {
  /** @param {number} count @param {string | undefined} what @param {string} path */
  const tile = (count, what, path) =>
    link(html`<b>${count.toLocaleString(language)}</b> ${what}`, path, "paper");
  const byStatus = Object.entries(matches);
  return html`<div class="counts">
    ${tile(players, w().players, "/players")}
    ${byStatus.map(([status, count]) => tile(count, w().statuses[status], `/matches/${status}`))}
  </div>`;
}

/** @param {Schema["ServerStatus"]} status */
const drawNodes = ({ nodes }) =>
  table(
    [w().host, w().process, w().started, w().lastHeard],
    nodes.map((node) => [
      node.host,
      node.pid,
      when(node.started_at),
      new Date(node.seen_at).toLocaleTimeString(language),
    ]),
  );

/** @param {Schema["ServerStatus"]} status */
const drawLag = ({ projections, webhooks }) =>
  table(
    [w().name, w().behind],
    [
      ...projections.map(({ name, behind }) => [code(name), behind]),
      ...webhooks.map(({ id, behind }) => [link(code(`webhook ${id}`), "/webhooks", ""), behind]),
    ],
  );

/** @param {Schema["ServerStatus"]} status */
const drawJobs = ({ jobs }) =>
  table(
    [w().name, w().since, w().failures, w().reason],
    jobs.map((job) => [
      code(`${job.kind} ${job.key}`),
      when(job.since),
      job.failures,
      job.last_error ?? "",
    ]),
  );
