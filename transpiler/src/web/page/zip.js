// Packs files as a zip, without compressing them.

const CRC_POLYNOMIAL = 0xedb88320;
const SIGNATURE = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50 };
const ZIP_VERSION = 20;
const NAMES_ARE_UTF8 = 1 << 11;
/** The format's earliest date, 1 January 1980. */
const NO_DATE = 0x21;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  }
  return ~crc;
}

/** @param {number[]} values */
const words = (...values) => values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => words(value, value >>> 16));

/** @param {[name: string, bytes: Uint8Array][]} files */
export function zip(files) {
  /** @type {number[][]} */
  const [stored, directory] = [[], []];
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const fields = [
      ...words(ZIP_VERSION, NAMES_ARE_UTF8, 0, 0, NO_DATE),
      ...longs(crc32(bytes), bytes.length, bytes.length),
      ...words(name.length, 0),
    ];
    directory.push(...longs(SIGNATURE.entry), ...words(ZIP_VERSION), ...fields);
    directory.push(...words(0, 0, 0), ...longs(0, stored.length), ...name);
    stored.push(...longs(SIGNATURE.file), ...fields, ...name);
    for (const byte of bytes) stored.push(byte);
  }
  const counts = words(0, 0, files.length, files.length);
  const end = [...longs(SIGNATURE.end), ...counts, ...longs(directory.length, stored.length), ...words(0)];
  return Uint8Array.from(stored.concat(directory, end));
}
