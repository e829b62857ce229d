// Writes a tiny random-weight model, so that a real llama.cpp server can be started with no download.
// It tests the wire (streaming, schema grammars, usage, context overflow, embeddings), never prose.
//   node scripts/tiny-gguf.mjs tiny.gguf
//   llama-server -m tiny.gguf --host 127.0.0.1 --port 8089 -c 65536 -np 1 --chat-template chatml
import { writeFileSync } from "node:fs";

const WIDTH = 32;
const ALIGNMENT = 32;
const [U32, I32, F32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];

const u32 = (n) => Buffer.from(Uint32Array.of(n).buffer);
const u64 = (n) => Buffer.from(BigUint64Array.of(BigInt(n)).buffer);
const f32 = (n) => Buffer.from(Float32Array.of(n).buffer);
const text = (s) => Buffer.concat([u64(Buffer.byteLength(s)), Buffer.from(s)]);
const encode = { [U32]: u32, [I32]: u32, [F32]: f32, [STRING]: text };
const field = (key, type, value) => Buffer.concat([text(key), u32(type), encode[type](value)]);
const list = (key, type, values) =>
  Buffer.concat([text(key), u32(ARRAY), u32(type), u64(values.length), ...values.map(encode[type])]);
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & (ALIGNMENT - 1))]);

const letters = [..."▁abcdefghijklmnopqrstuvwxyz"];
const vocabulary = [
  ["<unk>", UNKNOWN],
  ["<s>", CONTROL],
  ["</s>", CONTROL],
  ...Array.from({ length: 256 }, (_, b) => [`<0x${b.toString(16).toUpperCase().padStart(2, "0")}>`, BYTE]),
  ...letters.map((a) => [a, NORMAL]),
  ...letters.flatMap((a) => letters.slice(1).map((b) => [a + b, NORMAL])),
];

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647 - 0.5;
}
const ones = (name) => ({ name, shape: [WIDTH], data: new Float32Array(WIDTH).fill(1) });
const noise = (name, rows, scale = () => 1) => ({
  name,
  shape: [WIDTH, rows],
  data: Float32Array.from({ length: WIDTH * rows }, (_, i) => random() * scale(Math.floor(i / WIDTH))),
});
// Raw bytes above 127 get no weight in the output, so that replies stay valid UTF-8.
const speakable = (token) => (token >= 3 + 128 && token < 3 + 256 ? 0 : 0.3);
const tensors = [
  noise("token_embd.weight", vocabulary.length),
  ones("output_norm.weight"),
  noise("output.weight", vocabulary.length, speakable),
  ones("blk.0.attn_norm.weight"),
  ones("blk.0.ffn_norm.weight"),
  ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((part) =>
    noise(`blk.0.${part}.weight`, WIDTH),
  ),
];

const fields = [
  field("general.architecture", STRING, "llama"),
  field("llama.context_length", U32, 131072),
  field("llama.embedding_length", U32, WIDTH),
  field("llama.feed_forward_length", U32, WIDTH),
  field("llama.block_count", U32, 1),
  field("llama.attention.head_count", U32, 1),
  field("llama.attention.layer_norm_rms_epsilon", F32, 1e-5),
  field("tokenizer.ggml.model", STRING, "llama"),
  list(
    "tokenizer.ggml.tokens",
    STRING,
    vocabulary.map(([piece]) => piece),
  ),
  list(
    "tokenizer.ggml.scores",
    F32,
    vocabulary.map(() => 0),
  ),
  list(
    "tokenizer.ggml.token_type",
    I32,
    vocabulary.map(([, type]) => type),
  ),
];

const blocks = tensors.map(({ data }) => padded(Buffer.from(data.buffer)));
let offset = 0;
const directory = tensors.map(({ name, shape }, i) => {
  const entry = Buffer.concat([text(name), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)]);
  offset += blocks[i].length;
  return entry;
});
const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(fields.length), ...fields, ...directory];
writeFileSync(process.argv[2] ?? "tiny.gguf", Buffer.concat([padded(Buffer.concat(header)), ...blocks]));
