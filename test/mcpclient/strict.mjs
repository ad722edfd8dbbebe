// What strict MCP clients and model APIs ask of a tool, beyond what the SDK checks.
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

export function problemsOf(tool) {
  const problems = /^[a-zA-Z0-9_-]{1,64}$/.test(tool.name) ? [] : ["the name is not allowed"];
  for (const schema of [tool.inputSchema, tool.outputSchema]) {
    try {
      // Ajv checks the schema against its metaschema, refuses unknown formats, and gives patterns the u flag.
      addFormats(new Ajv2020({ strictTypes: false })).compile(schema);
      walk(schema, "schema");
    } catch (error) {
      problems.push(error.message);
    }
  }
  return problems;
}

// Clients that turn a schema into zod need an object at every place, and give patterns no flag.
function walk(schema, path) {
  if (typeof schema !== "object") throw new Error(`${path} is ${schema}`);
  if (schema.pattern) new RegExp(schema.pattern);
  for (const keyword of ["properties", "allOf", "anyOf", "oneOf"]) {
    for (const [key, inner] of Object.entries(schema[keyword] ?? {})) walk(inner, `${path}.${keyword}.${key}`);
  }
  for (const keyword of ["items", "not", "additionalProperties"]) {
    if (schema[keyword]) walk(schema[keyword], `${path}.${keyword}`);
  }
}
