// A libsodium sealed box: X25519, BLAKE2b for the nonce, XSalsa20 and Poly1305.
// It is written out because browsers' own cryptography has only the first of these.
const utf8 = text => [...new TextEncoder().encode(text)];
const toNumber = bytes => bytes.reduceRight((sum, byte) => sum << 8n | BigInt(byte), 0n);
const toBytes = (number, length) =>
  Array.from({length}, (_, at) => Number(number >> BigInt(8 * at) & 255n));
const chunks = (list, size) =>
  Array.from({length: Math.ceil(list.length / size)}, (_, at) => list.slice(at * size, (at + 1) * size));
const zeros = length => Array(length).fill(0);

// RFC 7748
function x25519(secret, point) {
  const P = (1n << 255n) - 19n, mod = n => (n % P + P) % P;
  const scalar = toNumber(secret) & (1n << 254n) - 8n | 1n << 254n;
  const u = toNumber(point) & (1n << 255n) - 1n;
  let low = [1n, 0n], high = [u, 1n];
  for (let at = 254n; at >= 0n; at--) {
    const bit = scalar >> at & 1n;
    if (bit) [low, high] = [high, low];
    const sum = low[0] + low[1], difference = low[0] - low[1];
    const left = (high[0] - high[1]) * sum, right = (high[0] + high[1]) * difference;
    const gap = sum ** 2n - difference ** 2n;
    high = [mod((left + right) ** 2n), mod(u * (left - right) ** 2n)];
    low = [mod((sum * difference) ** 2n), mod(gap * (sum ** 2n + 121665n * gap))];
    if (bit) [low, high] = [high, low];
  }
  let result = low[0];
  for (let power = P - 2n, base = low[1]; power; power >>= 1n, base = base * base % P)
    if (power & 1n) result = result * base % P;
  return toBytes(result, 32);
}

// RFC 7693, for a message of one block.
function blake2b(message, length) {
  const MASK = (1n << 64n) - 1n;
  const IV = [
    0x6a09e667f3bcc908n, 0xbb67ae8584caa73bn, 0x3c6ef372fe94f82bn, 0xa54ff53a5f1d36f1n,
    0x510e527fade682d1n, 0x9b05688c2b3e6c1fn, 0x1f83d9abfb41bd6bn, 0x5be0cd19137e2179n];
  const SCHEDULE = [
    "0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8", "905724afe1bc683d",
    "2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5", "a2847615fb9e3cd0"];
  const LANES = ["048c", "159d", "26ae", "37bf", "05af", "16bc", "278d", "349e"];
  const digits = text => [...text].map(digit => parseInt(digit, 16));
  const rotate = (word, by) => (word >> by | word << 64n - by) & MASK;
  const words = chunks([...message, ...zeros(128 - message.length)], 8).map(toNumber);
  const start = [IV[0] ^ 0x01010000n ^ BigInt(length), ...IV.slice(1)], v = [...start, ...IV];
  v[12] ^= BigInt(message.length);
  v[14] ^= MASK;
  for (let round = 0; round < 12; round++) {
    const order = digits(SCHEDULE[round % 10]);
    for (const [a, b, c, d] of LANES.map(digits))
      for (const [first, second] of [[32n, 24n], [16n, 63n]]) {
        v[a] = v[a] + v[b] + words[order.shift()] & MASK;
        v[d] = rotate(v[d] ^ v[a], first);
        v[c] = v[c] + v[d] & MASK;
        v[b] = rotate(v[b] ^ v[c], second);
      }
  }
  return start.flatMap((word, at) => toBytes(word ^ v[at] ^ v[at + 8], 8)).slice(0, length);
}

// The Salsa20 state for a key and 16 bytes of input, before and after its rounds.
function salsa(key, input) {
  const [c0, c1, c2, c3] = chunks(utf8("expand 32-byte k"), 4);
  const bytes = [...c0, ...key.slice(0, 16), ...c1, ...input, ...c2, ...key.slice(16), ...c3];
  const before = chunks(bytes, 4).map(word => Number(toNumber(word))), x = [...before];
  const QUARTERS = [
    [0, 4, 8, 12], [5, 9, 13, 1], [10, 14, 2, 6], [15, 3, 7, 11],
    [0, 1, 2, 3], [5, 6, 7, 4], [10, 11, 8, 9], [15, 12, 13, 14]];
  for (let round = 0; round < 10; round++)
    for (const lane of QUARTERS)
      [7, 9, 13, 18].forEach((by, step) => {
        const sum = x[lane[step]] + x[lane[(step + 3) % 4]] | 0;
        x[lane[(step + 1) % 4]] ^= sum << by | sum >>> 32 - by;
      });
  return [before, x];
}
const wordBytes = word => toBytes(BigInt(word >>> 0), 4);

function hsalsa(key, input) {
  const [, after] = salsa(key, input);
  return [0, 5, 10, 15, 6, 7, 8, 9].flatMap(at => wordBytes(after[at]));
}

function xsalsaStream(key, nonce, length) {
  const subkey = hsalsa(key, nonce.slice(0, 16)), stream = [];
  for (let block = 0n; stream.length < length; block++) {
    const [before, after] = salsa(subkey, [...nonce.slice(16), ...toBytes(block, 8)]);
    stream.push(...after.flatMap((word, at) => wordBytes(word + before[at])));
  }
  return stream;
}

// RFC 8439
function poly1305(key, message) {
  const factor = toNumber(key.slice(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const sum = chunks(message, 16).reduce(
    (total, block) => (total + toNumber([...block, 1])) * factor % ((1n << 130n) - 5n), 0n);
  return toBytes(sum + toNumber(key.slice(16, 32)), 16);
}

function sealedBox(message, recipient) {
  const secret = [...crypto.getRandomValues(new Uint8Array(32))];
  const own = x25519(secret, [9]);
  const key = hsalsa(x25519(secret, recipient), zeros(16));
  const stream = xsalsaStream(key, blake2b([...own, ...recipient], 24), 32 + message.length);
  const cipher = message.map((byte, at) => byte ^ stream[32 + at]);
  return [...own, ...poly1305(stream, cipher), ...cipher];
}

function base32(bytes) {
  const bits = bytes.map(byte => byte.toString(2).padStart(8, "0")).join("");
  const letter = five => "abcdefghijklmnopqrstuvwxyz234567"[parseInt(five.padEnd(5, "0"), 2)];
  return chunks(bits, 5).map(letter).join("");
}

function seal(nick, turn, order, key) {
  const message = utf8(JSON.stringify([nick, turn, order]));
  // Padded, or the length would tell a yes from a no, and a vote from a guess.
  while (message.length % 192) message.push(32);
  const box = sealedBox(message, chunks(key, 2).map(pair => parseInt(pair, 16)));
  return ["SEALED1", ...chunks(base32(box), 32), "END"].join(" ");
}
