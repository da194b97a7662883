// A player's picture, on a disc. Inside an element of the class `series`, the disc's rim has that player's colour.

import { svg } from "./dom.js";

export const drawAnimal = (picture) =>
  svg(
    "svg",
    { class: "animal", viewBox: "-8 -8 116 116", "data-picture": picture, "aria-hidden": "true" },
    svg("circle", { cx: 50, cy: 50, r: 53 }),
    svg("use", { href: `/static/animals.svg#${picture}` }),
  );
