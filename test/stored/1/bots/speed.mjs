export const ms = 400;
