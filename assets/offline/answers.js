// A student's predictions, name and place, kept in the browser's own storage.

const PREFIX = "naive-bayes-explorer:1"; // the number is the version of what is stored

export function keptAnswers(lessonKey) {
  const prefix = `${PREFIX}:${lessonKey}:`;
  const fallback = new Map(); // for where storage is refused, as in a sandboxed frame
  let isKept = true;

  // One item for each thing, so that two tabs do not overwrite each other.
  function read(name) {
    try {
      return fallback.get(name) ?? localStorage.getItem(prefix + name) ?? "";
    } catch {
      return "";
    }
  }
  function write(name, text) {
    try {
      localStorage.setItem(prefix + name, text);
    } catch {
      isKept = false;
      fallback.set(name, text);
    }
  }

  // The first prediction, and the one that the step shows. 0 is none.
  function of(step) {
    const option = (text) => (step.options[text - 1] === undefined ? 0 : +text);
    const [first, shown] = read(step.key).split(",");
    return { first: option(first), shown: option(shown) };
  }

  return {
    of,
    set: (step, guess) => write(step.key, `${of(step).first || guess},${guess}`),
    forget: (steps) => [...steps.map(({ key }) => key), "name"].forEach((name) => write(name, "")),
    name: () => read("name"),
    setName: (name) => write("name", name),
    place: () => read("place"),
    setPlace: (name) => write("place", name),
    isKept: () => isKept,
  };
}
