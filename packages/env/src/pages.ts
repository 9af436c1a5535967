// What the pages need to know of a command before they send it. It brings no zod with it.
export { MAX_COMMAND_LENGTH } from "./command-length.js";
export { isExit } from "./exit.js";
