// Each game's high scores.

import { get, remove } from "../api.js";
import { dangerButton } from "./actions.js";
import { card, h, hidden, note, refreshable, row, table } from "./dom.js";
import { onEvents } from "./events.js";
import { number } from "./format.js";

export async function render(signal) {
  const build = async (refresh) => (await get("scores")).map((game) => gameCard(game, refresh));
  const page = await refreshable(build, { class: "cards wide" });
  onEvents(["screen", "restored"], () => page.refresh().catch(() => {}), signal);
  return page;
}

function gameCard({ game, title, scores }, refresh) {
  if (!scores.length) return card(title, note("No scores yet."));
  const path = `scores/${encodeURIComponent(game)}`;

  async function deleteOne(index) {
    // A score that was set since the table was shown has moved the others down.
    const now = (await get("scores")).find((other) => other.game === game);
    if (JSON.stringify(now?.scores[index]) !== JSON.stringify(scores[index])) {
      await refresh();
      throw new Error("The scores have changed, so nothing was deleted. Choose the score again.");
    }
    await remove(`${path}/${index + 1}`).then(refresh);
  }

  const cells = ({ initials, points, level }, index) => {
    const what = `${initials}'s ${number(points)}`;
    const attributes = { class: "danger quiet", "aria-label": `Delete ${what}` };
    const button = dangerButton(
      "Delete",
      `Delete ${what}?`,
      `It is removed from the high scores of ${title}.`,
      () => deleteOne(index),
      attributes,
    );
    return [index + 1, h("strong", { class: "initials" }, initials), number(points), level, button];
  };
  const deleteAll = () => remove(path).then(refresh);
  return card(
    title,
    table(title, ["#", "Name", "Score", "Level", hidden("Actions")], scores.map(cells), [2, 4]),
    row(
      dangerButton(
        "Delete all",
        `Delete every score of ${title}?`,
        "This cannot be undone.",
        deleteAll,
      ),
    ),
  );
}
