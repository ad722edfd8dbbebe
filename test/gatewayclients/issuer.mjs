// Runs oidc-provider on loopback. It gives each client, whose secret is "secret", a JWT for any resource that it names.
// Usage: node issuer.mjs URL CLIENT...
import Provider from "oidc-provider";

const [issuer, ...clients] = process.argv.slice(2);
const provider = new Provider(issuer, {
  clients: clients.map((client_id) => ({
    client_id,
    client_secret: "secret",
    grant_types: ["client_credentials"],
    redirect_uris: [],
    response_types: [],
  })),
  features: {
    clientCredentials: { enabled: true },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo: (_, audience) => ({ audience, scope: "", accessTokenFormat: "jwt" }),
    },
  },
});
const { hostname, port } = new URL(issuer);
provider.listen(Number(port), hostname);
