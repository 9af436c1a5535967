// Says which image this is, then runs the init that its owner sends. An image therefore outlives releases.
// biome-ignore lint/style/useNodejsImportProtocol: this is QuickJS's own module
import * as os from "os";
import * as std from "std";

Object.assign(globalThis, { os, std });
std.out.puts(`${JSON.stringify({ protocol: 1, image: std.loadFile("/etc/image-id").trim() })}\n`);
std.out.flush();
const source = std.in.getline();
if (source !== null) std.evalScript(JSON.parse(source));
