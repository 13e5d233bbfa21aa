/** The colour of each train's sign and marker. No two trains share one. */

const COLOURS = ["blue", "red", "purple", "orange", "teal", "pink", "green", "grey"];

/**
 * A player's own colour, unless they have none or an earlier seat has it too.
 * @param {(string | null)[]} own by seat
 * @returns {string[]} by seat
 */
export function liveriesOf(own) {
  const spare = COLOURS.filter((colour) => !own.includes(colour));
  return own.map((colour, seat) =>
    colour && own.indexOf(colour) === seat ? colour : String(spare.shift()),
  );
}
