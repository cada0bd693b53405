// Numbers and words for people to read.

export const number = (value) => value.toLocaleString();
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function bytes(value) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, value)) / 3));
  const amount = Number((value / 1000 ** power).toPrecision(3));
  return power ? `${number(amount)}\u00a0${["kB", "MB", "GB"][power - 1]}` : count(value, "byte");
}

export function dateAndTime(unixSeconds) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  return new Date(unixSeconds * 1000).toLocaleString(undefined, style);
}
