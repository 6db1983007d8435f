/** Whether this is `npm run verify -- --all`. */
export const ALL = Boolean(process.env.VERIFY_ALL);
