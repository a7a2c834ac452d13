// The server offers examples/check-export.mjs as static/check-export.mjs. These are its types.
export function checkExport(exported: object): Promise<{
  valid: boolean;
  checks: { name: string; ok: boolean | null; version: number | null }[];
}>;
export function lastEntropy(
  entries: readonly object[],
): { text: string; version: number; seat: number; seats: { name: string }[] } | null;
export function isSigned(receipt: object): Promise<boolean>;
export function isByListedKey(receipt: object, keys: readonly object[]): boolean;
