// What a tape holds. The formats are those of the runtime's `tape`.

import { isZx81 } from "./document.js";

const KINDS = ["Program", "Number array", "Character array", "Bytes"];
const HEADER_LENGTH = 19;
/** A `.p` file is the ZX81's memory from this address up to the one that E_LINE holds. */
const ZX81 = { start: 16393, program: 16509, dFile: 3, vars: 7, eLine: 11 };

/** @type {(bytes: Uint8Array, at: number) => number} */
const wordAt = (bytes, at) => bytes[at] + 256 * bytes[at + 1];

/**
 * Each file of a `.tap` as LOAD would announce it, or null if its blocks do not add up.
 * @param {Uint8Array} bytes
 */
function filesOfTap(bytes) {
  const files = [];
  for (let at = 0; at < bytes.length; at += 2 + wordAt(bytes, at)) {
    const block = bytes.subarray(at + 2, at + 2 + wordAt(bytes, at));
    if (block.length !== wordAt(bytes, at) || block.reduce((parity, byte) => parity ^ byte, 0)) return null;
    if (block.length === HEADER_LENGTH && block[0] === 0 && block[1] < KINDS.length) {
      const name = String.fromCharCode(...block.subarray(2, 12)).replace(/[^ -~]/g, "?");
      files.push(`${KINDS[block[1]]}: ${name.trimEnd()}`);
    }
  }
  return files;
}

/** @param {Uint8Array} bytes */
function isZx81File(bytes) {
  const [display, variables, end] = [ZX81.dFile, ZX81.vars, ZX81.eLine].map((at) => wordAt(bytes, at));
  return ZX81.program <= display && display < variables && variables < end && end <= ZX81.start + bytes.length;
}

/**
 * What LOAD can find there. A ZX81's file goes by its own name, and holds nothing else.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function contentsOf(name, bytes) {
  if (!isZx81) return filesOfTap(bytes) ?? [];
  return isZx81File(bytes) ? [`Program: ${name.replace(/\.p$/i, "").toUpperCase()}`] : [];
}

/**
 * Why this machine could not LOAD from the file, as the rest of a sentence, or "".
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function faultOf(name, bytes) {
  if (bytes.length === 0) return "is empty";
  if (contentsOf(name, bytes).length > 0) {
    const ending = isZx81 ? ".p" : ".tap";
    return name.toLowerCase().endsWith(ending) ? "" : `needs a name that ends in ${ending}`;
  }
  if (isZx81 && filesOfTap(bytes)?.length) return "is a Spectrum's or TS2068's tape, which a ZX81 cannot load";
  if (!isZx81 && isZx81File(bytes)) return "is a ZX81's program, which this machine cannot load";
  return `is not a ${isZx81 ? ".p" : ".tap"} file, or is damaged`;
}
