/** The command's exit status when it does not succeed. */
export const ExitStatus = { picturesDiffer: 1, badInput: 2, failure: 3 } as const;
