// Calls tools with the official TypeScript client, and prints the server's tools and each result as JSON.
// Usage: node call.mjs (URL | COMMAND [ARG...]) < calls.json, where calls.json is [{name, arguments}].
// A URL gets the token in TOKEN. While a call awaits review it is made again, as a model would.
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [command, ...args] = process.argv.slice(2);
const requestInit = { headers: { Authorization: `Bearer ${process.env.TOKEN}` } };
const client = new Client({ name: "typescript-client", version: "1.0.0" });
await client.connect(
  command.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(command), { requestInit })
    : new StdioClientTransport({ command, args }),
);

const { tools } = await client.listTools();
const results = {};
for (const call of await json(process.stdin)) {
  for (;;) {
    const result = await client.callTool(call).catch((error) => ({ isError: true, thrown: error.message }));
    const { outcome, final } = result._meta?.["actiongate.dev/request"] ?? {};
    results[call.name] = { ...result, outcome };
    if (outcome !== "requires_review" || final) break;
    await setTimeout(50);
  }
}
const schemas = Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema]));
await client.close();
console.log(JSON.stringify({ schemas, results }));
