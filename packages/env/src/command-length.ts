export const MAX_COMMAND_LENGTH = 4096;
