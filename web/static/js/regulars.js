// The family's players, to pick from wherever a name is asked for.

import { get } from "./api.js";

export const isPlaceholder = (name) => /^(Player \d+)?$/.test(name);

/** Each has a `name` and a `picture`. Who played last comes first. */
export async function regulars() {
  const { players = [] } = (await get("/api/players")) ?? {};
  return players.filter(({ name }) => !isPlaceholder(name));
}

/** Those of `people` whose name, now or earlier, is not among `names`. */
export function notAmong(people, names) {
  const here = names.map((name) => name.trim().toLowerCase());
  return people.filter((person) => [person, ...person.was].every(({ name }) => !here.includes(name.toLowerCase())));
}
