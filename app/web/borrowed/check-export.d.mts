// The server offers examples/check-export.mjs as static/check-export.mjs. These are its types.
export function checkExport(exported: object): Promise<{
  valid: boolean;
  checks: { name: string; ok: boolean; version: number | null }[];
}>;
