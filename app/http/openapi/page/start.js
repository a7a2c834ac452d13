SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#api",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  // The default would send the document's address to swagger.io.
  validatorUrl: null,
});
