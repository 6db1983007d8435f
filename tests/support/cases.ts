/** The cases that pass `isWanted`. `test.each` says nothing of an empty list, so this throws instead. */
export function select(cases, isWanted) {
  const selected = cases.filter(isWanted);
  if (selected.length === 0) throw new Error(`No case is selected by ${isWanted}`);
  return selected;
}
