/** Starts Swagger UI, whose own start-up script is inline and so barred by the CSP. */

const { SwaggerUIBundle } = /** @type {{SwaggerUIBundle?: (options: object) => void}} */ (
  globalThis
);
const node = /** @type {HTMLElement} */ (document.getElementById("api-docs"));

SwaggerUIBundle?.({
  domNode: node,
  url: node.dataset.schema,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  validatorUrl: null,
});
