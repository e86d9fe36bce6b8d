// When the table stands in the workshop, what happens on it leads back to the rules.

export const isFramed = parent !== window;

export const tellWorkshop = (news) => parent.postMessage(news, location.origin);

// Attributes for a line of the story. Lines that say the same are told apart from the end.
export function leadingToItsRule(text, seatOf) {
  if (!isFramed) return {};
  const ask = ({ currentTarget }) => {
    const box = currentTarget.closest(".scroll") ?? currentTarget.parentElement;
    const same = [...box.querySelectorAll("[data-line]")].filter((n) => n.dataset.line === text);
    tellWorkshop({ line: text, later: same.reverse().indexOf(currentTarget), seat: seatOf() });
  };
  return {
    "data-line": text,
    title: "Show the rule behind this",
    onclick: ask,
  };
}
