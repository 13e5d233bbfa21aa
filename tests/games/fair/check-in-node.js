// Answers each line of JSON on standard input with what the browser's code makes of it.
import { createInterface } from "node:readline";
import { check, commitment, dealingOrder } from "../../../static/js/fair/check.js";

const functions = { check, commitment, dealingOrder };
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args] = JSON.parse(line);
  console.log(JSON.stringify(await functions[name](...args)));
}
