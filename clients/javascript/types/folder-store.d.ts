/** A store for Node that outlasts the process: a file for each name, which only its owner can read. */
export class FolderStore {
    /** @param {string} folder */
    constructor(folder: string);
    /** @param {string} name */
    get(name: string): string | null;
    /** @param {string} name @param {string} text */
    set(name: string, text: string): void;
    #private;
}
