// The server offers clients/javascript/src as static/client.
export * from "../../../../clients/javascript/types/forms.js";
