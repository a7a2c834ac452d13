SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#api",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  // The default would send the document's address to swagger.io.
  validatorUrl: null,
  // Entropy that is printed in the document would be known to the server before it drew the seed.
  requestInterceptor(request) {
    const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
    request.body &&= request.body.replace(/("entropy":\s*)"RANDOM"/, `$1"${fresh}"`);
    return request;
  },
});
