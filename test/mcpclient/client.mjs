// Drives an MCP server with the official TypeScript SDK's client, and prints what it saw as JSON.
// It fails, as strict clients do, if any listed tool has a name or schema that they can't load.
// Usage: node client.mjs COMMAND [ARG...] < calls.json, where calls.json is [{name, arguments}].
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { problemsOf } from "./strict.mjs";

const [command, ...args] = process.argv.slice(2);
const calls = await json(process.stdin);

const client = new Client({ name: "typescript-client", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

// Once it has listed the tools, the client checks every answer against its tool's output schema.
const { tools } = await client.listTools();
const problems = tools.flatMap((tool) => problemsOf(tool).map((problem) => `${tool.name}: ${problem}`));
if (problems.length > 0) {
  await client.close();
  throw new Error(problems.join("\n"));
}

const validator = new AjvJsonSchemaValidator();
const results = [];
for (const call of calls) {
  const { inputSchema } = tools.find((tool) => tool.name === call.name);
  const { isError = false, structuredContent } = await client.callTool(call);
  results.push({ fitsSchema: validator.getValidator(inputSchema)(call.arguments).valid, isError, answer: structuredContent });
}
await client.close();
console.log(JSON.stringify(results));
