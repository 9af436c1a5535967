// With no validatorUrl, Swagger UI would send the document's address to an outside service.
window.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#swagger", validatorUrl: null });
