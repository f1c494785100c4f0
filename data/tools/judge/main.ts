// This script plays generated situations on @pkmn/sim, and prints each with what happened as a line of JSON.
// The test `battle::tests::judge` plays the same orders on asbsim and compares. `benches/judge` runs both.
//
//   node build/judge/main.js VARIANTS COMBINATIONS [EVERY [NAME]]
//
// Each move gets VARIANTS situations in each generation that has it, and each ability and item four times as many.
// COMBINATIONS more mix them all.
// EVERY keeps one situation in so many, and NAME keeps those of one subject and adds Showdown's log.
import { play } from "./referee.js";
import { situations } from "./situations.js";

const [variants, combinations, every] = [2, 3, 4].map((place) => Number(process.argv[place] ?? 1));
const only = process.argv.at(5);
for (const situation of situations(variants, combinations, (number, subject) => number % every === 0 && (only ?? subject) === subject)) {
  console.log(JSON.stringify(play(situation, only !== undefined)));
}
