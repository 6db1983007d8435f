function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const replaced = (above[j] as number) + (from[i] === to[j] ? 0 : 1);
      row.push(Math.min(replaced, (above[j + 1] as number) + 1, (row[j] as number) + 1));
    }
    above = row;
  }
  return above[to.length] as number;
}

/** The end of a message about an unknown `word`: the choice that it resembles most, or else all of them. */
export function suggest(word: string, choices: readonly string[]): string {
  const typed = word.slice(0, 40).toLowerCase();
  // Among equals, a choice of the same length wins: it is what swapped characters leave.
  const distances = choices.map(
    (choice) => editDistance(typed, choice) - (choice.length === typed.length ? 0.5 : 0),
  );
  const least = Math.min(...distances);
  const closest = choices[distances.indexOf(least)] ?? '';
  const isClose = least <= Math.max(typed.length, closest.length) * 0.55;
  return isClose ? `did you mean ${closest}?` : `the choices are ${choices.join(', ')}`;
}
