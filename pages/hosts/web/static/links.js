// Links as text. What a change means is decided in Python; here it is only applied.

const MOMENTARY = "step=&try=&guess="; // these leave the link as soon as a setting changes

// An empty value takes its name out of the link.
export function changed(link, changes) {
  const url = new URL(link);
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.hash = "";
  return url.href.replaceAll("%2C", ",").replaceAll("%7E", "~");
}

export const settled = (link) => changed(link, MOMENTARY);
